package store_test

import (
	"errors"
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// fileLookAlike stores and decides a report, as the service does.
func fileLookAlike(t *testing.T, db store.DB, number int) *classify.Decision {
	t.Helper()
	at := time.Unix(int64(number), 0)
	_, err := db.SaveIssue(t.Context(), repo.ID, store.Arrival{}, github.Issue{Number: number, Body: rt.Uncatalogued, CreatedAt: at, UpdatedAt: at})
	must(t, err)
	issue, err := db.Issue(t.Context(), github.IssueRef{RepositoryID: repo.ID, Number: number})
	must(t, err)
	d, err := triage.Decider{Catalog: &catalog.Catalog{}, Tracker: db.Tracker(repo.ID)}.Preview(t.Context(), issue.Snapshot)
	must(t, err)
	_, err = db.SaveOutcome(t.Context(), issue, triage.Outcome{Decided: d})
	must(t, err)
	return d.Decision
}

// growCluster copies #2, a duplicate of #1, until there are so many reports.
func growCluster(t *testing.T, s *store.Store, size int) {
	t.Helper()
	for _, table := range []string{"issues", "decisions", "issue_keys", "reports"} {
		_, err := s.Pool.Exec(t.Context(), fmt.Sprintf(`
			SET LOCAL session_replication_role = replica; -- No checks of keys, to be quick.
			INSERT INTO %[1]s SELECT copy.* FROM %[1]s t, generate_series(3, %[2]d) AS n,
				jsonb_populate_record(t, jsonb_build_object('number', n, 'created_at', to_timestamp(n))) AS copy
			WHERE t.number = 2 ON CONFLICT DO NOTHING`, table, size))
		must(t, err)
	}
}

func TestRowsReadForAReportDoNotGrowWithItsCluster(t *testing.T) {
	t.Parallel()
	// PostgreSQL may plan before it has any statistics or after, and keeps a plan while a table grows.
	for name, c := range map[string]struct{ first, later string }{
		"new":                 {"", "DISCARD PLANS"},
		"analysed":            {"", "ANALYZE; DISCARD PLANS"},
		"planned while small": {"ANALYZE", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t)
			must(t, s.PublishCatalog(t.Context(), &catalog.Catalog{}))
			// A plan belongs to its connection.
			db, err := s.LockCatalog(t.Context())
			must(t, err)
			defer db.Release(t.Context())
			must(t, db.Exec(t.Context(), `SET plan_cache_mode = force_generic_plan`))
			fileLookAlike(t, db.DB, 1)
			must(t, db.Exec(t.Context(), c.first))
			fileLookAlike(t, db.DB, 2)

			rowsRead := func(size int) (rows map[string]int) {
				growCluster(t, s, size)
				must(t, db.Tx(t.Context(), func(tx store.DB) error {
					must(t, tx.Exec(t.Context(), c.later))
					before, errBefore := tx.RowsRead(t.Context())
					if d := fileLookAlike(t, tx, size+1); d.DuplicateOf == nil || d.DuplicateOf.Number != 1 {
						t.Errorf("got the original %+v", d.DuplicateOf)
					}
					after, errAfter := tx.RowsRead(t.Context())
					for name := range after {
						after[name] -= before[name]
					}
					maps.DeleteFunc(after, func(_ string, n int) bool { return n == 0 })
					rows = after
					return errors.Join(errBefore, errAfter)
				}))
				return rows
			}
			small, large := rowsRead(1000), rowsRead(10000)
			if small["decisions_pkey"]+small["decisions"] == 0 {
				t.Error("no decision was read")
			}
			for name, rows := range large {
				if rows >= 1000 || rows > small[name]+5 {
					t.Errorf("a report reads %d rows of %s in a cluster of 1,000, and %d in one of 10,000", small[name], name, rows)
				}
			}
		})
	}
}
