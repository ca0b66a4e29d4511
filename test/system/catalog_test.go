package system_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/service"
)

const (
	catalogRepo = "acme/catalog"
	topicPath   = "catalog/google/topic.yaml"
	asUpstream  = "inconsistent-plan known-issue"
)

var topicSignature = fmt.Sprintf(`title: Retention is respelled
canonical: acme/upstream#1
providers: google
match: {resource: google_pubsub_topic, relation: same_time}
workaround: Write it in seconds.
examples: {match: %q}
`, rt.Uncatalogued)

// newCatalogWorld is a world whose CATALOG_REPO is the repository it returns.
func newCatalogWorld(t *testing.T, poll time.Duration) (*world, *fakehub.Repo) {
	t.Helper()
	w := newWorld(t, func(c *service.Config) { c.CatalogRepo, c.CatalogPoll = catalogRepo, poll })
	w.installation.Grant("contents", fakehub.Write)
	w.installation.Grant("pull_requests", fakehub.Write)
	repo := w.installation.AddRepo(catalogRepo)
	repo.Push("catalog/README.md", "Signatures go here.")
	w.settle()
	return w, repo
}

// expectCheck checks the one check on a pull request's latest commit.
func (w *world) expectCheck(repo *fakehub.Repo, commit, conclusion string, says ...string) (output string) {
	w.Helper()
	w.settle()
	checks := repo.Checks(commit)
	if len(checks) != 1 || checks[0].Conclusion != conclusion {
		w.Fatalf("got the checks %+v, want one %s", checks, conclusion)
	}
	output = fmt.Sprint(checks[0].Output)
	for _, text := range says {
		if !strings.Contains(output, text) {
			w.Errorf("the check lacks %q:\n%s", text, output)
		}
	}
	return output
}

func (w *world) catalogProblem() string {
	w.Helper()
	status, err := admin.Load(w.Context(), w.store.DB)
	w.must(err)
	if !strings.Contains(status.String(), strings.Split(status.Catalog.Problem, "\n")[0]) {
		w.Errorf("the status does not show the catalog's problem:\n%s", status)
	}
	return status.Catalog.Problem
}

func TestFromAnUnknownBugToItsWorkaround(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	body := rt.Result("google_pubsub_topic", rt.Changed(".message_retention_duration", "137h", "493200s"))
	first, second := w.file(body), w.file(body)
	w.expect(first, "inconsistent-plan", "")

	// Asking twice, on any issue of the cluster, opens one pull request.
	w.hub.FailOnce("POST /pulls", fakehub.LoseAnswer(func() {}))
	for _, issue := range []*fakehub.Issue{second, first} {
		if got := w.say(issue, "maintainer", "/dejaplan catalog"); !strings.HasPrefix(got, "+1The draft is in acme/catalog#1.") {
			t.Fatalf("the command got %q", got)
		}
	}
	pulls := repo.Pulls()
	if len(pulls) != 1 {
		t.Fatalf("got %d pull requests", len(pulls))
	}
	path := fmt.Sprintf("catalog/google/google-pubsub-topic-message-retention-duration-%d.yaml", first.Number)
	commit, changes := pulls[0].Head()
	drafted := changes[path]
	if !strings.Contains(drafted, fmt.Sprint("canonical: ", googleRepo, "#", first.Number)) || strings.Contains(drafted, "137h") {
		t.Fatalf("the draft is %q", changes)
	}
	w.expectCheck(repo, commit, "success", "Gains a match (2)", fmt.Sprint("subscribe to #", first.Number))

	pulls[0].Push(path, drafted+"work_around: Write it in seconds.\n")
	commit, _ = pulls[0].Head()
	line := strings.Count(drafted, "\n") + 1
	w.expectCheck(repo, commit, "failure", fmt.Sprintf(`{%s %d %[2]d failure unknown key "work_around"`, path, line))

	pulls[0].Push(path, drafted+"workaround: Write it in seconds.\n")
	commit, _ = pulls[0].Head()
	w.expectCheck(repo, commit, "success", "\nWrite it in seconds.\n", fmt.Sprint(googleRepo, "#", second.Number, ": new → known"))
	w.expect(second, "inconsistent-plan possible-duplicate", "looks like the same problem")

	pulls[0].Merge()
	w.settle()
	w.expect(w.file(body), asKnown, "Write it in seconds.")
	w.expect(second, asKnown, "Write it in seconds.")
	if got := w.say(second, "maintainer", "/dejaplan catalog"); !strings.Contains(got, "already has this bug") {
		t.Errorf("asking again got %q", got)
	}
}

