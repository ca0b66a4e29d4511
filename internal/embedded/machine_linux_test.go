package embedded_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/embedded"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, dir string) *embedded.Server {
	t.Helper()
	pgtest.SkipIfShort(t)
	server, err := embedded.Start(t.Context(), dir)
	must(t, err)
	return server
}

func pidFile(dir string) string { return filepath.Join(dir, "data", "postmaster.pid") }

// readPIDFile returns the process id in postmaster.pid, and the lines after it.
func readPIDFile(t *testing.T, dir string) (pid int, rest string) {
	t.Helper()
	text, err := os.ReadFile(pidFile(dir))
	must(t, err)
	first, rest, _ := strings.Cut(string(text), "\n")
	pid, err = strconv.Atoi(first)
	must(t, err)
	return pid, rest
}

func ownerOf(t *testing.T, path string) *syscall.Credential {
	t.Helper()
	var stat syscall.Stat_t
	must(t, syscall.Lstat(path, &stat))
	return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid, NoSetGroups: true}
}

// patience ends a start that hangs, long after one that works would have returned.
func patience(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func TestStalePIDFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := start(t, dir)
	_, rest := readPIDFile(t, dir)
	must(t, server.Stop())

	// The id now belongs to a process that the server's account may signal.
	account := ownerOf(t, filepath.Join(dir, "data"))
	bystander := exec.CommandContext(t.Context(), "sleep", "600")
	bystander.SysProcAttr = &syscall.SysProcAttr{Credential: account}
	must(t, bystander.Start())

	// A power cut or a full disk can leave the file empty, too.
	for _, left := range []string{fmt.Sprint(bystander.Process.Pid, "\n", rest), ""} {
		must(t, os.WriteFile(pidFile(dir), []byte(left), 0o600))
		must(t, os.Chown(pidFile(dir), int(account.Uid), int(account.Gid)))
		if server, err := embedded.Start(patience(t), dir); err != nil {
			t.Errorf("with the file %q: %v", left, err)
		} else {
			must(t, server.Stop())
		}
	}
	must(t, bystander.Process.Kill())
	if err := bystander.Wait(); fmt.Sprint(err) != "signal: killed" {
		t.Errorf("the bystander ended with %v", err)
	}
}

func TestCopyLeavesTheLiveServerAlone(t *testing.T) {
	t.Parallel()
	dir, copied := t.TempDir(), filepath.Join(t.TempDir(), "copy")
	live := start(t, dir)
	conn, err := pgx.Connect(t.Context(), live.URL)
	must(t, err)
	must(t, exec.CommandContext(t.Context(), "cp", "-a", dir, copied).Run())

	if server, err := embedded.Start(patience(t), copied); err != nil {
		t.Error(err)
	} else {
		must(t, server.Stop())
	}
	must(t, errors.Join(conn.Ping(t.Context()), conn.Close(t.Context()), live.Stop()))
}

// Outside Linux, a server outlives a bot that is killed. Its lock is then free.
func TestServerThatOutlivedItsOwnerIsStopped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	orphan := start(t, dir)
	must(t, os.Remove(filepath.Join(dir, "lock")))
	must(t, start(t, dir).Stop())
	if err := orphan.Stop(); !strings.Contains(fmt.Sprint(err), "ended by itself") {
		t.Errorf("stopping the first server: %v", err)
	}
}

func TestRootLeavesTheFolderToItsOwner(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("this is about what root does")
	}
	const service = 1 // "daemon", or its like, which every system has.
	dir := t.TempDir()
	must(t, start(t, dir).Stop())
	must(t, exec.CommandContext(t.Context(), "chown", "-R", fmt.Sprint(service), dir).Run())
	must(t, errors.Join(os.Remove(filepath.Join(dir, "lock")), os.Remove(filepath.Join(dir, "log"))))

	if server, err := embedded.Start(t.Context(), dir); err != nil {
		t.Error(err)
	} else {
		must(t, server.Stop())
	}
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if uid := ownerOf(t, path).Uid; uid != service {
			t.Errorf("%s now belongs to account %d", path, uid)
		}
		return err
	}))

	// That account must not be able to have root write elsewhere.
	elsewhere := filepath.Join(t.TempDir(), "root's own")
	must(t, errors.Join(os.Remove(filepath.Join(dir, "log")), os.Symlink(elsewhere, filepath.Join(dir, "log"))))
	if server, err := embedded.Start(t.Context(), dir); err == nil {
		must(t, server.Stop())
	}
	if _, err := os.Stat(elsewhere); err == nil {
		t.Error("the log was written through a link")
	}
}

func TestStartOnAFullDisk(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=64m"); err != nil {
		t.Skipf("a small disk cannot be mounted: %v", err)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
	dir, filler := filepath.Join(disk, "postgres"), filepath.Join(disk, "filler")

	// After a crash, the server has to write before it lets anyone in.
	crashed := start(t, dir)
	pid, _ := readPIDFile(t, dir)
	must(t, syscall.Kill(pid, syscall.SIGQUIT))
	<-crashed.Ended()
	_ = crashed.Stop() // It says that the server has ended.

	// How far a start gets depends on how many pages are left.
	for pages := range int64(6) {
		must(t, os.Truncate(filepath.Join(dir, "log"), 0))
		if err := os.WriteFile(filler, make([]byte, 64<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("filling the disk: %v", err)
		}
		info, err := os.Stat(filler)
		must(t, err)
		must(t, os.Truncate(filler, info.Size()-pages*int64(os.Getpagesize())))

		ctx := patience(t)
		server, err := embedded.Start(ctx, dir)
		if err == nil {
			_ = server.Stop() // Either way, it has ended.
		} else if ctx.Err() != nil || !strings.Contains(strings.ToLower(err.Error()), "no space left on device") {
			t.Errorf("with %d pages left (%v): %.400v", pages, ctx.Err(), err)
		}
	}
	must(t, os.Remove(filler))
	must(t, start(t, dir).Stop())
}

func TestStartThatIsRefusedDoesNotWait(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, start(t, dir).Stop())
	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte("another backup's"), 0o600))
	ctx := patience(t)
	if _, err := embedded.Start(ctx, dir); ctx.Err() != nil || !strings.Contains(fmt.Sprint(err), "password authentication failed") {
		t.Errorf("got (%v) %.400v", ctx.Err(), err)
	}
}
