package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

func replays(ctx context.Context) ([]row, error) {
	same := func(n int) string { return body(seeded(n), diagnostic(1)) }
	var took []float64
	// A machine's speed drifts during the longest run, so the one that it is compared with is made before it and after.
	for _, export := range []struct {
		issues, runs int
		text         func(int) string
	}{{30_000, *rounds, issueBody}, {300_000, 1, issueBody}, {30_000, *rounds, issueBody}, {500, 3 * *rounds, same}, {5000, *rounds, same}} {
		seconds, err := replay(ctx, export.issues, export.text, export.runs)
		if err != nil {
			return nil, fmt.Errorf("replaying %d issues: %w", export.issues, err)
		}
		took = append(took, seconds)
	}
	small, large, few, many := (took[0]+took[2])/2, took[1], took[3], took[4]
	seconds := func(s float64) string { return fmt.Sprintf("%.3g s", s) }
	return []row{
		{"Replay of 30,000 issues", seconds(small), "", "", "under 10 s", small < 10},
		{"Replay of 300,000", seconds(large), "30,000", times(large / small), "12 or less", large <= 12*small},
		{"One cluster of 5,000", seconds(many), "500: " + seconds(few), times(many / few), "12 or less", many <= 12*few},
	}, nil
}

// A lineCounter counts the decisions that are written to it.
type lineCounter int

func (c *lineCounter) Write(data []byte) (int, error) {
	*c += lineCounter(bytes.Count(data, []byte("\n")))
	return len(data), nil
}

// replay returns the median of the seconds that "bot replay --json" takes on an export.
func replay(ctx context.Context, issues int, text func(int) string, runs int) (seconds float64, err error) {
	export, err := os.CreateTemp("", "dejaplan-bench-*.jsonl")
	if err != nil {
		return 0, fmt.Errorf("creating the export: %w", err)
	}
	defer func() { err = errors.Join(err, export.Close(), os.Remove(export.Name())) }()
	for n := 1; n <= issues; n++ {
		filed := time.Unix(1_500_000_000+int64(n)*600, 0).UTC()
		issue := map[string]any{"repo": repoName, "number": n, "created_at": filed, "title": "It fails", "body": text(n)}
		if err := json.NewEncoder(export).Encode(issue); err != nil {
			return 0, fmt.Errorf("writing the export: %w", err)
		}
	}

	var samples []float64
	for range runs {
		var decided lineCounter
		cmd := exec.CommandContext(ctx, *botPath, "replay", "--json", "--settings", "-", export.Name())
		cmd.Stdin, cmd.Stdout = strings.NewReader(allKinds), &decided
		began := time.Now()
		if err := cmd.Run(); err != nil || int(decided) != issues {
			return 0, errors.Join(err, fmt.Errorf("%d of %d issues were decided", decided, issues))
		}
		samples = append(samples, time.Since(began).Seconds())
	}
	return quantile(samples, 0.5), nil
}
