// Package catalog reads and validates signatures, the YAML files that describe
// known bugs, and indexes them for matching.
//
// A Catalog is built whole or not at all: one bad file gives an error that
// lists every problem with its line, and the caller keeps the catalog it had.
package catalog

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	builtin "github.com/dejaplan/dejaplan/catalog"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/report"
)

// MaxFileSize is the size of the largest signature file, in bytes.
const MaxFileSize = 64 << 10

// A File is the source of one signature.
type File struct {
	Path   string `json:"path"`
	Source string `json:"source"`
}

// ID returns the id of the signature in f.
func (f File) ID() string { return strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)) }

// IsSignaturePath reports whether a file is YAML, and neither it nor a folder that
// it is in is hidden.
func IsSignaturePath(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return (extension == ".yaml" || extension == ".yml") && !strings.Contains("/"+name, "/.")
}

// CheckSize returns a [filefmt.Problems] for a file that is too large.
func CheckSize(name string, size int64) error {
	if size > MaxFileSize {
		return filefmt.Problems{{Path: name, Line: 1, Message: fmt.Sprintf("the file is over %d KiB; shorten its examples", MaxFileSize>>10)}}
	}
	return nil
}

// ReadFiles returns the signature files in a tree.
func ReadFiles(tree fs.FS) ([]File, error) {
	var files []File
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir(), !IsSignaturePath(name):
			return nil
		}
		if info, err := entry.Info(); err != nil {
			return err
		} else if err := CheckSize(name, info.Size()); err != nil {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		files = append(files, File{name, filefmt.Text(data)})
		return err
	})
	return files, err
}

// BuiltIn returns the files of the built-in catalog.
func BuiltIn() ([]File, error) { return ReadFiles(builtin.Files) }

// Overlay returns the files of base and of top. Where both have an id, top's
// file takes its place.
func Overlay(base, top []File) []File {
	replaced := map[string]bool{}
	for _, f := range top {
		replaced[f.ID()] = true
	}
	return append(slices.DeleteFunc(slices.Clone(base), func(f File) bool { return replaced[f.ID()] }), top...)
}

// A Catalog is an immutable set of signatures. The zero Catalog is empty.
type Catalog struct {
	signatures    []*Signature
	revision, own string
	// byResource holds the signatures that name all their resource types in
	// full; the others are in byFamily.
	byResource map[string][]*Signature
	byFamily   map[string][]*Signature
	byText     []*Signature
	byThread   map[Thread][]*Signature // with the repository in lower case
}

// New builds a catalog. If the error is not nil, it is a [filefmt.Problems].
func New(files []File) (*Catalog, error) {
	c := empty()
	files = slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return cmp.Compare(a.ID(), b.ID()) })

	var problems filefmt.Problems
	digest := sha256.New()
	for i, file := range files {
		if i > 0 && files[i-1].ID() == file.ID() {
			problems = append(problems, filefmt.Problem{Path: file.Path, Line: 1, Message: fmt.Sprintf("%s has the same id; rename one of the files", files[i-1].Path)})
		}
		signature, found := parse(file)
		problems = append(problems, found...)
		if len(found) == 0 {
			c.add(signature)
		}
		digest.Write([]byte(file.Path + "\x00" + file.Source + "\x00"))
	}
	if len(problems) > 0 {
		return nil, problems
	}
	c.revision = hex.EncodeToString(digest.Sum(nil)[:8])
	return c, nil
}

// With returns the catalog for one repository: this one, with the repository's own signatures
// in place of any that have the same id. If the error is not nil, it is a [filefmt.Problems].
func (c *Catalog) With(own []File) (*Catalog, error) {
	if len(own) == 0 {
		return c, nil
	}
	top, err := New(own)
	if err != nil {
		return nil, err
	}
	kept := slices.DeleteFunc(c.Signatures(), func(s *Signature) bool { return top.Signature(s.ID) != nil })
	both := empty()
	both.revision, both.own = c.revision, top.revision
	for _, s := range slices.SortedFunc(slices.Values(append(kept, top.signatures...)), func(a, b *Signature) int { return cmp.Compare(a.ID, b.ID) }) {
		both.add(s)
	}
	return both, nil
}

