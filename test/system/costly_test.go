package system_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// slowSignature has a pattern of some size, and an example on which that is at its slowest.
func slowSignature(name string, repeats int) string {
	was := fmt.Sprintf("%s<%s>", strings.Repeat("[a-z]{0,480}", repeats), name)
	example := rt.Result("acme_thing", rt.Changed(".size", strings.Repeat("a", 3000)+"<"+name+">", "b"))
	return fmt.Sprintf("title: Slow\ncanonical: a/b#1\nproviders: acme\nmatch: {attribute: size, was: %q}\nexamples: {match: %q}", was, example)
}

func TestCostlyPullRequests(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	w.expectCheck(repo, repo.Propose("stranger", map[string]string{"catalog/large.yaml": slowSignature("large", 2)}), "failure", "patterns are too large")

	// Each of these is within the limit, but to try all on each other's examples takes minutes.
	many := map[string]string{}
	for i := range 100 {
		many[fmt.Sprintf("catalog/slow%d.yaml", i)] = slowSignature(fmt.Sprint(i), 1)
	}
	w.expectCheck(repo, repo.Propose("stranger", many), "failure", "takes too long")
}
