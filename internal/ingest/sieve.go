package ingest

import (
	"context"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A sieve tells a repository's reports from its issues about something else. Most are that, and when
// they are new they need no job and no stored decision.
type sieve struct {
	repo    store.Repository
	catalog *catalog.Catalog
	kinds   []report.Kind
}

func (in *Ingester) sieveOf(ctx context.Context, db store.DB, repositoryID int64) (sieve, error) {
	inForce, err := in.catalog(ctx, db)
	if err != nil {
		return sieve{}, fmt.Errorf("loading the catalog: %w", err)
	}
	repo, err := db.Repository(ctx, repositoryID)
	if err != nil {
		return sieve{}, fmt.Errorf("loading the repository: %w", err)
	}
	return sieve{repo, repo.Catalog(inForce), repo.Settings().Kinds()}, nil
}

func parse(repo string, issue github.Issue) report.Report {
	return report.Parse(report.Source{Repo: repo, Title: issue.Title, Body: issue.Body})
}

// match compares a text with the catalog, for the kinds of error that the repository has turned on.
func (s sieve) match(number int, r report.Report) *classify.Decision {
	return classify.Match(s.catalog, classify.Filing{Repo: s.repo.Name, Number: number}, r.Only(s.kinds))
}

// awaitsSettings reports whether a text has an error of a kind that is off, in settings that may have changed since they were read.
func (s sieve) awaitsSettings(r report.Report) bool {
	return s.repo.SettingsPushed && !r.IsWithin(s.kinds)
}
