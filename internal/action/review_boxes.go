package action

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/review"
)

// A box is one checkbox of the review issue. All that it stands for is in a hidden comment on its line,
// so a tick means the same whichever list it was made on:
//
//   - [ ] <!-- yes 812 3f6c1e0a9b7d2c45 907:5b1d0e7f3a9c4d62 910 --> Yes
//
// That is the reply, the issue on which it is given, the suggestion's id, and the issues to read for it.
// A report that was shown with what it would be told has the digest of that.
type box struct {
	reply review.Reply
	on    int
	id    learn.SuggestionID
	// reports are the digests by issue, or "" for an issue that is told nothing.
	reports map[int]string
}

const unticked, ticked = "- [ ] ", "- [x] "

// line returns the box as it reads after its checkbox.
func (b box) line() string {
	words := []string{string(b.reply), strconv.Itoa(b.on), string(b.id)}
	for _, number := range slices.Sorted(maps.Keys(b.reports)) {
		words = append(words, strings.TrimSuffix(fmt.Sprintf("%d:%s", number, b.reports[number]), ":"))
	}
	label := map[review.Reply]string{review.Yes: "Yes", review.No: "No", review.Undo: "Undo"}[b.reply]
	return "<!-- " + strings.Join(words, " ") + " --> " + label
}

var boxLine = regexp.MustCompile(`- \[([ xX])\] (<!-- (yes|no|undo) (\d{1,9}) (\w+)((?: \d{1,9}(?::\w+)?)*) -->[^\r\n]*)`)

// boxesIn returns a body's boxes in order, and the lines of those that are ticked. A box whose words someone has changed is none.
func boxesIn(body string) (boxes []box, isTicked map[string]bool) {
	isTicked = map[string]bool{}
	for _, m := range boxLine.FindAllStringSubmatch(body, -1) {
		b := box{reply: review.Reply(m[3]), id: learn.SuggestionID(m[5]), reports: map[int]string{}}
		b.on, _ = strconv.Atoi(m[4]) // The pattern admits only numbers, here and below.
		for field := range strings.FieldsSeq(m[6]) {
			digits, digest, _ := strings.Cut(field, ":")
			number, _ := strconv.Atoi(digits)
			b.reports[number] = digest
		}
		if b.line() == strings.TrimSpace(m[2]) {
			boxes = append(boxes, b)
			isTicked[b.line()] = m[1] != " "
		}
	}
	return boxes, isTicked
}

// An edit is a revision of the review issue by anyone but the Action, with the body before it.
type edit struct {
	github.Revision

	before string
}

// newEdits returns those that no run has finished with, oldest first.
func (page *reviewIssue) newEdits() (edits []edit) {
	for n, revision := range page.revisions {
		switch {
		case revision.ID == page.record.LastEdit:
			edits = nil
		case n > 0 && revision.By.Login != github.WorkflowLogin:
			edits = append(edits, edit{revision, page.revisions[n-1].Body})
		}
	}
	return edits
}

// offered reports whether the Action itself has written a box.
func (page *reviewIssue) offered(b box) bool {
	return slices.ContainsFunc(page.revisions, func(r github.Revision) bool {
		return r.By.Login == github.WorkflowLogin && strings.Contains(r.Body, b.line())
	})
}

// newTicks returns the boxes that maintainers ticked in some edits and have not unticked, in the order in which they did.
func (r *run) newTicks(ctx context.Context, edits []edit) (ticks []*tick, _ error) {
	for _, e := range edits {
		// If the revision before was deleted, there is no telling which ticks are this editor's.
		if e.By.IsBot() || e.By.Login == "" || e.before == "" {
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
		for _, b := range boxes {
			line := b.line()
			if is[line] == was[line] {
				continue
			}
			ticks = slices.DeleteFunc(ticks, func(t *tick) bool { return t.line() == line })
			if is[line] && r.review.offered(b) {
				ticks = append(ticks, &tick{box: b, in: e.Revision})
			}
		}
	}
	return ticks, nil
}
