// Package advice turns a decision into what the bot shows on an issue: labels
// and at most one comment.
//
// A comment is made of this package's sentences and the catalog's reviewed
// text. From the report it takes only version numbers, a resource type and an
// attribute's name, each checked and set as code, since a reporter's own names
// and values can hold secrets and @mentions.
package advice

import (
	"github.com/dejaplan/dejaplan/internal/classify"
)

// A Label is one of the bot's labels, by its default name.
type Label string

// The labels.
const (
	InconsistentPlan   Label = "inconsistent-plan"
	KnownIssue         Label = "known-issue"
	NeedsVersion       Label = "needs-version"
	FixReleased        Label = "fix-released"
	PossibleRegression Label = "possible-regression"
	PossibleDuplicate  Label = "possible-duplicate"
)

// Advice is how an issue should look.
type Advice struct {
	Labels []Label
	// Comment is Markdown, and is empty if there is nothing worth saying.
	Comment string
}

// For returns the advice for a linked decision.
func For(d *classify.Decision) Advice { return Advice{labels(d), comment(d)} }

func labels(d *classify.Decision) []Label {
	var list []Label
	if len(d.Report.Diagnostics) > 0 {
		list = append(list, InconsistentPlan)
	}
	switch d.Verdict {
	case classify.Known:
		list = append(list, KnownIssue)
		if d.NeedsVersion() && !d.IsMainThread {
			list = append(list, NeedsVersion)
		}
	case classify.Fixed:
		list = append(list, FixReleased)
	case classify.Regression:
		list = append(list, PossibleRegression)
	case classify.None, classify.New:
	}
	if d.DuplicateOf != nil {
		list = append(list, PossibleDuplicate)
	}
	return list
}
