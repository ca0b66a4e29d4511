package triage

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// performAll makes those of the plan's writes whose turn it is, and returns how long
// there is to wait for the rest.
func (r *reconciler) performAll(ctx context.Context) (wait time.Duration, err error) {
	// One person's writes keep their order. But they do not hold up another's, or an
	// author who has used up their share could keep a maintainer waiting.
	waiting := map[string]bool{}
	for _, w := range r.outcome.Plan.Writes {
		if !waiting[w.Person] {
			done, err := r.performInTurn(ctx, w)
			if err != nil {
				return 0, err
			}
			waiting[w.Person] = !done
		}
	}
	if len(waiting) > 0 {
		if err := r.plan(ctx, nil); err != nil { // This spends the grants.
			return 0, err
		}
	}
	const soon = time.Millisecond
	switch plan := r.outcome.Plan; {
	case len(plan.Writes) > 0:
		wait, err = r.shortestWait(ctx)
		return max(wait, soon), err
	case plan.Unsure:
		return max(r.issue.Bot.Comment.UnsureUntil.Sub(r.Clock()), soon), nil
	}
	return 0, nil
}

// shortestWait returns how long it is until one of the plan's writes may be made.
func (r *reconciler) shortestWait(ctx context.Context) (time.Duration, error) {
	waits := map[string]time.Duration{}
	for _, w := range r.outcome.Plan.Writes {
		if _, asked := waits[w.Person]; !asked {
			wait, err := r.State.Wait(ctx, w)
			if err != nil {
				return 0, err
			}
			waits[w.Person] = wait
		}
	}
	return slices.Min(slices.Collect(maps.Values(waits))), nil
}

// performInTurn makes a write, unless it has to wait. Its intent is stored first. If GitHub
// does not answer, or the process dies, that record stands until the next refresh settles it.
func (r *reconciler) performInTurn(ctx context.Context, w policy.Write) (done bool, err error) {
	if w.Kind == policy.AddLabels {
		if done, err := r.createLabels(ctx, w); err != nil || !done {
			return false, err
		}
	}
	if wait, err := r.State.Wait(ctx, w); err != nil || wait > 0 {
		return false, err
	}
	bot, s := r.issue.Bot, r.issue.Repo.Settings
	before := bot.Before(w, s, r.Clock().Add(r.Settle))
	return true, r.State.Perform(ctx, w, before, func(ctx context.Context) (policy.BotState, error) {
		switch commentID, err := r.send(ctx, w); {
		case err == nil:
			r.issue.Bot = bot.After(w, s, commentID)
			return r.issue.Bot, nil
		case github.HadNoEffect(err):
			return bot, err
		default:
			return before, err
		}
	})
}

func (r *reconciler) send(ctx context.Context, w policy.Write) (commentID int64, err error) {
	switch issue := r.issue.Name(); w.Kind {
	case policy.PostComment, policy.PostNotice, policy.Answer:
		posted, err := r.GitHub.PostComment(ctx, issue, w.Body)
		return posted.ID, err
	case policy.EditComment, policy.EditNotice:
		return 0, r.GitHub.EditComment(ctx, issue, w.CommentID, w.Body)
	case policy.DeleteComment:
		return 0, r.GitHub.DeleteComment(ctx, issue, w.CommentID)
	case policy.AddLabels:
		return 0, r.GitHub.AddLabels(ctx, issue, w.Labels)
	case policy.RemoveLabel:
		return 0, r.GitHub.RemoveLabel(ctx, issue, w.Labels[0])
	case policy.React:
		return 0, r.GitHub.React(ctx, issue, w.CommentID)
	default:
		return 0, fmt.Errorf("%s is not a write to an issue", w.Kind)
	}
}

// createLabels creates the default labels that the repository lacks. GitHub would do
// that too when they are added, but grey and with no description.
func (r *reconciler) createLabels(ctx context.Context, add policy.Write) (done bool, err error) {
	repo := r.issue.Source.Repo
	for _, name := range add.Labels {
		look, isDefault := advice.Label(name).Look()
		if _, known := r.KnownLabels.Load([2]string{repo, name}); known || !isDefault {
			continue
		}
		if wait, err := r.State.Wait(ctx, add); err != nil || wait > 0 {
			return false, err
		}
		exists, err := r.GitHub.HasLabel(ctx, repo, name)
		if err == nil && !exists {
			create := policy.Write{Kind: policy.CreateLabel, Labels: []string{name}, Person: add.Person}
			err = r.State.Perform(ctx, create, r.issue.Bot, func(ctx context.Context) (policy.BotState, error) {
				return r.issue.Bot, r.GitHub.CreateLabel(ctx, repo, name, look.Colour, look.Description)
			})
		}
		// A label that cannot be given its colour is still worth adding.
		if err != nil && !refused(err) {
			return false, err
		}
		r.KnownLabels.Store([2]string{repo, name}, true)
	}
	return true, nil
}
