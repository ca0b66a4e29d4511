package locate

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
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
			objects = append(objects, strings.Fields(info)[2]+"\n")
		}
	}

	running, stop := context.WithCancel(ctx)
	defer stop()
	cmd := exec.CommandContext(running, "git", "-C", c.dir, "cat-file", "--batch", "--buffer")
	cmd.Stdin = strings.NewReader(strings.Join(objects, ""))
	out, err := cmd.StdoutPipe()
	if err != nil {
		return fmt.Errorf("opening a pipe from git: %w", err)
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("starting git cat-file: %w", err)
	}
	err = readBatch(bufio.NewReaderSize(out, 64<<10), names, visit)
	stop()
	_ = cmd.Wait() // If git failed, its output ended early, and that is the error.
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

// Commits implements History.
func (c Clone) Commits(ctx context.Context, w Window, file string) ([]Suspect, error) {
	good, err := c.resolve(ctx, Tags(w.LastGood)...)
	if err != nil {
		return nil, err
	}
	failing, err := c.resolve(ctx, Tags(w.Failing)...)
	if err != nil {
		return nil, err
	}
	// Where a shallow clone's history stops, one commit seems to have written every file.
	if _, err := c.git(ctx, "merge-base", good, failing); refused(err) {
		return nil, fmt.Errorf("%w: run \"git fetch --unshallow\"", ErrNoHistory)
	}
	log, err := c.git(ctx, "rev-list", "--no-merges", "--pretty=oneline", fmt.Sprint("--max-count=", MaxSuspects), good+".."+failing, "--", ":(top,literal)"+file)
	var suspects []Suspect
	for line := range strings.Lines(log) {
		commit, subject, _ := strings.Cut(strings.TrimSpace(line), " ")
		pull := PullNumber(subject)
		if pull == 0 {
			pull = c.mergedBy(ctx, commit, failing)
		}
		suspects = append(suspects, Suspect{commit, subject, pull})
	}
	return suspects, err
}

// mergedBy returns the pull request whose merge commit brought commit into the
// history of tip, or 0 if git cannot tell.
func (c Clone) mergedBy(ctx context.Context, commit, tip string) int {
	merges, _ := c.git(ctx, "rev-list", "--merges", "--ancestry-path", "--topo-order", "--reverse", "--pretty=oneline", commit+".."+tip)
	for line := range strings.Lines(merges) {
		if merge, subject, _ := strings.Cut(line, " "); PullNumber(subject) != 0 {
			// A commit that the branch already had was pushed to it directly.
			if _, err := c.git(ctx, "merge-base", "--is-ancestor", commit, merge+"^"); !refused(err) {
				return 0
			}
			return PullNumber(subject)
		}
	}
	return 0
}

func (c Clone) git(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", c.dir}, args...)...)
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
