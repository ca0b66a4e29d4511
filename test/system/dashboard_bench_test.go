package system_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// fill stores five years of issues of about 2 KB, and decides every tenth, which
// shows one of the known bugs or of 2,000 others. One report in five mentions a workaround.
func (w *world) fill(repos map[string]*fakehub.Repo, perRepo int) {
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // The data is meant to repeat.
	words, bugs := rand.NewZipf(random, 1.1, 2, 20_000), rand.NewZipf(random, 1.1, 3, 1999)
	signatures, ctx := w.config.Catalog.Signatures(), w.Context()
	body := func(number int) string {
		var text strings.Builder
		for range 250 {
			fmt.Fprintf(&text, "word%d ", words.Uint64())
		}
		bug, provider := bugs.Uint64(), "google"
		output := rt.Result(fmt.Sprintf("google_service%d_thing%d", bug%90, bug%700), rt.Changed(fmt.Sprint(".field", bug), "a", "A"))
		if s := signatures[int(bug)%len(signatures)]; random.IntN(2) == 0 { //nolint:gosec // It is under 2,000.
			output, provider = s.FirstMatch(), s.Providers[0]
		}
		if age := 250 * number / perRepo; number%10 == 0 {
			text.WriteString("\n\n" + rt.Versions(fmt.Sprintf("1.%d.%d", age/20, random.IntN(8)), provider, fmt.Sprintf("%d.%d.0", 3+age/60, age%60)) + output)
		}
		if number%50 == 0 {
			text.WriteString("\nIt works if I apply twice.")
		}
		return text.String()
	}
	for name, repo := range repos {
		_, err := w.store.SaveRepository(ctx, w.installation.ID, github.Repository{ID: repo.ID, FullName: name}, time.Now())
		w.must(err)
		issues := make([]github.Issue, perRepo)
		for i := range issues {
			filed := time.Now().Add(-5 * 365 * 24 * time.Hour / time.Duration(perRepo) * time.Duration(perRepo-i))
			issues[i] = github.Issue{
				Number: i + 1, URL: fmt.Sprint("https://github.com/", name, "/issues/", i+1), Title: "It fails", Body: body(i + 1),
				CreatedAt: filed, UpdatedAt: filed, State: []string{"open", "closed", "closed"}[i%3], Labels: []github.Label{{Name: "inconsistent-plan"}},
			}
		}
		for _, issue := range issues {
			_, err = w.store.SaveIssue(ctx, repo.ID, store.Arrival{}, issue)
			w.must(err)
		}
		// An original learns from its duplicates, and they get that from it the second time.
		for range 2 {
			for number := 10; number <= perRepo; number += 10 {
				if number == 3000 {
					w.analyse() // As autovacuum would, were this not so fast.
				}
				w.must(w.store.Tx(ctx, func(tx store.DB) error { return w.decide(tx, github.IssueRef{RepositoryID: repo.ID, Number: number}) }))
			}
		}
	}
	w.analyse()
}

func (w *world) analyse() {
	w.exec(`VACUUM ANALYZE`)
}

// decide does for one issue what the import does, without the queue.
func (w *world) decide(tx store.DB, ref github.IssueRef) error {
	issue, err := tx.Issue(w.Context(), ref)
	w.must(err)
	d, err := triage.Decider{Catalog: w.config.Catalog, Tracker: tx.Tracker(ref.RepositoryID)}.Preview(w.Context(), issue.Snapshot)
	w.must(err)
	_, err = tx.SaveOutcome(w.Context(), issue, triage.Outcome{Decided: d, Plan: policy.Result{Hold: policy.History}})
	return err
}

// BenchmarkPages gives each page's 95th percentile with 100,000 stored issues.
func BenchmarkPages(b *testing.B) {
	w := buildWorld(b, func(c *service.Config) { c.Dashboard.RightsTTL = 3 * time.Minute })
	repos := map[string]*fakehub.Repo{googleRepo: w.repo}
	for _, name := range []string{"acme/a", "acme/b", "acme/c"} {
		repos[name] = w.installation.AddRepo(name)
	}
	w.fill(repos, 25_000)
	v := w.signIn("maintainer")
	b.Logf("Review has %d suggestions", v.review("").Suggestions)
	search := func(text string) string { return "/issues?q=" + url.QueryEscape(text) }
	for _, page := range [][2]string{
		{"overview", "/"},
		{"review", "/review"},
		{"review_links", "/review?links=true"},
		{"review_filtered", "/review?q=label:inconsistent-plan"},
		{"issues", "/issues"},
		{"issues_last_page", "/issues?q=sort:version&page=200"},
		{"issues_filtered", search("verdict:new resource:google_service* version:>=5.0 since:3y -is:closed word7 word20")},
		{"issues_common_word", search("provider")},
		{"issues_common_phrase", search(`"inconsistent result" -word900`)},
		{"issue", "/issues/acme/a/24990"},
		{"waiting", "/waiting"},
		{"bugs", "/bugs"},
		{"bugs_uncatalogued", "/bugs?catalog=false"},
		{"bug", "/bugs/aws-asg-availability-zones-unknown"},
		{"try", "/try"},
		{"status", "/status"},
	} {
		b.Run(page[0], func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				for range 40 {
					began := time.Now()
					if r := v.get(page[1]); r.status != http.StatusOK || r.url.Path == "/signin" {
						b.Fatalf("got %d from %s", r.status, r.url)
					}
					times = append(times, time.Since(began))
				}
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
