package learn

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A Release is a full release of the provider.
type Release struct {
	Tag         string
	Version     release.Version
	URL         string
	PublishedAt time.Time
	// Imported is set if it was there before the bot first listed the repository's releases.
	Imported bool

	ReleaseNotes
}

// ReleaseNotes are what a release's notes refer to. They are stored as JSON.
type ReleaseNotes struct {
	// Named are the repository's pull requests and issues in the entries for changes. Fixed
	// are those of them in an entry for a fix, and Reverted those in one for a revert.
	Named    []int `json:"named,omitempty"`
	Fixed    []int `json:"fixed,omitempty"`
	Reverted []int `json:"reverted,omitempty"`
	// Commits are the first seven characters of each hash.
	Commits []string `json:"commits,omitempty"`
	// Subjects has the words of each entry that names a resource type.
	Subjects [][]string `json:"subjects,omitempty"`
}

// NewRelease reads a published release of the repository OWNER/NAME. It returns false if
// the tag is not that of a full release.
func NewRelease(repo, tag, url, notes string, published time.Time) (Release, bool) {
	version, ok := release.ParseFull(tag)
	if !ok || published.IsZero() {
		return Release{}, false
	}
	return Release{Tag: tag, Version: version, URL: url, PublishedAt: published, ReleaseNotes: readNotes(repo, notes)}, true
}

var (
	// A heading is Markdown's, or a line such as "BUG FIXES:" or "**Closed issues:**".
	notesHeading = regexp.MustCompile(`^#+ |^\*\*[^*]+\*\*:?$|^[A-Z][A-Z /&]+:?$`)
	// noChanges matches the headings under which nothing is said to have changed in this release.
	noChanges = regexp.MustCompile(`(?i)known (?:issue|bug|problem|limitation)|closed issues|issues closed|contributors|upcoming|unreleased`)
	// noFix matches an entry that is about the tests or the manual, or that warns of a bug.
	noFix = regexp.MustCompile(`(?i)^\W*(?:tests?|docs?|ci)(?:\(.*?\))?\W*:|\bknown (?:issue|bug|limitation)|\bwill be (?:fixed|addressed|resolved)|\bnot (?:yet )?fixed`)
	// reverts matches an entry or a heading that starts with the word, and gives what follows it.
	reverts = regexp.MustCompile(`(?i)^\W*(?:[\w()/-]+:\W*)?revert(?:s|ed)?\b[ :]*(?:"(.+)"|\[?(#\d))?`)
	// hedged matches an entry that names an issue without having fixed it.
	hedged = regexp.MustCompile(`(?i)\b(?:partial\w*|diagnos\w+|debug\w*|logging|planned|remains?|attempt\w*|towards?|mitigat\w+|work ?around)\b`)
	fixes  = regexp.MustCompile(`(?i)\b(?:fix(?:e[sd])?|bugfix(?:es)?|resolve[sd]?|close[sd])\b`)
	// seeAlso matches the words before a reference that is only background.
	seeAlso = regexp.MustCompile(`(?i)\b(?:introduced (?:in|by)|caused by|regression (?:from|in)|related to|see(?: also)?|part of|follow.up (?:to|on))\W*$`)
	// A reference is a link with its text, an address, "owner/name#12", "#12" or "GH-12".
	notesReference = regexp.MustCompile(`(?:\[[^\[\]]*\]\()?https?://[^/\s]+/[\w.-]+/([\w.-]+)/(?:pull|issues)/(\d{1,9})|(?:[\w.-]+/([\w.-]+))?(?:#|\bGH-)(\d{1,9})\b`)
	commitHash     = regexp.MustCompile(`\b([0-9a-f]{7})[0-9a-f]{0,33}\b`)
	schemaWord     = regexp.MustCompile(`[a-z][a-z0-9_]+`)
)

func readNotes(repo, notes string) (n ReleaseNotes) {
	// headings are those in force, the outermost first.
	var headings, revertedTitles, entries []string
	depth := func(heading string) int { return cmp.Or(len(heading)-len(strings.TrimLeft(heading, "#")), 7) }
	for line := range strings.Lines(notes) {
		if line = strings.TrimSpace(line); notesHeading.MatchString(line) {
			headings = append(slices.DeleteFunc(headings, func(h string) bool { return depth(h) >= depth(line) }), line)
			continue
		}
		if line == "" || slices.ContainsFunc(headings, noChanges.MatchString) || noFix.MatchString(line) {
			continue
		}
		numbers := numbersIn(line, repo)
		// In "Revert the cache (#10) (#12)", the last number is that of the revert itself.
		if m := reverts.FindStringSubmatch(line); m != nil || slices.ContainsFunc(headings, reverts.MatchString) {
			own := max(len(numbers)-1, 0)
			if m != nil && m[2] != "" {
				own = max(own, min(len(numbers), 1))
			} else if m != nil && m[1] != "" {
				revertedTitles = append(revertedTitles, m[1])
			}
			n.Reverted, numbers = append(n.Reverted, numbers[:own]...), numbers[own:]
		} else {
			entries = append(entries, line)
		}
		if n.Named = append(n.Named, numbers...); fixes.MatchString(line) && !hedged.MatchString(line) {
			n.Fixed = append(n.Fixed, numbers...)
		}
		for _, m := range commitHash.FindAllStringSubmatch(line, -1) {
			n.Commits = append(n.Commits, m[1])
		}
		if entry, _, _ := strings.Cut(line, "http"); strings.Contains(entry, "_") {
			n.Subjects = append(n.Subjects, slices.Compact(slices.Sorted(slices.Values(schemaWord.FindAllString(entry, -1)))))
		}
	}
	// GitHub's own revert names only the title.
	for _, entry := range entries {
		if hasAny(entry, revertedTitles) {
			n.Reverted = append(n.Reverted, numbersIn(entry, repo)...)
		}
	}
	n.Commits = slices.Compact(n.Commits)
	return n
}

// numbersIn returns the repository's own issues and pull requests that an entry refers to.
// The owner is not compared, since old notes keep the address from before a move.
func numbersIn(entry, repo string) (numbers []int) {
	for _, at := range notesReference.FindAllStringSubmatchIndex(entry, -1) {
		part := func(template string) string { return string(notesReference.ExpandString(nil, template, entry, at)) }
		name := part("${1}${3}")
		number, _ := strconv.Atoi(part("${2}${4}"))
		own := name == "" || repo == "" || strings.EqualFold(name, path.Base(repo))
		if own && number > 0 && !slices.Contains(numbers, number) && !seeAlso.MatchString(entry[max(at[0]-40, 0):at[0]]) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
