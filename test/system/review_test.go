package system_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/locate/locatetest"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

var hiddenPassword = rt.Versions("1.9.5", "google", "6.29.1") + rt.Hidden("google_sql_user", "password")

func (v *visitor) review(params string) view.Review {
	v.Helper()
	return ask[view.Review](v, "/review", "/review?"+params, "")
}

// expectQuestions checks the list of suggestions, and returns it.
func (v *visitor) expectQuestions(want ...string) []view.Question {
	v.Helper()
	questions := v.review("").Questions
	var got []string
	for _, q := range questions {
		got = append(got, q.Words)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		v.Fatalf("the questions, -want +got:\n%s", diff)
	}
	return questions
}

func cardOf(q view.Question) string { return fmt.Sprintf("/review/%s/%d/%s", q.Repo, q.Number, q.ID) }

// replyTo presses a button on a card as that was shown, and lets the bot finish.
func (v *visitor) replyTo(card response, reply string) response {
	v.Helper()
	r := v.post(card.url.Path, "reply", reply, "digest", strings.Join(card.field("digest"), ""))
	v.settle()
	return r
}

func (v *visitor) reply(q view.Question, reply string) {
	v.Helper()
	v.expectPage(v.replyTo(v.get(cardOf(q)), reply), http.StatusOK)
}

func isSame(report, original *fakehub.Issue) string {
	return fmt.Sprintf("Is #%d the same bug as #%d?", report.Number, original.Number)
}

func isFixed(original *fakehub.Issue) string {
	return fmt.Sprintf("Is the bug in #%d fixed in 6.30.0?", original.Number)
}

func isWorkaround(original *fakehub.Issue) string {
	return fmt.Sprintf("Does this comment give a workaround for the bug in #%d?", original.Number)
}

// importAll has the App installed on a tracker that has some issues already.
func (w *world) importAll() {
	w.Helper()
	w.hub.Take()
	w.installation.Announce("created")
	w.settle()
	w.expectNoWrites()
}

func TestBacklogIsReviewedOnDayOne(t *testing.T) {
	w := newWorld(t)
	first, similar := w.old(hiddenPassword), w.old(hiddenPassword)
	original, second, third, closed := w.old(on("6.29.1")), w.old(on("6.29.1")), w.old(on("6.29.0")), w.old(on("6.29.1"))
	closed.Close("maintainer", "not_planned")
	original.Comment("helper", "Same here. It works if I write <b>it</b> in seconds. Thanks!")
	original.Comment("maintainer", "6.30.0 is out.")
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
	w.importAll()

	v := w.signIn("maintainer")
	questions := v.expectQuestions(isFixed(original), isWorkaround(original), isSame(similar, first))
	if helps := []int{questions[0].Helps, questions[1].Helps, questions[2].Helps}; !slices.Equal(helps, []int{3, 2, 1}) {
		t.Errorf("they help %v open reports", helps)
	}
	v.expectPage(v.get("/"), http.StatusOK, "3 suggestions to review", isFixed(original))
	v.expectPage(v.get("/review"), http.StatusOK, "<mark>6.30.0 is out.</mark>", upgradeTo630, "a new comment")
	card := v.get(cardOf(questions[1]))
	v.expectPage(card, http.StatusOK, "A comment by helper", "Same here. <mark>It works if I write <b>it</b> in seconds. </mark>Thanks!")
	if strings.Contains(card.body, "<b>it</b>") {
		t.Errorf("the comment is markup:\n%s", card.body)
	}
	w.expectNoWrites()

	// The original's reporter has the workaround on their own issue, so the card shows nothing for them.
	v.reply(questions[1], "yes")
	for _, issue := range []*fakehub.Issue{second, third} {
		w.expect(issue, asRepeat, "A maintainer points to a workaround")
	}
	w.expectWaiting(first, similar, original)
	v.reply(questions[0], "yes")
	w.expect(original, "fix-released inconsistent-plan", upgradeTo630)
	w.expect(third, asFixed, upgradeTo630)
	v.reply(questions[2], "yes")
	w.expect(similar, asRepeat, fmt.Sprintf("A maintainer has linked it to #%d.", first.Number))
	w.expect(first, "", "")
	w.expect(closed, "", "")
	v.expectQuestions()

	// Each undo takes back its own answer and no other, even the one that first wrote to a report.
	v.reply(questions[1], "undo")
	w.expect(third, asFixed, upgradeTo630)
	v.reply(questions[2], "undo")
	w.expect(similar, "", advice.Retraction)
	v.expectPage(v.get("/review"), http.StatusOK, "Answered lately", isFixed(original), "maintainer said yes")
	v.reply(questions[0], "undo")
	w.expect(original, "", advice.Retraction)
	w.expect(third, "", advice.Retraction)
	v.expectQuestions(isFixed(original), isWorkaround(original), isSame(similar, first))
	w.expectWaiting(first, similar, original, second, third)
	if judged := v.search("judged:miss,agreement,disagreement").Total; judged != 0 {
		t.Errorf("%d issues still count as judged", judged)
	}
}

