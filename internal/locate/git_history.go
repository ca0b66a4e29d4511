package locate

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/step"
)

// This file makes a [Clone] a [History].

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
		suspect := NewSuspect(commit, subject)
		if suspect.Pull == 0 {
			suspect.Pull = c.mergedBy(ctx, commit, failing)
		}
		suspects = append(suspects, suspect)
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

// Read implements History.
func (c Clone) Read(ctx context.Context, file string) (text string, err error) {
	err = c.readObjects(ctx, []string{c.Commit + ":" + file}, func(_ int, content string) { text = content })
	return text, err
}

// maxRevisions is how many commits to one file are looked at. A fix seldom comes later.
const maxRevisions = 300

// Later implements History. It follows a file that is moved.
func (c Clone) Later(ctx context.Context, file string, visit func(Revision)) error {
	since := c.Commit
	for left := maxRevisions; left > 0; {
		log, err := c.logOf(ctx, since, file)
		if err != nil {
			return err
		}
		log = log[:min(len(log), left)]
		gone := slices.IndexFunc(log, func(e logEntry) bool { return e.status == "D" })
		if gone >= 0 {
			log = log[:gone+1]
			since = log[gone].Commit
			file, err = c.follow(ctx, &log[gone], file)
		}
		if err != nil {
			return err
		}
		if err := c.visitLog(ctx, log, visit); err != nil || gone < 0 || file == "" {
			return err
		}
		left -= len(log)
	}
	return nil
}

// A logEntry is a revision with git's names for its two texts, in place of those.
type logEntry struct {
	Revision

	status string
}

// logOf lists the commits to a file that the default branch has and some commit lacks, oldest first.
// The checkout may be at an old tag, so its remote's default branch counts too.
func (c Clone) logOf(ctx context.Context, since, file string) (log []logEntry, err error) {
	out, err := c.git(ctx, "log", "--no-merges", "--no-renames", "--no-show-signature", "--reverse", "--date-order", "--raw", "--no-abbrev", "--format=%x00%H%x00%B%x00",
		"--ignore-missing", "HEAD", "refs/remotes/origin/HEAD", "^"+since, "--", ":(top,literal)"+file)
	for entry := range slices.Chunk(strings.Split(out, "\x00")[1:], 3) {
		// The last part is ":MODE MODE BEFORE AFTER STATUS\tPATH".
		if raw := strings.Fields(entry[len(entry)-1]); len(entry) == 3 && len(raw) > 4 && raw[4] != "A" {
			log = append(log, logEntry{Revision{Commit: entry[0], Message: entry[1], Before: raw[2], After: raw[3]}, raw[4]})
		}
	}
	return log, err
}

// follow returns the new path of a file that a commit deleted, or "". It makes the entry that of the move.
func (c Clone) follow(ctx context.Context, deletion *logEntry, file string) (string, error) {
	out, err := c.git(ctx, "diff-tree", "-r", "-z", "--find-renames", "--diff-filter=R", "--name-status", "--no-commit-id", deletion.Commit)
	for move := range slices.Chunk(strings.Split(out, "\x00"), 3) { // STATUS, OLD, NEW
		if len(move) == 3 && move[1] == file {
			deletion.After = deletion.Commit + ":" + move[2]
			return move[2], nil
		}
	}
	return "", err
}

func (c Clone) visitLog(ctx context.Context, log []logEntry, visit func(Revision)) error {
	var objects []string
	for _, e := range log {
		objects = append(objects, e.Before, e.After)
	}
	var before string
	return c.readObjects(ctx, objects, func(i int, content string) {
		if i%2 == 0 {
			before = content
			return
		}
		// A partial clone can lack a version, and only the last can be that of a deleted file.
		if e := log[i/2]; before != "" && (content != "" || e.status == "D") {
			visit(Revision{e.Commit, e.Message, before, content})
		}
	})
}

// readObjects gives the text of each object to visit, with its index. That of one which is missing or too large is empty.
func (c Clone) readObjects(ctx context.Context, objects []string, visit func(int, string)) error {
	next := 0
	return c.batch(ctx, objects, objects, func(name string, size int64, content io.Reader) (err error) {
		var text []byte
		if content != nil && size <= maxFileSize {
			text, err = io.ReadAll(content)
		}
		visit(next, string(text))
		next++
		return step.Wrap("reading "+name, err)
	})
}

// Shipped implements History.
func (c Clone) Shipped(ctx context.Context, commit Suspect) (version string, pull int, err error) {
	tags, err := c.git(ctx, "tag", "--no-column", "--contains", commit.Commit)
	if err != nil {
		return "", 0, err
	}
	var first release.Version
	tip, isFull := "HEAD", false
	for tag := range strings.FieldsSeq(tags) {
		v, err := release.Parse(tag)
		_, full := release.ParseFull(tag)
		// A prerelease counts only while no full release has the commit.
		if err == nil && strings.Contains(tag, ".") && (first.IsZero() || full && !isFull || full == isFull && v.Compare(first) < 0) {
			first, tip, isFull = v, "refs/tags/"+tag, full
		}
	}
	if commit.Pull == 0 {
		commit.Pull = c.mergedBy(ctx, commit.Commit, tip)
	}
	return first.String(), commit.Pull, nil
}
