// Package repofiles reads the files with which a repository steers the bot: its settings,
// and its own signatures. The App and the Action read them in the same way.
package repofiles

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// SignaturesFolder holds the signatures that apply to one repository alone.
const SignaturesFolder = ".github/dejaplan"

// maxSignatures is as many as one job has time to fetch.
const maxSignatures = 100

// IsSignature reports whether a path is that of one of a repository's own signatures.
func IsSignature(name string) bool {
	return path.Dir(name) == SignaturesFolder && catalog.IsSignaturePath(path.Base(name))
}

// A Reader is a repository's files at one commit. A path that is not there gives fs.ErrNotExist.
type Reader interface {
	File(ctx context.Context, path string) (github.File, error)
	List(ctx context.Context, folder string) ([]github.Entry, error)
}

// OnGitHub is the Reader at a commit or, for "", on the default branch.
type OnGitHub struct {
	Client       *github.Client
	Repo, Commit string
}

// File implements Reader.
func (g OnGitHub) File(ctx context.Context, path string) (github.File, error) {
	file, err := g.Client.File(ctx, g.Repo, path, g.Commit)
	return file, notExist(err)
}

// List implements Reader.
func (g OnGitHub) List(ctx context.Context, folder string) ([]github.Entry, error) {
	entries, err := g.Client.List(ctx, g.Repo, folder, g.Commit)
	return entries, notExist(err)
}

func notExist(err error) error {
	if github.Missing(err) {
		return errors.Join(fs.ErrNotExist, err)
	}
	return err
}

// A Checkout is the Reader in a folder.
type Checkout struct{ fs.FS }

// File implements Reader.
func (c Checkout) File(_ context.Context, path string) (github.File, error) {
	content, err := fs.ReadFile(c.FS, path)
	return github.File{Size: len(content), Content: content}, err
}

// List implements Reader.
func (c Checkout) List(_ context.Context, folder string) (entries []github.Entry, err error) {
	found, err := fs.ReadDir(c.FS, folder)
	for _, e := range found {
		if e.Type().IsRegular() {
			entries = append(entries, github.Entry{Path: folder + "/" + e.Name(), Type: "file"})
		}
	}
	return entries, err
}

// Settings returns the text of the settings file, or nil if there is none. For a mistake in
// it, the error is a [filefmt.Problems], and the text is returned too.
func Settings(ctx context.Context, from Reader) (*string, error) {
	for _, path := range settings.Paths() {
		file, err := from.File(ctx, path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, fmt.Errorf("reading %s: %w", path, err)
		case file.Size > settings.MaxSize:
			return nil, filefmt.Problems{{Path: path, Line: 1, Message: fmt.Sprintf("the file is over %d KiB", settings.MaxSize>>10)}}
		default:
			source := filefmt.StorableText(file.Content)
			if _, problems := settings.Parse(path, source); len(problems) > 0 {
				return &source, problems
			}
			return &source, nil
		}
	}
	return nil, nil
}

// ListSignatures lists the files of the repository's own signatures.
func ListSignatures(ctx context.Context, from Reader) ([]github.Entry, error) {
	entries, err := from.List(ctx, SignaturesFolder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return slices.DeleteFunc(entries, func(e github.Entry) bool { return e.Type != "file" || !IsSignature(e.Path) }), err
}

// Signatures reads those files. If one is too large, the error is a [filefmt.Problems].
func Signatures(ctx context.Context, from Reader, entries []github.Entry) (files []catalog.File, err error) {
	if len(entries) > maxSignatures {
		message := fmt.Sprintf("a repository can have %d known bugs of its own; put more in a catalog repository", maxSignatures)
		return nil, filefmt.Problems{{Path: entries[maxSignatures].Path, Line: 1, Message: message}}
	}
	for _, e := range entries {
		file, err := from.File(ctx, e.Path)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", e.Path, err)
		}
		if err := catalog.CheckSize(e.Path, int64(file.Size)); err != nil {
			return nil, err
		}
		files = append(files, catalog.File{Path: e.Path, Source: filefmt.StorableText(file.Content)})
	}
	return files, nil
}
