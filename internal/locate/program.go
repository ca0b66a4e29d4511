package locate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
)

// maxParsed bounds the source that one search parses, since a syntax tree takes
// about ten times the memory of its text. maxIndexed does the same for the names
// that it keeps track of.
const maxParsed, maxIndexed = 16 << 20, 500_000

// A program is a provider's Go files. Parsing all of a large provider would
// take seconds and most of a gigabyte, so a file is parsed when it is first needed.
type program struct {
	files   []*file
	folders map[string]*folder
	parsed  int // Bytes.
	indexed int // Names.
	// skipped names each file that was left out, with the reason.
	skipped []string
	// stopped reports whether the caller has given up. Every search then comes back empty.
	stopped func() bool
}

// A folder is a package.
type folder struct {
	files []*file
	// declares lists, for a name, the files that declare it or a method on it.
	declares map[string][]*file
}

type file struct {
	path, text string
	program    *program
	folder     *folder

	// The rest is set by parse.
	parsed  bool
	decls   []*decl
	imports map[string]*folder
	// header has the comments before its first declaration, and packages the names under which it imports any.
	header   string
	packages []string
}

// A decl is a top-level function, method, type, variable or constant.
type decl struct {
	name, receiver string
	node           ast.Node
	file           *file
}

func (p *program) add(name, text string) {
	dir := path.Dir(name)
	if p.folders[dir] == nil {
		p.folders[dir] = &folder{}
	}
	f := &file{path: name, text: text, program: p, folder: p.folders[dir]}
	p.files = append(p.files, f)
	f.folder.files = append(f.folder.files, f)
}

func (p *program) mentions(text string) bool {
	return slices.ContainsFunc(p.files, func(f *file) bool { return strings.Contains(f.text, text) })
}

func (p *program) notes() []string {
	const most = 3
	var notes []string
	for _, name := range p.skipped[:min(most, len(p.skipped))] {
		notes = append(notes, "Skipped "+name+".")
	}
	if more := len(p.skipped) - most; more > 0 {
		notes = append(notes, fmt.Sprintf("Skipped %d more.", more))
	}
	return notes
}

// parse returns the file's declarations: none, if it does not parse.
func (f *file) parse() []*decl {
	if f.parsed {
		return f.decls
	}
	f.parsed = true
	p := f.program
	p.parsed += len(f.text)
	if p.parsed > maxParsed {
		p.skipped = append(p.skipped, f.path+" (the search had read its limit)")
		return nil
	}
	// In a file set of its own, a position is the offset in the text plus one.
	syntax, err := parser.ParseFile(token.NewFileSet(), f.path, f.text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		p.skipped = append(p.skipped, f.path+" (it does not parse)")
		return nil
	}
	p.parsed += max(weightOf(syntax)-len(f.text), 0)
	for _, c := range syntax.Comments {
		if len(syntax.Decls) == 0 || c.Pos() < syntax.Decls[0].Pos() {
			f.header += c.Text()
		}
	}
	f.imports = map[string]*folder{}
	for _, spec := range syntax.Imports {
		f.packages = append(f.packages, cmp.Or(nameOfImport(spec.Name), path.Base(literal(spec.Path))))
		if to := p.imported(strings.Trim(spec.Path.Value, `"`)); to != nil && spec.Name != nil {
			f.imports[spec.Name.Name] = to
		} else if to != nil {
			f.imports[to.packageName()] = to
		}
	}
	for _, d := range syntax.Decls {
		f.declare(d)
	}
	return f.decls
}

// weightOf returns the length of an ordinary file whose syntax tree is as large. One that
// is written densely, such as "a;a;a", takes several times the memory for its length.
func weightOf(syntax *ast.File) (bytes int) {
	const perNode = 6
	for range ast.Preorder(syntax) {
		bytes += perNode
	}
	for _, group := range syntax.Comments {
		bytes += perNode * len(group.List)
	}
	return bytes
}

func nameOfImport(name *ast.Ident) string {
	if name == nil {
		return ""
	}
	return name.Name
}

// generatedMark is wider than Go's own convention, which many generators ignore.
var generatedMark = regexp.MustCompile(`(?i)\b(?:code|file(?: is| was)?|auto|automatically)[ -]?generated\b|\bdo not edit\b`)

func (f *file) declare(node ast.Node) {
	switch n := node.(type) {
	case *ast.GenDecl:
		for _, spec := range n.Specs {
			f.declare(spec)
		}
	case *ast.TypeSpec:
		f.decls = append(f.decls, &decl{name: n.Name.Name, node: n, file: f})
	case *ast.ValueSpec:
		for i, value := range n.Values[:min(len(n.Values), len(n.Names))] {
			f.decls = append(f.decls, &decl{name: n.Names[i].Name, node: value, file: f})
		}
	case *ast.FuncDecl:
		d := &decl{name: n.Name.Name, node: n, file: f}
		if n.Recv.NumFields() == 1 {
			d.receiver = nameOf(n.Recv.List[0].Type)
		}
		f.decls = append(f.decls, d)
	}
}

// imported returns the folder whose path ends an import path. That holds
// wherever the module is, and whatever a fork has named it.
func (p *program) imported(importPath string) *folder {
	if strings.Contains(importPath, "/terraform-plugin-") {
		return nil
	}
	for more := true; more; {
		_, importPath, more = strings.Cut(importPath, "/")
		if p.folders[importPath] != nil {
			return p.folders[importPath]
		}
	}
	return nil
}

func (dir *folder) packageName() string {
	for _, f := range dir.files {
		// A generator that sits beside a package is in package main.
		if syntax, err := parser.ParseFile(token.NewFileSet(), "", f.text, parser.PackageClauseOnly); err == nil && syntax.Name.Name != "main" {
			return syntax.Name.Name
		}
	}
	return ""
}

// lookup returns the declaration of a name and, if it is a type, its methods.
func (dir *folder) lookup(name string) []*decl {
	if dir.declares == nil {
		dir.index()
	}
	var found []*decl
	for _, f := range dir.declares[name] {
		for _, d := range f.parse() {
			if d.receiver == name || d.receiver == "" && d.name == name {
				found = append(found, d)
			}
		}
	}
	return found
}

var (
	declaredName = regexp.MustCompile(`^(?:func\s*\((?:\w+\s+)?\*?|func |type |var |const )(\w+)`)
	groupedName  = regexp.MustCompile(`^(?:\t| +)(\w+)\s`)
)

// index notes which file to parse for each name. It goes by how lines start,
// which is many times faster than parsing, and a name too many does no harm.
func (dir *folder) index() {
	dir.declares = map[string][]*file{}
	for _, f := range dir.files {
		pattern := declaredName
		for line := range strings.Lines(f.text) {
			switch {
			case line[0] == '\t' && pattern == declaredName: // Most lines, so no pattern is tried.
			case line[0] == ')':
				pattern = declaredName
			case strings.HasPrefix(line, "const ("), strings.HasPrefix(line, "var ("), strings.HasPrefix(line, "type ("):
				pattern = groupedName
			default:
				if m := pattern.FindStringSubmatch(line); m != nil {
					dir.note(m[1], f)
				}
			}
		}
	}
}

func (dir *folder) note(name string, f *file) {
	if files := dir.declares[name]; f.program.indexed < maxIndexed && (len(files) == 0 || files[len(files)-1] != f) {
		dir.declares[name] = append(files, f)
		f.program.indexed++
	}
}
