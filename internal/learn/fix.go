package learn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A Fix is a bug's fix, with the evidence for it.
type Fix struct {
	// Versions are the first fixed release of each line. There are none while the fix is
	// merged and not released.
	Versions release.Fixes `json:"versions,omitempty"`
	Basis    Basis         `json:"basis"`
	// Evidence is the address at which to check it. If that is a comment, SaidOn is its issue.
	Evidence string `json:"evidence"`
	SaidOn   int    `json:"said_on,omitempty"`
	// Published has, by version, the time of each of those releases that the bot saw come
	// out. One that an import found is no news to anyone.
	Published map[string]time.Time `json:"published,omitempty"`
}

// A Basis is a kind of evidence for a fix. The values are public.
type Basis string

// The kinds of evidence, strongest first.
const (
	Command            Basis = "command"
	Comment            Basis = "comment"
	NotesNameChange    Basis = "notes_name_change"
	NotesNameIssue     Basis = "notes_name_issue"
	TagHasCommit       Basis = "tag_has_commit"
	Merged             Basis = "merged"
	NotesNameAttribute Basis = "notes_name_attribute"
)

// Describe says what the evidence is, in words that follow "because".
func (b Basis) Describe() string {
	return map[Basis]string{
		Command:            "a maintainer said so, with /dejaplan fixed",
		Comment:            "a maintainer or the release automation said so on the issue",
		NotesNameChange:    "the release notes name the change that closed the issue",
		NotesNameIssue:     "the release notes name the issue as fixed",
		TagHasCommit:       "it is the first release with the commit that closed the issue",
		Merged:             "a merged change closed the issue, and no release has it yet",
		NotesNameAttribute: "the release notes name the same resource and attribute, which is often a coincidence",
	}[b]
}

// maxCompared is how many releases are searched for a closing commit.
const maxCompared = 10

// fix returns the fix by the strongest evidence, or else a tag that could give some.
func (b Bug) fix() (fix *Fix, compare string) {
	if n, ok := b.told(ToldFixed); ok && !n.At.Before(b.ReopenedAt) {
		return b.saidFix(n, Command), ""
	}
	if b.Dismissed || b.wentStale() {
		return nil, ""
	}
	for _, n := range slices.Backward(b.Notes) {
		if n.Issue != b.Number || !n.At.After(b.ReopenedAt) {
			continue
		} else if n.Kind == NotFixed && n.At.After(b.ClosedAt) {
			return nil, ""
		}
		// "Fixed in 3.30.0" is often written before that release is out, and may be of a library.
		if n.Kind == Released && (len(b.Releases) == 0 || b.lists(n.Versions)) && b.canFix(n.Versions[len(n.Versions)-1]) {
			return b.saidFix(n, Comment), ""
		}
	}
	if b.didNotHold() {
		return nil, ""
	} else if b.Closer.OnlyTests {
		b.Closer = Closer{}
	}
	if fix := b.fixNamingChange(); fix != nil {
		return fix, ""
	}
	// A bot that closes an issue with no change is clearing up, and some notes list all that was closed.
	if cleared := b.Closer.ByBot && !b.Closer.merged(); !cleared {
		if fix := b.fixIn(NotesNameIssue, func(r Release) bool { return slices.Contains(r.Fixed, b.Number) && b.since(r) }); fix != nil {
			return fix, ""
		}
	}
	return b.fixByCommit()
}

func (c Closer) merged() bool { return c.Commit != "" || len(c.Pulls) > 0 }

// wentStale reports whether a bot closed the issue because nobody answered.
func (b Bug) wentStale() bool {
	return !b.ClosedAt.IsZero() && !b.Closer.merged() && slices.ContainsFunc(b.Notes, func(n Note) bool {
		return n.Kind == Stale && n.Issue == b.Number && n.At.Sub(b.ClosedAt).Abs() < time.Hour
	})
}

// canFix reports whether a release is later than the one on which the bug was reported.
func (b Bug) canFix(v release.Version) bool { return b.FailsOn.IsZero() || v.Compare(b.FailsOn) > 0 }

// since reports whether a release came out after the issue was filed, or last reopened.
func (b Bug) since(r Release) bool {
	return r.PublishedAt.After(b.CreatedAt) && r.PublishedAt.After(b.ReopenedAt)
}

// didNotHold reports whether the closing change was reverted, or the issue's own reporter has
// the error on a release that came after it.
func (b Bug) didNotHold() bool {
	return slices.ContainsFunc(b.Releases, func(r Release) bool {
		failsSince := !b.FailsOn.IsZero() && r.Version.Compare(b.FailsOn) == 0 && !b.ClosedAt.IsZero() && !r.PublishedAt.Before(b.ClosedAt)
		return failsSince || overlap(r.Reverted, b.Closer.Pulls) || !b.canFix(r.Version) && r.Version.Major() == b.FailsOn.Major() && overlap(r.Named, b.Closer.Pulls)
	})
}

