// Package trace finds Go's stack traces in pasted text. Whole, one looks like this:
//
//	Stack trace from the terraform-provider-acme_v2.4.0 plugin:        plugin
//	panic: runtime error: invalid memory address or nil pointer …      message
//	[signal SIGSEGV: segmentation violation code=0x1 addr=0x8 pc=0x1]  address
//	goroutine 31 [running]:
//	example.com/terraform-provider-acme/queue.flatten(0xc0001)         a frame's call
//		example.com/terraform-provider-acme/queue/model.go:129 +0x352  its location
//
// The libraries that parse traces want those lines just as Go printed them, which few issues
// have. This package goes from word to word, and passes over any word that it does not know. So
// a log's prefixes, lost line breaks and other output in between need no code of their own.
package trace

import (
	"regexp"
	"strings"
)

// A Trace is the goroutine that failed, as far as the text shows it.
type Trace struct {
	// Plugin is the file name of the provider that printed it, if a heading or a log's prefix gives that.
	Plugin string
	// Message is the line after "panic:" or "fatal error:", and Wrapped the line below it, which may be its end.
	Message, Wrapped string
	// Address is the one that a memory fault tried to reach, such as "0x8".
	Address string
	// InTest is set if the output of "go test" comes before it.
	InTest bool
	// Frames are innermost first. There is at least one.
	Frames []Frame
}

// These bound the work on one text. Go itself prints 100 frames at most.
const (
	MaxTraces = 20
	MaxFrames = 100
	// maxWord is the longest call, location or message, and reach how far below its start a trace is read, in bytes.
	maxWord = 1 << 10
	reach   = 256 << 10
)

// Find returns the traces in some lines that have no indentation. The message is
// for a paste that leaves its own out, and may be empty.
func Find(lines []string, message string) []Trace {
	r := reader{fallback: message}
	if message != "" {
		r.left = reach
	}
	for _, line := range lines {
		if len(r.found) >= MaxTraces {
			return r.found[:MaxTraces]
		}
		r.inTest = r.inTest || strings.HasPrefix(line, "=== RUN") || strings.HasPrefix(line, "=== CONT")
		if r.left > 0 || mayStart(line) {
			r.readLine(withoutLinks(line))
		}
	}
	r.finish()
	return r.found
}

// MessageIn returns what follows "panic:" or "fatal error:" in a line, or "".
func MessageIn(line string) string {
	if !mayStart(line) {
		return ""
	}
	var r reader
	r.readLine(line)
	return r.current.Message
}

// mayStart is a quick test that spares most lines of a log from being read word by word.
func mayStart(line string) bool {
	return strings.Contains(line, "panic:") || strings.Contains(line, "fatal error:") ||
		strings.Contains(line, "goroutine ") || strings.Contains(line, "Stack trace from")
}

// link matches what an editor makes of a frame, which it takes for a web or a mail address.
var link = regexp.MustCompile(`\[((?:[^\[\]]|\[\.\.\.\])*)\]\((?:https?://|mailto:)(?:[^()\s]|\([^()\s]*\))*\)`)

func withoutLinks(line string) string {
	if len(line) > reach || !strings.Contains(line, "](") {
		return line
	}
	return link.ReplaceAllString(line, "$1")
}
