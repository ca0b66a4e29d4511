package catalogsync

import (
	"context"

	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Backtest tries the stored issues of a scope, for a few seconds at most.
func Backtest(ctx context.Context, db store.DB, scope store.Scope, test *check.Backtest) (complete bool, err error) {
	var after github.IssueRef
	withUnrelated := test.ReachesUnrelated()
	// The queries do not get this context, since to cancel one closes its connection.
	budget, cancel := context.WithTimeout(ctx, pace.WorkBudget)
	defer cancel()
	for {
		texts, err := db.Texts(ctx, scope, after, withUnrelated)
		if err != nil || len(texts) == 0 {
			return true, err
		}
		for _, text := range texts {
			after = text.Ref
			if test.Try(budget, text.Issue, report.Parse(text.Source)) != nil {
				return false, ctx.Err()
			}
		}
	}
}
