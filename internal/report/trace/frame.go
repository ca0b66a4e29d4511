package trace

import (
	"regexp"
	"strconv"
	"strings"
)

// A Frame is one call in a trace.
type Frame struct {
	// Package is the import path, and Function the name in that, such as "(*queue).Read". A
	// closure has the name of the function around it.
	Package, Function string
	// Vendored is set for a copy of another module's code. Package is then that of the original.
	Vendored bool
	// NilReceiver is set for a method that was called on a nil pointer.
	NilReceiver bool
	// Path is the file on the machine that built the program. It is empty if the text ends before it.
	Path string
	// Offset is how far the call is into the function's machine code. It is 0 if the function was inlined.
	Line, Offset int
}

var (
	// call matches a function with the start of its arguments, which are numbers or "...".
	call = regexp.MustCompile(`^(.*?[\w\]])\((?:[0{._)]|$)`)
	// functionName is strict, since comments and signatures may repeat a function. A closure that
	// was inlined has its callers' names before its own, as in "New.(*queue).Read.func1".
	functionName = regexp.MustCompile(`^((?:[\w.~@+%:-]+/)*[\w%-]{1,60})\.((?:(?:[A-Za-z_][\w.\[\]]{0,200}\.)?\(\*?\w{1,80}(?:\[\.\.\.\])?\)\.){0,3}[A-Za-z_][\w.\[\]-]{0,200})$`)
	closure      = regexp.MustCompile(`(?:\.+(?:func|gowrap|deferwrap)?\d+|-fm|-range\d+)+$`)
	location     = regexp.MustCompile(`^([^=]*/[^/=]+\.(?:go|s)):(\d{1,7})\b`)
	offset       = regexp.MustCompile(`^\+0x([\da-f]{1,7})\b`)
)

// parseCall returns the frame that a word starts, if that is a call.
func parseCall(word string) (Frame, bool) {
	if !strings.Contains(word, "(") {
		return Frame{}, false
	}
	m := call.FindStringSubmatch(word)
	switch {
	case m == nil:
		return Frame{}, false
	case m[1] == "panic": // Go prints this one without its package.
		return Frame{Package: "runtime", Function: "gopanic"}, true
	}
	f, ok := parseFunction(m[1])
	firstArgument, _, _ := strings.Cut(strings.TrimSuffix(word[len(m[1])+1:], ")"), ",")
	f.NilReceiver = strings.HasPrefix(f.Function, "(*") && firstArgument == "0x0"
	return f, ok
}

// pointerReceiver puts back the asterisk that Markdown eats. No other receiver is printed in brackets.
var pointerReceiver = strings.NewReplacer("(*", "(*", "(", "(*")

func parseFunction(name string) (Frame, bool) {
	m := functionName.FindStringSubmatch(name)
	if m == nil {
		return Frame{}, false
	}
	f := Frame{Package: m[1], Function: closure.ReplaceAllString(pointerReceiver.Replace(m[2]), "")}
	if _, original, vendored := strings.Cut(f.Package, "/vendor/"); vendored {
		f.Package, f.Vendored = original, true
	}
	return f, true
}

// setLocation reads a word such as "/src/queue/model.go:129", and reports whether it is one.
func (f *Frame) setLocation(word string) bool {
	if !strings.Contains(word, ":") {
		return false
	}
	m := location.FindStringSubmatch(strings.ReplaceAll(word, `\`, "/"))
	if m == nil {
		return false
	}
	f.Path = m[1]
	f.Line, _ = strconv.Atoi(m[2]) // It is a few digits.
	f.Vendored = f.Vendored || strings.Contains(f.Path, "/vendor/")
	return true
}

// setOffset reads a word such as "+0x352".
func (f *Frame) setOffset(word string) {
	if m := offset.FindStringSubmatch(word); m != nil {
		n, _ := strconv.ParseInt(m[1], 16, 32) // It is a few digits.
		f.Offset = int(n)
	}
}
