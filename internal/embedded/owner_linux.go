package embedded

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"syscall"
)

// An owner is the account that the server runs as: our own, unless we are root,
// as which PostgreSQL refuses to run.
type owner struct {
	dir string
	// For root: the account, and the open folder. That account may have no
	// right to pass through the folder's parents, as under /root, so it is
	// handed the folder as a descriptor.
	account *syscall.Credential
	folder  *os.File
}

func newOwner(dir string) (*owner, error) {
	o := &owner{dir: dir}
	if os.Geteuid() != 0 {
		return o, nil
	}
	account, err := accountFor(dir)
	if err != nil {
		return nil, err
	}
	o.account = account
	o.folder, err = os.Open(dir)
	return o, err
}

// accountFor returns the account that root runs the server in dir as. A folder that
// is some account's stays so, or "sudo bot status" would lock the service out of it.
func accountFor(dir string) (*syscall.Credential, error) {
	for _, path := range []string{filepath.Join(dir, "data"), dir} {
		var stat syscall.Stat_t
		if syscall.Lstat(path, &stat) != nil || stat.Uid == 0 {
			continue
		}
		if account, err := user.LookupId(fmt.Sprint(stat.Uid)); err == nil {
			return credentialOf(account)
		}
		return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}, nil // A container's account has no name here.
	}
	for _, name := range []string{"postgres", "nobody"} {
		if account, err := user.Lookup(name); err == nil {
			return credentialOf(account)
		}
	}
	return nil, errors.New("PostgreSQL cannot run as root, and there is no account postgres or nobody")
}

func credentialOf(account *user.User) (*syscall.Credential, error) {
	var c syscall.Credential
	_, err := fmt.Sscan(account.Uid+" "+account.Gid, &c.Uid, &c.Gid)
	return &c, err
}

// path returns the name by which the server reaches a file in its folder.
func (o *owner) path(name string) string {
	if o.folder != nil {
		return filepath.Join("/proc/self/fd/3", name)
	}
	return filepath.Join(o.dir, name)
}

func (o *owner) give(path string) error {
	if o.account == nil {
		return nil
	}
	return os.Lchown(path, int(o.account.Uid), int(o.account.Gid))
}

// adopt makes cmd run as the owner. It is kept out of reach of the terminal's
// Ctrl-C, so that it outlasts the service's shutdown, but ends if we are killed.
func (o *owner) adopt(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: o.account, Setpgid: true, Pdeathsig: syscall.SIGINT}
	if o.folder != nil {
		cmd.Dir, cmd.ExtraFiles = "/", []*os.File{o.folder}
	}
}

func (o *owner) close() error {
	if o == nil || o.folder == nil {
		return nil
	}
	return o.folder.Close()
}
