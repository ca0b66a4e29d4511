package locate

import (
	"cmp"
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
)

// This file has the places for the plugin framework's errors.

// conversion returns the model's field that a value did not fit, and the calls that convert it.
func (res *resource) conversion(f report.Finding, t trail) (places []Place) {
	fields := res.fieldsFor(f, t)
	models := []string{goTypeName(f.GoType)}
	for _, one := range fields[:min(len(fields), 2)] {
		models = append(models, one.model)
		goType := one.at(one.node.(*ast.Field).Type).text()
		places = append(places, one.place("The model's field `"+one.model+"."+one.name+"`, of type `"+goType+"`."))
	}
	if len(fields) == 0 {
		for _, c := range res.reached {
			if is[*ast.TypeSpec](c) && c.in.name == models[0] {
				places = append(places, c.place("The model `"+c.in.name+"`, which the error names."))
			}
		}
	}
	calls := res.conversions(f, models)
	if f.Violation == report.TypeMismatch { // The value was built wrong, or not at all.
		return interleave(places, append(res.setters(t), res.omissions(t)...), calls)
	}
	return interleave(places, calls)
}

// goTypeName returns "rule" for a type such as []*queue.rule.
func goTypeName(goType string) string { return goType[strings.LastIndexAny(goType, ".*]")+1:] }

// fieldsFor returns the fields that a conversion error can be about. Its path starts at whatever object was being
// read, so only the last name is sure. With no path, the field is one that has the error's type.
func (res *resource) fieldsFor(f report.Finding, t trail) []field {
	name := f.Attribute[strings.LastIndexByte(f.Attribute, '.')+1:]
	var tagged, typed []field
	for _, c := range res.reached {
		if !is[*ast.TypeSpec](c) {
			continue
		}
		for node := range nodes[*ast.Field](c) {
			tag := tagOf(node)
			if tag == "" || name != "" && tag != name {
				continue
			}
			one := field{c.at(node), c.in.name, node.Names[0].Name}
			tagged = append(tagged, one)
			if goTypeName(c.at(node.Type).text()) == goTypeName(f.GoType) && (name != "" || strings.Contains(f.GoType, ".")) {
				typed = append(typed, one)
			}
		}
	}
	switch {
	case len(typed) > 0 || name == "":
		return typed
	case len(t) > 0 && t.last().name == name:
		return res.fields(t.last())
	}
	return tagged
}

// These match the calls by which the framework fills a Go value, and by which it takes one.
var (
	fillsModel = regexp.MustCompile(`\.(?:Get|GetAttribute|ElementsAs|As)$`)
	takesModel = regexp.MustCompile(`State\.Set(?:Attribute)?$|ValueFrom$`)
)

// conversions returns the calls that may have failed, one for each function. Those in a function that
// names one of the models come first.
func (res *resource) conversions(f report.Finding, models []string) []Place {
	converts, does := takesModel, "converts a Go value for the state"
	steps := []string{string(f.During), "create", "read", "update"}
	if f.Violation == report.UnknownValue || f.Violation == report.NullValue || strings.Contains(f.Text, "tftypes.Value into") {
		converts, does = fillsModel, "converts Terraform's value into a Go value"
		steps = []string{string(f.During), "validateconfig", "modifyplan", "create", "update", "read"}
	}
	type candidate struct {
		Place

		rank int
	}
	var found []candidate
	for _, c := range res.reached {
		for call := range nodes[*ast.CallExpr](c) {
			callee := c.at(call.Fun).text()
			if len(call.Args) < 2 || !strings.EqualFold(nameOf(call.Args[0]), "ctx") || !converts.MatchString(callee) {
				continue
			}
			used := c.names()
			rank := slices.Index(append(steps, strings.ToLower(c.in.name)), strings.ToLower(c.in.name))
			rank += score(!slices.ContainsFunc(models, func(model string) bool { return used[model] }), len(steps)+1)
			found = append(found, candidate{c.at(call).place("`" + c.in.name + "` " + does + " here, with `" + nameOf(call) + "`."), rank})
			break
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return a.rank - b.rank })
	var places []Place
	for _, c := range found[:min(len(found), 3)] {
		places = append(places, c.Place)
	}
	return places
}

// upgrading returns the resource's state upgraders, and the version of its schema.
func (res *resource) upgrading() []Place {
	places := res.declared("The resource's state upgraders.", "UpgradeState", "StateUpgraders")
	for _, c := range res.reached {
		for literal := range nodes[*ast.CompositeLit](c) {
			for _, element := range literal.Elts {
				pair, ok := element.(*ast.KeyValueExpr)
				if ok && (nameOf(literal) == "Schema" && nameOf(pair.Key) == "Version" || nameOf(pair.Key) == "SchemaVersion") {
					return append(places, c.at(pair).place("The schema's version. Each earlier one needs an upgrader."))
				}
			}
		}
	}
	return places
}

// identifying returns the code that sets the resource's identity, the step that failed, and the identity's schema.
func (res *resource) identifying(during report.Operation) []Place {
	var setters, steps []Place
	for _, c := range res.reached {
		for call := range nodes[*ast.CallExpr](c) {
			if setsIdentity.MatchString(c.at(call.Fun).text()) {
				setters = append(setters, c.at(call).place("`"+c.in.name+"` sets the identity."))
				break
			}
		}
	}
	step := map[report.Operation]string{report.Create: "Create", report.Update: "Update", report.Plan: "ModifyPlan"}[during]
	if c, ok := res.function(cmp.Or(step, "Read")); ok {
		steps = []Place{c.place("The resource's " + cmp.Or(step, "Read") + ", which must leave the identity set, and as it was.")}
	}
	return interleave(steps, setters, res.declared("The identity's schema.", "IdentitySchema", "Identity"))
}

var setsIdentity = regexp.MustCompile(`(?i)identity\.Set|Set\w*Identity`)

// declared returns the place of a method of the framework's, or of the SDK's field for the same.
func (res *resource) declared(why, method, field string) []Place {
	for _, c := range res.reached {
		if c.in.receiver != "" && c.in.name == method {
			return []Place{c.place(why)}
		}
		// These fields are among those that code.inspect passes over.
		for node := range ast.Preorder(c.node) {
			if pair, ok := node.(*ast.KeyValueExpr); ok && nameOf(pair.Key) == field {
				return []Place{c.at(pair).place(why)}
			}
		}
	}
	return nil
}
