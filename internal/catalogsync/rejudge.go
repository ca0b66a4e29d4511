package catalogsync

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Rejudge queues a page of the stored issues for a new catalog or new settings, and then itself
// for the next. That corrects what the bot has written. It causes no first write, since neither gives a grant.
func (s *Syncer) Rejudge(ctx context.Context, job jobs.Rejudge) error {
	signatures, err := s.InForce(ctx, s.store.DB)
	switch {
	case err == nil && job.Revision == *s.rejected.Load():
		return pace.Wait(time.Minute) // This is for a newer build.
	case err != nil || job.Revision != signatures.Revision() && len(job.Kinds) == 0:
		return err // A later revision has a job of its own.
	}
	repos, err := s.store.Repositories(ctx, 0)
	if err != nil {
		return fmt.Errorf("loading the repositories: %w", err)
	}
	if job.RepositoryID != 0 {
		repos = slices.DeleteFunc(repos, func(r store.Repository) bool { return r.ID != job.RepositoryID })
	}
	texts, err := s.store.Texts(ctx, store.ScopeOf(repos...), job.After, true)
	if err != nil || len(texts) == 0 {
		return step.Wrap("loading the issues' texts", err)
	}
	job.After = texts[len(texts)-1].IssueRef

	if len(job.Kinds) > 0 {
		// A kind that is turned on can have years of issues whose comments were never read, so they keep to the import's pace.
		next := jobs.Reconciles(jobs.Reconcile{Cause: ingest.KindsCause}, ofKinds(texts, job.Kinds))
		return s.store.Jobs().Enqueue(ctx, jobs.ImportQueue, append(next, job)...)
	}
	next := jobs.Reconciles(jobs.Reconcile{Cause: "catalog " + job.Revision}, withBugs(texts, repos, signatures))
	return s.store.Jobs().Enqueue(ctx, jobs.BulkQueue, append(next, job)...)
}

// ofKinds returns the issues that show or name an error of some kinds.
func ofKinds(texts []store.Text, kinds []report.Kind) (refs []github.IssueRef) {
	for _, text := range texts {
		if r := report.Parse(text.Source).Only(kinds); len(r.Findings) > 0 || r.Mentioned {
			refs = append(refs, text.IssueRef)
		}
	}
	return refs
}

// withBugs returns the issues that have been decided before, or that belong to a bug by a new catalog.
func withBugs(texts []store.Text, repos []store.Repository, signatures *catalog.Catalog) (refs []github.IssueRef) {
	catalogs, kinds := map[int64]*catalog.Catalog{}, map[int64][]report.Kind{}
	for _, repo := range repos {
		catalogs[repo.ID], kinds[repo.ID] = repo.Catalog(signatures), repo.Settings().Kinds()
	}
	for _, text := range texts {
		id := text.RepositoryID
		if text.Bug != 0 || classify.Match(catalogs[id], text.Filing(), report.Parse(text.Source).Only(kinds[id])).HasBug() {
			refs = append(refs, text.IssueRef)
		}
	}
	return refs
}
