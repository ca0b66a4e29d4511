package advice

import (
	"fmt"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice/firstaid"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
)

// upgrade says what to upgrade to or, if the version is not known, covers both
// cases and asks for it.
func upgrade(d *classify.Decision) string {
	unconfirmed := d.Signature().FixUnconfirmed
	if fix, ok := d.FixWith(classify.Lacks); ok {
		if unconfirmed {
			return fmt.Sprintf("It may be fixed in %s. You are on `%s`, so an upgrade is worth trying.", fixedIn(d, fix), fix.Stated)
		}
		return fmt.Sprintf("It is fixed in %s. You are on `%s`, so **please upgrade to %s or later**.", fixedIn(d, fix), fix.Stated, fix.Versions[0])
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
	if d.Signature().FixUnconfirmed {
		was = "may have been fixed"
	}
	return fmt.Sprintf("That bug %s in %s, and you are on `%s`. This may be a regression, or a new bug with the same message, "+
		"so it needs a maintainer's look.", was, fixedIn(d, fix), fix.Stated)
}

// fixedIn names a fix, such as "`google` provider 3.51.1".
func fixedIn(d *classify.Decision, fix classify.Fix) string {
	versions := make([]string, len(fix.Versions))
	for i, v := range fix.Versions {
		versions[i] = v.String()
	}
	list := strings.Join(versions, " and ")
	switch fix.Component {
	case catalog.Terraform:
		return "Terraform " + list
	case catalog.OpenTofu:
		return "OpenTofu " + list
	default:
		return fmt.Sprintf("`%s` provider %s", d.Match.Provider, list)
	}
}
