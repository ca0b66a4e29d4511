package paste

import (
	"regexp"
	"slices"
	"strings"
)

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
