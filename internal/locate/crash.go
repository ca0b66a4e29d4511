package locate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
)

// A crash needs no search, since its trace has the lines. This file checks them against the source.

// maxFrames is how many of a crash's frames in the provider's own code become places.
const maxFrames = 3

// A spot is a frame in the source.
type spot struct {
	file string
	// lines are the file's, and line is the frame's index among them.
	lines []string
	line  int
	// exact is unset if only the function is known. The line is then its first.
	exact bool
}

// traceCrash returns the places of a crash, and the later changes that may have fixed it.
func traceCrash(ctx context.Context, src Tree, h History, f report.Finding) (a Answer, err error) {
	a.Provider, a.Resource = f.Provider, f.ResourceType
	frames := f.Crash.OwnFrames()
	var spots []spot
	for _, frame := range frames[:min(len(frames), maxFrames)] {
		if frame.File == "" && len(spots) > 0 { // The paste ends before it, and a caller is often close by.
			frame.File = spots[len(spots)-1].file
		}
		s, found, err := findFrame(ctx, src, h, frame, len(spots) == 0)
		if err != nil {
			return a, fmt.Errorf("looking for %s: %w", frame.Function, err)
		}
		if !found {
			a.Notes = append(a.Notes, frame.Function+" was not found at this version.")
			continue
		}
		place := Place{File: s.file, Line: s.line + 1, Why: roleOf(frame, f.Crash, s.exact)}
		a.Places = append(a.Places, place.in(strings.Join(s.lines[:min(len(s.lines), headerLines)], "\n")))
		spots = append(spots, s)
	}
	if len(spots) == 0 {
		return a, fmt.Errorf("%w: %s", ErrNoFrame, frames[0].Function)
	}

	a.LaterChanges, err = laterChanges(ctx, h, spots, f.Crash.Site())
	if _, lacking := errors.AsType[InputError](err); lacking {
		a.Notes = append(a.Notes, fmt.Sprintf("No later changes: %v.", err))
		return a, nil
	}
	return a, err
}

// headerLines is how far down a file says that it is generated.
const headerLines = 20

// roleOf says what a frame did in a crash.
func roleOf(frame report.Frame, crash *report.Panic, exact bool) string {
	name := "`" + frame.Function + "`"
	first, _ := crash.OwnFrame()
	switch site := crash.Site(); {
	case !exact && frame.Line == 0:
		return name + " is in the trace, which is cut off before its line."
	case !exact:
		return name + " is in the trace, whose line is of another version."
	case frame != first:
		return name + " led to the crash from here."
	case site.Owner == report.Library:
		return name + " calls a dependency here, which crashed in `" + site.Function + "`."
	}
	return name + " crashed here."
}

// findFrame finds a frame in its file. If it is not there, and is worth it, it searches the whole source for its function.
func findFrame(ctx context.Context, src Tree, h History, frame report.Frame, search bool) (_ spot, found bool, _ error) {
	if frame.File != "" {
		text, err := h.Read(ctx, frame.File)
		if err != nil {
			return spot{}, false, err
		}
		if s, ok := spotIn(frame.File, text, frame); ok {
			return s, true, nil
		}
	}
	if !search {
		return spot{}, false, nil
	}

	// The package may have moved, or be in a folder that its module's path does not show.
	name, _, _ := strings.Cut(frame.Function, ".")
	var best spot
	bestFit := 0
	fit := func(file string) int {
		return score(path.Base(file) == path.Base(frame.File), 2) + score(path.Base(path.Dir(file)) == name, 1)
	}
	want := func(file string) bool { return isOwnCode(file) && (fit(file) > 0 || !strings.Contains(file, "/")) }
	err := src.Walk(ctx, want, func(file string, size int64, content io.Reader) error {
		if content == nil || size > maxFileSize || found && fit(file) <= bestFit {
			return nil
		}
		text, err := io.ReadAll(content)
		if s, ok := spotIn(file, string(text), frame); ok {
			best, bestFit, found = s, fit(file), true
		}
		return step.Wrap("reading "+file, err)
	})
	return best, found, err
}

func score[N int | float64](holds bool, points N) N {
	if holds {
		return points
	}
	return 0
}

// spotIn finds a frame in a file's text. Its line counts only if that is in its function.
func spotIn(file, text string, frame report.Frame) (spot, bool) {
	s := spot{file: file, lines: strings.Split(text, "\n")}
	start := slices.IndexFunc(s.lines, declares(frame).MatchString)
	inRange := frame.Line > 0 && frame.Line <= len(s.lines) && path.Base(file) == path.Base(frame.File) && text != ""
	switch {
	case start < 0 && inRange && isInitialiser(frame.Function), start >= 0 && inRange && functionStart(s.lines, frame.Line-1) == start:
		s.line, s.exact = frame.Line-1, true
	case start >= 0:
		s.line = start
	default:
		return spot{}, false
	}
	return s, true
}

// isInitialiser reports whether a frame is in a function literal that a package's variable holds.
func isInitialiser(function string) bool {
	_, name, _ := strings.Cut(function, ".")
	return name == "init" || name == "glob"
}

// declares matches the first line of a function that a trace names, as in "queue.(*resource[...]).Read". In a name
// with no asterisk, the first part may be a receiver, or the function into which a closure was inlined.
func declares(frame report.Frame) *regexp.Regexp {
	_, names := frame.Names()
	last := regexp.QuoteMeta(names[len(names)-1])
	plain := `^func ` + last + `[(\[]`
	if len(names) == 1 {
		return regexp.MustCompile(plain)
	}
	method := `^func \((?:\w+ )?\*?` + regexp.QuoteMeta(names[len(names)-2]) + `(?:\[.*?\])?\) ` + last + `\(`
	if len(names) == 2 && strings.Contains(frame.Function, "(") {
		return regexp.MustCompile(method)
	}
	return regexp.MustCompile(method + "|" + plain)
}

// functionStart returns the index of the first line of the declaration that a line is in. It relies on gofmt.
func functionStart(lines []string, line int) int {
	for ; line > 0; line-- {
		if strings.HasPrefix(lines[line], "func ") || strings.HasPrefix(lines[line], "var ") {
			break
		}
	}
	return line
}

// functionEnd returns the index of the last line of that declaration.
func functionEnd(lines []string, line int) int {
	for line < len(lines)-1 && !strings.HasPrefix(lines[line], "}") {
		line++
	}
	return line
}
