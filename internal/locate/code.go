package locate

import (
	"go/ast"
	"go/token"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A code is a piece of syntax, with the declaration that it is in.
type code struct {
	node ast.Node
	in   *decl
	// hops counts the references that were followed to get here.
	hops int
}

func (c code) at(n ast.Node) code { return code{n, c.in, c.hops} }
func (c code) text() string       { return c.in.file.text[c.node.Pos()-1 : c.node.End()-1] }
func (c code) isFunc() bool       { return is[*ast.FuncDecl](c) }

// is reports whether c is syntax of one type.
func is[N ast.Node](c code) bool {
	_, ok := c.node.(N)
	return ok
}

func (c code) place(why string) Place {
	f := c.in.file
	return Place{File: f.path, Line: 1 + strings.Count(f.text[:c.node.Pos()-1], "\n"), Why: why}.in(f.header)
}

// unrelated names the methods and fields that lead away from the resource as it
// is today: to its earlier schemas, or to the provider and so to every other resource.
var unrelated = []string{
	"UpgradeState", "StateUpgraders", "MigrateState", "MoveState", "Identity", "IdentitySchema",
	"Resources", "ResourcesMap", "DataSources", "DataSourcesMap",
}

// inspect is ast.Inspect, without what is unrelated.
func (c code) inspect(visit func(code) bool) {
	ast.Inspect(c.node, func(n ast.Node) bool {
		switch n := n.(type) {
		case nil:
			return false
		case *ast.KeyValueExpr:
			if slices.Contains(unrelated, nameOf(n.Key)) {
				return false
			}
		case *ast.FuncDecl:
			if n.Recv != nil && slices.Contains(unrelated, n.Name.Name) {
				return false
			}
		}
		return !c.in.file.program.stopped() && visit(c.at(n))
	})
}

// nodes yields the syntax of one type in c.
func nodes[N ast.Node](c code) iter.Seq[N] {
	return func(yield func(N) bool) {
		more := true
		c.inspect(func(c code) bool {
			if n, ok := c.node.(N); ok && more {
				more = yield(n)
			}
			return more
		})
	}
}

// names returns the identifiers in c.
func (c code) names() map[string]bool {
	names := map[string]bool{}
	for name := range nodes[*ast.Ident](c) {
		names[name.Name] = true
	}
	return names
}

// refersTo returns what c names, if it is a name from this program.
func (c code) refersTo() []*decl {
	switch n := c.node.(type) {
	case *ast.Ident:
		if n.Name != "_" { // "var _ Resource = …" would lead to every resource in the package.
			return c.in.file.folder.lookup(n.Name)
		}
	case *ast.SelectorExpr:
		if x, ok := n.X.(*ast.Ident); ok && c.in.file.imports[x.Name] != nil {
			return c.in.file.imports[x.Name].lookup(n.Sel.Name)
		}
	}
	return nil
}

// maxReach bounds a search that has strayed into an API client.
const maxReach = 3000

// reach yields c and the declarations that it refers to, nearest first, up to
// some number of references away. A type brings its methods with it. References
// inside syntax that closed accepts are not followed; closed may be nil.
func (c code) reach(hops int, closed func(code) bool) iter.Seq[code] {
	return func(yield func(code) bool) {
		queue, seen := []code{{c.node, c.in, 0}}, map[ast.Node]bool{c.node: true}
		members := map[ast.Node]bool{} // Names of fields and methods, which may equal a top-level name.
		follow := func(ref code) bool {
			switch n := ref.node.(type) {
			case *ast.SelectorExpr:
				members[n.Sel] = true
			case *ast.KeyValueExpr:
				members[n.Key] = true
			case *ast.FuncDecl:
				members[n.Name] = true
			case *ast.Field:
				for _, name := range n.Names {
					members[name] = true
				}
			}
			if members[ref.node] || closed != nil && closed(ref) {
				return false
			}
			for _, d := range ref.refersTo() {
				if !seen[d.node] {
					seen[d.node] = true
					queue = append(queue, code{d.node, d, ref.hops + 1})
				}
			}
			return true
		}
		for i := 0; i < min(len(queue), maxReach) && yield(queue[i]); i++ {
			if queue[i].hops < hops && len(queue) < maxReach {
				queue[i].inspect(follow)
			}
		}
	}
}

// resolved returns the declaration that c names, if it names just one, and otherwise c.
func (c code) resolved() code {
	if decls := c.refersTo(); len(decls) == 1 {
		return code{node: decls[0].node, in: decls[0]}
	}
	return c
}

// stringValue returns the string that c is, as a literal or as a constant, or "".
func (c code) stringValue() string { return literal(c.resolved().node) }

func literal(n ast.Node) string {
	if lit, ok := n.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		s, _ := strconv.Unquote(lit.Value) // It parsed, so it is well quoted.
		return s
	}
	return ""
}

// nameOf returns the last name in a type, a call or a literal: "F" for &pkg.F[T]{}.
func nameOf(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Ident:
		return n.Name
	case *ast.SelectorExpr:
		return n.Sel.Name
	case *ast.StarExpr:
		return nameOf(n.X)
	case *ast.UnaryExpr:
		return nameOf(n.X)
	case *ast.IndexExpr:
		return nameOf(n.X)
	case *ast.IndexListExpr:
		return nameOf(n.X)
	case *ast.CallExpr:
		return nameOf(n.Fun)
	case *ast.CompositeLit:
		return nameOf(n.Type)
	}
	return ""
}

// squash lets names be compared across snake_case, CamelCase and file paths.
func squash(name string) string { return separators.Replace(strings.ToLower(name)) }

var separators = strings.NewReplacer("_", "", "-", "", "/", "")
