package catalog_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

func TestParserAndSchemaAgree(t *testing.T) {
	t.Parallel()
	schema, err := jsonschema.NewCompiler().Compile("../../schemas/signature.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	good := map[string]bool{
		valid + "labels: [a, b]\nmuted: true":    true,
		valid + "fixed_in: {provider: 3.50}":     true,
		"title: A bug":                           false,
		valid + "fix: 1.0":                       false,
		valid + "muted: sometimes":               false,
		valid + "affects: {must_state: ansible}": false,
		valid + "exclude: {}":                    false,
		valid + "exclude: {violation: changed}":  false,
		valid + "exclude: {attribute: 'a[0]'}":   false,
		valid + "exclude: {config: module.a}":    false,
	}
	for _, class := range report.Classes() {
		good[fmt.Sprintf("%sexclude: {class: %s}", valid, class)] = true
	}
	for _, violation := range report.Violations() {
		good[fmt.Sprintf("%sexclude: {violation: %s}", valid, violation)] = true
	}
	for _, relation := range value.Relations() {
		good[fmt.Sprintf("%sexclude: {relation: %s}", valid, relation)] = true
	}
	for _, kind := range report.FeatureKinds() {
		good[fmt.Sprintf("%sexclude: {config: %s.a}", valid, kind)] = true
	}
	builtIn, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range builtIn {
		good[file.Source] = true
	}

	for source, want := range good {
		if _, err := catalog.New([]catalog.File{{Path: "a.yaml", Source: source}}); (err == nil) != want {
			t.Errorf("%s\nthe parser says: %v", source, err)
		}
		data, err := yaml.YAMLToJSON([]byte(source))
		if err != nil {
			t.Fatal(err)
		}
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(document); (err == nil) != want {
			t.Errorf("%s\nthe schema says: %v", source, err)
		}
	}
}
