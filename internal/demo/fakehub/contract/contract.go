// Package contract checks calls, answers and deliveries against what GitHub publishes:
// its OpenAPI description, its webhook schemas and its GraphQL schema. The bot and the
// stand-in have one author, so without this they could agree on something that is false.
//
// It is stricter than those files in one way: a field that they do not name is an error.
// It is laxer in another: a REST answer or a delivery may lack required fields, since the
// stand-in gives little more than the bot reads, and a repository alone has seventy.
//
// Only tests import it.
package contract

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

// A Contract is GitHub's published files. It is safe for concurrent use.
type Contract struct {
	// Each file is read when it is first needed.
	rest, webhooks func() (*description, error)
	graphQL        func() (*ast.Schema, error)
}

// Open returns the contract in a folder that scripts/install-test-tools has filled.
func Open(dir string) (*Contract, error) {
	rest, errREST := lazily(filepath.Join(dir, "openapi.json"), parseDescription)
	webhooks, errWebhooks := lazily(filepath.Join(dir, "webhooks.json"), parseDescription)
	graphQL, errGraphQL := lazily(filepath.Join(dir, "schema.graphql"), func(data []byte) (*ast.Schema, error) {
		return gqlparser.LoadSchema(&ast.Source{Input: string(data)})
	})
	if err := errors.Join(errREST, errWebhooks, errGraphQL); err != nil {
		return nil, err
	}
	return &Contract{rest, webhooks, graphQL}, nil
}

// lazily checks that a file exists, and returns a function that parses it once.
func lazily[T any](path string, parse func([]byte) (*T, error)) (func() (*T, error), error) {
	_, err := os.Stat(path)
	return sync.OnceValues(func() (*T, error) {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return parse(data)
	}), err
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
	check := c.checkREST
	if call.Method+" "+call.URL.Path == "POST /graphql" {
		check = c.checkGraphQL
	}
	return within(call.Method+" "+call.URL.Path, check(call))
}

// within says where an error was found, if there is one.
func within(where string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	return nil
}
