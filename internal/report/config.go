package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Config lists, sorted, the features of the configuration in a report:
//
//	resource.TYPE   data.TYPE   dynamic.BLOCK   function.NAME   argument.NAME
//
// An argument is any argument or nested block. Config is empty if the report
// has no configuration.
type Config []string

// FeatureKinds lists what a feature can begin with.
func FeatureKinds() []string { return []string{"resource", "data", "dynamic", "function", "argument"} }

// Has reports whether the configuration has a feature.
func (c Config) Has(feature string) bool {
	_, found := slices.BinarySearch(c, feature)
	return found
}

func (c Config) providers() []string {
	var list []string
	for _, feature := range c {
		if kind, name, _ := strings.Cut(feature, "."); kind == "resource" || kind == "data" {
			list = append(list, Family(name))
		}
	}
	return list
}

// A snippet is the configuration in one part of a report.
type snippet struct {
	features []string
	// requirements are the version arguments of providers and of Terraform.
	requirements []claim
}

var blockStart = regexp.MustCompile(`^(?:(?:resource|data|provider|module|variable|output|dynamic)(?: +"[^"]+"| +[\w-]+){1,2}|` +
	`terraform|locals|required_providers|[a-z][\w-]* *=) *\{`)

// extractConfig separates the configuration in lines from the rest. Pasted
// blocks are often unfenced and often never closed, so each runs until its
// braces balance or Markdown resumes.
func extractConfig(lines []string) (s snippet, rest []string) {
	budget := maxProse
	rest = lines[:0]
	for i := 0; i < len(lines); i++ {
		if budget <= 0 || !strings.Contains(lines[i], "{") || !blockStart.MatchString(head(lines[i], maxKey)) {
			rest = append(rest, lines[i])
			continue
		}
		start, depth := i, 0
		for ; ; i++ {
			depth += strings.Count(lines[i], "{") - strings.Count(lines[i], "}")
			budget -= len(lines[i])
			if depth <= 0 || budget <= 0 || i+1 == len(lines) || endsConfig(lines[i+1]) {
				break
			}
		}
		s.read(head(strings.Join(lines[start:i+1], "\n"), maxProse) + "\n")
	}
	return s, rest
}

func endsConfig(line string) bool {
	return isFence(line) || strings.HasPrefix(line, "##") && isHeading(line) || strings.HasPrefix(line, "Error: ")
}

// An openBlock is an open pair of braces, with the version and source set in it.
type openBlock struct {
	header          []string
	version, source string
}

// read goes through a block's tokens. The lexer takes care of strings,
// comments and heredocs and, unlike the parser, gets through broken text.
func (s *snippet) read(source string) {
	tokens, _ := hclsyntax.LexConfig([]byte(source), "", hcl.InitialPos)
	var (
		open    []openBlock
		words   []string // the names and strings of the current line
		assigns bool
	)
	for i, token := range tokens {
		switch text := string(token.Bytes); token.Type {
		case hclsyntax.TokenIdent:
			words = append(words, text)
			s.expression(text, tokens[i+1:])
		case hclsyntax.TokenQuotedLit:
			words = append(words, text)
		case hclsyntax.TokenEqual:
			assigns = true
			if len(words) == 1 && len(open) > 0 {
				s.features = append(s.features, "argument."+words[0])
			}
		case hclsyntax.TokenOBrace:
			s.header(words, assigns)
			open = append(open, openBlock{header: words})
			words, assigns = nil, false
		case hclsyntax.TokenNewline, hclsyntax.TokenComment, hclsyntax.TokenComma, hclsyntax.TokenCBrace:
			if assigns && len(words) == 2 && len(open) > 0 {
				s.assignment(&open[len(open)-1], words[0], words[1])
			}
			if token.Type == hclsyntax.TokenCBrace && len(open) > 0 {
				s.closeBlock(open)
				open = open[:len(open)-1]
			}
			words, assigns = nil, false
		default:
		}
	}
	for ; len(open) > 0; open = open[:len(open)-1] {
		s.closeBlock(open)
	}
}

// expression notes a function call or a reference to a data source.
func (s *snippet) expression(name string, next hclsyntax.Tokens) {
	switch {
	case len(next) > 0 && next[0].Type == hclsyntax.TokenOParen:
		s.features = append(s.features, "function."+name)
	case name == "data" && len(next) > 2 && next[0].Type == hclsyntax.TokenDot && next[2].Type == hclsyntax.TokenDot:
		s.features = append(s.features, "data."+string(next[1].Bytes))
	}
}

func (s *snippet) header(words []string, assigns bool) {
	switch {
	case assigns:
	case len(words) > 1 && (words[0] == "resource" || words[0] == "data"):
		s.features = append(s.features, words[0]+"."+words[1])
	case len(words) == 2 && words[0] == "dynamic":
		s.features = append(s.features, "dynamic."+words[1], "argument."+words[1])
	case len(words) == 1:
		s.features = append(s.features, "argument."+words[0])
	}
}

func (s *snippet) assignment(b *openBlock, name, text string) {
	switch {
	case name == "required_version":
		s.require(owner{kind: terraformCLI}, text, pinRule)
	case slices.Equal(b.header, []string{"required_providers"}):
		s.require(owner{kind: provider, name: name}, text, pinRule)
	case name == "version":
		b.version = text
	case name == "source":
		b.source = text
	}
}

// closeBlock takes a provider's version from the innermost open block.
func (s *snippet) closeBlock(open []openBlock) {
	b := open[len(open)-1]
	required := len(open) > 1 && slices.Equal(open[len(open)-2].header, []string{"required_providers"})
	switch {
	case b.version == "" || len(b.header) == 0:
	case b.header[0] == "provider" && len(b.header) == 2 && strings.Contains(b.header[1], "/"):
		s.require(owner{kind: provider, name: lastSegment(b.header[1])}, b.version, lockFileRule)
	case b.header[0] == "provider" && len(b.header) == 2:
		s.require(owner{kind: provider, name: b.header[1]}, b.version, pinRule)
	case len(b.header) == 1 && b.source != "" && (required || len(open) == 1):
		s.require(owner{kind: provider, name: lastSegment(b.source)}, b.version, pinRule)
	case required:
		s.require(owner{kind: provider, name: b.header[0]}, b.version, pinRule)
	}
}

func (s *snippet) require(about owner, requirement, rule string) {
	requirement = strings.TrimLeft(requirement, "= v")
	if len(requirement) > maxLabel || len(about.name) > maxLabel {
		return
	}
	c := claim{mention: mention{about, requirement}, outcome: runs, rank: fromPin, rule: rule}
	if rule == lockFileRule {
		c.rank = fromOutput
	}
	s.requirements = append(s.requirements, c)
}

func lastSegment(source string) string {
	return strings.ToLower(source[strings.LastIndexByte(source, '/')+1:])
}
