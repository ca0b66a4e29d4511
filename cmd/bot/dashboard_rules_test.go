package main

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/dejaplan/dejaplan/internal/demo"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
)

// These tests hold every form and list to the three rules in docs/dev/architecture.md.

const googleRepo = "hashicorp/terraform-provider-google"

var fixedBug = rt.Versions("0.14.3", "google", "3.50.0") + rt.RoundedID

// A site is the service with one repository, and a browser that is signed in to it.
// Webhooks are delivered only by settle, so that no page changes under a test.
type site struct {
	tab

	hub   *fakehub.Hub
	repo  *fakehub.Repo
	store *store.Store
}

func newSite(t *testing.T) site {
	t.Helper()
	t.Parallel()
	ctx, database := browser(t), pgtest.Migrated(t)
	signatures, err := loadCatalog("")
	must(t, err)
	hub := hubtest.New(t)
	running, err := demo.StartOn(t.Context(), hub.Hub, demo.Config{
		DatabaseURL: database, Service: hubtest.Listen(t), Catalog: signatures, Log: slog.New(slog.DiscardHandler),
	})
	must(t, err)
	t.Cleanup(func() { must(t, running.Stop()) })
	db, err := store.Open(t.Context(), database, 2)
	must(t, err)
	t.Cleanup(db.Close)

	s := site{tab{t, ctx, running.ServiceURL}, hub, hub.Install().AddRepo(googleRepo), db}
	s.file(rt.Uncatalogued)
	s.open("/")
	s.signIn("you")
	return s
}

func (s site) run(name string, steps func(site)) {
	s.t.Run(name, func(t *testing.T) {
		s.t = t
		steps(s)
	})
}

func (s site) settle() {
	s.t.Helper()
	await(s.t, "the bot to settle", func() bool {
		pending, err := s.store.Jobs().PendingJobs(s.t.Context())
		must(s.t, err)
		sent, err := s.hub.Flush(s.t.Context(), s.site+"/webhook")
		must(s.t, err)
		return pending == 0 && sent == 0
	})
}

// file files an issue, and returns it with the path of its page.
func (s site) file(body string) (issue *fakehub.Issue, path string) {
	s.t.Helper()
	issue = s.repo.Open("reporter", "It fails", body)
	s.settle()
	return issue, fmt.Sprintf("/issues/%s/%d", googleRepo, issue.Number)
}

func (s site) configure(settings string) {
	s.t.Helper()
	s.repo.Push(".github/dejaplan.yml", settings)
	s.settle()
}

// holds waits until a condition in JavaScript holds on a page whose scripts have run.
func (b tab) holds(condition string) {
	b.t.Helper()
	b.t.Logf("waiting for %.200s", condition)
	await(b.t, condition, func() bool {
		must(b.t, b.ctx.Err())
		// Between two pages there is nothing to evaluate it in, which is an error.
		ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.readyState == "complete" && Boolean(`+condition+`)`))
		return err == nil && ok
	})
}

func (b tab) says(selector, text string) {
	b.t.Helper()
	b.holds(fmt.Sprintf(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.innerText.includes(%q))`, selector, text))
}

func (b tab) lacks(selector, text string) {
	b.t.Helper()
	if got := b.eval(fmt.Sprintf(`document.querySelector(%q).innerText`, selector)); strings.Contains(got, text) {
		b.t.Errorf("%s has %q:\n%s", selector, text, got)
	}
}

