package report

import "slices"

// This file has what casts doubt on a claim that fits a rule. It never makes a claim.

var (
	saysLatest = form(`.* (on | use | try | upgrade to) latest provider? (END | since | on)`)
	saysCured  = form(`(NEUTRAL | number | was | latest | began)* (works | cures | revert | (not | cannot) was? see? (problem | fails))`)
)

// doubtedFrom returns where a word of doubt starts to govern the rest of a sentence, as in
// "If so, …" and "Someone said: …". With no such word, it returns the sentence's length.
func doubtedFrom(s sentence) int {
	for i, t := range s {
		if (t.class == doubtWord || t.class == "until") && (endsClause(s.at(i-1)) || endsClause(s.at(i+1))) {
			return i
		}
	}
	return len(s)
}

// isTakenBack reports whether the words around s[i] contradict the claim about it.
func isTakenBack(c claim, previous, s sentence, i int, next sentence) bool {
	// The clauses that follow are about this version until one has another.
	following := s[i:].clauses()[1:]
	if other := slices.IndexFunc(following, func(clause sentence) bool { return clause.has(numbers) }); other >= 0 {
		following, next = following[:other], nil
	}
	switch {
	case c.isWorking() && (failsAgain(s) || failsAgain(next)):
		return true
	case c.outcome == works && c.partner != "":
		// What was left in an upgrade did not work if the upgrade was meant as a cure.
		return s[:i].has(pastWord) && s[:i].tellsOfFailure() || s.has("cures") || next.has("cures")
	case c.isWorking():
		// "It works on 2.4.0. The next plan fails." is about one version.
		isPresent := c.outcome == works && !s.has(pastWord) && !slices.ContainsFunc(s, func(t token) bool { return t.text == "worked" })
		return slices.ContainsFunc(following, isReservation) || isPresent && anyFails(next.clauses())
	case c.outcome != runs:
		return false
	case anyCures(following), !s[:i].has(numbers) && anyCures(s[:i].clauses()):
		return true
	case c.rank != fromProse:
		return false
	}
	// Whoever is on a version "now" has just moved, and may be rid of the problem.
	justMoved := s.end().saysNow && !s.tellsOfFailure() && !next.tellsOfFailure()
	return justMoved || s.has(latestWord) && !hasCLI(s, i) || anyCures(next.clauses()) || anyCures(previous.clauses()) && !anyFails(previous.clauses())
}

// failsAgain reports whether a sentence tells of a failure with a word such as "still" or "too".
func failsAgain(s sentence) bool { return s.end().saysAgain && anyFails(s.clauses()) }

func isCure(clause sentence) bool { return saysCured.MatchString(clause.shape()) }

func anyCures(clauses []sentence) bool { return slices.ContainsFunc(clauses, isCure) }

func anyFails(clauses []sentence) bool {
	return slices.ContainsFunc(clauses, func(clause sentence) bool { return clause.tellsOfFailure() && !isCure(clause) })
}

// isReservation reports whether a clause after "it works" may limit that. It does not if it
// tells of more success, or is about the latest version.
func isReservation(clause sentence) bool { return !isCure(clause) && !clause.has(latestWord) }

// withoutEchoes unreads "Same with 2.4.0" after a version that works, where it tells of no failure.
func withoutEchoes(claims []claim, s sentence, earlier []claim) []claim {
	if !s.end().saysAgain || s.has("fails") || len(earlier) == 0 || !earlier[len(earlier)-1].isWorking() {
		return claims
	}
	for i, c := range claims {
		if c.isFailing() {
			claims[i].outcome = unread
		}
	}
	return claims
}

// storyOf reads the prose among the sentences of a text.
func storyOf(sentences []located) (told story) {
	hasFailure, movedOn := false, false
	for _, s := range sentences {
		if !s.isProse() {
			continue
		}
		hasFullVersion := slices.ContainsFunc(s.sentence, func(t token) bool { return t.class == numbers && isFull(t.text) })
		showsWhatWorks := s.field.asks() && s.field.outcome != runs
		told.wentBack = told.wentBack || (s.has(revertWord) || showsWhatWorks) && !hasFullVersion
		told.ranLatest = told.ranLatest || s.has(latestWord) && saysLatest.MatchString(s.shape())
		hasFailure = hasFailure || anyFails(s.clauses()) && !s.has("not", pastWord)
		movedOn = movedOn || s.has("upgrade", "try", "cures") || s.has(numbers) && (s.has(latestWord) || s.end().saysNow)
	}
	told.stillFails = hasFailure && !movedOn && !told.ranLatest
	return told
}
