package locate

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// A tracker follows one line of a trace through the revisions of its file.
type tracker struct {
	// lines are the file as it was last seen, and line is where the trace's is in that.
	lines []string
	line  int
	exact bool
	// names are those that the line used when it crashed.
	names []string
	// past is what the revisions so far have done.
	past past
}

// past counts some revisions of a file: all of them, those that changed the line, and those that added a check before it.
type past struct{ revisions, onLine, guarded int }

func newTracker(s spot) *tracker {
	t := &tracker{lines: s.lines, line: s.line, exact: s.exact}
	if s.exact {
		t.names = goName.FindAllString(s.lines[s.line], -1)
	}
	return t
}

// An edit is a run of lines that a revision replaced. It has none if lines were only added.
type edit struct {
	// start and end are indexes in the old file, and added are the new lines.
	start, end int
	added      []string
}

// editsBetween compares two files by line. Indentation does not count.
func editsBetween(before, after []string) (edits []edit) {
	codes := map[string]rune{}
	// The library compares runes, so each distinct line stands in as one.
	encode := func(lines []string) []rune {
		runes := make([]rune, len(lines))
		for i, line := range lines {
			line = strings.Join(strings.Fields(line), " ")
			if codes[line] == 0 {
				codes[line] = 0x10000 + rune(len(codes)&0xFFFFF)
			}
			runes[i] = codes[line]
		}
		return runes
	}
	var from, to int
	inEdit := false
	for _, part := range diffmatchpatch.New().DiffMainRunes(encode(before), encode(after), false) {
		n := utf8.RuneCountInString(part.Text)
		if part.Type == diffmatchpatch.DiffEqual {
			from, to, inEdit = from+n, to+n, false
			continue
		}
		if !inEdit {
			edits, inEdit = append(edits, edit{start: from, end: from}), true
		}
		last := &edits[len(edits)-1]
		if part.Type == diffmatchpatch.DiffDelete {
			from += n
			last.end = from
		} else {
			last.added = append(last.added, after[to:to+n]...)
			to += n
		}
	}
	return edits
}

// moveTo follows the line into another version of the file. If it was replaced, it goes to the new line that is most like it.
func (t *tracker) moveTo(lines []string, edits []edit) {
	moved := t.line
	for _, e := range edits {
		if e.end <= t.line {
			moved += len(e.added) - (e.end - e.start)
		} else if e.start <= t.line {
			moved += e.start - t.line + t.mostAlike(e.added)
		}
	}
	t.lines, t.line = lines, max(min(moved, len(lines)-1), 0)
}

func (t *tracker) mostAlike(lines []string) (best int) {
	most := 0
	for i, line := range lines {
		if shared := t.sharedNames(line); shared > 0 && shared >= most {
			best, most = i, shared
		}
	}
	return best
}

var (
	goName = regexp.MustCompile(`[A-Za-z_]\w*`)
	// guard matches a line that checks a value, or reads it in a way that cannot panic.
	guard = regexp.MustCompile(`[!=]= nil|\blen\(.*[<>=]|, (?:ok|exists?|found)\w* :?=|, _ :?= .*\.\(|\.\(type\)|\.Is(?:Null|Unknown)\(|\.R?Lock\(|\bmake\(map|pointer\.From`)
	// commonNames are on too many lines to tie a check to one.
	commonNames = strings.Fields("if for range return nil err ok d ctx string int bool interface map len append Set Get any var func _ else")
)

func (t *tracker) sharedNames(line string) (count int) {
	for _, name := range goName.FindAllString(line, -1) {
		if slices.Contains(t.names, name) && !slices.Contains(commonNames, name) {
			count++
		}
	}
	return count
}

// guards counts the lines that check something which the crashing line uses.
func (t *tracker) guards(lines []string) (count int) {
	for _, line := range lines {
		if guard.MatchString(line) && (t.sharedNames(line) > 0 || !t.exact && !strings.Contains(line, "err != nil")) {
			count++
		}
	}
	return count
}

// A reach is how near a revision came to a line.
type reach uint8

const (
	inFile reach = iota
	inFunction
	justAbove
	onLine
)

// These are distances in lines.
const linesJustAbove, linesForGuard = 3, 30

// A touch is what one revision did to a line.
type touch struct {
	reach
	// guards is set if it added a check of something that the line uses.
	guards bool
	// size counts the lines that it changed in the whole file.
	size int
	// past is what came before it.
	past past
}

// follow returns what a revision did to the line, and moves on to the file as that left it.
func (t *tracker) follow(r Revision) touch {
	before, after := strings.Split(r.Before, "\n"), strings.Split(r.After, "\n")
	if !slices.Equal(before, t.lines) { // The commit is on a branch.
		t.moveTo(before, editsBetween(t.lines, before))
	}
	start, line := functionStart(before, t.line), t.line
	if !t.exact {
		line = functionEnd(before, t.line)
	}

	found, newGuards := touch{past: t.past}, 0
	edits := editsBetween(before, after)
	for _, e := range edits {
		found.size += e.end - e.start + len(e.added)
		if e.end <= start || e.start > line { // What comes after the line cannot keep it from crashing.
			continue
		}
		distance := line - e.end + 1
		switch {
		case t.exact && distance <= 0:
			found.reach = onLine
		case t.exact && distance <= linesJustAbove:
			found.reach = max(found.reach, justAbove)
		default:
			found.reach = max(found.reach, inFunction)
		}
		if distance <= linesForGuard || !t.exact {
			newGuards += t.guards(e.added) - t.guards(before[e.start:e.end])
		}
	}
	found.guards = newGuards > 0

	t.moveTo(after, edits)
	t.past.revisions++
	t.past.onLine += score(found.reach == onLine, 1)
	t.past.guarded += score(found.guards, 1)
	return found
}
