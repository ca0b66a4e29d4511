package system_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const upgradeTo630 = "please upgrade to 6.30.0"

// on returns a report of the bug with no signature, on a version of the provider.
func on(version string) string { return rt.Versions("1.9.5", "google", version) + rt.Uncatalogued }

// newBug returns a world with release notices on, and a bug's original and duplicate on 6.29.1.
func newBug(t *testing.T) (w *world, original, duplicate *fakehub.Issue) {
	t.Helper()
	w = newWorld(t)
	w.repo.Publish(fakehub.Release{Tag: "v6.29.1", PublishedAt: lastMonth()})
	w.configure("release_notices: true")
	return w, w.file(on("6.29.1")), w.file(on("6.29.1"))
}

func (w *world) fix(issue *fakehub.Issue) {
	w.Helper()
	issue.CloseByPull("maintainer", w.repo, "topic.go", "topic_test.go")
	w.settle()
}

func (w *world) release(tag string) {
	w.Helper()
	w.repo.Publish(fakehub.Release{Tag: tag, Notes: w.repo.GeneratedNotes()})
	w.settle()
}

func (w *world) sweep() {
	w.Helper()
	w.must(w.store.Jobs().Enqueue(w.Context(), jobs.ImportQueue, jobs.Sweep{}))
	w.settle()
}

func notices(issue *fakehub.Issue) []fakehub.Comment {
	return slices.DeleteFunc(issue.State().BotComments(), func(c fakehub.Comment) bool { return !strings.HasPrefix(c.Body, advice.NoticeMarker) })
}

func (w *world) expectNotices(issue *fakehub.Issue, want int) {
	w.Helper()
	if got := notices(issue); len(got) != want {
		w.Errorf("#%d has the notices %+v, want %d", issue.Number, got, want)
	}
}

func TestLifeOfABugWithNoSignature(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true\nrelease_notices: true")
	original, duplicate := w.file(on("6.29.1")+"It worked in 6.28.0."), w.file(on("6.29.1"))
	w.expect(original, asNew, "general advice")
	w.expect(duplicate, asRepeat, sameAs(original))

	id := original.Comment("helper", "As a workaround, write it in seconds, @someone.")
	w.order(duplicate, "workaround %s", original.CommentURL(id))
	w.expect(duplicate, asRepeat, fmt.Sprintf("/issues/%d#issuecomment-%d) on #%[1]d", original.Number, id))
	if comment := duplicate.State().BotComments()[0].Body; strings.Contains(comment, "someone") {
		t.Errorf("the workaround is quoted: %s", comment)
	}

	w.fix(original)
	w.expect(duplicate, asKnown, "is not in a release yet")
	w.expectNotices(duplicate, 0)

	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes()})
	published := w.hub.Take()
	for range 2 {
		w.send(fakehub.Sign(w.hub.WebhookSecret, "release", published[0].Payload))
		w.settle()
	}
	w.expect(duplicate, asFixed, upgradeTo630)
	w.expectNotices(duplicate, 1)
	w.expectNotices(original, 0)
	if bulk := w.count(`SELECT count(*) FROM actions WHERE kind = 'post_notice' AND person = ''`); bulk != 1 {
		t.Errorf("%d notices were bulk work", bulk)
	}

	late, unversioned, back, backAgain := w.file(on("6.29.1")), w.file(rt.Uncatalogued), w.file(on("6.30.4")), w.file(on("6.31.0"))
	w.expect(late, asFixed, "/releases/tag/v6.30.0")
	w.expectNotices(late, 0)
	w.expect(unversioned, "inconsistent-plan known-issue needs-version possible-duplicate", "Which version are you on?")
	w.expect(back, asRegression, fmt.Sprintf("the return of an earlier bug (#%d)", original.Number))
	w.expect(backAgain, "inconsistent-plan possible-duplicate possible-regression", fmt.Sprintf("#%d was the first to report it", back.Number))

	v := w.signIn("maintainer")
	shipped := ask[view.Overview](v, "/overview", "/overview", "").Shipped
	if shipped.Count != 3 || *shipped.Issues[0].Fix.Version != "6.30.0" {
		t.Errorf("the shipped issues are %+v", shipped)
	}
	v.expectPage(v.get("/"), http.StatusOK, "fixed in 6.30.0", "The release notes name the change")
	v.expectPage(v.get("/bugs"), http.StatusOK, "fixed in 6.30.0", fmt.Sprint("workaround in #", original.Number), "last worked in 6.28.0")
	v.expectPage(v.get(pageOf(late)), http.StatusOK, "Released in 6.30.0", "accepted by a maintainer")

	// The regression gets a fix of its own.
	w.fix(back)
	w.release("v6.32.0")
	w.expect(backAgain, asFixed, "please upgrade to 6.32.0")
	w.expectNotices(backAgain, 1)
	w.expect(late, asFixed, upgradeTo630)

	original.Reopen("maintainer")
	w.settle()
	w.expect(late, asRepeat, "You can subscribe")
}

