package catalog

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
)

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
