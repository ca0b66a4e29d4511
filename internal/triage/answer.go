package triage

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// This file has what the bot says to a command that has passed its checks.

// NotReleasedYet is in the answer to a command whose version is not released. After a release, the
// Action searches for these words.
const NotReleasedYet = "nobody is sent to it until it is published"

func (r *reconciler) answerAll(ctx context.Context, c *CommandResult) error {
	for _, one := range c.passed {
		if err := r.answer(ctx, one, c); err != nil {
			return err
		}
	}
	return nil
}

// answer sets the answer to one command, if it calls for any.
func (r *reconciler) answer(ctx context.Context, one command.Command, c *CommandResult) error {
	switch one.Verb {
	case command.Help:
		c.Answer = command.Usage
	case command.Explain:
		c.Answer = explain.Answer(r.decided.Decision, r.plan.HeldBecause())
	case command.Catalog:
		if err := r.CanDraft(ctx, r.decided.Decision, c.Speaker.By); err != nil {
			return fmt.Errorf("checking whether a draft can be proposed: %w", err)
		}
		if reason := r.decided.Facts.Silenced(); reason != "" {
			return command.Mistake("I may not write for this issue: " + reason + ".")
		}
		c.Draft = true
	case command.Locate:
		switch {
		case !locate.Possible(r.decided.Report):
			return command.Mistake("There is nothing to look for: " + string(locate.ErrNoResource) + ".")
		case r.Locate != nil:
			c.Answer = r.Locate(ctx, r.decided.Report)
		default:
			c.Locate = true
		}
	case command.Fixed:
		return r.answerFixed(ctx, one, c)
	default:
	}
	return nil
}

// answerFixed tells a maintainer if reporters will not hear what they said. The command counts all
// the same, since the release may be about to come out.
func (r *reconciler) answerFixed(ctx context.Context, fixed command.Command, c *CommandResult) error {
	named := fixed.Versions()
	if len(named) == 0 {
		return nil
	}
	evidence := learn.Evidence{
		Thread: learn.Thread{Number: r.issue.Thread.Number, CreatedAt: r.issue.Thread.CreatedAt},
		Notes:  []learn.Note{{Kind: learn.FixedCommand, Versions: named}},
	}
	rest, err := r.State.Evidence(ctx, evidence)
	if err != nil {
		return fmt.Errorf("listing the releases: %w", err)
	}
	evidence.Releases = rest.Releases
	if missing := slices.DeleteFunc(slices.Clone(named), evidence.Existing(named).Has); len(missing) > 0 {
		c.Answer = fmt.Sprintf("I know of no release %s, so %s. If you meant another, give the command again.", missing, NotReleasedYet)
	}
	return nil
}

// respond records the response that a command is owed: on the dashboard if it was given there,
// and otherwise on the issue. A closing gets none.
func (r *reconciler) respond(c *CommandResult) {
	silenced := r.decided.Facts.Silenced()
	switch {
	case c.CommentID != 0:
		response := policy.Response{CommentID: c.CommentID, To: c.Speaker.By, Commands: fmt.Sprint(c.Commands), React: c.Accepted}
		if slices.ContainsFunc(c.Commands, command.Command.IsForBot) {
			response.Answer = c.Answer
		}
		r.issue.Bot.Responses = append(r.issue.Bot.Responses, c.Speaker.Gets(response, r.issue.Repo.Settings.Mode))
	case c.FromClosing():
	case !c.Speaker.Maintainer:
		c.Answer = "That needs triage rights."
	case !c.Accepted:
		c.Answer = cmp.Or(c.Answer, "A later command has superseded that.")
	case silenced != "":
		c.Answer = "That is recorded, but not shown on GitHub: " + silenced + "."
	}
}
