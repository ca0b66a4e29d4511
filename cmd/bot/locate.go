package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/report"
)

type locateCommand struct {
	JSON     bool   `help:"Print the places and the commits as JSON."`
	Checkout string `default:"." help:"The provider's checkout or bare clone." placeholder:"DIR"`
	Ref      string `help:"The branch, tag or commit to read. The default is the tag of the reporter's version, or else HEAD." placeholder:"REF"`
	Repo     string `help:"The repository that the text was filed in. The default is the provider in the checkout." placeholder:"OWNER/NAME"`
	Title    string `help:"The issue's title." placeholder:"TEXT"`
	File     string `arg:"" default:"-" help:"The issue's body or a log; - is standard input."`
}

// Validate is called by kong.
func (cmd locateCommand) Validate() error { return checkRepo("--repo", cmd.Repo) }

func (cmd locateCommand) Run(ctx context.Context, c console) error {
	clone, err := locate.OpenClone(ctx, cmd.Checkout, cmp.Or(cmd.Ref, "HEAD"))
	if err != nil {
		return err
	}
	body, err := readLog(cmd.File, c)
	if err != nil {
		return err
	}
	if report.ProviderOf(cmd.Repo) == "" {
		cmd.Repo, err = clone.Repo(ctx)
		if err != nil {
			return err
		}
	}
	r := report.Parse(report.Source{Repo: cmd.Repo, Title: cmd.Title, Body: body})
	if cmd.Ref == "" && locate.Possible(r) {
		var tag string
		clone, tag, err = clone.AtVersionIn(ctx, r)
		if err != nil {
			return err
		}
		fmt.Fprintln(c.err, searchedAt(tag, locate.FailingVersion(r)))
	}
	found, err := locate.Trace(ctx, clone, clone, r)
	if err != nil {
		return err
	}
	for _, note := range found.Notes {
		fmt.Fprintln(c.err, note)
	}
	if cmd.JSON {
		return jsonLines(c.out).Encode(newLocation(found))
	}
	printLocation(c, found)
	return nil
}

func searchedAt(tag, version string) string {
	switch {
	case tag != "":
		return "Searching " + tag + ", the reporter's version."
	case version != "":
		return "Searching HEAD, since the clone has no tag for " + version + `. "git fetch --tags" may bring it.`
	}
	return "Searching HEAD, since the text does not give the provider's version."
}

// A location is the output of --json. It has types of its own, so that what the
// service stores can change without breaking anyone's script.
type (
	location struct {
		Places       []place   `json:"places"`
		Suspects     []suspect `json:"suspects"`
		LaterChanges []change  `json:"later_changes"`
	}
	place struct {
		File string `json:"file"`
		Line int    `json:"line"`
		Why  string `json:"why"`
	}
	suspect struct {
		Commit  string `json:"commit"`
		Subject string `json:"subject"`
	}
	change struct {
		suspect

		Release *string `json:"release"`
	}
)

func newLocation(found locate.Answer) location {
	l := location{Suspects: []suspect{}, LaterChanges: []change{}}
	for _, p := range found.Places {
		l.Places = append(l.Places, place{p.File, p.Line, p.Why})
	}
	for _, s := range found.Suspects {
		l.Suspects = append(l.Suspects, suspect{s.Commit, s.Subject})
	}
	for _, later := range found.LaterChanges {
		one := change{suspect: suspect{later.Commit, later.Subject}}
		if later.Release != "" {
			one.Release = &later.Release
		}
		l.LaterChanges = append(l.LaterChanges, one)
	}
	return l
}

func printLocation(c console, found locate.Answer) {
	for _, p := range found.Places {
		fmt.Fprintf(c.out, "%s:%d\n    %s\n", p.File, p.Line, p.Why)
	}
	if d := found.Diagnosis; d != nil {
		fmt.Fprintf(c.out, "\nCause:  %s\nRemedy: %s\n", d.Cause, d.Remedy)
	}
	if len(found.Suspects) > 0 {
		fmt.Fprintf(c.out, "\nSuspects between %s and %s:\n", found.Window.LastGood, found.Window.Failing)
	}
	for _, s := range found.Suspects {
		fmt.Fprintf(c.out, "    %s\n", commitLine(s))
	}
	if len(found.LaterChanges) > 0 {
		fmt.Fprint(c.out, "\nLater changes, the likeliest fix first:\n")
	}
	for _, later := range found.LaterChanges {
		fmt.Fprintf(c.out, "    %s\n        %s %s\n", commitLine(later.Suspect), later.Why, later.ShippedIn())
	}
}

func commitLine(s locate.Suspect) string {
	if s.Pull != locate.PullNumber(s.Subject) {
		s.Subject += fmt.Sprintf(" (#%d)", s.Pull)
	}
	return fmt.Sprintf("%.10s %s", s.Commit, explain.Printable(s.Subject))
}
