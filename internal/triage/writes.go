package triage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
)

// write makes one of the plan's writes.
func (v *visit) write(ctx context.Context, w write) error {
	var a pace.Attempt
	switch w.kind {
	case store.PostComment:
		a = v.postComment(w.body)
	case store.EditComment:
		a = v.editComment(w.commentID, w.body)
	case store.DeleteComment:
		a.Send = func(ctx context.Context) error { return v.github().DeleteComment(ctx, v.issue.Name(), w.commentID) }
	case store.AddLabels:
		if err := v.createLabels(ctx, w.labels); err != nil {
			return err
		}
		a = pace.Attempt{Intend: v.mark(store.Adding, w.labels), Done: v.mark(store.Ours, w.labels), Refused: v.mark("", w.labels)}
		a.Send = func(ctx context.Context) error { return v.github().AddLabels(ctx, v.issue.Name(), w.labels) }
	case store.RemoveLabel:
		a = pace.Attempt{Intend: v.mark(store.Removing, w.labels), Done: v.mark("", w.labels), Refused: v.mark(store.Ours, w.labels)}
		a.Send = func(ctx context.Context) error { return v.github().RemoveLabel(ctx, v.issue.Name(), w.labels[0]) }
	case store.Answer:
		a = v.answer(w.commentID, w.body)
	case store.React:
		a.Send = func(ctx context.Context) error { return v.github().React(ctx, v.issue.Name(), w.commentID) }
		a.Done = func(ctx context.Context, tx store.DB) error { return tx.SetResponse(ctx, w.commentID, false, "") }
	default:
		return fmt.Errorf("%s is not a write to an issue", w.kind)
	}

	detail := w.body + strings.Join(w.labels, ", ")
	if detail == "" {
		detail = fmt.Sprint("comment ", w.commentID)
	}
	a.Action = store.Action{Number: v.ref.Number, Kind: w.kind, Detail: detail, Cause: v.job.Cause}
	a.Backfill = v.backfill()
	return v.pacer.Perform(ctx, v.db, v.issue.Repository, a)
}

func (v *visit) mark(state store.LabelState, labels []string) pace.Step {
	return func(ctx context.Context, tx store.DB) error { return tx.SetLabels(ctx, v.ref, state, labels...) }
}

// keep records a reply as it is by the time the step is taken.
func (v *visit) keep(reply *store.Reply) pace.Step {
	return func(ctx context.Context, tx store.DB) error { return tx.SaveReply(ctx, v.ref, *reply) }
}

func (v *visit) postComment(body string) pace.Attempt {
	before, intended := v.reply, v.reply
	intended.Unanswered, intended.UnsureUntil = before.Unanswered+1, time.Now().Add(v.settle)
	// An earlier post that got no answer may yet land beside this one.
	after := store.Reply{Body: body, Unanswered: before.Unanswered, UnsureUntil: intended.UnsureUntil}
	return pace.Attempt{Intend: v.keep(&intended), Done: v.keep(&after), Refused: v.keep(&before), Send: func(ctx context.Context) error {
		posted, err := v.github().PostComment(ctx, v.issue.Name(), body)
		after.CommentID = posted.ID
		return err
	}}
}

func (v *visit) editComment(id int64, body string) pace.Attempt {
	before, intended, after := v.reply, v.reply, v.reply
	intended.Body, after.Body = "", body
	return pace.Attempt{Intend: v.keep(&intended), Done: v.keep(&after), Refused: v.keep(&before), Send: func(ctx context.Context) error {
		return v.github().EditComment(ctx, v.issue.Name(), id, body)
	}}
}

// answer is struck off before it is posted: one that is lost is better than two.
func (v *visit) answer(commentID int64, body string) pace.Attempt {
	react := slices.ContainsFunc(v.orders, func(o store.Order) bool { return o.CommentID == commentID && o.React })
	owe := func(answer string) pace.Step {
		return func(ctx context.Context, tx store.DB) error { return tx.SetResponse(ctx, commentID, react, answer) }
	}
	return pace.Attempt{Intend: owe(""), Refused: owe(body), Send: func(ctx context.Context) error {
		_, err := v.github().PostComment(ctx, v.issue.Name(), body)
		return err
	}}
}

// createLabels creates the default labels that the repository lacks. GitHub
// would do that too when they are added, but grey and unexplained.
func (v *visit) createLabels(ctx context.Context, names []string) error {
	repo := v.issue.Repository
	known, err := v.db.KnownLabels(ctx, repo.ID)
	if err != nil {
		return err
	}
	for _, name := range names {
		look, isDefault := advice.Label(name).Look()
		if !isDefault || slices.Contains(known, name) {
			continue
		}
		if err := v.pacer.AwaitTurn(ctx, v.db, repo, v.backfill()); err != nil {
			return err
		}
		exists, err := v.github().HasLabel(ctx, repo.Name, name)
		if err == nil && !exists {
			err = v.pacer.Perform(ctx, v.db, repo, pace.Attempt{
				Action: store.Action{Number: v.ref.Number, Kind: store.CreateLabel, Detail: name, Cause: v.job.Cause},
				Send: func(ctx context.Context) error {
					return v.github().CreateLabel(ctx, repo.Name, name, look.Colour, look.Description)
				},
			})
		}
		// A label that cannot be made pretty is still worth adding.
		if _, refused := errors.AsType[*github.Error](err); err != nil && !refused {
			return err
		}
		if err := v.db.AddKnownLabel(ctx, repo.ID, name); err != nil {
			return err
		}
	}
	return nil
}
