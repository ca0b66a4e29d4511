package main

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/explain"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// A backlog is twenty old reports, which have ten suggestions: three fixes, three workarounds and four duplicates.
type backlog []*fakehub.Issue

func fileBacklog(repo *fakehub.Repo) (b backlog) {
	filed := time.Now().AddDate(0, -1, 0)
	for n, name := range []string{"alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel", "india", "juliett"} {
		output := rt.Result("google_"+name, rt.Changed("."+name+"_zone", "EU-"+name, "eu-"+name))
		if n >= 6 {
			output = rt.Hidden("google_"+name, name+"_token")
		}
		for range 2 {
			b = append(b, repo.AddOld(0, filed, "Our secret project fails", rt.Versions("1.9.5", "google", "6.29.1")+output))
		}
		switch original := b[len(b)-2]; {
		case n < 3:
			original.Comment("maintainer", "6.30.0 is out.")
		case n < 6:
			original.Comment("helper", "It works if I write it in lower case, @maintainer.")
		}
	}
	repo.Publish(fakehub.Release{Tag: "v6.30.0", PublishedAt: filed.AddDate(0, 0, 1)})
	return b
}

// shows returns what the bot has written to each issue that has anything.
func (b backlog) shows() map[int]string {
	shown := map[int]string{}
	for _, issue := range b {
		state := issue.State()
		text := strings.Join(slices.Sorted(slices.Values(state.Labels)), " ")
		for _, c := range state.BotComments() {
			text += "\n" + lettersOf(explain.Visible(c.Body))
		}
		if text != "" {
			shown[issue.Number] = text
		}
	}
	return shown
}

var notShown = regexp.MustCompile(`\]\([^)]*\)|<!--.*?-->|(?m)^\s*\d\. |[^\pL\d]`)

// lettersOf leaves what is the same in a comment's Markdown and on a page.
func lettersOf(text string) string { return notShown.ReplaceAllString(text, "") }

func (b backlog) retracted() string { return "\n" + lettersOf(advice.Retraction) }

// promised returns what the open card says that a yes writes, in the form of [backlog.shows].
func (b tab) promised() map[int]string {
	b.t.Helper()
	told := b.eval(`[...document.querySelectorAll(".current .told")].flatMap(told => [...told.querySelectorAll("summary > a")].map(issue => [
		issue.textContent.slice(1), [...told.querySelectorAll(".label")].map(label => label.textContent).sort().join(" "), told.querySelector(".comment").textContent,
	].join("|"))).join("||")`)
	promised := map[int]string{}
	for entry := range strings.SplitSeq(told, "||") {
		parts := strings.Split(entry, "|")
		number, err := strconv.Atoi(parts[0])
		must(b.t, err)
		promised[number] = parts[1] + "\n" + lettersOf(parts[2])
	}
	return promised
}

// key presses keys once the page takes them, and waits for what they do.
func (b tab) key(keys string) {
	b.t.Helper()
	b.holds(`"ready" in document.body.dataset`)
	b.do(chromedp.KeyEvent(keys))
	b.holds(`"ready" in document.body.dataset`)
}

func (b tab) question() string {
	b.t.Helper()
	return b.eval(`document.querySelector(".current .title")?.textContent`)
}

func TestTenSuggestionsAreClearedByKeyboard(t *testing.T) {
	s := newSite(t)
	installation := s.hub.Install()
	issues := fileBacklog(installation.AddRepo("acme/terraform-provider-google"))
	s.hub.Take()
	installation.Announce("created")
	s.settle()
	s.signOutElsewhere() // The session knows nothing of the new repository yet.
	s.open("/")
	s.signIn("you")
	s.see("10 suggestions to review")
	s.click("Start the review")
	s.says("h1", "Review")
	s.eval(`window.neverReloaded = true`)

	otherTab, closeTab := chromedp.NewContext(s.ctx)
	defer closeTab()
	stale := tab{t, otherTab, s.site}
	stale.open("/review")

	want := map[int]string{}
	accept := func(keys string) {
		t.Helper()
		maps.Copy(want, s.promised())
		s.key(keys)
	}
	expectAsPromised := func(when string) {
		t.Helper()
		s.settle()
		if diff := cmp.Diff(want, issues.shows()); diff != "" {
			t.Fatalf("%s, -promised +shown:\n%s", when, diff)
		}
	}

	// A double press answers one question.
	second := s.eval(`document.querySelectorAll("#questions .title")[1].textContent`)
	accept("yy")
	expectAsPromised("after a double press")
	if got := s.question(); got != second || len(want) != 2 {
		t.Fatalf("the next question is %q, and the first told %v", got, want)
	}

	stale.key("n")
	stale.says(".current", "has been answered already")
	expectAsPromised("after a no in a stale tab")

	undone := s.promised()
	s.key("y")
	s.settle()
	s.key("u")
	for number := range undone {
		want[number] = issues.retracted()
	}
	expectAsPromised("after an undo")
	if got := s.question(); got != second {
		t.Fatalf("after an undo, the question is %q", got)
	}

	s.holds(`document.querySelector(".current [data-state=asked]")`)
	s.key("s")
	s.key("u")
	s.key("n")
	for n := range 8 {
		if n%3 == 1 {
			s.key("n")
		} else {
			accept("y")
		}
	}
	s.says("#end", "That was the last one")
	s.says("#review [aria-current]", "Suggestions 0")
	s.holds(`window.neverReloaded`)
	expectAsPromised("in the end")
	s.open("/review")
	s.see("No suggestion is left")
}

