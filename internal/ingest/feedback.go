package ingest

import (
	"context"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/store"
)

// What maintainers do anyway tells whether the bot was right. None of this needs
// a check of rights, since GitHub lets only those with triage rights do it.

// learnFromUnlabelling takes the removal of one of the bot's claims for a
// disagreement.
func (r recording) learnFromUnlabelling(ctx context.Context) error {
	repo, err := r.tx.Repository(ctx, r.Repository.ID)
	if err != nil {
		return err
	}
	states, err := r.tx.Labels(ctx, r.ref())
	if err != nil || !store.MayBeOurs(states[strings.ToLower(r.Label.Name)]) {
		return err
	}
	names := repo.Settings()
	for _, label := range advice.Labels() {
		if !strings.EqualFold(names.LabelName(label), r.Label.Name) {
			continue
		}
		// Under its default name, the removal outlasts a renaming in the settings.
		if err := r.tx.SetLabels(ctx, r.ref(), store.Declined, string(label)); err != nil || !label.IsClaim() {
			return err
		}
		return r.disagree(ctx, "removed the label "+r.Label.Name)
	}
	return nil
}

func (r recording) disagree(ctx context.Context, source string) error {
	claim, err := r.tx.Claim(ctx, r.ref())
	if err != nil || !claim.Made() {
		return err
	}
	return r.judge(ctx, claim, store.Disagreement, source)
}

// learnFromClosing learns from an issue's being closed as a duplicate. GitHub does
// not say of what, so it agrees with any claim that the issue is not the first.
func (r recording) learnFromClosing(ctx context.Context) error {
	if classify.CloseReason(r.Issue.StateReason) != classify.Duplicate || r.Sender.IsBot() || r.Sender.Login == r.Issue.User.Login {
		return nil
	}
	const source = "closed it as a duplicate"
	switch claim, err := r.tx.Claim(ctx, r.ref()); {
	case err != nil || claim.Verdict == classify.None && !claim.Made():
		return err
	case claim.DuplicateOf != 0 || claim.Verdict == classify.Known || claim.Verdict == classify.Fixed:
		return r.judge(ctx, claim, store.Agreement, source)
	default:
		return r.judge(ctx, claim, store.Miss, source)
	}
}

func (r recording) judge(ctx context.Context, claim store.Claim, judgement store.Judgement, source string) error {
	return r.tx.AddFeedback(ctx, r.ref(), store.Feedback{Claim: claim, Judgement: judgement, Source: source, Author: r.Sender.Login, SaidAt: r.at})
}
