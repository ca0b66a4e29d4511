package locate

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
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

// A History knows a repository's commits.
type History interface {
	// Commits returns those between the window's versions that touched file, newest first.
	Commits(ctx context.Context, w Window, file string) ([]Suspect, error)
}

// Suspects returns the commits in the window, those on its best file first.
func Suspects(ctx context.Context, h History, w Window) ([]Suspect, error) {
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

// An Answer is the places, and the suspects if the report gives a version that worked and one that fails.
type Answer struct {
	Result

	Window   Window    `json:"window,omitzero"`
	Suspects []Suspect `json:"suspects"`
}

// Trace finds the places, and then the suspects. The places are of use without them, so a history
// that is missing only adds a note.
func Trace(ctx context.Context, src Tree, h History, r report.Report) (a Answer, err error) {
	a.Result, err = Find(ctx, src, r)
	if err != nil {
		return a, err
	}
	window := Window{LastGood: r.LastGood[a.Provider], Failing: r.Versions.Providers[a.Provider].Version}
	if window.LastGood == "" || window.Failing == "" {
		return a, nil
	}
	for _, place := range a.Places {
		if !slices.Contains(window.Files, place.File) {
			window.Files = append(window.Files, place.File)
		}
	}
	a.Window = window
	a.Suspects, err = Suspects(ctx, h, window)
	if _, lacking := errors.AsType[InputError](err); lacking {
		a.Notes = append(a.Notes, fmt.Sprintf("No suspects: %v.", err))
		return a, nil
	}
	if len(a.Suspects) == 0 {
		a.Notes = append(a.Notes, fmt.Sprintf("No commit between %s and %s touched these files.", window.LastGood, window.Failing))
	}
	return a, err
}

// FailingVersion returns the version of the provider at fault that a report gives, or "".
func FailingVersion(r report.Report) string {
	if groups := byResource(r); len(groups) > 0 {
		return r.Versions.Providers[groups[0][0].ProviderName()].Version
	}
	return ""
}
