package advice

import (
	"fmt"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice/firstaid"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
)

// upgrade says what to upgrade to or, if the version is not known, covers both
// cases and asks for it.
func upgrade(d *classify.Decision) string {
	if d.Bug.Fix == nil {
		return ""
	}
	unconfirmed := d.Bug.Fix.Unconfirmed
	if _, released := d.Bug.Fix.First(); len(released) == 0 {
		return "**A fix has been " + linked("merged", d.Bug.Fix.Evidence) + ", but is not in a release yet.**"
	}
	if fix, ok := d.FixWith(classify.Lacks); ok {
		if unconfirmed {
			return fmt.Sprintf("It may be fixed in %s. You are on `%s`, so an upgrade is worth trying.", fixedIn(d, fix), fix.Stated)
		}
		return fmt.Sprintf("It is fixed in %s. You are on `%s`, so **please upgrade to %s or later**.", fixedIn(d, fix), fix.Stated, fix.Versions[0])
	}
	if fix, ok := d.FixWith(classify.Predates); ok {
		return fmt.Sprintf("It is fixed in %s. You are on `%s`, which came out before that fix, and **no later release is known to have it yet**.", fixedIn(d, fix), fix.Stated)
	}
	fix, ok := d.FixWith(classify.Unsettled)
	if !ok {
		return ""
	}
	is, remedy := "is", "please upgrade"
	if unconfirmed {
		is, remedy = "may be", "an upgrade is worth trying"
	}
	return fmt.Sprintf("It %s fixed in %s. If you are on an earlier version, %s. If you are on that version or later, "+
		"please tell us, since the bug may be back. **Which version are you on?** The output of `%s version` shows it.",
		is, fixedIn(d, fix), remedy, firstaid.Program(d.Report))
}

// regression has no workaround in it, since that was written for the old bug.
func regression(d *classify.Decision) string {
	fix, _ := d.FixWith(classify.Has)
	was := "was fixed"
	if d.Bug.Fix.Unconfirmed {
		was = "may have been fixed"
	}
	return fmt.Sprintf("That bug %s in %s, and you are on `%s`. This may be a regression, or a new bug with the same message, "+
		"so it needs a maintainer's look.", was, fixedIn(d, fix), fix.Stated)
}

// fixedIn names a fix, such as "`google` provider 3.51.1".
func fixedIn(d *classify.Decision, fix classify.Fix) string {
	list := fix.Versions.String()
	if d.Bug.Fix.FromTracker() {
		list = linked(list, d.Bug.Fix.Evidence)
	}
	switch fix.Component {
	case catalog.Terraform:
		return "Terraform " + list
	case catalog.OpenTofu:
		return "OpenTofu " + list
	default:
		provider, _ := d.Blamed()
		return fmt.Sprintf("`%s` provider %s", provider, list)
	}
}

// NoticeMarker starts a release notice. It is how the bot sees that an issue has had one, so
// it must never change.
const NoticeMarker = "<!-- dejaplan: release -->"

// NoticeRetraction replaces a notice that no longer applies.
const NoticeRetraction = NoticeMarker + "\nAn earlier notice of a fix here no longer applies to this report. Please disregard it."

// A Notice is a comment of its own, which says that the fix has been released.
type Notice struct {
	Body string
	// PublishedAt is that of the release, and ShownAt is when the tracker came to show that this has the fix.
	PublishedAt, ShownAt time.Time
	// Baseless is set if no release is known to fix the report, so that any earlier notice was wrong.
	Baseless bool
	// AnnouncedHere is set on the issue where a maintainer named the release, which needs no notice.
	AnnouncedHere bool
}

// notice returns one for a reporter whose version lacks the provider's fix.
func notice(d *classify.Decision) Notice {
	fix, lacks := d.FixWith(classify.Lacks)
	if !lacks || d.Verdict != classify.Fixed || fix.Component != catalog.Provider {
		return Notice{Baseless: len(d.Fixes) == 0}
	}
	body := fmt.Sprintf("%s\n**The fix for this has been released,** in %s. You reported it on `%s`, so please upgrade to %s or later. "+
		"If you still get the error then, please say so here.\n\n<sub>This is an automatic notice from Dejaplan, and is sent once.</sub>",
		NoticeMarker, fixedIn(d, fix), fix.Stated, fix.Versions[0])
	return Notice{Body: body, PublishedAt: d.Bug.Fix.Published[fix.Versions[0].String()], ShownAt: d.Bug.Fix.ShownAt, AnnouncedHere: d.Bug.Fix.SaidOn == d.Issue.Number}
}
