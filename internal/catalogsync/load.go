package catalogsync

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// catalogFolder is where the catalog's repository keeps its signatures.
const catalogFolder = "catalog"

// Start puts this replica's own catalog in force, under the last good files from the
// catalog's repository, and has that repository read again.
func (s *Syncer) Start(ctx context.Context, own *catalog.Catalog) error {
	base := own.Files()
	return s.store.Tx(ctx, func(tx store.DB) error {
		files, err := tx.SetCatalogRepository(ctx, s.repo, base)
		if err != nil {
			return fmt.Errorf("naming the catalog's repository: %w", err)
		}
		if s.repo != "" {
			if err := tx.Jobs().Enqueue(ctx, jobs.LiveQueue, jobs.Catalog{}); err != nil {
				return err
			}
		}
		signatures := own
		if len(files) > 0 {
			signatures, err = catalog.New(catalog.Overlay(base, files))
		}
		if err != nil {
			// Going on without them would retract every comment that rests on them.
			return fmt.Errorf("this build cannot read the known bugs that another stored from %s; run that build, or unset CATALOG_REPO: %w", s.repo, err)
		}
		s.catalog.Store(signatures)
		return publish(ctx, tx, signatures)
	})
}

// publish puts a catalog in force. If that is a change, or if the stored issues were decided
// with another parser or other weights, it has them judged again.
func publish(ctx context.Context, tx store.DB, signatures *catalog.Catalog) error {
	previous, err := tx.RevisionInForce(ctx)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return step.Wrap("asking which catalog is in force", err)
	}
	if err := tx.PublishCatalog(ctx, signatures); err != nil || previous == "" {
		return step.Wrap("publishing the catalog", err)
	}
	if outdated, err := tx.DecidedByAnotherBuild(ctx); err != nil || !outdated && previous == signatures.Revision() {
		return step.Wrap("looking for another build's decisions", err)
	}
	return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Rejudge{Revision: signatures.Revision()})
}

// LoadCatalog puts the default branch of the catalog's repository in force. If
// anything is wrong with it, the last good one stays.
func (s *Syncer) LoadCatalog(ctx context.Context, _ jobs.Catalog) error {
	if s.repo == "" {
		return nil
	}
	db, err := s.store.LockCatalog(ctx)
	if err != nil {
		return fmt.Errorf("locking the catalog: %w", err)
	}
	defer db.Release(ctx)
	source, err := db.CatalogSource(ctx)
	if err != nil {
		return fmt.Errorf("loading the state of the catalog's repository: %w", err)
	}
	reject := func(tree, problem string) error {
		if problem != source.Problem {
			s.log.Error("catalog rejected; the last good one stays in force", "repo", s.repo, "problem", problem)
		}
		source.Tree, source.Problem = tree, problem
		return db.SaveCatalogSource(ctx, source)
	}

	repo, err := db.RepositoryNamed(ctx, s.repo)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return reject("", "the App has not heard from this repository; install it there or, if it is installed, push a commit")
	case err != nil:
		return fmt.Errorf("loading the catalog's repository: %w", err)
	case repo.Suspended:
		return reject("", "the App is suspended in this repository; unsuspend it there")
	}
	if err := pace.AwaitLimit(repo); err != nil {
		return err
	}
	tree, err := s.app.Installation(repo.InstallationID).Folder(ctx, repo.Name, catalogFolder)
	switch {
	case github.Missing(err), github.Refused(err, http.StatusForbidden), github.Refused(err, http.StatusMovedPermanently):
		return reject("", fmt.Sprintf("its contents cannot be read (%v); check its name, and let the App read contents", err))
	case err != nil, tree == source.Tree && tree != "" && source.Problem == "":
		return s.pacer.ObeyLimit(ctx, db.DB, repo, err)
	case tree == "" && len(source.Files) > 0:
		return reject("", "its default branch no longer has a catalog folder; to remove every known bug, leave a README there")
	}

	inForce, err := s.InForce(ctx, db.DB)
	if err != nil {
		return err
	}
	var signatures *catalog.Catalog
	files, err := s.fetchTree(ctx, db.DB, repo, tree)
	if err == nil {
		signatures, err = check.VetChange(ctx, inForce, catalog.Overlay(source.Base, files))
	}
	if problems, invalid := errors.AsType[filefmt.Problems](err); invalid {
		return reject(tree, problems.Error())
	} else if err != nil {
		return s.pacer.ObeyLimit(ctx, db.DB, repo, err)
	}
	return db.Tx(ctx, func(tx store.DB) error {
		if err := tx.SaveCatalogSource(ctx, store.CatalogSource{Tree: tree, Files: files}); err != nil {
			return fmt.Errorf("saving the state of the catalog's repository: %w", err)
		}
		if now, err := tx.CatalogSource(ctx); err != nil {
			return fmt.Errorf("loading the state of the catalog's repository: %w", err)
		} else if !slices.Equal(now.Base, source.Base) {
			return pace.LockWait // Another build has started meanwhile.
		}
		return publish(ctx, tx, signatures)
	})
}

// fetchTree returns the signature files in a git tree. When there are too many
// for one job, it keeps what it has and asks to be run again.
func (s *Syncer) fetchTree(ctx context.Context, db store.DB, repo store.Repository, tree string) (files []catalog.File, err error) {
	if tree == "" {
		return nil, nil
	}
	client, deadline := s.app.Installation(repo.InstallationID), time.Now().Add(pace.WorkBudget)
	entries, err := client.Files(ctx, repo.Name, tree)
	if err != nil {
		return nil, fmt.Errorf("listing the catalog's files: %w", err)
	}
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.SHA
	}
	sources, err := db.KeepBlobs(ctx, ids)
	if err != nil {
		return nil, fmt.Errorf("loading the files that were fetched before: %w", err)
	}
	for _, e := range entries {
		path := catalogFolder + "/" + e.Path
		if !catalog.IsSignaturePath(path) {
			continue
		}
		if err := catalog.CheckSize(path, int64(e.Size)); err != nil {
			return nil, err
		}
		if _, fetched := sources[e.SHA]; !fetched {
			content, err := client.Blob(ctx, repo.Name, e.SHA)
			if err != nil {
				return nil, fmt.Errorf("fetching a signature: %w", err)
			}
			sources[e.SHA] = filefmt.StorableText(content)
			if err := db.SaveBlob(ctx, e.SHA, sources[e.SHA]); err != nil {
				return nil, fmt.Errorf("saving a signature: %w", err)
			}
			if time.Now().After(deadline) {
				return nil, pace.LockWait
			}
		}
		files = append(files, catalog.File{Path: path, Source: sources[e.SHA]})
	}
	return files, nil
}
