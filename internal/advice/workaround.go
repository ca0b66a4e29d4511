package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
)

// replacesFirstAid reports whether the comment spells out a workaround for this very bug, which
// outranks general advice. A regression is given none, since that was written for the old bug.
// A bug's own thread keeps the steps that it had: they may be the only reason for its comment.
func replacesFirstAid(d *classify.Decision) bool {
	fromCatalog, w := d.Bug.WorkaroundsFor(d.Report.Config)
	quoted := w != nil && w.Text != "" && d.Bug.Original != d.Issue.Number
	return d.Verdict != classify.Regression && !d.IsMainThread && (quoted || len(fromCatalog) > 0)
}

const workaroundHeading = "**Workaround**"

// workarounds returns the paragraphs about the bug's workarounds.
func workarounds(d *classify.Decision) []string {
	fromCatalog, w := d.Bug.WorkaroundsFor(d.Report.Config)
	return paragraphsFor(d, fromCatalog, w)
}

// forRegression is workarounds for a regression. Only one that a maintainer gave on the regression itself is for it.
func forRegression(d *classify.Decision) []string {
	w := d.Bug.Workaround
	if w != nil && w.IsCommand() && (w.Issue == d.Issue.Number || d.DuplicateOf != nil && w.Issue == d.DuplicateOf.Number) {
		return paragraphsFor(d, nil, w)
	}
	return nil
}

// paragraphsFor words some workarounds: the catalog's, and then the tracker's, which may be nil.
func paragraphsFor(d *classify.Decision, fromCatalog []string, w *learn.Workaround) (paragraphs []string) {
	if len(fromCatalog) > 0 || w != nil && w.Text != "" {
		paragraphs = append([]string{workaroundHeading}, fromCatalog...)
	}
	if w == nil {
		return paragraphs
	}
	if issue, _, _ := w.Place(); w.Text == "" && issue == d.Issue.Number {
		return paragraphs // The reporter has it on their own issue.
	}
	return append(paragraphs, fromTheTracker(w))
}

// fromTheTracker quotes a command's text. Any other workaround is linked, and never quoted.
func fromTheTracker(w *learn.Workaround) string {
	if w == nil {
		return ""
	}
	if w.Text != "" {
		return "From a maintainer:\n\n" + quote(withoutMentions(w.Text))
	}
	issue, address, opening := w.Place()
	place := fmt.Sprintf("%s on #%d", linked("a comment", address), issue)
	if opening {
		place = fmt.Sprintf("the opening post of #%d", issue)
	}
	if w.IsCommand() {
		return "**A maintainer points to a workaround** in " + place + "."
	}
	return "**A maintainer describes a workaround** in " + place + "."
}

// trackersWorkaround matches what fromTheTracker writes, and the link to anyone's workaround
// that comments on GitHub may still have from an earlier release.
var trackersWorkaround = regexp.MustCompile(`(?m)^From a maintainer:\n(?:\n>.*)+|^\*\*(?:A maintainer (?:describes|points to)|There may be) a workaround\*\*.*`)

// StaleWorkaroundIn returns the part of a comment that gives a workaround which the bug no
// longer has, or "".
func (a Advice) StaleWorkaroundIn(comment string) string {
	if given := trackersWorkaround.FindString(comment); given != a.workaround {
		return given
	}
	return ""
}

// Without returns a comment without such a part.
func Without(comment, workaround string) string {
	return strings.NewReplacer("\n\n"+workaroundHeading+"\n\n"+workaround, "", "\n\n"+workaround, "").Replace(comment)
}

var plainAddress = regexp.MustCompile(`^https?://[\w.:/#%+~-]+$`)

// linked returns words as a link, or by themselves if the address is not a plain one.
func linked(words, address string) string {
	if !plainAddress.MatchString(address) {
		return words
	}
	return "[" + words + "](" + address + ")"
}

func quote(markdown string) string {
	return strings.ReplaceAll("> "+strings.ReplaceAll(markdown, "\n", "\n> "), "> \n", ">\n")
}

var mentionOrComment = regexp.MustCompile(`(?i)(?:\B@|&#0*64;|&#x0*40;|&commat;)\w|<!--`)

// withoutMentions keeps a text from notifying people each time that it is quoted, and from
// hiding the rest of the comment. Code is left as it is, since people will copy it.
func withoutMentions(markdown string) string {
	source := []byte(markdown)
	inCode := make([]bool, len(source))
	mark := func(s text.Segment) {
		for i := s.Start; i < s.Stop; i++ {
			inCode[i] = true
		}
	}
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(n ast.Node, _ bool) (ast.WalkStatus, error) { // It returns no error.
		if t, ok := n.(*ast.Text); ok && n.Parent().Kind() == ast.KindCodeSpan {
			mark(t.Segment)
		} else if n.Kind() == ast.KindFencedCodeBlock || n.Kind() == ast.KindCodeBlock {
			for i := range n.Lines().Len() {
				mark(n.Lines().At(i))
			}
		}
		return ast.WalkContinue, nil
	})
	// A zero-width space before the last character breaks either, and does not show.
	for _, at := range slices.Backward(mentionOrComment.FindAllStringIndex(markdown, -1)) {
		if !inCode[at[0]] {
			markdown = markdown[:at[1]-1] + "\u200b" + markdown[at[1]-1:]
		}
	}
	return markdown
}
