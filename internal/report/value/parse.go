package value

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// MaxDepth is the deepest nesting that Parse reads.
const MaxDepth = 100

// Parse reads the value at the start of s and returns the text after it. A value that is cut
// short or nested too deep is read as far as it can be, and is marked Partial.
func Parse(s string) (v Value, rest string) {
	p := parser{rest: s}
	v = p.value(1)
	return v, p.rest
}

type parser struct {
	rest string
	// failed is set once the text has stopped making sense. Nothing more is then read.
	failed bool
}

func (p *parser) value(depth int) Value {
	var v Value
	switch {
	case depth > MaxDepth:
		p.failed = true
	case p.accept("null"):
		v.Kind = Null
	default:
		p.expect("cty.")
		v = p.constructor(p.name(), depth)
	}
	// Marks and refinements follow as method calls.
	for !p.failed && strings.HasPrefix(p.rest, ".") && methodCall.MatchString(p.rest) {
		p.accept(".")
		p.name()
		p.skipArguments()
	}
	v.Partial = p.failed
	return v
}

var methodCall = regexp.MustCompile(`^\.[A-Z]\w*\(`)

func (p *parser) constructor(name string, depth int) Value {
	switch name {
	case "True", "False":
		return Value{Kind: Bool, Text: strings.ToLower(name)}
	case "DynamicVal":
		return Value{Kind: Unknown}
	case "NilVal":
		return Value{Kind: Null}
	case "EmptyTupleVal":
		return Value{Kind: List}
	case "EmptyObjectVal":
		return Value{Kind: Map}
	case "NullVal":
		return p.typed(Null)
	case "UnknownVal":
		return p.typed(Unknown)
	case "ListValEmpty", "SetValEmpty":
		return p.typed(List)
	case "MapValEmpty":
		return p.typed(Map)
	case "StringVal":
		p.expect("(")
		return Value{Kind: String, Text: p.quoted(')')}
	case "NumberIntVal", "NumberUIntVal", "NumberFloatVal", "MustParseNumberVal":
		return Value{Kind: Number, Text: decimal(strings.Trim(p.skipArguments(), `\" `))}
	case "ListVal", "SetVal", "TupleVal":
		return p.collection(List, "([]cty.Value{", depth)
	case "MapVal", "ObjectVal":
		return p.collection(Map, "(map[string]cty.Value{", depth)
	}
	p.failed = true
	return Value{}
}

func (p *parser) typed(kind Kind) Value {
	p.skipArguments()
	return Value{Kind: kind}
}

func (p *parser) collection(kind Kind, opener string, depth int) Value {
	v := Value{Kind: kind}
	p.expect(opener)
	for !p.failed && !p.accept("})") {
		var key string
		if kind == Map {
			key = p.quoted(':')
		}
		elem := p.value(depth + 1)
		if elem.Kind == Absent {
			break
		}
		if kind == Map {
			v.Keys = append(v.Keys, key)
		}
		v.Elems = append(v.Elems, elem)
		p.accept(",")
	}
	return v
}

// quoted reads a Go string and the closer after it. Looking for the two
// together finds the end of a string whose inner quotes have lost their
// backslashes, as they do in rendered Markdown.
func (p *parser) quoted(closer byte) string {
	escapedAgain := p.accept(`\`)
	switch {
	case p.failed:
		return ""
	case !p.accept(`"`):
		// A reporter may redact the string along with its quotes.
		text, rest, ok := strings.Cut(p.rest, string(closer))
		if !ok {
			p.failed = true
			return ""
		}
		p.rest = rest
		return text
	}
	for i := 0; i+1 < len(p.rest); i++ {
		switch s := p.rest; {
		case escapedAgain && s[i] == '\\' && strings.HasPrefix(s[i+1:], `"`+string(closer)):
			p.rest = s[i+3:]
			return unescape(unescape(s[:i]))
		case s[i] == '\\':
			i++
		case s[i] == '"' && s[i+1] == closer:
			p.rest = s[i+2:]
			return unescape(s[:i])
		}
	}
	text := p.rest
	p.rest = ""
	p.failed = true
	return unescape(text)
}

// unescape undoes Go's escapes, and keeps any that is malformed as it stands.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for s != "" {
		if s[0] == '\\' {
			if r, _, rest, err := strconv.UnquoteChar(s, '"'); err == nil {
				b.WriteRune(r)
				s = rest
				continue
			}
		}
		b.WriteByte(s[0])
		s = s[1:]
	}
	return b.String()
}

// skipArguments passes over a balanced pair of parentheses and returns what
// stood between them.
func (p *parser) skipArguments() string {
	p.expect("(")
	depth, inString := 1, false
	for i := 0; !p.failed && i < len(p.rest); i++ {
		switch c := p.rest[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case c == '(' && !inString:
			depth++
		case c == ')' && !inString:
			depth--
			if depth == 0 {
				arguments := p.rest[:i]
				p.rest = p.rest[i+1:]
				return arguments
			}
		}
	}
	p.rest = ""
	p.failed = true
	return ""
}

func (p *parser) name() string {
	if p.failed {
		return ""
	}
	end := 0
	for end < len(p.rest) && 'a' <= p.rest[end]|0x20 && p.rest[end]|0x20 <= 'z' {
		end++
	}
	name := p.rest[:end]
	p.rest = p.rest[end:]
	return name
}

func (p *parser) accept(token string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(p.rest, " "), token)
	if ok && !p.failed {
		p.rest = rest
		return true
	}
	return false
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.failed = true
	}
}

// numeral bounds the digits and the exponent, and with them the arithmetic.
var numeral = regexp.MustCompile(`^[-+]?\d{1,400}(\.\d{1,400})?([eE][-+]?\d{1,3})?$`)

// rational returns the exact value of a decimal numeral.
func rational(s string) (*big.Rat, bool) {
	if !numeral.MatchString(s) {
		return nil, false
	}
	return new(big.Rat).SetString(s)
}

// decimal writes a numeral without an exponent. Other text, such as a
// redaction, stays as it is.
func decimal(s string) string {
	r, ok := rational(s)
	if !ok {
		return s
	}
	places, _ := r.FloatPrec()
	return r.FloatString(places)
}
