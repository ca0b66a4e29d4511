package ingest

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/dejaplan/dejaplan/internal/classify"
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
	return r.judge(ctx, claim, feedback.Disagreement, source)
}

// learnFromClosing learns from an issue's being closed as a duplicate. GitHub does
// not say of what, so it agrees with any claim that the issue is not the first.
func (r recording) learnFromClosing(ctx context.Context) error {
	if classify.CloseReason(r.Issue.StateReason) != classify.Duplicate || r.Sender.IsBot() || r.Sender.Is(r.Issue.User) {
		return nil
	}
	const source = "closed it as a duplicate"
	switch claim, err := r.tx.Claim(ctx, r.ref()); {
	case err != nil || claim.Verdict == classify.None && !claim.Made():
		return err
	case claim.DuplicateOf != 0 || claim.Verdict == classify.Known || claim.Verdict == classify.Fixed:
		return r.judge(ctx, claim, feedback.Agreement, source)
	default:
		return r.judge(ctx, claim, feedback.Miss, source)
	}
}

func (r recording) judge(ctx context.Context, claim feedback.Claim, judgement feedback.Judgement, source string) error {
	return r.tx.AddFeedback(ctx, r.ref(), feedback.Entry{Claim: claim, Judgement: judgement, Source: source, Author: r.Sender.Login, SaidAt: r.at})
}
