package action

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// The Action stores nothing, so it leaves what a later run needs in its comments, where readers
// do not see it. An answer starts with the comment that it is for. The comment with the advice
// ends with the issues on which that rests, which a search may no longer find:
//
//	<!-- dejaplan: rests on 812 790 -->

// anyMarker starts each kind of comment that the bot writes.
const anyMarker = "<!-- dejaplan"

const recordMarker = "\n" + anyMarker + ": rests on "

// answerMarker starts the Action's answer to the commands in a comment.
func answerMarker(commentID int64) string {
	return fmt.Sprintf("%s: answer to %d -->\n", anyMarker, commentID)
}

// withRecord returns the text to send for a write.
func withRecord(w policy.Write, d *classify.Decision) string {
	switch {
	case w.Kind == policy.Answer:
		return answerMarker(w.CommentID) + w.Body
	case !strings.HasPrefix(w.Body, advice.Marker) || len(restsOn(d)) == 0:
		return w.Body
	}
	return w.Body + recordMarker + strings.Trim(fmt.Sprint(restsOn(d)), "[]") + " -->"
}

// restsOn lists the other issues from which a decision has its link, its fix or its workaround.
func restsOn(d *classify.Decision) (numbers []int) {
	all := []int{d.Bug.Original, d.Bug.LearnedFrom, d.LinkedTo(), d.Issue.Correction.DuplicateOf}
	if d.Bug.Fix.FromTracker() {
		all = append(all, d.Bug.Fix.SaidOn)
	}
	if w := d.Bug.Workaround; w != nil {
		all = append(all, w.Issue)
	}
	for _, n := range all {
		if n != 0 && n != d.Issue.Number && !slices.Contains(numbers, n) {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

var (
	record = regexp.MustCompile(regexp.QuoteMeta(recordMarker) + `([\d ]+) -->\s*$`)
	// reference matches how a comment names an issue of its own repository.
	reference = regexp.MustCompile(`[ (]#(\d+)|/issues/(\d+)#issuecomment`)
)

// readRecord returns the Action's comment without its record, and the issues in that. A comment
// that an earlier release wrote has none, so there it is every issue that the text names.
func readRecord(c github.Comment) (_ github.Comment, restsOn []int) {
	var named []string
	for _, m := range reference.FindAllStringSubmatch(c.Body, -1) {
		named = append(named, m[1]+m[2])
	}
	if m := record.FindStringSubmatch(c.Body); m != nil {
		named = strings.Fields(m[1])
		c.Body = strings.TrimSuffix(c.Body, m[0])
	}
	for _, digits := range named {
		if n, err := strconv.ParseInt(digits, 10, 32); err == nil {
			restsOn = append(restsOn, int(n))
		}
	}
	return c, restsOn
}

// restsOn returns the issues in the record of the Action's comment on an issue.
func (i *issue) restsOn() (numbers []int) {
	for _, c := range i.comments {
		if c.ByWorkflow(advice.Marker) {
			_, named := readRecord(c)
			numbers = append(numbers, named...)
		}
	}
	return numbers
}