func TestAMergeCorrectsButStartsNothing(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	body := rt.Versions("1.9.0", "google", "5.1.0") + rt.Uncatalogued
	old := w.repo.AddOld(22000, time.Now().AddDate(0, -1, 0), "It fails", body)
	w.installation.Announce("created")
	repo.Push(topicPath, topicSignature)
	w.settle()
	open, closed := w.file(body), w.file(body)
	closed.Close("maintainer", "not_planned")
	w.settle()

	repo.Push(topicPath, topicSignature+"fixed_in: {provider: 5.2.0}")
	w.settle()
	w.installation.Announce("new_permissions_accepted") // This takes up writes that were cut off.
	w.settle()
	w.expect(open, asFixed, "upgrade to 5.2.0")
	w.expect(closed, asKnown, "Write it in seconds.")
	w.expect(old, "", "")
	if n := w.count(`SELECT count(*) FROM decisions WHERE verdict = 'fixed'`); n != 3 {
		t.Errorf("%d stored decisions know of the fix, want 3", n)
	}
}

func TestABadMergeLeavesTheLastGoodCatalog(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	repo.Push(topicPath, "\uFEFF"+strings.ReplaceAll(topicSignature, "\n", "\r\n"))
	w.settle()
	for source, want := range map[string]string{
		`title: "a\0"`: ":1: title holds a NUL",
		"title: [":     ":1: not valid YAML",
		strings.Replace(topicSignature, "resource: google_pubsub_topic, relation: same_time", "attribute: '*'", 1): ":4: this entry matches any report",
		strings.Repeat("#", 70_000): ":1: the file is over 64 KiB",
	} {
		repo.Push(topicPath, source)
		w.settle()
		if got := w.catalogProblem(); !strings.Contains(got, topicPath+want) {
			t.Errorf("the problem is %q, want %q", got, want)
		}
	}
	w.stop()
	w.start()
	issue := w.file(rt.Uncatalogued)
	w.expect(issue, asUpstream, "Write it in seconds.")

	repo.Push(topicPath, "")
	repo.Push("catalog/README.md", "")
	w.settle()
	w.expect(issue, asUpstream, "Write it in seconds.")
	if got := w.catalogProblem(); !strings.Contains(got, "no longer has a catalog folder") {
		t.Errorf("with no folder, the problem is %q", got)
	}

	repo.Push("catalog/README.md", "Empty on purpose.")
	w.settle()
	w.expect(issue, "inconsistent-plan", "no longer applies")
	if got := w.catalogProblem(); got != "" {
		t.Errorf("the problem is still %q", got)
	}
}

func TestAMissedPushIsCaughtUpOnEveryReplica(t *testing.T) {
	w, repo := newCatalogWorld(t, 500*time.Millisecond)
	stopFirst := w.stop
	w.start()
	w.settle()
	repo.Push(topicPath, topicSignature)
	w.hub.Take()
	w.await("the signature", func() bool { return w.count(`SELECT count(*) FROM signatures WHERE id = 'topic'`) > 0 })
	stopFirst()
	w.expect(w.file(rt.Uncatalogued), asUpstream, "Write it in seconds.")
}

func TestBacktest(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	repo.Push(topicPath, topicSignature)
	secret := w.installation.AddRepo("acme/secret")
	secret.Announce("privatized")
	w.settle()
	secret.Open("reporter", "It fails", rt.Uncatalogued)
	matched := w.file(rt.Versions("1.9.0", "google", "5.1.0") + rt.Uncatalogued)
	corrected := w.file(rt.Uncatalogued)
	w.order(corrected, "wrong")
	unrelated := w.file("Error: the frobnicator is out of cheese\n\n  with google_pubsub_topic.a,")

	name := func(issue *fakehub.Issue) string { return fmt.Sprint("\n\n- ", googleRepo, "#", issue.Number, ":") }
	byText := "title: Cheese\ncanonical: a/b#1\nproviders: google\nmatch: {text: is out of cheese}\nexamples: {match: it is out of cheese}"
	for _, test := range []struct {
		changes map[string]string
		says    []string
	}{
		{map[string]string{topicPath: topicSignature + "fixed_in: {provider: 5.2.0}"}, []string{"affects 1 of 2", "Changes verdict (1)" + name(matched)}},
		{map[string]string{topicPath: ""}, []string{"Loses its match (1)" + name(matched), "affects 1 of 2"}},
		{
			map[string]string{topicPath: "", "catalog/other #1/renamed.yml": topicSignature},
			[]string{"Moves to another known bug (1)" + name(matched), "Contradicts a correction (1)" + name(corrected)},
		},
		{map[string]string{"catalog/cheese.yaml": byText}, []string{"Gains a match (1)" + name(unrelated)}},
	} {
		conclusion := "success"
		if leaves := strings.HasPrefix(test.says[0], "Loses") || strings.HasPrefix(test.says[0], "Moves"); leaves {
			conclusion, test.says = "neutral", append(test.says, "would leave their known bug")
		}
		if output := w.expectCheck(repo, repo.Propose("stranger", test.changes), conclusion, test.says...); strings.Contains(output, "secret") {
			t.Errorf("the check names a private repository:\n%s", output)
		}
	}
	w.expectCheck(repo, repo.Propose("stranger", map[string]string{"catalog/topic.yaml": topicSignature}), "failure", "has the same id")

	// None of that is in force, and no other repository has a catalog.
	elsewhere := w.repo.Propose("stranger", map[string]string{topicPath: "title: ["})
	w.settle()
	w.expect(matched, asUpstream, "Write it in seconds.")
	if checks := w.repo.Checks(elsewhere); len(checks) > 0 {
		t.Errorf("another repository got %+v", checks)
	}
}

