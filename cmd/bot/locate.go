package main

import (
	"context"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/report"
)

type locateCommand struct {
	JSON     bool   `help:"Print the places and suspects as JSON."`
	Checkout string `default:"." help:"The provider's checkout or bare clone." placeholder:"DIR"`
	Ref      string `default:"HEAD" help:"The branch, tag or commit to read." placeholder:"REF"`
	Repo     string `help:"The repository that the text was filed in." placeholder:"OWNER/NAME"`
	Title    string `help:"The issue's title." placeholder:"TEXT"`
	File     string `arg:"" default:"-" help:"The issue's body or a log; - is standard input."`
}

// Validate is called by kong.
func (cmd locateCommand) Validate() error { return checkRepo("--repo", cmd.Repo) }

func (cmd locateCommand) Run(ctx context.Context, c console) error {
	clone, err := locate.OpenClone(ctx, cmd.Checkout, cmd.Ref)
	if err != nil {
		return err
	}
	body, err := readLog(cmd.File, c)
	if err != nil {
		return err
	}
	r := report.Parse(report.Source{Repo: cmd.Repo, Title: cmd.Title, Body: body})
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

// A location is the output of --json. It has types of its own, so that what the
// service stores can change without breaking anyone's script.
type (
	location struct {
		Places   []place   `json:"places"`
		Suspects []suspect `json:"suspects"`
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
)

func newLocation(found locate.Answer) location {
	l := location{Suspects: []suspect{}}
	for _, p := range found.Places {
		l.Places = append(l.Places, place{p.File, p.Line, p.Why})
	}
	for _, s := range found.Suspects {
		l.Suspects = append(l.Suspects, suspect{s.Commit, s.Subject})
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
		if s.Pull != locate.PullNumber(s.Subject) {
			s.Subject += fmt.Sprintf(" (#%d)", s.Pull)
		}
		fmt.Fprintf(c.out, "    %.10s %s\n", s.Commit, s.Subject)
	}
}