func TestASuggestionIsAnsweredOnAPhone(t *testing.T) {
	s := newSite(t)
	first, _ := s.file(rt.Hidden("google_sql_user", "password"))
	similar, _ := s.file(rt.Versions("1.9.5", "google", "6.29.1") + rt.Hidden("google_sql_user", "password"))
	s.do(chromedp.EmulateViewport(375, 500))
	s.open("/review")
	s.says(".compared mark", "6.29.1")
	s.holds(`document.documentElement.scrollWidth <= innerWidth && "ready" in document.body.dataset`)
	s.do(chromedp.Click(`//button[@value="yes"]`))
	s.says("#end", "That was the last one")
	s.settle()
	if comments := similar.State().BotComments(); len(comments) != 1 || !strings.Contains(comments[0].Body, fmt.Sprint("linked it to #", first.Number)) {
		t.Errorf("got the comments %+v", comments)
	}

	s.signOutElsewhere()
	s.holds(`"ready" in document.body.dataset`)
	s.do(chromedp.Click(`//button[@value="undo"]`))
	s.signIn("you")
	s.see("Answered lately")

	// Undone from there, the question is back in the list.
	s.key("u")
	s.says("#answered .current", "Undo")
	s.holds(`"ready" in document.body.dataset`)
	s.press("#answered [value=undo]")
	s.says("#review [aria-current]", "Suggestions 1")
	s.lacks("main", "said yes")
}

// answerWhileGitHubHangs says yes to a suggestion, whose card then stays queued until the result is called.
func (s site) answerWhileGitHubHangs() (carryOn func()) {
	s.t.Helper()
	s.file(rt.Hidden("google_sql_user", "password"))
	s.file(rt.Hidden("google_sql_user", "password"))
	s.open("/review")

	hanging := make(chan struct{})
	carryOn = sync.OnceFunc(func() { close(hanging) })
	s.t.Cleanup(carryOn)
	s.hub.Intercept(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		if r.Method != http.MethodGet && strings.Contains(r.URL.Path, "/issues/") {
			<-hanging
		}
		api.ServeHTTP(w, r)
	})
	s.key("y")
	s.holds(`document.querySelector("[data-queued]")`)
	return carryOn
}

func TestAPressOnUndoOutlastsTheCardsRefresh(t *testing.T) {
	s := newSite(t)
	carryOn := s.answerWhileGitHubHangs()
	middle := s.eval(`(() => {
		const box = document.querySelector("button[value=undo]").getBoundingClientRect()
		return [box.x + box.width / 2, box.y + box.height / 2].join(" ")
	})()`)
	var x, y float64
	_, err := fmt.Sscan(middle, &x, &y)
	must(t, err)

	s.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	carryOn()
	s.holds(`!document.querySelector("[data-queued]")`)
	s.says(".said", "said yes")
	if got := s.eval(`document.activeElement.value`); got != "undo" {
		t.Fatalf("the focus has left Undo for %s", s.eval(`document.activeElement.tagName`))
	}
	s.do(chromedp.MouseEvent("mouseReleased", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	s.holds(`document.querySelector(".current [data-state=asked]")`)
}

func TestARefreshDoesNotLeaveReviewWhenTheSessionEnds(t *testing.T) {
	s := newSite(t)
	s.answerWhileGitHubHangs()
	s.signOutElsewhere()
	s.eval(`performance.clearResourceTimings()`)
	s.holds(`location.pathname != "/review" || performance.getEntriesByType("resource").filter(request => request.redirectEnd).length >= 2`)
	if got := s.eval(`[location.pathname, document.querySelectorAll(".trouble").length]`); got != "/review,0" {
		t.Errorf("the page, and its complaints: %s", got)
	}
}
