package contract

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A schema has the keywords with which GitHub constrains a value. Decoding into it drops
// the prose and the examples, which are most of the files.
type schema struct {
	Ref        string             `json:"$ref,omitzero"`
	Type       any                `json:"type,omitzero"`
	Nullable   bool               `json:"nullable,omitzero"`
	Enum       []any              `json:"enum,omitzero"`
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
	Properties map[string]*schema `json:"properties,omitempty"`
	Additional jsontext.Value     `json:"additionalProperties,omitzero"`
	AllOf      []*schema          `json:"allOf,omitempty"`
	AnyOf      []*schema          `json:"anyOf,omitempty"`
	OneOf      []*schema          `json:"oneOf,omitempty"`

	// Only translation sets these.
	If          *schema `json:"if,omitzero"`
	Else        *schema `json:"else,omitzero"`
	Unevaluated *bool   `json:"unevaluatedProperties,omitzero"`
}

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
	s.AllOf = each(s.AllOf)
	s.AnyOf = each(s.AnyOf)
	s.OneOf = each(s.OneOf)
	if f == anyFields {
		s.Required = nil
		// Without their required fields, several alternatives can fit at once.
		s.AnyOf, s.OneOf = slices.Concat(s.AnyOf, s.OneOf), nil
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
	s.Properties = properties
	if s.Nullable {
		return &schema{If: &schema{Type: "null"}, Else: &s}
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
