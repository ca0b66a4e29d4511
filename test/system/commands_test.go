package system_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// say comments, and returns the bot's response: its reaction, then any answer.
func (w *world) say(issue *fakehub.Issue, who, text string) string {
	w.Helper()
	before := len(w.answers(issue))
	id := issue.Comment(who, text)
	w.settle()
	comments := issue.State().Comments
	reaction := comments[slices.IndexFunc(comments, func(c fakehub.Comment) bool { return c.ID == id })].Reaction
	return reaction + strings.Join(w.answers(issue)[before:], "")
}

// order gives a maintainer's command that must succeed.
func (w *world) order(issue *fakehub.Issue, format string, args ...any) {
	w.Helper()
	text := "/dejaplan " + fmt.Sprintf(format, args...)
	if got := w.say(issue, "maintainer", text); got != "+1" {
		w.Errorf("%s got the response %q", text, got)
	}
}

func TestWhoMayCommand(t *testing.T) {
	w := newWorld(t)
	w.repo.SetRole("triager", "triage")
	w.repo.SetRole("reader", "read")
	issue := w.file(rt.DynamicBackend)
	for _, test := range []struct{ who, text, want string }{
		{"triager", "/dejaplan recheck", "+1"},
		{"reporter", "Thanks!\r\n/dejaplan recheck", "+1"},
		{"reporter", "/dejaplan ignore", ""},
		{"reporter", "/dejaplan help", ""},
		{"reporter", "/dejaplan frobnicate", ""},
		{"reader", "/dejaplan wrong", ""},
		{"stranger", "/dejaplan frobnicate", ""},
		{"other[bot]", "/dejaplan wrong", ""},
		{"maintainer", "> /dejaplan wrong\n\n```\n/dejaplan wrong\n```", ""},
	} {
		if got := w.say(issue, test.who, test.text); got != test.want {
			t.Errorf("%s said %q and got %q, want %q", test.who, test.text, got, test.want)
		}
	}
	w.expect(issue, asKnown, "#3937")
}

func TestMistakesGetOneLine(t *testing.T) {
	w := newWorld(t)
	issue := w.file(rt.Uncatalogued)
	w.repo.AddOldPull(100, time.Now(), "")
	for text, want := range map[string]string{
		"frobnicate @everyone":                 "not a command",
		"match":                                "needs the id",
		"match @everyone":                      "known bug has that id",
		"duplicate other/repo#1":               "of this repository",
		"duplicate #99999":                     "cannot find",
		"duplicate #100":                       "cannot find",
		fmt.Sprint("duplicate ", issue.Number): "cannot repeat itself",
		"wrong":                                "nothing to take back",
		"ignore\n/dejaplan match nothing":      "known bug has that id",
	} {
		if got := w.say(issue, "maintainer", "/dejaplan "+text); !strings.Contains(got, want) || strings.ContainsAny(got, "\n@+") {
			t.Errorf("%q got %q, want a line that says %q", text, got, want)
		}
	}
	// A comment with a mistake has no effect at all, so the issue is not ignored.
	issue.Edit("reporter", rt.DynamicBackend)
	w.settle()
	w.expect(issue, asKnown, "#3937")
}

func TestExplainAndHelp(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix + rt.Result("google_thing", rt.Changed(".labels.secret.@secret", "secret", "secret-2")))
	if got := w.say(issue, "maintainer", "/dejaplan explain"); !strings.Contains(got, "provider 3.50.0 lacks the fix") || strings.Contains(got, "secret") {
		t.Errorf("explain got:\n%s", got)
	}

	// A redelivery under another id must not get a second answer either.
	issue.Comment("maintainer", "/dejaplan help")
	d := w.hub.Take()[0]
	for range 2 {
		w.send(fakehub.Sign(w.hub.WebhookSecret, d.Event, d.Payload))
		w.settle()
	}
	if answers := w.answers(issue); len(answers) != 2 || !strings.Contains(answers[1], "/dejaplan match <id>") {
		t.Errorf("got the answers %q", answers)
	}
}

