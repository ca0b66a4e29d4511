package locate

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
)

// hooks returns the provider's own functions that a setting of the attribute
// leads to, and whose names match.
func (t trail) hooks(setting string, names *regexp.Regexp, role string) []Place {
	var places []Place
	for depth := len(t); depth > 0; depth-- {
		if !t[depth-1].has(setting) {
			continue
		}
		for c := range t[depth-1].settings[setting].reach(3, nil) {
			if c.isFunc() && c.hops > 0 && names.MatchString(c.in.name) {
				places = append(places, c.place("`"+strings.TrimPrefix(c.in.receiver+"."+c.in.name, ".")+"` "+role+" "+t[:depth].String()+"."))
				break
			}
		}
	}
	return places
}

var (
	planModify     = regexp.MustCompile(`^(?:PlanModify|Modify$)`)
	semanticEquals = regexp.MustCompile(`SemanticEquals$`)
	anyName        = regexp.MustCompile(``)
)

func (t trail) planModifiers() []Place {
	return t.hooks("PlanModifiers", planModify, "is a plan modifier of")
}

// comparisons returns the code that decides whether two values are the same.
func (t trail) comparisons() []Place {
	return slices.Concat(
		t.hooks("CustomType", semanticEquals, "decides which values are equal for"),
		t.hooks("DiffSuppressFunc", anyName, "hides differences in"),
		t.hooks("Set", anyName, "tells apart the elements of"))
}

// planning returns the resource's ModifyPlan or CustomizeDiff: first the lines
// there that name the attribute, and apart from them, where it starts.
func (res *resource) planning(t trail) (naming, start []Place) {
	for _, step := range []string{"ModifyPlan", "CustomizeDiff"} {
		for _, c := range res.reached {
			hook, ok := c.step(step)
			if !ok {
				continue
			}
			start = append(start, hook.place("The resource's "+step+", which can change any part of the plan."))
			if len(t) > 0 {
				naming = append(naming, res.planned(hook, step, t[:1])...)
			}
			break
		}
	}
	return naming, start
}

// planned returns the lines under a hook that name a top-level attribute, one for
// each function. Those that change its plan come first.
func (res *resource) planned(hook code, step string, t trail) []Place {
	name, fields := t.last().name, res.fields(t.last())
	names := func(c code) bool {
		if selector, ok := c.node.(*ast.SelectorExpr); ok && slices.ContainsFunc(fields, func(f field) bool { return f.name == selector.Sel.Name }) {
			return true
		}
		top, _, _ := strings.Cut(c.stringValue(), ".")
		return top == name
	}
	// A method's receiver would bring in Create and the rest, so only its calls are followed.
	parts := slices.Collect(hook.reach(4, func(c code) bool { _, ok := c.node.(*ast.FieldList); return ok }))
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
			if call, ok := c.node.(*ast.CallExpr); ok && change.node == nil && changesPlan.MatchString(nameOf(call)) && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return names(c.at(arg)) }) {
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
