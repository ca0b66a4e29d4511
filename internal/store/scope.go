package store

import (
	"slices"

	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A Scope is the ids of the repositories that someone may see. The empty one
// sees nothing.
type Scope []int64

// Has reports whether a repository is in s.
func (s Scope) Has(repositoryID int64) bool { return slices.Contains(s, repositoryID) }

// ScopeOf returns the scope that holds just the given repositories.
func ScopeOf(repos ...Repository) Scope {
	scope := make(Scope, len(repos))
	for i, repo := range repos {
		scope[i] = repo.ID
	}
	return scope
}

// Search returns a search, which has not run yet.
func (db DB) Search(scope Scope, q query.Query) search.Search { return search.New(db.conn, scope, q) }
