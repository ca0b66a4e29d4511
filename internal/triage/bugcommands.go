package triage

import (
	"context"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// This file checks the two commands that are for a whole bug, "fixed" and "workaround".

// acceptPost records how the post that a workaround's command names reads now.
func (r *reconciler) acceptPost(ctx context.Context, said policy.GivenCommand, repeated bool) (policy.GivenCommand, error) {
	if said.Post == (learn.PostID{}) {
		return said, nil
	}
	issue := github.IssueName{Repo: r.issue.Source.Repo, Number: said.Post.Issue}
	post, err := r.GitHub.Post(ctx, issue, said.Post.Comment, said.At)
	switch {
	case err != nil:
		return said, fmt.Errorf("reading the workaround: %w", err)
	case repeated && (post.Text == "" || post.Changed):
		return said.Withdraw(), nil
	case post.Text == "":
		return said, command.Mistake("I cannot find a comment or an issue at that address. It may be deleted or hidden.")
	case post.Changed:
		return said, command.Mistake("That post has been edited since. Read it again, and repeat the command if it is still right.")
	}
	said.Accepted = policy.PostVersion{Digest: policy.Digest(post.Text), UpdatedAt: post.UpdatedAt}
	return said, nil
}

// NotReleasedYet is in the answer to a command whose version is not released. After a release, the
// Action searches for these words.
const NotReleasedYet = "nobody is sent to it until it is published"

// checkFix tells a maintainer if reporters will not hear what they said. The command counts all
// the same, since the release may be about to come out.
func (r *reconciler) checkFix(ctx context.Context, said policy.GivenCommand, c *CommandResult) error {
	if said.Text == command.None {
		return nil
	}
	named := said.Versions()
	bug := learn.Evidence{
		Thread: learn.Thread{Number: r.issue.Thread.Number, CreatedAt: r.issue.Thread.CreatedAt},
		Notes:  []learn.Note{{Kind: learn.FixedCommand, Versions: named}},
	}
	evidence, err := r.State.Evidence(ctx, bug)
	if err != nil {
		return fmt.Errorf("listing the releases: %w", err)
	}
	bug.Releases = evidence.Releases
	if missing := slices.DeleteFunc(slices.Clone(named), bug.Existing(named).Has); len(missing) > 0 {
		c.Answer = fmt.Sprintf("I know of no release %s, so %s. If you meant another, give the command again.", missing, NotReleasedYet)
	}
	return nil
}