func TestCorrectionsStick(t *testing.T) {
	w := newWorld(t)
	original := w.file("It crashes.")
	wrong, matched, linked, ignored := w.file(beforeFix), w.file(rt.Versions("1.0.0", "google", "3.0.0")), w.file(rt.Uncatalogued), w.file(beforeFix)
	if got := w.say(wrong, "reporter", "/dejaplan wrong, this is something else"); got != "+1" {
		t.Errorf("the author's wrong got %q", got)
	}
	w.order(matched, "match google-large-number-precision")
	w.order(linked, "duplicate #%d", original.Number)
	w.order(ignored, "ignore")
	if got := w.say(matched, "reporter", "/dejaplan wrong"); got != "" {
		t.Errorf("the author overruled a maintainer: %q", got)
	}

	expect := func() {
		t.Helper()
		w.expect(wrong, asNew, advice.Retraction)
		w.expect(matched, "fix-released possible-duplicate", "please upgrade to 3.51.1")
		w.expect(linked, asRepeat, fmt.Sprintf("A maintainer has linked it to #%d", original.Number))
		w.expect(ignored, asFixed, "please upgrade to 3.51.1")
	}
	expect()

	w.stop()
	w.config.Catalog = w.catalog(catalog.File{Path: "other.yaml", Source: strings.Replace(retention.Source, "google_pubsub_topic", "google_other", 1)})
	w.start()
	wrong.Edit("reporter", rt.DynamicBackend)
	matched.Edit("reporter", rt.Versions("1.0.0", "google", "3.0.0")+"More words.")
	linked.Edit("reporter", rt.Uncatalogued+"More words.")
	ignored.Edit("reporter", afterFix)
	w.order(wrong, "recheck")
	expect()

	w.order(wrong, "reset")
	w.order(ignored, "reset")
	w.expect(wrong, asKnown, "#3937")
	w.expect(ignored, asRegression, "may be a regression")
}

func TestLaterCommandWinsWhateverTheOrderOfDelivery(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix)
	issue.Comment("maintainer", "/dejaplan wrong")
	issue.Comment("maintainer", "/dejaplan match google-backend-service-dynamic-backend")
	for _, d := range slices.Backward(w.hub.Take()) {
		w.send(d)
		w.settle()
	}
	w.expect(issue, asKnown, "#3937")
}

func TestToldLinksLeadToOneOriginal(t *testing.T) {
	w := newWorld(t)
	first, second, other := w.file(rt.Uncatalogued), w.file(rt.Uncatalogued), w.file("It crashes.")
	w.order(other, "duplicate #%d", second.Number)
	w.expect(other, "possible-duplicate", fmt.Sprintf("which repeats #%d", first.Number))

	// The maintainer prefers the later issue as the original.
	w.order(first, "duplicate #%d", second.Number)
	w.expect(first, asRepeat, fmt.Sprintf("linked it to #%d", second.Number))
	w.expect(second, asNew, advice.Retraction)
	w.expect(other, "possible-duplicate", fmt.Sprintf("linked it to #%d", second.Number))
	w.expect(w.file(rt.Uncatalogued), asRepeat, sameAs(second))

	if got := w.say(second, "maintainer", fmt.Sprint("/dejaplan duplicate #", other.Number)); !strings.Contains(got, "circle") {
		t.Errorf("closing the circle got %q", got)
	}
}

func TestChosenOriginalStaysTheOriginal(t *testing.T) {
	w := newWorld(t)
	first, _, third := w.file(rt.Uncatalogued), w.file(rt.Uncatalogued), w.file(rt.Uncatalogued)
	w.order(first, "duplicate #%d", third.Number)
	w.expect(first, asRepeat, fmt.Sprintf("linked it to #%d.", third.Number))
	w.expect(third, asNew, advice.Retraction)
}

func TestNamingAnotherReportOfTheBugConfirmsIt(t *testing.T) {
	w := newWorld(t)
	older := w.repo.AddOld(100, time.Now().AddDate(-2, 0, 0), "Older than the main thread", beforeFix)
	issue := w.file(beforeFix)
	w.say(issue, "maintainer", fmt.Sprint("Duplicate of #", older.Number))
	if got := w.say(issue, "reporter", "/dejaplan wrong"); got != "" || w.status().Overall.Agreed != 1 {
		t.Errorf("the author then got %q, and the score is %+v", got, w.status().Overall)
	}
	w.expect(issue, asFixed, "please upgrade")
}

