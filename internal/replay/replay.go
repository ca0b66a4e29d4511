// Package replay runs a tracker's exported history through the deciding code,
// to show what the bot would have done. It needs no database: the earlier issues
// are kept in a [classify.Index].
package replay

import (
	"cmp"
	"iter"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
)

// An ExportedIssue is one record of an export.
type ExportedIssue struct {
	classify.Thread
	report.Source

	Author  string
	History classify.History

	address string
	// These are read only if the issue turns out to be a report.
	byMaintainer bool
	posts        []post
	pulls        []pull
	// index has the issue's repository, once the issue is decided.
	index *classify.Index
}

// Run decides each issue as of the time when it first showed an error, and in that order.
// So an issue is compared only with those before it, as they were then. Run takes the
// slice over, and lets go of each issue once that is under way.
func Run(c *catalog.Catalog, issues []ExportedIssue, releases Releases) iter.Seq2[ExportedIssue, *classify.Decision] {
	slices.SortStableFunc(issues, byDate)
	acceptable := uneditedPosts(issues)
	inOrder := func(yield func(ExportedIssue) bool) {
		for i := 0; i < len(issues) && yield(issues[i]); i++ {
			issues[i] = ExportedIssue{}
		}
	}
	matched := inParallel(inOrder, func(issue ExportedIssue) *classify.Decision {
		filed := classify.Filing{Host: classify.HostOf(issue.address), Repo: issue.Repo, Number: issue.Number, CreatedAt: issue.CreatedAt}
		d := classify.Match(c, filed, report.Parse(issue.Source))
		d.Profile() // It is kept, and is quicker to work out here, in parallel.
		return d
	})
	return func(yield func(ExportedIssue, *classify.Decision) bool) {
		indexes := map[string]*classify.Index{}
		for issue, d := range byReportTime(matched) {
			repo := strings.ToLower(issue.Repo)
			if indexes[repo] == nil {
				indexes[repo] = &classify.Index{Releases: releases.Of(repo)}
			}
			if d.HasBug() {
				issue.History.Notes = issue.notes(acceptable)
				issue.History.Closer = issue.closer(indexes[repo].Releases)
			}
			issue.index = indexes[repo]
			issue.index.Link(d, issue.Thread, issue.History)
			if !yield(issue, d) {
				return
			}
		}
	}
}

func byDate(a, b ExportedIssue) int {
	return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), a.Number-b.Number)
}

// byReportTime takes issues in the order of their filing, and holds back each whose error
// came in a later comment until the time of that comment.
func byReportTime(filed iter.Seq2[ExportedIssue, *classify.Decision]) iter.Seq2[ExportedIssue, *classify.Decision] {
	type entry struct {
		issue ExportedIssue
		d     *classify.Decision
	}
	return func(yield func(ExportedIssue, *classify.Decision) bool) {
		var held []entry
		before := func(e entry, at time.Time, number int) int {
			return cmp.Or(e.d.ReportedAt().Compare(at), e.issue.Number-number)
		}
		for issue, d := range filed {
			place, _ := slices.BinarySearchFunc(held, d, func(e entry, d *classify.Decision) int { return before(e, d.ReportedAt(), issue.Number) })
			held = slices.Insert(held, place, entry{issue, d})
			for ; len(held) > 0 && before(held[0], issue.CreatedAt, issue.Number) <= 0; held = held[1:] {
				if !yield(held[0].issue, held[0].d) {
					return
				}
			}
		}
		for _, e := range held {
			if !yield(e.issue, e.d) {
				return
			}
		}
	}
}

// inParallel yields each input with the result of its work, in order. The work is
// done on every core, a little ahead of the caller.
func inParallel[In, Out any](inputs iter.Seq[In], work func(In) Out) iter.Seq2[In, Out] {
	type task struct {
		in   In
		out  Out
		done chan struct{}
	}
	return func(yield func(In, Out) bool) {
		const ahead = 256
		tasks := make(chan *task, ahead)
		defer close(tasks)
		for range runtime.GOMAXPROCS(0) {
			go func() {
				for t := range tasks {
					t.out = work(t.in)
					close(t.done)
				}
			}()
		}
		var started []*task
		finishUntil := func(left int) bool {
			for ; len(started) > left; started = started[1:] {
				<-started[0].done
				if !yield(started[0].in, started[0].out) {
					return false
				}
			}
			return true
		}
		for in := range inputs {
			t := &task{in: in, done: make(chan struct{})}
			tasks <- t
			started = append(started, t)
			if len(started) == ahead && !finishUntil(ahead/2) {
				return
			}
		}
		finishUntil(0)
	}
}
