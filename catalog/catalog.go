// Package catalog embeds the built-in signatures, one YAML file for each bug.
// The format is described in docs/signatures.md.
package catalog

import "embed"

// Files holds the signatures, in a folder for each provider.
//
//go:embed */*.yaml
var Files embed.FS
