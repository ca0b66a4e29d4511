package contract

import (
	"errors"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A description is an OpenAPI file. The larger has 13 MB, of which the tests need a few
// dozen operations, so its parts stay raw until they are asked for. The OpenAPI libraries
// build all of it, which takes each test program several times the time and the memory.
type description struct {
	// Paths has operations, by template and then by lower-case method.
	Paths    map[string]map[string]jsontext.Value `json:"paths"`
	Webhooks map[string]struct {
		Post operation `json:"post"`
	} `json:"webhooks"`
	// Components are what a "$ref" points at, by kind and then by name.
	Components map[string]map[string]jsontext.Value `json:"components"`

	*validator `json:"-"`

	// routes are the templates in segments, in the order in which to try them.
	routes [][]string
}

type operation struct {
	ID          string          `json:"operationId"`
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
	d.validator = newValidator(jsonschema.SchemeURLLoader{componentScheme: d})
	// A brace sorts after the letters, so "/issues/comments" comes before "/issues/{issue_number}".
	for _, template := range slices.Sorted(maps.Keys(d.Paths)) {
		d.routes = append(d.routes, strings.Split(template, "/"))
	}
	return d, nil
}

// find returns the operation that a call is to, and the parameters in its path.
func (d *description) find(method, escapedPath string) (op operation, inPath url.Values, err error) {
	segments := strings.Split(escapedPath, "/")
	fits := func(want, got string) bool { return want == got || strings.HasPrefix(want, "{") }
	for _, route := range d.routes {
		if !slices.EqualFunc(route, segments, fits) {
			continue
		}
		raw, documented := d.Paths[strings.Join(route, "/")][strings.ToLower(method)]
		if !documented {
			continue
		}
		inPath = url.Values{}
		for i, want := range route {
			if strings.HasPrefix(want, "{") {
				value, _ := url.PathUnescape(segments[i]) // It has come from a parsed URL.
				inPath.Set(strings.Trim(want, "{}"), value)
			}
		}
		err = json.Unmarshal(raw, &op)
		return op, inPath, within("decoding its operation", err)
	}
	return op, nil, errors.New("GitHub documents no such route")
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
	return componentScheme + ":///" + string(f) + "/" + path.Base(ref)
}

// Load gives the library the schema at a componentURL.
func (d *description) Load(url string) (any, error) {
	var s schema
	if err := resolve(d, "#/components/schemas/"+path.Base(url), &s); err != nil {
		return nil, err
	}
	return s.translate(fields(path.Base(path.Dir(url)))).document()
}
