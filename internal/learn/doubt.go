package learn

import (
	"regexp"
	"slices"
	"strings"
)

// A doubt turns an inferred fix into a suggestion. A word too many in denial keeps reporters
// waiting until a maintainer accepts that, and a word too few sends them to a release that does
// not help. So that list is wide, and the two exceptions to it are narrow.

var (
	// denial matches a sentence that may say that a fix did not hold.
	denial = regexp.MustCompile(`n't\b|\b(?:no|not|nope|nothing|never|cannot|cant|dont|doesnt|didnt|isnt|wasnt|` +
		`still|again|yet|back|same|too|either|unchanged|identical|(?:persist|remain|continu|return|recur|reappear|resurfac|regress|repro)\w*|` +
		`but|however|though|although|except|only|half|part(?:ly|ial\w*)|incomplete|insufficient|un(?:fixed|resolved|sure)|` +
		`(?:revert|roll|backed|undo|retract|withdr|re-?open)\w*|pulled|yanked|missed|slipped|` +
		`(?:broke|break|fail|error|inconsisten|crash|happen|occur|affect)\w*|seeing|getting|hitting|(?:i|we)(?: just| also)? (?:see|get|got|hit|ran)|` +
		`wrong|mistake\w*|misread|misspoke|correction|meant|oops|actually|unfortunately|sadly|doubt\w*|premature\w*|scratch|disregard|ignore|` +
		`different|another|unrelated|turns out|needs? (?:more|further))\b|\b(?:fixed|resolved|solved|sure)\b.*\?`)

	// reassurance matches the phrases in which such words say that all is well.
	reassurance = regexp.MustCompile(`thank(?:s| you) (?:again|too)|no (?:problem|worries|issues)|can't wait|don't (?:forget|hesitate)|(?:error|crash)\w* (?:is |are |has )?gone|` +
		`no (?:longer|more) (?:fail|happen|occur|error|crash|repro)\w*|(?:n't|not) (?:repro|see|get|happen|occur|fail)\w*(?: it| this| the error)? any ?more|` +
		`work(?:s|ing) (?:again|for (?:me|us) too)|(?:not|n't) (?:yet )?(?:been )?released(?: yet)?`)

	// approval matches a comment that names a version for a good reason. In any other, as in "also on
	// 1.5.0" or in another language, that is the version with the bug.
	approval = regexp.MustCompile(`fix|solv|releas|ship|availab|\bout\b|upgrade to|please|\btry|work|thank|confirm|good|great|fine|no longer`)

	// invitation matches "If it comes back, please reopen" and "let us know if you still see it".
	invitation = regexp.MustCompile(`^` + inCase + `[^,]*,? ` + invite + `[^,]*$|\b(?:so )?` + invite + `(?: [\w-]+){0,6},? ` + inCase + `[^,]*$`)
)

const (
	inCase = `(?:if|in case|should) (?:you|anyone|it|this|that|the|there|not|needed|necessary)\b`
	invite = `(?:please|let (?:me|us) know|feel free|(?:don't|do not) hesitate|re-?open)\b`
)

func withoutInvitation(sentence string) string { return invitation.ReplaceAllString(sentence, "") }

// castsDoubt reports whether a comment may say that the bug is not fixed, in words, or by giving an error or a version.
func castsDoubt(text prose) bool {
	words := strings.Join(text.sentences, "\n")
	if strings.Contains(text.code, "error") || versionLike.MatchString(words) && !approval.MatchString(words) {
		return true
	}
	return slices.ContainsFunc(text.sentences, func(sentence string) bool {
		sentence = withoutInvitation(address.ReplaceAllString(sentence, ""))
		return denial.MatchString(reassurance.ReplaceAllString(sentence, ""))
	})
}
