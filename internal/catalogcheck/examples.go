// Package catalogcheck tests a catalog against its own examples.
package catalogcheck

import (
	"fmt"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/yamlfile"
)

// Examples runs every signature's examples through the whole catalog, as if
// each were filed in the repository of the signature's main thread.
func Examples(c *catalog.Catalog) yamlfile.Problems {
	var problems yamlfile.Problems
	for _, s := range c.Signatures() {
		for _, example := range s.Examples {
			if message := check(c, s, example); message != "" {
				problems = append(problems, yamlfile.Problem{Path: s.File.Path, Line: example.Line, Message: message})
			}
		}
	}
	return problems
}

func check(c *catalog.Catalog, s *catalog.Signature, example catalog.Example) (problem string) {
	r := report.Parse(report.Source{Repo: s.Canonical.Repo, Body: example.Text})
	switch result := classify.Evaluate(s, r); {
	case !example.Matches && result.Matches():
		return "this example matches but should not; narrow the match entries"
	case !example.Matches:
		return ""
	case len(result.Conditions) == 0:
		return "this example shows no error that the match entries describe; paste the whole message"
	case !result.Matches():
		return fmt.Sprintf("this example does not match: its %s; correct the example or the match entry", result.Failed())
	}
	for _, other := range c.Candidates(r) {
		if other != s && classify.Evaluate(other, r).Matches() && classify.Match(c, classify.Issue{}, r).Signature() != s {
			return fmt.Sprintf("%s claims this example too; narrow one of the two, or merge them", other.ID)
		}
	}
	return ""
}
