package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalogcheck"
	"github.com/dejaplan/dejaplan/internal/yamlfile"
)

type catalogCommand struct {
	Check checkCommand `cmd:"" help:"Validate signatures and run their examples."`
}

type checkCommand struct {
	Dir string `arg:"" optional:"" help:"A folder of signatures, checked as laid over the built-in ones."`
}

func (cmd checkCommand) Run(c console) error {
	signatures, err := loadCatalog(cmd.Dir)
	problems, invalid := errors.AsType[yamlfile.Problems](err)
	if err != nil && !invalid {
		return err
	}
	if !invalid {
		problems = catalogcheck.Examples(signatures)
	}
	if len(problems) > 0 {
		return problems
	}
	examples := 0
	for _, s := range signatures.Signatures() {
		examples += len(s.Examples)
	}
	_, err = fmt.Fprintf(c.out, "ok: %d signatures, %d examples\n", len(signatures.Signatures()), examples)
	return err
}

// readCatalogDir returns the signature files in a folder, under the paths by
// which the user knows them.
func readCatalogDir(dir string) ([]catalog.File, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	files, err := catalog.ReadFiles(os.DirFS(dir))
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .yaml or .yml files", dir)
	}
	for i := range files {
		files[i].Path = filepath.ToSlash(filepath.Join(dir, files[i].Path))
	}
	return files, err
}
