package report

import (
	"slices"
	"strings"
)

// What to do after an error depends on how the apply went, which the error itself does
// not say. This file reads that from the rest of the report.

// updatedIn returns the addresses that a log shows being updated, and not being created.
func updatedIn(lines []string) map[string]bool {
	updated := map[string]bool{}
	for _, line := range lines {
		if !strings.Contains(line, "ing...") && !strings.Contains(line, " be ") {
			continue
		}
		for sign, update := range progressSigns {
			if before, _, found := strings.Cut(line, sign); found {
				address := lastWord(before)
				was, seen := updated[address]
				updated[address] = update && (was || !seen)
			}
		}
	}
	return updated
}

// progressSigns follow an address in a plan or in an apply's log. Those of an update are true.
var progressSigns = map[string]bool{
	": Modifying...": true, ": Still modifying...": true, " will be updated in-place": true,
	": Creating...": false, ": Still creating...": false, " will be created": false, " must be replaced": false, " is tainted, so must be replaced": false,
}

func lastWord(s string) string { return s[strings.LastIndexByte(s, ' ')+1:] }

var (
	secondTries = []string{
		"second apply", "second run", "second time", "second attempt", "apply again", "applying again", "applied again", "run it again", "running it again",
		"re-run", "rerun", "re-appl", "reappl", "retry", "retries", "retried", "subsequent", "every apply", "each apply", "every run", "each run",
	}
	failsAgainWords = wordSet(`same still fails fail failed failing persists error`)
	passesWords     = wordSet(`passes passed through completes completed successful successfully succeed success helps clears first`)
)

// FailsAgain reports whether the reporter says that a second apply fails too, and
// nowhere that one passes.
func (r Report) FailsAgain() (again bool) {
	for _, line := range r.prose {
		for sentence := range strings.SplitSeq(strings.ToLower(head(line, maxErrorText)), ". ") {
			if !slices.ContainsFunc(secondTries, func(sign string) bool { return strings.Contains(sentence, sign) }) {
				continue
			}
			words := splitWords(sentence)
			negated := slices.ContainsFunc(words, isNegation)
			if lastCue(words) == works || anyIn(words, passesWords) && !negated {
				return false
			}
			again = again || anyIn(words, failsAgainWords) && !negated || negated && (slices.Contains(words, "help") || anyIn(words, worksWords))
		}
	}
	return again
}
