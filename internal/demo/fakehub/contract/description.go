package contract

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A description is an OpenAPI file. The larger has 13 MB, of which the tests need a few
// dozen operations, so its parts stay raw until they are asked for.
type description struct {
	// These two have operations, by name and then by lower-case method.
	Paths    map[string]map[string]jsontext.Value `json:"paths"`
	Webhooks map[string]map[string]jsontext.Value `json:"webhooks"`
	// Components are what a "$ref" points at, by kind and then by name.
	Components map[string]map[string]jsontext.Value `json:"components"`

	routes     []route
	operations memo[*operation]
	validator  *validator
}

type operation struct {
	Parameters  []parameter     `json:"parameters"`
	RequestBody body            `json:"requestBody"`
	Responses   map[string]body `json:"responses"`
}

type parameter struct {
	Ref      string  `json:"$ref"`
	Name     string  `json:"name"`
	In       string  `json:"in"`
	Required bool    `json:"required"`
	Schema   *schema `json:"schema"`
	// MultiSegment is set for one that may have slashes in it, such as a file's path.
	MultiSegment bool `json:"x-multi-segment"`
}

// A body describes that of a request or of an answer.
type body struct {
	Ref      string `json:"$ref"`
	Required bool   `json:"required"`
	Content  struct {
		JSON struct {
			Schema *schema `json:"schema"`
		} `json:"application/json"`
	} `json:"content"`
}

func parseDescription(data []byte) (*description, error) {
	d := new(description)
	if err := json.Unmarshal(data, d); err != nil {
		return nil, err
	}
	d.routes, d.validator = routesOf(d.Paths), newValidator(jsonschema.SchemeURLLoader{componentScheme: d})
	return d, nil
}

// operation decodes an operation, with its parameters and answers in place of the references to them.
func (d *description) operation(name string, raw jsontext.Value) (*operation, error) {
	return d.operations.get(name, func() (*operation, error) {
		op := new(operation)
		err := json.Unmarshal(raw, op)
		for i, p := range op.Parameters {
			err = cmp.Or(err, resolve(d, p.Ref, &op.Parameters[i]))
		}
		for status, answer := range op.Responses {
			err = cmp.Or(err, resolve(d, answer.Ref, &answer))
			op.Responses[status] = answer
		}
		return op, err
	})
}

// resolve decodes the component at a reference such as "#/components/schemas/issue", unless that is "".
func resolve[T any](d *description, ref string, into *T) error {
	if ref == "" {
		return nil
	}
	kind, name, _ := strings.Cut(strings.TrimPrefix(ref, "#/components/"), "/")
	return within(ref, json.Unmarshal(d.Components[kind][name], into))
}

// componentScheme is for the addresses under which the library asks for named schemas.
const componentScheme = "component"

func componentURL(ref string, f fields) string {
	return fmt.Sprintf("%s:///%s/%s", componentScheme, f, path.Base(ref))
}

// Load gives the library the schema at a componentURL.
func (d *description) Load(url string) (any, error) {
	var s schema
	if err := resolve(d, "#/components/schemas/"+path.Base(url), &s); err != nil {
		return nil, err
	}
	return s.translate(fields(path.Base(path.Dir(url)))).document()
}

// A memo keeps what was made for each key. It makes one thing at a time.
type memo[T any] struct {
	mu   sync.Mutex
	made map[string]T
}

func (m *memo[T]) get(key string, build func() (T, error)) (T, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if v, ok := m.made[key]; ok {
		return v, nil
	}
	v, err := build()
	if err == nil {
		if m.made == nil {
			m.made = map[string]T{}
		}
		m.made[key] = v
	}
	return v, err
}
