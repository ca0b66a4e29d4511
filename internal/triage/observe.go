package triage

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// observe corrects the stored issue and the record of its labels and comment
// from GitHub. Deliveries can be late or lost, so no write is made without it.
func (v *visit) observe(ctx context.Context) error {
	live, err := v.github().Issue(ctx, v.issue.Name())
	if err != nil {
		return err
	}
	changed, err := v.db.SaveIssue(ctx, v.ref.RepositoryID, live, store.Sighting{Latest: true})
	if err == nil && changed {
		err = v.decide(ctx)
	}
	if err != nil {
		return err
	}
	if err := v.observeMainThread(ctx); err != nil {
		return err
	}
	if err := v.observeLabels(ctx, live.Labels); err != nil {
		return err
	}

	posting := v.reply.CommentID == 0 && len(v.planComment()) > 0
	uncommented := live.Comments != nil && *live.Comments == 0
	if v.reply.Unanswered > 0 || posting && !uncommented {
		return v.observeComments(ctx)
	}
	return nil
}

// observeMainThread fetches a main thread that is not stored yet, since the
// advice depends on whether it is open.
func (v *visit) observeMainThread(ctx context.Context) error {
	main := v.decision.MainThread
	if main == nil || !main.CreatedAt.IsZero() {
		return nil
	}
	ref := store.IssueRef{RepositoryID: v.ref.RepositoryID, Number: main.Number}
	if _, asked := v.unfindable.Load(ref); asked {
		return nil
	}
	thread, err := v.github().Issue(ctx, github.IssueName{Repo: v.issue.Source.Repo, Number: main.Number})
	if _, refused := errors.AsType[*github.Error](err); refused || err == nil && thread.PullRequest != nil {
		v.unfindable.Store(ref, true)
		return nil
	} else if err != nil {
		return err
	}
	err = v.db.Tx(ctx, func(tx store.DB) error {
		if _, err := tx.SaveIssue(ctx, ref.RepositoryID, thread, store.Sighting{Latest: true}); err != nil {
			return err
		}
		return tx.Enqueue(ctx, store.BulkQueue, store.ReconcileJob{IssueRef: ref, Cause: v.cause})
	})
	if err != nil {
		return err
	}
	return v.decide(ctx)
}

func (v *visit) observeLabels(ctx context.Context, live []github.Label) error {
	var names []string
	for name := range v.labels {
		names = append(names, name)
	}
	for _, label := range v.want.Labels {
		names = append(names, strings.ToLower(string(label)))
	}
	for _, name := range names {
		present := slices.ContainsFunc(live, func(l github.Label) bool { return strings.EqualFold(l.Name, name) })
		if state := labelSeen(v.labels[name], present); state != v.labels[name] {
			if err := v.db.SetLabels(ctx, v.ref, state, name); err != nil {
				return err
			}
			v.labels[name] = state
		}
	}
	return nil
}

// observeComments looks for comments of the bot's that the record lacks.
func (v *visit) observeComments(ctx context.Context) error {
	comments, err := v.github().Comments(ctx, v.issue.Name())
	if err != nil {
		return err
	}
	ours := slices.DeleteFunc(comments, func(c github.Comment) bool { return !v.isOurs(c) })

	reply := v.reply
	if reply.CommentID != 0 && !slices.ContainsFunc(ours, func(c github.Comment) bool { return c.ID == reply.CommentID }) {
		reply.Overruled = true
	}
	if len(ours) > 0 && !reply.Overruled {
		if reply.CommentID == 0 {
			reply.Unanswered = max(reply.Unanswered-1, 0)
		}
		reply.CommentID, reply.Body = ours[0].ID, ours[0].Body
		for _, c := range ours[1:] {
			v.strays = append(v.strays, c.ID)
		}
	}
	switch {
	case len(v.strays) > 0:
		reply.Unanswered = max(reply.Unanswered, 1) // Look once more after deleting them.
	case v.settled() && (reply.CommentID != 0 || len(v.planComment()) == 0):
		reply.Unanswered = 0
	}
	return v.saveReply(ctx, v.db.DB, reply)
}

func (v *visit) saveReply(ctx context.Context, db store.DB, reply store.Reply) error {
	v.reply = reply
	return db.SaveReply(ctx, v.ref, reply)
}
