package locate

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
)

// hooks returns, for each attribute of the trail from the innermost, the first of
// the provider's own functions that a setting leads to and that fits.
func (t trail) hooks(setting, role string, fits func(code) bool) []Place {
	var places []Place
	for ; len(t) > 0; t = t[:len(t)-1] {
		if !t.last().has(setting) {
			continue
		}
		for c := range t.last().settings[setting].reach(3, nil) {
			if c.isFunc() && fits(c) {
				places = append(places, c.place("`"+strings.TrimPrefix(c.in.receiver+"."+c.in.name, ".")+"` "+role+" "+t.String()+"."))
				break
			}
		}
	}
	return places
}

func (t trail) planModifiers() []Place {
	return t.hooks("PlanModifiers", "is a plan modifier of", func(c code) bool { return strings.HasPrefix(c.in.name, "PlanModify") })
}

// promises returns the plan modifiers that plan a known value. Those that only
// require replacement or plan an unknown promise nothing that an apply could break.
func (t trail) promises() []Place {
	return t.hooks("PlanModifiers", "chooses the planned value of", func(c code) bool {
		for assign := range nodes[*ast.AssignStmt](c) {
			if nameOf(assign.Lhs[0]) == "PlanValue" && !strings.HasSuffix(nameOf(assign.Rhs[0]), "Unknown") {
				return true
			}
		}
		return false
	})
}

// comparisons returns the code that decides whether two values are the same.
func (t trail) comparisons() []Place {
	return slices.Concat(
		t.hooks("CustomType", "decides which values are equal for", func(c code) bool { return strings.HasSuffix(c.in.name, "SemanticEquals") }),
		t.hooks("DiffSuppressFunc", "hides differences in", code.isFunc),
		t.hooks("Set", "tells apart the elements of", code.isFunc))
}

// planning returns the resource's ModifyPlan or CustomizeDiff: the lines under
// it that name the attribute, and the line where it starts.
func (res *resource) planning(t trail) (naming, start []Place) {
	for _, c := range res.reached {
		for _, step := range []string{"ModifyPlan", "CustomizeDiff"} {
			if hook, ok := c.step(step); ok {
				if len(t) > 0 {
					naming = res.planned(hook, step, t[:1])
				}
				return naming, []Place{hook.place("The resource's " + step + ", which can change any part of the plan.")}
			}
		}
	}
	return nil, nil
}

// planned returns the lines under a hook that name a top-level attribute, one for
// each function. Those that change its plan come first.
func (res *resource) planned(hook code, step string, t trail) []Place {
	name, fields := t.last().name, res.fields(t.last())
	names := func(c code) bool {
		if selector, ok := c.node.(*ast.SelectorExpr); ok && slices.ContainsFunc(fields, func(f field) bool { return f.name == selector.Sel.Name }) && c.mayBeModel(selector.X, fields) {
			return true
		}
		top, _, _ := strings.Cut(c.stringValue(), ".")
		return top == name
	}
	changes := func(c code) bool {
		call, ok := c.node.(*ast.CallExpr)
		return ok && changesPlan.MatchString(nameOf(call)) && len(call.Args) > 0 && names(c.at(call.Args[0]))
	}
	// A method's receiver would bring in Create and the rest, so only its calls are followed.
	parts := slices.Collect(hook.reach(4, is[*ast.FieldList]))
	for _, c := range res.reached {
		if c.in.receiver != "" && c.in.file.folder == hook.in.file.folder && !isLifecycle(c.in.name) && strings.Contains(hook.text(), "."+c.in.name+"(") {
			parts = append(parts, c)
		}
	}
	var changing, reading []Place
	for _, part := range parts {
		if !part.isFunc() && part.hops > 0 || isLifecycle(part.in.name) {
			continue
		}
		var first, change code
		part.inspect(func(c code) bool {
			if change.node == nil && changes(c) {
				change = c
			} else if first.node == nil && names(c) {
				first = c
			}
			return len(c.entries()) == 0
		})
		if change.node != nil {
			changing = append(changing, change.place("`"+nameOf(change.node)+"` changes the plan for "+t.String()+", as part of "+step+"."))
		} else if first.node != nil {
			reading = append(reading, first.place(step+" uses "+t.String()+" here."))
		}
	}
	return append(changing, reading...)
}

var changesPlan = regexp.MustCompile(`^(?:SetNew|ForceNew|Clear$|ComputedIf)`)

func isLifecycle(name string) bool {
	return slices.Contains([]string{"Create", "Read", "Update", "Delete", "Schema"}, name)
}
