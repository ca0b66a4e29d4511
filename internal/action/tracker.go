package action

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A tracker is as much of a repository's issues and releases as one run has fetched. It is
// [triage.Neighbours].
type tracker struct {
	api      *api
	repo     string
	catalog  *catalog.Catalog
	settings settings.Settings
	// callsForDeciding is how many calls one report may have cost before deciding asks GitHub no more.
	callsForDeciding int

	issues      map[int]*issue
	index       classify.Index
	searched    map[query]github.Found
	knownLabels sync.Map
	// incomplete is set once GitHub has failed to show the other issues. No link is then made by likeness.
	incomplete bool

	// skimming is set while only what an issue's advice is known to rest on is read. See skim.go.
	skimming bool
	// review is the review issue, once it has been looked for.
	review *reviewIssue

	// releases are all since listedSince, which is zero if that is all of them. They are nil until the first page.
	releases    []learn.Release
	listedSince time.Time
	nextPage    string
}

func newTracker(a *api, job Job) *tracker {
	return &tracker{
		api: a, repo: job.Repo, catalog: job.Catalog, callsForDeciding: callsForReading,
		settings: settings.Default(), issues: map[int]*issue{}, searched: map[query]github.Found{},
	}
}

func (t *tracker) name(number int) github.IssueName {
	return github.IssueName{Repo: t.repo, Number: number}
}

// inOrder returns the issues that pass a test, oldest first.
func (t *tracker) inOrder(keep func(*issue) bool) []*issue {
	kept := slices.DeleteFunc(slices.Collect(maps.Values(t.issues)), func(i *issue) bool { return !keep(i) })
	slices.SortFunc(kept, func(a, b *issue) int { return a.place().Compare(b.place()) })
	return kept
}

// issue returns an issue, and fetches it if no search has found it.
func (t *tracker) issue(ctx context.Context, number int) (*issue, error) {
	if i := t.issues[number]; i != nil {
		return i, nil
	}
	fetched, err := t.api.Issue(ctx, t.name(number))
	i := &issue{Issue: fetched}
	if github.Missing(err) || github.Refused(err, http.StatusMovedPermanently) || fetched.PullRequest != nil {
		i, err = &issue{Issue: github.Issue{Number: number}, gone: true, read: true}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("fetching #%d: %w", number, err)
	}
	t.issues[number] = i
	return i, nil
}

// read fetches an issue's comments, and finds the review issue's answers about it. It also asks about those who gave commands there, before
// anything that matters less can use up the calls.
func (t *tracker) read(ctx context.Context, i *issue) (err error) {
	if err := t.findReviewIssue(ctx); err != nil {
		return err
	}
	i.ticked = nil
	// GitHub's count can lag, so it is not trusted to say that the bot has not commented.
	if !i.gone && (!i.HasNoComments() || i.timeline != nil) {
		i.comments, err = t.api.Comments(ctx, t.name(i.Number))
		if err != nil {
			return fmt.Errorf("fetching the comments on #%d: %w", i.Number, err)
		}
	}
	for _, p := range i.givenEarlier(t.repo) {
		if _, err := t.api.CanTriage(ctx, t.repo, p.Author.Login); err != nil {
			i.comments = nil
			return fmt.Errorf("asking for the rights of %s: %w", p.Author.Login, err)
		}
	}
	i.read, i.notes, i.ticked = true, nil, t.review.record.commandsOn(i.Number)
	for _, c := range i.comments {
		i.notes = append(i.notes, triage.NotesIn(c, t.name(i.Number))...)
	}
	return nil
}

