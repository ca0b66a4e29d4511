package learn

import (
	"cmp"
	"fmt"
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
	// Markdown is its notes. They are for showing to a maintainer, and nothing is decided by them.
	Markdown string

	ReleaseNotes
}

// Key tells a release from one that was deleted, and whose tag it took for another commit.
func (r Release) Key() string { return fmt.Sprint(r.Tag, " ", r.PublishedAt.Unix()) }

// ReleaseNotes are what a release's notes refer to. They are stored as JSON.
type ReleaseNotes struct {
	// Named are the repository's pull requests and issues in the entries for changes. Fixed
	// are those of them that an entry says are fixed, in a fixed form.
	Named []int `json:"named,omitempty"`
	Fixed []int `json:"fixed,omitempty"`
	// Commits are the first seven characters of each hash.
	Commits []string `json:"commits,omitempty"`
	// These are in an entry that may take a change back.
	Reverted        []int    `json:"reverted,omitempty"`
	RevertedCommits []string `json:"reverted_commits,omitempty"`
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
	return Release{Tag: tag, Version: version, URL: url, PublishedAt: published, Markdown: notes, ReleaseNotes: readNotes(repo, notes)}, true
}

// ReleaseNews is how a repository's list of releases has changed.
type ReleaseNews struct {
	Added []Release
	// First is set for the first listing. Rewritten is set if a known release has been edited or deleted,
	// or if that listing has any.
	First, Rewritten bool
}

// IsEmpty reports whether nothing has changed.
func (n ReleaseNews) IsEmpty() bool { return len(n.Added) == 0 && !n.First && !n.Rewritten }

// Concerns reports whether the news may change what is known from a thread. A new release only
// matters to a bug that has no released fix, that awaits a release which someone named, or that its
// notes may name. Any other change is rare, and concerns every bug.
func (n ReleaseNews) Concerns(t Thread, k Known) bool {
	if n.Rewritten || n.First && !t.ClosedAt.IsZero() {
		return true
	}
	released := k.Fix != nil && len(k.Fix.Versions) > 0
	awaitsRelease := !released && !t.Dismissed || !k.UnlistedSince.IsZero() || released && len(k.Fix.Older) > 0
	return slices.ContainsFunc(n.Added, func(r Release) bool {
		names := func(number int) bool { return slices.Contains(r.Named, number) }
		reverts := len(r.Reverted)+len(r.RevertedCommits) > 0
		isFix := released && k.Fix.Versions.Has(r.Version)
		return awaitsRelease || reverts || isFix || names(t.Number) || slices.ContainsFunc(t.Closer.Pulls, names)
	})
}

const (
	// scope matches the start of an entry such as "* abc1234 resource/acme_table: ".
	scope = `^\W*(?:[0-9a-f]{7,40}:? )?(?:(?-i:[a-z])[^\s:]*:\W*)*`
	// numbers matches a list of references, once each has been replaced by "#" and its number.
	numbers = `#\d+(?:(?:,| and|, and)? #\d+)*`
)

var (
	// A heading is Markdown's, or a line such as "BUG FIXES:" or "**Closed issues:**".
	notesHeading = regexp.MustCompile(`^#+ |^\*\*[^*]+\*\*:?$|^[A-Z][A-Z /&]+:?$`)
	// noChange matches a heading or an entry that is about the tests or the manual, or that only lists a bug.
	noChange = regexp.MustCompile(`(?i)^\W*(?:tests?|docs?|ci)(?:\(.*?\))?\W*:|\bknown (?:issue|bug|problem|limitation)|\bwill be (?:fixed|addressed|resolved)|\bnot (?:yet )?fixed|` +
		`^(?:#+ |\*\*)?(?:closed issues|issues closed|(?:new )?contributors|upcoming|unreleased)`)

	// fixForm matches "Fixes #10" at the start of a clause, and "Fix the size (#10)".
	fixForm = regexp.MustCompile(`(?i)(?:` + scope + `|[(,;.] ?| - )(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? (?:issues? )?\(?(` + numbers + `)(?:$|[),;.:]| [(-]| by @)|` +
		scope + `(?:fix(?:e[sd])?|resolve[sd]?)\b[^#]*[(\[](` + numbers + `)[)\]]`)
	// halfFixed matches an entry that may have that form without having fixed the issue.
	halfFixed = regexp.MustCompile(`(?i)\?|\b(?:part|parts|partly|partial\w*|attempt\w*|possibl\w+|potential\w*|tentative\w*|hopefully|maybe|remains?|mitigat\w+|work ?around)\b`)
	// reverts matches a heading or an entry that takes a change back. GitHub's own quotes the change's title.
	reverts = regexp.MustCompile(`(?i)\b(?:revert(?:s|ed)?|roll(?:s|ed)? ?back|back(?:s|ed)? out|undo(?:es|ne)?|undid|withdrawn?)\b[ :]*(?:"(.+)")?`)
	// aboutAValue matches "Fix the size that reverts to its default".
	aboutAValue = regexp.MustCompile(`(?i)` + scope + `fix.* reverts?(?:ed)? to\b`)
	// seeAlso matches the words before a reference that is only background.
	seeAlso = regexp.MustCompile(`(?i)\b(?:introduced (?:in|by)|caused by|regression (?:from|in)|related to|see(?: also)?|part of|follow.up (?:to|on))\W*$`)

	// A reference is a link with its text, an address, "owner/name#12", "#12" or "GH-12".
	notesReference = regexp.MustCompile(`(?:\[[^\[\]]*\]\()?https?://[^/\s]+/[\w.-]+/([\w.-]+)/(?:pull|issues)/(\d{1,9})|(?:[\w.-]+/([\w.-]+))?(?:#|\bGH-)(\d{1,9})\b`)
	commitHash     = regexp.MustCompile(`\b[0-9a-f]{7,40}\b`)
	schemaWord     = regexp.MustCompile(`[a-z][a-z0-9_]+`)
)

