package learn

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/release"
)

// This file finds a fix in GitHub's records: what closed the issue, the releases' notes, and
// which tags contain a commit.

// maxCompared is how many releases are searched for a closing commit.
const maxCompared = 10

// recordedFix returns the fix by the strongest record, or else a release that could give one.
func (b Evidence) recordedFix() (fix *Fix, compare *Release) {
	if b.didNotHold() {
		return nil, nil
	}
	if b.Closer.OnlyTests {
		b.Closer = Closer{}
	}
	if fix := b.fixNamingChange(); fix != nil {
		return fix, nil
	}
	// A bot that closes an issue with no change is clearing up, and some notes list all that was closed.
	if cleared := b.Closer.ByBot && !b.Closer.merged(); !cleared {
		namesIssue := func(r Release) bool { return slices.Contains(r.Fixed, b.Number) && b.since(r) }
		if fix := b.fixIn(NotesNameIssue, namesIssue); fix != nil {
			return fix, nil
		}
	}
	return b.fixByCommit()
}

func (c Closer) merged() bool { return c.Commit != "" || len(c.Pulls) > 0 }

// isIn reports whether the closing change is among some numbers and abbreviated commits.
func (c Closer) isIn(numbers []int, commits []string) bool {
	return slices.ContainsFunc(c.Pulls, func(pull int) bool { return slices.Contains(numbers, pull) }) ||
		slices.ContainsFunc(commits, func(short string) bool { return strings.HasPrefix(c.Commit, short) })
}

// since reports whether a release came out after the issue was filed, or last reopened.
func (b Evidence) since(r Release) bool {
	return r.PublishedAt.After(b.CreatedAt) && r.PublishedAt.After(b.ReopenedAt)
}

// didNotHold reports whether the issue's own reporter has the error on a release that came
// after the closing, or on one that has the closing change.
func (b Evidence) didNotHold() bool {
	return slices.ContainsFunc(b.Releases, func(r Release) bool {
		if b.canFix(r.Version) {
			return false
		}
		cameAfter := r.Version.Compare(b.FailsOn) == 0 && !b.ClosedAt.IsZero() && !r.PublishedAt.Before(b.ClosedAt)
		return cameAfter || r.Version.Major() == b.FailsOn.Major() && b.Closer.isIn(r.Named, nil)
	})
}

// revertOf returns the address of a release whose notes may take a fix back, or "".
func (b Evidence) revertOf(fix *Fix) string {
	for _, r := range b.Releases {
		reverts := slices.Contains(r.Reverted, b.Number) || b.Closer.isIn(r.Reverted, r.RevertedCommits)
		if reverts && (len(fix.Versions) == 0 || r.Version.Compare(fix.Versions[0]) >= 0) {
			return r.URL
		}
	}
	return ""
}

// fixNamingChange looks for the closing change in the release notes. If several pull
// requests are linked to the issue, it takes them all to fix it.
func (b Evidence) fixNamingChange() (last *Fix) {
	naming := func(change Closer) *Fix {
		return b.fixIn(NotesNameChange, func(r Release) bool { return change.isIn(r.Named, r.Commits) })
	}
	if len(b.Closer.Pulls) <= 1 {
		return naming(b.Closer)
	}
	for _, pull := range b.Closer.Pulls {
		fix := naming(Closer{Pulls: []int{pull}})
		if fix != nil && (last == nil || fix.Versions[0].Compare(last.Versions[0]) > 0) {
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
func (b Evidence) fixIn(basis Basis, has func(Release) bool) (fix *Fix) {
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
func (b Evidence) fixByCommit() (fix *Fix, compare *Release) {
	if !b.Closer.merged() || b.Releases == nil || !b.completed() {
		return nil, nil
	}
	since := slices.DeleteFunc(slices.Clone(b.Releases), func(r Release) bool {
		return r.PublishedAt.Before(b.ClosedAt) || !b.canFix(r.Version)
	})
	for i, r := range since {
		switch contains, compared := b.Closer.InTag[r.Key()]; {
		case contains:
			return b.dated(&Fix{Versions: release.Fixes{r.Version}, Basis: TagHasCommit, Evidence: r.URL}), nil
		case !compared && b.Closer.Commit != "" && i < maxCompared:
			return nil, &r
		case !compared:
			return nil, nil
		}
	}
	return &Fix{Basis: Merged, Evidence: b.Closer.URL}, nil
}

// OnlyTests reports whether a change to some files leaves the provider as it was.
func OnlyTests(paths []string) bool {
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool { return !unreleased.MatchString(path) })
}

var unreleased = regexp.MustCompile(`_test\.go$|\.(?:md|markdown)$|(?:^|/)(?:testdata|test-fixtures|tests?|docs|website|examples|\.changelog|\.changes|\.github)/`)
