package locate

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
)

// This file finds the commits since the reporter's version that may have fixed a crash. It follows the
// lines of the trace from each revision of their file to the next, and weigh.go says how likely
// each revision is to be the fix.

// A Change is a later commit that may be the fix.
type Change struct {
	Suspect

	// Release is the first that has it, or "".
	Release string `json:"release"`
	// Why says what it did. OnLine is set if that was to the line that crashed, or just before it.
	Why    string `json:"why"`
	OnLine bool   `json:"on_line"`

	points float64
}

// ShippedIn says in a sentence which release first has the change.
func (c Change) ShippedIn() string {
	if c.Release == "" {
		return "No release has it yet."
	}
	return "It was first released in " + c.Release + "."
}

// MaxChanges is the most later changes in an answer.
const MaxChanges = 5

// A Revision is what one commit did to one file.
type Revision struct {
	Commit, Message string
	Before, After   string
}

// laterChanges returns the likeliest fixes first.
func laterChanges(ctx context.Context, h History, spots []spot, site report.Frame) ([]Change, error) {
	var changes []Change
	if site.Owner == report.Library {
		upgrades, err := upgradesOf(ctx, h, site.Package)
		if err != nil {
			return nil, err
		}
		changes = upgrades
	}
	var files []string
	trackers := make([]*tracker, len(spots))
	for i, s := range spots {
		trackers[i] = newTracker(s)
		if !slices.Contains(files, s.file) {
			files = append(files, s.file)
		}
	}
	for _, file := range files {
		err := h.Later(ctx, file, func(r Revision) {
			for i, s := range spots {
				if s.file == file {
					changes = append(changes, weigh(r, trackers[i].follow(r), i > 0, site))
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return withReleases(ctx, h, likeliest(changes))
}

// likeliest keeps the best of each commit's changes, and the best of those.
func likeliest(changes []Change) (best []Change) {
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(b.points, a.points) })
	for _, c := range changes {
		if len(best) < MaxChanges && !slices.ContainsFunc(best, func(kept Change) bool { return kept.Commit == c.Commit }) {
			best = append(best, c)
		}
	}
	return best
}

func withReleases(ctx context.Context, h History, changes []Change) ([]Change, error) {
	group, ctx := errgroup.WithContext(ctx)
	for i := range changes {
		group.Go(func() (err error) {
			c := &changes[i]
			c.Release, c.Pull, err = h.Shipped(ctx, c.Suspect)
			return step.Wrap("finding the release that has "+c.Commit, err)
		})
	}
	return changes, group.Wait()
}
