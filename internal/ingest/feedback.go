package ingest

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/dejaplan/dejaplan/internal/feedback"
)

// What maintainers do anyway tells whether the bot was right. None of this needs
// a check of rights, since GitHub lets only those with triage rights do it.

// learnFromUnlabelling records that a person removed a label. If that was one of the
// bot's claims, it is a disagreement.
func (r recording) learnFromUnlabelling(ctx context.Context) error {
	issue, err := r.tx.Issue(ctx, r.ref())
	if err != nil {
		return err
	}
	label := issue.Bot.Labels[strings.ToLower(r.Label.Name)]
	if label.State.MayBeOurs() && label.Role.IsClaim() {
		err = r.disagree(ctx, "removed the label "+r.Label.Name)
	}
	return errors.Join(err, r.tx.DeclineLabel(ctx, r.ref(), r.Label.Name, cmp.Or(label.Role, issue.Repo.Settings.LabelNamed(r.Label.Name))))
}

func (r recording) disagree(ctx context.Context, source string) error {
	claim, err := r.tx.Claim(ctx, r.ref())
	if err != nil || !claim.Made() {
		return err
	}
	return r.tx.AddFeedback(ctx, r.ref(), feedback.Entry{Claim: claim, Judgement: feedback.Disagreement, Source: source, Author: r.Sender.Login, SaidAt: r.at})
}
