package explain

import (
	"fmt"
	"strings"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
)

// A Suggestion is the public form of something that a maintainer could confirm.
type Suggestion struct {
	Kind learn.SuggestionKind `json:"kind"`
	// Version is set for a fix. Of several it is the lowest, and Command has them all.
	Version  string `json:"version,omitempty"`
	Evidence string `json:"evidence"`
	Command  string `json:"command"`
}

// NewSuggestions returns the public form of some suggestions.
func NewSuggestions(suggestions []learn.Suggestion) []Suggestion {
	public := make([]Suggestion, len(suggestions))
	for i, s := range suggestions {
		public[i] = Suggestion{Kind: s.Kind, Evidence: s.Evidence, Command: s.Command()}
		if len(s.Versions) > 0 {
			public[i].Version = s.Versions[0].String()
		}
	}
	return public
}

// Suggested says in one sentence what is suggested, and why.
func Suggested(s learn.Suggestion) string {
	if s.Kind == learn.SuggestsFix {
		return fmt.Sprintf("Perhaps fixed in %s: %s.", s.Versions, s.Reason.Describe())
	}
	return fmt.Sprintf("Perhaps a workaround: %s.", s.Reason.Describe())
}

// SuggestionLines returns each suggestion with its evidence and its command, as lines of text.
func SuggestionLines(suggestions []learn.Suggestion) (lines []string) {
	for _, s := range suggestions {
		lines = append(lines, Suggested(s), "  evidence:  "+s.Evidence, "  to accept: "+s.Command())
	}
	return lines
}

// Answer returns the answer to "/dejaplan explain", given why the issue does not show its advice, if
// that is so. Its suggestions are set as code, since a link from the bot would vouch for them.
func Answer(d *classify.Decision, heldBecause string) string {
	answer := Markdown(d)
	if heldBecause != "" {
		answer += "\n\nI am holding back some of my advice, because " + heldBecause + "."
	}
	if lines := SuggestionLines(d.Suggestions()); len(lines) > 0 {
		answer += "\n\nSuggestions, which no maintainer has checked:\n\n```text\n" + strings.Join(lines, "\n") + "\n```"
	}
	return answer
}
