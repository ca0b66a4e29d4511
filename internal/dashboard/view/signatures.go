package view

import (
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalog"
)

// A Signature is a bug's entry in the catalog. What it says of the fix and the workaround is in the bug's [Record].
type Signature struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Canonical   string `json:"canonical"`
	Unconfirmed bool   `json:"unconfirmed"`
	Muted       bool   `json:"muted"`
}

func newSignature(s *catalog.Signature) *Signature {
	return &Signature{ID: s.ID, Title: s.Title, Canonical: s.Canonical.String(), Unconfirmed: s.Unconfirmed, Muted: s.Muted}
}

// hasWords reports whether the id, the title and the main thread have all of a text's words between them.
func (s *Signature) hasWords(text string) bool {
	own := strings.ToLower(s.ID + " " + s.Title + " " + s.Canonical)
	lacks := func(word string) bool { return !strings.Contains(own, strings.Trim(word, `"`)) }
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(text)), lacks)
}

// A File is where a signature is written.
type File struct {
	catalog.File

	// Own is set if it is in the catalog's repository, and not built in.
	Own bool `json:"own"`
	// Repo is the catalog's repository, if there is one that the person may know
	// of, and Branch its default branch, if that is known.
	Repo   string `json:"repo"`
	Branch string `json:"branch"`
}

func (v View) fileOf(id string) *File {
	file, _ := v.SignatureFile(id) // A hidden one is empty.
	for _, repo := range v.shown {
		if slices.Contains(repo.Own.Files, file) {
			return &File{file, true, repo.Name, repo.DefaultBranch}
		}
	}
	return &File{file, v.origin.has(id), v.origin.Repository, v.origin.branch}
}

// SignatureFile returns the file of one entry.
func (v View) SignatureFile(id string) (catalog.File, error) {
	if s := v.allSignatures().Signature(id); s != nil && !v.origin.hides(id) {
		return s.File, nil
	}
	return catalog.File{}, ErrNotFound
}

// allSignatures returns the catalog, with the own signatures of the repositories in view.
func (v View) allSignatures() *catalog.Catalog {
	all := v.catalog
	for _, repo := range v.shown {
		all = repo.Catalog(all)
	}
	return all
}

// Known returns the entries that the person may know of, matched or not.
func (v View) Known() []*catalog.Signature {
	return slices.DeleteFunc(v.allSignatures().Signatures(), func(s *catalog.Signature) bool { return v.origin.hides(s.ID) })
}

// SignatureElsewhere returns a signature whose main thread is OWNER/NAME#NUMBER, unless that is
// in one of the person's repositories.
func (v View) SignatureElsewhere(thread string) *catalog.Signature {
	for _, s := range v.Known() {
		if _, err := v.repository(s.Canonical.Repo); err != nil && s.Canonical.String() == thread {
			return s
		}
	}
	return nil
}
