package system_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/migrations"
)

// A release is one whose data is in testdata.
type release struct {
	name    string
	schema  int64
	written time.Time
}

var (
	release1       = release{"release1", 8, time.Date(2026, time.December, 29, 5, 0, 0, 0, time.UTC)}
	release2Queued = release{"release2_queued", 14, time.Date(2026, time.December, 30, 12, 0, 0, 0, time.UTC)}
	release2       = release{"release2", 14, time.Date(2026, time.December, 30, 7, 0, 0, 0, time.UTC)}
)

// readRelease reads a file of a release's data, with its times moved so that it was written
// two hours ago, and its addresses moved to the stand-in.
func (w *world) readRelease(r release, ending string, now time.Time) string {
	data, err := os.ReadFile("testdata/" + r.name + ending)
	w.must(err)
	data = bytes.ReplaceAll(data, []byte("https://github.example"), []byte(w.hub.URL))
	shift := now.Add(-2 * time.Hour).Sub(r.written).Truncate(time.Second)
	return regexp.MustCompile(`202\d-\d\d-\d\d[ T]\d\d:\d\d:\d\d`).ReplaceAllStringFunc(string(data), func(text string) string {
		layout := "2006-01-02" + text[10:11] + "15:04:05"
		at, err := time.Parse(layout, text)
		w.must(err)
		return at.Add(shift).Format(layout)
	})
}

// loadRelease puts a release's data in a new database and in the stand-in, and
// returns the issues by what had happened to them.
func (w *world) loadRelease(r release) (*sql.DB, map[string]*fakehub.Issue) {
	now := time.Now()
	w.config.DatabaseURL = pgtest.New(w)
	db, err := sql.Open("pgx", w.config.DatabaseURL)
	w.must(err)
	w.Cleanup(func() { w.must(db.Close()) })
	ours, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
	w.must(err)
	_, err = ours.UpTo(w.Context(), r.schema)
	w.must(err)
	pool, err := pgxpool.New(w.Context(), w.config.DatabaseURL)
	w.must(err)
	defer pool.Close()
	queue, err := rivermigrate.New(riverpgxv5.New(pool), nil)
	w.must(err)
	_, err = queue.Migrate(w.Context(), rivermigrate.DirectionUp, nil)
	w.must(err)
	_, err = db.ExecContext(w.Context(), w.readRelease(r, ".sql", now))
	w.must(err)

	var states map[string]struct {
		Number int
		State  fakehub.State
	}
	w.must(json.Unmarshal([]byte(w.readRelease(r, ".json", now)), &states))
	issues := map[string]*fakehub.Issue{}
	for name, s := range states {
		var id int64
		w.must(db.QueryRowContext(w.Context(), `
			SELECT github_id FROM issues WHERE number = $1
			UNION ALL SELECT (payload #>> '{issue,id}')::bigint FROM deliveries WHERE payload IS NOT NULL LIMIT 1`, s.Number).Scan(&id))
		issues[name] = w.repo.Restore(s.Number, id, s.State)
	}
	return db, issues
}

func (w *world) rowsByTable(db *sql.DB) (rows map[string][]map[string]json.RawMessage) {
	var tables, all []byte
	w.must(db.QueryRowContext(w.Context(), `
		SELECT string_agg(format('SELECT %L, (SELECT coalesce(jsonb_agg(t), ''[]'') FROM %1$I t)', tablename), ' UNION ALL ')
		FROM pg_tables WHERE schemaname = 'public'`).Scan(&tables))
	w.must(db.QueryRowContext(w.Context(), `SELECT jsonb_object_agg(name, content) FROM (`+string(tables)+`) AS t (name, content)`).Scan(&all))
	w.must(json.Unmarshal(all, &rows))
	return rows
}

