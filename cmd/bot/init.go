package main

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

//go:embed init/*.yml
var initFiles embed.FS

type initCommand struct {
	Dir    string `arg:"" default:"." help:"The checkout of the provider's repository."`
	Action string `help:"Where the workflow gets the Action. The default is the release that this program came from." placeholder:"OWNER/NAME@SHA"`
}

var (
	// actionName matches what follows "uses:" in a workflow, with the comment that may give its version.
	actionName = regexp.MustCompile(`^[\w.-]+/[\w.-]+@([\w./-]+)(?: +# *[\w.+-]+)?$`)
	commitSHA  = regexp.MustCompile(`^[0-9a-fA-F]{40}$`)
)

// Validate is called by kong.
func (cmd initCommand) Validate() error {
	if cmd.Action != "" && !actionName.MatchString(cmd.Action) {
		return fmt.Errorf("--action is %q; write it as OWNER/NAME@REF, where REF is a release's full commit SHA", cmd.Action)
	}
	if owner, _, _ := strings.Cut(cmd.Action, "/"); owner == "YOU" || owner == "OWNER" {
		return fmt.Errorf("--action still has %s in it; replace that with the account on GitHub that has your copy of Dejaplan", owner)
	}
	return nil
}

func (cmd initCommand) Run(c console) error {
	if err := checkFolder(cmd.Dir); err != nil {
		return err
	}
	uses := cmp.Or(cmd.Action, thisBuild().uses())
	if uses == "" {
		return errors.New(`this build is not from a published release, so it does not know where a workflow can get the Action, and nothing was written
give --action OWNER/NAME@SHA, as the notes of a release have it; docs/publishing.md says how to publish a copy`)
	}
	releasers, err := releaseWorkflows(cmd.Dir)
	if err != nil {
		return err
	}

	blanks := strings.NewReplacer("OWNER/NAME@REF", uses, "RELEASE_WORKFLOWS", "["+cmp.Or(strings.Join(releasers, ", "), usualReleasers)+"]")
	if err := cmd.create(c, "init/workflow.yml", blanks, action.WorkflowPaths()); err != nil {
		return err
	}
	if err := cmd.create(c, "init/settings.yml", blanks, settings.Paths()); err != nil {
		return err
	}
	if ref := actionName.FindStringSubmatch(uses)[1]; !commitSHA.MatchString(ref) {
		fmt.Fprintf(c.err, "bot: warning: %s is not a full commit SHA. A tag or a branch can be moved to other code, and many organisations refuse one. "+
			"Give the SHA from the release's notes.\n", ref)
	}
	if _, err := os.Stat(filepath.Join(cmd.Dir, ".git")); err != nil {
		fmt.Fprintf(c.err, "bot: warning: %s is not the top of a git checkout. GitHub reads .github only there, so move it, or run this again in your provider's checkout.\n", cmd.Dir)
	}
	if len(releasers) == 0 {
		fmt.Fprintln(c.out, "No workflow here seems to publish your releases. If one does, put its name under workflow_run in Dejaplan's workflow.")
	}
	copyRepo, _, _ := strings.Cut(uses, "@")
	return c.print(`
Next:
  1. The workflow gets Dejaplan from ` + copyRepo + ` on GitHub. If that is your own copy, push it there.
  2. Read .github/dejaplan.yml. "mode: observe" lets you watch before Dejaplan writes anything.
     "review_issue" has it ask you what it only suspects, and "release_notices" tells reporters of a release.
  3. Commit both files, and merge them into the default branch. No secret is needed.
  4. When an issue is filed, the Actions tab has a run named Dejaplan. Its summary says what was decided, and why.
`)
}

// create writes a file under the first of its names, unless it is there under any.
func (cmd initCommand) create(c console, template string, blanks *strings.Replacer, names []string) error {
	for _, name := range names {
		path := filepath.Join(cmd.Dir, name)
		if _, err := os.Lstat(path); err == nil {
			fmt.Fprintln(c.out, "Kept", path, "as it is, since it exists already. To have it written again, delete it.")
			return nil
		}
	}
	text, err := initFiles.ReadFile(template)
	if err != nil {
		return err
	}
	path := filepath.Join(cmd.Dir, names[0])
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil { //nolint:gosec // It is part of a repository.
		return err
	}
	if err := os.WriteFile(path, []byte(blanks.Replace(string(text))), 0o644); err != nil { //nolint:gosec // Likewise.
		return err
	}
	fmt.Fprintln(c.out, "Wrote", path)
	return nil
}

var (
	// publishes matches the usual ways in which a workflow publishes a release.
	publishes = regexp.MustCompile(`(?m)^[^#\n]*(?:goreleaser[ /]|terraform-provider-release|gh release (?:create|edit)|gh-release|release-please|semantic-release)`)
	// patternCharacter matches those that the list of workflows takes for part of a pattern.
	patternCharacter = regexp.MustCompile(`[*?+!\[\]\\]`)
)

// usualReleasers are the two names that HashiCorp's scaffolding has had for the workflow that publishes releases.
const usualReleasers = "Release, release"

// releaseWorkflows returns the names of a checkout's workflows that publish releases, each quoted for YAML.
func releaseWorkflows(dir string) ([]string, error) {
	files := os.DirFS(dir)
	paths, _ := fs.Glob(files, ".github/workflows/*.y*ml") // The pattern is well formed.
	var names []string
	for _, path := range paths {
		data, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, fmt.Errorf("looking for the workflow that publishes releases: %w", err)
		}
		text := filefmt.Text(data)
		var workflow struct {
			Name string
			On   yaml.RawMessage
		}
		// One that GitHub cannot read never runs, and one for pull requests only tries a release out.
		if yaml.Unmarshal([]byte(text), &workflow) != nil || !publishes.MatchString(text) || bytes.Contains(workflow.On, []byte("pull_request")) {
			continue
		}
		names = append(names, strconv.Quote(patternCharacter.ReplaceAllString(cmp.Or(workflow.Name, path), `\$0`)))
	}
	return names, nil
}
