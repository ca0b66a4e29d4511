// Package migrations embeds the database's schema, as goose migrations.
// A migration that has been released is never edited; add another.
package migrations

import "embed"

// Files holds the migrations.
//
//go:embed *.sql
var Files embed.FS
