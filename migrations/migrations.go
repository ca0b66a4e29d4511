// Package migrations has the database's schema, as goose migrations.
// A migration that has been released is never edited; add another.
package migrations

import (
	"database/sql"
	"embed"

	"github.com/pressly/goose/v3"
)

// Files holds the migrations that are in SQL, as the latest always is.
//
//go:embed *.sql
var Files embed.FS

// For returns all the migrations, for some database.
func For(db *sql.DB) (*goose.Provider, error) {
	return goose.NewProvider(goose.DialectPostgres, db, Files, goose.WithGoMigrations(goose.NewGoMigration(16, &goose.GoFunc{RunTx: fillLabelRoles}, nil)))
}
