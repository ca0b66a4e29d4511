package learn

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/release"
)

// This file reads what a comment says of the release that has a fix. Only a whole sentence in
// one of a few fixed forms is a statement, and only with nothing but courtesies beside it: any
// other sentence could change what "this" is. Any other release that is named is a suggestion,
// and any word against the fix is a doubt.

// The parts of the forms.
const (
	fullVersion = `v?\d+\.\d+\.\d+`
	greeting    = `(?:(?:hi|hey|hello|thanks|thank you|good news|closing)(?: all| everyone| for (?:the|your) \w+| for \w+ing)?\W+|@[\w-]+\W+)*`
	is          = `(?: is| was| has been| has now been|'s)(?: now| also)?`
	farewell    = `(?: \(#\d+\)| (?:via|by) #\d+)?(?:\W+(?:thanks\D*|thank you\D*|closing(?: this)?|please upgrade))?[ ,.!;-]*`
)

// A form is a whole sentence. Its groups are the versions, and the provider's name.
func form(words string) *regexp.Regexp {
	return regexp.MustCompile(`^` + greeting + words + ` (?:provider )?(?:version |release )?` +
		`(` + fullVersion + `(?:(?:,| and|, and) ` + fullVersion + `)*)` +
		`(?: of (?:the|our) (?:terraform )?(.*?) ?provider)?` + farewell + `$`)
}

var (
	// maintainersForms are "Fixed in 3.30.0.", "This is fixed in 3.30.0." and "The fix was released in 3.30.0."
	maintainersForms = form(`(?:` +
		`(?:also |now )?(?:fixed|resolved|released) in|` +
		`(?:it|this|(?:this|the) (?:issue|bug))` + is + ` (?:fixed|resolved) in|` +
		`(?:this|(?:this|the) fix)` + is + ` released in)`)
	// releaseBotsForms are those of HashiCorp's providers, of semantic-release and of auto. They
	// are all that counts from a bot, since bots answer questions too nowadays.
	releaseBotsForms = form(`(?:` +
		`(?:this|(?:this|the) (?:fix|change|functionality)) has been released in|` +
		`this issue has been resolved in|this (?:pr|fix|change) is included in|` +
		`issue was released in)`)

	versionLike = regexp.MustCompile(`[\w.-]*\d+\.\d+\.\d+[\w.+-]*`)
	// address matches a link's address. On GitHub, its groups are the repository's name and a release's tag.
	address = regexp.MustCompile(` ?<?https?://(?:(?:github\.com/[\w.-]+/([\w.-]+)|[^\s>]*?)/releases/tag/([\w.+-]*\w)|github\.com/[\w.-]+/([\w.-]+))?(?:[^\s>]*[\w/])?>?`)

	// trimmings are what bots and people put around a form.
	trimmings = strings.NewReplacer("(release notes)", "", ":tada:", "", ":rocket:", "", "🎉", "", "🚀", "", "✅", "", "👍", "", "🙂", "", "👋", "")
)

// statedRelease returns the releases that a comment says have the fix, in a fixed form and
// with no doubt. It also reports whether they are "also" fixed, beside others.
func statedRelease(text prose, repo string, byBot bool) (versions release.Fixes, also bool) {
	for _, sentence := range text.sentences {
		if stated := inFixedForm(sentence, repo, byBot); len(stated) > 0 {
			versions = append(versions, stated...)
			also = also || strings.Contains(sentence, "also ")
			continue
		}
		// What follows a release bot's statement is its template.
		follows := len(versions) > 0
		if (!follows || !byBot) && !isCourtesy(sentence, follows) {
			return nil, false
		}
	}
	if castsDoubt(text) {
		return nil, false
	}
	return release.NewFixes(versions...), also
}

