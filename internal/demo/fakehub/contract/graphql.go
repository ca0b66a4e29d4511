package contract

import (
	"errors"
	"maps"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	gqlvalidator "github.com/vektah/gqlparser/v2/validator"
)

// answers checks those to queries. Their schemas refer to no component.
var answers = newValidator(nil)

func parseGraphQL(data []byte) (*ast.Schema, error) {
	return gqlparser.LoadSchema(&ast.Source{Input: string(data)})
}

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
	answer := &schema{Properties: map[string]*schema{"data": data, "errors": {Type: "array"}}}
	return within("the answer", answers.check(request.Query, answer, requiredFields, call.Answer))
}

// selected returns the schema of an object with just the fields that a query selects. A
// fragment's fields are optional, since the object may be of another type.
func selected(types *ast.Schema, of *ast.Definition, selections ast.SelectionSet) *schema {
	object := &schema{Type: "object", Properties: map[string]*schema{}}
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.Field:
			object.Required = append(object.Required, s.Alias)
			object.Properties[s.Alias] = valueOf(types, s.Definition.Type, s.SelectionSet)
			if s.Name == "__typename" {
				for _, possible := range types.GetPossibleTypes(of) {
					object.Properties[s.Alias].Enum = append(object.Properties[s.Alias].Enum, possible.Name)
				}
			}
		case *ast.InlineFragment:
			maps.Copy(object.Properties, selected(types, of, s.SelectionSet).Properties)
		case *ast.FragmentSpread:
			maps.Copy(object.Properties, selected(types, of, s.Definition.SelectionSet).Properties)
		}
	}
	return object
}

// scalars are those of GraphQL's types that are more than any string.
var scalars = map[string]schema{
	"Int": {Type: "integer"}, "Float": {Type: "number"}, "Boolean": {Type: "boolean"},
	"DateTime": {Type: "string", Format: "date-time"}, "URI": {Type: "string", Format: "uri"},
}

func valueOf(types *ast.Schema, t *ast.Type, selections ast.SelectionSet) *schema {
	definition := types.Types[t.Name()]
	s, isScalar := scalars[t.Name()]
	switch {
	case t.Elem != nil:
		s = schema{Type: "array", Items: valueOf(types, t.Elem, selections)}
	case definition.IsCompositeType():
		s = *selected(types, definition, selections)
	case !isScalar:
		s.Type = "string"
		for _, value := range definition.EnumValues {
			s.Enum = append(s.Enum, value.Name)
		}
	}
	s.Nullable = !t.NonNull
	return &s
}