func (b Bug) release(v release.Version) (Release, bool) {
	if i := slices.IndexFunc(b.Releases, func(r Release) bool { return r.Version.Compare(v) == 0 }); i >= 0 {
		return b.Releases[i], true
	}
	return Release{}, false
}

// lists reports whether all of some versions are among the releases.
func (b Bug) lists(versions release.Fixes) bool {
	return !slices.ContainsFunc(versions, func(v release.Version) bool {
		_, listed := b.release(v)
		return !listed
	})
}

func (b Bug) saidFix(n Note, basis Basis) *Fix {
	fix := &Fix{Versions: n.Versions, Basis: basis, Evidence: n.URL, SaidOn: n.Issue}
	if n.OnDashboard {
		r, _ := b.release(n.Versions[0])
		fix.Evidence, fix.SaidOn = cmp.Or(r.URL, n.URL), 0
	}
	return b.dated(fix)
}

func (b Bug) dated(f *Fix) *Fix {
	f.Published = map[string]time.Time{}
	for _, v := range f.Versions {
		if r, listed := b.release(v); listed && !r.Imported {
			f.Published[v.String()] = r.PublishedAt.UTC()
		}
	}
	return f
}

// fixNamingChange looks for the closing change in the release notes. If several pull
// requests are linked to the issue, it takes them all to fix it.
func (b Bug) fixNamingChange() (last *Fix) {
	names := func(pull int) *Fix {
		return b.fixIn(NotesNameChange, func(r Release) bool {
			hasCommit := slices.ContainsFunc(r.Commits, func(short string) bool { return strings.HasPrefix(b.Closer.Commit, short) })
			return hasCommit || slices.Contains(r.Named, pull)
		})
	}
	last = names(0)
	for _, pull := range b.Closer.Pulls {
		if fix := names(pull); fix != nil && (last == nil || len(b.Closer.Pulls) == 1 || fix.Versions[0].Compare(last.Versions[0]) > 0) {
			last = fix
		}
	}
	return last
}

// fixIn returns the fix that is in the lowest of some releases, or nil if there are none.
//
// A higher one of them counts too if the lower is a backport. That is so if a release
// between the two came out first, and so lacks the fix. Otherwise the higher one only
// mentions the fix again.
func (b Bug) fixIn(basis Basis, has func(Release) bool) (fix *Fix) {
	var (
		last Release
		gap  bool
	)
	for _, r := range b.Releases {
		switch {
		case !has(r) || !b.canFix(r.Version):
			gap = gap || fix != nil && r.PublishedAt.Before(last.PublishedAt)
		case fix == nil:
			fix, last = &Fix{Versions: release.Fixes{r.Version}, Basis: basis, Evidence: r.URL}, r
		case gap:
			fix.Versions, last, gap = append(fix.Versions, r.Version), r, false
		}
	}
	if fix == nil {
		return nil
	}
	return b.dated(fix)
}

// fixByCommit goes by the releases since the closing. It says that the fix is merged and
// not released only if it is sure that none of them has it.
func (b Bug) fixByCommit() (fix *Fix, compare string) {
	if !b.Closer.merged() || b.Releases == nil {
		return nil, ""
	}
	for _, r := range b.Releases {
		switch contains, compared := b.Closer.InTag[r.Tag]; {
		case r.PublishedAt.Before(b.ClosedAt) || !b.canFix(r.Version):
		case contains:
			return b.dated(&Fix{Versions: release.Fixes{r.Version}, Basis: TagHasCommit, Evidence: r.URL}), ""
		case !compared && b.Closer.Commit != "" && len(b.Closer.InTag) < maxCompared:
			return nil, r.Tag
		case !compared:
			return nil, ""
		}
	}
	return &Fix{Basis: Merged, Evidence: b.Closer.URL}, ""
}

// hint returns the first release since the issue was filed that changed its attribute.
func (b Bug) hint() *Fix {
	if b.Resource == "" || b.Attribute == "" {
		return nil
	}
	leaf := b.Attribute[strings.LastIndexByte(b.Attribute, '.')+1:]
	return b.fixIn(NotesNameAttribute, func(r Release) bool {
		return b.since(r) && slices.ContainsFunc(r.Subjects, func(names []string) bool { return slices.Contains(names, b.Resource) && slices.Contains(names, leaf) })
	})
}

func overlap(a, b []int) bool {
	return slices.ContainsFunc(a, func(n int) bool { return slices.Contains(b, n) })
}

// OnlyTests reports whether a change to some files leaves the provider as it was.
func OnlyTests(paths []string) bool {
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool { return !unreleased.MatchString(path) })
}

var unreleased = regexp.MustCompile(`_test\.go$|\.(?:md|markdown)$|(?:^|/)(?:testdata|test-fixtures|tests?|docs|website|examples|\.changelog|\.changes|\.github)/`)
