package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A provider is a repository's source and history on GitHub. It is a [locate.Tree] and a [locate.History].
type provider struct {
	client *github.Client
	repo   string
	// releases are the tags of its full releases.
	releases []string
	// commit is the one that is searched, and tag that of the reporter's version, or "" for the default branch.
	commit, tag string
	// fetched counts the revisions so far.
	fetched int
}

func (p *provider) trace(ctx context.Context, r report.Report) (found store.Located, err error) {
	if !locate.Possible(r) {
		return found, locate.ErrNoResource
	}
	tag, latest, err := p.commitsAt(ctx, locate.FailingVersion(r), "", 1)
	if errors.Is(err, locate.ErrNoRef) {
		latest, err = p.client.Commits(ctx, p.repo, "", "", 1)
	}
	if err != nil || len(latest) == 0 {
		return found, cmp.Or[error](err, locate.ErrNotProvider)
	}
	p.commit, p.tag = latest[0].SHA, tag
	answer, err := locate.Trace(ctx, p, p, r)
	return store.Located{Answer: answer, Tag: tag, Commit: p.commit}, err
}

// Walk fetches the whole source. Most crashes do without it.
func (p *provider) Walk(ctx context.Context, want func(string) bool, visit func(string, int64, io.Reader) error) error {
	archive, err := p.client.Archive(ctx, p.repo, p.commit)
	if err != nil {
		return err
	}
	defer archive.Close()
	return locate.Archive(archive).Walk(ctx, want, visit)
}

// commitsAt finds a version's tag, and returns its latest commits.
func (p *provider) commitsAt(ctx context.Context, version, path string, most int) (tag string, _ []github.Commit, _ error) {
	for _, tag := range locate.Tags(version) {
		if version == "" {
			break
		} else if commits, err := p.client.Commits(ctx, p.repo, tag, path, most); !github.Missing(err) {
			return tag, commits, err
		}
	}
	return "", nil, fmt.Errorf("%w: the repository has no tag for %s", locate.ErrNoRef, version)
}

// fullPage is the most commits that GitHub lists at once.
const fullPage = 100

// Commits goes by two lists, since GitHub cannot list a file's commits between two tags.
func (p *provider) Commits(ctx context.Context, w locate.Window, file string) (suspects []locate.Suspect, _ error) {
	_, before, errBefore := p.commitsAt(ctx, w.LastGood, file, fullPage)
	_, after, errAfter := p.commitsAt(ctx, w.Failing, file, locate.MaxSuspects)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return nil, err
	}
	for _, c := range without(after, before) {
		suspects = append(suspects, locate.NewSuspect(c.SHA, c.Message))
	}
	return suspects, nil
}

func without(commits, others []github.Commit) []github.Commit {
	return slices.DeleteFunc(slices.Clone(commits), func(c github.Commit) bool {
		return slices.ContainsFunc(others, func(other github.Commit) bool { return other.SHA == c.SHA })
	})
}

func (p *provider) Read(ctx context.Context, file string) (string, error) {
	return p.readAt(ctx, p.commit, file)
}

func (p *provider) readAt(ctx context.Context, commit, file string) (string, error) {
	found, err := p.client.File(ctx, p.repo, file, commit)
	if github.Missing(err) {
		return "", nil
	}
	return string(found.Content), err
}

// A revision takes two calls, so a search gets through only so many of one file's, and of all.
const (
	maxRevisionsOfFile = 20
	maxRevisions       = 40
	callsAtOnce        = 5
)

// Later does not follow a file that is moved.
func (p *provider) Later(ctx context.Context, file string, visit func(locate.Revision)) error {
	if p.tag == "" || p.fetched >= maxRevisions {
		return nil
	}
	before, errBefore := p.client.Commits(ctx, p.repo, p.tag, file, fullPage)
	all, errAll := p.client.Commits(ctx, p.repo, "", file, fullPage)
	if err := cmp.Or(errBefore, errAll); err != nil {
		return err
	}
	later := without(all, before)
	if len(later) == fullPage {
		return locate.ErrTooOld
	}
	later = slices.DeleteFunc(later, func(c github.Commit) bool { return len(c.Parents) != 1 })
	slices.Reverse(later)
	later = later[:min(len(later), maxRevisionsOfFile, maxRevisions-p.fetched)]
	p.fetched += len(later)

	revisions := make([]locate.Revision, len(later))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(callsAtOnce)
	for i, c := range later {
		group.Go(func() error {
			before, errBefore := p.readAt(ctx, c.Parents[0], file)
			after, errAfter := p.readAt(ctx, c.SHA, file)
			revisions[i] = locate.Revision{Commit: c.SHA, Message: c.Message, Before: before, After: after}
			return cmp.Or(errBefore, errAfter)
		})
	}
	if err := group.Wait(); err != nil {
		return fmt.Errorf("fetching the revisions of %s: %w", file, err)
	}
	for _, r := range revisions {
		if r.Before != "" && r.After != "" {
			visit(r)
		}
	}
	return nil
}

// Shipped asks about as few of the later releases as it can, by halving their list.
func (p *provider) Shipped(ctx context.Context, commit locate.Suspect) (version string, pull int, err error) {
	versionOf := func(tag string) release.Version {
		v, _ := release.Parse(tag) // Only the tags of versions are stored.
		return v
	}
	later := slices.DeleteFunc(slices.Clone(p.releases), func(tag string) bool { return versionOf(tag).Compare(versionOf(p.tag)) <= 0 })
	slices.SortFunc(later, func(a, b string) int { return versionOf(a).Compare(versionOf(b)) })
	first := sort.Search(len(later), func(i int) bool {
		has, failure := p.client.TagContains(ctx, p.repo, later[i], commit.Commit)
		err = cmp.Or(err, failure)
		return has
	})
	if first == len(later) {
		return "", commit.Pull, err
	}
	return versionOf(later[first]).String(), commit.Pull, err
}
