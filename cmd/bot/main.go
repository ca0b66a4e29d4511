// Bot is Dejaplan: a GitHub App that triages "Provider produced inconsistent
// final plan" reports and their relatives, and the commands around it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/willabides/kongplete"
)

type commands struct {
	Serve    serveCommand    `cmd:"" help:"Run the GitHub App: webhooks, workers and dashboard."`
	Demo     demoCommand     `cmd:"" help:"Run the App against an imitation of GitHub, with sample issues."`
	Init     initCommand     `cmd:"" help:"Add the GitHub Action to a provider's repository."`
	Action   actionCommand   `cmd:"" help:"Handle one event in GitHub Actions."`
	Classify classifyCommand `cmd:"" help:"Decide one issue body or Terraform log."`
	Locate   locateCommand   `cmd:"" help:"Find where an error comes from in a provider's source."`
	Replay   replayCommand   `cmd:"" help:"Show what Dejaplan would have done with a tracker's history."`
	Catalog  catalogCommand  `cmd:"" help:"List, check and draft known bugs."`

	Doctor     doctorCommand     `cmd:"" help:"Check the database, the App and the catalog, and say how to fix them."`
	Health     healthCommand     `cmd:"" help:"Succeed if the App on this machine is up."`
	Completion completionCommand `cmd:"" help:"Print a shell's completion script."`
	Version    versionCommand    `cmd:"" help:"Print the build's version, and where it came from."`

	Status  statusCommand  `cmd:"" group:"service" help:"Show each repository's mode, import, waiting issues and precision."`
	Preview previewCommand `cmd:"" group:"service" help:"Show the open issues that wait for a maintainer, and what they would get."`
	Apply   applyCommand   `cmd:"" group:"service" help:"Give chosen issues what preview shows."`
	Pause   pauseCommand   `cmd:"" group:"service" help:"Stop all writes to GitHub, by every replica of the App."`
	Resume  resumeCommand  `cmd:"" group:"service" help:"Allow writes again."`
}

// A console is a command's standard streams. Results go to out, and everything
// else to err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// print writes a command's result.
func (c console) print(text string) error {
	_, err := io.WriteString(c.out, text)
	return err
}

// A usageError is a mistake on the command line or in the settings.
type usageError struct{ error }

// The exit statuses, besides 0.
const (
	statusFailed = 1
	statusUsage  = 2
)

func main() {
	os.Exit(run(context.Background(), os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr}))
}

func run(ctx context.Context, args []string, c console) int {
	err := dispatch(ctx, args, c)
	if err == nil {
		return 0
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(c.err, "bot:", strings.TrimSuffix(line, "\n"))
	}
	if errors.As(err, &usageError{}) {
		return statusUsage
	}
	return statusFailed
}

func dispatch(ctx context.Context, args []string, c console) error {
	parser, err := kong.New(&commands{},
		kong.Name("bot"),
		kong.Description("Dejaplan triages the errors that are always a Terraform provider's fault: inconsistent plans, crashes and the plugin framework's errors."),
		kong.Writers(c.out, c.err),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Groups{"service": "On the App's database:"},
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	if err != nil {
		return err
	}
	if err := kong.Visit(parser.Model, ignoreEmptyVariable); err != nil {
		return err
	}
	kongplete.Complete(parser) // If a shell is asking for completions, this answers and exits.
	if slices.Equal(args, []string{"--version"}) {
		args = []string{"version"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return usageError{fmt.Errorf("%w\nsee \"bot --help\"", err)}
	}
	return command.Run(c)
}

// ignoreEmptyVariable lets a flag keep its default when its variable is set to
// nothing, as deployment tools do with a setting that was left out.
func ignoreEmptyVariable(node kong.Visitable, next kong.Next) error {
	if flag, ok := node.(*kong.Flag); ok && len(flag.Envs) == 1 {
		if value, set := os.LookupEnv(flag.Envs[0]); set && value == "" {
			return next(os.Unsetenv(flag.Envs[0]))
		}
	}
	return next(nil)
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// Each script has the shell ask the program itself, so it never goes out of date.
func (cmd completionCommand) Run(c console) error {
	const bash = "complete -o default -C bot bot\n"
	return c.print(map[string]string{
		"bash": bash,
		"zsh":  "autoload -U +X bashcompinit && bashcompinit\n" + bash,
		"fish": "complete -c bot -a '(env COMP_LINE=(commandline -cp) bot)'\n",
	}[cmd.Shell])
}
