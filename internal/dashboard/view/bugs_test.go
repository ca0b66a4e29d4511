package view_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

const upstream = "acme/upstream#1"

var firstPage = view.Paging{Page: 1, PerPage: 25}

// list returns each bug on a page as ID=SIZE, with the ids shortened.
func (tr *tracker) list(v view.View, f view.BugFilter, paging view.Paging) string {
	tr.Helper()
	list, err := v.Bugs(tr.Context(), f, paging)
	tr.must(err)
	var bugs []string
	for _, b := range list.Bugs {
		bugs = append(bugs, fmt.Sprint(strings.TrimPrefix(b.ID, "acme/terraform-provider-"), "=", b.Size.Count))
	}
	return fmt.Sprint(list.Total, ": ", strings.Join(bugs, " "))
}

func TestListOfBugs(t *testing.T) {
	tr := newTracker(t, signature("topic", upstream, ""), signature("quiet", upstream, ""))
	tr.file(google, 200, failure("disk", "5.0.0"))
	tr.file(google, 50, failure("disk", "5.1.0"))
	tr.file(google, 45, failure("disk", "5.1.0"))
	tr.file(google, 40, failure("disk", "5.2.0"))
	tr.file(google, 20, failure("queue", "6.0.0"))
	tr.file(google, 10, failure("queue", "6.0.0"))
	tr.file(google, 9, "Please document the timeouts.")
	tr.file(google, 3, failure("topic", "6.0.0"))
	// The same number and the same error, but another repository's bug.
	tr.file(beta, 100, failure("disk", "5.0.0"))
	tr.file(beta, 44, failure("topic", "5.0.0"))
	tr.file(beta, 43, failure("topic", "5.0.0"))
	v := tr.view(google, beta)

	for filter, want := range map[view.BugFilter]string{
		{Order: view.BySize}:                              "5: google/1=4 topic=3 google/5=2 google-beta/1=1 quiet=0",
		{Order: view.ByGrowth}:                            "5: google/5=2 google-beta/1=1 topic=3 google/1=4 quiet=0",
		{Order: view.ByLatest}:                            "5: topic=3 google/5=2 google/1=4 google-beta/1=1 quiet=0",
		{Catalog: view.InCatalog}:                         "2: topic=3 quiet=0",
		{Catalog: view.NotInCatalog}:                      "3: google/5=2 google/1=4 google-beta/1=1",
		{Growing: true}:                                   "1: google/5=2",
		{Query: "version:5.2"}:                            "1: google/1=4",
		{Query: "version:6 repo:google", Catalog: "true"}: "1: topic=3",
		{Query: "Quiet respelled"}:                        "1: quiet=0",
		{Query: `"is respelled"`}:                         "2: topic=3 quiet=0",
		{Query: "respelled", Catalog: view.NotInCatalog}:  "0: ",
		{Query: "resource:google_disk -repo:google-beta"}: "1: google/1=4",
	} {
		if got := tr.list(v, filter, firstPage); got != want {
			t.Errorf("%+v lists %q, want %q", filter, got, want)
		}
	}
	for page, want := range map[int]string{2: "5: google/5=2 google-beta/1=1", 3: "5: quiet=0", 9: "5: "} {
		if got := tr.list(v, view.BugFilter{Order: view.BySize}, view.Paging{Page: page, PerPage: 2}); got != want {
			t.Errorf("page %d is %q, want %q", page, got, want)
		}
	}

	narrowed, err := v.Within(repoNames[beta])
	tr.must(err)
	if got, want := tr.list(narrowed, view.BugFilter{}, firstPage), "3: topic=2 google-beta/1=1 quiet=0"; got != want {
		t.Errorf("one repository has %q, want %q", got, want)
	}
	_, err = v.Bugs(t.Context(), view.BugFilter{Query: "verdit:new"}, firstPage)
	if _, isMistake := errors.AsType[*query.Error](err); !isMistake {
		t.Errorf("a mistake in the query gave %v", err)
	}
}

func TestPageOfABug(t *testing.T) {
	tr := newTracker(t)
	original := tr.file(google, 40, failure("disk", "5.10.0"), fixedIn("5.12.0", learn.NotesNameIssue))
	duplicate := tr.file(google, 20, failure("disk", "5.9.1"))
	regression := tr.file(google, 2, failure("disk", "6.0.0"))
	other := tr.file(google, 1, "Please document the timeouts.")
	v := tr.view(google)

	for _, report := range []view.IssueName{original, duplicate, regression} {
		b := tr.bug(v, idOf(report))
		var lines []string
		for _, line := range b.Lines {
			lines = append(lines, fmt.Sprint(line.Name, line.Verdicts, line.Fixes))
		}
		got := fmt.Sprintln(b.ID, b.Title, b.Size.Count, b.Recent.Count, b.Before.Count, b.Regressions.Count, *b.FirstVersion, len(b.Timeline), lines, b.Latest.Issues[0].Number, b.File)
		want := fmt.Sprintln(idOf(original), "1.1 3 2 1 1 5.9.1 26 [5.9map[fixed:1] [] 5.10map[fixed:1] [] 5.12map[] [5.12.0] 6.0map[regression:1] []] 3 <nil>")
		if got != want {
			t.Errorf("#%d leads to\n%swant\n%s", report.Number, got, want)
		}
	}
	issue, err := v.Issue(t.Context(), duplicate)
	tr.must(err)
	if *issue.Bug != idOf(original) {
		t.Errorf("the duplicate's page links to %s", *issue.Bug)
	}
	for _, id := range []string{idOf(other), repoNames[google] + "/99", repoNames[google], "1", "", "no-such-id", "a,b", "\x00", strings.Repeat("x", 5000)} {
		if _, err := v.Bug(t.Context(), id); !errors.Is(err, view.ErrNotFound) {
			t.Errorf("the bug %.20q gave %v", id, err)
		}
	}
}

