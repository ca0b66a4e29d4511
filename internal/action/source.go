package action

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/report"
)

// whereInSource searches the checkout, and returns the summary's section on the lines that may need the
// fix. It has them at the reporter's version if the checkout has that tag, and otherwise as they are now.
func (r *run) whereInSource(ctx context.Context, rep report.Report) (found locate.Answer, section string) {
	var tag string
	clone, err := locate.OpenClone(ctx, r.job.CheckoutDir, "HEAD")
	if err == nil {
		clone, tag, err = clone.AtVersionIn(ctx, rep)
	}
	if err == nil {
		found, err = locate.Trace(ctx, clone, clone, rep)
	}
	if err != nil {
		return locate.Answer{}, "### Where in the source\n\nNot found: " + plainText(err.Error()) + ".\n\n"
	}

	var b strings.Builder
	fmt.Fprintf(&b, "### Where in the source\n\nAt %s:\n\n", cmp.Or(tag, "the commit that was checked out"))
	for _, p := range found.Places {
		fmt.Fprintf(&b, "1. [%s:%d](<%s/blob/%s/%s#L%d>): %s\n", plainText(p.File), p.Line, r.repoURL(), clone.Commit, (&url.URL{Path: p.File}).EscapedPath(), p.Line, p.Why)
	}
	if d := found.Diagnosis; d != nil {
		fmt.Fprintf(&b, "\n**Cause:** %s\n\n**Remedy:** %s\n", d.Cause, d.Remedy)
	}
	if len(found.Suspects) > 0 {
		fmt.Fprintf(&b, "\nCommits between %s and %s that touched these files:\n\n", found.Window.LastGood, found.Window.Failing)
	}
	for _, s := range found.Suspects {
		fmt.Fprintf(&b, "- %s\n", r.commitLink(s))
	}
	if len(found.LaterChanges) > 0 {
		b.WriteString("\nLater changes, the likeliest fix first:\n\n")
	}
	for _, c := range found.LaterChanges {
		fmt.Fprintf(&b, "- %s: %s %s\n", r.commitLink(c.Suspect), c.Why, c.ShippedIn())
	}
	for _, note := range found.Notes {
		b.WriteString("\n" + plainText(note) + "\n")
	}
	if version := locate.FailingVersion(rep); tag == "" && version != "" {
		fmt.Fprintf(&b, "\nThe checkout has no tag for %s. With `fetch-depth: 0` it has the tags, and the history in which to look for a fix.\n", version)
	}
	return found, b.String() + "\n"
}

// withLaterChange adds the fix that the history suggests, unless the bug has a fix, or a maintainer has said that it has none.
func (r *run) withLaterChange(suggestions []learn.Suggestion, found locate.Answer, d *classify.Decision) []learn.Suggestion {
	note, ok := found.SuggestedFix(r.repoURL())
	if !ok || d.Bug.Fix != nil || d.Bug.FixCommanded || !d.ReleasesApply() {
		return suggestions
	}
	if slices.ContainsFunc(suggestions, func(s learn.Suggestion) bool { return s.Command() == note.Suggestion().Command() }) {
		return suggestions
	}
	return append(slices.Clip(suggestions), note.Suggestion())
}

func (r *run) repoURL() string {
	address, _, _ := strings.Cut(r.event.Issue.URL, "/issues/")
	return address
}

func (r *run) commitLink(s locate.Suspect) string {
	link := fmt.Sprintf("[%.10s](%s/commit/%[1]s) %[3]s", s.Commit, r.repoURL(), plainText(s.Subject))
	if s.Pull != 0 {
		link += fmt.Sprintf(" ([pull request %d](%s/pull/%[1]d))", s.Pull, r.repoURL())
	}
	return link
}

// plainText keeps a path or a commit's subject from being read as Markdown.
var plainText = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "\n", " ").Replace