func readNotes(repo, notes string) (n ReleaseNotes) {
	// headings are those in force, the outermost first.
	var headings, revertedTitles, changes []string
	depth := func(heading string) int { return cmp.Or(len(heading)-len(strings.TrimLeft(heading, "#")), 7) }
	for line := range strings.Lines(withoutUnsaid(notes)) {
		line = strings.TrimSpace(line)
		if notesHeading.MatchString(line) {
			headings = append(slices.DeleteFunc(headings, func(h string) bool { return depth(h) >= depth(line) }), line)
			continue
		}
		entry := withPlainReferences(line, repo)
		switch revert := reverts.FindStringSubmatch(entry); {
		case revert != nil && revert[1] != "":
			// What is outside the title is the revert's own, and that can be a bug's fix.
			revertedTitles = append(revertedTitles, revert[1])
			n.addRevert(revert[1])
			n.addChange(strings.Replace(entry, revert[1], "", 1))
		case revert != nil && !aboutAValue.MatchString(entry), slices.ContainsFunc(headings, reverts.MatchString):
			n.addRevert(entry)
		case !slices.ContainsFunc(headings, noChange.MatchString) && !noChange.MatchString(entry):
			changes = append(changes, entry)
			n.addChange(entry)
		}
	}
	for _, entry := range changes {
		if slices.ContainsFunc(revertedTitles, func(title string) bool { return strings.Contains(entry, title) }) {
			n.addRevert(entry)
		}
	}
	n.Commits = slices.Compact(n.Commits)
	return n
}

func (n *ReleaseNotes) addChange(entry string) {
	n.Named = append(n.Named, numbersIn(entry)...)
	n.Commits = append(n.Commits, commitsIn(entry)...)
	if !halfFixed.MatchString(entry) {
		for _, form := range fixForm.FindAllStringSubmatch(entry, -1) {
			n.Fixed = append(n.Fixed, numbersIn(form[1]+form[2])...)
		}
	}
	if words, _, _ := strings.Cut(entry, "http"); strings.Contains(words, "_") {
		n.Subjects = append(n.Subjects, slices.Compact(slices.Sorted(slices.Values(schemaWord.FindAllString(words, -1)))))
	}
}

func (n *ReleaseNotes) addRevert(entry string) {
	n.Reverted = append(n.Reverted, numbersIn(entry)...)
	n.RevertedCommits = append(n.RevertedCommits, commitsIn(entry)...)
}

// withPlainReferences writes an entry's references to the repository's own issues and pull
// requests as "#12". It leaves out any other, and any that is only background.
func withPlainReferences(entry, repo string) string {
	var plain strings.Builder
	rest := 0
	for _, at := range notesReference.FindAllStringSubmatchIndex(entry, -1) {
		part := func(template string) string { return string(notesReference.ExpandString(nil, template, entry, at)) }
		before := entry[rest:at[0]]
		plain.WriteString(before)
		if sameRepository(part("${1}${3}"), repo) && !seeAlso.MatchString(before[max(len(before)-40, 0):]) {
			plain.WriteString("#" + part("${2}${4}"))
		}
		rest = at[1]
		if entry[at[0]] == '[' && strings.HasPrefix(entry[rest:], ")") {
			rest++ // The end of the link.
		}
	}
	return plain.String() + entry[rest:]
}

// numbersIn returns the numbers in an entry whose references are plain.
func numbersIn(entry string) (found []int) {
	for _, m := range notesReference.FindAllStringSubmatch(entry, -1) {
		if number, _ := strconv.Atoi(m[4]); number > 0 && !slices.Contains(found, number) {
			found = append(found, number)
		}
	}
	return found
}

func commitsIn(entry string) (short []string) {
	for _, hash := range commitHash.FindAllString(entry, -1) {
		short = append(short, hash[:7])
	}
	return short
}