// snapshotOf returns an issue as it was last decided, with nothing new.
func (t *tracker) snapshotOf(i *issue) triage.Snapshot {
	s := triage.Snapshot{
		Repo: policy.Repo{Settings: t.settings}, Author: i.User, Thread: i.thread(), Source: i.source(t.repo), Labels: i.LabelNames(),
		UpdatedAt: i.UpdatedAt, URL: i.URL, Notes: slices.Concat(i.notes, i.located), Commands: i.commands,
		Answers: i.decided.Snapshot.Answers, Parsed: i.decided.Snapshot.Parsed,
	}
	if !i.read {
		s.Comments = triage.CommentsUnread
	}
	if i.timeline != nil {
		s.TransferredAt, s.ReopenedAt = i.timeline.TransferredAt, i.timeline.ReopenedAt
	}
	return s
}

// remember keeps an issue's decision, and makes the issue a candidate for later ones.
func (t *tracker) remember(i *issue, d triage.Decided) {
	i.decided, i.commands = d, d.Snapshot.Commands
	candidate := d.Candidate(i.thread())
	candidate.Profile.AddedAt = i.errorAddedAt // Only the run for an edit knows when that added the error.
	t.index.Put(candidate, d.Keys())
}

// Neighbour implements [triage.Neighbours].
func (t *tracker) Neighbour(ctx context.Context, number int) (triage.Neighbour, error) {
	i, err := t.issue(ctx, number)
	if err != nil {
		return triage.Neighbour{}, err
	}
	if i.undecided() { // Its own commands wait for its turn, since they may name the issue that asks.
		d, err := triage.Decider{Catalog: t.catalog, Tracker: t, Now: time.Now()}.Preview(ctx, t.snapshotOf(i))
		if err != nil {
			return triage.Neighbour{}, err
		}
		t.remember(i, d)
	}
	return triage.Neighbour{Exists: !i.gone, Claim: feedback.ClaimOf(i.decided.Decision), LinkedTo: i.commands.Fold().Correction.DuplicateOf}, nil
}

// Candidates implements [triage.Tracker].
func (t *tracker) Candidates(_ context.Context, d *classify.Decision) ([]classify.Candidate, error) {
	keys := d.Keys()
	if t.incomplete {
		keys = nil
	}
	place := &classify.Candidate{Thread: classify.Thread{CreatedAt: d.Issue.CreatedAt}}
	if i := t.issues[d.Issue.Number]; i != nil {
		place = i.place()
	}
	return t.index.Before(*place, keys, d.Wanted()...), nil
}

// Evidence implements [triage.Tracker].
func (t *tracker) Evidence(ctx context.Context, own learn.Evidence) (e triage.OtherEvidence, err error) {
	if i := t.issues[own.Number]; i == nil || !i.read {
		return e, nil
	}
	for _, i := range t.inOrder(func(i *issue) bool { return i.bug() == own.Number && i.Number != own.Number }) {
		e.HasReports = true
		e.Notes = append(e.Notes, i.decided.Notes...)
	}
	// No release can have fixed an issue that has only just been filed.
	if e.HasReports || !own.ClosedAt.IsZero() || len(own.Notes) > 0 || !recent(own.CreatedAt) {
		e.Releases, err = t.releasesSince(ctx, own.CreatedAt)
	}
	return e, err
}

// releasesSince returns the releases back to some time, or nil if GitHub does not show them all.
// With some missing, the oldest that is listed could be taken for the first with the fix.
func (t *tracker) releasesSince(ctx context.Context, since time.Time) ([]learn.Release, error) {
	for t.releases == nil || t.listedSince.After(since) {
		page, err := t.api.ReleasePage(ctx, t.repo, t.nextPage)
		if triage.Unanswered(err) {
			return nil, nil
		} else if err != nil {
			return nil, fmt.Errorf("listing the releases: %w", err)
		}
		if t.releases == nil {
			t.releases, t.listedSince = []learn.Release{}, time.Now()
		}
		for _, r := range page.Items {
			if full, ok := learn.NewRelease(t.repo, r.Tag, r.URL, r.Notes, r.PublishedAt); ok && r.IsFull() {
				t.releases, t.listedSince = append(t.releases, full), r.PublishedAt
			}
		}
		t.nextPage = page.Next
		if page.Next == "" {
			t.listedSince = time.Time{}
		}
	}
	return t.releases, nil
}
