package triage

import (
	"context"
	"errors"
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
func (r *reconciler) performAll(ctx context.Context) (time.Duration, error) {
	// One person's writes keep their order. But they do not hold up another's, or an
	// author who has used up their share could keep a maintainer waiting.
	waiting := map[string]bool{}
	for _, w := range r.plan.Writes {
		if waiting[w.Person] {
			continue
		}
		done, err := r.performInTurn(ctx, w)
		if err != nil {
			return 0, err
		}
		waiting[w.Person] = !done
	}
	if len(r.plan.Writes) > 0 {
		if err := r.save(ctx, nil); err != nil { // This spends the grants.
			return 0, err
		}
	}

	const soon = time.Millisecond
	switch {
	case len(r.plan.Writes) > 0:
		wait, err := r.shortestWait(ctx)
		return max(wait, soon), err
	case r.plan.Unsure:
		return max(r.issue.Bot.UnsureUntil().Sub(r.Clock()), soon), nil
	}
	return 0, nil
}

// shortestWait returns how long it is until one of the plan's writes may be made.
func (r *reconciler) shortestWait(ctx context.Context) (time.Duration, error) {
	waits := map[string]time.Duration{}
	for _, w := range r.plan.Writes {
		if _, asked := waits[w.Person]; asked {
			continue
		}
		wait, err := r.wait(ctx, w)
		if err != nil {
			return 0, err
		}
		waits[w.Person] = wait
	}
	return slices.Min(slices.Collect(maps.Values(waits))), nil
}

func (r *reconciler) wait(ctx context.Context, w policy.Write) (time.Duration, error) {
	wait, err := r.State.Wait(ctx, w)
	if err != nil {
		return 0, fmt.Errorf("asking for a turn to write: %w", err)
	}
	return wait, nil
}

// performInTurn makes a write, unless it has to wait.
func (r *reconciler) performInTurn(ctx context.Context, w policy.Write) (done bool, err error) {
	if w.Kind == policy.AddLabels {
		if done, err := r.createLabels(ctx, w); err != nil || !done {
			return false, err
		}
	}
	if wait, err := r.wait(ctx, w); err != nil || wait > 0 {
		return false, err
	}
	return true, r.perform(ctx, w)
}

// perform makes a write. Its intent is stored first. If GitHub does not answer, or the process
// dies, that record stands until the next refresh settles it.
func (r *reconciler) perform(ctx context.Context, w policy.Write) error {
	settings := r.issue.Repo.Settings
	record := r.issue.Bot.Before(w, settings, r.Clock().Add(r.Settle))
	if err := r.State.BeginWrite(ctx, w, record); err != nil {
		return fmt.Errorf("recording the start of %s: %w", w.Kind, err)
	}

	commentID, failure := r.send(ctx, w)
	switch {
	case failure == nil:
		record = r.issue.Bot.After(w, settings, commentID)
	case github.HadNoEffect(failure):
		record = r.issue.Bot
	}
	r.issue.Bot = record

	if err := r.State.EndWrite(ctx, w, record, failure); err != nil {
		return errors.Join(failure, fmt.Errorf("recording the end of %s: %w", w.Kind, err))
	}
	if failure != nil {
		return fmt.Errorf("%s: %w", w.Kind, failure)
	}
	return nil
}

func (r *reconciler) send(ctx context.Context, w policy.Write) (commentID int64, err error) {
	if r.Body != nil {
		w.Body = r.Body(w, r.decided.Decision)
	}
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
	case policy.CreateLabel:
		look, _ := advice.Label(w.Labels[0]).Look()
		return 0, r.GitHub.CreateLabel(ctx, issue.Repo, w.Labels[0], look.Colour, look.Description)
	default:
		return 0, errors.New("that is not a write for an issue")
	}
}

// createLabels creates the default labels that the repository lacks. GitHub would do
// that too when they are added, but grey and with no description.
func (r *reconciler) createLabels(ctx context.Context, add policy.Write) (done bool, err error) {
	repo := r.issue.Source.Repo
	for _, name := range add.Labels {
		_, isDefault := advice.Label(name).Look()
		if _, known := r.KnownLabels.Load([2]string{repo, name}); known || !isDefault {
			continue
		}
		if wait, err := r.wait(ctx, add); err != nil || wait > 0 {
			return false, err
		}
		exists, err := r.GitHub.HasLabel(ctx, repo, name)
		if err == nil && !exists {
			err = r.perform(ctx, policy.Write{Kind: policy.CreateLabel, Labels: []string{name}, Person: add.Person})
		}
		// A label that cannot be given its colour is still worth adding.
		if err != nil && !refused(err) && !errors.Is(err, ErrOverBudget) {
			return false, fmt.Errorf("creating the label %s: %w", name, err)
		}
		r.KnownLabels.Store([2]string{repo, name}, true)
	}
	return true, nil
}
