package locate

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
)

// The points of a change are roughly the log of the odds that it is the fix. docs/dev/accuracy.md says how they were chosen.
const (
	pointsForGuard      = 1.5
	pointsForCrashWords = 1.5
	pointsForFixWords   = 1.0
	pointsForUpgrade    = 4.0

	lossInCaller = 3.0
	// lossBelowLibrary is for the provider's own line, if the crash was in a dependency.
	lossBelowLibrary = 2.0
	// These are for each doubling of a change's lines, and of the number of changes before it.
	lossForSize, lossForWait = 0.2, 1.0
	// lossIfMended is for an earlier change of the line, and again for an earlier check.
	lossIfMended = 1.5
)

// reaches has what a revision did, and the points for that.
var reaches = map[reach]struct {
	did    string
	points float64
}{
	inFile:     {"changes the same file", 0},
	inFunction: {"changes the same function", 2.5},
	justAbove:  {"changes the code just above the line", 5},
	onLine:     {"changes the line", 5.5},
}

// weigh returns the change that a revision made to one of a crash's lines.
func weigh(r Revision, t touch, inCaller bool, site report.Frame) Change {
	did, points := reaches[t.reach].did, reaches[t.reach].points
	if t.guards {
		did, points = "adds a check before the line", points+pointsForGuard
	}
	if inCaller {
		did, points = did+" of a caller", points-lossInCaller
	}
	points -= score(site.Owner == report.Library, lossBelowLibrary)
	points -= lossForSize*doublings(t.size) + lossForWait*doublings(t.past.revisions)
	points -= score(t.past.onLine > 0, lossIfMended) + score(t.past.guarded > 0, lossIfMended)

	c := newChange(r, "It "+did+".", points)
	c.OnLine = !inCaller && (t.reach >= justAbove || t.guards)
	return c
}

func doublings(n int) float64 { return math.Log2(float64(1 + n)) }

var (
	namesCrash = regexp.MustCompile(`(?i)\bpanic|\bcrash|\bnil\b|\bnull pointer|\bsegfault|\bsigsegv|out of (?:range|bounds)|\bnpe\b`)
	namesFix   = regexp.MustCompile(`(?i)\b(?:(?:bug|hot)?fix|handl|check|guard|prevent|avoid)`)
)

// newChange adds the points for what the commit's message says.
func newChange(r Revision, why string, points float64) Change {
	commit := NewSuspect(r.Commit, r.Message)
	points += score(namesCrash.MatchString(r.Message), pointsForCrashWords)
	points += score(namesFix.MatchString(commit.Subject), pointsForFixWords)
	return Change{Suspect: commit, Why: why, points: points}
}

// upgradesOf returns the commits that changed the version of the module that has a package.
func upgradesOf(ctx context.Context, h History, importPath string) (changes []Change, err error) {
	err = h.Later(ctx, "go.mod", func(r Revision) {
		module, before := requirement(r.Before, importPath)
		if _, after := requirement(r.After, importPath); before != after && before != "" {
			why := "It changes the version of `" + module + "`, where the crash was."
			changes = append(changes, newChange(r, why, pointsForUpgrade-lossForWait*doublings(len(changes))))
		}
	})
	return changes, err
}

// requirement returns the module in a go.mod that has a package, and all that the file says of it.
func requirement(goMod, importPath string) (module, said string) {
	for line := range strings.Lines(goMod) {
		line, _, _ = strings.Cut(line, "//")
		words := slices.DeleteFunc(strings.Fields(line), func(word string) bool { return word == "require" || word == "replace" })
		if len(words) < 2 || !strings.HasPrefix(importPath+"/", words[0]+"/") || len(words[0]) < len(module) {
			continue
		}
		if words[0] != module {
			module, said = words[0], ""
		}
		said += strings.Join(words[1:], " ") + "\n"
	}
	return module, said
}