// told describes each of a bug's records in one line.
func told(b view.BugPage) (records []string) {
	for _, r := range b.Records {
		l := r.Learned
		text := fmt.Sprint(len(r.Reports), " told")
		if l.Fix != nil {
			text += fmt.Sprint(" ", l.FixedIn, " by ", l.Fix.Basis)
		}
		if l.Outranked != nil {
			text += fmt.Sprint(", not ", *l.Outranked.Version, " by ", l.Outranked.Basis)
		}
		for _, w := range l.CatalogWorkarounds {
			text += "; " + w.Text
		}
		if l.Workaround != nil {
			text += "; " + l.Workaround.URL
		}
		if l.OutrankedWorkaround != nil {
			text += ", not " + l.OutrankedWorkaround.URL
		}
		if l.Withdrawn {
			text += "; withdrawn"
		}
		records = append(records, text)
	}
	return records
}

func TestWhatOutranksWhat(t *testing.T) {
	const listed = "fixed_in: {provider: 5.5.0}\nworkaround: Wait."
	workaround := func(kind learn.Kind) learn.Known {
		return learn.Known{Workaround: &learn.Workaround{Note: learn.Note{Kind: kind, Issue: 1, URL: "the-post"}}}
	}
	for name, c := range map[string]struct {
		signature string
		thread    learn.Known
		want      string
	}{
		"nothing":                     {"", learn.Known{}, "2 told"},
		"the tracker":                 {"", fixedIn("5.7.0", learn.Comment), "2 told map[provider:5.7.0] by comment"},
		"the catalog":                 {listed, fixedIn("5.7.0", learn.Comment), "2 told map[provider:5.5.0] by signature, not 5.7.0 by comment; Wait."},
		"a maintainer":                {listed, fixedIn("5.7.0", learn.Command), "2 told map[provider:5.7.0] by command, not 5.5.0 by signature; Wait."},
		"a maintainer's none":         {listed, learn.Known{FixCommanded: true, NoWorkaround: true}, "2 told, not 5.5.0 by signature; withdrawn"},
		"a fix in Terraform":          {"fixed_in: {terraform: 1.10.0}", learn.Known{}, "2 told map[terraform:1.10.0] by signature"},
		"a comment's workaround":      {"", workaround(learn.GivesWorkaround), "2 told; the-post"},
		"the catalog's over that":     {"workaround: Wait.", workaround(learn.GivesWorkaround), "2 told; Wait., not the-post"},
		"a command's beside that one": {"workaround: Wait.", workaround(learn.WorkaroundCommand), "2 told; Wait.; the-post"},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTracker(t, signature("topic", repoNames[google]+"#1", c.signature))
			tr.file(google, 9, failure("topic", "5.0.0"), c.thread)
			tr.file(google, 8, failure("topic", "5.0.0"))
			if diff := cmp.Diff([]string{c.want}, told(tr.bug(tr.view(google), "topic"))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestEachRepositoryHasItsOwnRecord(t *testing.T) {
	tr := newTracker(t, signature("topic", repoNames[google]+"#1", ""), signature("disk", upstream, "fixed_in: {provider: 5.5.0}"))
	tr.file(google, 9, "The main thread, which shows no error.", fixedIn("5.7.0", learn.Comment))
	v := tr.view(google, beta)
	expect := func(id string, want ...string) {
		t.Helper()
		if diff := cmp.Diff(want, told(tr.bug(v, id))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", id, diff)
		}
	}
	expect("topic", "0 told map[provider:5.7.0] by comment")

	for _, repo := range []int64{beta, google, google} {
		tr.file(repo, 5, failure("topic", "5.0.0"))
		tr.file(repo, 5, failure("disk", "5.0.0"))
	}
	expect("topic", "2 told map[provider:5.7.0] by comment", "1 told")
	expect("disk", "3 told map[provider:5.5.0] by signature")

	released, err := v.Signature(t.Context(), "topic")
	tr.must(err)
	if got := fmt.Sprint(released.FixedIn, released.Reports.Count); got != "map[provider:5.7.0] 3" {
		t.Errorf("as a signature, it has %s", got)
	}
}
