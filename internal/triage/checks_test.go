package triage_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file has what must hold in every history. It goes by what people did and what
// GitHub shows, and never looks at the bot's grants.

// expectations are what people's actions allow the bot to do to an issue.
type expectations struct {
	// reasonAt is when there last was a reason for a first write that the bot has not
	// finished with. filedOrEditedAt is the last of the author's, finished with or not.
	reasonAt, filedOrEditedAt time.Time
	// plannedUnder are the catalogs that were in force while there was a reason.
	plannedUnder []*catalog.Catalog

	// removed are the bot's labels that a person removed, by their default names.
	removed []string
	// overruled is set once a person has deleted the bot's comment or, with rewritten, edited it.
	overruled, rewritten bool
	writes               int
}

// A week is longer than seven days by the hours that settling takes.
const week = 7*24*time.Hour + 12*time.Hour

func (h *history) fail(format string, args ...any) {
	h.failures = append(h.failures, fmt.Sprintf(format, args...))
	h.note(format, args...)
}

func (i *issue) giveReason() { i.reasonAt = i.now }

func (i *issue) authorGivesReason() {
	if i.stored.FiledSinceInstall {
		i.reasonAt, i.filedOrEditedAt = i.now, i.now
	}
}

// labelComesOff gives a reason that a label held back seven new days.
func (i *issue) labelComesOff() {
	if !i.reasonAt.IsZero() {
		i.reasonAt, i.filedOrEditedAt = i.now, i.now
	}
}

// isDecided brings the author's reason back if the issue has gained a link, and not from a new catalog.
func (i *issue) isDecided(newLink bool) {
	switch {
	case !slices.Contains(i.plannedUnder, i.catalog):
		if !i.reasonAt.IsZero() {
			i.plannedUnder = append(i.plannedUnder, i.catalog)
		}
	case newLink && i.filedOrEditedAt.After(i.reasonAt):
		i.reasonAt = i.filedOrEditedAt
	}
}

func defaultName(label string) string {
	return strings.NewReplacer("triage/plan", "inconsistent-plan", "triage/duplicate", "possible-duplicate").Replace(label)
}

func (i *issue) labelIsRemoved(label string) {
	if label == holdLabel || label == ignoreLabel {
		i.labelComesOff()
	} else {
		i.removed = append(i.removed, defaultName(label))
	}
}

func (i *issue) checkWrite() {
	i.writes++
	if i.repo.Paused || i.repo.Settings.Mode == settings.Observe || i.pushed != nil {
		i.fail("FORBIDDEN WRITE: to #%d, while paused, in observe mode, or under old settings", i.number)
	}
}

func (i *issue) checkFirstWrite(what string) {
	i.note("#%d: the bot writes its %s", i.number, what)
	if i.now.Sub(i.reasonAt) > week {
		i.fail("NO GRANT: #%d got its first %s", i.number, what)
	}
}

func (i *issue) checkPost() {
	i.checkFirstWrite("comment")
	switch {
	case i.overruled:
		i.fail("REMOVED AND BACK: the comment on #%d", i.number)
	case slices.ContainsFunc(i.live.comments, isAdvice):
		i.fail("SECOND COMMENT: on #%d", i.number)
	case i.repo.Settings.Mode == settings.Label:
		i.fail("FORBIDDEN WRITE: a comment on #%d in label mode", i.number)
	}
}

func (i *issue) checkEdit() {
	i.note("#%d: the bot edits its comment", i.number)
	if i.overruled {
		i.fail("REMOVED AND BACK: the words of the comment on #%d", i.number)
	}
}

func (i *issue) checkAdd(names []string) {
	if !slices.ContainsFunc(i.labelEvents, func(e github.LabelEvent) bool { return e.ByThisApp }) && !slices.ContainsFunc(i.live.comments, isAdvice) && !i.overruled {
		i.checkFirstWrite("labels")
	}
	i.note("#%d: the bot adds %q", i.number, names)
	for _, name := range names {
		if slices.Contains(i.removed, defaultName(name)) {
			i.fail("REMOVED AND BACK: the label %s on #%d", name, i.number)
		}
	}
}

func (i *issue) checkRemove(name string) {
	i.note("#%d: the bot removes %s", i.number, name)
	if name == holdLabel || name == ignoreLabel {
		i.fail("FORBIDDEN WRITE: removing a person's label from #%d", i.number)
	}
}

