package report

import (
	"iter"
	"regexp"
	"strings"
)

// A role is the part that a fixed phrase plays in a message. A consistency error has four, and can lack any:
//
//	Error: Provider produced inconsistent final plan              header
//	When expanding the plan for ADDR to include …, provider P     opening
//	produced an invalid new value for PATH: VIOLATION.            lead
//	This is a bug in the provider, …                              ending
type role uint8

const (
	header role = iota + 1
	opening
	lead
	ending
	summary   // starts a [block], which its class's reader is given whole
	detail    // is part of a block, and starts one whose summary was left out
	relative  // starts an error that resembles a consistency error but has no class
	tolerated // starts a legacy-SDK warning, which lists violations but is no error
)

type phrase struct {
	text string
	role role
	// class is filled in from the row whose reader has the phrase.
	class Class
	// read parses the text after a lead into f, and returns what is left.
	read func(f *Finding, text string) string
	// readBlock adds to f what is particular to its class. It returns false if the block only names the error.
	readBlock func(f *Finding, b block) bool
	// kind is what a summary or a relative is listed as among the other errors. With none, it
	// is listed as any error is: if a line starts with it.
	kind ErrorKind
}

// classlessPhrases are those of no class's reader.
var classlessPhrases = []phrase{
	{text: "this is a bug in the provider", role: ending},
	{text: "all values must be known", role: ending},

	{text: "terraform produced inconsistent final plan", role: relative, kind: CoreFinalPlan},
	{text: "opentofu produced inconsistent final plan", role: relative, kind: CoreFinalPlan},
	{text: "the planned action changed from", role: relative, kind: CoreFinalPlan},
	{text: "provider produced invalid object", role: relative, kind: InvalidObject},
	{text: "provider produced null object", role: relative, kind: NullObject},
	{text: "provider produced invalid ephemeral", role: relative, kind: InvalidEphemeral},
	{text: "diffs didn't match during apply", role: relative, kind: DiffMismatch},

	{text: "produced an invalid plan for", role: tolerated},
	{text: "but we are tolerating it", role: tolerated},
	{text: "the following problems may be the cause", role: tolerated},
}

var phrasesByInitial = func() (index [256][]*phrase) {
	add := func(class Class, phrases []phrase) {
		for _, p := range phrases {
			p.class = class
			index[p.text[0]] = append(index[p.text[0]], &p)
		}
	}
	for _, row := range classes {
		add(row.Class, row.reader)
	}
	add("", classlessPhrases)
	return index
}()

// A mark is a phrase in a text, with what lies between it and its neighbours.
// Parsers see no more than that, which keeps a message that is cut short from
// swallowing the next, and the work linear.
type mark struct {
	*phrase

	spelled       string
	before, after string
}

// marks yields the phrases in text, after a mark without a role for the text
// that precedes the first.
func marks(text string) iter.Seq[mark] {
	return func(yield func(mark) bool) {
		current := mark{phrase: &phrase{}}
		for {
			p, start, end := current.next(text)
			current.after = text[:start]
			if !yield(current) || p == nil {
				return
			}
			current = mark{phrase: p, spelled: text[start:end], before: text[:start]}
			text = text[end:]
		}
	}
}

// next returns the first phrase in the text after m that is not part of the same block.
func (m mark) next(text string) (p *phrase, start, end int) {
	for from := 0; ; from = end {
		p, start, end = nextPhrase(text[from:])
		start, end = from+start, from+end
		if p == nil || m.readBlock == nil || p.class != m.class || start > maxBlock || startsError.MatchString(text[from:start]) {
			return p, start, end
		}
	}
}

// startsError matches what an error starts with, in Terraform's output and in its log.
var startsError = regexp.MustCompile(`Error: |\[ERROR\]`)

func nextPhrase(text string) (p *phrase, start, end int) {
	for i := 0; i < len(text); {
		if !isLetter(text[i]) {
			i++
			continue
		}
		for _, p := range phrasesByInitial[lower(text[i])] {
			if rest, ok := cut(text[i:], p.text); ok {
				return p, i, len(text) - len(rest)
			}
		}
		// A printed string can hold anything, even another error.
		if inside, ok := strings.CutPrefix(text[i:], `StringVal("`); ok {
			if n := closingQuote(inside); n >= 0 && strings.HasPrefix(inside[n:], `")`) {
				i = len(text) - len(inside) + n
			}
		}
		for i < len(text) && isLetter(text[i]) {
			i++
		}
	}
	return nil, len(text), len(text)
}