func TestAnAnswerAndItsUndoNeedNoOtherYesInApproveMode(t *testing.T) {
	w, original, duplicate := newBug(t)
	w.release("v6.30.0")
	w.configure("mode: approve")
	original.Comment("maintainer", "6.30.0 is out.")
	w.settle()
	before := told(duplicate)

	v := w.signIn("maintainer")
	q := v.expectQuestions(isFixed(original))[0]
	v.reply(q, "yes")
	w.expect(duplicate, asFixed, upgradeTo630)
	v.reply(q, "undo")
	if got := told(duplicate); got != before {
		t.Errorf("after the undo it says:\n%s", got)
	}
	w.expect(duplicate, asRepeat, sameAs(original))
	w.expectWaiting()
}

func TestADismissalLastsUntilTheEvidenceChanges(t *testing.T) {
	w, original, _ := newBug(t)
	w.configure("first_aid: true")
	w.release("v6.30.0")
	first, similar := w.file(hiddenPassword), w.file(hiddenPassword)
	comment := original.Comment("helper", "It works if I write it in seconds.")
	original.Comment("maintainer", "6.30.0 is out.")
	w.settle()
	w.expect(similar, asNew, "may be related")
	want := explain.Suggestion{Kind: "duplicate", Issue: first.Number, Evidence: first.CommentURL(0), Command: fmt.Sprint("/dejaplan duplicate #", first.Number)}
	if got := w.signIn("maintainer").explain(similar).Decision.Suggestions; !slices.Equal(got, []explain.Suggestion{want}) {
		t.Errorf("its decision has the suggestions %+v", got)
	}

	v := w.signIn("maintainer")
	all := []string{isFixed(original), isSame(similar, first), isWorkaround(original)}
	questions := v.expectQuestions(all...)
	for _, q := range questions {
		v.reply(q, "no")
	}
	similar.Edit("reporter", hiddenPassword+"\nA typo is mended.")
	original.Comment("helper", "Any news?")
	w.order(original, "reset")
	v.expectQuestions()
	if strings.Contains(told(similar), "may be related") || len(v.explain(similar).Decision.Suggestions) > 0 {
		t.Errorf("it is still related:\n%s", told(similar))
	}
	v.reply(questions[0], "undo")
	v.reply(v.expectQuestions(isFixed(original))[0], "no")

	similar.Edit("reporter", hiddenPassword+rt.Hidden("google_sql_user", "password_policy"))
	original.EditComment("helper", comment, "It works if I write it in minutes.")
	original.Comment("maintainer", "Please try 6.30.0.")
	w.settle()
	v.expectQuestions(all...)
}

