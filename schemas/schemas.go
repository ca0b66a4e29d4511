// Package schemas embeds the description of the API.
package schemas

import _ "embed"

// OpenAPI is the description of /api/v1, as YAML.
//
//go:embed openapi.yaml
var OpenAPI []byte
