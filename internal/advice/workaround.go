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

func catalogWorkarounds(d *classify.Decision) (list []string) {
	s := d.Signature()
	if s == nil {
		return nil
	}
	for _, a := range s.Advice {
		if !slices.ContainsFunc(a.Config, func(feature string) bool { return !d.Report.Config.Has(feature) }) {
			list = append(list, a.Text)
		}
	}
	if s.Workaround != "" {
		list = append(list, s.Workaround)
	}
	return list
}

// vouchedWorkarounds returns those that someone answers for: the catalog's, and a maintainer's command.
func vouchedWorkarounds(d *classify.Decision) []string {
	list := catalogWorkarounds(d)
	if w := d.Known.Workaround; w != nil && w.Kind == learn.ToldWorkaround {
		list = append(list, fromAMaintainer(w))
	}
	return list
}

const workaroundHeading = "**Workaround**"

func fromAMaintainer(w *learn.Workaround) string {
	return "From a maintainer:\n\n" + quote(withoutMentions(w.Text))
}

// workarounds returns the paragraphs about them. What anyone else wrote is linked and never quoted.
func workarounds(d *classify.Decision) []string {
	if list := vouchedWorkarounds(d); len(list) > 0 {
		return append([]string{workaroundHeading}, list...)
	}
	w := d.Known.Workaround
	if w == nil || w.Issue == d.Issue.Number {
		return nil
	}
	place := fmt.Sprintf("the opening post of #%d", w.Issue)
	if !w.Opening {
		place = linked("a comment", w.URL) + fmt.Sprintf(" on #%d", w.Issue)
	}
	switch {
	case w.Maintainer:
		return []string{"**A maintainer describes a workaround** in " + place + "."}
	case w.Confirmed:
		return []string{"**There may be a workaround** in " + place + ". Someone else found it useful, but it is not a maintainer's advice."}
	}
	return []string{"**There may be a workaround** in " + place + ". It is not a maintainer's advice."}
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