func empty() *Catalog {
	return &Catalog{byResource: map[string][]*Signature{}, byFamily: map[string][]*Signature{}, byThread: map[Thread][]*Signature{}}
}

func (c *Catalog) add(s *Signature) {
	c.signatures = append(c.signatures, s)
	thread := Thread{strings.ToLower(s.Canonical.Repo), s.Canonical.Number}
	c.byThread[thread] = append(c.byThread[thread], s)
	for _, p := range s.Match {
		switch {
		case p.Text != nil:
			c.byText = appendOnce(c.byText, s)
		case len(p.Resources) > 0 && !slices.ContainsFunc(p.Resources, func(g Glob) bool { return !g.Literal() }):
			for _, resource := range p.Resources {
				c.byResource[string(resource)] = appendOnce(c.byResource[string(resource)], s)
			}
		default:
			for _, provider := range s.Providers {
				c.byFamily[report.Family(provider)] = appendOnce(c.byFamily[report.Family(provider)], s)
			}
		}
	}
}

func appendOnce(list []*Signature, s *Signature) []*Signature {
	if len(list) > 0 && list[len(list)-1] == s {
		return list
	}
	return append(list, s)
}

// Revision identifies the catalog's content, without any repository's own signatures.
func (c *Catalog) Revision() string { return c.revision }

// OwnRevision identifies those, and is empty if there are none.
func (c *Catalog) OwnRevision() string { return c.own }

// Signatures returns every signature, in order of id.
func (c *Catalog) Signatures() []*Signature { return slices.Clone(c.signatures) }

// Signature returns the signature with an id, or nil.
func (c *Catalog) Signature(id string) *Signature {
	i, found := slices.BinarySearchFunc(c.signatures, id, func(s *Signature, id string) int { return cmp.Compare(s.ID, id) })
	if !found {
		return nil
	}
	return c.signatures[i]
}

// WithMainThread returns the signatures whose main thread is some issue. Few issues have more than one.
func (c *Catalog) WithMainThread(repo string, number int) []*Signature {
	return c.byThread[Thread{strings.ToLower(repo), number}]
}

// Candidates returns the signatures that could match a report, in order of id.
func (c *Catalog) Candidates(r report.Report) []*Signature {
	var list []*Signature
	if len(c.byText) > 0 {
		var text sketch
		for _, passage := range r.Passages {
			text.add(passage.Text)
		}
		for _, s := range c.byText {
			if slices.ContainsFunc(s.Match, func(p Pattern) bool { return p.Text != nil && text.mayHold(p.Text.longest) }) {
				list = append(list, s)
			}
		}
	}
	for _, f := range r.Findings {
		list = append(list, c.byResource[f.ResourceType]...)
		list = append(list, c.byFamily[report.Family(f.ProviderName())]...)
	}
	slices.SortFunc(list, func(a, b *Signature) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(list)
}

// Files returns the file of every signature, in order of id.
func (c *Catalog) Files() []File {
	var files []File
	for _, s := range c.Signatures() {
		files = append(files, s.File)
	}
	return files
}

// A sketch is a Bloom filter of a text's runs of four bytes. One pass over the text
// then rules out nearly every phrase that is not in it, however many there are.
type sketch [1 << 9]uint64

func slot(run uint32) (word uint32, bit uint64) {
	hash := run * 0x9E3779B1 >> 17 // The top 15 bits of a multiplicative hash.
	return hash >> 6, 1 << (hash & 63)
}

func (s *sketch) add(text string) {
	var run uint32
	for i := range len(text) {
		run = run<<8 | uint32(text[i])
		word, bit := slot(run)
		s[word] |= bit
	}
}

// mayHold is true of every part of the text, and of few other strings.
func (s *sketch) mayHold(phrase string) bool {
	var run uint32
	for i := range len(phrase) {
		run = run<<8 | uint32(phrase[i])
		if word, bit := slot(run); i >= 3 && s[word]&bit == 0 {
			return false
		}
	}
	return true
}