// paste and has take the value as an expression in JavaScript.
func (b tab) paste(selector, value string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %s}).dispatchEvent(new Event("input", {bubbles: true}))`, selector, value))
}

func (b tab) has(selector, value string) {
	b.t.Helper()
	b.holds(fmt.Sprintf(`document.querySelector(%q).value === %s`, selector, value))
}

// leave does something that loads another page, and waits for that page.
func (b tab) leave(how func()) {
	b.t.Helper()
	b.eval(`window.left = true`)
	how()
	b.holds(`!window.left`)
}

func (b tab) press(selector string) {
	b.t.Helper()
	b.leave(func() { b.eval(fmt.Sprintf(`document.querySelector(%q).click()`, selector)) })
}

func (b tab) back() {
	b.t.Helper()
	from := b.eval(`location.href`)
	b.eval(`history.back()`)
	b.holds(fmt.Sprintf(`location.href != %q`, from))
}

// signOutElsewhere ends the session as another tab would, with no effect on the page.
func (s site) signOutElsewhere() {
	s.t.Helper()
	_, err := s.store.Pool.Exec(s.t.Context(), `DELETE FROM sessions`)
	must(s.t, err)
}

func button(verb string) string { return fmt.Sprintf("button[value=%s]", verb) }

func fieldFor(verb string) string { return fmt.Sprintf("form:has(%s) [name=argument]", button(verb)) }

func TestPagesClaimOnlyWhatHappened(t *testing.T) {
	s := newSite(t)
	s.run("a removed label", func(s site) {
		issue, path := s.file(rt.Uncatalogued)
		issue.RemoveLabel("maintainer", "possible-duplicate")
		s.settle()
		s.open(path)
		s.says("del.label", "possible-duplicate")
		s.lacks("#shown .tags", "possible-duplicate")
	})
	s.run("a retraction", func(s site) {
		_, path := s.file(fixedBug)
		s.open(path)
		s.press(button("wrong"))
		s.says("blockquote.comment", "no longer applies")
		s.lacks("main", "<!--")
	})
	s.run("an undo is told once, and the correction stays in the history", func(s site) {
		_, path := s.file(fixedBug)
		s.open(path)
		s.press(button("wrong"))
		s.settle()
		s.open(path)
		s.press(button("reset"))
		s.says("[role=status]", "The corrections are undone.")
		s.open(path)
		s.lacks("main", "undone")
		s.says(".log", "you: /dejaplan wrong")
	})
	s.run("a link to a duplicate names the original", func(s site) {
		duplicate, _ := s.file(rt.Uncatalogued)
		_, path := s.file(rt.Hidden("google_sql_user", "password"))
		s.open(path)
		s.paste(fieldFor("duplicate"), fmt.Sprintf(`"#%d"`, duplicate.Number))
		s.press(button("duplicate"))
		s.says("[role=status]", fmt.Sprintf("a duplicate of #1, as #%d does", duplicate.Number))
	})
	s.run("the reasons are sentences, and the conditions have the report's values", func(s site) {
		_, path := s.file(fixedBug)
		s.open(path)
		s.says("#why .summary", "It is fixed in 3.51.1, and the reporter is on 3.50.0.")
		s.lacks("#why", "Condition")
		s.eval(`document.querySelector("#why details").open = true`)
		s.says(".conditions", "one number, rounded")
		s.says(".conditions", "8765432109876543211")
		s.lacks(".conditions", "number_precision")
		s.lacks(".conditions", `\d`)
	})
	s.run("a preview follows the mode", func(s site) {
		s.configure("mode: observe")
		s.open("/try?repo=" + googleRepo)
		s.paste("#text", fmt.Sprintf("%q", fixedBug))
		s.press(".submit button")
		s.says("#result", "would not write this by itself: the repository is in observe mode")
	})
	s.run("applying all of the last page", func(s site) {
		s.configure("mode: approve")
		for range 3 {
			s.file(fixedBug)
		}
		s.open("/waiting?per_page=2&page=2")
		s.click("All on this page")
		s.press("#apply")
		s.says("[role=status]", "Applied to 1 issue on GitHub.")
		s.holds(`document.querySelectorAll(".preview").length == 2`)
	})
	s.run("an undo on a waiting issue is no failure", func(s site) {
		_, path := s.file(fixedBug)
		s.open(path)
		s.press(button("ignore"))
		s.press(button("reset"))
		s.says("#outcome.good", "The corrections are undone. Dejaplan's advice for this issue waits until you ask for it.")
	})
	s.run("refused deliveries", func(s site) {
		s.open("/status")
		s.lacks("main", "Not healthy")
		_ = fakehub.Sign("another secret", "issues", []byte("{}")).Send(s.t.Context(), s.site+"/webhook") // It is refused.
		for _, path := range []string{"/status", "/"} {
			s.open(path)
			s.says("main", "Not healthy")
			s.says("main", "The last good one came at")
			s.says("main", "GITHUB_WEBHOOK_SECRET")
		}
		s.configure("mode: comment")
		s.open("/status")
		s.says("#health", "Healthy")
	})
	s.run("a correction while GitHub is down", func(s site) {
		s.configure("mode: comment")
		_, path := s.file(fixedBug)
		s.open(path)
		s.hub.Intercept(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
			if r.Method == http.MethodPatch {
				fakehub.Refuse(http.StatusBadGateway, "Bad gateway")(w, r, api)
			} else {
				api.ServeHTTP(w, r)
			}
		})
		s.press(button("wrong"))
		s.says("[role=status]", "Saved, and not on GitHub yet. The last try ended in")
		s.says("#unwritten", "no longer applies")
	})
}

func TestNothingTypedIsLost(t *testing.T) {
	s := newSite(t)
	original, originalPath := s.file(rt.Result("google_sql_thing", rt.Changed(".size", "a", "b")))
	_, path := s.file(fixedBug)

	for _, c := range []struct{ verb, typed, mistake string }{
		{"duplicate", `"aws#1"`, "must be in " + googleRepo},
		{"duplicate", `"#99999"`, "cannot find an issue"}, // Only the job finds this one.
		{"fixed", `"soon"`, "such as 3.30.0"},
		{"workaround", `"long ".repeat(900)`, "4000 characters at most"},
	} {
		s.run("a mistake in "+c.verb, func(s site) {
			s.open(path)
			s.paste(fieldFor("match"), `"google-endpoints-config-id"`)
			s.paste(fieldFor(c.verb), c.typed)
			s.press(button(c.verb))
			s.says("form:has("+button(c.verb)+") [role=alert]", c.mistake)
			s.has(fieldFor(c.verb), c.typed)
			s.has(fieldFor("match"), `"google-endpoints-config-id"`)
		})
	}
	s.run("an original as the dashboard writes it", func(s site) {
		for _, typed := range []string{fmt.Sprint("google#", original.Number), s.site + originalPath} {
			s.open(path)
			s.paste(fieldFor("duplicate"), fmt.Sprintf("%q", typed))
			s.press(button("duplicate"))
			s.says("[role=status]", fmt.Sprint("counts as a duplicate of #", original.Number))
		}
	})
	s.run("Back from a result", func(s site) {
		s.open("/try")
		s.paste("#text", fmt.Sprintf("%q", fixedBug))
		s.press(".submit button")
		s.paste("#draft", `"title: Edited since"`)
		s.press("#result a")
		s.back()
		s.has("#text", fmt.Sprintf("%q", fixedBug))
		s.has("#draft", `"title: Edited since"`)
	})
	s.run("a large paste", func(s site) {
		s.open("/try")
		s.paste("#text", `("│".repeat(400) + "\n").repeat(1070)`) // 1.28 MB, and three times that when it is encoded.
		s.press(".submit button")
		s.says("#result", "no error of a kind that Dejaplan answers")
		const tooLong = `("x".repeat(999) + "\n").repeat(2200)`
		s.paste("#text", tooLong)
		s.holds(`text.validationMessage.includes("2 MiB")`)
		s.eval(`text.form.noValidate = true`)
		s.press(".submit button")
		s.says("#text + [role=alert]", "2 MiB")
		s.has("#text", tooLong)
	})
	s.run("a draft's mistake", func(s site) {
		for line, advice := range map[string]string{"workaround: Do this: apply twice": "put the text in quotes", "\tresource: b": "use spaces"} {
			s.open("/try")
			s.paste("#draft", fmt.Sprintf("%q", "title: A\nmatch:\n"+line+"\n"))
			s.press(".submit button")
			s.says("#draft + [role=alert]", advice)
			s.holds(fmt.Sprintf(`draft.value.slice(draft.selectionStart, draft.selectionEnd) == %q`, line))
		}
	})
	s.run("an edit in the stand-in, then Merge", func(s site) {
		s.repo.Propose("you", map[string]string{"notes.md": "Before"})
		s.do(chromedp.Navigate(fmt.Sprintf("%s/%s/pull/%d", s.hub.URL, googleRepo, original.Number+2)))
		s.paste("textarea", `"After"`)
		s.leave(func() { s.click("Merge pull request") })
		if got := s.repo.Files("")["notes.md"]; got != "After" {
			s.t.Errorf("%q was merged", got)
		}
		s.says("h1", "notes.md")
	})
	s.run("a form that fails outright", func(s site) {
		s.open("/try")
		s.paste("#text", `"My log"`)
		s.eval(`repo.options[0].value = "since/removed"`)
		s.press(".submit button")
		s.press(".alone a")
		s.has("#text", `"My log"`)
	})
	s.run("a sign-in that was renewed", func(s site) {
		s.open("/try")
		s.paste("#text", `"My log"`)
		s.eval(`text.form.token.value = "of the session before"`)
		s.press(".submit button")
		s.has("#text", `"My log"`)
		s.says("[role=status]", "nothing was done")
	})

	s.configure("mode: approve")
	s.file(fixedBug)
	for _, c := range []struct{ page, fill, send, kept string }{
		{path, `document.querySelector("textarea").value = "Apply twice."`, button("workaround"), `document.querySelector("textarea").value == "Apply twice."`},
		{"/try", `draft.value = "title: Mine"`, ".submit button", `draft.value == "title: Mine"`},
		{"/waiting?q=is:open", `document.querySelector("[name=issue]").click()`, "#apply", `document.querySelector("[name=issue]").checked`},
		{strings.Replace(path, "/issues/", "/bugs/", 1) + "?from=mail", `0`, "[name=locate]", `location.search == "?from=mail"`},
	} {
		s.run("an expired sign-in at "+c.page, func(s site) {
			s.open(c.page)
			s.eval(c.fill)
			s.eval(`document.querySelectorAll("textarea").forEach(e => e.dispatchEvent(new Event("input", {bubbles: true})))`)
			s.signOutElsewhere()
			s.press(c.send)
			s.signIn("you")
			s.says("[role=status]", "nothing was done")
			s.holds(c.kept)
		})
	}
}

func TestNoListIsADeadEnd(t *testing.T) {
	s := newSite(t)
	s.configure("mode: approve")
	for name := range strings.FieldsSeq("a b c d e f g") {
		s.repo.Open("reporter", "About "+name, rt.Result("google_thing_"+name, rt.Changed(".size", "a", "b")))
	}
	_, path := s.file(fixedBug)
	search := func(s site, page, text string) {
		s.t.Helper()
		s.open(page)
		s.paste("#q", fmt.Sprintf("%q", text))
		s.press("[role=search] button")
	}

	for page, text := range map[string]string{
		"/issues": "resource:google_thing_c", "/waiting": "resource:google_thing_c", "/bugs": "resource:google_thing_c", "/bugs?catalog=true": "numeric ids",
	} {
		s.run("searching "+page, func(s site) {
			search(s, page, text)
			s.holds(`document.querySelectorAll("a.title").length == 1`)
			search(s, page, "zebra")
			s.press(".empty a")
			s.holds(`document.querySelectorAll("a.title").length > 1`)
		})
	}
	for _, c := range []struct{ page, typed, meant string }{
		{"/issues", "provider:gogle", "provider:google"},
		{"/issues", "provider:hashicorp/google", "provider:google"},
		{"/issues", "signature:google-large-numbr-precision", "signature:google-large-number-precision"},
		{"/issues", "verdict=fixed", "verdict:fixed"},
		{"/issues", "sinse: 90d", "since:90d"},
		{"/issues", "fixed", "verdict:fixed"},
		{"/waiting", "repo:gogle", "repo:google"},
		{"/bugs", "provider;google", "provider:google"},
	} {
		s.run("the slip "+c.typed, func(s site) {
			s.open(c.page + "?q=" + url.QueryEscape(c.typed))
			s.press("[role=alert] a")
			s.has("#q", fmt.Sprintf("%q", c.meant))
			s.holds(`document.querySelector("a.title") && !document.querySelector("[role=alert]")`)
		})
	}
	s.run("the facet of dates", func(s site) {
		s.open("/issues")
		s.press(`.facets a[title="since:7d"]`)
		s.says("h2", "9 issues")
	})
	s.run("a facet's seventh value", func(s site) {
		s.open("/issues")
		s.leave(func() { s.click("Show 3 more") })
		s.press(`.facets a[title="resource:google_thing_g"]`)
		s.says("a.title", "About g")
	})
	s.run("what is chosen", func(s site) {
		s.open("/issues?q=verdict:fixed,new")
		s.press(`.facets [aria-current][title="verdict:new"]`)
		s.has("#q", `"verdict:fixed"`)
		s.open("/issues?q=verdict:fixed+is:closed")
		s.press(`.facets [aria-label="Take out is:closed"]`)
		s.says("h2", "1 issue")
	})
	s.run("signatures by title, this provider's first", func(s site) {
		s.open(path)
		s.holds(`[...document.querySelectorAll("select option")].slice(1, 6).every(o => o.value.startsWith("google-") && o.text.includes(" "))`)
	})
}
