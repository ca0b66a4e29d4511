package locate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/report"
)

// An Answer is the places, with the commits that may have brought the bug in or fixed it.
type Answer struct {
	Result

	// These are set if the report gives a version that worked and one that fails.
	Window   Window    `json:"window,omitzero"`
	Suspects []Suspect `json:"suspects"`
	// LaterChanges are for a crash, the likeliest fix first.
	LaterChanges []Change `json:"later_changes,omitempty"`
}

// Trace finds the places, and then the commits. The places are of use without those, so a history
// that is missing only adds a note.
func Trace(ctx context.Context, src Tree, h History, r report.Report) (a Answer, err error) {
	if crash, ok := crashIn(r); ok {
		a, err = traceCrash(ctx, src, h, crash)
	} else {
		a.Result, err = Find(ctx, src, r)
	}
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

// crashIn returns a report's first crash that has a frame in the code of the tracker's provider.
func crashIn(r report.Report) (report.Finding, bool) {
	for _, f := range r.Findings {
		if f.Crash != nil && !f.Foreign && len(f.Crash.OwnFrames()) > 0 {
			return f, true
		}
	}
	return report.Finding{}, false
}

// Possible reports whether r has an error to look for.
func Possible(r report.Report) bool {
	_, crashed := crashIn(r)
	return crashed || len(byResource(r)) > 0
}

// FailingVersion returns the version of the provider at fault that a report gives, or "".
func FailingVersion(r report.Report) string {
	if crash, ok := crashIn(r); ok {
		return crash.Versions.Providers[crash.Provider].Version
	}
	if groups := byResource(r); len(groups) > 0 {
		return r.Versions.Providers[providerOf(groups[0][0])].Version
	}
	return ""
}

// SuggestedFix returns the likeliest of the later changes as a note for package learn, if that was to the line
// that crashed and is in a full release. The note is for an issue of the repository at an address on GitHub.
func (a Answer) SuggestedFix(repoURL string, issue int, now time.Time) (learn.Note, bool) {
	if len(a.LaterChanges) == 0 || !a.LaterChanges[0].OnLine {
		return learn.Note{}, false
	}
	c := a.LaterChanges[0]
	version, released := release.ParseFull(c.Release)
	note := learn.Note{
		Kind: learn.LineChanged, Issue: issue, At: now,
		Versions: release.Fixes{version}, Pull: c.Pull, URL: repoURL + "/commit/" + c.Commit,
	}
	return note, released
}
