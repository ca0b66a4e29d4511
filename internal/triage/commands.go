package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// This file checks commands, and adds them to the issue's history. What they come to is up to
// [policy.Commands.Fold], and answer.go has what the bot says to them.

// A CommandResult is what became of a pending command.
type CommandResult struct {
	PendingCommand
	Speaker policy.Speaker
	// History is all that has now been said on the issue.
	History policy.Commands
	// Accepted is set if a command for the bot succeeded. Answer is Markdown.
	Accepted bool
	Answer   string
	// Reset takes back the feedback of earlier commands, and Feedback comes after that.
	Reset    bool
	Feedback []feedback.Entry
	// UnreadOriginal is an original that the command names, if it shows no error. Its thread has
	// then never been read for a fix or a workaround.
	UnreadOriginal int
	// Draft asks for a pull request that adds the bug to the catalog.
	Draft bool
	// Locate asks for the error to be looked for in the source.
	Locate bool
	// Undone is the answer to a suggestion that has been taken back, if any.
	Undone policy.GivenCommand

	// passed are the commands that have passed their checks, and before is the history without them.
	passed []command.Command
	before policy.Commands
}

// ErrStale refuses an answer to a suggestion that is no longer made.
const ErrStale command.Mistake = "That suggestion is out of date: it has been settled, or its evidence has changed."

// undo takes back the answer to a suggestion.
func (c *CommandResult) undo(id learn.SuggestionID) error {
	c.History, c.Undone = c.History.WithoutAnswer(id)
	if c.Undone.By == "" {
		return command.Mistake("There is nothing to undo: that answer has been undone, or a later command has replaced it.")
	}
	c.Accepted = true
	return nil
}

// refuse answers with a mistake, after which nothing in the comment takes effect.
func (c *CommandResult) refuse(mistake string) {
	*c = CommandResult{PendingCommand: c.PendingCommand, Speaker: c.Speaker, History: c.before, Answer: mistake, before: c.before}
}

// refuseIfMistake refuses for a [command.Mistake], and returns any other error.
func (c *CommandResult) refuseIfMistake(err error) error {
	mistake, ok := errors.AsType[command.Mistake](err)
	if !ok {
		return err
	}
	c.refuse(string(mistake))
	return nil
}

// permitted returns those of a comment's commands that its author may give. "Duplicate
// of #N" on an issue whose text is about something else is left out, and costs no call.
func (e *examiner) permitted(ctx context.Context, p PendingCommand) (policy.Speaker, []command.Command, error) {
	commands := slices.DeleteFunc(slices.Clone(p.Commands), func(c command.Command) bool {
		return c.Verb == command.DuplicateNote && !e.match(policy.CommandState{}).Verdict.IsReport()
	})
	if e.replaying && p.RequestID != 0 {
		return policy.Speaker{By: p.Author.Login, Maintainer: true}, commands, nil // A tick is on record only if it was a maintainer's.
	}
	speaker, asked := e.speakers[p.Author.Login]
	if !asked && len(commands) > 0 {
		maintains, err := e.ask.CanTriage(ctx, e.issue.Source.Repo, p.Author.Login)
		if err != nil {
			return speaker, nil, fmt.Errorf("asking for the rights of %s: %w", p.Author.Login, err)
		}
		speaker = policy.Speaker{By: p.Author.Login, Maintainer: maintains}
		e.speakers[speaker.By] = speaker
	}
	isAuthor := p.Author.Is(e.issue.Author)
	return speaker, slices.DeleteFunc(commands, func(c command.Command) bool { return !speaker.MayGive(c.Verb, isAuthor) }), nil
}

