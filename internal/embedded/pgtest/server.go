package pgtest

import (
	"context"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/embedded"
)

// Server starts a server that is set up for tests. A test that stops or crashes its
// server needs one of its own.
func Server(ctx context.Context) (embedded.Scratch, error) {
	server, err := embedded.ScratchServer(ctx)
	if err != nil {
		return embedded.Scratch{}, fmt.Errorf("starting PostgreSQL: %w", err)
	}
	if err := tune(ctx, server.URL); err != nil {
		return embedded.Scratch{}, errors.Join(fmt.Errorf("setting PostgreSQL up for tests: %w", err), server.Discard())
	}
	return server, nil
}

// tune spares a server the work that only lasting data needs.
func tune(ctx context.Context, url string) error {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	verifier, err := quickVerifier(conn.Config().Password)
	if err != nil {
		return err
	}
	for _, statement := range []string{
		// A commit still survives a crash of PostgreSQL, though not one of the machine.
		`ALTER SYSTEM SET fsync = off`,
		`SELECT pg_reload_conf()`,
		`ALTER ROLE CURRENT_USER PASSWORD '` + verifier + `'`,
	} {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// quickVerifier returns a password as PostgreSQL stores it (RFC 5803), hashed once. With the
// usual 4,096 rounds, each connection is slow under the race detector. The rounds protect
// passwords that can be guessed, and this one is random.
func quickVerifier(password string) (string, error) {
	const rounds = 1
	salt := []byte(rand.Text())
	salted, err := pbkdf2.Key(sha256.New, password, salt, rounds, sha256.Size)
	if err != nil {
		return "", fmt.Errorf("hashing the password: %w", err)
	}
	key := func(name string) []byte {
		mac := hmac.New(sha256.New, salted)
		mac.Write([]byte(name))
		return mac.Sum(nil)
	}
	storedKey := sha256.Sum256(key("Client Key"))
	encode := base64.StdEncoding.EncodeToString
	return fmt.Sprintf("SCRAM-SHA-256$%d:%s$%s:%s", rounds, encode(salt), encode(storedKey[:]), encode(key("Server Key"))), nil
}
