package contract

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// A validator checks JSON, and compiles each schema once.
type validator struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler
	compiled map[string]*jsonschema.Schema
}

func newValidator(components jsonschema.URLLoader) *validator {
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(components)
	compiler.AssertFormat()
	return &validator{compiler: compiler, compiled: map[string]*jsonschema.Schema{}}
}

// check checks data against a schema. The key must be that schema's alone.
func (v *validator) check(key string, s *schema, f fields, data []byte) error {
	compiled, err := v.compile(key, s, f)
	if err != nil {
		return within("compiling its schema", err)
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

func (v *validator) compile(key string, s *schema, f fields) (*jsonschema.Schema, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.compiled[key] != nil {
		return v.compiled[key], nil
	}
	document, err := s.closed(f).document()
	if err != nil {
		return nil, err
	}
	address := "root:///" + url.PathEscape(key)
	if err := v.compiler.AddResource(address, document); err != nil {
		return nil, err
	}
	v.compiled[key], err = v.compiler.Compile(address)
	return v.compiled[key], err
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
