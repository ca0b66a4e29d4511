package contract

import (
	"bytes"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// A schema has the keywords with which GitHub constrains a value. Decoding into it drops
// the prose and the examples, which are most of the files.
type schema struct {
	Ref        string             `json:"$ref,omitzero"`
	Type       jsontext.Value     `json:"type,omitzero"`
	Nullable   bool               `json:"nullable,omitzero"`
	Enum       jsontext.Value     `json:"enum,omitzero"`
	Format     string             `json:"format,omitzero"`
	Pattern    string             `json:"pattern,omitzero"`
	Minimum    *float64           `json:"minimum,omitzero"`
	Maximum    *float64           `json:"maximum,omitzero"`
	MinLength  int                `json:"minLength,omitzero"`
	MaxLength  int                `json:"maxLength,omitzero"`
	MinItems   int                `json:"minItems,omitzero"`
	MaxItems   int                `json:"maxItems,omitzero"`
	Items      *schema            `json:"items,omitzero"`
	Required   []string           `json:"required,omitempty"`
	Properties map[string]*schema `json:"properties,omitzero"`
	Additional jsontext.Value     `json:"additionalProperties,omitzero"`
	AllOf      []*schema          `json:"allOf,omitempty"`
	AnyOf      []*schema          `json:"anyOf,omitempty"`
	OneOf      []*schema          `json:"oneOf,omitempty"`

	// Only translation sets these.
	If          *schema `json:"if,omitzero"`
	Else        *schema `json:"else,omitzero"`
	Unevaluated *bool   `json:"unevaluatedProperties,omitzero"`
}

func ofType(name string) *schema { return &schema{Type: jsontext.Value(`"` + name + `"`)} }

// fields says which of an object's fields must be there.
type fields string

const (
	requiredFields fields = "required"
	anyFields      fields = "any"
)

// translate turns OpenAPI's dialect into JSON Schema.
func (s schema) translate(f fields) *schema {
	each := func(parts []*schema) (translated []*schema) {
		for _, part := range parts {
			translated = append(translated, part.translate(f))
		}
		return translated
	}
	s.AllOf, s.AnyOf, s.OneOf = each(s.AllOf), each(s.AnyOf), each(s.OneOf)
	if f == anyFields {
		// Without their required fields, several alternatives can fit at once.
		s.Required, s.AnyOf, s.OneOf = nil, slices.Concat(s.AnyOf, s.OneOf), nil
	}
	if s.Ref != "" {
		s.Ref = componentURL(s.Ref, f)
	}
	if s.Items != nil {
		s.Items = s.Items.closed(f)
	}
	properties := map[string]*schema{}
	for name, property := range s.Properties {
		properties[name] = property.closed(f)
	}
	if len(properties) > 0 {
		s.Properties = properties
	}
	if s.Nullable {
		return &schema{If: ofType("null"), Else: &s}
	}
	return &s
}

// closed is translate for the schema of a whole value, and refuses fields that no part of it
// names. An object of which GitHub names no field at all may have any.
func (s schema) closed(f fields) *schema {
	translated := s.translate(f)
	if s.Ref != "" || len(s.Properties)+len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) > 0 {
		translated.Unevaluated = new(false)
	}
	return translated
}

// document returns the schema in the form that the library takes.
func (s schema) document() (any, error) {
	data, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(data))
}

// A validator checks JSON, and compiles each schema once.
type validator struct {
	compiler *jsonschema.Compiler
	compiled memo[*jsonschema.Schema]
}

func newValidator(components jsonschema.URLLoader) *validator {
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(components)
	compiler.AssertFormat()
	return &validator{compiler: compiler}
}

// check checks data against a schema. The key must be that schema's alone.
func (v *validator) check(key string, s *schema, f fields, data []byte) error {
	compiled, err := v.compiled.get(key, func() (*jsonschema.Schema, error) {
		address := "root:///" + url.PathEscape(key)
		document, err := s.closed(f).document()
		if err := errors.Join(err, v.compiler.AddResource(address, document)); err != nil {
			return nil, err
		}
		return v.compiler.Compile(address)
	})
	if err != nil {
		return err
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return within("it is not JSON", err)
	}
	err = compiled.Validate(value)
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return explain(invalid)
	}
	return err
}

// explain keeps only the deepest causes. The library also blames each object around a
// wrong value, and all the other fields of those.
func explain(invalid *jsonschema.ValidationError) error {
	byDepth := map[int][]string{}
	for queue := []*jsonschema.ValidationError{invalid}; len(queue) > 0; queue = append(queue[1:], queue[0].Causes...) {
		if e := queue[0]; len(e.Causes) == 0 {
			depth := len(e.InstanceLocation)
			if _, unknown := e.ErrorKind.(*kind.FalseSchema); unknown {
				depth-- // It is the fault of the object that has the field.
			}
			byDepth[depth] = append(byDepth[depth], strings.Replace(e.Error(), "false schema", "no such field", 1))
		}
	}
	deepest := byDepth[slices.Max(slices.Collect(maps.Keys(byDepth)))]
	slices.Sort(deepest)
	return errors.New(strings.Join(slices.Compact(deepest), "; "))
}
