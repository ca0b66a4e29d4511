package timeline

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
)

// The Action leaves what a later run needs in its comments, where readers do not see it. An
// answer starts with the comment that it is for. The comment with the advice ends with
// the issues on which that rests, which a search may no longer find:
//
//	<!-- dejaplan: rests on 812 790 -->

// AnyMarker starts each kind of comment that the bot writes.
const AnyMarker = "<!-- dejaplan"

// TakenOver ends a comment of the Action's once the App has edited it. The Action then leaves the issue alone.
const TakenOver = "\n" + AnyMarker + ": taken over by the App -->"

const recordMarker = "\n" + AnyMarker + ": rests on "

// AnswerMarker starts the Action's answer to the commands in a comment.
func AnswerMarker(commentID int64) string {
	return fmt.Sprintf("%s: answer to %d -->\n", AnyMarker, commentID)
}

// Answered reports whether the Action has answered one of an issue's comments in another.
func Answered(c github.Comment, comments []github.Comment) bool {
	return slices.ContainsFunc(comments, func(later github.Comment) bool { return later.ByWorkflow(AnswerMarker(c.ID)) })
}

// WithRecord returns a comment's text with the issues on which it rests.
func WithRecord(body string, restsOn []int) string {
	return body + recordMarker + strings.Trim(fmt.Sprint(restsOn), "[]") + " -->"
}

var (
	hiddenLine = regexp.MustCompile(`(?:` + regexp.QuoteMeta(recordMarker) + `([\d ]+) -->|` + regexp.QuoteMeta(TakenOver) + `)\s*$`)
	// reference matches how a comment names an issue of its own repository.
	reference = regexp.MustCompile(`[ (]#(\d+)|/issues/(\d+)#issuecomment`)
)

// RestsOn returns the issues in the records of the Action's comments among some. A comment
// that an earlier release wrote has none, so there it is every issue that the text names.
func RestsOn(comments []github.Comment) (numbers []int) {
	for _, c := range comments {
		if !c.ByWorkflow(advice.Marker) {
			continue
		}
		var named []string
		for _, m := range reference.FindAllStringSubmatch(c.Body, -1) {
			named = append(named, m[1]+m[2])
		}
		if m := hiddenLine.FindStringSubmatch(c.Body); m != nil {
			named = strings.Fields(m[1])
		}
		for _, digits := range named {
			if n, err := strconv.ParseInt(digits, 10, 32); err == nil {
				numbers = append(numbers, int(n))
			}
		}
	}
	return numbers
}
