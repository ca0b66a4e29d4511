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
type change func(*learn.Evidence)

func releases(tag string, day int, notes string) change {
	return func(b *learn.Evidence) { b.Releases = append(b.Releases, published(tag, day, notes)...) }
}

func told(kind learn.Kind, day int, versions ...string) change {
	return func(b *learn.Evidence) {
		fixes, _ := release.ParseFixes(versions...)
		b.Notes = append(b.Notes, learn.Note{Kind: kind, Issue: 10, At: on(day), Versions: fixes})
	}
}

// compared records whether the release that was last added contains the closing commit.
func compared(contains bool) change {
	return func(b *learn.Evidence) { b.Closer.InTag[b.Releases[len(b.Releases)-1].Key()] = contains }
}

func closedBy(c learn.Closer) change { return func(b *learn.Evidence) { b.Closer = c } }

func reopened(day int) change {
	return func(b *learn.Evidence) { b.ClosedAt, b.ReopenedAt, b.Closer = time.Time{}, on(day), learn.Closer{} }
}

func bug(changes ...change) learn.Evidence {
	b := learn.Evidence{Releases: []learn.Release{}, Thread: learn.Thread{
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
	case k.Compare != nil:
		return "compare " + k.Compare.Tag
	case len(k.Suggestions) > 0:
		return fmt.Sprint("suggest ", k.Suggestions[0].Versions, " ", k.Suggestions[0].Reason)
	}
	return "none"
}

func TestFix(t *testing.T) {
	t.Parallel()
	type changes = []change
	notes := func(text string) change { return releases("v3.30.0", 30, text) }
	later := func(text string) change { return releases("v3.31.0", 40, text) }
	maintainer := func(day int, text string) change { return says("maintainer", day, text) }
	named, byHand, exported := notes("* Keep the size (#12)"), closedBy(learn.Closer{}), closedBy(learn.Closer{Pulls: []int{12}})
	announced, open := maintainer(31, "Released in 3.30.0."), reopened(0)
	const (
		inNotes   = "[3.30.0] notes_name_change"
		asFixed   = "[3.30.0] notes_name_issue"
		doubted   = "suggest 3.30.0 doubted"
		notClosed = "suggest 3.30.0 not_completed"
		mentioned = "suggest 3.30.0 notes_mention_issue"
	)
	for _, test := range []struct {
		name    string
		changes changes
		want    string
	}{
		{"a command outranks a comment", changes{named, later(""), told(learn.FixedCommand, 41, "3.31.0"), maintainer(42, "Fixed in 3.30.0.")}, "[3.31.0] command"},
		{"a reset undoes it", changes{named, later(""), told(learn.FixedCommand, 41, "3.31.0"), told(learn.ResetCommand, 42)}, inNotes},
		{"a comment outranks the notes", changes{named, later(""), maintainer(42, "Fixed in 3.31.0.")}, "[3.31.0] comment"},
		{"the change outranks the issue", changes{notes("Fix #10"), later("#12")}, "[3.31.0] notes_name_change"},
		{"the issue outranks the commit", changes{notes(""), compared(true), later("Fixes #10")}, "[3.31.0] notes_name_issue"},
		{"the commit is looked for", changes{notes(""), later("")}, "compare v3.30.0"},
		{"in one release after another", changes{notes(""), compared(false), later("")}, "compare v3.31.0"},
		{"until one has it", changes{notes(""), compared(false), later(""), compared(true)}, "[3.31.0] tag_has_commit"},
		{"and again in a tag that was published anew", changes{notes(""), compared(true), func(b *learn.Evidence) { b.Releases[0].PublishedAt = on(31) }}, "compare v3.30.0"},
		{"the attribute is only a suggestion", changes{byHand, notes("* `acme_table`: fix `limits.size` (#99)")}, "suggest 3.30.0 notes_mention_attribute"},

		{"a command's release must exist", changes{named, told(learn.FixedCommand, 31, "99.0.0")}, "none"},
		{"meanwhile the change is merged", changes{releases("v3.29.1", 5, ""), told(learn.FixedCommand, 31, "3.30.0")}, "[] merged"},
		{"one of its two may be out", changes{notes(""), told(learn.FixedCommand, 31, "3.30.0", "4.1.0")}, "[3.30.0] command"},
		{"with no releases at all, it is believed", changes{told(learn.FixedCommand, 31, "99.0.0")}, "[99.0.0] command"},
		{"and so is a fixed form", changes{announced}, "[3.30.0] comment"},
		{"a command needs no closing", changes{open, notes(""), told(learn.FixedCommand, 31, "3.30.0")}, "[3.30.0] command"},
		{"no doubt counts against it", changes{named, told(learn.FixedCommand, 31, "3.30.0"), maintainer(32, "Still broken."), later("* Revert #12")}, "[3.30.0] command"},
		{"it can say that there is no fix", changes{named, maintainer(31, "3.30.0 is out"), told(learn.FixedCommand, 32)}, "none"},

		{"merged, and no release since", changes{releases("v3.29.1", 5, "")}, "[] merged"},
		{"merged, and in no release since", changes{notes(""), compared(false)}, "[] merged"},
		{"not called unreleased on a guess", changes{exported, notes("")}, "none"},
		{"nor if the releases are not known", changes{func(b *learn.Evidence) { b.Releases = nil }}, "none"},
		{`"fixed in" waits for its release`, changes{releases("v3.29.1", 5, ""), maintainer(20, "Fixed in 3.30.0.")}, "[] merged"},
		{"and counts once that is out", changes{maintainer(20, "Fixed in 3.30.0."), notes("")}, "[3.30.0] comment"},
		{"a version that the bug was seen on is no fix", changes{byHand, maintainer(20, "Fixed in 3.29.0.")}, "none"},
		{"a version that was never released", changes{named, maintainer(32, "Fixed in 12.4.0.")}, inNotes},
		{"a backport adds to the fix", changes{announced, maintainer(32, "Also fixed in 2.9.1.")}, "[2.9.1 3.30.0] comment"},
		{"so does a later line", changes{announced, maintainer(32, "Fixed in 4.1.0.")}, "[3.30.0 4.1.0] comment"},
		{"a higher version of the same line corrects it", changes{announced, maintainer(32, "Fixed in 3.31.0.")}, "[3.31.0] comment"},
		{"even before that is out", changes{byHand, notes(""), announced, maintainer(32, "Fixed in 3.31.0.")}, "none"},
		{"unless it says also", changes{announced, maintainer(32, "Also fixed in 3.31.2.")}, "[3.30.0 3.31.2] comment"},
		{"any other release is a suggestion", changes{byHand, notes(""), maintainer(31, "3.30.0 is out")}, "suggest 3.30.0 named_on_thread"},
		{"but not from a stranger", changes{byHand, notes(""), says("stranger", 31, "3.30.0 is out")}, "none"},

		{"a doubt about a comment", changes{named, announced, maintainer(32, "Still not fixed.")}, doubted},
		{"a doubt about the records", changes{named, says("reporter", 32, "I have it again.")}, doubted},
		{"a doubt about a merge", changes{releases("v3.29.1", 5, ""), maintainer(21, "That was the wrong patch.")}, "none"},
		{"a doubt before the closing is none", changes{named, says("reporter", 15, "It still fails.")}, inNotes},
		{"nor is the reporter's before the release", changes{named, says("reporter", 25, "We still have it. Any date?")}, inNotes},
		{"a new statement after a doubt", changes{announced, maintainer(32, "Still not fixed."), maintainer(40, "Fixed in 4.0.0.")}, "[4.0.0] comment"},
		{"the reporter still has it after upgrading", changes{named, later(""), compared(true), func(b *learn.Evidence) { b.FailsOn = version("3.30.0") }}, "none"},
		{"a comment on an open issue", changes{open, announced}, notClosed},
		{"notes about an open issue", changes{open, notes("Fixes #10")}, notClosed},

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
		{"under a known issue's subheading", changes{byHand, notes("## Known issues\n### Tables\n* Fix #10")}, "none"},
		{"listed again later", changes{named, later(""), releases("v3.32.0", 50, "#12")}, inNotes},
		{"tags that are no release", changes{releases("v0.0.0-20250131", 30, "#12"), releases("v3.30.0-rc1", 30, "#12"), releases("sdk/v4.0.0", 30, "#12")}, "[] merged"},
		{"the latest is not the highest", changes{releases("v3.31.0", 25, "#12"), named}, inNotes},
		{"two lines", changes{releases("v4.0.0", 15, ""), releases("v4.1.0", 25, "#12"), releases("v3.29.2", 26, "#12")}, "[3.29.2 4.1.0] notes_name_change"},

		{"a closing keyword", changes{byHand, notes("* Keep the size (fixes #9, #10)")}, asFixed},
		{"at the end of an entry", changes{byHand, notes("* Keep the size (#15), closes #10")}, asFixed},
		{"an entry for a fix", changes{byHand, notes("BUG FIXES:\n* resource/acme_table: Fix the size when it is not set ([#10](https://github.com/acme/terraform-provider-acme/issues/10))")}, asFixed},
		{"an entry that only names it", changes{byHand, notes("NOTES:\n* Log more, for #10")}, mentioned},
		{"does not fix", changes{byHand, notes("* Fix the tags (#15). This does not fix #10")}, mentioned},
		{"refs", changes{byHand, notes("* Fix the tags (refs #10)")}, mentioned},
		{"a possible fix", changes{byHand, notes("* Possible fix for #10")}, mentioned},
		{"may fix", changes{byHand, notes("* Retry the read, which might fix #10")}, mentioned},
		{"still to do", changes{byHand, notes("* TODO: fix #10")}, mentioned},
		{"struck out", changes{byHand, notes("* ~~Fix the size (#10)~~ is put off\n<!--\n* Fixes #10\n-->")}, "none"},
		{"in part", changes{byHand, notes("* Fixes #10 (partially)")}, mentioned},
		{"a step towards a fix", changes{byHand, notes("BUG FIXES:\n* Add logging to help fix #10 (#99)")}, mentioned},

		{"not planned, or a duplicate", changes{named, announced, func(b *learn.Evidence) { b.Dismissed = true }}, notClosed},
		{"closed by a stale bot", changes{byHand, says("bot", 20, "Closing, since this is stale."), maintainer(15, "Fixed in 3.30.0."), notes("Fixes #10")}, notClosed},
		{"or by one that says nothing", changes{closedBy(learn.Closer{ByBot: true}), notes("Fixes #10")}, mentioned},
		{"completed, with no change", changes{byHand, notes("")}, "none"},
		{"the change only adds a test", changes{named, func(b *learn.Evidence) { b.Closer.OnlyTests = true }}, "none"},
		{"as its entry says", changes{exported, notes("* test(table): cover the size (#12)")}, "none"},
		{"it was reverted", changes{named, later(`* Revert "Keep the size (#12)" (#14)`)}, doubted},
		{"by its title", changes{notes("* Keep the size by @kim in #12\n* Revert \"Keep the size\" by @kim in #14")}, doubted},
		{"by its number", changes{named, later("* resource/acme_table: The change to the size (#12) is rolled back")}, doubted},
		{"by its commit", changes{named, later("* This reverts commit abc1234def")}, doubted},
		{"after a comment stated it", changes{byHand, notes(""), announced, later("* Back out the fix for #10")}, doubted},
		{"but not before", changes{named, later("* Revert #12"), releases("v3.32.0", 50, ""), maintainer(51, "Fixed in 3.32.0.")}, "[3.32.0] comment"},
		{"a value that reverts is no revert", changes{notes("* Fix the size that reverts to its default (#12)")}, inNotes},
		{"a revert can be the fix", changes{notes(`* Revert "Cache the size (#7)" (#12)`)}, inNotes},
		{"reopened", changes{told(learn.FixedCommand, 30, "3.30.0"), announced, notes("Fixes #10 (#12)"), reopened(35)}, "none"},
		{"and fixed again", changes{announced, func(b *learn.Evidence) { b.ReopenedAt, b.ClosedAt = on(35), on(40) }, maintainer(40, "Fixed in 4.0.0.")}, "[4.0.0] comment"},
	} {
		if got := outcome(learn.Of(bug(test.changes...))); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestABackportIsNotInAnOlderRelease(t *testing.T) {
	t.Parallel()
	fix := learn.Of(bug(releases("v4.0.0", 15, ""), releases("v3.29.2", 30, "#12"), releases("v3.29.3", 40, ""))).Fix
	if fix == nil || fix.Versions.String() != "3.29.2" || fix.Older.String() != "4.0.0" {
		t.Errorf("got %+v", fix)
	}
}

func TestAsOf(t *testing.T) {
	t.Parallel()
	b := bug(releases("v3.30.0", 30, "#12"), says("maintainer", 20, "Fixed in 3.30.0."))
	for day, want := range map[int]string{15: "none until 20", 25: "[] merged until 30", 35: "[3.30.0] comment until 0"} {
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

func TestWorkaroundsAndTheirSuggestions(t *testing.T) {
	t.Parallel()
	note := func(kind learn.Kind, url string, votes int) learn.Note {
		return learn.Note{Kind: kind, URL: url, Text: url, Maintainer: url == "maintainer", Votes: votes}
	}
	first, second := note(learn.MayBeWorkaround, "first", 0), note(learn.MayBeWorkaround, "second", 0)
	for name, test := range map[string]struct {
		notes []learn.Note
		want  string // the one in force, and then the suggestions
	}{
		"the earliest":          {[]learn.Note{first, second}, "[first second]"},
		"a thumbs-up":           {[]learn.Note{first, note(learn.MayBeWorkaround, "liked", 1)}, "[liked first]"},
		"a fixed form":          {[]learn.Note{first, note(learn.GivesWorkaround, "stranger", 0)}, "[stranger first]"},
		"three at most":         {[]learn.Note{first, second, first, second}, "[first second first]"},
		"a maintainer's":        {[]learn.Note{first, note(learn.GivesWorkaround, "maintainer", 0)}, "maintainer[first]"},
		"a command ends it":     {[]learn.Note{note(learn.GivesWorkaround, "maintainer", 0), {Kind: learn.WorkaroundCommand}}, "[maintainer]"},
		"a command settles all": {[]learn.Note{note(learn.WorkaroundCommand, "command", 0), first, note(learn.GivesWorkaround, "maintainer", 0)}, "command[]"},
	} {
		k := learn.Of(learn.Evidence{Notes: test.notes})
		var inForce string
		if k.Workaround != nil {
			inForce = k.Workaround.URL
		}
		var evidence []string
		for _, s := range k.Suggestions {
			evidence = append(evidence, s.Evidence)
		}
		if got := fmt.Sprint(inForce, evidence); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
