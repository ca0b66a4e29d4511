package catalogsync

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// maxProposedFiles is as many as one job has time to fetch.
const maxProposedFiles = 100

// CheckCatalog reports on a pull request that changes signatures. They are only
// data here: nothing of them is put in force.
func (s *Syncer) CheckCatalog(ctx context.Context, job store.CatalogCheckJob) error {
	return s.checkPull(ctx, store.CheckJob(job), s.catalogCheck)
}

func inCatalog(path string) bool {
	return strings.HasPrefix(path, catalogFolder+"/") && catalog.IsSignaturePath(path)
}

func (s *Syncer) catalogCheck(ctx context.Context, db store.DB, repo store.Repository, commit string, changes []github.Change) (*github.Check, error) {
	changes = slices.DeleteFunc(changes, func(c github.Change) bool { return !inCatalog(c.Path) && !inCatalog(c.Previous) })
	if len(changes) == 0 {
		return nil, nil
	}
	source, err := db.CatalogSource(ctx)
	if err != nil {
		return nil, err
	}
	var test check.Backtest
	files, err := s.asMerged(ctx, repo, source.Files, commit, changes)
	if err == nil {
		test.After, err = check.Vet(catalog.Overlay(source.Base, files))
	}
	problems, invalid := errors.AsType[filefmt.Problems](err)
	if err != nil && !invalid {
		return nil, err
	}
	result := &github.Check{Name: "Dejaplan catalog", Commit: commit, Annotations: annotate(problems)}
	if invalid {
		result.Title = "The catalog has mistakes"
		result.Summary = "Each is marked at its line, and `bot catalog check catalog` lists them all. If this is merged, the last good catalog stays in force."
		return result, nil
	}

	// Its changes were laid over the last good files, but a merge lays them over the broken ones.
	if blocking := slices.DeleteFunc(filefmt.PathsIn(source.Problem), func(path string) bool {
		return slices.ContainsFunc(changes, func(c github.Change) bool { return c.Path == path || c.Previous == path })
	}); len(blocking) > 0 {
		result.Title, result.Warns = "This change is valid, but "+blocking[0]+" blocks it", true
		result.Summary = "A file with a mistake has been merged. Until it is mended or removed, no later change to the catalog takes effect.\n"
		for _, path := range blocking {
			result.Summary += fmt.Sprintf("\n- [`%s`](/%s/blob/HEAD/%s)", path, repo.Name, (&url.URL{Path: path}).EscapedPath())
		}
		return result, nil
	}

	if test.Before, err = s.InForce(ctx, db); err != nil {
		return nil, err
	}
	repos, err := db.Repositories(ctx, 0)
	if err != nil {
		return nil, err
	}
	showable := slices.DeleteFunc(repos, func(r store.Repository) bool { return r.Private && r.ID != repo.ID })
	complete, err := Backtest(ctx, db, store.ScopeOf(showable...), &test)
	result.Title, result.Warns = "The catalog is valid. "+test.Headline(), test.Leaving() > 0
	result.Summary = test.Markdown() + "Issues of other repositories are counted only if those are public."
	if !complete {
		result.Summary += " **There was no time to try every stored issue.**"
	}
	return result, err
}

// asMerged returns the repository's last good files with a pull request's changes.
// The commit's own tree would not do: it lacks what was merged since it branched.
func (s *Syncer) asMerged(ctx context.Context, repo store.Repository, good []catalog.File, commit string, changes []github.Change) ([]catalog.File, error) {
	if len(changes) > maxProposedFiles {
		return nil, filefmt.Problems{{Path: changes[0].Path, Line: 1, Message: fmt.Sprintf("over %d signatures change at once; split the pull request", maxProposedFiles)}}
	}
	kept := slices.DeleteFunc(good, func(f catalog.File) bool {
		return slices.ContainsFunc(changes, func(c github.Change) bool { return c.Path == f.Path || c.Renamed() && c.Previous == f.Path })
	})

	changes = slices.DeleteFunc(slices.Clone(changes), func(c github.Change) bool { return c.Removed() || !inCatalog(c.Path) })
	changed := make([]catalog.File, len(changes))
	var fetches errgroup.Group
	fetches.SetLimit(4)
	for i, c := range changes {
		fetches.Go(func() error {
			file, err := s.app.Installation(repo.InstallationID).File(ctx, repo.Name, c.Path, commit)
			if err != nil {
				return err
			}
			changed[i] = catalog.File{Path: c.Path, Source: filefmt.StorableText(file.Content)}
			return catalog.CheckSize(c.Path, int64(file.Size))
		})
	}
	err := fetches.Wait()
	return slices.Concat(kept, changed), err
}
