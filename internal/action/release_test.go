package action_test

import (
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
)

// bugWithDuplicates files an original and its duplicates.
func (w *world) bugWithDuplicates(count int) (original *fakehub.Issue, duplicates []*fakehub.Issue) {
	original = w.file(on("6.29.1"))
	for range count {
		duplicates = append(duplicates, w.file(on("6.29.1")))
	}
	return original, duplicates
}

func (w *world) expectNotices(issues []*fakehub.Issue, want int) {
	w.Helper()
	notices := 0
	for _, issue := range issues {
		notices += len(commentsWith(issue, advice.NoticeMarker))
	}
	if notices != want {
		w.Errorf("got %d notices, want %d:\n%s", notices, want, w.last.log)
	}
}

var releaseWorkflowRan = fakehub.Delivery{Event: "workflow_run", Payload: []byte(`{"action": "completed"}`)}

func TestEachRunForAReleaseTakesUpWhatIsLeft(t *testing.T) {
	w := newWorld(t, "release_notices: true")
	original, duplicates := w.bugWithDuplicates(action.MaxCorrected + 4)
	original.CloseByPull("maintainer", w.repo, "topic.go")
	w.settle()
	w.expect(duplicates[0], "inconsistent-plan known-issue possible-duplicate", "not in a release yet")

	w.events = nil
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes()})
	w.settle()
	w.expectIn(w.last.log, "::warning", "24 reports")
	w.expectNotices(duplicates, action.MaxCorrected)
	w.run(daily) // It must not run beside the release's own.
	w.expectNotices(duplicates, action.MaxCorrected)
	w.run(releaseWorkflowRan)
	w.expectNotices(duplicates, len(duplicates))
	for _, issue := range duplicates {
		w.expect(issue, asFixed, "please upgrade to 6.30.0")
	}

	duplicates[0].DeleteComment("maintainer", commentsWith(duplicates[0], advice.NoticeMarker)[0].ID)
	w.settle()
	w.events = append(w.events, releaseWorkflowRan)
	w.rerun()
}

func TestTheDailyRunFinishesARelease(t *testing.T) {
	w := newWorld(t, "release_notices: true")
	original, duplicates := w.bugWithDuplicates(2)
	original.CloseByPull("maintainer", w.repo, "topic.go")
	w.settle()
	for _, issue := range append(duplicates, original) {
		issue.Age(2 * day)
	}
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes(), PublishedAt: time.Now().Add(-day)})
	w.take()
	for range 2 {
		w.run(daily)
		w.expectNotices(duplicates, 2)
	}
}

func TestANoticeThatGotNoAnswerIsLookedFor(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]fakehub.Interceptor{"lost": badGateway, "landed": fakehub.LoseAnswer(func() {})} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "release_notices: true")
			original, duplicates := w.bugWithDuplicates(2)
			original.CloseByPull("maintainer", w.repo, "topic.go")
			w.settle()
			w.hub.FailTimes(2, "POST /comments", fault)
			w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes()})
			w.settle()
			for _, issue := range duplicates {
				w.expectNotices([]*fakehub.Issue{issue}, 1)
				w.expect(issue, asFixed, "please upgrade to 6.30.0")
			}
		})
	}
}

func TestThanksCostsFewCallsUnlessItCancelledARun(t *testing.T) {
	w := newWorld(t, "")
	original, duplicates := w.bugWithDuplicates(action.MaxCorrected)
	original.CloseByPull("maintainer", w.repo, "topic.go")
	w.take()
	w.say(original, "stranger", "Thanks!")
	for _, issue := range duplicates {
		w.expect(issue, "inconsistent-plan known-issue possible-duplicate", "not in a release yet")
	}

	for _, issue := range []*fakehub.Issue{original, duplicates[3]} {
		for _, author := range []string{"stranger", "reporter"} {
			w.say(issue, author, "Thanks!")
			if len(w.last.calls) > 10 {
				t.Errorf("on #%d, it cost %d calls: %q", issue.Number, len(w.last.calls), w.last.calls)
			}
		}
	}
}

func TestAReportFiledSinceAClosingDoesNotStandForTheOthers(t *testing.T) {
	w := newWorld(t, "")
	original, duplicates := w.bugWithDuplicates(action.MaxCorrected + 1)
	original.CloseByPull("maintainer", w.repo, "topic.go")
	w.settle()
	last := duplicates[action.MaxCorrected]
	w.expect(last, duplicate, "same problem as #1")
	for _, issue := range append(duplicates, original) {
		issue.Age(time.Hour)
	}

	w.file(on("6.29.1"))
	w.say(original, "stranger", "Thanks!")
	w.expect(last, "inconsistent-plan known-issue possible-duplicate", "not in a release yet")
}
