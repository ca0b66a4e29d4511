package store_test

import (
	"database/sql"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/google/go-cmp/cmp"
	"github.com/pressly/goose/v3"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/migrations"
)

// released returns a database with the rows of schema 3, migrated to some later one.
func released(t *testing.T, schema int64) (url string, db *sql.DB) {
	t.Helper()
	url = pgtest.New(t)
	db, err := sql.Open("pgx", url)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
	must(t, err)
	_, err = provider.UpTo(t.Context(), 3)
	must(t, err)
	dump, err := os.ReadFile("testdata/schema3.sql")
	must(t, err)
	_, err = db.ExecContext(t.Context(), string(dump))
	must(t, err)
	_, err = provider.UpTo(t.Context(), schema)
	must(t, err)
	return url, db
}

func TestUndecidedIssuesWerePassedOverUnlessAJobIsDue(t *testing.T) {
	t.Parallel()
	url, _ := released(t, 6)
	pool, err := pgxpool.New(t.Context(), url)
	must(t, err)
	defer pool.Close()
	queue, err := rivermigrate.New(riverpgxv5.New(pool), nil)
	must(t, err)
	_, err = queue.Migrate(t.Context(), rivermigrate.DirectionUp, nil)
	must(t, err)
	var repo int64
	must(t, pool.QueryRow(t.Context(), `
		WITH undecided AS (DELETE FROM decisions WHERE number IN (21838, 21839) RETURNING repository_id, number)
		INSERT INTO river_job (kind, max_attempts, args) SELECT 'reconcile', 1, to_jsonb(undecided) FROM undecided WHERE number = 21839
		RETURNING (args ->> 'repository_id')::bigint`).Scan(&repo))

	s, err := store.Open(t.Context(), url, 1)
	must(t, err)
	defer s.Close()
	for number, want := range map[int]bool{21838: true, 21839: false} {
		if issue, err := s.Issue(t.Context(), github.IssueRef{RepositoryID: repo, Number: number}); err != nil || issue.NewlyFiled == want {
			t.Errorf("#%d: newly filed is %v, with %v", number, issue.NewlyFiled, err)
		}
	}
}

func TestAnOldDatabaseCanBeSearched(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	url, _ := released(t, 3)
	s, err := store.Open(ctx, url, 1)
	must(t, err)
	defer s.Close()

	repos, err := s.Repositories(ctx, 0)
	must(t, err)
	want := map[string]string{
		"": "[21844 21842 21841 21840 21839 21838]", "is:answered verdict:fixed version:3.50": "[21838]", "retention is:duplicate": "[21840]",
		"judged:disagreement": "[21841]", "is:mentioned": "[21842]", "held:approval": "[21844]",
	}
	got := map[string]string{}
	for text := range want {
		q, err := query.Parse(text, time.Now())
		must(t, err)
		reports, err := s.Search(store.ScopeOf(repos...), q).Page(ctx, 0, 10)
		must(t, err)
		var numbers []int
		for _, r := range reports {
			numbers = append(numbers, r.Number)
		}
		got[text] = fmt.Sprint(numbers)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if issue, err := s.Issue(ctx, github.IssueRef{RepositoryID: repos[0].ID, Number: 21841}); err != nil || !issue.Commands.Fold().Correction.Wrong {
		t.Errorf("got the correction %+v, %v", issue.Commands, err)
	}
}

func TestLabelsOfTheFirstReleaseGetTheirRoles(t *testing.T) {
	t.Parallel()
	url, old := released(t, 8)
	var id int64
	must(t, old.QueryRowContext(t.Context(), `
		WITH settings AS (UPDATE settings SET source = 'labels: {fix-released: Fixed}')
		UPDATE labels SET name = 'fixed', state = 'declined' WHERE (number, name) = (21838, 'fix-released') RETURNING repository_id`).Scan(&id))

	s, err := store.Open(t.Context(), url, 1)
	must(t, err)
	defer s.Close()
	issue, err := s.Issue(t.Context(), github.IssueRef{RepositoryID: id, Number: 21838})
	must(t, err)
	for name, want := range map[string]policy.BotLabel{
		"fixed":             {State: policy.Declined, Role: advice.FixReleased},
		"inconsistent-plan": {State: policy.Ours, Role: advice.InconsistentPlan},
	} {
		if got := issue.Bot.Labels[name]; got != want {
			t.Errorf("the label %s is %+v, want %+v", name, got, want)
		}
	}
}
