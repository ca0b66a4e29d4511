package paste

import (
	"regexp"
	"slices"
	"strings"
)

// keptLines is how many lines at each end of a text are sure to stay apart. It is more
// than an issue can have.
const keptLines = 1 << 19

// A collector gathers a text's lines, and tidies them. A line costs 16 bytes however short
// it is, so in the middle of a very long text it joins them. Every word is still there,
// and a message reads as one whose line breaks were lost.
type collector struct {
	lines []string
	// settled counts the first lines, which are tidy already.
	settled int
}

func (c *collector) add(line string) {
	c.lines = appendLine(c.lines, line)
	if len(c.lines) < c.settled+3*keptLines {
		return
	}
	pending := c.lines[c.settled:]
	older, latest := tidy(pending[:2*keptLines]), pending[2*keptLines:]
	apart := 0
	if c.settled == 0 {
		apart = min(len(older), keptLines)
	}
	c.lines = appendLine(c.lines[:c.settled+apart], strings.Join(older[apart:], " "))
	c.settled = len(c.lines)
	c.lines = append(c.lines, latest...)
}

func (c *collector) finish() []string {
	return c.lines[:c.settled+len(tidy(c.lines[c.settled:]))]
}

// tidy takes the margins off lines, in place, and drops those that this leaves empty.
func tidy(lines []string) []string {
	moveInterruptions(lines)
	trimSharedPrefixes(lines)
	kept := lines[:0]
	for _, line := range lines {
		kept = appendLine(kept, withoutGutters(trimMargin(line)))
	}
	return kept
}

func appendLine(lines []string, line string) []string {
	line = strings.TrimSpace(line)
	if line != "" {
		return append(lines, line)
	}
	return lines
}

// logEntry matches the start of a line of Terraform's own log.
var logEntry = regexp.MustCompile(`^` + timeStamp + ` +\[(?:TRACE|DEBUG|INFO|WARN)\]`)

// maxMessageLines is how far below its first line a message may be interrupted.
const maxMessageLines = 8

// moveInterruptions moves log entries out of the middle of a message, to just after it.
// With TF_LOG set, Terraform writes both to the terminal at once.
func moveInterruptions(lines []string) {
	isEntry := func(line string) bool {
		return isDigit(line[0]) && logEntry.MatchString(line[:min(len(line), maxPrefix)])
	}
	for i := 0; i < len(lines); i++ {
		if !strings.Contains(lines[i], "When applying changes to") && !strings.Contains(lines[i], "When expanding the plan for") || isEntry(lines[i]) {
			continue
		}
		var message, entries []string
		end := i
		for ; end < len(lines) && len(message) < maxMessageLines && (end == i || !strings.HasSuffix(message[len(message)-1], ".")); end++ {
			if isEntry(lines[end]) {
				entries = append(entries, lines[end])
			} else {
				message = append(message, lines[end])
			}
		}
		copy(lines[i:end], slices.Concat(message, entries))
		i = end - 1
	}
}
