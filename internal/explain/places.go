package explain

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/locate"
)

// Searched says where a provider's source was searched.
type Searched struct {
	RepoURL, Commit string
	// Tag is that of the reporter's version. Without one, Instead says what was searched.
	Tag, Instead string
}

// Places returns what a search of the source found, as Markdown for a comment or a run's summary. It
// leaves out the notes, which can have the reporter's words. A commit's subject is set as code, so that it mentions nobody and no issue.
func Places(found locate.Answer, in Searched) string {
	var b strings.Builder
	commit := func(s locate.Suspect) string {
		link := fmt.Sprintf("[%.10s](%s/commit/%[1]s) %[3]s", s.Commit, in.RepoURL, Code(s.Subject))
		if s.Pull != 0 {
			link += fmt.Sprintf(" ([pull request %d](%s/pull/%[1]d))", s.Pull, catalog.WithoutMention(in.RepoURL))
		}
		return link
	}
	fmt.Fprintf(&b, "At %s:\n\n", cmp.Or(in.Tag, in.Instead))
	for _, p := range found.Places {
		address := fmt.Sprintf("%s/blob/%s/%s#L%d", in.RepoURL, in.Commit, (&url.URL{Path: p.File}).EscapedPath(), p.Line)
		fmt.Fprintf(&b, "1. [%s](<%s>): %s\n", Code(fmt.Sprint(p.File, ":", p.Line)), address, p.Why)
	}
	if d := found.Diagnosis; d != nil {
		fmt.Fprintf(&b, "\n**Cause:** %s\n\n**Remedy:** %s\n", d.Cause, d.Remedy)
	}
	if len(found.Suspects) > 0 {
		fmt.Fprintf(&b, "\nCommits between %s and %s that touched these files:\n\n", found.Window.LastGood, found.Window.Failing)
	}
	for _, s := range found.Suspects {
		fmt.Fprintf(&b, "- %s\n", commit(s))
	}
	if len(found.LaterChanges) > 0 {
		b.WriteString("\nLater changes, the likeliest fix first. No maintainer has checked them.\n\n")
	}
	for _, c := range found.LaterChanges {
		fmt.Fprintf(&b, "- %s: %s %s\n", commit(c.Suspect), c.Why, c.ShippedIn())
	}
	return b.String()
}

// NoPlace says why a search of the source found nothing. It leaves out the particulars that
// follow the cause, since those can be the reporter's.
func NoPlace(problem string) string {
	cause, _, _ := strings.Cut(problem, ": ")
	return "I found no place in the source: " + Code(cause) + "."
}

// Code keeps text from being read as Markdown.
func Code(text string) string {
	return "`" + strings.Join(strings.Fields(strings.ReplaceAll(text, "`", "'")), " ") + "`"
}
