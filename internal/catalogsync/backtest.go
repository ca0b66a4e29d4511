package catalogsync

import (
	"context"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Backtest tries the stored issues of some repositories, for a few seconds at most.
func Backtest(ctx context.Context, db store.DB, repos []store.Repository, test *check.Backtest) (complete bool, err error) {
	for _, repo := range repos {
		test.Add(check.Repo{Name: repo.Name, Settings: repo.Settings(), Own: repo.Own.Files, Tracker: db.Tracker(repo.ID)})
	}
	// The queries do not get this context, since to cancel one closes its connection.
	budget, cancel := context.WithTimeout(ctx, pace.WorkBudget)
	defer cancel()

	withUnrelated := test.ReachesUnrelated()
	for after := (github.IssueRef{}); ; {
		texts, err := db.Texts(ctx, store.ScopeOf(repos...), after, withUnrelated)
		if err != nil {
			return false, fmt.Errorf("loading the issues' texts: %w", err)
		}
		if len(texts) == 0 {
			return true, nil
		}
		for _, text := range texts {
			after = text.IssueRef
			concerned, err := test.Concerns(budget, text.Filing(), report.Parse(text.Source), text.Bug, text.Signature)
			if err != nil {
				return false, ctx.Err()
			}
			if !concerned {
				continue
			}
			issue, err := db.Issue(ctx, text.IssueRef)
			if err != nil {
				return false, fmt.Errorf("loading #%d: %w", text.Number, err)
			}
			if err := test.Try(ctx, issue.Snapshot); err != nil {
				return false, fmt.Errorf("trying the change: %w", err)
			}
		}
	}
}
