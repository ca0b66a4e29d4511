package learn

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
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

// What follows finds the posts that may describe a workaround. That only leads to a suggestion,
// so it is generous, and does not try to tell help from spam.

// A cueList has the starts of words, or of phrases. A space at the end of one ends its word.
type cueList []string

func cues(list string) cueList {
	return strings.Split(strings.NewReplacer("\n", "", "\t", "").Replace(list), "|")
}

var (
	workaroundCues = cues(`workaround|around |get past|got past|get rid|got rid|temporar|interim|meantime|meanwhile|for now|stopgap|mitigat|bypass|trick|solution|avoid|
		downgrad|pin |pinn|locked to|locking |reverted|reverting|rollback|roll back|rolled |rolling back|go back|going back|went back|switched back|
		away |disappear|occur if|occur when|happen if|happen when|ended up|had to|managed to|instead|manually|by hand|
		you can |you could |try setting|try using|try adding|try removing|please use|please set|
		ignore_changes|depends_on|taint |untaint|state rm|terraform rm|terraform import|terraform refresh`)
	// One of each of these is as in "it works if I set it" and "setting it helped".
	successCues   = cues(`works |worked|is working|now working|helps|helped|succeed|passes|fine |solve|resolved it|resolves it|fixed it|fixes it|fixed by|fixed with|fixed the|fixes the`)
	conditionCues = cues(`if |when |after |once |with|by |second |again |and |then `)
	questionWords = cues(`is |are |any|has |have |do |does |did |what |how |why `)
)

// in reports whether some words, each with a space before and after it, have one of the cues.
func (l cueList) in(words string) bool {
	return slices.ContainsFunc(l, func(cue string) bool { return strings.Contains(words, " "+cue) })
}

// mayBeWorkaround reports whether a post is worth a maintainer's glance.
func mayBeWorkaround(text prose) bool {
	for i, sentence := range text.sentences {
		// Issue forms have a heading for it, and most reporters leave that empty.
		if advice, ok := afterWorkaroundForm(text.sentences[i:]); ok && nothing.MatchString(advice) {
			continue
		}
		if len(sentence) < maxSentence && hasCue(sentence) {
			return true
		}
	}
	return strings.Contains(text.code, "ignore_changes")
}

func hasCue(sentence string) bool {
	list := strings.FieldsFunc(sentence, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	// "Is there a workaround?" is far more common than one.
	if len(list) == 0 || strings.HasSuffix(sentence, "?") && questionWords.in(" "+list[0]+" ") {
		return false
	}
	words := " " + strings.Join(list, " ") + " "
	isConditional := conditionCues.in(words) || strings.HasSuffix(list[0], "ing")
	return workaroundCues.in(words) || successCues.in(words) && isConditional
}