func TestAStaleSuggestionCannotBeAccepted(t *testing.T) {
	w, original, duplicate := newBug(t)
	comment := duplicate.Comment("helper", "It works if I write it in seconds.")
	third := w.file(on("6.29.1"))
	v := w.signIn("maintainer")
	look := func() response { return v.get(cardOf(v.expectQuestions(isWorkaround(original))[0])) }
	expectUntold := func() {
		t.Helper()
		if strings.Contains(told(third), "workaround") {
			t.Fatalf("the reporter is told:\n%s", told(third))
		}
	}

	card := look()
	duplicate.EditComment("helper", comment, "It works if I run this script.")
	w.settle()
	v.expectPage(v.replyTo(card, "yes"), http.StatusUnprocessableEntity, "out of date")
	expectUntold()

	// The edit's delivery has yet to arrive, so only GitHub can tell.
	card = look()
	duplicate.EditComment("helper", comment, "It works if I run that other script.")
	late := w.hub.Take()
	v.replyTo(card, "yes")
	v.expectPage(v.get(card.url.Path), http.StatusOK, "out of date")
	expectUntold()
	w.send(late...)
	w.settle()

	card = look()
	w.file(on("6.29.0"))
	v.expectPage(v.replyTo(card, "yes"), http.StatusUnprocessableEntity, "what reporters would be told has changed")
	expectUntold()

	card = look()
	for range 2 {
		v.expectPage(v.replyTo(card, "yes"), http.StatusOK, "Undo")
	}
	v.expectPage(v.replyTo(card, "no"), http.StatusUnprocessableEntity, "answered already")
	w.expect(third, asRepeat, "A maintainer points to a workaround")
	if got := w.count(`SELECT count(*) FROM commands WHERE state = 'done'`); got != 1 {
		t.Errorf("%d commands were carried out", got)
	}
}

func TestCheckingLinksGivesThePrecisionABase(t *testing.T) {
	w, original, right := newBug(t)
	wrong, deleted := w.file(on("6.29.1")), w.file(on("6.29.1"))
	deleted.DeleteComment("maintainer", deleted.State().BotComments()[0].ID)
	w.settle()
	v := w.signIn("maintainer")
	links := v.review("links=true").Questions
	if len(links) != 2 || links[0].Number != wrong.Number || links[1].Number != right.Number {
		t.Fatalf("got the links %+v", links)
	}
	v.reply(links[0], "no")
	v.reply(links[1], "yes")
	w.expect(wrong, asNew, advice.Retraction)
	w.expect(right, asRepeat, "A maintainer has linked it")
	overview := ask[view.Overview](v, "/overview", "/overview", "")
	if p := overview.Precision; p.Agreed.Count != 1 || p.Disagreed.Count != 2 || overview.Review.Links != 0 {
		t.Errorf("got the precision %+v, and %d links to check", p, overview.Review.Links)
	}
	v.reply(links[0], "undo")
	w.expect(wrong, asRepeat, sameAs(original))
}

func TestACardHasTheReleaseNotesOrTheCommit(t *testing.T) {
	w := newWorld(t)
	w.configure("errors: [inconsistent, crash]")
	original := w.old(on("1.0.0"))
	original.Comment("reporter", "Any news?")
	entry := fmt.Sprintf("* pubsub: a change that may help with #%d\n", original.Number)
	for _, c := range locatetest.CrashHistory {
		w.repo.Commit(c.Subject, map[string]string{locatetest.CrashFile: c.Source})
		w.repo.Publish(fakehub.Release{Tag: c.Tag})
	}
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: "* compute: another change\n" + entry})
	crash := w.file(locatetest.Crash)
	answer := w.say(crash, "maintainer", "/dejaplan locate")
	if !strings.HasPrefix(answer, "+1At v1.0.0:") || !strings.Contains(answer, locatetest.CrashFile+"#L4") || !strings.Contains(answer, "`Allow a queue with no owner (#9)`") {
		t.Errorf("the answer to locate is %s", answer)
	}
	if got := w.say(crash, "reporter", "/dejaplan locate"); got != "" {
		t.Errorf("its author gets %s", got)
	}

	v := w.signIn("maintainer")
	questions := v.expectQuestions(fmt.Sprintf("Is the bug in #%d fixed in 1.2.0?", crash.Number), isFixed(original))
	v.expectPage(v.get(cardOf(questions[0])), http.StatusOK, "The commit", "Allow a queue with no owner (#9)", "It adds a check")
	notes := v.get(cardOf(questions[1]))
	v.expectPage(notes, http.StatusOK, entry)
	if strings.Contains(notes.body, "another change") {
		t.Errorf("the card has all the notes:\n%s", notes.body)
	}
}

func TestACardLinksToTheDoubtAboutAFix(t *testing.T) {
	w := newWorld(t)
	original := w.old(on("6.29.1"))
	w.old(on("6.29.1"))
	original.Close("maintainer", "completed")
	original.Comment("maintainer", "Fixed in 6.30.0.")
	doubt := original.Comment("maintainer", "That did not work for everyone.")
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
	w.importAll()

	v := w.signIn("maintainer")
	card := v.get(cardOf(v.expectQuestions(isFixed(original))[0]))
	v.expectPage(card, http.StatusOK, "<mark>Fixed in 6.30.0.</mark>", fmt.Sprintf(`#issuecomment-%d">See the doubt`, doubt))
}