func TestWrongCausesNoFirstWriteAndResetWithdrawsIt(t *testing.T) {
	w := newWorld(t)
	old := w.repo.AddOld(25000, time.Now().Add(-time.Hour), "Old", beforeFix)
	w.order(old, "wrong")
	w.expect(old, "", "")
	w.order(old, "reset")
	if score := w.status().Overall; score.Disagreed != 0 || score.Unreviewed != 1 {
		t.Errorf("got %+v", score)
	}
}

func TestOnlyAMaintainersRecheckWritesToAnOldIssue(t *testing.T) {
	w := newWorld(t)
	old := w.repo.AddOld(25000, time.Now().Add(-time.Hour), "Old", rt.RoundedID)
	old.Comment("reporter", "provider 3.50.0")
	w.hub.Take()
	w.say(old, "reporter", "/dejaplan recheck")
	w.expect(old, "", "")
	w.order(old, "recheck")
	w.expect(old, asFixed, "You are on `3.50.0`")
}

func TestPrecisionIsLearnedFromWhatMaintainersDo(t *testing.T) {
	w := newWorld(t)
	w.hub.SetTerse(false) // The removal of a label counts only if the delivery names it.
	const backend = "google-backend-service-dynamic-backend"
	original := w.file(rt.Uncatalogued)
	unlike := func(n int) string {
		return rt.Result(fmt.Sprint("google_thing", n), fmt.Sprintf(".a%d: was null, but now cty.True", n))
	}
	note := func(who string, number int) func(*fakehub.Issue) {
		return func(i *fakehub.Issue) { i.Comment(who, fmt.Sprint("Duplicate of #", number)) }
	}
	closeAsDuplicate := func(i *fakehub.Issue) { i.CloseAsDuplicate("maintainer", w.threads[3937]) }
	unlabel := func(name string) func(*fakehub.Issue) {
		return func(i *fakehub.Issue) { i.RemoveLabel("maintainer", name) }
	}
	type deeds = []func(*fakehub.Issue)

	before := w.status().Overall
	for _, test := range []struct {
		name, body string
		deeds      deeds
		want       string // the change in agreed, disagreed, missed and unreviewed
	}{
		{"removes a claim", rt.DynamicBackend, deeds{unlabel("known-issue"), unlabel("possible-duplicate")}, "0 1 0 0"},
		{"removes another label", rt.DynamicBackend, deeds{unlabel("inconsistent-plan")}, "0 0 0 1"},
		{"deletes the comment", rt.DynamicBackend, deeds{func(i *fakehub.Issue) { i.DeleteComment("maintainer", i.State().Comments[0].ID) }}, "0 1 0 0"},
		{"tidies up, then closes", rt.DynamicBackend, deeds{unlabel("possible-duplicate"), closeAsDuplicate}, "1 0 0 0"},
		{"names the same original", rt.DynamicBackend, deeds{note("maintainer", 3937)}, "1 0 0 0"},
		{"closes it for another", rt.DynamicBackend, deeds{func(i *fakehub.Issue) { i.CloseAsDuplicate("maintainer", original) }}, "0 1 0 0"},
		{"a stranger names another", rt.DynamicBackend, deeds{note("stranger", original.Number)}, "0 0 0 1"},
		{"names one that the bot missed", unlike(1), deeds{note("maintainer", original.Number)}, "0 0 1 0"},
		{"closes one that the bot missed", unlike(2), deeds{closeAsDuplicate}, "0 0 1 0"},
		{"closes an unrelated issue", "Please add a resource.", deeds{note("maintainer", 3937), closeAsDuplicate}, "0 0 0 0"},
		{"confirms a link", rt.Uncatalogued, deeds{note("maintainer", original.Number)}, "1 0 0 0"},
	} {
		issue := w.file(test.body)
		comments := len(issue.State().BotComments())
		for _, deed := range test.deeds {
			deed(issue)
			w.settle()
		}
		after := w.status().Overall
		got := fmt.Sprint(after.Agreed-before.Agreed, after.Disagreed-before.Disagreed, after.Missed-before.Missed, after.Unreviewed-before.Unreviewed)
		before = after
		if got != test.want || len(issue.State().BotComments()) > comments {
			t.Errorf("%s: got %s, want %s; comments %+v", test.name, got, test.want, issue.State().BotComments())
		}
	}
	if s := w.status(); *s.Overall.Precision != 0.5 || *s.Signatures[backend].Precision != 0.4 || *s.Signatures[""].Precision != 1 {
		t.Errorf("got:\n%s", s)
	}
}
