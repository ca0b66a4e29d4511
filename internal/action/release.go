package action

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// This file tells open reports of a release. One run may not get to them all, so each takes up what is left.

// handleRelease corrects the open reports whose bugs a release may have fixed.
func (r *run) handleRelease(ctx context.Context) error {
	if r.event.Release.Draft {
		return r.reportNothing("The release is a draft, so there is nothing to do.")
	}
	r.configure(ctx)
	releases, err := r.releasesSince(ctx, time.Now())
	if err != nil {
		return err
	}
	return r.tellOfReleases(ctx, releases)
}

// finishRelease goes on with a release of the last week. It waits until that release's own runs are
// over, since two runs at once could each post the same notice.
func (r *run) finishRelease(ctx context.Context) error {
	releases, err := r.releasesSince(ctx, time.Now())
	if err != nil || len(releases) == 0 {
		return err
	}
	latest := slices.MaxFunc(releases, func(a, b learn.Release) int { return a.PublishedAt.Compare(b.PublishedAt) })
	if age := time.Since(latest.PublishedAt); age < time.Hour || age > policy.GrantLife {
		return nil
	}
	return r.tellOfReleases(ctx, releases)
}

func (r *run) tellOfReleases(ctx context.Context, releases []learn.Release) error {
	r.forRelease = true
	var told []int
	err := r.searchActive(ctx)
	if err == nil {
		told, err = r.searchUnreleasedCommands(ctx)
	}
	if err == nil {
		err = r.decideAll(ctx, r.inOrder((*issue).undecided))
	}
	if err != nil {
		r.giveUp(err)
		return nil
	}
	// The likeliest come first: a bug that recent notes name, and then the one that was closed last.
	fixedAt := func(i *issue) time.Time {
		for _, release := range releases {
			if time.Since(release.PublishedAt) < policy.GrantLife && slices.Contains(release.Named, i.bug()) {
				return release.PublishedAt
			}
		}
		return cmp.Or(r.issues[i.bug()], i).ClosedTime()
	}
	// A maintainer may have named the release before it was out, and the original may still be open.
	reports := r.inOrder(func(i *issue) bool {
		commanded := slices.ContainsFunc(told, func(n int) bool { return r.issues[n].bug() == i.bug() })
		return commanded || !fixedAt(i).IsZero() || r.hasLabel(i, advice.FixReleased)
	})
	slices.SortStableFunc(reports, func(a, b *issue) int { return fixedAt(b).Compare(fixedAt(a)) })
	return r.correct(ctx, putLast(reports, func(i *issue) bool { return r.hasLabel(i, advice.FixReleased) }))
}

// awaitedRelease reports whether a report was filed before its fix was released, and has not been told since.
// A comment of the Action's that was deleted since may have been its notice.
func awaitedRelease(i *issue) bool {
	published := i.decided.Facts.Advice.Notice.PublishedAt
	return !i.CreatedAt.After(published) && i.timeline.Labelled[advice.FixReleased].Before(published) && i.timeline.DeletedAt.Before(published)
}
