package contract

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

func (c *Contract) checkREST(call Call) error {
	d, err := c.rest()
	if err != nil {
		return err
	}
	path, query := asDocumented(call.URL)
	op, inPath, err := d.find(call.Method, path)
	if err != nil {
		return err
	}
	return errors.Join(
		within("its path", d.checkParameters(op, "path", inPath)),
		within("its query", d.checkParameters(op, "query", query)),
		within("its body", d.checkBody(op, call.Body)),
		within(fmt.Sprint("the answer ", call.Status), d.checkAnswer(op, call)),
	)
}

var (
	// The bot relies on two things that GitHub does not document. docs/dev/testing.md says so.
	repositoryByID = regexp.MustCompile(`^/repositories/\d+$`)
	issueList      = regexp.MustCompile(`^/repos/[^/]+/[^/]+/issues$`)
	// slashed finds the routes whose last parameter may have slashes in it.
	slashed = regexp.MustCompile(`^/repos/[^/]+/[^/]+/(contents|git/refs?)/`)
)

// asDocumented returns the documented call that stands for an address, with one segment for each parameter.
func asDocumented(u *url.URL) (escapedPath string, query url.Values) {
	escapedPath, query = u.EscapedPath(), u.Query()
	if start := slashed.FindString(escapedPath); start != "" {
		escapedPath = start + strings.ReplaceAll(escapedPath[len(start):], "/", "%2F")
	}
	if repositoryByID.MatchString(escapedPath) {
		escapedPath = "/repos/owner/name" // No documented route finds a repository whatever it is called by now.
	}
	if issueList.MatchString(escapedPath) {
		query.Del("after") // GitHub puts this cursor in the link to the next page.
	}
	return escapedPath, query
}

// checkParameters checks those in one part of an address, as if they were a JSON object.
func (d *description) checkParameters(op operation, in string, values url.Values) error {
	all := &schema{Properties: map[string]*schema{}, Additional: jsontext.Value("false")}
	for _, p := range op.Parameters {
		if err := resolve(d, p.Ref, &p); err != nil {
			return err
		}
		if p.In == in {
			all.Properties[p.Name] = p.Schema
			if p.Required {
				all.Required = append(all.Required, p.Name)
			}
		}
	}
	object := map[string]any{}
	for key := range values {
		object[key] = values.Get(key)
		literal := jsontext.Value(values.Get(key))
		if s := all.Properties[key]; s != nil && (s.Type == "integer" || s.Type == "boolean") && literal.IsValid() {
			object[key] = literal
		}
	}
	data, err := json.Marshal(object, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return d.check(op.ID+" "+in, all, requiredFields, data)
}

func (d *description) checkBody(op operation, data []byte) error {
	switch s := op.RequestBody.Content.JSON.Schema; {
	case len(data) == 0 && !op.RequestBody.Required:
		return nil
	case s == nil:
		return errors.New("GitHub takes none")
	default:
		return d.check(op.ID+" body", s, requiredFields, data)
	}
}

// generalStatuses are those that any call can get, though few operations list them: for a
// renamed repository, bad credentials, a rate limit or missing permission, and what is not visible.
var generalStatuses = []int{
	http.StatusMovedPermanently, http.StatusTemporaryRedirect, http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound,
}

// isUndocumentedRefusal reports whether an operation can answer with a status that it does not list.
func isUndocumentedRefusal(op operation, status int) bool {
	pastLastRelease := op.ID == "repos/list-releases" && status == http.StatusUnprocessableEntity
	return pastLastRelease || slices.Contains(generalStatuses, status)
}

var basicError = &schema{Ref: "#/components/schemas/basic-error"}

func (d *description) checkAnswer(op operation, call Call) error {
	status := strconv.Itoa(call.Status)
	want, documented := op.Responses[status]
	if err := resolve(d, want.Ref, &want); err != nil {
		return err
	}
	switch s := want.Content.JSON.Schema; {
	case call.Status == 0:
		return nil
	case s != nil:
		return d.check(op.ID+" "+status, s, anyFields, call.Answer)
	case !documented && !isUndocumentedRefusal(op, call.Status):
		return errors.New("GitHub documents no such status")
	case len(call.Answer) == 0:
		return nil
	case call.Status < http.StatusMultipleChoices:
		return errors.New("GitHub gives no body")
	default:
		return d.check("error", basicError, anyFields, call.Answer)
	}
}
