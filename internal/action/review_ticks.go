package action

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/review"
)

// A tick is a box that a maintainer ticked.
type tick struct {
	box

	in github.Revision

	// question is set if the suggestion still stands or, for an undo, if its answer does.
	question *review.Question
	// told are the reports that a yes would still tell what was shown. reached is what the answer wrote to.
	told    []review.Told
	reached review.Reached
}

// name tells a tick from any other, even of the same box.
func (t *tick) name() string { return learn.Digest(t.in.ID + t.line()) }

// takeTicks adds the new ticks to the record and saves that, before any report is written to. It
// returns a remark on each tick that does not count.
func (r *run) takeTicks(ctx context.Context) (remarks []string, _ error) {
	page, edits := r.review, r.review.newEdits()
	all, err := r.newTicks(ctx, edits)
	if err != nil || len(edits) == 0 {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(t *tick) bool { return slices.Contains(page.record.Done, t.name()) })

	// Each was made on a list that had none of the others, so all are checked before any is added.
	ticks, spent := all, r.api.budget(callsForTicks)
	for n, t := range all {
		if spent() {
			ticks, remarks = all[:n], []string{"Some ticks are left for the next run. They need not be made again."}
			break
		}
		if err := r.check(ctx, t); err != nil {
			return nil, err
		}
	}

	before := r.digests()
	var taken []*tick
	for _, t := range ticks {
		page.record.Done = append(page.record.Done, t.name())
		if t.question == nil && page.record.agreesWith(t) {
			continue // It was made twice, as from a second tab.
		}
		if refusal := r.take(t, all, taken); refusal != "" {
			remarks = append(remarks, fmt.Sprintf("A tick by %s about %s does not count: %s.", explain.Code(t.in.By.Login), r.linker().issue(t.on), refusal))
			continue
		}
		r.log.say(fmt.Sprintf("%s ticked %q about #%d.", t.in.By.Login, t.reply, t.on))
		r.issues[t.on].ticked = page.record.commandsOn(t.on)
		taken = append(taken, t)
	}
	if len(ticks) == len(all) {
		page.record.LastEdit, page.record.Done = edits[len(edits)-1].ID, nil
	}
	remarks = slices.Compact(remarks)
	if len(taken) == 0 {
		return remarks, nil
	}
	if err := r.owe(ctx, taken, before); err != nil {
		return nil, err
	}
	text, _, _ := splitBody(page.ours) // That has been read without an error.
	for _, t := range taken {
		text = strings.Replace(text, unticked+t.line(), ticked+t.line(), 1)
	}
	return remarks, r.saveReview(ctx, text)
}

// agreesWith reports whether the record is already as a tick would have it.
func (r reviewRecord) agreesWith(t *tick) bool {
	at := r.placeOf(t.box)
	if t.reply == review.Undo {
		return at < 0
	}
	return at >= 0 && r.Answers[at].reply() == t.reply
}

// placeOf returns the place among the answers of the last one to a box's question, or -1.
func (r reviewRecord) placeOf(b box) int {
	for at, a := range slices.Backward(r.Answers) {
		if a.On == b.on && a.Suggestion.ID() == b.id {
			return at
		}
	}
	return -1
}

// check reads the issues that a tick is about, and finds out whether it still means what it did.
func (r *run) check(ctx context.Context, t *tick) error {
	numbers := slices.Sorted(maps.Keys(t.reports))
	for _, number := range append(numbers, t.on) {
		i, err := r.issue(ctx, number)
		if err != nil {
			return err
		}
		if err := r.examine(ctx, i); err != nil {
			return err
		}
	}
	on, record := r.issues[t.on], r.review.record
	if t.reply == review.Undo {
		if _, inForce := on.commands.WithoutAnswer(t.id); inForce.By != "" {
			undone := record.Answers[record.placeOf(t.box)]
			t.question, t.reached = &undone.Question, undone.Reached
		}
		return nil
	}
	s, stands := on.decided.Suggested(t.id)
	if !stands {
		return nil
	}
	t.question = &review.Question{Suggestion: s, On: t.on}
	if t.reply == review.No {
		return nil
	}
	numbers, _ = review.Concerned(review.Followed(*t.question, on.decided), slices.DeleteFunc(numbers, func(n int) bool { return t.reports[n] == "" }))
	told, _, err := r.foresee(ctx, s, numbers)
	t.told = slices.DeleteFunc(told, func(told review.Told) bool { return told.Digest != t.reports[told.Issue] })
	return err
}

// take changes the record as a tick says, or returns why that does not count.
func (r *run) take(t *tick, all, taken []*tick) (refusal string) {
	record := &r.review.record
	isOtherBox := func(other *tick) bool { return other.on == t.on && other.id == t.id && other.reply != t.reply }
	isOtherYes := func(other *tick) bool {
		return other.on == t.on && other.reply == review.Yes && other.question.Suggestion.Kind == t.question.Suggestion.Kind
	}
	switch {
	case t.question == nil:
		return "that has been settled, or its evidence has changed"
	case t.reply == review.Undo:
		at := record.placeOf(t.box)
		record.Answers = slices.Delete(record.Answers, at, at+1)
		return ""
	case slices.ContainsFunc(all, isOtherBox):
		return "both boxes were ticked"
	case t.reply == review.Yes && slices.ContainsFunc(taken, isOtherYes):
		return "another yes has settled that"
	}
	t.reached = review.Reach(t.told, record.reached())
	if !record.add(answer{*t.question, t.reply == review.Yes, t.in.By.Login, t.in.At, t.reached}) {
		return "this issue has no room for more answers, so please comment " + explain.Code(t.question.Suggestion.Command()) + " there"
	}
	return ""
}

// digests returns that of each issue's advice.
func (t *tracker) digests() map[int]string {
	digests := map[int]string{}
	for number, i := range t.issues {
		digests[number] = i.decided.Facts.Advice.Digest
	}
	return digests
}

// owe puts the open reports that some ticks have changed on the record, given the digests from before those.
// An approval is for the advice as all the ticks leave it, each part of which was shown with one of them.
func (r *run) owe(ctx context.Context, ticks []*tick, before map[int]string) error {
	// A report may hand a fix to its new original the first time. The original's reports get that the second time.
	for range 2 {
		if err := r.decideUntilStable(ctx); err != nil {
			return err
		}
	}
	record, after := &r.review.record, r.digests()
	for _, i := range r.inOrder((*issue).isOpenReport) {
		approval, isOwed := policy.Approval{At: time.Now()}, after[i.Number] != before[i.Number] || after[i.bug()] != before[i.bug()]
		for _, t := range ticks {
			_, reached := t.reached[i.Number]
			isOwed = isOwed || reached || i.Number == t.on && t.question.Suggestion.Kind == learn.SuggestsDuplicate
			switch {
			case reached && t.reply == review.Undo:
				approval = t.reached.Undoing(i.Number, after[i.Number], record.reached(), t.in.By.Login, t.in.At)
			// A later command may have left the yes with no effect.
			case reached && (after[i.Number] != before[i.Number] || t.question.IsLink()):
				approval = policy.ApproveAnswer(after[i.Number], t.in.At)
			}
		}
		at := slices.IndexFunc(record.Owed, func(o owed) bool { return o.Issue == i.Number })
		switch {
		case isOwed && at < 0:
			record.Owed = append(record.Owed, owed{i.Number, approval})
		case approval.Digest != "":
			record.Owed[at].Approval = approval
		}
	}
	return nil
}
