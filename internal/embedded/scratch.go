package embedded

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A Scratch is a database or a whole server that is thrown away after use.
type Scratch struct {
	URL string
	// Discard deletes it.
	Discard func() error
}

// ScratchServer starts a server in a temporary folder.
func ScratchServer(ctx context.Context) (Scratch, error) {
	dir, err := os.MkdirTemp("", "dejaplan-postgres-")
	if err != nil {
		return Scratch{}, fmt.Errorf("creating a folder for a temporary database: %w", err)
	}
	server, err := Start(ctx, dir)
	if err != nil {
		return Scratch{}, errors.Join(err, os.RemoveAll(dir))
	}
	return Scratch{server.URL, func() error { return errors.Join(server.Stop(), os.RemoveAll(dir)) }}, nil
}

// ScratchDatabase creates an empty database on the server at serverURL.
func ScratchDatabase(ctx context.Context, serverURL string) (Scratch, error) {
	return ScratchCopy(ctx, serverURL, "template1")
}

// ScratchCopy creates a copy of a database on the server at serverURL. Nothing may be
// connected to the original.
func ScratchCopy(ctx context.Context, serverURL, original string) (Scratch, error) {
	name := "dejaplan_scratch_" + strings.ToLower(rand.Text())
	if err := execute(ctx, serverURL, "CREATE DATABASE "+name+" TEMPLATE "+pgx.Identifier{original}.Sanitize()); err != nil {
		return Scratch{}, fmt.Errorf("creating a temporary database: %w", err)
	}
	scratchURL := serverURL + " dbname=" + name
	if u, err := url.Parse(serverURL); err == nil && u.Scheme != "" {
		query := u.Query()
		query.Del("dbname")
		u.Path, u.RawQuery = "/"+name, query.Encode()
		scratchURL = u.String()
	}
	return Scratch{scratchURL, func() error {
		return execute(context.WithoutCancel(ctx), serverURL, "DROP DATABASE "+name+" WITH (FORCE)")
	}}, nil
}

func execute(ctx context.Context, serverURL, sql string) error {
	conn, err := pgx.Connect(ctx, serverURL)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, sql)
	return errors.Join(err, conn.Close(ctx))
}

// ScratchAt returns a scratch database on the server at a URL or, with none, on
// one of its own.
func ScratchAt(ctx context.Context, url string) (Scratch, error) {
	if url == "" {
		return ScratchServer(ctx)
	}
	return ScratchDatabase(ctx, url)
}