// check works out what a pending command would come to. It changes nothing.
func (e *examiner) check(ctx context.Context, p PendingCommand) (*CommandResult, error) {
	speaker, commands, err := e.permitted(ctx, p)
	if err != nil {
		return nil, err
	}
	c := &CommandResult{PendingCommand: p, Speaker: speaker, History: e.issue.Commands, before: e.issue.Commands}
	if p.FromClosing() {
		// A closing replaces the one before. If it is refused, the next run tries it again.
		c.before = e.issue.Commands.WithoutClosing()
		c.History = c.before
		c.History.ClosedAsDuplicateAt = p.SaidAt
	}
	for _, one := range commands {
		given := policy.GivenCommand{Command: one, Speaker: speaker, At: p.SaidAt, CommentID: p.CommentID, RequestID: p.RequestID, Closing: p.FromClosing()}
		err := e.checkOne(ctx, given, c)
		if _, mistake := errors.AsType[command.Mistake](err); mistake && one.Verb == command.DuplicateNote {
			continue // It is not addressed to the bot, so a mistake in it gets no answer.
		}
		if err != nil {
			return c, c.refuseIfMistake(err)
		}
		c.passed = append(c.passed, one)
	}
	if len(commands) == 0 {
		return c, nil
	}
	return c, e.fetchMainThread(ctx, c.History)
}

// checkOne adds one command to a result, unless it is a mistake.
func (e *examiner) checkOne(ctx context.Context, given policy.GivenCommand, c *CommandResult) error {
	if given.Verb == command.Undo {
		return c.undo(given.Suggestion)
	}
	if given.Suggestion != "" && !e.replaying {
		if _, stands := e.decided.Suggested(given.Suggestion); !stands {
			return ErrStale
		}
	}
	state := c.History.Fold()
	own, err := e.uncorrected(ctx, state)
	if err != nil {
		return err
	}
	entry := feedback.Entry{Claim: own.claim(), Kind: feedback.Command, Source: given.String(), Author: given.By, Explicit: given.Maintainer, SaidAt: given.At}
	if given.Closing {
		entry.Kind = feedback.Closing
	}

	switch given.Verb {
	case command.Ignore, command.Reset, command.Help, command.Explain, command.Locate, command.Catalog, command.Dismiss:
	case command.Workaround:
		given, err = e.acceptPost(ctx, given)
		if err != nil {
			return err
		}
	case command.Fixed:
		if !own.ReleasesApply() {
			return command.Mistake("This repository's releases are not those of the provider at fault, so I cannot compare reporters' versions with them. A known bug's `fixed_in` can say it.")
		}
	case command.Recheck: // The refresh has read the issue again already.
		if state.Ignored {
			return command.Mistake("I was told to ignore this issue; `/dejaplan reset` undoes that.")
		}
	case command.Wrong:
		if entry.Made() {
			entry.Judgement = feedback.Disagreement
		} else if e.issue.Repo.Settings.Advise(own.Decision).Comment == "" && !state.HasCorrection() {
			return command.Mistake("I have not matched or linked this issue, so there is nothing to take back.")
		}
	case command.Match:
		if e.decider.Catalog.Signature(given.Signature) == nil {
			return command.Mistake("No known bug has that id; an id is the name of a known bug's file, without `.yaml`.")
		}
		entry.Judgement, entry.Missed = entry.JudgeMatch(given.Signature), given.Signature
	case command.Duplicate, command.DuplicateNote:
		named, err := e.namedOriginal(ctx, given, state)
		if err != nil {
			return err
		}
		if !named.Claim.Verdict.IsReport() {
			c.UnreadOriginal = given.Number
		}
		given, entry.Judgement = own.judge(given, named)
	default:
		return command.Mistake(given.Mistake)
	}
	c.add(given, entry)
	if given.Verb == command.Fixed || given.Verb == command.Reset {
		return e.judgeLinksAfter(ctx, given, c)
	}
	return nil
}

// uncorrected returns what the bot says by itself, which is what feedback is about. Of the
// commands, only the bug's fix and workaround count.
func (e *examiner) uncorrected(ctx context.Context, commands policy.CommandState) (Decided, error) {
	return e.decider.complete(ctx, e.match(policy.CommandState{}), e.issue.Thread, e.issue.history(commands))
}

