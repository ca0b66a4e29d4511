package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/textfile"
)

// decideFlags are the flags that classify and replay share.
type decideFlags struct {
	JSON      bool   `help:"Print one line of JSON for each issue."`
	Repo      string `help:"The repository that the text was filed in." placeholder:"OWNER/NAME"`
	Catalog   string `help:"Lay the signatures in this folder over the built-in ones." placeholder:"DIR" xor:"catalog"`
	NoCatalog bool   `help:"Use no signatures at all." xor:"catalog"`
}

var repoName = regexp.MustCompile(`^[\w.-]+/[\w.-]+$`)

// Validate is called by kong.
func (f decideFlags) Validate() error {
	if f.Repo != "" && !repoName.MatchString(f.Repo) {
		return fmt.Errorf("--repo is %q; write it as OWNER/NAME", f.Repo)
	}
	return nil
}

func (f decideFlags) catalog() (*catalog.Catalog, error) {
	if f.NoCatalog {
		return &catalog.Catalog{}, nil
	}
	return loadCatalog(f.Catalog)
}

// loadCatalog returns the built-in catalog with dir, if any, laid over it.
func loadCatalog(dir string) (*catalog.Catalog, error) {
	files, err := catalogFiles(dir)
	if err != nil {
		return nil, err
	}
	return catalog.New(files)
}

func catalogFiles(dir string) ([]catalog.File, error) {
	files, err := catalog.BuiltIn()
	if err != nil || dir == "" {
		return files, err
	}
	own, err := readCatalogDir(dir)
	return catalog.Overlay(files, own), err
}

// readText returns the text of a file, or of standard input for "-".
func readText(name string, c console, limit int64) (string, error) {
	in, size := c.in, int64(0)
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return "", err
		}
		defer file.Close()
		in = file
	}
	if file, ok := in.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			size = info.Size()
		}
	}

	var data strings.Builder
	if size <= limit {
		data.Grow(int(size))
		n, err := io.Copy(&data, io.LimitReader(in, limit+1))
		if err != nil {
			return "", err
		}
		size = n
	}
	if size > limit {
		return "", fmt.Errorf("%s is larger than the limit of %d MiB", name, limit>>20)
	}
	if strings.HasPrefix(data.String(), "\x1f\x8b") || strings.HasPrefix(data.String(), "PK\x03\x04") {
		return "", errors.New(name + " is compressed; unpack it first")
	}
	return textfile.Decode(data.String()), nil
}

// jsonLines returns an encoder that leaves a comment's HTML readable.
func jsonLines(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
