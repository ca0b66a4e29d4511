package locate

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
)

// A Clone is a checkout or a bare clone at one commit. It is both a Tree and a
// History. Changes that are not committed are not seen.
type Clone struct {
	dir string
	// Commit is the full hash, for links to the lines.
	Commit string
}

// OpenClone returns the repository in dir at a branch, tag or commit.
func OpenClone(ctx context.Context, dir, ref string) (Clone, error) {
	c := Clone{dir: dir}
	_, err := c.git(ctx, "rev-parse", "--git-dir")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return c, ErrNoGit
	case refused(err):
		return c, fmt.Errorf("%s is %w\n%w", dir, ErrNoClone, err)
	case err != nil:
		return c, err
	}
	c.Commit, err = c.resolve(ctx, ref, "v"+ref)
	return c, err
}

// AtVersionIn returns the clone at the tag of the version that a report fails on, and that tag. If the report
// gives no version, or the clone has no tag for it, it returns the clone as it is and no tag.
func (c Clone) AtVersionIn(ctx context.Context, r report.Report) (_ Clone, tag string, _ error) {
	version := FailingVersion(r)
	if version == "" {
		return c, "", nil
	}
	for _, tag := range Tags(version) {
		commit, err := c.resolve(ctx, "refs/tags/"+tag)
		if !errors.Is(err, ErrNoRef) {
			return Clone{c.dir, commit}, tag, err
		}
	}
	return c, "", nil
}

var providerModule = regexp.MustCompile(`(?m)^module\s+"?(?:\S*/)?(terraform-provider-[\w-]+)`)

// Repo returns a repository's name that stands for the provider in the clone, going by its go.mod, or "".
func (c Clone) Repo(ctx context.Context) (string, error) {
	goMod, err := c.Read(ctx, "go.mod")
	if m := providerModule.FindStringSubmatch(goMod); m != nil {
		return "checkout/" + m[1], nil
	}
	return "", err
}

// resolve returns the commit of the first of refs that exists.
func (c Clone) resolve(ctx context.Context, refs ...string) (string, error) {
	for _, ref := range refs {
		if commit, err := c.git(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}"); !refused(err) {
			return commit, err
		}
	}
	return "", fmt.Errorf("%w: %s (a shallow clone needs \"git fetch --unshallow --tags\" first)", ErrNoRef, refs[0])
}

// Walk implements Tree. One git process sends all the files.
func (c Clone) Walk(ctx context.Context, want func(string) bool, visit func(string, int64, io.Reader) error) error {
	tree, err := c.git(ctx, "ls-tree", "-r", "-z", "--full-name", c.Commit)
	if err != nil {
		return err
	}
	var names, objects []string
	for entry := range strings.SplitSeq(tree, "\x00") { // MODE TYPE OBJECT\tPATH
		if info, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(info, "100") && want(name) {
			names = append(names, name)
			objects = append(objects, strings.Fields(info)[2])
		}
	}
	return c.batch(ctx, names, objects, visit)
}

// batch visits some of git's objects, each under a name.
func (c Clone) batch(ctx context.Context, names, objects []string, visit func(string, int64, io.Reader) error) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	cmd := c.command(running, "cat-file", "--batch", "--buffer")
	cmd.Stdin = strings.NewReader(strings.Join(objects, "\n") + "\n")
	out, err := cmd.StdoutPipe()
	if err != nil {
		return fmt.Errorf("opening a pipe from git: %w", err)
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("starting git cat-file: %w", err)
	}
	lacking := false
	err = readBatch(bufio.NewReaderSize(out, 64<<10), names, func(name string, size int64, content io.Reader) error {
		lacking = lacking || content == nil
		return visit(name, size, content)
	})
	stop()
	_ = cmd.Wait() // If git failed, its output ended early, and that is the error.
	if (lacking || errors.Is(err, io.EOF)) && c.isPartial(ctx) {
		return ErrPartialClone
	}
	return cmp.Or(ctx.Err(), err)
}

// readBatch reads "OBJECT blob SIZE\nCONTENT\n" or "OBJECT missing\n" for each name.
func readBatch(batch *bufio.Reader, names []string, visit func(string, int64, io.Reader) error) error {
	for _, name := range names {
		header, err := batch.ReadString('\n')
		if err != nil {
			return fmt.Errorf("git cat-file stopped at %s: %w", name, err)
		}
		var size int64
		if _, missing := fmt.Sscanf(header, "%s blob %d", new(string), &size); missing != nil {
			if err := visit(name, 0, nil); err != nil {
				return err
			}
			continue
		}
		content := &io.LimitedReader{R: batch, N: size}
		if err := visit(name, size, content); err != nil {
			return err
		}
		if _, err := batch.Discard(int(content.N) + 1); err != nil {
			return fmt.Errorf("git cat-file stopped in %s: %w", name, err)
		}
	}
	return nil
}

// command returns a git command that fetches nothing. In a partial clone, git would otherwise
// fetch each file that it lacks by itself. The setting is for a git that does not know the variable.
func (c Clone) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", c.dir, "-c", "protocol.allow=never"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1")
	return cmd
}

// isPartial reports whether the clone was made without some of its files, as a sparse checkout in a workflow is.
func (c Clone) isPartial(ctx context.Context) bool {
	_, err := c.git(ctx, "config", "--get-regexp", `^remote\..*\.promisor$`, "true")
	return err == nil
}

func (c Clone) git(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := c.command(ctx, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("git %s: %s (%w)", args[0], bytes.TrimSpace(stderr.Bytes()), err))
	}
	return strings.TrimSpace(string(out)), nil
}

// refused reports whether git ran to its end and answered no.
func refused(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.Exited()
}
