package learn

import (
	"regexp"
	"slices"
	"strings"
)

// A Workaround is one that a maintainer answers for: the text of their command, their own
// post, or a post that they accepted.
type Workaround struct{ Note }

// Place returns the issue and the address at which the workaround is described, and whether
// that is the issue's opening post.
func (w Workaround) Place() (issue int, url string, opening bool) {
	if w.Accepts == (PostID{}) {
		return w.Issue, w.URL, w.Opening
	}
	return w.Accepts.Issue, w.Accepts.URL(w.URL), w.Accepts.Comment == 0
}

// workaround returns that of the latest command, or else the first that a maintainer gave in a fixed form.
// A command that gives none, or that is withdrawn, ends all that came before it.
func (b Evidence) workaround() *Workaround {
	command, commanded := b.lastCommand(WorkaroundCommand)
	if commanded && (command.Text != "" || command.Accepts != PostID{}) {
		return &Workaround{command}
	}
	for _, n := range b.Notes {
		if n.Kind == GivesWorkaround && n.Maintainer && (!commanded || n.At.After(command.At)) {
			n.Votes = 0 // Otherwise each thumbs-up would have every duplicate decided again.
			return &Workaround{n}
		}
	}
	return nil
}

const workaroundWord = `work[ -]?around`

var (
	// workaroundForm matches "As a workaround, …", "Workaround: …" and the heading "Workaround".
	// Its group is the rest of the sentence.
	workaroundForm = regexp.MustCompile(`^(?:` + headingMark + `)?` + greeting + `(?:(?:for now|in the meantime|until then),? )?` +
		`(?:as a (?:temporary )?` + workaroundWord + `\b[,:]?|(?:temporary )?` + workaroundWord + `s?(?: for now)?(?::|$)) ?(.*)`)
	// nothing matches what people write under such a heading when they have none.
	nothing = regexp.MustCompile(`^(?:` + headingMark + `|\W*(?:no|none|nope|nothing|n/?a|unknown|tbd|needed|wanted|not (?:found|known|yet))\b|[^\w` + "`" + `]*$)`)
	// noInstruction matches the start of a remark, as in "we could change the provider" or "this is a bad
	// idea". An instruction starts with its verb, or with "you".
	noInstruction = regexp.MustCompile(`^(?:i|we|it|this|that|there|not|will|would|should|still|yet|\w+ing on)\b|\bnone\W*$`)
	// didNotHelp matches a workaround that is only asked about, was tried in vain, or is taken back.
	didNotHelp = regexp.MustCompile(`\?|\b(?:tried|no luck|no avail|no difference|same error|still fail\w*|never ?mind|ignore th\w+|(?:is|are) no(?:ne)?|no known)\b|` +
		`(?:n't|not|never) (?:\w+ ){0,2}(?:work|help|find|found|know|aware|recommend|do th)`)
)

// givesWorkaround reports whether a post gives a workaround in a fixed form, and does not take it back.
func givesWorkaround(text prose) bool {
	for i := range text.sentences {
		advice, ok := afterWorkaroundForm(text.sentences[i:])
		if !ok || nothing.MatchString(advice) {
			continue
		}
		takesBack := func(sentence string) bool { return didNotHelp.MatchString(withoutInvitation(sentence)) }
		return !noInstruction.MatchString(advice) && !slices.ContainsFunc(text.sentences[i:], takesBack)
	}
	return false
}

// afterWorkaroundForm returns what follows the fixed form, if the first of some sentences has it.
func afterWorkaroundForm(sentences []string) (advice string, ok bool) {
	if !strings.Contains(sentences[0], "around") {
		return "", false
	}
	m := workaroundForm.FindStringSubmatch(sentences[0])
	switch {
	case m == nil:
		return "", false
	case m[1] == "" && len(sentences) > 1:
		return sentences[1], true
	}
	return m[1], true
}
