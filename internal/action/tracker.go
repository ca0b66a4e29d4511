package action

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A tracker is as much of a repository's issues and releases as one run has fetched.
type tracker struct {
	api      *api
	repo     string
	catalog  *catalog.Catalog
	settings settings.Settings
	pace     time.Duration

	issues      map[int]*issue
	searched    map[query]github.Found
	knownLabels sync.Map
	// incomplete is set once GitHub has failed to show the other issues. No link is then made by likeness.
	incomplete bool

	// releases are all since listedSince, which is zero if that is all of them. They are nil until the first page.
	releases    []learn.Release
	listedSince time.Time
	nextPage    string
}

func newTracker(a *api, job Job) *tracker {
	return &tracker{api: a, repo: job.Repo, catalog: job.Catalog, pace: job.Pace, settings: settings.Default(), issues: map[int]*issue{}, searched: map[query]github.Found{}}
}

func (t *tracker) name(number int) github.IssueName {
	return github.IssueName{Repo: t.repo, Number: number}
}

// inOrder returns the issues that pass a test, oldest first.
func (t *tracker) inOrder(keep func(*issue) bool) []*issue {
	kept := slices.DeleteFunc(slices.Collect(maps.Values(t.issues)), func(i *issue) bool { return !keep(i) })
	slices.SortFunc(kept, byAge)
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
		return nil, err
	}
	t.issues[number] = i
	return i, nil
}

// read fetches an issue's comments. It also asks about those who gave commands there, before
// anything that matters less can use up the calls.
func (t *tracker) read(ctx context.Context, i *issue) (err error) {
	// GitHub's count can lag, so it is not trusted to say that the bot has not commented.
	if !i.gone && (!i.HasNoComments() || i.timeline != nil) {
		i.comments, err = t.api.Comments(ctx, t.name(i.Number))
		if err != nil {
			return err
		}
	}
	for _, p := range i.said(t.repo, false) {
		if _, err := t.api.CanTriage(ctx, t.repo, p.Author.Login); err != nil {
			i.comments = nil
			return err
		}
	}
	i.read, i.notes = true, nil
	for _, c := range i.comments {
		i.notes = append(i.notes, triage.NotesIn(c, t.name(i.Number))...)
	}
	return nil
}

// study finds out all that an issue's advice depends on, and decides it. If GitHub fails to show
// the other issues, that is a warning, and the issue is decided without them.
func (t *tracker) study(ctx context.Context, i *issue) error {
	err := t.decide(ctx, i)
	if err != nil || t.incomplete {
		return err
	}
	err = t.searchAlike(ctx, i.Decision)
	if err == nil {
		err = t.readAround(ctx, i)
	}
	if err == nil {
		return nil
	}
	t.giveUp(err)
	return t.decide(ctx, i)
}

func (t *tracker) giveUp(err error) {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // A search's address has the reporter's words in it.
	}
	t.incomplete = true
	t.api.log.warn("The earlier issues could not be searched and read, so no duplicate is linked, and nothing that Dejaplan wrote before is changed. Re-run this job to try again. " + err.Error())
}

// readAround reads the issues that matter most to one, for as long as calls are left. What each
// says can change which matters next.
func (t *tracker) readAround(ctx context.Context, i *issue) error {
	for tried := map[int]bool{0: true}; ; {
		if err := t.settle(ctx, i); err != nil {
			return err
		}
		numbers := t.matterTo(i)
		at := slices.IndexFunc(numbers, func(n int) bool { return !tried[n] && (t.issues[n] == nil || !t.issues[n].read) })
		if at < 0 || t.api.calls >= callsForReading {
			return nil
		}
		tried[numbers[at]] = true
		if err := t.readOther(ctx, numbers[at]); err != nil && !errors.Is(err, errOverBudget) {
			return err
		}
	}
}

func (t *tracker) readOther(ctx context.Context, number int) error {
	defer t.api.limitTo(callsForReading)()
	other, err := t.issue(ctx, number)
	if err != nil {
		return err
	}
	return t.read(ctx, other)
}

// matterTo lists the issues whose comments or closing can change an issue's advice, the most telling first.
func (t *tracker) matterTo(i *issue) []int {
	d := i.Decision
	numbers := []int{d.Bug.Original, d.Bug.LearnedFrom, i.candidate.DuplicateOf, d.Issue.Correction.DuplicateOf}
	for _, p := range i.said(t.repo, true) {
		for _, c := range p.Commands {
			numbers = append(numbers, c.Number)
		}
	}
	// An original that the comment names must not be lost when it drops out of the search's results.
	numbers = append(numbers, i.timeline.named()...)
	for _, n := range slices.Sorted(maps.Keys(d.Report.References)) {
		if d.Report.References[n] == report.SameAs {
			numbers = append(numbers, n)
		}
	}
	if len(d.Related) > 0 {
		numbers = append(numbers, d.Related[0].Number)
	}
	// Any report of the bug can have a workaround, or a maintainer's command. The bot's own comment is one.
	reports := t.inOrder(func(other *issue) bool { return other.candidate.Bug == d.Bug.Original && !other.HasNoComments() })
	slices.SortStableFunc(reports, func(a, b *issue) int { return *cmp.Or(b.Comments, new(0)) - *cmp.Or(a.Comments, new(0)) })
	for _, other := range reports {
		numbers = append(numbers, other.Number)
	}
	return numbers
}

// settle decides the issues that are new to the tracker, and brings an issue up to date with
// what has been read since it was last decided.
func (t *tracker) settle(ctx context.Context, focus *issue) error {
	read := t.inOrder(func(i *issue) bool { return i.read })
	// Links are taken in the order in which they were given, so that every run refuses the same one of a circle.
	slices.SortStableFunc(read, func(a, b *issue) int { return a.linkedAt(t.repo).Compare(b.linkedAt(t.repo)) })
	for _, i := range read {
		i.commands = policy.Commands{}
	}
	if err := t.decideAll(ctx, slices.Concat(t.inOrder((*issue).undecided), read)); err != nil {
		return err
	}
	// An original learns from its duplicates' notes, and they then take what it has learned.
	return t.decideAll(ctx, append(t.inOrder(func(i *issue) bool { return i.read || t.lagsBehind(i) }), focus))
}

// lagsBehind reports whether an issue's original has turned out to have a fix, or to be a duplicate
// itself. Nothing else about it can change what the issue means to a third.
func (t *tracker) lagsBehind(i *issue) bool {
	original := t.issues[i.candidate.Bug]
	return original != nil && original.read && (original.candidate.Bug != original.Number || original.candidate.Known.Fix != nil && !i.Decision.Bug.Fix.FromTracker())
}

// decideAll decides some issues in turn, within the calls for reading.
func (t *tracker) decideAll(ctx context.Context, issues []*issue) error {
	defer t.api.limitTo(callsForReading)()
	for _, i := range issues {
		if err := t.decide(ctx, i); err != nil && !errors.Is(err, errOverBudget) {
			return err
		}
	}
	return nil
}

// releasesSince returns the releases back to some time, or nil if GitHub does not show them all.
// With some missing, the oldest that is listed could be taken for the first with the fix.
func (t *tracker) releasesSince(ctx context.Context, since time.Time) ([]learn.Release, error) {
	for t.releases == nil || t.listedSince.After(since) {
		page, err := t.api.ReleasePage(ctx, t.repo, t.nextPage)
		if github.Withheld(err) {
			return nil, nil
		} else if err != nil {
			return nil, err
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
