package locate

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
)

// Without a type checker, a variable's type is known only where its function spells that out.

// typeOf returns the type that a variable is declared with in c's function, or nil if the function does not say.
func (c code) typeOf(variable ast.Expr) (declared ast.Expr) {
	name, ok := variable.(*ast.Ident)
	if !ok {
		return nil
	}
	isNamed := func(n *ast.Ident) bool { return n.Name == name.Name && n.Pos() <= name.Pos() }
	for node := range ast.Preorder(c.in.node) {
		switch n := node.(type) {
		case *ast.Field:
			if slices.ContainsFunc(n.Names, isNamed) {
				declared = n.Type
			}
		case *ast.ValueSpec:
			if slices.ContainsFunc(n.Names, isNamed) {
				declared = n.Type
			}
		case *ast.AssignStmt:
			if target, ok := n.Lhs[0].(*ast.Ident); ok && n.Tok == token.DEFINE && isNamed(target) {
				declared = typeOfValue(n.Rhs[0])
			}
		}
	}
	return declared
}

// typeOfValue returns T for T{}, &T{} and new(T), and otherwise nil.
func typeOfValue(value ast.Expr) ast.Expr {
	switch n := value.(type) {
	case *ast.UnaryExpr:
		return typeOfValue(n.X)
	case *ast.CompositeLit:
		return n.Type
	case *ast.CallExpr:
		if nameOf(n) == "new" && len(n.Args) == 1 {
			return n.Args[0]
		}
	}
	return nil
}

// mayBeModel reports whether what stands before a field's name can be one of the fields' models. A
// package cannot, as in time.Minute, and nor can a variable of another type, such as a request.
func (c code) mayBeModel(x ast.Expr, fields []field) bool {
	declared := c.typeOf(x)
	if name, ok := x.(*ast.Ident); ok && declared == nil {
		return !slices.Contains(c.in.file.packages, name.Name)
	}
	if declared == nil {
		return true
	}
	// A type of the provider's own may embed the model.
	named := c.at(declared)
	for _, d := range c.in.file.folder.lookup(nameOf(declared)) {
		if d.receiver == "" {
			named = code{node: d.node, in: d}
		}
	}
	names := named.names()
	return slices.ContainsFunc(fields, func(f field) bool { return names[f.model] })
}

// mayBeState reports whether a call such as x.Set("name", value) can be on the state. One on a
// query's values or a request's headers is not.
func (c code) mayBeState(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return true
	}
	if declared := c.typeOf(method.X); declared != nil {
		return holdsState.MatchString(nameOf(declared))
	}
	return nameOf(method.X) != "Header" && !readsPlan.MatchString(c.at(call.Args[len(call.Args)-1]).text())
}

var holdsState = regexp.MustCompile(`Data|State`)
