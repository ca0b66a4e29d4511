package triage

import (
	"context"
	"fmt"
	"strings"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// refresh corrects what is known of the issue from GitHub. Deliveries can be late or lost, so no
// write is made without it.
func (r *reconciler) refresh(ctx context.Context) error {
	live, err := r.State.Refresh(ctx)
	if err != nil {
		return fmt.Errorf("fetching the issue: %w", err)
	}
	r.mustRefresh = false
	if err := r.load(ctx); err != nil || r.issue.Thread.Gone {
		return err
	}
	if err := r.fetchMainThread(ctx, r.issue.Commands); err != nil {
		return err
	}
	// The advice helps to tell the bot's own words and labels from other people's.
	if err := r.decide(ctx); err != nil {
		return err
	}

	facts := &r.decided.Facts
	if err := r.seeComments(ctx, facts, live.BotComments); err != nil {
		return fmt.Errorf("asking who edited Dejaplan's comment: %w", err)
	}
	if err := r.seeNotices(ctx, facts, live.Notices); err != nil {
		return fmt.Errorf("asking who edited the release notice: %w", err)
	}
	if err := r.seeLabels(ctx, facts, live); err != nil {
		return fmt.Errorf("asking who changed the labels: %w", err)
	}
	r.issue.Bot = facts.Bot
	return nil
}

func asSeen(comments []github.Comment) []policy.SeenComment {
	seen := make([]policy.SeenComment, len(comments))
	for i, c := range comments {
		seen[i] = policy.SeenComment{ID: c.ID, Body: c.Body}
	}
	return seen
}

func (r *reconciler) seeComments(ctx context.Context, f *policy.Facts, ours []github.Comment) error {
	seen := asSeen(ours)
	if len(ours) == 0 || f.Bot.Comment.Overruled || f.IsOwnText(seen[0]) {
		f.Bot = f.SeeComments(seen, false)
		return nil
	}
	rewritten, err := r.GitHub.EditedByPerson(ctx, ours[0])
	if refused(err) {
		rewritten = f.Bot.Comment.Body != "" // If GitHub will not say, the record decides.
	} else if err != nil {
		return err
	}
	f.Bot = f.SeeComments(seen, rewritten)
	return nil
}

func (r *reconciler) seeNotices(ctx context.Context, f *policy.Facts, ours []github.Comment) error {
	if len(ours) == 0 || !ours[0].Edited() || ours[0].Body == f.Bot.Notice.Body {
		f.Bot = f.SeeNotices(asSeen(ours), false)
		return nil
	}
	rewritten, err := r.GitHub.EditedByPerson(ctx, ours[0])
	if err != nil && !refused(err) {
		return err
	}
	f.Bot = f.SeeNotices(asSeen(ours), rewritten || refused(err))
	return nil
}

func (r *reconciler) seeLabels(ctx context.Context, f *policy.Facts, live Live) error {
	events := live.LabelEvents
	if _, unexplained := f.SeeLabels(live.Labels, nil); unexplained && events == nil {
		var err error
		events, err = r.GitHub.LabelEvents(ctx, r.issue.Name())
		if err != nil && !refused(err) {
			return err
		}
	}
	changes := map[string]policy.LabelChange{}
	for _, e := range events {
		changes[strings.ToLower(e.Name)] = policy.LabelChange{Added: e.Added, ByBot: e.ByThisApp}
	}
	f.Bot, _ = f.SeeLabels(live.Labels, changes)
	return nil
}
