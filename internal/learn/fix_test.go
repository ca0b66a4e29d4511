package learn_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
)

func on(day int) time.Time { return time.Date(2025, 1, 1+day, 0, 0, 0, 0, time.UTC) }

func version(text string) release.Version {
	v, _ := release.ParseFull(text)
	return v
}

// published returns no release for a tag that is not one.
func published(tag string, day int, notes string) []learn.Release {
	if r, ok := learn.NewRelease(repo, tag, "notes of "+tag, notes, on(day)); ok {
		return []learn.Release{r}
	}
	return []learn.Release{}
}

// A change is made to a bug that was filed as #10 on day 10, on 3.29.1, and closed on day 20
// by #12. Its releases are known, and there are none yet.
type change func(*learn.Bug)

func releases(tag string, day int, notes string) change {
	return func(b *learn.Bug) { b.Releases = append(b.Releases, published(tag, day, notes)...) }
}

func note(kind learn.Kind, day int, v string) change {
	return func(b *learn.Bug) {
		b.Notes = append(b.Notes, learn.Note{Kind: kind, Issue: 10, At: on(day), Versions: release.Fixes{version(v)}})
	}
}

func compared(tag string, contains bool) change {
	return func(b *learn.Bug) { b.Closer.InTag[tag] = contains }
}

func closedBy(c learn.Closer) change { return func(b *learn.Bug) { b.Closer = c } }

func reopened(day int) change {
	return func(b *learn.Bug) { b.ClosedAt, b.ReopenedAt, b.Closer = time.Time{}, on(day), learn.Closer{} }
}

func bug(changes ...change) learn.Bug {
	b := learn.Bug{Releases: []learn.Release{}, Thread: learn.Thread{
		Number: 10, CreatedAt: on(10), ClosedAt: on(20), Resource: "acme_table", Attribute: "limits.size", FailsOn: version("3.29.1"),
		Closer: learn.Closer{Pulls: []int{12}, Commit: "abc1234def", InTag: map[string]bool{}},
	}}
	for _, c := range changes {
		c(&b)
	}
	return b
}

func outcome(k learn.Known) string {
	switch {
	case k.Fix != nil:
		return fmt.Sprint([]release.Version(k.Fix.Versions), " ", k.Fix.Basis)
	case k.Compare != "":
		return "compare " + k.Compare
	case k.Hint != nil:
		return "hint " + k.Hint.Versions.String()
	}
	return "none"
}

