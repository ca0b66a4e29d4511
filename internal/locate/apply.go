package locate

import (
	"go/ast"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// A field holds an attribute in one of the framework's models.
type field struct {
	code
	model, name string
}

// fields returns the struct fields that are tagged with an attribute's name, nearest first.
func (res *resource) fields(attribute string) []field {
	var found []field
	for _, c := range res.reached {
		for f := range nodes[*ast.Field](c) {
			if f.Tag == nil || len(f.Names) == 0 {
				continue
			}
			if tag := reflect.StructTag(literal(f.Tag)); tag.Get("tfsdk") == attribute || tag.Get("tfschema") == attribute {
				found = append(found, field{c.at(f), c.in.name, f.Names[0].Name})
			}
		}
	}
	return found
}

// copies returns the statements that store a value in the last attribute of
// the path, one for each function, best first.
func (res *resource) copies(path []string) []code {
	name := path[len(path)-1]
	fields := res.fields(name)
	var found []code
	for _, c := range res.reached {
		if _, isFunc := c.node.(*ast.FuncDecl); !isFunc || buildsRequest.MatchString(c.in.name) {
			continue
		}
		if store, ok := c.store(name, fields); ok {
			found = append(found, store)
		}
	}
	// Many blocks have a "name". The right one's code is usually named after the block.
	distance := func(c code) int {
		d := c.hops - 2*likeness(c.in.file, res.name)
		for _, parent := range path[:len(path)-1] {
			if strings.Contains(squash(c.in.file.path+c.in.receiver+c.in.name), strings.TrimSuffix(squash(parent), "s")) {
				d -= 3
			}
		}
		if !readsAnswer.MatchString(c.in.name) {
			d += 2
		}
		return d
	}
	slices.SortStableFunc(found, func(a, b code) int { return distance(a) - distance(b) })
	return found
}

var (
	buildsRequest = regexp.MustCompile(`^[eE]xpand|^[tT]o(?:API|Api|SDK|Sdk|Create|Update|Request)|Import|^import|^(?:ModifyPlan|ValidateConfig|PlanModify\w+)$`)
	readsAnswer   = regexp.MustCompile(`(?i)read|flatten|from|populate|refresh|state|model|^map|^set`)
	// unwraps matches a value on its way out of a model, as in plan.Name.ValueString().
	unwraps = regexp.MustCompile(`^[^(]*(?:\([^(]*)?\.Value[A-Z]\w*\(\)\)?$`)
)

// store finds the first statement in a function that sets an attribute.
func (c code) store(name string, fields []field) (found code, ok bool) {
	// A request has fields of the same names, but its code need not name the model.
	body := c.text()
	fields = slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return !strings.Contains(body, f.model) })
	isField := func(model string, target, value ast.Expr) bool {
		return slices.ContainsFunc(fields, func(f field) bool {
			return f.name == nameOf(target) && (model == f.model || model == "" && !unwraps.MatchString(c.at(value).text()))
		})
	}
	set := func(n ast.Node, matches bool) {
		if matches && !ok {
			found, ok = c.at(n), true
		}
	}
	c.inspect(func(c code) bool {
		if len(c.entries()) > 0 {
			return false
		}
		switch n := c.node.(type) {
		case *ast.CallExpr: // d.Set("name", …) or State.SetAttribute(ctx, path.Root("name"), …)
			set(n, nameOf(n) == "Set" && len(n.Args) == 2 && c.at(n.Args[0]).stringValue() == name ||
				nameOf(n) == "SetAttribute" && len(n.Args) == 3 && strings.HasSuffix(c.at(n.Args[1]).text(), `"`+name+`")`))
		case *ast.AssignStmt: // block["name"] = … or model.Name = …
			switch target := n.Lhs[0].(type) {
			case *ast.IndexExpr:
				set(n, c.at(target.Index).stringValue() == name && readsAnswer.MatchString(c.in.name))
			case *ast.SelectorExpr:
				set(n, isField("", target, n.Rhs[0]))
			}
		case *ast.CompositeLit: // map[string]attr.Value{"name": …} or model{Name: …}
			m, isMap := n.Type.(*ast.MapType)
			holdsValues := isMap && nameOf(m.Value) != "Type" && (nameOf(m.Value) == "Value" || readsAnswer.MatchString(c.in.name))
			for _, element := range n.Elts {
				if pair, isPair := element.(*ast.KeyValueExpr); isPair {
					set(pair, holdsValues && c.at(pair.Key).stringValue() == name || nameOf(n) != "" && isField(nameOf(n), pair.Key, pair.Value))
				}
			}
		}
		return !ok
	})
	return found, ok
}

// afterApply returns the code that puts the API's answer into the attribute. If
// nothing sets the attribute by name, it tries the blocks around it.
func (res *resource) afterApply(t trail) []Place {
	var path []string
	for _, a := range t {
		path = append(path, a.name)
	}
	for depth := len(t); depth > 0; depth-- {
		var places []Place
		for _, c := range res.copies(path[:depth]) {
			places = append(places, c.place("`"+c.in.name+"` sets "+t[:depth].String()+" in the state."))
		}
		if len(places) > 0 {
			return places
		}
	}
	if len(t) > 0 {
		for _, f := range res.fields(t.last().name) {
			return []Place{f.place("The model's field for " + t.String() + ". No code was found that sets it by name.")}
		}
	}
	return nil
}

// removal returns the call by which Read drops the resource from the state.
func (res *resource) removal() []Place {
	read, ok := res.function("Read")
	if !ok {
		return nil
	}
	for c := range read.reach(2, nil) {
		for call := range nodes[*ast.CallExpr](c) {
			if c.in.file.folder == read.in.file.folder && drops.MatchString(c.at(call).text()) {
				return []Place{c.at(call).place("`" + c.in.name + "` drops the resource from the state when the API does not find it.")}
			}
		}
	}
	return []Place{read.place("The read, which may not find the resource that was just written.")}
}

var drops = regexp.MustCompile(`^[\w.]*(?:SetId\(""\)|RemoveResource\(|MarkAsGone\(|(?:[hH]andle|[cC]heck)\w*(?:NotFound|Deleted)\w*\()`)
