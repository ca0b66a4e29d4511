package system_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/service"
)

// These tests are about how the hourly cap is shared out.

func withCap(n int) func(*service.Config) { return func(c *service.Config) { c.Pace.HourlyCap = n } }

// deliver is settle for when a cap may hold some jobs back.
func (w *world) deliver() {
	w.Helper()
	for deliveries := w.hub.Take(); ; {
		w.send(deliveries...)
		w.awaitOnlyWaitingJobs()
		deliveries = w.hub.Take()
		if len(deliveries) == 0 {
			return
		}
	}
}

// nextHour frees the cap, and lets the jobs that it held back run.
func (w *world) nextHour() {
	w.Helper()
	w.exec(`
		UPDATE actions SET started_at = started_at - interval '1 hour';
		UPDATE river_job SET state = 'available', scheduled_at = now() WHERE state = 'scheduled'`)
	w.deliver()
}

// exhaustCap has every write wait, until the next hour.
func (w *world) exhaustCap() {
	w.Helper()
	w.exec(fmt.Sprintf(`
		INSERT INTO actions (installation_id, repository_id, number, kind, detail, cause)
		SELECT %d, %d, 0, 'create_check', '', '' FROM generate_series(1, %d)`, w.installation.ID, w.repo.ID, w.config.Pace.HourlyCap))
}

func (w *world) expectAnotherReporterIsAnswered() {
	w.Helper()
	issue := w.repo.Open("someone-else", "It fails", rt.DynamicBackend)
	w.deliver()
	w.expect(issue, asKnown, "#3937")
}

func TestEditingBackAndForthDoesNotUseUpTheCap(t *testing.T) {
	w := newWorld(t, withCap(30))
	issue := w.file(beforeFix)
	for i := range 11 {
		issue.Edit("reporter", []string{afterFix, beforeFix}[i%2])
		w.deliver()
	}
	w.expectAnotherReporterIsAnswered()

	// A maintainer does not have to wait for the author's share either.
	issue.Comment("maintainer", "/dejaplan help")
	w.deliver()
	if len(w.answers(issue)) != 1 {
		t.Error("the maintainer got no answer")
	}
	w.nextHour()
	w.expect(issue, asRegression, "may be a regression")
}

func TestRepeatingACommandDoesNotUseUpTheCap(t *testing.T) {
	w := newWorld(t, withCap(30))
	issue := w.file(beforeFix)
	for range 32 {
		issue.Comment("reporter", "/dejaplan recheck")
		w.deliver()
	}
	w.expectAnotherReporterIsAnswered()
	w.nextHour()
	comments := issue.State().Comments
	reacted := slices.DeleteFunc(slices.Clone(comments), func(c fakehub.Comment) bool { return c.Reaction == "" })
	if len(reacted) != 9 || comments[len(comments)-1].Reaction == "" {
		t.Errorf("%d commands got a reaction, want the eight that the share had room for, and the last", len(reacted))
	}
}

func TestFilingManyIssuesDoesNotUseUpTheCap(t *testing.T) {
	w := newWorld(t, withCap(30))
	for range 16 {
		w.repo.Open("reporter", "It fails", beforeFix)
	}
	w.deliver()
	w.expectAnotherReporterIsAnswered()
}

func TestPushingToAPullRequestDoesNotUseUpTheCap(t *testing.T) {
	w := newWorld(t, withCap(30))
	w.repo.Propose("stranger", map[string]string{".github/dejaplan.yml": "mode: label"})
	pull := w.repo.Pulls()[0]
	for i := range 32 {
		w.deliver()
		pull.Push(".github/dejaplan.yml", fmt.Sprint("hourly_cap: ", i+1))
	}
	w.deliver()
	w.expectAnotherReporterIsAnswered()
	w.nextHour()
	commit, _ := pull.Head()
	if checks := w.count(`SELECT count(*) FROM actions WHERE kind = 'create_check'`); checks != 11 || len(w.repo.Checks(commit)) != 1 {
		t.Errorf("got %d checks, want the ten that the share had room for, and one on the last commit", checks)
	}
}

func TestWritesThatPiledUpLeaveHalfTheCapToNewIssues(t *testing.T) {
	for name, pileUp := range map[string]func(*world){
		"resume": func(w *world) {
			var issues []*fakehub.Issue
			for i := range 8 {
				issues = append(issues, w.repo.Open(fmt.Sprint("reporter", i), "It fails", beforeFix))
				w.deliver()
				w.nextHour()
			}
			w.must(w.store.SetPaused(w.Context(), true))
			for _, issue := range issues {
				issue.Edit(issue.State().Author, afterFix)
			}
			w.settle()
			w.must(w.store.SetPaused(w.Context(), false))
		},
		"unsuspend": func(w *world) {
			for i := range 8 {
				w.repo.Open(fmt.Sprint("reporter", i), "It fails", beforeFix)
			}
			filed := w.hub.Take()
			w.installation.Announce("suspend")
			w.settle()
			w.send(filed...)
			w.settle()
			w.installation.Announce("unsuspend")
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, withCap(12))
			pileUp(w)
			w.deliver()
			if n := w.count(`SELECT count(*) FROM actions WHERE started_at > now() - interval '1 hour'`); n != 6 {
				t.Errorf("got %d writes", n)
			}
			w.expectAnotherReporterIsAnswered()
		})
	}
}

func TestRecoveredDeliveriesLeaveHalfTheCapToNewIssues(t *testing.T) {
	w := newWorld(t, withCap(12))
	for i := range 8 {
		w.repo.Open(fmt.Sprint("reporter", i), "It fails", beforeFix)
	}
	w.fail()
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.BulkQueue, jobs.Recover{}))
	w.deliver()
	w.deliver()
	w.expectAnotherReporterIsAnswered()
}
