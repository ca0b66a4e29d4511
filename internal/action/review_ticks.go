package action

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/review"
)

// A box is one checkbox of the review issue. All that it stands for is in a hidden comment on its line,
// so a tick means the same whichever list it was made on:
//
//   - [ ] <!-- yes 812 3f6c1e0a9b7d2c45 907:5b1d0e7f3a9c4d62 910 --> Yes
//
// That is the answer, the issue on which it is given, the suggestion's id, and the reports that it is about.
// A report that was shown with what it would be told has the digest of that.
type box struct {
	yes bool
	on  int
	id  learn.SuggestionID
	// reports are the digests by issue, or "" for a report that was not shown.
	reports map[int]string
}

func (b box) String() string {
	reply, label := "no", "No"
	if b.yes {
		reply, label = "yes", "Yes"
	}
	words := []string{reply, strconv.Itoa(b.on), string(b.id)}
	for _, number := range slices.Sorted(maps.Keys(b.reports)) {
		words = append(words, strings.TrimSuffix(fmt.Sprintf("%d:%s", number, b.reports[number]), ":"))
	}
	return "- [ ] <!-- " + strings.Join(words, " ") + " --> " + label
}

var boxLine = regexp.MustCompile(`(?m)^- \[([ xX])\] <!-- ((yes|no) (\d{1,9}) (\w+)((?: \d{1,9}(?::\w+)?)*)) -->`)

// boxesIn returns a body's boxes by their hidden comments, and whether each is ticked.
func boxesIn(body string) (boxes map[string]box, ticked map[string]bool) {
	boxes, ticked = map[string]box{}, map[string]bool{}
	for _, m := range boxLine.FindAllStringSubmatch(body, -1) {
		b := box{yes: m[3] == "yes", id: learn.SuggestionID(m[5]), reports: map[int]string{}}
		b.on, _ = strconv.Atoi(m[4]) // The pattern admits only numbers, here and below.
		for field := range strings.FieldsSeq(m[6]) {
			digits, digest, _ := strings.Cut(field, ":")
			number, _ := strconv.Atoi(digits)
			b.reports[number] = digest
		}
		boxes[m[2]], ticked[m[2]] = b, m[1] != " "
	}
	return boxes, ticked
}

// An edit is a revision of the review issue by anyone but the Action, with the body before it.
type edit struct {
	github.Revision

	before string
}

// newEdits returns those that no run has dealt with, oldest first.
func (page *reviewIssue) newEdits() (edits []edit) {
	for n, revision := range page.revisions {
		switch {
		case revision.ID == page.record.Read:
			edits = nil
		case n > 0 && revision.By.Login != github.WorkflowLogin:
			edits = append(edits, edit{revision, page.revisions[n-1].Body})
		}
	}
	return edits
}

// A tick is a box that a maintainer ticked, and that none has unticked since.
type tick struct {
	box

	key string
	in  github.Revision
	// approved are the reports that would still be told what was shown.
	approved []int
}

// newTicks returns those of some edits, in the order in which they were made.
func (r *run) newTicks(ctx context.Context, edits []edit) (ticks []*tick, _ error) {
	for _, e := range edits {
		if e.By.IsBot() || e.By.Login == "" {
			continue
		}
		maintains, err := r.api.CanTriage(ctx, r.repo, e.By.Login)
		if err != nil {
			return nil, fmt.Errorf("asking for the rights of %s: %w", e.By.Login, err)
		}
		if !maintains {
			continue
		}
		_, was := boxesIn(e.before)
		boxes, is := boxesIn(e.Body)
		for _, m := range boxLine.FindAllStringSubmatch(e.Body, -1) {
			key := m[2]
			if is[key] != was[key] {
				ticks = slices.DeleteFunc(ticks, func(t *tick) bool { return t.key == key })
			}
			if is[key] && !was[key] {
				ticks = append(ticks, &tick{box: boxes[key], key: key, in: e.Revision})
			}
		}
	}
	return ticks, nil
}

