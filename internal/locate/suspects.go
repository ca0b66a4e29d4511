package locate

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MaxSuspects is the most commits that Suspects returns.
const MaxSuspects = 10

// A Suspect is a commit that may have brought in the bug.
type Suspect struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
	// Pull is the number of its pull request, or 0 if that is not known.
	Pull int `json:"pull"`
}

// NewSuspect returns the commit that has some hash and some message.
func NewSuspect(commit, message string) Suspect {
	subject, _, _ := strings.Cut(message, "\n")
	return Suspect{commit, strings.TrimSpace(subject), PullNumber(message)}
}

// A Window is where a regression came in: after one version, no later than
// another, and probably in one of some files.
type Window struct {
	LastGood string `json:"last_good"`
	Failing  string `json:"failing"`
	// Files are best first.
	Files []string `json:"-"`
}

// Tags returns the tags that a version may have, the usual one first.
func Tags(version string) []string { return []string{"v" + version, version} }

// A Log lists a repository's commits.
type Log interface {
	// Commits returns those between the window's versions that touched file, newest first.
	Commits(ctx context.Context, w Window, file string) ([]Suspect, error)
}

// A History is a log that also knows the commit that is being searched, and what came after it.
type History interface {
	Log
	// Read returns a file at the commit that is being searched, or "" if there is none.
	Read(ctx context.Context, file string) (string, error)
	// Later visits the revisions of a file since that commit, oldest first.
	Later(ctx context.Context, file string, visit func(Revision)) error
	// Shipped returns the first release that has a commit, or "", and the commit's pull request, or 0.
	Shipped(ctx context.Context, commit Suspect) (release string, pull int, err error)
}

// Suspects returns the commits in the window, those on its best file first.
func Suspects(ctx context.Context, h Log, w Window) ([]Suspect, error) {
	var all []Suspect
	for _, file := range w.Files {
		commits, err := h.Commits(ctx, w, file)
		if err != nil {
			return nil, err
		}
		for _, commit := range commits {
			if !slices.Contains(all, commit) {
				all = append(all, commit)
			}
		}
		if len(all) >= MaxSuspects {
			return all[:MaxSuspects], nil
		}
	}
	return all, nil
}

var pullInSubject = regexp.MustCompile(`^Merge pull request #(\d{1,9})\b|\(#(\d{1,9})\)$`)

// PullNumber returns the pull request that GitHub named in the first line of a
// commit's message when it merged or squashed it, or 0. Of several numbers it
// takes the last: earlier ones are the author's, and are often issues.
func PullNumber(message string) int {
	subject, _, _ := strings.Cut(message, "\n")
	m := pullInSubject.FindStringSubmatch(strings.TrimSpace(subject))
	if m == nil {
		return 0
	}
	number, _ := strconv.Atoi(m[1] + m[2]) // One is empty, and the other is digits.
	return number
}
