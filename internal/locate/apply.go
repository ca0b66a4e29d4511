package locate

import (
	"cmp"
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

// fields returns the struct fields that are tagged with the attribute's name. Many
// models have an "id", so it keeps those whose other fields best fit the siblings.
func (res *resource) fields(a attribute) []field {
	var found []field
	best := 0.0
	for _, c := range res.reached {
		if !is[*ast.TypeSpec](c) || !strings.Contains(c.text(), `"`+a.name+`"`) {
			continue
		}
		var own *ast.Field
		shared, all := 0, len(a.siblings)
		for f := range nodes[*ast.Field](c) {
			name := tagOf(f)
			if name == a.name {
				own = f
			}
			if slices.Contains(a.siblings, name) {
				shared++
			} else {
				all++
			}
		}
		if own == nil {
			continue
		}
		fit := float64(shared) / float64(all)
		if fit > best {
			found, best = nil, fit
		}
		if fit == best {
			found = append(found, field{c.at(own), c.in.name, own.Names[0].Name})
		}
	}
	return found
}

// tagOf returns the attribute that a struct field stands for, or "".
func tagOf(f *ast.Field) string {
	if f.Tag == nil || len(f.Names) == 0 {
		return ""
	}
	tag := reflect.StructTag(literal(f.Tag))
	return cmp.Or(tag.Get("tfsdk"), tag.Get("tfschema"))
}

// copies returns the statements that store a value in the last attribute of
// the trail, one for each function, best first.
func (res *resource) copies(t trail) []code {
	name, fields := t.last().name, res.fields(t.last())
	var found []code
	for _, c := range res.reached {
		if !c.isFunc() || buildsRequest.MatchString(c.in.name) {
			continue
		}
		if store, ok := c.store(name, fields); ok {
			found = append(found, store)
		}
	}
	// Many blocks have a "name". The right one's code is usually named after the block.
	distance := func(c code) int {
		d := c.hops - 2*likeness(c.in.file, res.name)
		for _, parent := range t[:len(t)-1] {
			if strings.Contains(squash(c.in.file.path+c.in.receiver+c.in.name), strings.TrimSuffix(squash(parent.name), "s")) {
				d -= 3
			}
		}
		// Create and Read tend to leave the API's answer to a helper, and only patch it up.
		if !readsAnswer.MatchString(c.in.name) || isLifecycle(c.in.name) {
			d += 3
		}
		return d
	}
	slices.SortStableFunc(found, func(a, b code) int { return distance(a) - distance(b) })
	return found
}

var (
	buildsRequest = regexp.MustCompile(`^[eE]xpand|^[tT]o(?:API|Api|SDK|Sdk|Create|Update|Request)|Import(?:er|State)?$|^(?:ModifyPlan|ValidateConfig|PlanModify\w+)$`)
	readsAnswer   = regexp.MustCompile(`(?i)read|flatten|from|populate|refresh|state|model|^map|^set`)
	// readsPlan matches a value on its way out of a model or the SDK's data, as in plan.Name.ValueString() and d.Get("name").
	readsPlan = regexp.MustCompile(`^[^(]*(?:\([^(]*)?\.(?:Value[A-Z]\w*\(\)\)?$|Get(?:Ok)?\(")`)
)

// store finds the first statement in a function that sets an attribute.
func (c code) store(name string, fields []field) (found code, ok bool) {
	// A request has fields of the same names, but its code need not name the model.
	used := c.names()
	fields = slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return !used[f.model] })
	isField := func(target ast.Expr) bool {
		return slices.ContainsFunc(fields, func(f field) bool { return f.name == nameOf(target) })
	}
	// A value that comes out of the plan is on its way to the API, whatever it is put in.
	isAnswer := func(value ast.Expr) bool { return !readsPlan.MatchString(c.at(value).text()) }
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
		case *ast.CallExpr: // d.Set("name", …), set(d, "name", …) or State.SetAttribute(ctx, path.Root("name"), …)
			if last := len(n.Args) - 1; last > 0 && strings.HasPrefix(strings.ToLower(nameOf(n)), "set") && !changesPlan.MatchString(nameOf(n)) {
				key := c.at(n.Args[last-1])
				named := key.stringValue() == name || strings.HasSuffix(key.text(), `("`+name+`")`)
				set(n, named && c.mayBeState(n))
			}
		case *ast.AssignStmt: // block["name"] = … or model.Name = …
			switch target := n.Lhs[0].(type) {
			case *ast.IndexExpr:
				set(n, c.at(target.Index).stringValue() == name && readsAnswer.MatchString(c.in.name) && isAnswer(n.Rhs[0]))
			case *ast.SelectorExpr:
				set(n, isField(target) && c.mayBeModel(target.X, fields) && isAnswer(n.Rhs[0]))
			}
		case *ast.CompositeLit: // map[string]attr.Value{"name": …} or model{Name: …}
			m, isMap := n.Type.(*ast.MapType)
			holdsValues := isMap && nameOf(m.Value) != "Type" && (nameOf(m.Value) == "Value" || readsAnswer.MatchString(c.in.name))
			for _, element := range n.Elts {
				if pair, isPair := element.(*ast.KeyValueExpr); isPair {
					isModel := slices.ContainsFunc(fields, func(f field) bool { return f.model == nameOf(n) })
					set(pair, holdsValues && c.at(pair.Key).stringValue() == name && isAnswer(pair.Value) || isModel && isField(pair.Key))
				}
			}
		}
		return !ok
	})
	return found, ok
}

// setters returns the code that puts the API's answer into the attribute. If
// nothing sets the attribute by name, it tries the blocks around it.
func (res *resource) setters(t trail) []Place {
	var places []Place
	for ; len(t) > 0 && len(places) == 0; t = t[:len(t)-1] {
		for _, c := range res.copies(t) {
			places = append(places, c.place("`"+c.in.name+"` sets "+t.String()+" in the state."))
		}
	}
	return places[:min(len(places), 3)]
}

// omissions returns the model's method that takes in the API's answer, if no helper sets the
// attribute. Leaving it out there is how a value stays unknown, or keeps what it had.
func (res *resource) omissions(t trail) []Place {
	if len(t) == 0 || slices.ContainsFunc(res.copies(t), func(c code) bool { return !isLifecycle(c.in.name) }) {
		return nil
	}
	fields := res.fields(t.last())
	for _, c := range res.reached {
		ofModel := slices.ContainsFunc(fields, func(f field) bool { return f.model == c.in.receiver })
		if c.isFunc() && ofModel && readsAnswer.MatchString(c.in.name) && !buildsRequest.MatchString(c.in.name) {
			return []Place{c.place("`" + c.in.name + "` fills in the model, and does not set " + t.String() + ".")}
		}
	}
	return nil
}

// model returns the attribute's field, for providers that fill it by reflection.
func (res *resource) model(t trail) []Place {
	if len(t) > 0 {
		if fields := res.fields(t.last()); len(fields) > 0 {
			return []Place{fields[0].place("The model's field for " + t.String() + ". No code was found that sets it by name.")}
		}
	}
	return nil
}

// saving returns the start of Create or Update.
func (res *resource) saving(step string) []Place {
	if c, ok := res.function(step); ok {
		return []Place{c.place("The resource's " + step + ", which must save what was planned.")}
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
