//go:build ruleguard

// Package lint has the project's own rules for golangci-lint.
package lint

import "github.com/quasilyte/go-ruleguard/dsl"

func oneThingALine(m dsl.Matcher) {
	m.Match(
		`if $init; $_ { $*_ }`,
		`if $init; $_ { $*_ } else { $*_ }`,
		`if $init; $_ { $*_ } else if $*_ { $*_ }`,
		`switch $init; { $*_ }`,
		`switch $init; $_ { $*_ }`,
	).Where(!m["init"].Text.Matches(`^[\w, ]+ := `)).
		Report(`put "$init" on a line of its own`)
}
