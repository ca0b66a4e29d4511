package triage_test

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file has all that people do in a history.

func errorOn(resource string) string {
	return fmt.Sprintf("When applying changes to %s.a, provider \"acme\" produced an unexpected new value: .%[1]s: was null, but now cty.True.\n", resource)
}

var (
	// The catalog has the first bug, and at times the second and the one that only its text tells.
	knownBug, newBug, textBug = errorOn("acme_disk"), errorOn("acme_pool"), "The spring is not wound up.\n"
	beforeFix, afterFix       = "provider acme v1.0.0\n", "provider acme v3.0.0\n"
	// Two reports of this are similar, and never linked by the bot.
	similarBug = rt.Hidden("acme_pool", "token")
	// These have labels and comments only under some settings.
	crash, conversion = rt.Crash("acme", "1.0.0", rt.NilPointer, "pool.read pool.go:9 +0x1", rt.InCreate), rt.Conversion("acme_pool", "null", "size", "string")

	bodies = []string{
		"A question.", textBug, knownBug, beforeFix + knownBug, afterFix + knownBug, newBug, newBug, afterFix + newBug, afterFix + newBug,
		crash, crash, crash + newBug, conversion, similarBug, similarBug, beforeFix + newBug,
	}
)

var catalogs = sync.OnceValue(func() (all []*catalog.Catalog) {
	signature := func(id, match, more string) catalog.File {
		return catalog.File{Path: id + ".yaml", Source: fmt.Sprintf("title: A bug\ncanonical: acme/upstream#%d\nproviders: acme\nmatch: {%s}\nexamples: {match: x}\n%s", id[0], match, more)}
	}
	disk := func(workaround string) catalog.File {
		return signature("disk", "attribute: acme_disk", "fixed_in: {provider: 2.0.0}\nworkaround: "+workaround)
	}
	for _, files := range [][]catalog.File{
		{disk("Wait.")},
		{disk("Wait a while.")},
		{disk("Wait."), signature("pool", "attribute: acme_pool", "workaround: Drain it.\naffects: {provider: '< 2.0.0'}"), signature("spring", "text: spring is not wound", "workaround: Wind it.")},
		{signature("other", "attribute: acme_other", "")},
	} {
		c, err := catalog.New(files)
		if err != nil {
			panic(err)
		}
		all = append(all, c)
	}
	return all
})

const holdLabel, ignoreLabel = "waiting-response", "test-failure"

var settingsFiles = []string{
	"", "", "", "mode: observe", "mode: label", "mode: approve", "mute: disk", "footer: Thanks.", "hold_labels: []", "first_aid: true",
	"ignore: {labels: test-failure}", "labels: {inconsistent-plan: triage/plan, possible-duplicate: triage/duplicate}",
	"errors: [inconsistent, crash, framework]", "errors: [inconsistent, crash, framework]\nfirst_aid: true", "errors: [crash]",
}

var parsedSettings = sync.OnceValue(func() (all []settings.Settings) {
	for _, file := range settingsFiles {
		s, _ := settings.Parse("", file)
		all = append(all, s)
	}
	return all
})

// open adds an issue to GitHub, and sends its delivery.
func (h *history) open(body string, sinceInstall bool) *issue {
	i := &issue{history: h, number: len(h.issues) + 1}
	i.stored = stored{followUps: map[int64]int{}, commanded: map[int64]bool{}}
	i.stored.Author, i.stored.Source.Repo, i.stored.FiledSinceInstall = author, repo, sinceInstall
	i.stored.URL = urlOf(i.number)
	if !sinceInstall {
		i.stored.heard.WatchedSince = h.now.Add(time.Second)
	}
	h.issues = append(h.issues, i)
	i.change(func(l *liveIssue) { l.body, l.createdAt = body, h.now }, nil)
	return i
}

func (h *history) file() {
	sinceInstall := h.random.IntN(5) > 0
	i := h.open(pick(h, bodies...), sinceInstall)
	h.note("#%d is filed (since the installation: %v): %q", i.number, i.stored.FiledSinceInstall, i.live.body)
	i.authorGivesReason()
}

// act has one thing happen.
func (h *history) act() {
	switch i, dice := pick(h, h.issues...), h.random.IntN(38); {
	case dice < 4 && len(h.issues) < 4:
		h.file()
	case dice < 9:
		i.authorActs()
	case dice < 14:
		i.command()
	case dice < 22:
		i.maintainerActs()
	case dice < 24:
		i.hint()
	case dice < 30:
		h.review()
	default:
		h.operatorActs()
	}
}

func (i *issue) authorActs() {
	switch i.random.IntN(5) {
	case 0:
		i.note("#%d: the author asks for an update", i.number)
		i.addComment(author, "Any update?")
	case 1:
		i.note("#%d: the author mends a typo", i.number)
		i.change(func(l *liveIssue) { l.body += "\n" }, nil)
	case 2:
		i.note("#%d: the author gives a version", i.number)
		i.addComment(author, beforeFix)
		i.authorGivesReason()
	default:
		i.change(func(l *liveIssue) { l.body = pick(i.history, bodies...) }, nil)
		i.note("#%d is edited to %q", i.number, i.live.body)
		i.authorGivesReason()
	}
}