// reshaped lists, by table, the columns that a migration has dropped or given another form.
// What they said is checked by how the bot behaves after the upgrade.
var reshaped = map[string][]string{
	"issues":      {"withheld", "withheld_by", "approved", "commanded", "news_at", "closing"},
	"corrections": {"wrong", "signature", "ignored", "by_maintainer", "comment_id", "said_at"},
	"decisions":   {"text_digest", "known"},
	"releases":    {"imported"},
	"replies":     {"unanswered", "unsure_until"},
	"requests":    {"command"},
	"settings":    {"broken"},
}

// migrateWhole migrates a release's database, and checks that every other value is still there.
func (w *world) migrateWhole(db *sql.DB) {
	before := w.rowsByTable(db)
	s, err := store.Open(w.Context(), w.config.DatabaseURL, 1)
	w.must(err)
	s.Close()
	after := w.rowsByTable(db)
	after["orders"], after["requests"] = after["commands"], after["commands"]
	delete(before, "repository_labels") // It was a cache.

	for table, rows := range before {
		for _, row := range rows {
			maps.DeleteFunc(row, func(column string, value json.RawMessage) bool {
				return slices.Contains(reshaped[table], column) || string(value) == "null" || string(value) == `"-infinity"`
			})
			kept := slices.ContainsFunc(after[table], func(now map[string]json.RawMessage) bool {
				now = maps.Clone(now)
				maps.DeleteFunc(now, func(column string, _ json.RawMessage) bool { return row[column] == nil })
				return reflect.DeepEqual(now, row)
			})
			if !kept {
				w.Errorf("the table %s has lost %s", table, row)
			}
		}
	}
}

func (w *world) writesSinceUpgrade(issues map[string]*fakehub.Issue) map[string]string {
	writes := map[string]string{}
	for name, issue := range issues {
		for _, a := range slices.DeleteFunc(w.actions(issue), func(a store.Action) bool { return time.Since(a.StartedAt) > time.Hour }) {
			writes[name] = strings.TrimSpace(fmt.Sprint(writes[name], " ", a.Kind))
		}
	}
	return writes
}

func TestUpgradeFromTheSecondRelease(t *testing.T) {
	w := newWorld(t)
	w.stop()
	w.repo.Push(".github/dejaplan.yml", "release_notices: true")
	w.repo.Publish(fakehub.Release{Tag: "v6.29.1", PublishedAt: lastMonth()})
	db, issues := w.loadRelease(release2)
	w.migrateWhole(db)
	var published time.Time
	w.must(db.QueryRowContext(t.Context(), `SELECT published_at FROM releases WHERE tag = 'v6.30.0'`).Scan(&published))
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", PublishedAt: published})
	w.hub.Take()
	w.start()
	w.settle()
	w.expectNoFailedJobs()

	// Each comment is corrected in place, and once. What was sure stays, and a fix that is found only now is no news.
	want := map[string]string{
		"stranger's workaround": "edit_comment", "stranger's workaround, closed": "edit_comment", "deleted quotation": "edit_comment",
		"doubtful fix": "edit_comment edit_notice remove_label", "missed fix": "edit_comment add_labels",
	}
	if diff := cmp.Diff(want, w.writesSinceUpgrade(issues)); diff != "" {
		t.Errorf("the writes after the upgrade (-want +got):\n%s", diff)
	}
	for name, wrong := range map[string]string{
		"stranger's workaround": "workaround", "stranger's workaround, closed": "workaround", "deleted quotation": "hunter2", "doubtful fix": "6.30.0",
	} {
		if strings.Contains(told(issues[name]), wrong) {
			t.Errorf("%s is still told:\n%s", name, told(issues[name]))
		}
	}
	w.expect(issues["sure"], asFixed, "A maintainer describes a workaround")
	w.expect(issues["missed fix"], asFixed, upgradeTo630)
	w.expect(issues["fix by its tag"], asFixed, upgradeTo630)
	for name, kind := range map[string]learn.SuggestionKind{"doubtful fix": learn.SuggestsFix, "stranger's workaround": learn.SuggestsWorkaround} {
		record, err := w.store.Decision(t.Context(), w.ref(issues[name]))
		if err != nil || len(record.Suggestions) != 1 || record.Suggestions[0].Kind != kind {
			t.Errorf("%s has the suggestions %+v, %v", name, record.Suggestions, err)
		}
	}
}

