package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	gogithub "github.com/google/go-github/v62/github"

	"github.com/dejaplan/dejaplan/internal/github"
)

// A question is something that GitHub does not document.
type question struct {
	text string
	// needed is set if Dejaplan relies on a yes.
	needed bool
	answer func(context.Context) (yes bool, _ error)
}

// ask answers each question, and fails if Dejaplan relies on something that is not so.
func (b *bug) ask(ctx context.Context) error {
	var wrong []error
	for _, q := range []question{
		{"Does a search for a resource type find it in an address such as aws_x.name?", true, b.searchSplitsAddresses},
		{"Does the query that gh makes list a merged pull request as an issue's closer?", true, b.closersIncludeMerged},
		{"Does an issue's history have each whole text, in order?", true, b.historyHasWholeTexts},
		{"Does GraphQL say whose comment was deleted?", true, b.deletionNamesAuthor},
		{`Does "workflows:" ignore letter case?`, false, b.workflowsIgnoreCase},
	} {
		yes, err := q.answer(ctx)
		if err != nil {
			return fmt.Errorf("asking %q: %w", q.text, err)
		}
		b.say("%-5s %s", map[bool]string{true: "yes", false: "no"}[yes], q.text)
		if q.needed && !yes {
			wrong = append(wrong, fmt.Errorf("the answer is no, and Dejaplan relies on a yes: %s", q.text))
		}
	}
	b.say("Not asked: what the App's setup does with a name that is taken, since that needs a browser.")
	// The scratch repository has no source to build, so a run that worked had the release.
	b.say("Each run downloaded the Action's release, by its commit. To try that on Enterprise Server, set GITHUB_API_URL.")
	return errors.Join(wrong...)
}

// searchSplitsAddresses asks about the opening post alone, since Dejaplan's comment has the type by itself.
func (b *bug) searchSplitsAddresses(ctx context.Context) (bool, error) {
	return b.finds(ctx, b.resourceType()+" in:body", b.original)
}

func (b *bug) closersIncludeMerged(ctx context.Context) (bool, error) {
	const query = `query($owner: String!, $name: String!, $number: Int!) { repository(owner: $owner, name: $name) {
		issue(number: $number) { closedByPullRequestsReferences(first: 100) { nodes { number } } } } }`
	type pull struct{ Number int }
	data, _, err := graphQL[struct {
		Repository struct {
			Issue struct{ ClosedByPullRequestsReferences struct{ Nodes []pull } }
		}
	}](ctx, b.scratch, query, map[string]any{"owner": b.owner, "name": b.name, "number": b.original.Number})
	return slices.Contains(data.Repository.Issue.ClosedByPullRequestsReferences.Nodes, pull{b.pull}), err
}

// historyHasWholeTexts checks what the review issue relies on to tell who ticked a box.
func (b *bug) historyHasWholeTexts(ctx context.Context) (bool, error) {
	issue, err := b.bot.Issue(ctx, b.original)
	if err != nil {
		return false, err
	}
	texts := []string{issue.Body, issue.Body + "\n\n- [ ] A box", issue.Body + "\n\n- [x] A box"}
	for _, text := range texts[1:] {
		if err := b.bot.EditIssue(ctx, b.original, text); err != nil {
			return false, err
		}
	}
	revisions, err := b.bot.Revisions(ctx, b.original)
	return slices.EqualFunc(revisions, texts, func(r github.Revision, text string) bool { return r.Body == text && r.By.Login == issue.User.Login }), err
}

func (b *bug) deletionNamesAuthor(ctx context.Context) (bool, error) {
	comments, err := b.bot.Comments(ctx, b.duplicate)
	if err != nil || len(comments) == 0 {
		return false, err
	}
	if err := b.bot.DeleteComment(ctx, b.duplicate, comments[len(comments)-1].ID); err != nil {
		return false, err
	}
	time.Sleep(b.poll)
	at, err := b.bot.DeletedAt(ctx, b.duplicate, github.WorkflowLogin)
	return !at.IsZero(), err
}

func (b *bug) workflowsIgnoreCase(ctx context.Context) (bool, error) {
	runs, err := b.runs(ctx)
	return slices.ContainsFunc(runs, func(r *gogithub.WorkflowRun) bool { return r.GetEvent() == string(github.WorkflowRunEvent) }), err
}
