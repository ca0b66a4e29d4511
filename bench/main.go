// Bench measures the bot beside what it is compared with, in one run, and prints
// the ratios. Run it with "make bench"; docs/dev/speed.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"text/tabwriter"
	"time"
)

var (
	botPath  = flag.String("bot", "bin/bot", "the program to measure")
	probot   = flag.String("probot", "bench/probot", "the Probot app, with its packages installed")
	only     = flag.String("only", "", "a regular expression that chooses among the parts")
	duration = flag.Duration("time", 5*time.Second, "how long each round of load lasts")
	rounds   = flag.Int("rounds", 3, "how many rounds each figure is the median of")
)

// A row is one comparison.
type row struct {
	what, ours, against, ratio, target string
	met                                bool
}

type part struct {
	name    string
	measure func(context.Context) ([]row, error)
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	chosen, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "What\tDejaplan\tAgainst\tRatio\tTarget\t")
	for _, p := range []part{{"ingest", ingest}, {"idle", idle}, {"bursts", bursts}, {"match", match}, {"replay", replays}} {
		if !chosen.MatchString(p.name) {
			continue
		}
		note("Measuring %s…", p.name)
		rows, err := p.measure(ctx)
		if err != nil {
			return errors.Join(fmt.Errorf("%s: %w", p.name, err), table.Flush())
		}
		for _, r := range rows {
			verdict := map[bool]string{true: "met", false: "MISSED"}[r.met]
			if r.target == "" {
				verdict = ""
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", r.what, r.ours, r.against, r.ratio, r.target, verdict)
		}
	}
	return table.Flush()
}

func note(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

// quantile sorts values, and returns the one at a share of the way through.
func quantile[T ~int64 | ~float64](values []T, share float64) T {
	slices.Sort(values)
	return values[min(int(share*float64(len(values))), len(values)-1)]
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3g ms", d.Seconds()*1000) }

func times(ratio float64) string { return fmt.Sprintf("%.2f", ratio) }