var (
	// greets matches "Thanks for the report" and "Good catch".
	greets = regexp.MustCompile(`^(?:@[\w-]+\W*)*(?:$|(?:hi|hey|hello|thanks|many thanks|thank you|cheers|best|(?:kind )?regards|sorry|apologies|closing|(?:good|great|nice) \w+)\b)`)
	// invites matches "Please upgrade" and "Let us know how it goes".
	invites = regexp.MustCompile(`\b(?:please|let (?:me|us) know|feel free|hesitate|re-?open|enjoy|` + workaroundWord + `)\b`)
	// otherSubject matches a question, a lead-in, another issue, a version, or Terraform itself.
	otherSubject = regexp.MustCompile(`\?|:$|#\d|\d\.\d|(?:terraform|tofu)(?: core| cli| bug|\W*$)`)
)

// isCourtesy reports whether a sentence says nothing about the fix. It may follow the statement, or lead up to it.
func isCourtesy(sentence string, follows bool) bool {
	sentence = strings.TrimSpace(trimmings.Replace(address.ReplaceAllString(sentence, "")))
	return (greets.MatchString(sentence) || follows && invites.MatchString(sentence)) && !otherSubject.MatchString(sentence)
}

// inFixedForm returns the versions in a sentence, if it has one of the forms.
func inFixedForm(sentence, repo string, byBot bool) release.Fixes {
	if len(sentence) > maxSentence || strings.Count(sentence, ".") < 2 {
		return nil
	}
	for _, link := range address.FindAllStringSubmatch(sentence, -1) {
		if !sameRepository(link[1]+link[3], repo) {
			return nil
		}
	}
	sentence = trimmings.Replace(withoutInvitation(address.ReplaceAllString(sentence, "")))
	sentence = strings.TrimSpace(sentence)
	m := releaseBotsForms.FindStringSubmatch(sentence)
	if m == nil && !byBot {
		m = maintainersForms.FindStringSubmatch(sentence)
	}
	if m == nil || !namesOwnProvider(m[2], repo) {
		return nil
	}
	versions, _ := release.ParseFixes(versionLike.FindAllString(m[1], -1)...) // A form admits only full versions.
	return versions
}

// sameRepository reports whether a repository's name, if there is one, is that of OWNER/NAME.
// The owner is not compared, since old links keep the address from before a move.
func sameRepository(name, repo string) bool {
	return name == "" || repo == "" || strings.EqualFold(name, path.Base(repo))
}

// namesOwnProvider reports whether the name in "of the Acme provider", if there is one, is the repository's.
func namesOwnProvider(name, repo string) bool {
	squeeze := strings.NewReplacer(" ", "", "-", "").Replace
	return name == "" || sameRepository(squeeze("terraform-provider-"+name), squeeze(repo))
}

// Of one comment, so many versions are looked at, and so many noted.
const (
	maxVersions = 100
	maxNamed    = 3
)

var (
	// notAFix matches the words before a version of something else, or one that has the bug.
	notAFix  = regexp.MustCompile(`\b(?:terraform|opentofu|server|against|introduced in|regression in|pin\w*(?: \w+){0,3}|(?:downgrad\w+|back) to)(?: version)?\W*$`)
	fixWords = regexp.MustCompile(`fix|resolv|releas|ship|upgrad`)
)

// namedReleases returns the full versions that a comment names, or links to the releases of.
// Those after a word such as "fixed" come first, as in "The bug in 3.29.1 is fixed by 3.30.0".
func namedReleases(text prose, repo string) (named release.Fixes) {
	all := address.ReplaceAllStringFunc(strings.Join(text.sentences, "\n"), func(link string) string {
		if m := address.FindStringSubmatch(link); sameRepository(m[1], repo) {
			return " " + m[2]
		}
		return ""
	})
	found := versionLike.FindAllStringIndex(all, maxVersions)
	if word := fixWords.FindStringIndex(all); word != nil {
		first := max(slices.IndexFunc(found, func(at []int) bool { return at[0] >= word[0] }), 0)
		found = slices.Concat(found[first:], found[:first])
	}
	for _, at := range found {
		version, ok := release.ParseFull(strings.TrimRight(all[at[0]:at[1]], ".+"))
		before := all[max(at[0]-40, 0):at[0]]
		if ok && len(named) < maxNamed && !named.Has(version) && !notAFix.MatchString(before) {
			named = append(named, version)
		}
	}
	return named
}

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