func TestEvidenceFromGitHub(t *testing.T) {
	for name, test := range map[string]struct {
		act  func(w *world, original *fakehub.Issue)
		want string // "" for no fix
	}{
		"the tag has the commit": {func(w *world, i *fakehub.Issue) {
			w.fix(i)
			w.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
		}, upgradeTo630},
		"a maintainer says so": {func(w *world, i *fakehub.Issue) {
			w.release("v6.30.0")
			i.Comment("maintainer", "Released in v6.30.0.")
			i.Close("maintainer", "completed")
		}, upgradeTo630},
		"the release automation does, and the App is not subscribed": {func(w *world, i *fakehub.Issue) {
			i.Close("maintainer", "completed")
			w.settle()
			w.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
			w.hub.Take()
			i.Comment("github-actions[bot]", "This functionality has been released in v6.30.0 of the provider.")
		}, upgradeTo630},
		"a stranger does": {func(w *world, i *fakehub.Issue) {
			w.release("v6.30.0")
			i.Comment("stranger", "Released in v6.30.0.")
			i.Close("maintainer", "completed")
		}, ""},
		"a command comes before the release": {func(w *world, i *fakehub.Issue) {
			i.Comment("maintainer", "/dejaplan fixed 6.30.0")
			w.settle()
			w.release("v6.30.0")
		}, upgradeTo630},
		"the original's reporter still has it": {func(w *world, i *fakehub.Issue) {
			w.fix(i)
			w.release("v6.30.0")
			i.Comment("reporter", on("6.30.0"))
			w.release("v6.31.0")
		}, ""},
		"the release is deleted": {func(w *world, i *fakehub.Issue) {
			w.fix(i)
			w.release("v6.30.0")
			w.repo.DeleteRelease("v6.30.0")
		}, "not in a release yet"},
		"only a pre-release has it": {func(w *world, i *fakehub.Issue) {
			w.fix(i)
			w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes(), Prerelease: true})
		}, "not in a release yet"},
		"the pull request only adds a test": {func(w *world, i *fakehub.Issue) {
			i.CloseByPull("maintainer", w.repo, "topic_test.go")
			w.release("v6.30.0")
		}, ""},
		"it is in another repository": {func(w *world, i *fakehub.Issue) {
			pull := i.CloseByPull("maintainer", w.installation.AddRepo("hashicorp/generator"), "topic.go")
			w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: fmt.Sprint("* Something else: #", pull)})
		}, ""},
		"the sweep finds the release": {func(w *world, i *fakehub.Issue) {
			w.fix(i)
			w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes()})
			w.hub.Take()
			w.sweep()
		}, upgradeTo630},
	} {
		t.Run(name, func(t *testing.T) {
			w, original, duplicate := newBug(t)
			test.act(w, original)
			w.settle()
			w.expectNoFailedJobs()
			switch test.want {
			case "":
				w.expect(duplicate, asRepeat, sameAs(original))
			case upgradeTo630:
				w.expect(duplicate, asFixed, test.want)
				w.expectNotices(duplicate, 1)
			default:
				w.expect(duplicate, asKnown, test.want)
			}
		})
	}
}

func TestNotesThatNameTheAttributeOnlySuggest(t *testing.T) {
	w, original, duplicate := newBug(t)
	nextSecond()
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: "* `google_pubsub_topic`: fix `message_retention_duration` (#5)"})
	w.settle()
	w.expect(duplicate, asRepeat, "You can subscribe")
	v := w.signIn("maintainer")
	v.expectPage(v.get(pageOf(original)), http.StatusOK, "Perhaps fixed in", "6.30.0")
}

func TestOnePullRequestFixesTwoBugs(t *testing.T) {
	w, original, duplicate := newBug(t)
	other := w.file(rt.Versions("1.9.5", "google", "6.29.1") + rt.Result("google_sql_user", ".host: was null, but now cty.True"))
	pull := original.CloseByPull("maintainer", w.repo, "topic.go")
	other.Close("maintainer", "completed")
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: fmt.Sprintf("* Fixes #%d and #%d (#%d)", original.Number, other.Number, pull)})
	w.settle()
	w.expectOriginal(other, 0)
	w.expectOriginal(duplicate, original.Number)
}

