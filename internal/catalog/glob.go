package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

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