func TestUpgradeFromTheSecondReleaseWithJobsQueued(t *testing.T) {
	w := newWorld(t)
	w.stop()
	db, issues := w.loadRelease(release2Queued)
	w.migrateWhole(db)
	s, err := store.Open(t.Context(), w.config.DatabaseURL, 1)
	w.must(err)
	w.config.Catalog, err = catalogsync.Published(t.Context(), s.DB)
	s.Close()
	w.must(err)
	w.start()
	w.settle()
	w.expectNoFailedJobs()

	// The only posts are the two that the old release still owed. An old missing_state report gets nothing.
	const first, retraction = "post_comment add_labels", "edit_comment remove_label remove_label"
	want := map[string]string{
		"queued": first, "edited": first, "told wrong": retraction + " react", "wrong on the dashboard": retraction, "linked": "edit_comment add_labels",
	}
	if diff := cmp.Diff(want, w.writesSinceUpgrade(issues)); diff != "" {
		t.Errorf("the writes after the upgrade (-want +got):\n%s", diff)
	}
	w.expect(issues["linked"], asFixed, upgradeTo630)
	w.expectWaiting(issues["missing state"])
	requests, err := w.store.Requests(t.Context(), w.ref(issues["ignored"]))
	if err != nil || len(requests) != 1 || requests[0].Command.String() != "/dejaplan ignore" || requests[0].State != store.RequestDone {
		t.Errorf("got the requests %+v, %v", requests, err)
	}
}

func TestUpgradeFromTheFirstRelease(t *testing.T) {
	w := newWorld(t)
	w.stop()
	db, issues := w.loadRelease(release1)
	w.migrateWhole(db)
	s, err := store.Open(t.Context(), w.config.DatabaseURL, 1)
	w.must(err)
	w.config.Catalog, err = catalogsync.Published(t.Context(), s.DB)
	s.Close()
	w.must(err)

	// The repository's cap of one write an hour is what had kept the jobs waiting. It is gone now.
	w.start()
	w.await("the jobs to finish", func() bool {
		w.exec(`UPDATE river_job SET state = 'available', scheduled_at = now() WHERE state = 'scheduled'`)
		return w.idle()
	})
	w.settle()
	w.expectNoFailedJobs()
	const first = "post_comment add_labels"
	want := map[string]string{
		"queued": first, "undecided": first, "delivered": first, "edited": first, "applied": first, "rechecked": first + " react",
		"followed up": "edit_comment add_labels remove_label remove_label", "told wrong": "edit_comment remove_label remove_label react",
	}
	if diff := cmp.Diff(want, w.writesSinceUpgrade(issues)); diff != "" {
		t.Fatalf("the writes after the upgrade (-want +got):\n%s", diff)
	}

	// What was held stays held, and what people said stays in force.
	for _, issue := range issues {
		issue.Comment("reporter", "Any news?")
	}
	w.settle()
	if diff := cmp.Diff(want, w.writesSinceUpgrade(issues)); diff != "" {
		t.Errorf("the writes after a comment on each issue (-want +got):\n%s", diff)
	}
	w.expectWaiting(issues["history"], issues["applied, then edited"], issues["observe mode"], issues["approve mode"], issues["label mode"])

	issues["hold label"].RemoveLabel("maintainer", "waiting-response")
	for _, name := range []string{"posted", "wrong", "ignored", "removed"} {
		issues[name].Edit("reporter", afterFix)
	}
	w.order(issues["linked"], "duplicate #7945")
	w.expect(issues["hold label"], asFixed, "please upgrade")
	w.expect(issues["posted"], asRepeat+" possible-regression", "may be a regression")
	w.expect(issues["wrong"], asNew, "no longer applies")
	w.expect(issues["ignored"], asFixed, "please upgrade")
	w.expect(issues["removed"], asRegression, "")
	w.expect(issues["linked"], asFixed, "please upgrade")
}
