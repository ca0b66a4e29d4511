// Package filefmt reads the files that people write by hand: [Text] turns their
// bytes into text, and [ReadYAML] reads signatures and settings.
//
// ReadYAML walks the syntax tree rather than unmarshalling, so that every mistake
// in a file is reported at once, each with its line, and so that scalars keep
// their spelling: an unquoted 3.50 stays "3.50". Aliases are refused, which
// keeps the work in proportion to the size of the file.
package filefmt

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
)

// A Problem is a mistake in a file.
type Problem struct {
	Path    string
	Line    int
	Message string
}

func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Message) }

// Problems is an error with a line for each problem.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// A Node is a value in a file. Its methods report what does not fit and return
// a zero value in its place, so a reader can carry on.
type Node struct {
	node ast.Node
	key  string
	line int
	file *file
}

type file struct {
	path     string
	problems Problems
}

// ReadYAML parses a file and, if it is YAML, calls read with its root.
func ReadYAML(path, source string, read func(root Node)) Problems {
	root := Node{key: "the file", line: 1, file: &file{path: path}}
	tokens := lexer.Tokenize(strings.ReplaceAll(source, "\r\n", "\n"))
	if at, fault := checkShape(tokens); at != nil {
		return Problems{{path, at.Position.Line, fault}}
	}
	parsed, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		return Problems{{path, syntax.GetToken().Position.Line, "not valid YAML: " + plainly(syntax.GetMessage())}}
	} else if err != nil {
		return Problems{{path, 1, "not valid YAML: " + err.Error()}}
	}
	for _, doc := range parsed.Docs {
		switch _, directive := doc.Body.(*ast.DirectiveNode); {
		case doc.Body == nil || directive:
		case root.node != nil:
			root.child("", doc.Body).Problemf("a second YAML document starts here; keep one to a file")
		default:
			root.node = doc.Body
		}
	}
	read(root)
	slices.SortStableFunc(root.file.problems, func(a, b Problem) int { return a.Line - b.Line })
	return root.file.problems
}

func (n Node) child(key string, node ast.Node) Node {
	return Node{node: node, key: key, line: node.GetToken().Position.Line, file: n.file}
}

// Line returns the line on which the value's key, or else the value, starts.
func (n Node) Line() int { return n.line }

// Problemf reports a mistake at n.
func (n Node) Problemf(format string, args ...any) {
	n.file.problems = append(n.file.problems, Problem{n.file.path, n.line, fmt.Sprintf(format, args...)})
}

// IsNull reports whether n has no value, as with a key and nothing after it.
func (n Node) IsNull() bool {
	_, null := n.node.(*ast.NullNode)
	return null || n.node == nil
}

// IsBlank reports whether n is null or an empty string.
func (n Node) IsBlank() bool {
	text, isText := n.node.(*ast.StringNode)
	return n.IsNull() || isText && strings.TrimSpace(text.Value) == ""
}

// Fields gives the function that reads each key of a mapping.
type Fields map[string]func(Node)

// Map reads a mapping that has only the given keys, the required ones among them.
func (n Node) Map(fields Fields, required ...string) {
	var entries []*ast.MappingValueNode
	if mapping, ok := n.node.(*ast.MappingNode); ok {
		entries = mapping.Values
	} else if !n.IsNull() {
		n.wrongShape(`"key: value" pairs`)
		return
	}
	for _, entry := range entries {
		key := n.child("a key", entry.Key)
		name := key.Text()
		value := Node{node: entry.Value, key: name, line: key.line, file: n.file}
		if read, ok := fields[name]; ok {
			required = slices.DeleteFunc(slices.Clone(required), func(r string) bool { return r == name })
			read(value)
		} else {
			key.Problemf("unknown key %q; the keys here are %s", name, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
	}
	for _, name := range required {
		n.Problemf("%s is missing; add it", name)
	}
}

// List returns the items of a sequence. A single value is a list of one.
func (n Node) List() []Node {
	sequence, ok := n.node.(*ast.SequenceNode)
	if !ok {
		if n.IsNull() {
			return nil
		}
		return []Node{n}
	}
	items := make([]Node, len(sequence.Values))
	for i, item := range sequence.Values {
		items[i] = n.child(n.key, item)
	}
	return items
}

// Text returns a scalar as it was written, without surrounding white space.
// An empty one is a mistake.
func (n Node) Text() string {
	var text string
	switch node := n.node.(type) {
	case *ast.LiteralNode:
		text = node.Value.Value
	case *ast.StringNode:
		text = node.Value
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		text = node.GetToken().Value
	default:
		if !n.IsNull() {
			n.wrongShape("text")
			return ""
		}
	}
	text = strings.TrimSpace(text)
	if text == "" {
		n.Problemf("%s is empty; fill it in or remove it", n.key)
	} else if strings.Contains(text, "\x00") {
		n.Problemf("%s holds a NUL character; remove it, or use single quotes for a backslash", n.key)
	}
	return text
}

// Bool returns a true or false, which may also be written yes or no.
func (n Node) Bool() bool {
	switch strings.ToLower(n.Text()) {
	case "true", "yes":
		return true
	case "false", "no", "":
	default:
		n.wrongShape("true or false")
	}
	return false
}

func (n Node) wrongShape(want string) {
	switch n.node.(type) {
	case *ast.AliasNode, *ast.AnchorNode, *ast.TagNode:
		n.Problemf("%s uses a YAML anchor, alias or tag; write the value out, in quotes if it starts with *, & or !", n.key)
	default:
		if _, pairs := n.node.(*ast.MappingNode); pairs && want == "text" {
			want += "; " + colonAdvice
		}
		n.Problemf("%s must be %s", n.key, want)
	}
}

// Each reads every item of a list that must not be empty.
func Each[T any](n Node, read func(Node) T) []T {
	var list []T
	for _, item := range n.List() {
		list = append(list, read(item))
	}
	if len(list) == 0 {
		n.Problemf("%s is empty; fill it in or remove it", n.key)
	}
	return list
}

// OneOf returns a reader for a word from a fixed set.
func OneOf[T ~string](allowed []T) func(Node) T {
	return func(n Node) T {
		word := T(n.Text())
		if word != "" && !slices.Contains(allowed, word) {
			names := make([]string, len(allowed))
			for i, name := range allowed {
				names[i] = string(name)
			}
			n.Problemf("unknown %s %q; use one of %s", n.key, word, strings.Join(names, ", "))
		}
		return word
	}
}

// Parsed returns a reader for text that a function parses.
func Parsed[T any](parse func(string) (T, error)) func(Node) T {
	return func(n Node) (parsed T) {
		text := n.Text()
		if text == "" {
			return parsed
		}
		parsed, err := parse(text)
		if err != nil {
			n.Problemf("%s: %v", n.key, err)
		}
		return parsed
	}
}

var problemLine = regexp.MustCompile(`(?m)^(.+?\.ya?ml):\d+: `)

// PathsIn returns the files that the text of some [Problems] is about.
func PathsIn(problems string) (paths []string) {
	for _, m := range problemLine.FindAllStringSubmatch(problems, -1) {
		paths = append(paths, m[1])
	}
	return slices.Compact(paths)
}
