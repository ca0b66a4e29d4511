package report

import (
	"iter"
	"slices"
	"strings"
)

// This file reads the layout of a text: its fields, fences and quotations.

// A text is a title, a body or a comment, without its configuration.
type text struct {
	lines []string
	// quoted has the lines that are block quotes.
	quoted map[string]bool
	// isComment is set for a comment, which may be a bare answer to "Which version?".
	isComment bool
}

// A line is one line of a text, with what the lines above it add.
type line struct {
	text  string
	field field
	// answer is what words returns, if readLine had to work that out.
	answer string
	// isRead is false past the limits, and for a bare fence or an empty check box.
	isRead, isFenced bool
}

// words returns the reporter's own words in a line, after its label.
func (l line) words() string {
	if l.answer != "" {
		return l.answer
	}
	return strings.TrimLeft(ownWords(l.text), "| ")
}

// A field is what a heading or a label asks for. The zero value asks for no version.
type field struct {
	owner owner
	// outcome is that of its answer: "Last working version" does not ask for the one that runs.
	outcome outcome
	// line is where it starts, counted from 1.
	line int
}

func (f field) asks() bool { return f.owner.kind != unnamed }

const (
	fieldReach = 12 // lines
	maxLabel   = 100
	maxLine    = 4 << 10
)

// layOut returns the lines of a text.
func (n names) layOut(t text) iter.Seq[line] {
	return func(yield func(line) bool) {
		var heading field
		fenced, budget := false, maxProse
		for i := 0; i < len(t.lines); i++ {
			raw := t.lines[i]
			if i+1 < len(t.lines) && runsOn(raw, t.lines[i+1]) {
				i++
				raw += " " + t.lines[i]
			}
			if i >= heading.line+fieldReach {
				heading = field{}
			}
			l := line{text: raw, field: heading}
			budget -= len(raw)
			fenced = !isHeading(raw) && fenced != (strings.Count(raw, "```")%2 == 1)
			isBareFence := isFence(raw) && !strings.Contains(raw, ".")
			isWithinLimits := budget >= 0 && i < maxProseLines && len(raw) <= maxLine
			if isWithinLimits && !isBareFence && !strings.HasPrefix(raw, "- [ ]") {
				l, heading = n.readLine(raw, i+1, heading)
				l.isRead, l.isFenced = true, fenced
			}
			if isBareFence && !fenced && heading.outcome == unread {
				heading = field{} // "This works:" is about the block below it, and no more.
			}
			if !yield(l) {
				return
			}
		}
	}
}

// sentencesOf returns the sentences in some lines of a text.
func (n names) sentencesOf(lines []line, t text) (all []located) {
	for _, l := range lines {
		sentences := n.sentences(l.words())
		places := placesOf(l, len(sentences), t)
		for _, s := range sentences {
			all = append(all, located{s, l.field, places})
		}
	}
	return all
}

// placesOf says which rules apply to a line with some number of sentences.
func placesOf(l line, sentences int, t text) []place {
	var places []place
	if l.field.asks() {
		places = append(places, inField)
	}
	if sentences == 1 {
		places = append(places, onOwnLine)
	}
	if sentences == 1 && len(t.lines) == 1 && t.isComment {
		places = append(places, inReply)
	}
	if !l.isFenced && !t.quoted[l.text] {
		places = append(places, inSentence)
	}
	if !l.isFenced && len(l.text) > 2 && isDigit(l.text[0]) && isOneOf(l.text[1], ".)") && l.text[2] == ' ' {
		places = append(places, inStep)
	}
	return places
}

// runsOn reports whether a line stops in the middle of a statement, as after "not", and the next goes on with it.
func runsOn(line, next string) bool {
	word := line[strings.LastIndexByte(line, ' ')+1:]
	isUnfinished := strings.HasSuffix(word, "n't") || slices.Contains([]class{"not", "cannot", "until", "on", "to", "from", doubtWord}, vocabulary[word])
	return isUnfinished && !isHeading(line) && (isDigit(next[0]) || next[0] >= 'a')
}

