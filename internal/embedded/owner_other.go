//go:build !linux

package embedded

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// An owner is the account that the server runs as, which here is always our own.
type owner struct{ dir string }

func newOwner(dir string) (*owner, error) {
	if os.Geteuid() == 0 {
		return nil, errors.New("PostgreSQL cannot run as root; use another account, or set DATABASE_URL")
	}
	return &owner{dir}, nil
}

func (o *owner) path(name string) string { return filepath.Join(o.dir, name) }
func (*owner) give(string) error         { return nil }
func (*owner) adopt(*exec.Cmd)           {}
func (*owner) close() error              { return nil }
