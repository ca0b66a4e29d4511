package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func idle(ctx context.Context) ([]row, error) { return withRig(ctx, rig.fileOneByOne, unpaced...) }

// fileOneByOne files one issue at a time, and lets the bot finish with each.
func (r rig) fileOneByOne(ctx context.Context) ([]row, error) {
	commented := make(chan time.Time, 1)
	r.hub.Intercept(func(w http.ResponseWriter, req *http.Request, api http.Handler) {
		api.ServeHTTP(w, req)
		if req.Method == http.MethodPost && strings.HasSuffix(req.URL.Path, "/comments") {
			commented <- time.Now()
		}
	})

	const warming, measured = 5, 200
	var waits []time.Duration
	var firstTriage, unrelated int
	for n := range warming + measured {
		sent, calls, err := r.file(ctx, body(seeded(n), rt.RoundedID))
		if err != nil || len(commented) == 0 {
			return nil, fmt.Errorf("no comment came: %w", err)
		}
		wait := (<-commented).Sub(sent)
		_, others, err := r.file(ctx, issueBody(1))
		if err != nil {
			return nil, fmt.Errorf("filing an unrelated issue: %w", err)
		}
		if n >= warming {
			waits = append(waits, wait)
			firstTriage = max(firstTriage, calls)
			unrelated = max(unrelated, others)
		}
	}
	p99 := quantile(waits, 0.99)
	return []row{
		{"Delivery to comment, p99", milliseconds(p99), "median " + milliseconds(quantile(waits, 0.5)), "", "under 250 ms", p99 < 250*time.Millisecond},
		{"Calls for a first triage", fmt.Sprint(firstTriage), "", "", "4 or fewer", firstTriage <= 4},
		{"Calls for an unrelated issue", fmt.Sprint(unrelated), "", "", "none", unrelated == 0},
	}, nil
}

// file files an issue, and delivers webhooks until the bot has nothing left to do. It returns
// when the first was sent, and how many calls they led to.
func (r rig) file(ctx context.Context, text string) (sent time.Time, calls int, err error) {
	r.hub.Calls()
	r.repo.Open("reporter", "It fails", text)
	sent = time.Now()
	err = await(ctx, func() (bool, error) {
		pending, err := r.db.Jobs().PendingJobs(ctx)
		if err != nil {
			return false, err
		}
		delivered, err := r.hub.Flush(ctx, "http://"+r.bot.address+"/webhook")
		return pending+delivered == 0, err
	})
	return sent, len(r.hub.Calls()), err
}
