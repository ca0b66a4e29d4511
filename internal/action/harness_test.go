package action_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/github"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const (
	repoName = "hashicorp/terraform-provider-google"

	plain     = "inconsistent-plan"
	duplicate = "inconsistent-plan possible-duplicate"
)

// on returns a report of a bug with no signature, on a version of the provider.
func on(version string) string { return rt.Versions("1.9.5", "google", version) + rt.Uncatalogued }

// A world is a repository on the stand-in, whose workflow runs the Action.
type world struct {
	testing.TB

	hub     *fakehub.Hub
	repo    *fakehub.Repo
	catalog *catalog.Catalog

	permissions map[string]string
	noCheckout  bool
	checkoutDir string
	// events are all that have been run, and last is the result of the latest.
	events []fakehub.Delivery
	last   result
}

type result struct {
	log, summary, outputs string
	calls                 []string
	slept                 []time.Duration
	failed                bool
}

func newWorld(t *testing.T, settings string) *world {
	t.Helper()
	t.Parallel()
	return buildWorld(t, settings)
}

func buildWorld(tb testing.TB, settings string) *world {
	tb.Helper()
	w := &world{TB: tb, hub: hubtest.New(tb), permissions: map[string]string{"contents": "read", "issues": "write", "pull-requests": "read"}}
	w.repo = w.hub.Install().AddRepo(repoName)
	w.repo.Push(".github/dejaplan.yml", settings)
	files, err := catalog.BuiltIn()
	w.must(err)
	w.catalog, err = catalog.New(files)
	w.must(err)
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// run runs the Action on one event.
func (w *world) run(event fakehub.Delivery) result {
	w.Helper()
	var log, summary, outputs strings.Builder
	var slept []time.Duration
	job := action.Job{
		EventName: github.EventName(event.Event), Payload: event.Payload, Repo: repoName, Catalog: w.catalog, CheckoutDir: w.checkoutDir,
		Token: w.repo.WorkflowToken(w.permissions), APIURL: w.hub.APIURL, Log: &log, Summary: &summary, Outputs: &outputs,
		Sleep: func(d time.Duration) { slept = append(slept, d) },
	}
	if files := (fstest.MapFS{}); !w.noCheckout {
		for path, content := range w.repo.Files("") {
			files[path] = &fstest.MapFile{Data: []byte(content)}
		}
		job.Checkout = files
	}
	w.hub.Calls()
	err := action.Run(w.Context(), job)
	if err != nil && !errors.Is(err, action.ErrReported) {
		w.Fatal(err)
	}
	w.last = result{log.String(), summary.String(), outputs.String(), w.hub.Calls(), slept, err != nil}
	return w.last
}

// take returns the events that would start the workflow. Its own writes start none.
func (w *world) take() []fakehub.Delivery {
	return slices.DeleteFunc(w.hub.Take(), func(d fakehub.Delivery) bool {
		return d.Event == "push" || d.Sender() == fakehub.WorkflowLogin
	})
}

// settle runs the Action on each event since it was last called. None of the runs may fail.
func (w *world) settle() {
	w.Helper()
	for _, event := range w.take() {
		w.events = append(w.events, event)
		if w.run(event).failed {
			w.Errorf("the run failed:\n%s", w.last.log)
		}
	}
}

func (w *world) file(body string) *fakehub.Issue {
	w.Helper()
	issue := w.repo.Open("reporter", "It fails", body)
	w.settle()
	return issue
}

func (w *world) say(issue *fakehub.Issue, author, text string) {
	w.Helper()
	issue.Comment(author, text)
	w.settle()
}

// rerun runs every event again. None of the runs may write.
func (w *world) rerun() {
	w.Helper()
	for _, event := range w.events {
		if writes := w.run(event).writes(); len(writes) > 0 {
			w.Errorf("a re-run of %s wrote %q:\n%s", event.Event, writes, w.last.summary)
		}
	}
}

func (r result) writes() []string {
	return slices.DeleteFunc(slices.Clone(r.calls), func(call string) bool { return strings.HasPrefix(call, "GET ") || call == "POST /graphql" })
}

func commentsWith(issue *fakehub.Issue, marker string) []fakehub.Comment {
	return slices.DeleteFunc(issue.State().BotComments(), func(c fakehub.Comment) bool { return !strings.HasPrefix(c.Body, marker) })
}

// expect checks an issue's labels, and that the bot has one comment that says a text or, for "", none.
func (w *world) expect(issue *fakehub.Issue, labels, says string) {
	w.Helper()
	if got := strings.Join(slices.Sorted(slices.Values(issue.State().Labels)), " "); got != labels {
		w.Errorf("#%d has labels %q, want %q:\n%s", issue.Number, got, labels, w.last.summary)
	}
	if comments := commentsWith(issue, advice.Marker); says == "" && len(comments) > 0 || says != "" && (len(comments) != 1 || !strings.Contains(comments[0].Body, says)) {
		w.Errorf("#%d has comments %+v, want %q:\n%s", issue.Number, comments, says, w.last.summary)
	}
}

func (w *world) expectIn(text string, wants ...string) {
	w.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			w.Errorf("%q is not in:\n%s", want, text)
		}
	}
}