func TestWithoutThePermissionsAllElseWorks(t *testing.T) {
	w := newWorld(t)
	w.configure("mode: comment") // It stays in force once it cannot be read.
	grant := func(access fakehub.Access) {
		w.installation.Grant("contents", access)
		w.installation.Grant("pull_requests", access)
		w.hub.ExpireTokens()
	}
	grant(0)
	original, duplicate := w.file(on("6.29.1")), w.file(on("6.29.1"))
	w.fix(original)
	w.release("v6.30.0")
	w.expectNoFailedJobs()
	w.expect(duplicate, asRepeat, "is closed")

	grant(fakehub.Read)
	w.installation.Announce("new_permissions_accepted")
	w.settle()
	w.expect(duplicate, asFixed, upgradeTo630)
}

func TestImportAsksOnlyAboutReportsAndSendsNoNotice(t *testing.T) {
	w := newWorld(t)
	w.repo.Push(".github/dejaplan.yml", "release_notices: true")
	for range 5 {
		request := w.repo.AddOld(0, lastMonth(), "Add a field", "As a workaround, use the API.")
		request.CloseByPull("maintainer", w.repo, "field.go")
	}
	original, duplicate := w.repo.AddOld(0, lastMonth(), "First", on("6.29.1")), w.repo.AddOld(0, lastMonth(), "Second", on("6.29.1"))
	original.Comment("maintainer", "Workaround: write it in seconds.")
	original.CloseByPull("maintainer", w.repo, "topic.go")
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes()})
	w.hub.Take()
	w.installation.Announce("created")
	w.settle()

	calls := strings.Join(w.calls(), "\n")
	if strings.Count(calls, "graphql") != 1 || strings.Count(calls, "/files") != 1 || strings.Count(calls, "/permission") != 1 {
		t.Errorf("the calls were:\n%s", calls)
	}
	w.expect(duplicate, "", "")
	w.expectNotices(duplicate, 0)
	w.expect(w.file(on("6.29.1")), asFixed, "A maintainer describes a workaround")

	unrelated := w.file("Please add a field.")
	w.calls()
	unrelated.Comment("stranger", "Workaround: use the API. It was fixed in 6.30.0.")
	w.fix(unrelated)
	if calls := w.calls(); len(calls) > 0 {
		t.Errorf("an unrelated issue cost %q", calls)
	}
}

func TestMaintainersWordIsForTheWholeBug(t *testing.T) {
	w, original, duplicate := newBug(t)
	other := w.file(on("6.29.1"))
	w.fix(original)
	w.release("v6.30.0")
	back := w.file(on("6.30.4"))
	w.release("v6.31.0")
	w.release("v6.33.0")

	other.Comment("stranger", "/dejaplan fixed 9.9.9")
	back.Comment("maintainer", "/dejaplan fixed v6.31.0")
	other.Comment("maintainer", "/dejaplan workaround Ask @kim, or set:\r\n\r\n```hcl\r\nowner = \"@team\"\r\n```")
	w.settle()
	w.expect(duplicate, asFixed, "please upgrade to 6.31.0")
	w.expect(back, asFixed, "> Ask @\u200bkim, or set:\n>\n> ```hcl\n> owner = \"@team\"\n> ```")

	back.Comment("maintainer", "/dejaplan reset")
	w.settle()
	w.expect(duplicate, asFixed, upgradeTo630)
	w.expect(duplicate, asFixed, "From a maintainer")

	// Where there is nothing else to undo, it undoes what was said on the bug's other reports.
	v := w.signIn("maintainer")
	v.expectPage(v.get(pageOf(duplicate)), http.StatusOK, "Undo the bug's fix and workaround")
	w.order(duplicate, "reset")
	w.settle()
	if comment := other.State().BotComments()[0].Body; strings.Contains(comment, "kim") {
		t.Errorf("got %s", comment)
	}
	v.post(pageOf(duplicate), "verb", "fixed", "argument", "6.33.0")
	v.post(pageOf(duplicate), "verb", "workaround", "argument", "Apply twice.")
	w.settle()
	w.expect(other, asFixed, "please upgrade to 6.33.0")
	w.expect(other, asFixed, "> Apply twice.")
	w.expectNotices(other, 1)
}

func TestASignatureGainsTheFixOfItsMainThread(t *testing.T) {
	w := newWorld(t)
	gains, has := w.file(rt.Versions("1.9.5", "google", "6.29.1")+rt.DynamicBackend), w.file(beforeFix)
	w.fix(w.threads[3937])
	w.fix(w.threads[7945])
	w.release("v6.30.0")
	w.expect(gains, asFixed, upgradeTo630)
	w.expect(has, asFixed, "please upgrade to 3.51.1")
	w.expect(w.file(rt.Versions("1.9.5", "google", "6.30.0")+rt.DynamicBackend), asRegression, "the return of an earlier bug")
	v := w.signIn("maintainer")
	v.expectPage(v.get(pageOf(has)), http.StatusOK, "Released in 3.51.1", "outranked</span> Fixed in 6.30.0")
}

