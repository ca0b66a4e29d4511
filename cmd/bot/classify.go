package main

import (
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
)

type classifyCommand struct {
	decideFlags `embed:""`

	Title string `help:"The issue's title." placeholder:"TEXT"`
	File  string `arg:"" default:"-" help:"The issue's body or a log; - is standard input."`
}

// issueAddress stands for the address of the issue that the text is from.
const issueAddress = "ISSUE_URL"

func (cmd classifyCommand) Run(c console) error {
	signatures, err := cmd.catalog()
	if err != nil {
		return err
	}
	advise, err := cmd.adviser(c)
	if err != nil {
		return err
	}
	body, err := readLog(cmd.File, c)
	if err != nil {
		return err
	}
	r := report.Parse(report.Source{Repo: cmd.Repo, Title: cmd.Title, Body: body})
	decision := classify.Match(signatures, classify.Filing{Repo: cmd.Repo, CreatedAt: time.Now()}, r)
	decision.Link(nil)
	if decision.Verdict != classify.None {
		// All that a text can say of its own bug is a workaround, and nobody has vouched for that.
		opening := learn.Post{Repo: cmd.Repo, Markdown: body, Note: learn.Note{URL: issueAddress, Opening: true}}
		decision.Learn(learn.Of(learn.Evidence{Notes: opening.Notes()}))
	}

	if cmd.JSON {
		return jsonLines(c.out).Encode(explain.NewRecord(decision, advise(decision, "")))
	}
	return c.print(explain.Text(decision, advise(decision, "")))
}