// checkNothingIsLeft runs after a job has finished.
func (i *issue) checkNothingIsLeft() {
	if plan := policy.Plan(i.preview().Facts); len(plan.Writes) > 0 && i.pushed == nil {
		i.fail("PLANS AGAIN: #%d would get %+v", i.number, plan.Writes)
	}
}

// checkAtRest runs when every delivery has arrived, and every job has finished.
func (h *history) checkAtRest() {
	for _, i := range h.issues {
		if original := i.stored.claim.DuplicateOf; original != 0 && h.issues[original-1].stored.claim.DuplicateOf != 0 {
			h.fail("CIRCLE OR CHAIN: #%d is linked to #%d, which is a duplicate itself", i.number, original)
		}
		if advice := slices.DeleteFunc(slices.Clone(i.live.comments), func(c github.Comment) bool { return !isAdvice(c) }); len(advice) > 1 {
			h.fail("SECOND COMMENT: on #%d", i.number)
		}
		if i.stored.hold == "" {
			i.checkShown()
			i.checkPages()
		}
		// Only a lock or a label can keep a reason alive now.
		if !i.live.locked && !slices.Contains(i.live.labels, holdLabel) && !slices.Contains(i.live.labels, ignoreLabel) {
			i.reasonAt = time.Time{}
		}
	}
	i := pick(h, h.issues...)
	before := i.writes
	i.reconcile(true)
	if i.writes > before {
		h.fail("PLANS AGAIN: a fresh look at #%d led to a write", i.number)
	}
}

// checkShown checks that an issue which is not held shows its advice on GitHub.
func (i *issue) checkShown() {
	want, s := i.preview().Facts.Advice, i.repo.Settings
	for _, label := range want.Labels {
		if !slices.Contains(i.live.labels, s.LabelName(label)) && !slices.Contains(i.removed, string(label)) {
			i.fail("LOST: #%d lacks the label %s", i.number, label)
		}
	}
	shows := func(c github.Comment) bool { return c.User == bot && c.Body == s.Sign(want.Comment) }
	if want.Comment != "" && !i.overruled && !slices.ContainsFunc(i.live.comments, shows) {
		i.fail("LOST: #%d lacks its comment", i.number)
	}
}

var namedFix = regexp.MustCompile(`fixed in \S+ provider \[?([\d.]*\d)`)

// checkPages checks that what the dashboard has of an issue that is not held is what its comment on GitHub says. The
// lists show the decision that was stored last, and the issue's page and every preview decide it afresh.
func (i *issue) checkPages() {
	at := slices.IndexFunc(i.live.comments, isAdvice)
	if at < 0 || i.overruled || i.live.comments[at].Body == advice.Retraction {
		return
	}
	comment, fresh := i.live.comments[at].Body, i.preview()
	if fresh.Facts.Silenced() != "" && i.stored.Bot.Comment.ID == 0 {
		return // Its post got no answer, and the bot may not look for it now.
	}
	for page, d := range map[string]triage.Decided{"list": i.stored.decided, "page": fresh} {
		record := explain.NewRecord(d.Decision, d.Facts.Advice.Advice)
		var shownFix, toldFix string
		if record.Fix != nil {
			shownFix = *record.Fix.Version
		}
		if m := namedFix.FindStringSubmatch(comment); m != nil {
			toldFix = m[1]
		}
		// A bug's first report may be on a version that has the fix. Its reporter is then told nothing of that.
		_, hasFix := d.FixWith(classify.Has)
		if shownFix != toldFix && (toldFix != "" || !hasFix || d.Verdict != classify.Known) {
			i.fail("PAGE UNLIKE COMMENT: the %s gives #%d the fix %q, and its comment %q", page, i.number, shownFix, toldFix)
		}
		if upgrade := strings.Contains(comment, "please upgrade to"); upgrade != (record.Verdict == classify.Fixed) {
			i.fail("PAGE UNLIKE COMMENT: the %s calls #%d %s, and its comment is %q", page, i.number, record.Verdict, comment)
		}

		workarounds, fromTracker := d.Bug.WorkaroundsFor(d.Report.Config)
		if fromTracker != nil {
			workarounds = append(workarounds, fromTracker.Text)
		}
		for _, text := range []string{"Wait.", "Wait a while.", "Drain it.", "Wind it.", "Rest it."} {
			// A regression is not given the old bug's workaround.
			if shown := slices.Contains(workarounds, text); shown != strings.Contains(comment, text) && (!shown || d.Verdict != classify.Regression) {
				i.fail("PAGE UNLIKE COMMENT: the %s gives #%d the workarounds %q, and its comment is %q", page, i.number, workarounds, comment)
			}
		}
	}
}
