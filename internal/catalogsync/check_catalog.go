package catalogsync

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/repofiles"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// maxProposedFiles is as many as one job has time to fetch.
const maxProposedFiles = 100

// previewBudget is what one job can spare after the examples and the backtest.
const previewBudget = 2 * time.Second

// CheckCatalog reports on a pull request that changes signatures. They are only
// data here: nothing of them is put in force.
func (s *Syncer) CheckCatalog(ctx context.Context, job jobs.CatalogCheck) error {
	return s.checkPull(ctx, jobs.Check(job), s.catalogCheck)
}

func inCatalog(path string) bool {
	return strings.HasPrefix(path, catalogFolder+"/") && catalog.IsSignaturePath(path)
}

func (s *Syncer) catalogCheck(ctx context.Context, db store.DB, repo store.Repository, commit string, changes []github.Change) (*github.Check, error) {
	source, errSource := db.CatalogSource(ctx)
	inForce, errInForce := s.InForce(ctx, db)
	repos, err := db.Repositories(ctx, 0)
	if err := errors.Join(errSource, errInForce, err); err != nil {
		return nil, err
	}
	return s.checkFolder(ctx, db, repo, commit, changes, folder{
		check: "Dejaplan catalog", path: catalogFolder, has: inCatalog, good: source.Files, problem: source.Problem, inForce: inForce,
		vet: func(ctx context.Context, files []catalog.File) (*catalog.Catalog, error) {
			return check.VetChange(ctx, inForce, catalog.Overlay(source.Base, files))
		},
		appliesTo: slices.DeleteFunc(repos, func(r store.Repository) bool { return r.Private && r.ID != repo.ID }),
		note:      "Issues of other repositories are counted only if those are public.",
	})
}

func (s *Syncer) ownCheck(ctx context.Context, db store.DB, repo store.Repository, commit string, changes []github.Change) (*github.Check, error) {
	base, err := s.InForce(ctx, db)
	if err != nil {
		return nil, err
	}
	return s.checkFolder(ctx, db, repo, commit, changes, folder{
		check: "Dejaplan signatures", path: repofiles.SignaturesFolder, has: repofiles.IsSignature, good: repo.Own.Files, problem: repo.Own.Problem, inForce: repo.Catalog(base),
		vet:       ownVetter(repo, base),
		appliesTo: []store.Repository{repo}, note: "These known bugs apply to this repository alone.",
	})
}

// A folder is a place where signatures are edited: the catalog's repository, or a repository's own.
type folder struct {
	// check is the name of its check, and note ends that check's summary.
	check, path, note string
	has               func(path string) bool
	// good are its last good files, and problem is what is wrong with any since.
	good    []catalog.File
	problem string

	inForce *catalog.Catalog
	vet     vetter
	// appliesTo are the repositories whose issues the check may name.
	appliesTo []store.Repository
}

func (s *Syncer) checkFolder(ctx context.Context, db store.DB, repo store.Repository, commit string, changes []github.Change, f folder) (*github.Check, error) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c github.Change) bool { return !f.has(c.Path) && !f.has(c.Previous) })
	if len(changes) == 0 {
		return nil, nil
	}
	test := check.Backtest{Before: f.inForce}
	files, err := s.asMerged(ctx, repo, f, commit, changes)
	if err == nil {
		test.After, err = f.vet.inTime(ctx, files, changes[0].Path)
	}
	problems, invalid := errors.AsType[filefmt.Problems](err)
	if err != nil && !invalid {
		return nil, err
	}
	result := &github.Check{Name: f.check, Commit: commit, Annotations: annotate(problems)}
	if invalid {
		result.Title = "The catalog has mistakes"
		result.Summary = "Each is marked at its line, and `bot catalog check " + f.path + "` lists them all. If this is merged, the last good catalog stays in force."
		return result, nil
	}

	// Its changes were laid over the last good files, but a merge lays them over the broken ones.
	if blocking := slices.DeleteFunc(filefmt.PathsIn(f.problem), func(path string) bool {
		return slices.ContainsFunc(changes, func(c github.Change) bool { return c.Path == path || c.Previous == path })
	}); len(blocking) > 0 {
		result.Title, result.Warns = "This change is valid, but "+blocking[0]+" blocks it", true
		result.Summary = "A file with a mistake has been merged. Until it is fixed or removed, no later change to the catalog takes effect.\n"
		for _, path := range blocking {
			result.Summary += fmt.Sprintf("\n- [`%s`](/%s/blob/HEAD/%s)", path, repo.Name, (&url.URL{Path: path}).EscapedPath())
		}
		return result, nil
	}

	complete, err := Backtest(ctx, db, f.appliesTo, &test)
	if err != nil {
		return nil, err
	}
	result.Title, result.Warns = "The catalog is valid. "+test.Headline(), test.Leaving() > 0
	result.Summary, err = test.Markdown(ctx, time.Now().Add(previewBudget))
	result.Summary += f.note
	if !complete {
		result.Summary += " **There was no time to try every stored issue.**"
	}
	return result, step.Wrap("writing the check's summary", err)
}