// A block is an error in the form in which Terraform prints any that a provider gives it:
//
//	Error: Missing Resource State After Create             summary
//	  with acme_disk.main,                                 address
//	  on main.tf line 1, in resource "acme_disk" "main":
//	The Terraform Provider unexpectedly returned …         detail
//
// The summary is a phrase of its class's reader. A paste can lack any of the rest.
type block struct {
	address, resourceType string
	// text is all from the summary up to the next error, on one line.
	text string
}

// maxBlock is as much of a block as is read, in bytes.
const maxBlock = 8 << 10

var (
	// withAddress allows for the SDK's errors, which have their address after their detail.
	withAddress = regexp.MustCompile(`\bwith ((?:[\w-]+(?:\[.{1,256}?\])?\.)+[\w-]+)(?:\[.{1,256}?\])?(?:,| on )`)
	// sourceLine matches all that Terraform printed of an address before 0.15.
	sourceLine = regexp.MustCompile(`, in (resource|data) "(\w+)" "([\w-]+)"`)
	// loggedType matches how a provider's log names the subject of an error.
	loggedType = regexp.MustCompile(`tf_(resource|data)\w*_type=(\w+)()`)
)

func newBlock(m mark) block {
	after, _, _ := strings.Cut(head(m.after, maxBlock), " Error: ")
	b := block{text: m.spelled + after}
	address := addressIn(after)
	if address == "" {
		// A log has its fields in any order, and a paste can start below the summary.
		before := tail(m.before, maxAddress)
		if at := startsError.FindAllStringIndex(before, -1); at != nil {
			before = before[at[len(at)-1][1]:]
		}
		if m.role == detail || loggedType.MatchString(before) {
			address = addressIn(before)
		}
	}
	b.address, b.resourceType, _ = splitAddress(address)
	return b
}

// addressIn returns the address of the resource that a block is about, or "".
func addressIn(text string) string {
	afterWith, hasWith := cutAny(text, "with ", "for ", ": with ")
	// With no dot, it is prose such as "with create_before_destroy".
	if address, _ := cutPath(afterWith); hasWith && strings.Contains(address, ".") {
		return address
	}
	for _, form := range []*regexp.Regexp{sourceLine, loggedType} {
		if m := form.FindStringSubmatch(text); m != nil {
			return strings.TrimPrefix(m[1]+"."+m[2]+"."+m[3], "resource.")
		}
	}
	if m := withAddress.FindStringSubmatch(text); m != nil {
		return m[1]
	}
	return ""
}

// cut removes a lower-case phrase from the start of s. It forgives what
// retyping and rewrapping change: letter case, spaces, commas and the
// backslashes before quotes.
func cut(s, phrase string) (rest string, ok bool) {
	i := 0
	for j := range len(phrase) {
		want := phrase[j]
		for i < len(s) && s[i] != want && (s[i] == ' ' || s[i] == ',' || s[i] == '\\') {
			i++
		}
		switch {
		case i < len(s) && lower(s[i]) == want:
			i++
		case want != ' ' && want != ',':
			return s, false
		}
	}
	return s[i:], true
}

// cutAny is cut for the first of several phrases that fits.
func cutAny(s string, phrases ...string) (rest string, ok bool) {
	for _, phrase := range phrases {
		if rest, ok := cut(s, phrase); ok {
			return rest, true
		}
	}
	return s, false
}

// closingQuote returns the index of the first quote in s that is not escaped,
// or -1.
func closingQuote(s string) int {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return -1
}

func isLetter(c byte) bool { return 'a' <= lower(c) && lower(c) <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// head and tail return at most n bytes from one end of s.
func head(s string, n int) string { return s[:min(len(s), n)] }
func tail(s string, n int) string { return s[max(len(s)-n, 0):] }
