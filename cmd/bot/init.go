package main

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/release"
)

//go:embed init/*.yml
var initFiles embed.FS

type initCommand struct {
	Dir    string `arg:"" default:"." help:"The checkout of the provider's repository."`
	Action string `help:"Where the workflow gets the Action. The default is this release of dejaplan/dejaplan." placeholder:"OWNER/NAME@REF"`
}

var actionName = regexp.MustCompile(`^[\w.-]+/[\w.-]+@[\w./-]+$`)

// Validate is called by kong.
func (cmd initCommand) Validate() error {
	if cmd.Action != "" && !actionName.MatchString(cmd.Action) {
		return fmt.Errorf("--action is %q; write it as OWNER/NAME@REF, such as dejaplan/dejaplan@v1.0.0", cmd.Action)
	}
	return nil
}

func (cmd initCommand) Run(c console) error {
	if err := checkFolder(cmd.Dir); err != nil {
		return err
	}
	if cmd.Action == "" {
		cmd.Action = "dejaplan/dejaplan@main"
		if _, released := release.ParseFull(buildVersion()); released {
			cmd.Action = "dejaplan/dejaplan@" + buildVersion()
		}
	}
	workflow := []string{".github/workflows/dejaplan.yml", ".github/workflows/dejaplan.yaml"}
	if err := errors.Join(cmd.create(c, "init/workflow.yml", workflow), cmd.create(c, "init/settings.yml", settings.Paths())); err != nil {
		return err
	}
	if strings.HasSuffix(cmd.Action, "@main") {
		fmt.Fprintln(c.out, "The Action at @main is built from source on every run, which takes a few minutes. To spare that, name a release in the workflow.")
	}
	return c.print(`
Next:
  1. To watch before Dejaplan writes anything, set "mode: observe" in .github/dejaplan.yml.
  2. Commit both files, and merge them into the default branch. No secret is needed.
  3. When an issue is filed, the Actions tab has a run named Dejaplan. Its summary says what was decided, and why.
`)
}

// create writes a file under the first of its names, unless it is there under any.
func (cmd initCommand) create(c console, template string, names []string) error {
	for _, name := range names {
		path := filepath.Join(cmd.Dir, name)
		if _, err := os.Lstat(path); err == nil {
			fmt.Fprintln(c.out, "Kept", path, "as it is, since it exists already.")
			return nil
		}
	}
	text, err := initFiles.ReadFile(template)
	path := filepath.Join(cmd.Dir, names[0])
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755) //nolint:gosec // It is part of a repository.
	}
	if err == nil {
		err = os.WriteFile(path, []byte(strings.ReplaceAll(string(text), "OWNER/NAME@REF", cmd.Action)), 0o644) //nolint:gosec // Likewise.
	}
	if err == nil {
		fmt.Fprintln(c.out, "Wrote", path)
	}
	return err
}
