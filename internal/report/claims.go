package report

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// This file applies the rules to a text. What they read are claims, which choose.go weighs.

// A claim is what one place in a report says of one version.
type claim struct {
	mention

	outcome outcome
	rank    rank
	rule    string
	// origin is the line of its field. Claims with the same origin are one answer.
	origin int
	// partner is a version with the same owner, as in "from 1.9.0 to 2.0.0" or "0.9.0 and 0.13.0".
	partner string
	// mayWork is set on one that is unread, if the words around it tell of going back, or
	// contradict the rule that fits.
	mayWork bool
}

// An outcome is what is said of running a version. Forms use these names.
type outcome string

const (
	unread outcome = ""       // no rule fits, or the words around it cast doubt
	runs   outcome = "runs"   // it is the reporter's version
	fails  outcome = "fails"  // it has the problem
	began  outcome = "began"  // the problem came with it, and the reporter may be on a later one
	works  outcome = "works"  // it does not have the problem
	cured  outcome = "cured"  // it works, and is known to be from before the problem
	notRun outcome = "notrun" // it is only talked about
)

func (c claim) isFailing() bool { return c.outcome == runs || c.outcome == fails || c.outcome == began }
func (c claim) isWorking() bool { return c.outcome == works || c.outcome == cured }

// A rank is how far a claim can be trusted.
type rank int8

const (
	fromState rank = iota - 1 // a state file has the CLI's key too, for whatever last wrote it
	fromProse
	fromPin
	fromOutput
	fromField
)

// maxClaims bounds what is read from the sentences of one text, and from its output.
const maxClaims = 200

// A reading is all that the rules find in a text.
type reading struct {
	claims []claim
	// story is worked out on demand, since it takes every sentence and few reports need it.
	story func() story
}

func (r reading) wentBack() bool  { return r.story().wentBack }
func (r reading) ranLatest() bool { return r.story().ranLatest }

// A story is what a text says as a whole, beside its versions.
type story struct {
	// wentBack is set if the text tells of going back, or shows what works, and does not give the number.
	wentBack bool
	// ranLatest is set if it tells of running the latest version, and does not give the number.
	ranLatest bool
	// stillFails is set if the reporter has the problem, and has not moved on to another version.
	stillFails bool
}

// A located sentence is one with the field and the places of its line.
type located struct {
	sentence

	field  field
	places []place
}

func (s located) isProse() bool { return slices.Contains(s.places, inSentence) }

// readText applies the rules to each line of output and to each sentence.
func (n names) readText(t text) reading {
	var r reading
	var written []line // by a person, and not by a program
	printed := map[mention]bool{}
	for l := range n.layOut(t) {
		output := readOutput(l)
		for _, c := range output {
			if !printed[c.mention] && len(printed) < maxClaims {
				printed[c.mention] = true
				c.origin = cmp.Or(c.origin, -len(printed))
				r.claims = append(r.claims, c)
			}
		}
		if l.isRead && len(output) == 0 {
			written = append(written, l)
		}
	}
	sentences := sync.OnceValue(func() []located { return n.sentencesOf(written, t) })
	r.story = sync.OnceValue(func() story { return storyOf(sentences()) })
	if !slices.ContainsFunc(written, func(l line) bool { return mayHaveVersion(l.text) }) {
		return r
	}

	all := sentences()
	for i, s := range all {
		if s.has(numbers) && len(r.claims) < len(printed)+maxClaims {
			claims := readSentence(neighbour(all, i-1), s, neighbour(all, i+1))
			r.claims = append(r.claims, withoutEchoes(claims, s.sentence, r.claims)...)
		}
	}
	// "It works on 3.0.0" may be said of the release that fixed it, but not by someone who still has the problem.
	for i, c := range r.claims {
		if c.outcome == works && r.story().stillFails {
			r.claims[i].outcome = cured
		}
	}
	return r
}

// mayHaveVersion reports whether a line has something like "2.4" or "2.x".
func mayHaveVersion(line string) bool {
	for i := 1; i+1 < len(line); i++ {
		if line[i] == '.' && isDigit(line[i-1]) && isOneOf(line[i+1], "0123456789xX*") {
			return true
		}
	}
	return false
}

// neighbour returns a sentence that may go on about another's version, since it has none of its own.
func neighbour(all []located, i int) sentence {
	if i < 0 || i == len(all) || !all[i].isProse() || all[i].has(numbers) {
		return nil
	}
	return all[i].sentence
}

// readOutput returns the versions that a program printed in a line.
func readOutput(l line) []claim {
	if !mayHaveVersion(l.text) {
		return nil
	}
	var claims []claim
	for _, rule := range rules {
		if rule.place != inOutput || !slices.ContainsFunc(rule.signs, func(sign string) bool { return strings.Contains(l.text, sign) }) {
			continue
		}
		for _, m := range rule.pattern.FindAllStringSubmatch(head(l.text, maxLine), maxProviders) {
			c := claim{mention: mention{owner{provider, lastSegment(m[1])}, m[2]}, outcome: runs, rank: rule.rank, rule: rule.name}
			switch vocabulary[c.owner.name] {
			case toolName:
				c.owner = cliNamed(c.owner.name)
			case otherName:
				continue
			default:
			}
			if l.field.asks() {
				c.outcome, c.rank, c.origin = l.field.outcome, fromField, l.field.line
			}
			claims = append(claims, c)
		}
	}
	return claims
}

// readSentence tries the rules at each clause of s. A form may run on into the next sentence.
func readSentence(previous sentence, s located, next sentence) []claim {
	both := slices.Concat(s.sentence, next)
	read := make([]claim, len(s.sentence)) // by token
	for i := range s.sentence[:doubtedFrom(s.sentence)] {
		if endsClause(s.at(i - 1)) {
			readClause(both, i, s.places, read)
		}
	}

	var claims []claim
	for i, c := range read {
		if c.outcome == unread && s.has(revertWord) || c.outcome != unread && isTakenBack(c, previous, s.sentence, i, next) {
			c = claim{mayWork: true}
		}
		if c.outcome == runs && s.field.asks() {
			c.outcome = s.field.outcome
		}
		c.origin = s.field.line
		for _, m := range ownersAt(previous, s, i) {
			c.mention = m
			if first := s.sentence[i].text; seriesOf(first).sameMajor(seriesOf(m.text)) {
				c.partner = cmp.Or(c.partner, first)
			}
			claims = append(claims, c)
		}
	}
	return claims
}

// readClause notes in read what the first rule that fits says of the versions in the clause
// that begins at s[start].
func readClause(s sentence, start int, places []place, read []claim) {
	shape := s[start:].shape()
	if start == 0 {
		shape, start = "start "+shape, -1
	}
	for _, rule := range rules {
		if !slices.Contains(places, rule.place) {
			continue
		}
		match := rule.pattern.FindStringSubmatchIndex(shape)
		partner := ""
		for group, name := range slices.Backward(rule.pattern.SubexpNames()) {
			if match == nil || name == "" || match[2*group] < 0 {
				continue
			}
			i := start + strings.Count(shape[:match[2*group]], " ")
			if read[i].outcome == unread && (rule.needs == nil || rule.needs(s, i)) {
				read[i] = claim{outcome: outcome(name), rank: rule.rank, rule: rule.name, partner: partner}
				partner = s[i].text
			}
		}
		if partner != "" {
			return
		}
	}
}
