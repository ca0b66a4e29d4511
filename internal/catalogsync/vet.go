package catalogsync

import (
	"context"
	"errors"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A vetter builds a catalog with some files, and checks it.
type vetter func(context.Context, []catalog.File) (*catalog.Catalog, error)

// inTime vets files that anyone may have written. If time runs out, that is their mistake, and
// is marked at a path. Were it the job's failure, they would take a worker again at every retry.
func (vet vetter) inTime(ctx context.Context, files []catalog.File, path string) (*catalog.Catalog, error) {
	budget, cancel := context.WithTimeout(ctx, pace.WorkBudget)
	defer cancel()
	c, err := vet(budget, files)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, filefmt.Problems{{Path: path, Line: 1, Message: fmt.Sprintf(
			"checking these signatures takes too long (over %s); shorten their examples, or simplify their patterns", pace.WorkBudget)}}
	}
	return c, err
}

// ownVetter vets a repository's own signatures, on top of a base.
func ownVetter(repo store.Repository, base *catalog.Catalog) vetter {
	return func(ctx context.Context, files []catalog.File) (*catalog.Catalog, error) {
		return check.VetOwn(ctx, repo.Catalog(base), base, files)
	}
}
