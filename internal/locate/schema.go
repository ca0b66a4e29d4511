package locate

import (
	"cmp"
	"go/ast"
	"regexp"
	"slices"
	"strings"
)

// An attribute is an entry of a schema: an attribute or a block.
type attribute struct {
	name       string
	key, value code
	// settings are the fields of its definition, by name.
	settings map[string]code
	// exact is set if settings is sure to be all of them. A helper that takes
	// arguments may add more.
	exact bool
	// siblings are the names in the same map, its own among them.
	siblings []string
}

// A trail is the attributes along an error's path, outermost first.
type trail []attribute

func (t trail) last() attribute { return t[len(t)-1] }

func (t trail) String() string {
	var names []string
	for _, a := range t {
		names = append(names, a.name)
	}
	return "`" + strings.Join(names, ".") + "`"
}

// maxDepth is deeper than real schemas nest.
const maxDepth = 20

// follow goes down the schema as far as it has the path, and returns the step
// at which it stopped, if any. A step that a map does not have is passed over,
// since it may be one of the reporter's keys.
func (res *resource) follow(path string) (t trail, missing string) {
	scope, names := res.root, strings.FieldsFunc(path, func(r rune) bool { return r == '.' })
	for _, name := range names[:min(len(names), maxDepth)] {
		if a, ok := scope.attribute(name); ok {
			t = append(t, a.withSettings())
			scope = a.value
		} else if len(t) == 0 || !strings.HasPrefix(nameOf(scope.node), "Map") {
			return t, name
		}
	}
	return t, ""
}

// attribute finds the nearest entry of that name that is not nested in another.
func (c code) attribute(name string) (found attribute, ok bool) {
	isSchema := func(c code) bool { return len(c.entries()) > 0 }
	for _, scope := range append([]code{c}, c.locals()...) {
		for part := range scope.reach(helperHops, isSchema) {
			part.inspect(func(c code) bool {
				entries := c.entries()
				var names []string
				for _, a := range entries {
					names = append(names, a.key.stringValue())
				}
				if i := slices.Index(names, name); i >= 0 && !ok {
					found, ok = attribute{name: name, key: entries[i].key, value: entries[i].value, siblings: names}, true
				}
				return !ok && len(entries) == 0
			})
			if ok {
				return found, true
			}
		}
	}
	return attribute{}, false
}

// locals returns the values of the function's own variables that c uses.
func (c code) locals() []code {
	used := c.names()
	var values []code
	for assign := range nodes[*ast.AssignStmt](c.at(c.in.node)) {
		if name, ok := assign.Lhs[0].(*ast.Ident); ok && used[name.Name] && assign.End() < c.node.Pos() {
			values = append(values, c.at(assign.Rhs[0]))
		}
	}
	return values
}

var schemaType = regexp.MustCompile(`(?:Schema|Attribute|Block)s?$`)

// entries returns the attributes that c declares, if it is a schema's map or
// an assignment to one.
func (c code) entries() []attribute {
	var entries []attribute
	switch n := c.node.(type) {
	case *ast.CompositeLit:
		if m, ok := n.Type.(*ast.MapType); ok && schemaType.MatchString(nameOf(m.Value)) {
			for _, element := range n.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					entries = append(entries, attribute{key: c.at(pair.Key), value: c.at(pair.Value)})
				}
			}
		}
	case *ast.AssignStmt:
		if index, ok := n.Lhs[0].(*ast.IndexExpr); ok && schemaType.MatchString(nameOf(n.Rhs[0])) {
			entries = append(entries, attribute{key: c.at(index.Index), value: c.at(n.Rhs[0])})
		}
	}
	return entries
}

// withSettings reads the definition, which may be in a variable or a helper.
func (a attribute) withSettings() attribute {
	call, isCall := a.value.node.(*ast.CallExpr)
	a.exact = !isCall || len(call.Args) == 0
	for _, c := range slices.Concat(slices.Collect(a.value.reach(2, is[*ast.CompositeLit])), a.value.locals()) {
		for lit := range nodes[*ast.CompositeLit](c) {
			if lit != a.value.node && !schemaType.MatchString(nameOf(lit)) {
				continue
			}
			a.settings = map[string]code{}
			for _, element := range lit.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok && nameOf(pair.Value) != "false" && nameOf(pair.Value) != "nil" {
					a.settings[nameOf(pair.Key)] = c.at(pair.Value)
				}
			}
			return a
		}
	}
	return a
}

// is reports whether a flag such as Computed is plainly true.
func (a attribute) is(flag string) bool { return nameOf(a.settings[flag].node) == "true" }

func (a attribute) has(setting string) bool { return a.settings[setting].node != nil }

// modifiers returns the names of the attribute's plan modifiers.
func (a attribute) modifiers() []string {
	var names []string
	if list, ok := a.settings["PlanModifiers"].node.(*ast.CompositeLit); ok {
		for _, modifier := range list.Elts {
			names = append(names, cmp.Or(nameOf(modifier), "a plan modifier"))
		}
	}
	return names
}

// describe says what in the last attribute's definition bears on consistency.
func (t trail) describe() string {
	a := t.last()
	var facts []string
	for _, flag := range []string{"Required", "Optional", "Computed", "Sensitive", "WriteOnly", "ForceNew"} {
		if a.is(flag) {
			facts = append(facts, flag)
		}
	}
	if a.lacksComputed() {
		facts = append(facts, "not Computed")
	}
	if a.has("Default") || a.has("DefaultFunc") {
		facts = append(facts, "a default")
	}
	facts = append(facts, a.modifiers()...)
	for _, hook := range []string{"CustomType", "DiffSuppressFunc", "StateFunc", "Set"} {
		if a.has(hook) {
			facts = append(facts, strings.TrimSpace(hook+" "+nameOf(a.settings[hook].node)))
		}
	}
	if len(facts) == 0 {
		return "The schema of " + t.String() + "."
	}
	return "The schema of " + t.String() + ": " + strings.Join(facts, ", ") + "."
}

func (a attribute) lacksComputed() bool { return a.exact && a.is("Optional") && !a.has("Computed") }
