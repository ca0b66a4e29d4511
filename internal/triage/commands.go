package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// runCommands carries out the pending commands, oldest first. Here each is only checked,
// and added to the issue's history. What they come to is up to [policy.Commands.Fold].
func (r *reconciler) runCommands(ctx context.Context) error {
	for _, p := range r.issue.Pending {
		if err := r.run(ctx, p, r.issue.Commands, r.issue.Commands); err != nil {
			return err
		}
	}
	return nil
}

// run adds one pending command to a history, and saves the result. After a mistake, nothing
// in the command takes effect, and the first of the fallbacks that can be saved is.
func (r *reconciler) run(ctx context.Context, p PendingCommand, history policy.Commands, fallbacks ...policy.Commands) error {
	result, err := r.runComment(ctx, p, history)
	if err == nil {
		err = r.plan(ctx, result)
	}
	for _, fallback := range fallbacks {
		if mistake, ok := errors.AsType[command.Mistake](err); ok {
			err = r.plan(ctx, &CommandResult{PendingCommand: p, Speaker: result.Speaker, History: fallback, Answer: string(mistake)})
		}
	}
	return err
}

// hasCommand reports whether a pending command is one that its speaker may give.
func (r *reconciler) hasCommand(ctx context.Context) (bool, error) {
	for _, p := range r.issue.Pending {
		if _, commands, err := r.permitted(ctx, p); err != nil || len(commands) > 0 {
			return true, err
		}
	}
	return false, nil
}

// permitted returns those of a comment's commands that its author may give. "Duplicate
// of #N" on an issue whose text is about something else is left out, and costs no call.
func (r *reconciler) permitted(ctx context.Context, p PendingCommand) (_ policy.Speaker, _ []command.Command, err error) {
	commands := slices.DeleteFunc(slices.Clone(p.Commands), func(c command.Command) bool {
		return c.Verb == command.DuplicateNote && r.match(policy.CommandState{}).Verdict == classify.None
	})
	speaker, asked := r.speakers[p.Author.Login]
	if !asked && len(commands) > 0 {
		speaker.By = p.Author.Login
		speaker.Maintainer, err = r.GitHub.CanTriage(ctx, r.issue.Source.Repo, speaker.By)
		r.speakers[speaker.By] = speaker
	}
	return speaker, slices.DeleteFunc(commands, func(c command.Command) bool { return !speaker.MayGive(c.Verb, p.Author.Is(r.issue.Author)) }), err
}

func (r *reconciler) runComment(ctx context.Context, p PendingCommand, history policy.Commands) (*CommandResult, error) {
	speaker, commands, err := r.permitted(ctx, p)
	c := &CommandResult{PendingCommand: p, Speaker: speaker, History: history}
	if err != nil || len(commands) == 0 {
		return c, err
	}
	for _, one := range commands {
		err := r.carryOut(ctx, policy.GivenCommand{Command: one, Speaker: c.Speaker, At: p.SaidAt, CommentID: p.CommentID, RequestID: p.RequestID, Closing: p.FromClosing()}, c)
		// "Duplicate of #N" is not addressed to the bot, so a mistake in it gets no answer.
		if _, mistake := errors.AsType[command.Mistake](err); err != nil && (!mistake || one.Verb != command.DuplicateNote) {
			return c, err
		}
	}
	return c, r.fetchMainThread(ctx, c.History)
}