func (i *issue) command() {
	link := fmt.Sprint("#", 1+i.random.IntN(len(i.issues)))
	text := pick(i.history, "Duplicate of "+link, "/dejaplan duplicate "+link, "/dejaplan duplicate "+link, "/dejaplan match disk",
		"/dejaplan recheck", "/dejaplan wrong", "/dejaplan ignore", "/dejaplan reset", "/dejaplan help",
		pick(i.history, "/dejaplan fixed 2.5.0", "/dejaplan fixed 4.0.0", "/dejaplan fixed none", "/dejaplan workaround Rest it.", "/dejaplan workaround none"))
	by := pick(i.history, maintainer, maintainer, maintainer, author, stranger)
	i.note("#%d: the %s says %q", i.number, by.Login, text)
	i.addComment(by, text)
	if verb := command.Parse(text, repo)[0].Verb; by == maintainer && slices.Contains([]command.Verb{command.Duplicate, command.Match, command.Recheck, command.Reset}, verb) {
		i.giveReason()
	}
	if by == author && text == "Duplicate of "+link {
		i.authorGivesReason() // It is no command of theirs, but a part of the report that names an earlier one.
	}
}

func (i *issue) maintainerActs() {
	switch advice := slices.IndexFunc(i.live.comments, isAdvice); i.random.IntN(9) {
	case 0, 1:
		label := pick(i.history, holdLabel, holdLabel, ignoreLabel)
		on := !slices.Contains(i.live.labels, label)
		i.note("#%d: %s is on: %v", i.number, label, on)
		i.setLabel(maintainer, label, on)
		if !on {
			i.labelComesOff()
		}
	case 2:
		if len(i.live.labels) == 0 {
			return
		}
		label := pick(i.history, i.live.labels...)
		i.note("#%d: the label %s is removed", i.number, label)
		i.setLabel(maintainer, label, false)
		i.labelIsRemoved(label)
	case 3:
		// If it is deleted before the bot has learnt of it, nothing on GitHub can tell.
		if advice >= 0 && i.stored.Bot.Comment.ID != 0 {
			i.overrule(advice)
		}
	case 4:
		i.note("#%d is closed or reopened", i.number)
		i.change(func(l *liveIssue) { l.closedAt = map[bool]time.Time{true: i.now}[l.closedAt.IsZero()] }, nil)
	case 5:
		i.note("#%d is locked or unlocked", i.number)
		i.change(func(l *liveIssue) { l.locked = !l.locked }, nil)
	case 6:
		if i.stored.version > 0 {
			i.note("#%d: Undo on the dashboard", i.number)
			i.lastID++
			i.stored.Pending = append(i.stored.Pending, triage.PendingCommand{RequestID: i.lastID, Author: maintainer, SaidAt: i.now, Commands: []command.Command{{Verb: command.Reset}}})
			i.queued = true
		}
	default:
		i.apply()
	}
}

func (i *issue) overrule(at int) {
	i.overruled, i.rewritten = true, i.random.IntN(2) == 0
	i.note("#%d: the bot's comment is deleted, or rewritten: %v", i.number, i.rewritten)
	i.change(func(l *liveIssue) {
		if c := l.comments[at]; i.rewritten {
			l.comments[at] = github.Comment{ID: c.ID, User: bot, Body: c.Body + " Or not."}
		} else {
			l.comments = slices.Delete(l.comments, at, at+1)
		}
	}, func() { i.stored.Bot.Comment.Overruled = true })
}

func (i *issue) apply() {
	if i.stored.version == 0 {
		return
	}
	facts := i.preview().Facts
	if plan := policy.Plan(facts); len(plan.Waiting) > 0 && facts.Silenced() == "" {
		i.note("#%d is applied", i.number)
		i.stored.Applied, i.queued = policy.Approve(facts.Advice.Key, plan.Waiting, i.now), true
		i.giveReason()
	}
}

func (h *history) operatorActs() {
	switch h.random.IntN(10) {
	case 0, 1, 2:
		n := h.random.IntN(len(settingsFiles))
		h.note("the settings become %q", settingsFiles[n])
		h.pushed = &parsedSettings()[n]
	case 3, 4, 5:
		n := h.random.IntN(len(catalogs()))
		h.note("catalog %d is in force", n)
		h.catalog = catalogs()[n]
		h.queueAll()
	case 6:
		h.repo.Paused = !h.repo.Paused
		h.note("paused: %v", h.repo.Paused)
		h.queueAll()
	case 7:
		h.capped = !h.capped
		h.note("capped: %v", h.capped)
	default:
		// No delivery is days late, but the cap may keep writes waiting for that long.
		h.settle()
		days := pick(h, 3, 8)
		h.note("%d days pass", days)
		h.now = h.now.AddDate(0, 0, days)
	}
}
