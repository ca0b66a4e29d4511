package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// locateTimeout leaves a job the time to say that it ran out.
const locateTimeout = jobTimeout - 2*time.Second

// locate looks for an issue's error in the provider's source, and stores what it finds. A failure is
// stored too, and not tried again: the maintainer is looking at the page, and can ask again.
func (r *runner) locate(ctx context.Context, job jobs.Locate) error {
	// One runs at a time, whatever the repository, since it holds the provider's Go in memory.
	db, err := r.store.LockJob(ctx, job, 0)
	if err != nil {
		return err
	}
	defer db.Release(ctx)
	issue, err := db.Issue(ctx, job.IssueRef)
	if err := cmp.Or(err, pace.AwaitLimit(issue.Repository)); err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, locateTimeout)
	defer cancel()
	found, err := provider{r.app.Installation(issue.Repository.InstallationID), issue.Repository.Name}.trace(bounded, report.Parse(issue.Source))
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		found.Problem = fmt.Sprintf(`the source could not be fetched and read in %v; run "bot locate" in a checkout`, locateTimeout)
	case err != nil:
		found.Problem = err.Error()
	}
	return db.SaveLocated(ctx, job.IssueRef, found)
}

// A provider is a repository's source and history on GitHub.
type provider struct {
	client *github.Client
	repo   string
}

func (p provider) trace(ctx context.Context, r report.Report) (found store.Located, err error) {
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
	archive, err := p.client.Archive(ctx, p.repo, latest[0].SHA)
	if err != nil {
		return found, err
	}
	defer archive.Close()
	answer, err := locate.Trace(ctx, locate.Archive(archive), p, r)
	return store.Located{Answer: answer, Tag: tag, Commit: latest[0].SHA}, err
}

// commitsAt finds a version's tag, and returns its latest commits.
func (p provider) commitsAt(ctx context.Context, version, path string, most int) (tag string, _ []github.Commit, _ error) {
	for _, tag := range locate.Tags(version) {
		if version == "" {
			break
		} else if commits, err := p.client.Commits(ctx, p.repo, tag, path, most); !github.Missing(err) {
			return tag, commits, err
		}
	}
	return "", nil, fmt.Errorf("%w: the repository has no tag for %s", locate.ErrNoRef, version)
}

// Commits implements [locate.History]. GitHub cannot list a file's commits between two tags, so
// they are those of the later tag that the earlier one lacks.
func (p provider) Commits(ctx context.Context, w locate.Window, file string) (suspects []locate.Suspect, _ error) {
	_, before, errBefore := p.commitsAt(ctx, w.LastGood, file, 100)
	_, after, errAfter := p.commitsAt(ctx, w.Failing, file, locate.MaxSuspects)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return nil, err
	}
	for _, c := range after {
		if !slices.Contains(before, c) {
			suspects = append(suspects, locate.Suspect{Commit: c.SHA, Subject: c.Subject, Pull: locate.PullNumber(c.Subject)})
		}
	}
	return suspects, nil
}
