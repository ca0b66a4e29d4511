package view

import (
	"context"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/catalog"
)

// An origin is the catalog's repository, as far as a person may know of it.
type origin struct {
	admin.Catalog

	branch string
	// own are the files that came from it.
	own []catalog.File
	// hidden is set if it is private, and not in view. Its name, its mistakes and
	// its files are then left out, and so are its signatures until they match.
	hidden bool
}

func (v View) loadOrigin(ctx context.Context) (o origin, err error) {
	o.Catalog, err = admin.LoadCatalog(ctx, v.db)
	if err != nil || o.Repository == "" {
		return o, err
	}
	o.own, err = v.db.SourceFiles(ctx)
	if err != nil {
		return o, fmt.Errorf("listing the catalog's files: %w", err)
	}
	repo, err := v.db.RepositoryNamed(ctx, o.Repository)
	o.branch = repo.DefaultBranch
	if err != nil || repo.Private && !v.scope().Has(repo.ID) {
		o.hidden, o.Repository, o.branch = true, "", ""
		if o.Problem != "" {
			o.Problem = `its repository is not one that you can see; the operator's "bot status" says what is wrong`
		}
	}
	return o, unlessMissing(err)
}

func (o origin) has(id string) bool {
	return slices.ContainsFunc(o.own, func(f catalog.File) bool { return f.ID() == id })
}

func (o origin) hides(id string) bool { return o.hidden && o.has(id) }
