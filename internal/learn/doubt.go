package learn

import (
	"regexp"
	"slices"
	"strings"
)

// A doubt turns an inferred fix into a suggestion, and can do nothing else. So these lists are
// wide on purpose: a word too many costs a maintainer a glance.

var (
	// denial matches a sentence that may say that a fix did not hold.
	denial = regexp.MustCompile(`n't\b|\b(?:no|not|nope|never|cannot|cant|dont|doesnt|didnt|isnt|wasnt|` +
		`still|again|yet|back|same|too|either|unchanged|(?:persist|remain|continu|return|recur|reappear|resurfac|regress|repro)\w*|` +
		`but|however|though|although|except|only|half|part(?:ly|ial\w*)|incomplete|insufficient|un(?:fixed|resolved|sure)|` +
		`(?:revert|roll|backed|undo|retract|withdr|re-?open)\w*|pulled|yanked|missed|slipped|` +
		`(?:broke|break|fail|error|crash|happen|occur|affect)\w*|seeing|getting|hitting|(?:i|we)(?: just| also)? (?:see|get|got|hit|ran)|` +
		`wrong|mistake\w*|misread|misspoke|correction|meant|oops|actually|unfortunately|sadly|doubt\w*|premature\w*|scratch|disregard|ignore|` +
		`different|another|unrelated|turns out|needs? (?:more|further))\b|\b(?:fixed|resolved|solved|sure)\b.*\?`)

	// hedge matches what makes a statement in the same comment less than sure.
	hedge = regexp.MustCompile(`\?|\.\.\.|…|~|\b(?:think|thought|believe|guess|assume|suppos\w+|hope\w*|maybe|perhaps|probably|possibly|likely|` +
		`apparently|seems?|may|might|should|would|will|theory|mostly|some|untested|unverified|hmm+|afaik|iirc|edit|` +
		`upstream|core|sdk|framework|library|similar|related|separate|other)\b`)

	// reassurance matches the phrases in which such words say that all is well.
	reassurance = regexp.MustCompile(`thank(?:s| you)(?: again| too| for [\w ]+)|no (?:problem|worries)|(?:error|crash)\w* (?:is |are |has )?gone|` +
		`(?:no longer|no more) (?:\w+ )?(?:fail|happen|occur|error|crash|repro)\w*|work(?:s|ing) (?:again|for (?:me|us) too)|(?:not|n't) (?:yet )?(?:been )?released(?: yet)?`)

	// invitation matches "If it comes back, please reopen" and "let us know if you still see it".
	invitation = regexp.MustCompile(`^(?:if|in case|should)\b.*\b(?:please|know|feel free|hesitate|re-?open|open a)\b.*|` +
		`\b(?:so )?(?:please|let (?:me|us) know|feel free|(?:don't|do not) hesitate|re-?open)\b.*\b(?:if|in case|should)\b.*`)
)

func withoutInvitation(sentence string) string { return invitation.ReplaceAllString(sentence, "") }

// castsDoubt reports whether a comment may say that the bug is not fixed, in words or by pasting an error.
func castsDoubt(text prose) bool {
	return strings.Contains(text.code, "error") || text.has(denial)
}

// hedges reports whether a comment is less than sure of what it says.
func hedges(text prose) bool { return text.has(hedge) }

func (p prose) has(doubt *regexp.Regexp) bool {
	return slices.ContainsFunc(p.sentences, func(sentence string) bool {
		sentence = withoutInvitation(address.ReplaceAllString(sentence, ""))
		return doubt.MatchString(reassurance.ReplaceAllString(sentence, ""))
	})
}
