package action

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/report"
)

// whereInSource returns the summary's section on the lines that may need the fix. It has them at
// the reporter's version if the checkout has that tag, and otherwise as they are now.
func (r *run) whereInSource(ctx context.Context, rep report.Report) string {
	var (
		clone locate.Clone
		err   error
		ref   string
	)
	for _, ref = range append(locate.Tags(locate.FailingVersion(rep)), "HEAD") {
		clone, err = locate.OpenClone(ctx, r.CheckoutDir, ref)
		if !errors.Is(err, locate.ErrNoRef) {
			break
		}
	}
	var found locate.Answer
	if err == nil {
		found, err = locate.Trace(ctx, clone, clone, rep)
	}
	if err != nil {
		return "### Where in the source\n\nNot found: " + plainText(err.Error()) + ".\n\n"
	}

	var b strings.Builder
	repoURL, _, _ := strings.Cut(r.event.Issue.URL, "/issues/")
	fmt.Fprintf(&b, "### Where in the source\n\nAt %s:\n\n", strings.Replace(ref, "HEAD", "the commit that was checked out", 1))
	for _, p := range found.Places {
		fmt.Fprintf(&b, "1. [%s:%d](<%s/blob/%s/%s#L%d>): %s\n", plainText(p.File), p.Line, repoURL, clone.Commit, (&url.URL{Path: p.File}).EscapedPath(), p.Line, p.Why)
	}
	if d := found.Diagnosis; d != nil {
		fmt.Fprintf(&b, "\n**Cause:** %s\n\n**Remedy:** %s\n", d.Cause, d.Remedy)
	}
	if len(found.Suspects) > 0 {
		fmt.Fprintf(&b, "\nCommits between %s and %s that touched these files:\n\n", found.Window.LastGood, found.Window.Failing)
	}
	for _, s := range found.Suspects {
		fmt.Fprintf(&b, "- [%.10s](%s/commit/%[1]s) %[3]s", s.Commit, repoURL, plainText(s.Subject))
		if s.Pull != 0 {
			fmt.Fprintf(&b, " ([pull request %d](%s/pull/%[1]d))", s.Pull, repoURL)
		}
		b.WriteString("\n")
	}
	for _, note := range found.Notes {
		b.WriteString("\n" + plainText(note) + "\n")
	}
	return b.String() + "\n"
}

// plainText keeps a path or a commit's subject from being read as Markdown.
var plainText = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "\n", " ").Replace
