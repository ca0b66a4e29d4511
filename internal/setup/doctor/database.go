package doctor

import (
	"context"
	"errors"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/embedded"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Database checks the database and its migrations, reports the problems that the service has recorded there, and
// returns what it holds.
func (r *Report) Database(ctx context.Context, url string) store.Inspection {
	var problems []admin.Problem
	found, err := store.Inspect(ctx, url, func(db store.DB) (err error) {
		problems, err = admin.AllProblems(ctx, db)
		return err
	})
	switch {
	case errors.Is(err, store.ErrSharedSessions):
		r.Fail("database", err.Error(), "change the pooler's mode, or DATABASE_URL")
		return found
	case err != nil:
		r.Fail("database", err.Error(), "check DATABASE_URL, and that PostgreSQL is running and lets this machine in")
		return found
	case found.Server < embedded.OldestMajor:
		r.Fail("database", fmt.Sprintf("PostgreSQL %d is too old", found.Server), fmt.Sprintf("use %d or later", embedded.OldestMajor))
	default:
		r.ok("database", "PostgreSQL %d answers", found.Server)
	}

	switch {
	case found.Schema > found.Latest:
		r.Fail("migrations", fmt.Sprintf("the database has schema %d, and this build knows only up to %d", found.Schema, found.Latest),
			"run the newer build, or restore the backup from before the upgrade")
	case found.Schema < found.Latest && !found.MayCreate:
		r.Fail("migrations", "the database's user may not create tables", "make that user the owner of the database")
	case found.Schema < found.Latest:
		r.warn("migrations", fmt.Sprintf("the database has schema %d of %d", found.Schema, found.Latest), `take a backup, and start "bot serve", which migrates it`)
	default:
		r.ok("migrations", "schema %d is the latest", found.Schema)
	}
	for _, p := range problems {
		grade := Failed
		if p.Kind == admin.Paused || p.Kind == admin.Suspended {
			grade = Warning // Someone chose it, so nothing is broken.
		}
		r.Findings = append(r.Findings, Finding{grade, string(p.Kind), p.Describe(), p.Remedy})
	}
	return found
}

// Catalog checks a catalog that was loaded, with some error, and what the service
// made of the one in a repository.
func (r *Report) Catalog(own *catalog.Catalog, err error, repo string, found store.Inspection) {
	switch state := found.Catalog; {
	case err != nil:
		r.Fail("catalog", err.Error(), `correct the files in CATALOG_DIR; "bot catalog check DIR" checks them`)
	case repo == "":
		r.ok("catalog", "%d known bugs; CATALOG_REPO is not set", len(own.Signatures()))
	case state.Repository != repo:
		r.warn("catalog", repo+" has not been read yet", `start "bot serve" with this CATALOG_REPO`)
	case state.Problem == "": // Database has reported any.
		r.ok("catalog", "revision %s is in force, with %s", state.Revision, repo)
	}
}