// judge says whether a link to some issue agrees with what the bot decided by itself.
func (d Decided) judge(link policy.GivenCommand, named Neighbour) (policy.GivenCommand, feedback.Judgement) {
	judgement := d.claim().JudgeLink(d.MainThreadNumber(), link.Number, named.Claim)
	link.SameBug = judgement == feedback.Agreement
	link.OtherBug = judgement == feedback.Disagreement
	return link, judgement
}

// judgeAfter judges a link that follows some commands.
func (e *examiner) judgeAfter(ctx context.Context, earlier policy.Commands, link policy.GivenCommand) (policy.GivenCommand, error) {
	own, err := e.uncorrected(ctx, earlier.Fold())
	if err != nil {
		return link, err
	}
	named, err := e.others.Neighbour(ctx, link.Number)
	if err != nil {
		return link, fmt.Errorf("looking up #%d: %w", link.Number, err)
	}
	link, _ = own.judge(link, named)
	return link, nil
}

// judgeLinksAfter judges again any link that was said after a change of the fix, but arrived before it.
// The fix tells whether the issue is a regression, and so whether the link agrees with the bot.
func (e *examiner) judgeLinksAfter(ctx context.Context, change policy.GivenCommand, c *CommandResult) error {
	for n, link := range c.History.Given {
		if link.Number == 0 || change.RequestID != 0 || link.Compare(change) <= 0 { // The dashboard's commands are never late.
			continue
		}
		judged, err := e.judgeAfter(ctx, c.History.Before(link), link)
		if err != nil {
			return err
		}
		c.History.Given[n] = judged
	}
	return nil
}

// add adds a command that has passed its checks, with the feedback that it gives.
func (c *CommandResult) add(given policy.GivenCommand, entry feedback.Entry) {
	if given.ChangesState() {
		before := c.History.Fold()
		c.History = c.History.With(given)
		after := c.History.Fold()
		after.BugReset = before.BugReset
		if after == before && given.Verb != command.Dismiss {
			return // A later command has superseded it, so it gets no thumbs-up, and is no feedback.
		}
	}
	if given.Verb != command.DuplicateNote {
		c.Accepted = true
	}
	if given.Verb == command.Reset && given.Scope != command.OfBug {
		c.Reset, c.Feedback = true, nil
	} else if entry.Judgement != "" {
		c.Feedback = append(c.Feedback, entry)
	}
}

// claim returns what the bot tells the reporter that the issue is.
func (d Decided) claim() feedback.Claim {
	claim := feedback.ClaimOf(d.Decision)
	if !claim.Made() && d.Bug.Original != d.Issue.Number {
		claim.DuplicateOf = d.Bug.Original // It says that this is the return of that bug.
	}
	return claim
}

// namedOriginal returns the issue that a link names, unless it is a mistake.
func (e *examiner) namedOriginal(ctx context.Context, link policy.GivenCommand, state policy.CommandState) (Neighbour, error) {
	number := link.Number
	switch {
	case number == e.issue.Thread.Number:
		return Neighbour{}, command.Mistake("An issue cannot repeat itself; name the original.")
	case e.decided.IsMainThread:
		return Neighbour{}, command.Mistake("A known bug is tracked in this issue; change `canonical` in its file instead.")
	}
	named, err := e.others.Neighbour(ctx, number)
	if err != nil {
		return named, fmt.Errorf("looking up #%d: %w", number, err)
	}
	if !named.Exists {
		return named, command.Mistake(fmt.Sprintf("I cannot find an issue numbered %d in this repository.", number))
	}
	if link.Maintainer {
		return named, nil
	}
	own, err := e.uncorrected(ctx, state) // The named issue is a candidate by now.
	if err != nil {
		return named, err
	}
	hasComment := e.issue.Repo.Settings.Advise(own.Decision).Comment != ""
	if !hasComment || !slices.Contains(own.Similar, cmp.Or(named.Claim.DuplicateOf, number)) {
		return named, command.Mistake("An issue's author can only name one that I said may be related.")
	}
	return named, nil
}

