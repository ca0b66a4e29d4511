package view_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/learn"
)

func (tr *tracker) json(answer any, err error) string {
	tr.Helper()
	tr.must(err)
	data, err := json.Marshal(answer)
	tr.must(err)
	return string(data)
}

func TestAnotherRepositorysThreadsStayThere(t *testing.T) {
	tr := newTracker(t, signature("topic", repoNames[secret]+"#1", ""), signature("quiet", repoNames[secret]+"#2", ""))
	tr.file(google, 9, failure("topic", "5.0.0"))
	look := func() string {
		v := tr.view(google)
		return tr.json(v.Bugs(t.Context(), view.BugFilter{}, firstPage)) + tr.json(v.Bug(t.Context(), "topic")) + tr.json(v.Bug(t.Context(), "quiet"))
	}
	before := look()

	tr.file(secret, 5, failure("topic", "4.0.0"), fixedIn("5.7.0", learn.Command))
	tr.file(secret, 5, "The other main thread.", fixedIn("5.7.0", learn.Command))
	hidden := tr.file(secret, 4, failure("disk", "4.0.0"))
	if after := look(); after != before {
		t.Errorf("the bugs were\n%s\nand are now\n%s", before, after)
	}
	if _, err := tr.view(google).Bug(t.Context(), idOf(hidden)); !errors.Is(err, view.ErrNotFound) {
		t.Errorf("the other repository's bug gave %v", err)
	}
	if got, want := tr.list(tr.view(google, secret), view.BugFilter{}, firstPage), "3: "+idOf(hidden)+"=1 topic=2 quiet=0"; got != want {
		t.Errorf("someone with rights in both sees %q, want %q", got, want)
	}
}

func TestAPrivateCatalogShowsOnlyWhatHasMatched(t *testing.T) {
	private := signature("topic", repoNames[google]+"#1", "workaround: Wait.\n# A private remark.")
	tr := newTracker(t, private, signature("public", upstream, ""))
	tr.useCatalogRepo(private)
	mainThread := tr.file(google, 9, "The main thread, which shows no error.")
	insider, outsider := tr.view(google, catalogs), tr.view(google)

	if file := tr.bug(insider, "topic").File; file.Source != private.Source || file.Repo != repoNames[catalogs] {
		t.Errorf("someone with rights gets the file %+v", file)
	}
	for _, id := range []string{"topic", idOf(mainThread)} {
		if _, err := outsider.Bug(t.Context(), id); !errors.Is(err, view.ErrNotFound) {
			t.Errorf("before it matched, %s gave %v", id, err)
		}
	}
	if got := tr.list(outsider, view.BugFilter{Query: "respelled"}, firstPage); got != "1: public=0" {
		t.Errorf("before it matched, the list is %q", got)
	}
	if page := tr.json(outsider.Issue(t.Context(), mainThread)); strings.Contains(page, "topic") || strings.Contains(page, "Wait.") {
		t.Errorf("its main thread's page is %s", page)
	}

	tr.file(google, 1, failure("topic", "5.0.0"))
	page := tr.json(outsider.Bug(t.Context(), "topic"))
	if !strings.Contains(page, "The topic is respelled") || strings.Contains(page, "remark") || strings.Contains(page, repoNames[catalogs]) {
		t.Errorf("once it has matched, its page is %s", page)
	}
	if _, err := outsider.SignatureFile("topic"); !errors.Is(err, view.ErrNotFound) {
		t.Errorf("its file gave %v", err)
	}
}

func TestWhoMayAddToTheCatalog(t *testing.T) {
	tr := newTracker(t, signature("topic", upstream, ""))
	public := tr.file(google, 1, failure("disk", "5.0.0"))
	catalogued := tr.file(google, 1, failure("topic", "5.0.0"))
	private := tr.file(secret, 1, failure("disk", "5.0.0"))
	beside := tr.file(catalogs, 1, failure("disk", "5.0.0"))
	expect := func(v view.View, report view.IssueName, want string) {
		t.Helper()
		if got := tr.bug(v, idOf(report)).CannotCatalog; !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%v has the obstacle %q, want %q", report, got, want)
		}
	}
	expect(tr.view(google, catalogs), public, "CATALOG_REPO")

	tr.useCatalogRepo()
	expect(tr.view(google), public, "triage rights")
	all := tr.view(google, secret, catalogs)
	expect(all, public, "")
	expect(all, beside, "")
	expect(all, private, "repository is private")
	expect(all, catalogued, "already has this bug")
}
