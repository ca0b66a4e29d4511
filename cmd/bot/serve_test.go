package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
)

// deliverTwice sends every delivery twice, all at once.
func deliverTwice(t *testing.T, deliveries []fakehub.Delivery, url string) {
	t.Helper()
	var wg sync.WaitGroup
	for _, d := range slices.Repeat(deliveries, 2) {
		wg.Go(func() {
			if err := d.Send(t.Context(), url); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

// TestEndToEnd takes half a minute, most of which a killed job stays stuck.
func TestEndToEnd(t *testing.T) {
	t.Parallel()
	hub, database := hubtest.New(t), pgtest.New(t)
	repo := hub.Install().AddRepo("hashicorp/terraform-provider-google")
	for _, number := range []int{3937, 4951, 7945, 10164, 21837} {
		repo.AddOld(number, time.Now().AddDate(-1, 0, 0), "A main thread", "")
	}
	google := func(terraform, version string) string { return rt.Versions(terraform, "google", version) }
	const known = "inconsistent-plan known-issue possible-duplicate"
	reports := []struct {
		body, labels string
		says         []string
	}{
		{google("0.12.20", "2.20.1") + rt.DynamicBackend, known, []string{"#3937", "second time", "did not work for everyone"}},
		{google("0.14.3", "3.50.0") + rt.RoundedID, "fix-released inconsistent-plan possible-duplicate", []string{"#7945", "upgrade to 3.51.1", "0.13"}},
		{google("1.10.5", "6.24.0") + rt.SelfLink, known, []string{"#21837", "data source"}},
		{google("0.11.14", "2.20.0") + rt.GroupRequired, "known-issue possible-duplicate", []string{"#4951", "sets `group`", "inline", "2.19.0"}},
		{google("1.0.7", "3.85.0") + rt.TemplateFile + rt.ConfigID, "fix-released inconsistent-plan possible-duplicate", []string{"#10164", "upgrade to 5.12.0", "templatefile()"}},
		{rt.Uncatalogued, "inconsistent-plan", nil},
		{rt.Uncatalogued, "inconsistent-plan possible-duplicate", []string{"#21843"}},
		{"Please document the default timeouts.", "", nil},
	}
	var issues []*fakehub.Issue
	for _, report := range reports {
		issues = append(issues, repo.Open("reporter", "It fails", report.body))
	}

	// GitHub stores the first comment, and the bot dies before it hears so.
	doomed, delivered := serve(t, hub, "DATABASE_URL="+database), make(chan struct{})
	hub.FailOnce("POST /comments", fakehub.LoseAnswer(func() {
		<-delivered
		doomed.kill()
	}))
	deliverTwice(t, hub.Take(), doomed.address)
	close(delivered)
	<-doomed.ended
	if announced := hub.Take(); !slices.ContainsFunc(announced, func(d fakehub.Delivery) bool { return d.Event == "issue_comment" }) {
		t.Fatal("the bot was not killed after posting")
	}

	// That comment's own delivery is lost as well, so the bot must find it alone.
	restarted := serve(t, hub, "DATABASE_URL="+database)
	db, err := store.Open(t.Context(), database, 1)
	must(t, err)
	defer db.Close()
	await(t, "the jobs", func() bool {
		pending, err := db.Jobs().PendingJobs(t.Context())
		must(t, err)
		deliveries := hub.Take()
		deliverTwice(t, deliveries, restarted.address)
		return pending+len(deliveries) == 0
	})

	calls := hub.Calls()
	for i, want := range reports {
		state, path := issues[i].State(), fmt.Sprint("/issues/", issues[i].Number)
		if got := strings.Join(slices.Sorted(slices.Values(state.Labels)), " "); got != want.labels {
			t.Errorf("%s has labels %q, want %q", path, got, want.labels)
		}
		about := slices.DeleteFunc(slices.Clone(calls), func(call string) bool { return !strings.Contains(call, path) })
		posts := slices.DeleteFunc(slices.Clone(about), func(call string) bool {
			return !strings.HasPrefix(call, "POST") || !strings.HasSuffix(call, "/comments")
		})
		if due := min(len(want.says), 1); len(state.Comments) != due || len(posts) != due || want.labels == "" && len(about) > 0 {
			t.Errorf("%s has %d comments after the calls %q, want %d", path, len(state.Comments), about, due)
			continue
		}
		for _, text := range want.says {
			if !strings.Contains(state.Comments[0].Body, text) {
				t.Errorf("%s: the comment does not say %q:\n%s", path, text, state.Comments[0].Body)
			}
		}
	}
}

func TestEmbeddedDatabaseSurvivesAKill(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	dir := t.TempDir()
	env := []string{"DATABASE_URL=", "DATA_DIR=" + dir}
	ping := fakehub.Sign(hub.WebhookSecret, "ping", []byte("{}"))
	answer := func(p *process) string {
		req, err := ping.Request(t.Context(), p.address)
		must(t, err)
		_, text := exchange(t, req)
		return text
	}
	first := serve(t, hub, env...)
	before := answer(first)
	operate(t, "", "pause", "--data-dir", dir)
	first.kill()
	if status := operate(t, "", "status", "--data-dir", dir); !strings.HasPrefix(status, "Writes are stopped") {
		t.Errorf("with the service down, the status is %q", status)
	}
	second := serve(t, hub, env...)
	if after := answer(second); before != "ignored\n" || after != "already received\n" {
		t.Errorf("got %q, and after the restart %q", before, after)
	}

	// If the database ends, so does the service, for its supervisor to restart.
	lockFile, err := os.ReadFile(filepath.Join(dir, "postgres", "data", "postmaster.pid"))
	must(t, err)
	pid, err := strconv.Atoi(strings.Fields(string(lockFile))[0])
	must(t, err)
	postmaster, err := os.FindProcess(pid)
	must(t, err)
	second.wantStatus = statusFailed
	must(t, postmaster.Signal(os.Interrupt))
	<-second.ended
}