func TestFix(t *testing.T) {
	t.Parallel()
	type changes = []change
	notes := func(text string) change { return releases("v3.30.0", 30, text) }
	named, byHand, exported := notes("* Keep the size (#12)"), closedBy(learn.Closer{}), closedBy(learn.Closer{Pulls: []int{12}})
	const inNotes = "[3.30.0] notes_name_change"
	for _, test := range []struct {
		name    string
		changes changes
		want    string
	}{
		{"a command outranks a comment", changes{named, note(learn.ToldFixed, 31, "3.32.0"), note(learn.Released, 32, "3.31.0")}, "[3.32.0] command"},
		{"a reset undoes it", changes{named, note(learn.ToldFixed, 31, "3.32.0"), note(learn.ToldReset, 32, "")}, inNotes},
		{"a comment outranks the notes", changes{named, releases("v3.31.0", 31, ""), note(learn.Released, 32, "3.31.0")}, "[3.31.0] comment"},
		{"the change outranks the issue", changes{notes("Fix #10"), releases("v3.31.0", 40, "#12")}, "[3.31.0] notes_name_change"},
		{"the issue outranks the commit", changes{notes(""), compared("v3.30.0", true), releases("v3.31.0", 40, "Fixes #10")}, "[3.31.0] notes_name_issue"},
		{"the commit is looked for", changes{notes(""), releases("v3.31.0", 40, "")}, "compare v3.30.0"},
		{"in one release after another", changes{notes(""), releases("v3.31.0", 40, ""), compared("v3.30.0", false)}, "compare v3.31.0"},
		{"until one has it", changes{notes(""), releases("v3.31.0", 40, ""), compared("v3.30.0", false), compared("v3.31.0", true)}, "[3.31.0] tag_has_commit"},
		{"the attribute is only a hint", changes{byHand, notes("* `acme_table`: fix `limits.size` (#99)")}, "hint 3.30.0"},

		{"merged, and no release since", changes{releases("v3.29.1", 5, "")}, "[] merged"},
		{"merged, and in no release since", changes{notes(""), compared("v3.30.0", false)}, "[] merged"},
		{"not called unreleased on a guess", changes{exported, notes("")}, "none"},
		{"nor if the releases are not known", changes{func(b *learn.Bug) { b.Releases = nil }}, "none"},
		{`"fixed in" waits for its release`, changes{releases("v3.29.1", 5, ""), note(learn.Released, 20, "3.30.0")}, "[] merged"},
		{"and counts once that is out", changes{note(learn.Released, 20, "3.30.0"), notes("")}, "[3.30.0] comment"},
		{"a version that the bug was seen on is no fix", changes{byHand, note(learn.Released, 20, "3.29.0")}, "none"},

		{"a version that was never released", changes{named, note(learn.Released, 32, "12.4.0")}, inNotes},
		{"a statement that is taken back", changes{named, note(learn.Released, 31, "3.30.0"), note(learn.NotFixed, 32, "")}, "none"},
		{"the reporter still has it after upgrading", changes{named, releases("v3.31.0", 40, ""), compared("v3.31.0", true), func(b *learn.Bug) { b.FailsOn = version("3.30.0") }}, "none"},

		{"GH-12", changes{notes("* Keep the size [GH-12]")}, inNotes},
		{"/pull/12", changes{notes("* Keep it by @kim in https://github.com/acme/terraform-provider-acme/pull/12")}, inNotes},
		{"/issues/12, before a move", changes{notes("* Keep it ([#12](https://github.com/old/terraform-provider-acme/issues/12))")}, inNotes},
		{"only a hash", changes{notes("* abc1234 Keep the size")}, inNotes},
		{"a longer number", changes{exported, notes("#123 and #112")}, "none"},
		{"another repository's number", changes{exported, notes("* Bump ([#12](https://github.com/acme/generator/pull/12)), acme/sdk#12")}, "none"},
		{"closed from another repository", changes{byHand, named}, "none"},
		{"mentioned as background", changes{exported, notes("* Fix a crash introduced in #12 (#15)")}, "none"},
		{"a list of closed issues", changes{byHand, notes("**Closed issues:**\n\n- Fix the size [\\#10](https://github.com/acme/terraform-provider-acme/issues/10)")}, "none"},
		{"a list of known issues", changes{byHand, notes("KNOWN ISSUES:\n* We are working on a fix for #10")}, "none"},
		{"the issue is named, but not as fixed", changes{byHand, notes("NOTES:\n* Log more, for #10")}, "none"},
		{"listed again later", changes{named, releases("v3.31.0", 40, ""), releases("v3.32.0", 50, "#12")}, inNotes},
		{"tags that are no release", changes{releases("v0.0.0-20250131", 30, "#12"), releases("v3.30.0-rc1", 30, "#12"), releases("sdk/v4.0.0", 30, "#12")}, "[] merged"},
		{"the latest is not the highest", changes{releases("v3.31.0", 25, "#12"), named}, inNotes},
		{"two lines", changes{releases("v4.0.0", 15, ""), releases("v4.1.0", 25, "#12"), releases("v3.29.2", 26, "#12")}, "[3.29.2 4.1.0] notes_name_change"},

		{"not planned, or a duplicate", changes{named, note(learn.Released, 30, "3.30.0"), func(b *learn.Bug) { b.Dismissed = true }}, "none"},
		{"closed by a stale bot", changes{byHand, note(learn.Stale, 20, ""), note(learn.Released, 15, "3.30.0"), notes("Fixes #10")}, "none"},
		{"or by one that says nothing", changes{closedBy(learn.Closer{ByBot: true}), notes("Fixes #10")}, "none"},
		{"completed, with no change", changes{byHand, notes("")}, "none"},
		{"the change only adds a test", changes{named, func(b *learn.Bug) { b.Closer.OnlyTests = true }}, "none"},
		{"as its entry says", changes{exported, notes("* test(table): cover the size (#12)")}, "none"},
		{"it was reverted", changes{named, releases("v3.30.1", 31, `* Revert "Keep the size (#12)" (#14)`)}, "none"},
		{"by its title", changes{notes("* Keep the size by @kim in #12\n* Revert \"Keep the size\" by @kim in #14")}, "none"},
		{"by its number", changes{named, releases("v3.30.1", 31, "* Revert #12")}, "none"},
		{"the word alone is no revert", changes{notes("* Stop the size from reverting (#12), closes #10")}, inNotes},
		{"a step towards a fix", changes{byHand, notes("BUG FIXES:\n* Add logging to help fix #10 (#99)")}, "none"},
		{"under a known issue's subheading", changes{byHand, notes("## Known issues\n### Tables\n* A fix for #10 is under way")}, "none"},
		{"a revert can be the fix", changes{notes(`* Revert "Cache the size (#7)" (#12)`)}, inNotes},
		{"reopened", changes{note(learn.ToldFixed, 30, "3.30.0"), note(learn.Released, 30, "3.30.0"), notes("Fixes #10 (#12)"), reopened(35)}, "none"},
		{"and fixed again", changes{note(learn.Released, 30, "3.30.0"), reopened(35), note(learn.Released, 40, "3.31.0")}, "[3.31.0] comment"},
	} {
		if got := outcome(learn.Of(bug(test.changes...))); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestAsOf(t *testing.T) {
	t.Parallel()
	b := bug(releases("v3.30.0", 30, "#12"))
	for day, want := range map[int]string{15: "none until 20", 25: "[] merged until 30", 35: "[3.30.0] notes_name_change until 0"} {
		then, next := b.AsOf(on(day))
		if got := fmt.Sprint(outcome(learn.Of(then)), " until ", next.YearDay()-1); got != want {
			t.Errorf("on day %d: got %s, want %s", day, got, want)
		}
	}
}

func TestOnlyTests(t *testing.T) {
	t.Parallel()
	tests := []string{"internal/table_test.go", "internal/testdata/a.tf", "CHANGELOG.md", ".changelog/12.txt"}
	if !learn.OnlyTests(tests) || learn.OnlyTests(append(tests, "internal/latest/table.go")) || learn.OnlyTests(nil) {
		t.Error("only a change of nothing but tests and documents fixes nothing")
	}
}

func TestBestWorkaround(t *testing.T) {
	t.Parallel()
	gives := func(author string, issue, votes int) learn.Note {
		return learn.Note{Kind: learn.GivesWorkaround, Author: author, Maintainer: author == "maintainer", Issue: issue, Votes: votes}
	}
	confirms := func(author string, issue int) learn.Note {
		return learn.Note{Kind: learn.Confirms, Author: author, Issue: issue}
	}
	first, second := gives("first", 10, 0), gives("second", 11, 0)
	for name, test := range map[string]struct {
		notes []learn.Note
		want  string
	}{
		"the earliest":        {[]learn.Note{first, second}, "first"},
		"confirmed in words":  {[]learn.Note{first, second, confirms("other", 11)}, "second"},
		"not by its author":   {[]learn.Note{first, second, confirms("second", 11)}, "first"},
		"by a thumbs-up":      {[]learn.Note{first, gives("second", 11, 1)}, "second"},
		"voted down":          {[]learn.Note{gives("first", 10, -1), second}, "second"},
		"a maintainer's":      {[]learn.Note{gives("first", 10, 9), gives("maintainer", 11, 0)}, "maintainer"},
		"a command beats all": {[]learn.Note{{Kind: learn.ToldWorkaround, Author: "command"}, gives("maintainer", 11, 9)}, "command"},
	} {
		if got := learn.Of(learn.Bug{Notes: test.notes}).Workaround; got == nil || got.Author != test.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
