package contract

import (
	"errors"
	"maps"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	gqlvalidator "github.com/vektah/gqlparser/v2/validator"
)

// answers checks those to queries. Their schemas refer to no component.
var answers = newValidator(nil)

func (c *Contract) checkGraphQL(call Call) error {
	types, err := c.graphQL()
	if err != nil {
		return err
	}
	var request struct {
		Query     string         `json:"query"`
		Variables map[string]any `json:"variables"`
	}
	if err := json.Unmarshal(call.Body, &request); err != nil {
		return within("its body", err)
	}
	document, problems := gqlparser.LoadQueryWithRules(types, request.Query, nil)
	if len(problems) > 0 {
		return within("its query", problems)
	}
	op := document.Operations.ForName("")
	if op == nil {
		return errors.New("its query must have one operation")
	}
	if _, err := gqlvalidator.VariableValues(types, op, request.Variables); err != nil {
		return within("its variables", err)
	}
	if call.Status != http.StatusOK {
		return nil
	}
	data := selected(types, types.Query, op.SelectionSet)
	data.Nullable = true
	// The schema says nothing about the form of errors.
	answer := &schema{Properties: map[string]*schema{"data": data, "errors": ofType("array")}}
	return within("the answer", answers.check(request.Query, answer, requiredFields, call.Answer))
}

// selected returns the schema of an object with just the fields that a query selects. A
// fragment's fields are optional, since the object may be of another type.
func selected(types *ast.Schema, of *ast.Definition, selections ast.SelectionSet) *schema {
	object := ofType("object")
	object.Properties = map[string]*schema{}
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.Field:
			object.Required = append(object.Required, s.Alias)
			object.Properties[s.Alias] = valueOf(types, s.Definition.Type, s.SelectionSet)
			if s.Name == "__typename" {
				object.Properties[s.Alias] = oneOfNames(types.GetPossibleTypes(of), func(d *ast.Definition) string { return d.Name })
			}
		case *ast.InlineFragment:
			maps.Copy(object.Properties, selected(types, of, s.SelectionSet).Properties)
		case *ast.FragmentSpread:
			maps.Copy(object.Properties, selected(types, of, s.Definition.SelectionSet).Properties)
		}
	}
	return object
}

func valueOf(types *ast.Schema, t *ast.Type, selections ast.SelectionSet) (s *schema) {
	switch definition := types.Types[t.Name()]; {
	case t.Elem != nil:
		s = ofType("array")
		s.Items = valueOf(types, t.Elem, selections)
	case definition.IsCompositeType():
		s = selected(types, definition, selections)
	case definition.Kind == ast.Enum:
		s = oneOfNames(definition.EnumValues, func(v *ast.EnumValueDefinition) string { return v.Name })
	case t.Name() == "Int", t.Name() == "Float":
		s = ofType("number")
	case t.Name() == "Boolean":
		s = ofType("boolean")
	default:
		s = ofType("string")
		s.Format = map[string]string{"DateTime": "date-time", "URI": "uri"}[t.Name()]
	}
	s.Nullable = !t.NonNull
	return s
}

func oneOfNames[T any](items []T, name func(T) string) *schema {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	list, _ := json.Marshal(names) // GraphQL's names are ASCII.
	return &schema{Enum: jsontext.Value(list)}
}
