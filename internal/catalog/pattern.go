package catalog

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Pattern is one way in which a bug shows. Every field that is set must hold.
type Pattern struct {
	Line int

	Classes    []report.Class
	Resources  []Glob
	Attributes []Glob
	Violations []report.Violation
	Relations  []value.Relation
	// Keys are map keys, and Changes two counts or actions, as in "1 to 0".
	Keys, Changes []Glob
	// Was and Now must match the old and the new value, or a string inside it.
	Was, Now *Expression
	// PlannedUnknown asks for a planned value that is partly unknown.
	PlannedUnknown bool
	// Frames are functions, one of which a crash's trace must have, no lower than its first frame in the
	// provider's own code. Panics are for its message.
	Frames, Panics []Glob
	// Config lists features that a pasted configuration must all have.
	Config []string
	// Text is other error text to look for, in place of a finding.
	Text *Phrase
}

// AboutFinding reports whether p has a field that only a finding can fit.
func (p Pattern) AboutFinding() bool {
	return len(p.Classes)+len(p.Attributes)+len(p.Violations)+len(p.Relations)+len(p.Keys)+len(p.Changes)+len(p.Frames)+len(p.Panics) > 0 ||
		p.Was != nil || p.Now != nil || p.PlannedUnknown
}

// IsFor reports whether a match entry is tried on the findings of a class. One that names no class and no
// frame is for the consistency errors: another kind of error on the same attribute is another bug.
func (p Pattern) IsFor(class report.Class) bool {
	switch kind := class.Info().Kind; {
	case p.Text != nil:
		return false
	case len(p.Classes) > 0:
		return slices.ContainsFunc(p.Classes, func(c report.Class) bool { return c.Info().Kind == kind })
	case len(p.Frames)+len(p.Panics) > 0:
		return kind == report.Crashed
	default:
		return kind == report.Inconsistent
	}
}

// HasFrame reports whether a function is one of the pattern's frames. The asterisk of a
// receiver, as in "(*queue)", is no wildcard.
func (p Pattern) HasFrame(function string) bool {
	plain := func(name string) string { return strings.ReplaceAll(name, "(*", "(") }
	return slices.ContainsFunc(p.Frames, func(g Glob) bool { return Glob(plain(string(g))).Match(plain(function)) })
}

// Size is how large a pattern's regular expressions are when compiled, in instructions.
func (p Pattern) Size() (size int) {
	expressions := []*Expression{p.Was, p.Now}
	if p.Text != nil {
		expressions = append(expressions, p.Text.wild)
	}
	for _, e := range expressions {
		if e != nil {
			size += e.size
		}
	}
	return size
}

// A Glob is a name in which * stands for any run of characters.
type Glob string

// Literal reports whether g matches only itself.
func (g Glob) Literal() bool { return !strings.Contains(string(g), "*") }

// Match reports whether name fits g.
func (g Glob) Match(name string) bool {
	first, pattern, wild := strings.Cut(string(g), "*")
	name, ok := strings.CutPrefix(name, first)
	if !ok || !wild {
		return ok && name == ""
	}
	for {
		part, rest, more := strings.Cut(pattern, "*")
		if !more {
			return strings.HasSuffix(name, part)
		}
		_, name, ok = strings.Cut(name, part)
		if !ok {
			return false
		}
		pattern = rest
	}
}

// A Phrase is error text in which * stands for the rest of a word.
type Phrase struct {
	text    string
	longest string      // its longest literal part, which is quick to rule out
	wild    *Expression // nil if it has no *
}

func parsePhrase(text string) (*Phrase, error) {
	const shortest = 12
	p := &Phrase{text: strings.Join(strings.Fields(text), " ")}
	p.longest = slices.MaxFunc(strings.Split(p.text, "*"), func(a, b string) int { return len(a) - len(b) })
	if len(p.longest) < shortest {
		return p, fmt.Errorf("too short to tell one error from another; quote at least %d characters in a row", shortest)
	}
	var err error
	if p.longest != p.text {
		p.wild, err = parseExpression(strings.ReplaceAll(regexp.QuoteMeta(p.text), `\*`, `\S*`))
	}
	return p, err
}

func (p *Phrase) String() string { return p.text }

// Index returns where the phrase first occurs in flattened text, or -1.
func (p *Phrase) Index(text string) int {
	if at := strings.Index(text, p.longest); at < 0 || p.wild == nil {
		return at
	}
	if at := p.wild.compiled().FindStringIndex(text); at != nil {
		return at[0]
	}
	return -1
}

// An Expression is a regular expression. It is compiled when it is first used, so that a
// check can refuse one by its size: a short source can compile to a hundred megabytes.
type Expression struct {
	source   string
	size     int
	compiled func() *regexp.Regexp
}

func parseExpression(source string) (*Expression, error) {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	// A long class of characters is one instruction, but is slow to read.
	size := max(instructions(tree), len(source))
	return &Expression{source, size, sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(source) // Only parsing can fail.
	})}, nil
}

// instructions returns about how many an expression compiles to. Matching can take a step
// for each of them at each byte of the text.
func instructions(re *syntax.Regexp) int {
	inner := 0
	for _, sub := range re.Sub {
		inner += instructions(sub)
	}
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune)
	case syntax.OpConcat:
		return inner
	case syntax.OpRepeat: // Its Max is -1 if there is none.
		return max(re.Min, re.Max, 1)*inner + max(re.Max-re.Min, 1)
	default:
		return inner + len(re.Sub) + 1
	}
}

func (e *Expression) String() string { return e.source }

// Match reports whether the expression matches anywhere in a text.
func (e *Expression) Match(text string) bool {
	// Most texts lack the words that a match starts with, and that is far quicker to tell.
	re := e.compiled()
	start, _ := re.LiteralPrefix()
	return strings.Contains(text, start) && re.MatchString(text)
}