// asMerged returns the repository's last good files with a pull request's changes.
// The commit's own tree would not do: it lacks what was merged since it branched.
func (s *Syncer) asMerged(ctx context.Context, repo store.Repository, f folder, commit string, changes []github.Change) ([]catalog.File, error) {
	if len(changes) > maxProposedFiles {
		return nil, filefmt.Problems{{Path: changes[0].Path, Line: 1, Message: fmt.Sprintf("over %d known bugs change at once; split the pull request", maxProposedFiles)}}
	}
	kept := slices.DeleteFunc(slices.Clone(f.good), func(f catalog.File) bool {
		return slices.ContainsFunc(changes, func(c github.Change) bool { return c.Path == f.Path || c.Renamed() && c.Previous == f.Path })
	})

	changes = slices.DeleteFunc(slices.Clone(changes), func(c github.Change) bool { return c.Removed() || !f.has(c.Path) })
	changed := make([]catalog.File, len(changes))
	var fetches errgroup.Group
	fetches.SetLimit(4)
	for i, c := range changes {
		fetches.Go(func() error {
			file, err := s.app.Installation(repo.InstallationID).File(ctx, repo.Name, c.Path, commit)
			if err != nil {
				return fmt.Errorf("fetching a file: %w", err)
			}
			changed[i] = catalog.File{Path: c.Path, Source: filefmt.StorableText(file.Content)}
			return catalog.CheckSize(c.Path, int64(file.Size))
		})
	}
	err := fetches.Wait()
	return slices.Concat(kept, changed), err
}

// Backtest tries the stored issues of some repositories, for a few seconds at most.
func Backtest(ctx context.Context, db store.DB, repos []store.Repository, test *check.Backtest) (complete bool, err error) {
	for _, repo := range repos {
		test.Add(check.Repo{Name: repo.Name, Settings: repo.Settings(), Own: repo.Own.Files, Tracker: db.Tracker(repo.ID)})
	}
	// The queries do not get this context, since to cancel one closes its connection.
	budget, cancel := context.WithTimeout(ctx, pace.WorkBudget)
	defer cancel()

	withUnrelated := test.ReachesUnrelated()
	for after := (github.IssueRef{}); ; {
		texts, err := db.Texts(ctx, store.ScopeOf(repos...), after, withUnrelated)
		if err != nil {
			return false, fmt.Errorf("loading the issues' texts: %w", err)
		}
		if len(texts) == 0 {
			return true, nil
		}
		for _, text := range texts {
			after = text.IssueRef
			concerned, err := test.Concerns(budget, text.Filing(), report.Parse(text.Source), text.Bug, text.Signature)
			if err != nil {
				return false, ctx.Err()
			}
			if !concerned {
				continue
			}
			issue, err := db.Issue(ctx, text.IssueRef)
			if err != nil {
				return false, fmt.Errorf("loading #%d: %w", text.Number, err)
			}
			if err := test.Try(ctx, issue.Snapshot); err != nil {
				return false, fmt.Errorf("trying the change: %w", err)
			}
		}
	}
}
