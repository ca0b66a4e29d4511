package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/needs"
)

// questionsIn returns the part of the review issue for each question.
func questionsIn(review *fakehub.Issue) []string {
	list, _, _ := strings.Cut(review.State().Body, "\n## Open, but")
	return strings.Split(list, "\n### ")[1:]
}

// tick has someone tick a question's box, on the review issue as it is now.
func tick(review *fakehub.Issue, by, question, reply string) {
	box := regexp.MustCompile(`- \[ \] <!-- ` + reply + ` .*`).FindString(question)
	review.Edit(by, strings.Replace(review.State().Body, box, strings.Replace(box, "[ ]", "[x]", 1), 1))
}

// promisedIn returns what a question says that a yes writes, in the form of [backlog.shows].
func promisedIn(question string, promised map[int]string) {
	_, details, _ := strings.Cut(question, "</summary>")
	details, _, _ = strings.Cut(details, "</details>")
	var first []string
	for _, group := range strings.Split(details, "For issue ")[1:] {
		numbers, text, _ := strings.Cut(group, ":\n\n    Adds the labels: ")
		labels, comment, _ := strings.Cut(text, "\n    \n")
		paragraphs := strings.Split(comment, "\n    \n")
		if first == nil {
			first = paragraphs
		}
		// In this backlog, the paragraphs that two comments share are their last.
		if at := slices.Index(paragraphs, "    (as above)\n\n"); at >= 0 {
			paragraphs = append(paragraphs[:at], first[at:]...)
		}
		for digits := range strings.SplitSeq(numbers, ", ") {
			number, _ := strconv.Atoi(digits)
			promised[number] = strings.Join(slices.Sorted(strings.SplitSeq(labels, ", ")), " ") + "\n" + lettersOf(strings.Join(paragraphs, "\n"))
		}
	}
}

func TestTenSuggestionsAreClearedInTheReviewIssue(t *testing.T) {
	t.Parallel()
	needs.FullRun(t, "a minute, since the Action pauses between its searches and its writes")
	r := install(t, releasedCommit)
	issues := fileBacklog(r.repo)
	run := func(event fakehub.Delivery) {
		t.Helper()
		if result := r.Handle(event); result.Failed {
			t.Fatalf("the job failed:\n%s", result.Log)
		}
	}
	run(byHand)
	if r.repo.Issue(len(issues)+1) != nil {
		t.Fatal("the review issue is on by default")
	}
	r.repo.Push(".github/dejaplan.yml", "review_issue: true")
	r.hub.Take()
	run(daily)
	review := r.repo.Issue(len(issues) + 1)
	questions := questionsIn(review)
	if len(questions) != 10 {
		t.Fatalf("got the list:\n%s", review.State().Body)
	}
	if found := regexp.MustCompile(`secret|EU-|@\w|#\d|\]\([^)]*/issues/\d`).FindString(review.State().Body); found != "" {
		t.Errorf("the review issue has %q", found)
	}

	want, staleTab := map[int]string{}, review.State().Body
	for n, question := range questions {
		if n%3 == 1 {
			tick(review, "maintainer", question, "no")
		} else if n > 0 {
			promisedIn(question, want)
			tick(review, "maintainer", question, "yes")
		}
	}
	// The first is ticked, and that is undone at once. A stranger's tick does not count either.
	ticked := review.State().Body
	tick(review, "maintainer", questions[0], "yes")
	review.Edit("maintainer", ticked)
	tick(review, "stranger", questions[0], "yes")

	// Each run has cancelled the one that was waiting, and the last is run twice.
	events := r.hub.Take()
	run(events[len(events)-1])
	run(events[len(events)-1])
	if diff := cmp.Diff(want, issues.shows()); diff != "" || len(questionsIn(review)) != 1 {
		t.Fatalf("-promised +shown:\n%s\n%s", diff, review.State().Body)
	}

	// A tab from before all that puts the old list back, with the opposite of one answer.
	review.Edit("maintainer", staleTab)
	tick(review, "maintainer", questions[1], "yes")
	tick(review, "maintainer", questions[0], "yes")
	promisedIn(questions[0], want)
	r.Settle()
	body := review.State().Body
	if diff := cmp.Diff(want, issues.shows()); diff != "" || len(questionsIn(review)) != 0 {
		t.Fatalf("-promised +shown:\n%s\n%s", diff, body)
	}
	if !strings.Contains(body, "does not count: that has been settled") || strings.Count(body, "`maintainer` said") != 10 {
		t.Errorf("got the body:\n%s", body)
	}

	_, answers, _ := strings.Cut(body, "## Latest answers")
	tick(review, "maintainer", answers, "undo")
	r.Settle()
	undone := map[int]string{}
	promisedIn(questions[0], undone)
	for number := range undone {
		want[number] = issues.retracted()
	}
	if diff := cmp.Diff(want, issues.shows()); diff != "" || len(questionsIn(review)) != 1 {
		t.Errorf("after an undo, -promised +shown:\n%s\n%s", diff, review.State().Body)
	}
	if state := review.State(); len(state.Comments) > 0 || r.repo.Issue(review.Number+1) != nil {
		t.Errorf("there is a second issue, or the comments %v", state.Comments)
	}
}
