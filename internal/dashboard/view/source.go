package view

import (
	"context"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A SourceSearch is where in the provider's source an issue's error was looked for.
type SourceSearch struct {
	store.Location

	Repo string
}

// Locate has the bot look for an issue's error in the provider's source.
func (v View) Locate(ctx context.Context, name IssueName) (Receipt, error) {
	issue, err := v.stored(ctx, name)
	switch {
	case err != nil:
		return Receipt{}, err
	case issue.Repository.Suspended:
		return Receipt{}, Refusal{Reason: "the App is suspended in this repository"}
	case !locate.Possible(report.Parse(issue.Source)):
		return Receipt{}, Refusal{Reason: string(locate.ErrNoResource)}
	}
	return Receipt{Located: name}, v.db.AskForLocation(ctx, jobs.Locate{IssueRef: issue.Ref}, v.login)
}

func (v View) located(ctx context.Context, name IssueName) (FormResult, error) {
	issue, err := v.stored(ctx, name)
	if err != nil {
		return FormResult{}, err
	}
	all, err := v.db.Locations(ctx, issue.Ref)
	switch found := all[issue.Ref].Found; {
	case err != nil:
		return FormResult{}, fmt.Errorf("reading the search of the source: %w", err)
	case found == nil:
		return FormResult{Queued: "Queued. This page shows the answer once the source has been searched."}, nil
	case found.Problem != "":
		return FormResult{Stopped: "No place in the source was found: " + explain.Code(found.Problem)}, nil
	}
	return FormResult{Done: "The source has been searched."}, nil
}
