package report

import (
	"slices"
	"testing"

	"github.com/dejaplan/dejaplan/internal/report/paste"
)

// rulesThatRead returns the names of the rules that read a provider's or the CLI's version in a comment.
func rulesThatRead(comment string) []string {
	n := names{subject: "acme", providers: map[string]bool{"acme": true}}
	said := newEvidence(n)
	config, prose := extractConfig(paste.Undo(comment))
	var fired []string
	for _, claims := range said.add(config.requirements, n.readText(text{lines: prose, isComment: true})) {
		for _, c := range claims {
			if c.outcome != unread {
				fired = append(fired, c.rule)
			}
		}
	}
	return fired
}

func TestEachRuleReadsItsExamplesAndNotItsCounterExamples(t *testing.T) {
	t.Parallel()
	for _, r := range rules {
		if len(r.examples) == 0 || len(r.counterExamples) == 0 {
			t.Errorf("%q needs an example and a counter-example", r.name)
		}
		for _, example := range r.examples {
			if fired := rulesThatRead(example); !slices.Contains(fired, r.name) {
				t.Errorf("%q does not read %q; these do: %q", r.name, example, fired)
			}
		}
		for _, example := range r.counterExamples {
			if slices.Contains(rulesThatRead(example), r.name) {
				t.Errorf("%q reads %q", r.name, example)
			}
		}
	}
}