func TestNoNotice(t *testing.T) {
	for name, test := range map[string]struct {
		before, after func(w *world, duplicate *fakehub.Issue)
		age           time.Duration
	}{
		"without the setting, or once it is on": {
			before: func(w *world, _ *fakehub.Issue) { w.configure("mode: comment") },
			after:  func(w *world, i *fakehub.Issue) { w.configure("release_notices: true"); w.touch(i) },
		},
		"for a release that is over a week old": {age: 8 * 24 * time.Hour},
		"on a closed issue, or once it is reopened": {
			before: func(_ *world, i *fakehub.Issue) { i.Close("reporter", "completed") },
			after:  func(_ *world, i *fakehub.Issue) { i.Reopen("reporter") },
		},
		"where the comment was deleted": {before: func(_ *world, i *fakehub.Issue) { i.DeleteComment("maintainer", i.State().Comments[0].ID) }},
	} {
		t.Run(name, func(t *testing.T) {
			w, original, duplicate := newBug(t)
			w.fix(original)
			if test.before != nil {
				test.before(w, duplicate)
				w.settle()
			}
			w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes(), PublishedAt: time.Now().Add(-test.age)})
			w.settle()
			if test.after != nil {
				test.after(w, duplicate)
				w.settle()
			}
			w.expectNotices(duplicate, 0)
			if n := w.count(fmt.Sprint(`SELECT count(*) FROM decisions WHERE verdict = 'fixed' AND number = `, duplicate.Number)); n != 1 {
				t.Error("the fix was not learned")
			}
		})
	}
}

func TestANoticeIsNeverSentTwice(t *testing.T) {
	w, original, duplicate := newBug(t)
	w.fix(original)
	w.hub.FailOnce("POST /comments", func(out http.ResponseWriter, r *http.Request, api http.Handler) {
		api.ServeHTTP(httptest.NewRecorder(), r)
		out.WriteHeader(http.StatusBadGateway)
	})
	w.release("v6.30.0")
	w.expectNotices(duplicate, 1)

	// Nor after a restored backup, when the fix does not hold and a second one is released.
	w.exec(`UPDATE issues SET noticed = false`)
	original.Reopen("maintainer")
	w.settle()
	nextSecond()
	w.fix(original)
	w.release("v6.31.0")
	w.expect(duplicate, asFixed, "please upgrade to 6.31.0")
	w.expectNotices(duplicate, 1)
}

func TestAMergedDraftKeepsWhatTheReportsHad(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	original, duplicate := w.file(on("6.29.1")), w.file(on("6.29.1"))
	original.Comment("maintainer", "Workaround: apply twice.")
	w.settle()
	for _, canonical := range []string{fmt.Sprint(googleRepo, "#", original.Number), "acme/upstream#1"} {
		guess := catalog.File{Path: "guess.yaml", Source: "title: A guess\ncanonical: " + canonical +
			"\nproviders: google\nunconfirmed: true\nmatch: {resource: google_pubsub_topic, relation: same_time}\nexamples: {match: x}"}
		w.must(w.store.PublishCatalog(t.Context(), w.catalog(guess)))
		w.must(w.store.Jobs().Enqueue(t.Context(), jobs.BulkQueue, jobs.Rejudge{Revision: w.catalog(guess).Revision()}))
		w.settle()
		w.expect(original, "inconsistent-plan known-issue", "general advice")
		for _, issue := range []*fakehub.Issue{duplicate, w.file(on("6.29.1"))} {
			w.expect(issue, asKnown, fmt.Sprint("subscribe to #", original.Number))
			w.expect(issue, asKnown, "A maintainer describes a workaround")
		}
	}
}

func TestAModulesReleasesAreNotTheProviders(t *testing.T) {
	w := newWorld(t)
	w.repo = w.installation.AddRepo("acme/terraform-google-network")
	original, duplicate := w.file(on("6.29.1")), w.file(on("6.29.1"))
	w.fix(original)
	w.release("v11.0.0")
	if got := w.say(duplicate, "maintainer", "/dejaplan fixed 11.0.0"); !strings.Contains(got, "not those of the provider") {
		t.Errorf("the command got %q", got)
	}
	w.expect(duplicate, asRepeat, "is closed")
	if n := w.count(`SELECT count(*) FROM decisions WHERE known ? 'fix'`); n > 0 {
		t.Error("a draft would get the module's version")
	}
}
