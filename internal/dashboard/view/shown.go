package view

import (
	"maps"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Shown is what the bot last saw of its own labels and comment on GitHub. It comes from
// the record of confirmed writes and people's removals, and never from the advice.
type Shown struct {
	Labels []string `json:"labels"`
	// RemovedLabels were taken off by a person, so the bot will not add them again.
	RemovedLabels []string `json:"removed_labels"`
	// Comment is empty if there is none, if a person has overruled it, or while GitHub
	// has not confirmed an edit.
	Comment string `json:"comment"`
}

func newShown(issue store.StoredIssue, advised settings.Names) Shown {
	shown := Shown{Labels: []string{}, RemovedLabels: []string{}}
	if !issue.Bot.Comment.Overruled {
		shown.Comment = issue.Bot.Comment.Body
	}
	for _, name := range slices.Sorted(maps.Keys(issue.Bot.Labels)) {
		label := issue.Bot.Labels[name]
		// The record has names in lower case, and has people's own labels too.
		at := slices.IndexFunc(issue.Labels, func(seen string) bool { return strings.EqualFold(seen, name) })
		switch {
		case !label.State.MayBeOurs() && !slices.Contains(advice.Labels(), label.Role) && !advised.HasAny(name):
		case at >= 0:
			shown.Labels = append(shown.Labels, issue.Labels[at])
		case label.State == policy.Ours: // GitHub has confirmed it, and the delivery is on its way.
			shown.Labels = append(shown.Labels, name)
		case label.State == policy.Declined:
			shown.RemovedLabels = append(shown.RemovedLabels, name)
		}
	}
	return shown
}
