package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// decide judges the issue as it is stored. It makes no call to GitHub.
func (v *visit) decide(ctx context.Context) (err error) {
	before := v.issue.Source
	if v.issue, err = v.db.Issue(ctx, v.ref); err != nil {
		return err
	}
	signatures, err := v.CatalogInForce(ctx, v.db.DB)
	if err != nil {
		return err
	}
	filed := classify.Issue{Repo: v.issue.Repository.Name, Number: v.ref.Number, CreatedAt: v.issue.Thread.CreatedAt}
	if !v.issue.Gone {
		filed.Correction = v.issue.Correction.Correction
	}
	// One visit decides several times, and the text has seldom changed in between.
	if v.decision != nil && reflect.DeepEqual(before, v.issue.Source) {
		v.decision = classify.Match(signatures, filed, v.decision.Report)
	} else {
		v.decision = classify.Match(signatures, filed, report.Parse(v.issue.Source))
	}
	if err := v.db.Tx(ctx, func(tx store.DB) error { return v.link(ctx, tx) }); err != nil {
		return err
	}

	v.settings = v.issue.Repository.Settings()
	if err := v.recall(ctx); err != nil {
		return err
	}
	// A label that was removed does not come back under another name.
	labels := slices.DeleteFunc(slices.Clone(v.advice.Labels), func(l advice.Label) bool {
		return v.labels[string(l)] == store.Declined && v.labels[strings.ToLower(v.settings.LabelName(l))] == ""
	})
	v.wantLabels, v.wantComment = v.settings.LabelNames(labels), v.settings.Sign(v.advice.Comment)
	return nil
}

// recall loads the record of what the issue shows.
func (v *visit) recall(ctx context.Context) (err error) {
	if v.labels, err = v.db.Labels(ctx, v.ref); err != nil {
		return err
	}
	if v.orders, err = v.db.OpenOrders(ctx, v.ref); err != nil {
		return err
	}
	v.reply, err = v.db.Reply(ctx, v.ref)
	return err
}

// link completes and stores the decision, and queues the issues that it bears
// on. It holds the repository's lock, so it is short.
func (v *visit) link(ctx context.Context, tx store.DB) error {
	if err := tx.LockRepository(ctx, v.ref.RepositoryID); err != nil {
		return err
	}
	candidates, err := tx.Candidates(ctx, v.issue, v.decision)
	if err != nil {
		return err
	}
	v.decision.Link(candidates)
	v.advice = advice.For(v.decision)

	change, err := tx.SaveDecision(ctx, v.issue, v.decision, explain.NewRecord(v.decision, v.advice))
	if err != nil {
		return err
	}
	// New text that calls for new advice is news, like a new issue. A new
	// catalog is not, or one signature could set off a comment on every old report.
	news := change.Text && (change.Facts || !change.Rules)
	byCatalog := !news && (change.Rules || v.job.Rejudging)
	switch {
	case !change.Advice:
	case news:
		err = errors.Join(v.withhold(ctx, tx, ""), tx.SetHold(ctx, v.ref, store.Queued))
	case change.Owed: // It gets its writes, whatever they are by now.
	case byCatalog:
		err = v.withhold(ctx, tx, store.WithheldAll)
	case v.job.Indirect && v.issue.Withheld == "":
		err = v.withholdIfOld(ctx, tx)
	}
	if err != nil {
		return err
	}
	next := store.ReconcileJob{Cause: fmt.Sprintf("#%d changed", v.ref.Number), Indirect: true, Rejudging: v.job.Rejudging || byCatalog}
	return tx.Enqueue(ctx, store.BulkQueue, store.Reconciles(next, change.Affected)...)
}

func (v *visit) withhold(ctx context.Context, tx store.DB, level store.Withheld) error {
	v.issue.Withheld = level
	return tx.SetWithheld(ctx, v.ref, level)
}

// withholdIfOld keeps one issue's change from causing first comments on reports that
// were dealt with long ago.
func (v *visit) withholdIfOld(ctx context.Context, tx store.DB) error {
	last, err := tx.LastWrite(ctx, v.ref)
	if err != nil || time.Since(cmp.Or(last, v.issue.Thread.CreatedAt)) < lookBack {
		return err
	}
	return v.withhold(ctx, tx, store.WithheldComment)
}
