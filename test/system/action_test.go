package system_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/github"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

var (
	reportsFile = flag.String("reports", "", "labelled reports, as for cmd/fit, on which to compare the Action's links with the service's")
	crowd       = flag.Int("crowd", 0, "how many reports of other bugs to add to each of their trackers")
)

type filedReport struct {
	Repo      string    `json:"repo"`
	Number    int       `json:"number"`
	Title     string    `json:"title"`
	Body      string    `json:"body"`
	CreatedAt time.Time `json:"created_at"`
	ClosedAt  time.Time `json:"closed_at"`
}

// TestActionLinksAsTheServiceDoes also gives the figure in docs/dev/accuracy.md, with -reports and -v.
func TestActionLinksAsTheServiceDoes(t *testing.T) {
	w := newWorld(t)
	var reports []filedReport
	for n, body := range []string{rt.Uncatalogued, rt.ConfigID, rt.Uncatalogued, rt.Result("acme_thing", rt.Changed(".name", "A", "a")), rt.Uncatalogued} {
		reports = append(reports, filedReport{Repo: "acme/terraform-provider-acme", Number: n + 1, Title: "It fails", Body: body, CreatedAt: lastMonth()})
	}
	if *reportsFile != "" {
		text, err := os.ReadFile(*reportsFile)
		w.must(err)
		reports = nil
		for line := range strings.Lines(string(text)) {
			var r filedReport
			w.must(json.Unmarshal([]byte(line), &r))
			reports = append(reports, r)
		}
	}

	installation, repos := w.hub.Install(), map[string]*fakehub.Repo{}
	installation.SetRateLimit(100_000, time.Hour)
	for _, r := range reports {
		if repos[r.Repo] == nil {
			repos[r.Repo] = installation.AddRepo(r.Repo)
			for n := range *crowd {
				repos[r.Repo].AddOld(900_000+n, time.Now().Add(-48*time.Hour), "Another bug", rt.Result(fmt.Sprintf("other%d_thing", n), rt.Changed(".f", "a", "b"))+rt.InvalidPlan(fmt.Sprintf("other%d_thing", n), ".g: planned value cty.True for a non-computed attribute"))
			}
		}
		repos[r.Repo].Restore(r.Number, int64(r.Number), fakehub.State{
			Author: "reporter", Title: r.Title, Body: r.Body, CreatedAt: r.CreatedAt, UpdatedAt: r.CreatedAt, ClosedAt: r.ClosedAt,
		})
	}
	for _, s := range w.config.Catalog.Signatures() {
		if repo := repos[s.Canonical.Repo]; repo != nil && repo.Issue(s.Canonical.Number) == nil {
			repo.AddOld(s.Canonical.Number, time.Unix(0, 0), "A main thread that is not among the reports", "")
		}
	}
	installation.Announce("created")
	w.settle()

	var links, same, extra int
	for _, r := range slices.Backward(reports) {
		want := w.count(fmt.Sprintf(`SELECT coalesce((SELECT duplicate_of FROM decisions WHERE (repository_id, number) = (%d, %d)), 0)`, repos[r.Repo].ID, r.Number))
		got := w.linkByAction(repos[r.Repo], r)
		switch {
		case want != 0 && got == want:
			links, same = links+1, same+1
		case want != 0:
			links++
			t.Logf("%s#%d: the service links #%d, and the Action #%d", r.Repo, r.Number, want, got)
		case got != 0:
			extra++
			t.Logf("%s#%d: only the Action links #%d", r.Repo, r.Number, got)
		}
	}
	t.Logf("the Action makes %d of the service's %d links, and %d others", same, links, extra)
	if links == 0 || same*10 < links*9 {
		t.Error("that is under 90%")
	}
}

// linkByAction runs the Action on a stored issue, and returns its original or 0.
func (w *world) linkByAction(repo *fakehub.Repo, r filedReport) int {
	w.Helper()
	repo.Issue(r.Number).Edit("maintainer", r.Body)
	var outputs strings.Builder
	w.must(action.Run(w.Context(), action.Job{
		Sleep:     func(time.Duration) {},
		EventName: github.IssuesEvent, Payload: w.hub.Take()[0].Payload, Repo: r.Repo, Catalog: w.config.Catalog, APIURL: w.hub.APIURL,
		Token: repo.WorkflowToken(map[string]string{"contents": "read", "issues": "read"}), Log: io.Discard, Summary: io.Discard, Outputs: &outputs,
	}))
	original, _ := strconv.Atoi(regexp.MustCompile(`duplicate_of=(\d*)`).FindStringSubmatch(outputs.String())[1])
	return original
}