func TestAnAuthorLinksOnlyToWhatWasNamed(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	unnamed, first := w.file(on("6.29.1")), w.file(hiddenPassword)
	mine := w.file(hiddenPassword)
	link := fmt.Sprint("/dejaplan duplicate #", first.Number)
	w.expect(mine, asNew, "If yours is the same problem, comment `"+link+"`.")

	if got := w.say(mine, "stranger", link) + w.say(mine, "reporter", fmt.Sprint("/dejaplan duplicate #", unnamed.Number)); got != "" {
		t.Errorf("got the responses %q", got)
	}
	w.expect(mine, asNew, "may be related")
	if got := w.say(mine, "reporter", link); got != "+1" {
		t.Errorf("got the response %q", got)
	}
	w.expect(mine, asRepeat, fmt.Sprintf("You have linked it to #%d.", first.Number))

	v := w.signIn("maintainer")
	v.reply(v.review("links=true").Questions[0], "no")
	w.say(mine, "reporter", link)
	w.expect(mine, asNew, advice.Retraction)
}

func TestSearchesGoByLabelAndAssignee(t *testing.T) {
	w := newWorld(t)
	first, similar, other := w.file(hiddenPassword), w.file(hiddenPassword), w.file(on("6.29.1"))
	other.Comment("helper", "It works if I write it in seconds.")
	similar.AddLabel("maintainer", "Service/SQL")
	other.AddLabel("maintainer", "size: XL")
	first.Assign("maintainer", "Maintainer", "ada")
	other.Assign("maintainer", "ada")
	w.settle()
	other.Assign("maintainer")
	w.settle()

	v := w.signIn("maintainer")
	for text, want := range map[string][]int{
		"label:service/sql": {similar.Number}, "label:service/*": {similar.Number}, `label:"size: xl"`: {other.Number},
		"label:inconsistent-plan -label:*": nil, "assignee:@ada": {first.Number}, "assignee:@me": {first.Number}, "-assignee:*": {other.Number, similar.Number},
	} {
		var got []int
		for _, r := range v.search(text).Issues {
			got = append(got, r.Number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s selects %v, want %v", text, got, want)
		}
	}
	if got := v.review("q=" + url.QueryEscape("label:service/sql")).Questions; len(got) != 1 || got[0].Words != isSame(similar, first) {
		t.Errorf("got the questions %+v", got)
	}
}

func TestACardIsForThoseWithRights(t *testing.T) {
	w := newWorld(t)
	first, similar := w.file(hiddenPassword), w.file(hiddenPassword)
	w.installation.AddRepo("acme/other").SetRole("outsider", "admin")
	w.installation.Announce("created")
	w.settle()
	card := cardOf(w.signIn("maintainer").expectQuestions(isSame(similar, first))[0])

	outsider := w.signIn("outsider")
	outsider.expectQuestions()
	outsider.expectPage(outsider.get(card), http.StatusNotFound)
	outsider.expectPage(outsider.post(card, "reply", "no"), http.StatusNotFound)
}

func TestTheAppTakesTheActionsReviewIssueForNoReport(t *testing.T) {
	w := newWorld(t)
	review := w.repo.Open(fakehub.WorkflowLogin, "Dejaplan: suggestions to review", report.ReviewMarker+"\n"+beforeFix)
	w.settle()
	w.expect(review, "", "")
}

func TestACardShowsThoseToWhomADuplicateHandsItsFix(t *testing.T) {
	w := newWorld(t)
	w.release("v6.30.0")
	first := w.file(hiddenPassword)
	follower, similar := w.file(hiddenPassword+fmt.Sprint("\nSame as #", first.Number)), w.file(hiddenPassword)
	w.order(similar, "fixed 6.30.0")
	v := w.signIn("maintainer")
	card := v.get(cardOf(v.expectQuestions(isSame(similar, first))[0]))
	v.expectPage(card, http.StatusOK, fmt.Sprintf("#%d</a> gets an edit", follower.Number))
	v.replyTo(card, "yes")
	w.expect(follower, asFixed, upgradeTo630)
}
