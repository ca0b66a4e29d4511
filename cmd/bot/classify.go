package main

import (
	"io"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
)

type classifyCommand struct {
	decideFlags `embed:""`

	Title string `help:"The issue's title." placeholder:"TEXT"`
	File  string `arg:"" default:"-" help:"The issue's body or a log; - is standard input."`
}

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
	decision := classify.Match(signatures, classify.Issue{Repo: cmd.Repo, CreatedAt: time.Now()}, r)
	decision.Link(nil)

	if cmd.JSON {
		return jsonLines(c.out).Encode(explain.NewRecord(decision, advise(decision, "")))
	}
	_, err = io.WriteString(c.out, explain.Text(decision, advise(decision, "")))
	return err
}