// acceptPost records how the post that a workaround's command names reads now.
func (e *examiner) acceptPost(ctx context.Context, given policy.GivenCommand) (policy.GivenCommand, error) {
	if given.Post == (learn.PostID{}) {
		return given, nil
	}
	issue := github.IssueName{Repo: e.issue.Source.Repo, Number: given.Post.Issue}
	post, err := e.ask.Post(ctx, issue, given.Post.Comment, given.At)
	// The maintainer may have been shown a copy from before an edit whose delivery is late.
	unseen := given.Suggestion != "" && given.Suggestion != learn.WorkaroundAt(given.Text, learn.Digest(post.Text)).ID()
	switch {
	case err != nil:
		return given, fmt.Errorf("reading the workaround: %w", err)
	case e.replaying && (post.Text == "" || post.Changed || unseen):
		return given.Withdraw(), nil
	case unseen:
		return given, ErrStale
	case post.Text == "":
		return given, command.Mistake("I cannot find a comment or an issue at that address. It may be deleted or hidden.")
	case post.Changed:
		return given, command.Mistake("That post has been edited since. Read it again, and repeat the command if it is still right.")
	}
	given.Accepted = policy.PostVersion{Digest: policy.Digest(post.Text), UpdatedAt: post.UpdatedAt}
	return given, nil
}

// fetchMainThread makes sure that the main thread of the issue's bug is a candidate,
// since the advice depends on whether that thread is open.
func (e *examiner) fetchMainThread(ctx context.Context, commands policy.Commands) error {
	number := e.match(commands.Fold()).MainThreadNumber()
	if number == 0 {
		return nil
	}
	if _, err := e.others.Neighbour(ctx, number); err != nil {
		return fmt.Errorf("looking up the main thread, #%d: %w", number, err)
	}
	return nil
}

// take makes a result's history the issue's, unless that would close a circle of links.
func (e *examiner) take(ctx context.Context, c *CommandResult) error {
	circle, err := e.makesCircle(ctx, c.History)
	if err != nil {
		return err
	}
	if circle {
		named := c.History.Fold().Correction.DuplicateOf
		c.refuse(fmt.Sprintf("#%d was linked to this issue, so that would make a circle; `/dejaplan reset` there undoes it.", named))
		// A closing had replaced an earlier link, which may make a circle too by now.
		circle, err = e.makesCircle(ctx, c.History)
		if err != nil {
			return err
		}
	}
	if circle {
		c.History = c.History.WithoutLinks()
	}
	e.issue.Commands = c.History
	e.issue.Pending = slices.DeleteFunc(slices.Clone(e.issue.Pending), func(p PendingCommand) bool {
		return p.CommentID == c.CommentID && p.RequestID == c.RequestID
	})
	return nil
}

// makesCircle reports whether some commands name a new original, from which maintainers' links lead
// back to this issue. The reconciler asks under the repository's lock, so of several links that are
// given at once, the one that would close the circle sees the others. The bot's own links need no
// check: it never links to a duplicate, and decides again when an original becomes one.
func (e *examiner) makesCircle(ctx context.Context, commands policy.Commands) (bool, error) {
	next := commands.Fold().Correction.DuplicateOf
	if next == e.issue.Commands.Fold().Correction.DuplicateOf {
		return false, nil
	}
	for passed := map[int]bool{}; next != 0 && !passed[next]; {
		if next == e.issue.Thread.Number {
			return true, nil
		}
		neighbour, err := e.others.Neighbour(ctx, next)
		if err != nil {
			return false, fmt.Errorf("following the link to #%d: %w", next, err)
		}
		passed[next] = true
		next = neighbour.LinkedTo
	}
	return false, nil
}
