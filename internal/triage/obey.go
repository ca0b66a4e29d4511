package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

const mayNotWrite = "I may not write for this issue: writes are stopped, the repository is archived or in observe mode, or the issue is locked."

// An effect is what a comment's commands come to. It is stored whole or, after a
// mistake in any of them, not at all.
type effect struct {
	order      store.Order
	maintainer bool

	correction store.Correction
	feedback   []store.Feedback
	// accepted is set once a command that is addressed to the bot has succeeded.
	accepted bool
	// ask has the advice applied; hush keeps the bot from saying what a
	// maintainer has just said.
	ask, hush bool
	// withdraw takes back the feedback of earlier commands.
	withdraw bool
	answer   string
	proposal *store.ProposeJob
}

// obey carries out the commands on the issue, in the order they were given.
func (v *visit) obey(ctx context.Context) error {
	for _, order := range slices.Clone(v.orders) {
		if order.Commands == nil {
			continue
		}
		if err := pace.AwaitLimit(v.issue.Repository); err != nil {
			return err
		}
		e, err := v.effectOf(ctx, order)
		if m, ok := errors.AsType[command.Mistake](err); ok {
			e = effect{order: order, maintainer: e.maintainer, correction: v.issue.Correction, answer: string(m)}
		} else if err != nil {
			return err
		}
		if err := v.db.Tx(ctx, func(tx store.DB) error { return v.commit(ctx, tx, e) }); err != nil {
			return err
		}
		if err := v.decide(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (v *visit) effectOf(ctx context.Context, order store.Order) (e effect, err error) {
	e = effect{order: order, correction: v.issue.Correction}
	// "Duplicate of" on an issue that is about something else is not worth a call.
	commands := slices.DeleteFunc(slices.Clone(order.Commands), func(c command.Command) bool {
		return c.Verb == command.DuplicateNote && v.decision.Verdict == classify.None
	})
	if len(commands) == 0 {
		return e, nil
	}
	if e.maintainer, err = v.github().CanTriage(ctx, v.issue.Repository.Name, order.Author); err != nil {
		return e, err
	}
	for _, c := range commands {
		// An author cannot overrule a maintainer.
		authorMay := c.Verb == command.Recheck || c.Verb == command.Wrong && !e.correction.ByMaintainer
		if !e.maintainer && (order.Author != v.issue.Author || !authorMay) {
			continue
		}
		err := v.carryOut(ctx, c, &e)
		if _, isMistake := errors.AsType[command.Mistake](err); c.Verb == command.DuplicateNote && isMistake {
			continue
		} else if err != nil {
			return e, err
		}
		e.accepted = e.accepted || c.Verb != command.DuplicateNote
	}
	return e, nil
}

func (v *visit) carryOut(ctx context.Context, c command.Command, e *effect) error {
	claim, err := v.db.Claim(ctx, v.ref)
	if err != nil {
		return err
	}
	feedback := store.Feedback{Claim: claim, Source: c.String(), Author: e.order.Author, Explicit: e.maintainer, SaidAt: e.order.SaidAt}

	switch c.Verb {
	case command.Help:
		e.answer = command.Usage
	case command.Explain:
		e.answer = explain.Markdown(v.decision)
	case command.Ignore:
		e.correction.Ignored, e.correction.ByMaintainer, e.ask = true, true, false
	case command.Reset:
		e.correction, e.feedback = store.Correction{CommentID: e.correction.CommentID, SaidAt: e.correction.SaidAt}, nil
		// On the dashboard this is an undo button, which must not make a first write.
		e.ask, e.withdraw = e.order.RequestID == 0 || v.touched(), true
	case command.Catalog:
		return v.askForDraft(ctx, e)
	case command.Recheck:
		return v.recheck(ctx, e)
	case command.Wrong:
		if !claim.Made() && e.correction.Correction == (classify.Correction{}) {
			return command.Mistake("I have not matched or linked this issue, so there is nothing to take back.")
		}
		if claim.Made() {
			feedback.Judgement = store.Disagreement
		}
		e.correct(classify.Correction{Wrong: true}, feedback)
		e.ask = e.ask && v.touched() // With nothing to take back, nothing is written.
	case command.Match:
		return v.match(ctx, c, e, feedback)
	case command.Duplicate, command.DuplicateNote:
		return v.duplicate(ctx, c, e, feedback)
	default:
		return command.Mistake(c.Mistake)
	}
	return nil
}

func (e *effect) correct(c classify.Correction, f store.Feedback) {
	e.correction.Correction, e.correction.ByMaintainer, e.ask = c, e.maintainer, e.maintainer
	if f.Judgement != "" {
		e.feedback = append(e.feedback, f)
	}
}

// recheck reads the issue and its comments again, in case a delivery was lost.
func (v *visit) recheck(ctx context.Context, e *effect) error {
	if e.correction.Ignored {
		return command.Mistake("I was told to ignore this issue; `/dejaplan reset` undoes that.")
	}
	e.ask = e.maintainer
	if _, err := v.fetch(ctx); err != nil || v.issue.Gone {
		return err
	}
	return v.observeComments(ctx)
}

func (v *visit) match(ctx context.Context, c command.Command, e *effect, feedback store.Feedback) error {
	signatures, err := v.catalogs.InForce(ctx, v.db.DB)
	if err != nil {
		return err
	}
	if signatures.Signature(c.Signature) == nil {
		return command.Mistake("The catalog has no signature with that id; an id is the name of a signature's file, without `.yaml`.")
	}
	feedback.Judgement, feedback.Missed = judgeMatch(feedback.Claim, c.Signature), c.Signature
	e.correct(classify.Correction{Signature: c.Signature}, feedback)
	return nil
}

func (v *visit) duplicate(ctx context.Context, c command.Command, e *effect, feedback store.Feedback) error {
	if c.Number == v.ref.Number {
		return command.Mistake("An issue cannot repeat itself; name the original.")
	}
	if v.decision.IsMainThread {
		return command.Mistake("This issue is a main thread in the catalog; change that signature's `canonical` instead.")
	}
	named, err := v.neighbour(ctx, c.Number)
	if err != nil {
		return err
	}
	if named.Gone {
		return command.Mistake(fmt.Sprintf("I cannot find an issue numbered %d in this repository.", c.Number))
	}
	record, err := v.db.Decision(ctx, named.Ref)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	original := *cmp.Or(record.DuplicateOf, &c.Number)
	if named.Correction.DuplicateOf != 0 && (original == v.ref.Number || named.Correction.DuplicateOf == v.ref.Number) {
		return command.Mistake(fmt.Sprintf("#%d was linked to this issue, so that would make a circle; `/dejaplan reset` there undoes it.", c.Number))
	}

	feedback.Judgement = judgeLink(feedback.Claim, v.decision.MainThreadNumber(), c.Number, original)
	if record.Signature != nil && *record.Signature == feedback.Claim.Signature && record.Verdict != classify.Regression && feedback.Claim.Verdict != classify.Regression {
		feedback.Judgement = store.Agreement // Another report of the same bug.
	}
	told := e.correction.Correction
	// A link to another bug's thread also says that the signature was wrong.
	told.DuplicateOf, told.Wrong = c.Number, told.Wrong || feedback.Judgement == store.Disagreement && told.Signature == ""
	if c.Verb == command.Duplicate {
		e.correct(told, feedback)
		return nil
	}
	e.feedback, e.correction.ByMaintainer = append(e.feedback, feedback), true
	if feedback.Judgement != store.Agreement || e.correction.Correction != (classify.Correction{}) {
		e.correction.Correction, e.hush = told, true
	}
	return nil
}

func (v *visit) commit(ctx context.Context, tx store.DB, e effect) error {
	var errs []error
	if e.proposal != nil {
		errs = append(errs, tx.Enqueue(ctx, store.BulkQueue, *e.proposal))
	}
	if e.withdraw {
		errs = append(errs, tx.WithdrawFeedback(ctx, v.ref))
	}
	for _, f := range e.feedback {
		errs = append(errs, tx.AddFeedback(ctx, v.ref, f))
	}
	// Deliveries come in any order, and a maintainer's later word wins.
	if !v.issue.Correction.Outranks(e.order) && e.correction != v.issue.Correction {
		if e.maintainer {
			e.correction.CommentID, e.correction.SaidAt = max(e.correction.CommentID, e.order.CommentID), e.order.SaidAt
		}
		errs = append(errs, tx.SaveCorrection(ctx, v.ref, e.correction))
	}
	switch {
	case e.ask:
		errs = append(errs, tx.Approve(ctx, v.ref, store.Approval{Digest: store.NextAdvice, Commanded: true}))
	case e.hush, e.correction.Ignored:
		errs = append(errs, tx.Approve(ctx, v.ref, store.Approval{}), tx.SetWithheld(ctx, v.ref, store.WithheldAll))
	}
	return errors.Join(append(errs, v.respond(ctx, tx, e))...)
}

// respond records what the order is owed, or the answer to a request.
func (v *visit) respond(ctx context.Context, tx store.DB, e effect) error {
	switch id := e.order.RequestID; {
	case id == 0 && e.maintainer:
		return tx.SetResponse(ctx, e.order.CommentID, e.accepted, e.answer)
	case id == 0:
		// Only a maintainer is answered, and in approve mode only a maintainer's
		// word causes a write.
		return tx.SetResponse(ctx, e.order.CommentID, e.accepted && v.settings.Mode != settings.Approve, "")
	case e.proposal != nil:
		return tx.AnswerRequest(ctx, id, store.RequestStarted, "")
	case !e.accepted || e.answer != "":
		return tx.AnswerRequest(ctx, id, store.RequestRefused, cmp.Or(e.answer, "That needs triage rights."))
	case !v.permit().respond:
		return tx.AnswerRequest(ctx, id, store.RequestDone, "That is recorded, but not shown on GitHub. "+mayNotWrite)
	default:
		return tx.AnswerRequest(ctx, id, store.RequestDone, "")
	}
}

// judgeMatch compares a claim with a maintainer's naming a signature.
func judgeMatch(claim store.Claim, signature string) store.Judgement {
	switch claim.Signature {
	case signature:
		return store.Agreement
	case "":
		return store.Miss
	}
	return store.Disagreement
}

// judgeLink compares a claim with a maintainer's naming an issue, which may have
// an original of its own. The claimed bug's main thread is 0 if it has none here.
func judgeLink(claim store.Claim, mainThread, named, original int) store.Judgement {
	claimed := claim.DuplicateOf
	if claimed == 0 && claim.Verdict != classify.Regression {
		claimed = mainThread
	}
	switch claimed {
	case 0:
		return store.Miss
	case named, original:
		return store.Agreement
	}
	return store.Disagreement
}

// askForDraft carries out the catalog command, by queueing a [store.ProposeJob].
func (v *visit) askForDraft(ctx context.Context, e *effect) error {
	if err := v.catalogs.CanPropose(ctx, v.db.DB, v.issue.Repository, v.decision, e.order.Author); err != nil {
		return err
	}
	if !v.permit().respond {
		e.answer = mayNotWrite
		return nil
	}
	e.proposal = &store.ProposeJob{IssueRef: v.ref, Original: v.ref.Number, CommentID: e.order.CommentID, RequestID: e.order.RequestID, Cause: v.job.Cause}
	if v.decision.DuplicateOf != nil {
		e.proposal.Original = v.decision.DuplicateOf.Number
	}
	return nil
}
