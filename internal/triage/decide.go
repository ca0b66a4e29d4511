package triage

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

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
	signatures, err := v.catalogs.InForce(ctx, v.db.DB)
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
	// A new catalog is no news, or one signature could set off a comment on every old
	// report. But an issue that is still owed its writes gets them, whatever they are by now.
	news := v.isNews(change)
	byCatalog := !news && (change.First || change.Rules || v.job.Rejudging)
	switch {
	case change.Advice && news:
		v.issue.Withheld, v.issue.NewsAt = "", v.now
		err = tx.SetNews(ctx, v.ref, v.now)
	case change.Advice && byCatalog && !change.Owed:
		v.issue.Withheld = store.WithheldAll
		err = tx.SetWithheld(ctx, v.ref, store.WithheldAll)
	}
	if err != nil {
		return err
	}
	next := store.ReconcileJob{Cause: fmt.Sprintf("#%d changed", v.ref.Number), Indirect: true, Rejudging: v.job.Rejudging || byCatalog}
	return tx.Enqueue(ctx, store.BulkQueue, store.Reconciles(next, change.Affected)...)
}

// isNews reports whether a change comes from the issue's own text.
func (v *visit) isNews(change store.Change) bool {
	if !change.First {
		return change.Text && (change.Facts || !change.Rules)
	}
	// An older build does not record that a text which was passed over has changed.
	edited := len(v.issue.Source.FollowUps) > 0 || len(v.decision.Report.Diagnostics) > 0 && !v.job.Rejudging
	return !v.issue.PassedOver || edited
}