// takeTicks adds the new ticks to the record and saves that, before any report is written to. It
// returns a remark on each tick that does not count.
func (r *run) takeTicks(ctx context.Context) (remarks []string, _ error) {
	page := r.review
	edits := page.newEdits()
	all, err := r.newTicks(ctx, edits)
	if err != nil || len(edits) == 0 {
		return nil, err
	}
	// Each was made on a list that had none of the others, so all are checked before any is added.
	var ticks []*tick
	spent, read := r.api.spend(callsForTicks), edits[len(edits)-1].ID
	for _, t := range all {
		if page.record.has(t) {
			continue
		}
		if spent() {
			remarks, read = append(remarks, "Some ticks are left for the next run. They need not be made again."), page.record.Read
			break
		}
		if err := r.checkShown(ctx, t); err != nil {
			return nil, err
		}
		ticks = append(ticks, t)
	}

	var taken []*tick
	for _, t := range ticks {
		refusal, err := r.take(ctx, t, all)
		switch {
		case err != nil:
			return nil, err
		case refusal == "":
			taken = append(taken, t)
		default:
			remarks = append(remarks, fmt.Sprintf("A tick by %s about %s does not count: %s.", explain.Code(t.in.By.Login), r.linker().issue(t.on), refusal))
		}
	}
	page.record.Read = read
	if len(taken) == 0 {
		return slices.Compact(remarks), nil
	}
	for _, t := range taken {
		r.owe(t)
	}
	text, _, _ := splitBody(page.Body) // Only the Action's own record counts.
	return slices.Compact(remarks), r.saveReview(ctx, text)
}

// has reports whether a tick's question has been answered by that tick, or since.
func (r reviewRecord) has(t *tick) bool {
	return slices.ContainsFunc(r.Answers, func(a answer) bool {
		return a.On == t.on && a.Suggestion.ID() == t.id && a.Yes == t.yes && !a.At.Before(t.in.At)
	})
}

// checkShown reads the reports that a tick is about, and finds out which would still be told what was shown.
func (r *run) checkShown(ctx context.Context, t *tick) error {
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
	s, stands := r.issues[t.on].decided.Suggested(t.id)
	if !stands || !t.yes {
		return nil
	}
	forecasts, err := r.foresee(ctx, review.Question{Suggestion: s, On: t.on}, numbers)
	for _, f := range forecasts {
		if number := f.After.Issue.Number; t.reports[number] == f.After.Facts.Advice.Digest {
			t.approved = append(t.approved, number)
		}
	}
	return err
}

// take adds a tick's answer to the record, or returns why it does not count.
func (r *run) take(ctx context.Context, t *tick, all []*tick) (refusal string, _ error) {
	i := r.issues[t.on]
	s, stands := i.decided.Suggested(t.id)
	switch {
	case slices.ContainsFunc(all, func(other *tick) bool { return other.id == t.id && other.on == t.on && other.yes != t.yes }):
		return "both boxes were ticked", nil
	case !stands:
		return "that suggestion has been settled, or its evidence has changed", nil
	case !r.review.record.add(answer{review.Question{Suggestion: s, On: t.on}, t.yes, t.in.By.Login, t.in.At}):
		return "this issue has no room for more answers, so please comment " + explain.Code(s.Command()) + " there", nil
	}
	r.log.say(fmt.Sprintf("%s answered a suggestion about #%d.", t.in.By.Login, t.on))
	i.ticked = r.review.record.commandsOn(i.Number)
	// The second time takes what a report has passed on to its new original back to it.
	return "", errors.Join(r.decideUntilStable(ctx, i), r.decideUntilStable(ctx))
}

// owe puts the reports that an answer may have changed on the record. Their approvals are for the advice as
// all the answers leave it, each part of which was shown with one of them.
func (r *run) owe(t *tick) {
	record := &r.review.record
	changed := r.inOrder(func(i *issue) bool {
		_, named := t.reports[i.Number]
		return !i.undecided() && !i.thread().Closed() && (i.Number == t.on || t.yes && (named || i.bug() == t.on))
	})
	for _, i := range changed {
		at := slices.IndexFunc(record.Owed, func(o owed) bool { return o.Issue == i.Number })
		if at < 0 {
			at = len(record.Owed)
			record.Owed = append(record.Owed, owed{i.Number, policy.Approval{At: t.in.At}})
		}
		if slices.Contains(t.approved, i.Number) {
			record.Owed[at].Approval = policy.ApproveAnswer(i.decided.Facts.Advice.Digest, t.in.At)
		}
	}
}
