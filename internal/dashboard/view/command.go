package view

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Command gives the bot a command about an issue, as a comment there would. It
// waits a moment for the outcome, so that the next page can usually show it.
func (v View) Command(ctx context.Context, name IssueName, verb command.Verb, argument string) (Receipt, error) {
	issue, err := v.stored(ctx, name)
	if err != nil {
		return Receipt{}, err
	}
	c, mistake := v.readCommand(issue.Repository, verb, strings.TrimSpace(argument))
	switch {
	case mistake != "":
		return Receipt{}, Refusal{mistake, fieldOf(verb)}
	case issue.Repository.Suspended:
		return Receipt{}, Refusal{Reason: "the App is suspended in this repository"}
	}
	if err := v.db.AddRequest(ctx, store.Request{Ref: issue.Ref, Author: v.login, Command: c}, v.cause()); err != nil {
		return Receipt{}, fmt.Errorf("saving the command: %w", err)
	}
	return Receipt{Commanded: name}, briefly(func() (bool, error) { return v.db.Jobs().Busy(ctx, issue.Ref) })
}

// readCommand reads a form. Its mistakes are worded for someone who filled in a field, and
// has never seen the command that the field stands for.
func (v View) readCommand(repo store.Repository, verb command.Verb, argument string) (c command.Command, mistake string) {
	if named, number, ok := query.Reference(argument); ok && verb == command.Duplicate {
		if named != "" && !slices.Contains(namesOf(repo.Name), strings.ToLower(named)) {
			return c, fmt.Sprintf("that issue is in %s, and the original must be in %s", named, repo.Name)
		}
		argument = number
	}
	commands := command.Parse("/dejaplan "+string(verb)+" "+argument, repo.Name)
	if len(commands) != 1 || slices.Contains([]command.Verb{command.Help, command.Explain, command.Locate}, commands[0].Verb) {
		return c, "that is not a command that the dashboard gives"
	}
	c = commands[0]
	if verb == command.Reset {
		c.Scope = command.OfIssue
		if argument == string(command.OfBug) {
			c.Scope = command.OfBug
		}
	}
	switch {
	case verb == command.Match && repo.Catalog(v.catalog).Signature(c.Signature) == nil:
		return c, "no known bug has that id"
	case c.Verb != command.Malformed:
		return c, ""
	case verb == command.Duplicate:
		return c, "this needs an issue of this repository: its number, such as #123, or its address"
	case verb == command.Fixed:
		return c, "this needs the version of a full release, such as 3.30.0, or the word none"
	case verb == command.Workaround && argument == "":
		return c, "this needs the workaround's text"
	}
	return c, c.Mistake
}

// fieldOf returns the id of the field in which a command's argument is typed, if it has one.
func fieldOf(verb command.Verb) string {
	if slices.Contains([]command.Verb{command.Match, command.Duplicate, command.Fixed, command.Workaround}, verb) {
		return string(verb)
	}
	return ""
}

func (v View) cause() string { return v.login + " on the dashboard" }

// briefly waits while something is busy, but no longer than a person would.
func briefly(busy func() (bool, error)) error {
	for deadline := time.Now().Add(2 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if still, err := busy(); err != nil || !still {
			return err
		}
	}
	return nil
}
