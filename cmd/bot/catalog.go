package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/catalog/draft"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/repofiles"
	"github.com/dejaplan/dejaplan/internal/report"
)

type catalogCommand struct {
	Check checkCommand `cmd:"" help:"Validate known bugs' files, and run their examples."`
	List  listCommand  `cmd:"" help:"List the known bugs."`
	Show  showCommand  `cmd:"" help:"Print a known bug's file."`
	New   newCommand   `cmd:"" help:"Draft a known bug's file, its signature, from reports of that bug."`
}

type overlayFlag struct {
	Catalog string `help:"Add the known bugs in this folder to the built-in ones." placeholder:"DIR"`
}

type listCommand struct {
	overlayFlag `embed:""`
}

func (cmd listCommand) Run(c console) error {
	signatures, err := loadCatalog(cmd.Catalog)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	for _, s := range signatures.Signatures() {
		fmt.Fprintf(table, "%s\t%s\n", s.ID, explain.Printable(s.Title))
	}
	return table.Flush()
}

type showCommand struct {
	overlayFlag `embed:""`

	ID string `arg:"" help:"The known bug's id."`
}

func (cmd showCommand) Run(c console) error {
	signatures, err := loadCatalog(cmd.Catalog)
	if err != nil {
		return err
	}
	s := signatures.Signature(cmd.ID)
	if s == nil {
		return fmt.Errorf("no known bug is called %q; \"bot catalog list\" shows them all", cmd.ID)
	}
	return c.print(s.File.Source)
}

type newCommand struct {
	Canonical string   `required:"" help:"The bug's main thread." placeholder:"OWNER/NAME#N"`
	Files     []string `arg:"" help:"Issue bodies or logs that show the bug; - is standard input."`
}

func (cmd newCommand) Run(c console) error {
	thread, err := catalog.ParseThread(cmd.Canonical)
	if err != nil {
		return usageError{fmt.Errorf("--canonical: %w", err)}
	}
	var reports []report.Report
	for _, file := range cmd.Files {
		body, err := readLog(file, c)
		if err != nil {
			return err
		}
		r := report.Parse(report.Source{Repo: thread.Repo, Body: body})
		if len(r.Findings) == 0 {
			return fmt.Errorf("%s shows no error to draft from", file)
		}
		reports = append(reports, r)
	}
	file, err := draft.Signature(thread, reports, learn.Known{})
	if err != nil {
		return err
	}
	fmt.Fprintf(c.err, "Save this as %s/%s in your provider's repository, or as catalog/%s in a shared catalog.\n", repofiles.SignaturesFolder, path.Base(file.Path), file.Path)
	fmt.Fprintln(c.err, `Then add what is known, and run "bot catalog check" on its folder.`)
	return c.print(file.Source)
}

type checkCommand struct {
	Dir string `arg:"" optional:"" help:"A folder of known bugs, checked together with the built-in ones."`
}

func (cmd checkCommand) Run(c console) error {
	files, err := catalogFiles(cmd.Dir)
	if err != nil {
		return err
	}
	if err := checkPlaces(cmd.Dir, files); err != nil {
		return err
	}
	signatures, err := check.Vet(files)
	if err != nil {
		return err
	}
	examples := 0
	for _, s := range signatures.Signatures() {
		examples += len(s.Examples)
	}
	_, err = fmt.Fprintf(c.out, "ok: %d signatures, %d examples\n", len(signatures.Signatures()), examples)
	return err
}

// checkPlaces refuses the files from a folder that are in a subfolder of a repository's own signatures, where they would never be read.
func checkPlaces(dir string, files []catalog.File) error {
	builtIn, err := catalog.BuiltIn()
	if err != nil || dir == "" {
		return err
	}
	var problems []error
	for _, file := range files {
		absolute, err := filepath.Abs(file.Path)
		_, inside, isOwn := strings.Cut(filepath.ToSlash(absolute), "/"+repofiles.SignaturesFolder+"/")
		if isOwn && strings.Contains(inside, "/") && !slices.Contains(builtIn, file) {
			err = fmt.Errorf("%s is not read there; move it to %s/%s", file.Path, repofiles.SignaturesFolder, path.Base(inside))
		}
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}

// loadCatalog returns the built-in catalog with dir, if any, laid over it.
func loadCatalog(dir string) (*catalog.Catalog, error) {
	files, err := catalogFiles(dir)
	if err != nil {
		return nil, err
	}
	return catalog.New(files)
}

// catalogFiles returns that catalog's files. Those in dir have the paths by which the user knows them.
func catalogFiles(dir string) ([]catalog.File, error) {
	builtIn, err := catalog.BuiltIn()
	if err != nil || dir == "" {
		return builtIn, err
	}
	if err := checkFolder(dir); err != nil {
		return nil, err
	}
	own, err := catalog.ReadFiles(os.DirFS(dir))
	if err == nil && len(own) == 0 {
		err = fmt.Errorf("%s holds no .yaml or .yml files", dir)
	}
	for i := range own {
		own[i].Path = filepath.ToSlash(filepath.Join(dir, own[i].Path))
	}
	return catalog.Overlay(builtIn, own), err
}
