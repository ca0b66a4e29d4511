package ingest

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// What maintainers do anyway tells whether the bot was right. None of this needs
// a check of rights, since GitHub lets only those with triage rights do it.

// learnFromUnlabelling records that a person removed a label. If that was one of the
// bot's claims, it is a disagreement.
func (r recording) learnFromUnlabelling(ctx context.Context) error {
	issue, err := r.tx.Issue(ctx, r.ref())
	if err != nil {
		return fmt.Errorf("loading the issue: %w", err)
	}
	label := issue.Bot.Labels[strings.ToLower(r.Label.Name)]
	if label.State.MayBeOurs() && label.Role.IsClaim() {
		if err := r.disagree(ctx, issue, "removed the label "+r.Label.Name); err != nil {
			return err
		}
	}
	return step.Wrap("recording the label's removal", r.tx.DeclineLabel(ctx, r.ref(), r.Label.Name, cmp.Or(label.Role, issue.Repo.Settings.LabelNamed(r.Label.Name))))
}

// disagree records that a person removed something that the bot had written.
func (r recording) disagree(ctx context.Context, issue store.StoredIssue, what string) error {
	decided, err := r.tx.Neighbour(ctx, r.ref())
	if err != nil {
		return fmt.Errorf("loading the decision: %w", err)
	}
	earlier, err := r.tx.Feedback(ctx, r.ref())
	if err != nil {
		return fmt.Errorf("loading the feedback: %w", err)
	}
	// While a correction is in force the decision is not the bot's, so the claim is the one that was corrected.
	claim := decided.Claim
	if issue.Commands.Fold().HasCorrection() && len(earlier) > 0 {
		claim = earlier[len(earlier)-1].Claim
	}
	if !claim.Made() {
		return nil
	}
	entry := feedback.Entry{Claim: claim, Judgement: feedback.Disagreement, Kind: feedback.Removal, Source: what, Author: r.Sender.Login, SaidAt: r.at}
	return step.Wrap("saving the feedback", r.tx.AddFeedback(ctx, r.ref(), entry))
}