// readLine reads a line that is under a heading, and returns the heading of the next. The
// line may be a heading itself, or start with a label of its own.
func (n names) readLine(raw string, number int, heading field) (line, field) {
	l := line{text: raw, field: heading}
	if !mayHaveLabel(raw) && heading.outcome != cured {
		return l, heading
	}
	words := l.words()
	label, value, hasColon := strings.Cut(strings.Replace(words, "|", ":", 1), ":")
	own := n.askedFor(label, isHeading(raw))
	own.line = number

	switch {
	case strings.Trim(value, "*_ ") == "":
		if hasColon && !strings.HasPrefix(raw, "$") || isHeading(raw) || own.outcome == runs {
			l.field, heading = own, own
		}
	case !own.asks(), own.outcome != runs && !strings.Contains(label, "version"): // "Note:" and "Works:" are part of a sentence.
	case heading.asks() && own.owner.kind == product: // "Acme:" names the version that follows.
	case heading.asks() && (heading.outcome == unread || own == field{owner{kind: cliOrProvider}, runs, number}):
		words = value // The heading says more than the label does.
	default:
		l.field, words = own, value
	}
	l.answer = words

	// "Last working version" takes one answer.
	if heading.outcome == cured && slices.Concat(n.sentences(words)...).has(numbers) {
		heading = field{}
	}
	return l, heading
}

// mayHaveLabel is a quick test that spares most lines the work of readLine.
func mayHaveLabel(raw string) bool {
	hasMark := isHeading(raw) || strings.ContainsAny(head(raw, maxLabel), ":|") || strings.HasSuffix(strings.TrimRight(raw, "*_ "), ":")
	mayBeName := strings.Count(raw, " ") < 4
	return hasMark || mayBeName || strings.Contains(strings.ToLower(raw), "version")
}

// askedFor reads a heading or a label. Only a heading, which a form wrote, may have words
// that are not known.
func (n names) askedFor(label string, isHeading bool) field {
	if len(label) > maxLabel || strings.HasPrefix(label, "$") {
		return field{}
	}
	words := slices.Concat(n.sentences(strings.ReplaceAll(label, "?", ""))...)
	saysVersion := strings.Contains(label, "version")
	asked := ownerAsked(words)
	isFailing := words.tellsOfFailure()
	switch {
	case words.has(numbers):
	case saysVersion && words.has("works") && !isFailing && !words.has(doubtWord, "until", unknownWord, otherName):
		return field{owner: asked, outcome: cured}
	case words.has("works", "cures", revertWord) && !isFailing,
		words.has("until") && !words.has(unknownWord, "others"),
		saysVersion && words.has(doubtWord, "until", "not", "began"):
		return field{owner: asked, outcome: unread}
	case words.has(unknownWord, pastWord, latestWord) && !isHeading:
	case saysVersion && words.has(otherName, unknownWord) && !words.has(toolName, providerName):
		return field{owner: owner{kind: somethingElse}, outcome: runs}
	case saysVersion, len(words) == 2 && words.has(toolName, providerName, productName):
		return field{owner: asked, outcome: runs}
	}
	return field{}
}

// ownerAsked returns whose version a heading or a label asks for.
func ownerAsked(words sentence) owner {
	var cli, named owner
	for _, t := range words {
		switch {
		case t.class == toolName && cli.kind != terraformCLI: // To name both tools is not to say that it is OpenTofu.
			cli = t.owner
		case t.class == providerName, t.class == productName && named.kind == unnamed:
			named = t.owner
		}
	}
	switch {
	case cli.kind == unnamed && named.kind != unnamed:
		return named
	case cli.kind != unnamed && named.kind == unnamed:
		return cli
	}
	return owner{kind: cliOrProvider}
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// isHeading reports whether line is a Markdown heading, or bold text that
// serves as one.
func isHeading(line string) bool {
	if rest := strings.TrimLeft(line, "#"); rest != line {
		return strings.HasPrefix(rest, " ")
	}
	return len(line) > 4 && strings.HasPrefix(line, "**") && strings.HasSuffix(strings.TrimSuffix(line, ":"), "**")
}

// quotedLines returns the lines of a text that are block quotes, without their marks.
func quotedLines(markdown string) map[string]bool {
	quoted := map[string]bool{}
	for raw := range strings.Lines(head(markdown, maxProse)) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(raw), ">"); ok {
			quoted[strings.TrimLeft(rest, "> ")] = true
		}
	}
	return quoted
}
