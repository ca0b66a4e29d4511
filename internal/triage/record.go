package triage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Record stores what a delivery tells, and queues the issue if it may need work.
// It makes no call to GitHub.
func (t *Triager) Record(ctx context.Context, job store.DeliveryJob) error {
	return t.store.Tx(ctx, func(tx store.DB) error {
		delivery, err := tx.TakeDelivery(ctx, job.GUID)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if delivery.Name == github.IssuesEvent || delivery.Name == github.CommentEvent {
			return t.recordIssue(ctx, tx, delivery)
		}
		return recordInstallation(ctx, tx, delivery)
	})
}

func recordInstallation(ctx context.Context, tx store.DB, d store.Delivery) error {
	e := d.Event
	if e.Name == github.InstallationEvent && e.Action == "deleted" {
		return tx.DeleteInstallation(ctx, e.Installation.ID)
	}
	for _, repo := range slices.Concat(e.Repositories, e.Added) {
		if err := tx.SaveRepository(ctx, e.Installation.ID, repo, d.ReceivedAt); err != nil {
			return err
		}
	}
	for _, repo := range e.Removed {
		if err := tx.DeleteRepository(ctx, e.Installation.ID, repo.ID); err != nil {
			return err
		}
	}
	return nil
}

// changesIssue lists the actions whose copy of the issue is the latest of its
// second. The others carry the issue along, as it was at some point in it.
var changesIssue = []string{"edited", "closed", "reopened", "locked", "unlocked"}

func (t *Triager) recordIssue(ctx context.Context, tx store.DB, d store.Delivery) error {
	e := d.Event
	if err := tx.SaveRepository(ctx, e.Installation.ID, e.Repository, d.ReceivedAt); err != nil {
		return err
	}
	action := ""
	if e.Name == github.IssuesEvent {
		action = e.Action
	}
	ref := store.IssueRef{RepositoryID: e.Repository.ID, Number: e.Issue.Number}
	changed, err := tx.SaveIssue(ctx, ref.RepositoryID, e.Issue, store.Sighting{
		Latest: slices.Contains(changesIssue, action),
		Filed:  action == "opened" && e.Changes.OldIssue == nil,
	})
	if err != nil {
		return err
	}

	also := false
	switch {
	case action == "deleted" || action == "transferred":
		also, err = true, tx.ForgetIssue(ctx, ref)
	case action == "unlabeled" && !e.Sender.IsBot():
		err = tx.SetLabels(ctx, ref, store.Declined, e.Label.Name)
	case e.Name == github.CommentEvent && e.Comment.WrittenBy(t.app.ID):
		also, err = t.recordOwnComment(ctx, tx, ref, e)
	case e.Name == github.CommentEvent && !e.Comment.User.IsBot():
		also, err = t.recordComment(ctx, tx, ref, e)
	}
	if err != nil || !changed && !also {
		return err
	}
	cause := fmt.Sprintf("%s.%s, delivery %s", e.Name, e.Action, d.GUID)
	return tx.Enqueue(ctx, store.LiveQueue, store.ReconcileJob{IssueRef: ref, Cause: cause})
}

// isOurs goes by the author as well as the marker, which anyone can type.
func (t *Triager) isOurs(c github.Comment) bool {
	return c.WrittenBy(t.app.ID) && strings.Contains(c.Body, advice.Marker)
}

// recordOwnComment notices a comment of the bot's that the record lacks, and a
// person's deleting or rewriting the one that it has.
func (t *Triager) recordOwnComment(ctx context.Context, tx store.DB, ref store.IssueRef, e *github.Event) (recheck bool, err error) {
	if e.Action == "created" && t.isOurs(e.Comment) {
		return tx.DoubtReply(ctx, ref, e.Comment.ID)
	}
	reply, err := tx.Reply(ctx, ref)
	if err != nil || e.Sender.IsBot() {
		return false, err
	}
	// The comment may be one whose post was never answered.
	if reply.CommentID == e.Comment.ID || reply.CommentID == 0 && t.isOurs(e.Comment) {
		err = tx.OverruleReply(ctx, ref)
	}
	return false, err
}

// recordComment keeps the author's comments, which count as part of the report.
// Anyone else's is kept only as an occurrence of what it shows.
func (t *Triager) recordComment(ctx context.Context, tx store.DB, ref store.IssueRef, e *github.Event) (recheck bool, err error) {
	comment := store.Comment{Comment: e.Comment, Deleted: e.Action == "deleted"}
	byAuthor := e.Comment.User.Login == e.Issue.User.Login
	if !byAuthor {
		signatures, err := t.catalogInForce(ctx, tx)
		if err != nil {
			return false, err
		}
		repo := e.Repository.FullName
		d := classify.Match(signatures, classify.Issue{Repo: repo}, report.Parse(report.Source{Repo: repo, Body: comment.Body}))
		switch {
		case d.Verdict != classify.None:
			comment.Occurrence = new(explain.NewRecord(d, advice.Advice{}))
		case e.Action == "created":
			return false, nil
		default:
			comment.Body = "" // It may have shown something before this edit.
		}
	}
	return byAuthor, tx.SaveComment(ctx, ref, comment, store.Sighting{Latest: e.Action == "edited"})
}