func TestWhenNoDraftIsProposed(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	w.repo.SetRole("triager", "triage")
	issue := w.file(rt.Uncatalogued)
	expect := func(issue *fakehub.Issue, who, want string) {
		t.Helper()
		if got := w.say(issue, who, "/dejaplan catalog"); !strings.Contains(got, want) || want == "" && got != "" || len(repo.Pulls()) > 0 {
			t.Errorf("%s got %q and %d pull requests, want %q and none", who, got, len(repo.Pulls()), want)
		}
	}
	expect(issue, "reporter", "")
	expect(issue, "triager", "triage rights in the catalog's repository")
	expect(w.file("How do I import a topic?"), "maintainer", "shows no error")
	w.hub.Intercept(func(out http.ResponseWriter, r *http.Request, api http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/refs") { // The bot tries again with a new token, so once is not enough.
			fakehub.Refuse(403, "Resource not accessible by integration")(out, r, api)
		} else {
			api.ServeHTTP(out, r)
		}
	})
	expect(issue, "maintainer", "needs write access")
	w.hub.FailOnce("POST /refs", fakehub.Refuse(422, "A rule forbids it"))
	expect(issue, "maintainer", "status 422")
	w.configure("mode: observe")
	expect(issue, "maintainer", "")
	w.configure("")
	w.repo.Announce("privatized")
	w.settle()
	expect(issue, "maintainer", "This repository is private")
}

func TestAnOldReplicaKeepsANewBuildsSignatures(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	oldStore, oldURL := w.store, w.url
	w.config.Catalog = w.catalog(catalog.File{Path: "topic.yaml", Source: topicSignature})
	w.start()
	w.stop()
	w.store, w.url = oldStore, oldURL
	repo.Push("catalog/README.md", "Changed.")
	w.settle()
	w.expect(w.file(rt.Uncatalogued), asUpstream, "Write it in seconds.")
}

func TestAMergeCausesNoFirstCommentByWayOfAnotherIssue(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	repo.Push(topicPath, strings.Replace(topicSignature, "relation: same_time", "was: 24h", 1))
	w.settle()
	first := w.file(rt.Uncatalogued)
	later := w.file(rt.Result("google_pubsub_topic", rt.Changed(".message_retention_duration", "2h", "7200s")))

	// The later issue is judged first, and only then gains an original.
	held, err := w.store.LockIssue(t.Context(), w.ref(first))
	w.must(err)
	repo.Push(topicPath, "")
	w.send(w.hub.Take()...)
	w.await("the later issue", func() bool {
		return w.count(fmt.Sprintf(`SELECT count(DISTINCT catalog_revision) FROM decisions WHERE number IN (%d, %d)`, first.Number, later.Number)) == 2
	})
	held.Release(t.Context())
	w.settle()
	w.expect(later, "inconsistent-plan possible-duplicate", "")
}

func TestAMergeCostsFewJobsForEachIssueOfACluster(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	repo.Push(topicPath, topicSignature)
	w.settle()
	const size = 40
	for i := range size {
		w.repo.AddOld(22000+i, lastMonth(), "It fails", rt.Versions("1.9.0", "google", "5.1.0")+rt.Uncatalogued)
	}
	w.installation.Announce("created")
	w.settle()
	before := w.count(`SELECT max(id) FROM river_job`)
	repo.Push(topicPath, topicSignature+"fixed_in: {provider: 5.2.0}")
	w.settle()
	fixed, jobs := w.count(`SELECT count(*) FROM decisions WHERE verdict = 'fixed'`), w.count(`SELECT count(*) FROM river_job WHERE kind = 'reconcile' AND id > `+strconv.Itoa(before))
	if fixed != size || jobs > 5*size {
		t.Errorf("%d of %d issues were judged again, by %d jobs", fixed, size, jobs)
	}
}

func TestCorrectionsAfterAMergeLeaveHalfTheCapToNewIssues(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	repo.Push(topicPath, topicSignature)
	w.configure("hourly_cap: 8")
	for range 6 {
		w.file(rt.Uncatalogued)
		w.exec(`UPDATE actions SET started_at = now() - interval '1 day'`)
	}
	repo.Push(topicPath, strings.Replace(topicSignature, "seconds.", "whole seconds.", 1))
	w.send(w.hub.Take()...)
	w.awaitCap()
	if n := w.count(`SELECT count(*) FROM actions WHERE kind = 'edit_comment'`); n != 4 {
		t.Errorf("got %d edits", n)
	}
}
