package triage

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// perform makes one write. The intent is committed first, with the entry in the
// action log, so that whoever comes after a crash knows what may have happened.
func (v *visit) perform(ctx context.Context, w write) error {
	action := store.Action{Kind: w.kind, Detail: w.detail(), Cause: v.cause}
	before := v.reply
	var id int64
	err := v.db.Tx(ctx, func(tx store.DB) (err error) {
		if id, err = tx.BeginAction(ctx, v.issue, action, v.config.Pace); err != nil {
			return err
		}
		return v.recordIntent(ctx, tx, w)
	})
	if err != nil {
		return err
	}

	failure := v.send(ctx, &w)
	if action.Outcome = outcomeOf(failure); failure != nil {
		action.Error = failure.Error()
	}
	v.writes.WithLabelValues(string(w.kind), string(action.Outcome)).Inc()
	v.log.Info("write", "issue", v.issue.Name().String(), "kind", w.kind, "outcome", action.Outcome, "cause", v.cause)
	if w.kind == store.EditComment && github.Missing(failure) {
		before.Overruled, failure = true, nil // Someone deleted it.
	}

	// The outcome is worth recording even if the job's time is up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	return errors.Join(failure, v.db.Tx(ctx, func(tx store.DB) error {
		if err := tx.EndAction(ctx, id, action, v.config.Pace); err != nil {
			return err
		}
		switch action.Outcome {
		case store.Done:
			return v.recordDone(ctx, tx, w, before)
		case store.Refused:
			return v.recordRefused(ctx, tx, w, before)
		default:
			return nil // The intent stands until a look at the issue settles it.
		}
	}))
}

func outcomeOf(err error) store.Outcome {
	_, refused := errors.AsType[*github.Error](err)
	_, limited := errors.AsType[*github.RateLimitError](err)
	switch {
	case err == nil:
		return store.Done
	case refused || limited:
		return store.Refused
	}
	return store.Unknown
}

func (w write) detail() string {
	if w.kind == store.DeleteComment {
		return strconv.FormatInt(w.commentID, 10)
	}
	return w.body + strings.Join(w.labels, ", ")
}

func (v *visit) recordIntent(ctx context.Context, tx store.DB, w write) error {
	reply := v.reply
	switch w.kind {
	case store.PostComment:
		reply.Unanswered, reply.UnsureUntil = reply.Unanswered+1, time.Now().Add(v.config.Settle)
	case store.EditComment:
		reply.Body = ""
	case store.AddLabels:
		return tx.SetLabels(ctx, v.ref, store.Adding, w.labels...)
	case store.RemoveLabel:
		return tx.SetLabels(ctx, v.ref, store.Removing, w.labels...)
	case store.DeleteComment:
	}
	return v.saveReply(ctx, tx, reply)
}

// send makes the call, and fills in the id of a new comment.
func (v *visit) send(ctx context.Context, w *write) error {
	client, name := v.github(), v.issue.Name()
	switch w.kind {
	case store.PostComment:
		comment, err := client.PostComment(ctx, name, w.body)
		w.commentID = comment.ID
		return err
	case store.EditComment:
		return client.EditComment(ctx, name, w.commentID, w.body)
	case store.DeleteComment:
		return client.DeleteComment(ctx, name, w.commentID)
	case store.AddLabels:
		return client.AddLabels(ctx, name, w.labels)
	case store.RemoveLabel:
		return client.RemoveLabel(ctx, name, w.labels[0])
	}
	return errors.New("unknown kind of write: " + string(w.kind))
}

// recordRefused takes an intent back.
func (v *visit) recordRefused(ctx context.Context, tx store.DB, w write, reply store.Reply) error {
	switch w.kind {
	case store.AddLabels:
		return tx.SetLabels(ctx, v.ref, "", w.labels...)
	case store.RemoveLabel:
		return tx.SetLabels(ctx, v.ref, store.Ours, w.labels...)
	default:
		return v.saveReply(ctx, tx, reply)
	}
}

// recordDone records a write's effect on the reply as it was before the intent.
func (v *visit) recordDone(ctx context.Context, tx store.DB, w write, reply store.Reply) error {
	switch w.kind {
	case store.PostComment, store.EditComment:
		// An earlier post that got no answer may yet land beside this one.
		reply.CommentID, reply.Body, reply.UnsureUntil = w.commentID, w.body, v.reply.UnsureUntil
		return v.saveReply(ctx, tx, reply)
	case store.AddLabels:
		return tx.SetLabels(ctx, v.ref, store.Ours, w.labels...)
	case store.RemoveLabel:
		return tx.SetLabels(ctx, v.ref, "", w.labels...)
	default:
		return nil
	}
}
