package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// operate runs a command on a database, and returns its output.
func operate(t *testing.T, database string, args ...string) string {
	t.Helper()
	var out, errOut strings.Builder
	if status := run(t.Context(), append(args, "--database-url", database), console{nil, &out, &errOut}); status != 0 {
		t.Fatalf("bot %s: status %d: %s", args, status, &errOut)
	}
	return out.String()
}

// A gate holds the import's call for one page until it is opened.
type gate struct {
	reached atomic.Bool
	open    chan struct{}
}

func TestImportOf30000IssuesIsKilledHalfway(t *testing.T) {
	t.Parallel()
	const name, total = "acme/terraform-provider-acme", 30_000
	hub, database := hubtest.New(t), pgtest.Migrated(t)
	installation := hub.Install()
	repo := installation.AddRepo(name)
	// Every 250th issue is the first report of a bug of its own.
	bug := func(number int) string {
		return rt.Result(fmt.Sprint("acme_thing", number), fmt.Sprintf(".size%d: was null, but now cty.True", number))
	}
	for number := 1; number <= total; number++ {
		filed := time.Now().Add(-time.Duration(total+1-number) * time.Hour)
		if number%250 == 0 {
			repo.AddOld(number, filed, "It fails", bug(number)).Comment("bystander", "+1")
		} else {
			repo.AddOld(number, filed, "A wish", "Please add a resource.")
		}
	}
	repo.AddOldPull(total+1, time.Now().Add(-time.Minute), bug(250))
	hub.Take()

	var pages atomic.Int32
	// gates are by the number of pages that have been read.
	gates := map[int32]*gate{150: {open: make(chan struct{})}, 250: {open: make(chan struct{})}}
	hub.Intercept(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/issues") {
			if g := gates[pages.Load()]; g != nil {
				g.reached.Store(true)
				select {
				case <-g.open:
				case <-r.Context().Done():
					return
				}
			}
			pages.Add(1)
		}
		api.ServeHTTP(w, r)
	})

	env := "DATABASE_URL=" + database
	bot := serve(t, hub, env, "SWEEP_INTERVAL=0")
	var live []*fakehub.Issue
	// report files a repeat of an old issue, and waits for it to be linked.
	report := func(original int) {
		issue := repo.Open("reporter", "It fails", bug(original))
		live = append(live, issue)
		await(t, "a live issue's answer", func() bool {
			deliverTwice(t, hub.Take(), bot.address)
			return slices.Contains(issue.State().Labels, "possible-duplicate")
		})
		if comments := issue.State().BotComments(); len(comments) != 1 || !strings.Contains(comments[0].Body, fmt.Sprintf("as #%d.", original)) {
			t.Errorf("a repeat of #%d got %+v", original, comments)
		}
	}

	installation.Announce("created")
	deliverTwice(t, hub.Take(), bot.address)
	await(t, "half of the import", gates[150].reached.Load)
	report(250)
	bot.kill()
	if status := operate(t, database, "status"); !strings.Contains(status, "15000 issues so far") {
		t.Errorf("halfway, the status is:\n%s", status)
	}

	close(gates[150].open)
	bot = serve(t, hub, env, "SWEEP_INTERVAL=0")
	report(10_000)
	await(t, "most of the import", gates[250].reached.Load)
	report(20_000)
	close(gates[250].open)

	var status admin.Status
	await(t, "the import", func() bool {
		time.Sleep(time.Second)
		deliverTwice(t, hub.Take(), bot.address)
		must(t, json.Unmarshal([]byte(operate(t, database, "status", "--json")), &status))
		return status.PendingJobs == 0
	})
	report(total)
	// Of the 301 pages, none is read twice but the one that the kill cut off.
	if got := status.Repositories[0].Import; !got.Finished || got.Issues != total+3 || pages.Load() > 302 {
		t.Errorf("got %+v after %d pages", got, pages.Load())
	}
	for _, call := range hub.Calls() {
		toLive := slices.ContainsFunc(live, func(i *fakehub.Issue) bool { return strings.Contains(call, fmt.Sprintf("/%d/", i.Number)) })
		if !strings.HasPrefix(call, "GET") && strings.Contains(call, "/issues/") && !toLive {
			t.Errorf("an old issue was written to: %s", call)
		}
	}

	if preview := operate(t, database, "preview", name); !strings.HasSuffix(preview, "Issues waiting: 120.\n") {
		t.Errorf("the preview ends %q", preview[max(len(preview)-100, 0):])
	}
	operate(t, database, "apply", name, "500")
	await(t, "the chosen issue's label", func() bool { return slices.Contains(hub.Calls(), "POST /repos/"+name+"/issues/500/labels") })
}
