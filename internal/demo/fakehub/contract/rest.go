package contract

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

func (c *Contract) checkREST(call Call) error {
	d, err := c.rest()
	if err != nil {
		return err
	}
	path, query := asDocumented(call.URL)
	op, name, inPath, err := d.find(call.Method, path)
	if err != nil {
		return err
	}
	return errors.Join(
		within("its path", d.checkParameters(name, op, "path", inPath)),
		within("its query", d.checkParameters(name, op, "query", query)),
		within("its body", d.checkBody(name, op.RequestBody, call.Body)),
		within(fmt.Sprint("the answer ", call.Status), d.checkAnswer(name, op, call)),
	)
}

// checkParameters checks those in one part of an address, as if they were a JSON object.
func (d *description) checkParameters(name string, op *operation, in string, values url.Values) error {
	all := &schema{Properties: map[string]*schema{}, Additional: jsontext.Value("false")}
	for _, p := range op.Parameters {
		if p.In == in {
			all.Properties[p.Name] = p.Schema
			if p.Required {
				all.Required = append(all.Required, p.Name)
			}
		}
	}
	object := map[string]jsontext.Value{}
	for key := range values {
		text := jsontext.Value(values.Get(key))
		if s := all.Properties[key]; s != nil && slices.Contains([]string{`"integer"`, `"boolean"`}, string(s.Type)) && text.IsValid() {
			object[key] = text
		} else {
			object[key], _ = jsontext.AppendQuote(nil, text) // Invalid UTF-8 is replaced.
		}
	}
	data, err := json.Marshal(object)
	if err != nil {
		return err
	}
	return d.validator.check(name+" "+in, all, requiredFields, data)
}

func (d *description) checkBody(name string, want body, data []byte) error {
	switch s := want.Content.JSON.Schema; {
	case len(data) == 0 && !want.Required:
		return nil
	case s == nil:
		return errors.New("GitHub takes none")
	default:
		return d.validator.check(name+" body", s, requiredFields, data)
	}
}

// generalStatuses are those that any call can get, though few operations list them: for a
// renamed repository, bad credentials, a rate limit or missing permission, and what is not visible.
var generalStatuses = []int{
	http.StatusMovedPermanently, http.StatusTemporaryRedirect, http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound,
}

var basicError = &schema{Ref: "#/components/schemas/basic-error"}

func (d *description) checkAnswer(name string, op *operation, call Call) error {
	status := strconv.Itoa(call.Status)
	want, documented := op.Responses[status]
	switch s := want.Content.JSON.Schema; {
	case call.Status == 0:
		return nil
	case s != nil:
		return d.validator.check(name+" "+status, s, anyFields, call.Answer)
	case !documented && !slices.Contains(generalStatuses, call.Status):
		return errors.New("GitHub documents no such status")
	case len(call.Answer) == 0:
		return nil
	case call.Status < http.StatusMultipleChoices:
		return errors.New("GitHub gives no body")
	default:
		return d.validator.check("error", basicError, anyFields, call.Answer)
	}
}