func (r *reconciler) carryOut(ctx context.Context, said policy.GivenCommand, c *CommandResult) error {
	// Feedback is about what the bot says by itself, without any correction.
	own, err := r.decider().complete(ctx, r.match(policy.CommandState{}), r.issue.Thread, r.issue.history(c.History.Fold()))
	if err != nil {
		return err
	}
	advice, told := policy.AdviceFor(own.Decision, r.issue.Repo.Settings), c.History.Fold()
	claim := feedback.Claim{Verdict: advice.Key.Verdict, Signature: advice.Key.Signature, DuplicateOf: advice.Key.Original}
	if claim.DuplicateOf == 0 && claim.Signature == "" && own.Bug.Original != own.Issue.Number {
		claim.DuplicateOf = own.Bug.Original // It said that this is the return of that bug.
	}
	entry := feedback.Entry{Claim: claim, Source: said.String(), Author: said.By, Explicit: said.Maintainer, SaidAt: said.At}

	switch said.Verb {
	case command.Ignore, command.Reset:
	case command.Workaround:
		said, err = r.acceptPost(ctx, said, c.Repeated)
		if err != nil {
			return err
		}
	case command.Fixed:
		if !own.ReleasesApply() {
			return command.Mistake("This repository's releases are not those of the provider at fault, so I cannot compare reporters' versions with them. A signature's `fixed_in` can say it.")
		}
		if err := r.checkFix(ctx, said, c); err != nil {
			return err
		}
	case command.Help:
		c.Answer = command.Usage
	case command.Explain:
		c.Answer = explain.Answer(r.outcome.Decision)
	case command.Catalog:
		if err := r.CanDraft(ctx, r.outcome.Decision, said.By); err != nil {
			return err
		} else if reason := r.facts.Silenced(); reason != "" {
			return command.Mistake("I may not write for this issue: " + reason + ".")
		}
		c.Draft = true
	case command.Recheck: // The refresh has read the issue again already.
		if told.Ignored {
			return command.Mistake("I was told to ignore this issue; `/dejaplan reset` undoes that.")
		}
	case command.Wrong:
		if claim.Made() {
			entry.Judgement = feedback.Disagreement
		} else if advice.Comment == "" && told.Correction == (classify.Correction{}) {
			return command.Mistake("I have not matched or linked this issue, so there is nothing to take back.")
		}
	case command.Match:
		if r.Catalog.Signature(said.Signature) == nil {
			return command.Mistake("The catalog has no signature with that id; an id is the name of a signature's file, without `.yaml`.")
		}
		entry.Judgement, entry.Missed = claim.JudgeMatch(said.Signature), said.Signature
	case command.Duplicate, command.DuplicateNote:
		named, err := r.namedOriginal(ctx, said.Number)
		if err != nil {
			return err
		}
		if named.Claim.Verdict == classify.None {
			c.UnreadOriginal = said.Number
		}
		entry.Judgement = claim.JudgeLink(own.MainThreadNumber(), said.Number, named.Claim)
		said.SameBug, said.OtherBug = entry.Judgement == feedback.Agreement, entry.Judgement == feedback.Disagreement
	default:
		return command.Mistake(said.Mistake)
	}

	if said.ChangesState() {
		// A command that a later one has superseded gets no thumbs-up, and is no feedback.
		c.History = c.History.With(said)
		now := c.History.Fold()
		now.BugReset = told.BugReset
		if now == told {
			return nil
		}
	}
	c.Accepted = c.Accepted || said.Verb != command.DuplicateNote
	if said.Verb == command.Reset && said.Scope != command.OfBug {
		c.Reset, c.Feedback = true, nil
	} else if entry.Judgement != "" {
		c.Feedback = append(c.Feedback, entry)
	}
	return nil
}

func (r *reconciler) namedOriginal(ctx context.Context, number int) (Neighbour, error) {
	switch {
	case number == r.issue.Thread.Number:
		return Neighbour{}, command.Mistake("An issue cannot repeat itself; name the original.")
	case r.outcome.Decision.IsMainThread:
		return Neighbour{}, command.Mistake("This issue is a main thread in the catalog; change that signature's `canonical` instead.")
	}
	named, err := r.State.Neighbour(ctx, number)
	if err == nil && !named.Exists {
		err = command.Mistake(fmt.Sprintf("I cannot find an issue numbered %d in this repository.", number))
	}
	return named, err
}

// refuseCircle follows maintainers' links from an issue, and fails if they lead back to
// this one. It runs inside Save, so of several links that are given at once, the one
// that would close the circle sees the others. The bot's own links need no check: it never
// links to an issue that is a duplicate, and decides again when an original becomes one.
func (r *reconciler) refuseCircle(ctx context.Context, named int) error {
	for next, passed := named, map[int]bool{}; next != 0 && !passed[next]; {
		if next == r.issue.Thread.Number {
			return command.Mistake(fmt.Sprintf("#%d was linked to this issue, so that would make a circle; `/dejaplan reset` there undoes it.", named))
		}
		neighbour, err := r.State.Neighbour(ctx, next)
		if err != nil {
			return err
		}
		passed[next], next = true, neighbour.LinkedTo
	}
	return nil
}

// recordCommand adds a command to what is known of the issue, with the response that it is owed.
func (r *reconciler) recordCommand(c *CommandResult) {
	r.issue.Commands = c.History
	if c.FromClosing() {
		return
	}
	if c.RequestID != 0 {
		switch reason := r.facts.Silenced(); { // The dashboard shows the answer.
		case !c.Speaker.Maintainer:
			c.Answer = "That needs triage rights."
		case !c.Accepted:
			c.Answer = cmp.Or(c.Answer, "A later command has superseded that.")
		case reason != "":
			c.Answer = "That is recorded, but not shown on GitHub: " + reason + "."
		}
		return
	}
	response := policy.Response{CommentID: c.CommentID, To: c.Speaker.By, Commands: fmt.Sprint(c.Commands), React: c.Accepted}
	if slices.ContainsFunc(c.Commands, func(one command.Command) bool { return one.Verb != command.DuplicateNote }) {
		response.Answer = c.Answer
	}
	r.issue.Bot.Responses = append(r.issue.Bot.Responses, c.Speaker.Gets(response, r.issue.Repo.Settings.Mode))
}
