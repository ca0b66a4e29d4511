package embedded_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/embedded"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
)

// query starts a server in dir, runs SQL that returns one number, and stops it.
func query(t *testing.T, dir, prepare, sql string) (n int) {
	t.Helper()
	pgtest.SkipIfShort(t)
	server, err := embedded.Start(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := server.Stop(); err != nil {
			t.Error(err)
		}
	}()
	if _, err := embedded.Start(t.Context(), dir); !strings.Contains(fmt.Sprint(err), "another process is using") {
		t.Errorf("a second server on the same data: %v", err)
	}
	conn, err := pgx.Connect(t.Context(), server.URL)
	if err != nil {
		t.Fatal(err)
	}
	_, err = conn.Exec(t.Context(), prepare)
	if err := errors.Join(err, conn.QueryRow(t.Context(), sql).Scan(&n), conn.Close(t.Context())); err != nil {
		t.Fatal(err)
	}
	return n
}

func TestDataIsKept(t *testing.T) {
	t.Parallel()
	// As root, the server's account cannot pass through this folder's parent.
	dir := filepath.Join(t.TempDir(), "private home", "data")
	query(t, dir, "CREATE TABLE kept AS SELECT 42 AS n", "SELECT n FROM kept")
	if n := query(t, dir, "", "SELECT n FROM kept"); n != 42 {
		t.Errorf("got %d after a restart", n)
	}
}

func TestMissingVersionSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	data := filepath.Join(dir, "data")
	if err := errors.Join(os.Mkdir(data, 0o700), os.WriteFile(filepath.Join(data, "PG_VERSION"), []byte("99\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	if _, err := embedded.Start(t.Context(), dir); !strings.Contains(fmt.Sprint(err), "apt-get install postgresql-99") {
		t.Errorf("got %v", err)
	}
}
