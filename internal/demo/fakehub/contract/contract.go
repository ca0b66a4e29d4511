// Package contract checks calls, answers and deliveries against what GitHub publishes:
// its OpenAPI description, its webhook schemas and its GraphQL schema. The bot and the
// stand-in have one author, so without this they could agree on something that is false.
//
// It is stricter than those files in one way: a field that they do not name is an error.
// It is laxer in another: a REST answer or a delivery may lack required fields, since the
// stand-in gives little more than the bot reads, and a repository alone has seventy.
//
// A JSON Schema library and gqlparser do the validating. This package finds the schema that
// applies, and puts it in their terms. Only tests import it.
package contract

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/vektah/gqlparser/v2/ast"
)

// A Contract is GitHub's published files. It is safe for concurrent use.
type Contract struct {
	// Each file is read when it is first needed.
	rest, webhooks func() (*description, error)
	graphQL        func() (*ast.Schema, error)
}

// Open returns the contract in a folder that scripts/install-test-tools has filled.
func Open(dir fs.FS) *Contract {
	return &Contract{
		rest:     lazily(dir, "openapi.json", parseDescription),
		webhooks: lazily(dir, "webhooks.json", parseDescription),
		graphQL:  lazily(dir, "schema.graphql", parseGraphQL),
	}
}

// lazily returns a function that parses a file once.
func lazily[T any](dir fs.FS, name string, parse func([]byte) (*T, error)) func() (*T, error) {
	return sync.OnceValues(func() (*T, error) {
		data, err := fs.ReadFile(dir, name)
		if err != nil {
			return nil, fmt.Errorf("reading GitHub's schemas, which scripts/install-test-tools fetches: %w", err)
		}
		parsed, err := parse(data)
		return parsed, within("parsing "+name, err)
	})
}

// A Call is a request to the API, with the stand-in's answer.
type Call struct {
	Method string
	// URL is relative to the API's root, as in "/repos/a/b/issues?state=all" or "/graphql".
	URL  *url.URL
	Body []byte

	// Status is 0 if the stand-in gave no answer, as when a fault took its place.
	Status int
	Answer []byte
}

// CheckCall says how a request or its answer departs from the contract.
func (c *Contract) CheckCall(call Call) error {
	name := call.Method + " " + call.URL.Path
	if name == "POST /graphql" {
		return within(name, c.checkGraphQL(call))
	}
	return within(name, c.checkREST(call))
}

// CheckDelivery says how a webhook's payload departs from the contract.
func (c *Contract) CheckDelivery(event string, payload []byte) error {
	d, err := c.webhooks()
	if err != nil {
		return err
	}
	var header struct {
		Action string `json:"action"`
	}
	if err := json.Unmarshal(payload, &header); err != nil {
		return within("the delivery "+event, err)
	}
	// The description has names such as "push" and "issue-comment-created".
	name := strings.ReplaceAll(strings.TrimSuffix(event+"-"+header.Action, "-"), "_", "-")
	webhook, documented := d.Webhooks[name]
	if !documented {
		return within("the delivery "+name, errors.New("GitHub documents no such event"))
	}
	return within("the delivery "+name, d.check(name, webhook.Post.RequestBody.Content.JSON.Schema, anyFields, payload))
}

// within says where an error was found, if there is one.
func within(where string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	return nil
}
