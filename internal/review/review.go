// Package review makes the list that maintainers go through: the suggestions on a repository's open
// reports, those that would help the most first. It does no I/O and reads no clock.
//
// Each open report has its [Questions], and [List] merges them. For one question, [Tell] says which
// reporters a yes would tell what. The dashboard's Review page and the Action's review issue show
// the same list, and differ only in where they keep the answers.
//
// An answer is a command like any other (see [Question.Command]), so package policy has the
// rules for what it writes.
package review

import (
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A Question is a suggestion, and the issue on which it is answered. It is stored as JSON.
type Question struct {
	Suggestion learn.Suggestion `json:"suggestion"`
	// On is the report that may be a duplicate or, for a fix or a workaround, the bug's own thread.
	On int `json:"on"`
}

// IsLink reports whether the question is about a link that is in force already.
func (q Question) IsLink() bool { return q.Suggestion.Reason == learn.Linked }

// Words returns the question as it is put to a maintainer, given how to name an issue.
func (q Question) Words(name func(issue int) string) string {
	s := q.Suggestion
	post, _ := learn.PostAt(s.Evidence)
	switch {
	case q.IsLink():
		return fmt.Sprintf("Is it right that %s is linked to %s?", name(q.On), name(s.Issue))
	case s.Kind == learn.SuggestsDuplicate:
		return fmt.Sprintf("Is %s the same bug as %s?", name(q.On), name(s.Issue))
	case s.Kind == learn.SuggestsFix:
		return fmt.Sprintf("Is the bug in %s fixed in %s?", name(q.On), s.Versions)
	case post.Comment == 0:
		return fmt.Sprintf("Does the opening post of %s give a workaround for the bug in %s?", name(post.Issue), name(q.On))
	}
	return fmt.Sprintf("Does this comment give a workaround for the bug in %s?", name(q.On))
}

// A Reply is what a maintainer does about a question.
type Reply string

// The replies.
const (
	Yes  Reply = "yes"
	No   Reply = "no"
	Undo Reply = "undo"
)

// Command returns the command that a reply to the question gives. It is zero for any other text.
func (q Question) Command(reply Reply) command.Command {
	switch reply {
	case Yes:
		return command.Accepting(q.Suggestion)
	case No:
		return command.Refusing(q.Suggestion)
	case Undo:
		return command.Command{Verb: command.Undo, Suggestion: q.Suggestion.ID()}
	}
	return command.Command{}
}

// An Asked is a question as one report has it. It is stored as JSON.
type Asked struct {
	Question

	// Helps is set if a yes would give that report's author something that they lack.
	Helps bool `json:"helps,omitempty"`
}

// Questions returns those that an issue adds to the list. A closed issue adds none, and nor does one
// that maintainers have said to leave alone.
func Questions(d triage.Decided) []Asked {
	if d.Facts.Issue.Closed || d.Facts.Issue.Gone || d.Facts.LeftAlone() {
		return nil
	}
	// Someone who removed the bot's label or its comment has checked its link.
	return slices.DeleteFunc(Asks(d.Decision), func(a Asked) bool { return a.IsLink() && d.Facts.Bot.LinkIsRemoved() })
}

// Asks returns the questions that a decision leaves open, best first.
func Asks(d *classify.Decision) (asked []Asked) {
	for _, s := range d.Answerable() {
		if s.Kind == learn.SuggestsDuplicate {
			asked = append(asked, Asked{Question{s, d.Issue.Number}, s.Reason != learn.Linked})
		}
	}
	for _, s := range d.AboutBug() {
		q := Question{s, d.Bug.LearnedFrom}
		if _, isOwn := d.Suggested(s.ID()); isOwn {
			q.On = d.Issue.Number
		}
		asked = append(asked, Asked{q, helps(q, d)})
	}
	return asked
}

// helps reports whether a fix or a workaround would be news to a report's author.
func helps(q Question, d *classify.Decision) bool {
	if d.Verdict == classify.Regression && q.On != d.Issue.Number {
		return false // It is for the bug as it was before it came back.
	}
	if q.Suggestion.Kind == learn.SuggestsFix {
		return true
	}
	post, _ := learn.PostAt(q.Suggestion.Evidence)
	fromCatalog, fromTracker := d.Bug.WorkaroundsFor(d.Report.Config)
	return post.Issue != d.Issue.Number && len(fromCatalog) == 0 && fromTracker == nil
}

// A Report is an open report, with as much as the list needs of it.
type Report struct {
	Number int
	// Original is the issue that it is linked to, or else itself.
	Original  int
	Questions []Asked
}

// An Item is one question of the list.
type Item struct {
	Question

	// Reports are the open reports that it is about, newest first. Helps counts those that a yes would help.
	Reports []int
	Helps   int
}

// List returns the questions of one repository's open reports, each once, in the order of [Item.Compare].
func List(reports []Report) (items []Item) {
	reports = slices.SortedFunc(slices.Values(reports), func(a, b Report) int { return b.Number - a.Number })
	duplicates := map[int][]int{}
	for _, r := range reports {
		if r.Original != r.Number {
			duplicates[r.Original] = append(duplicates[r.Original], r.Number)
		}
	}
	type key struct {
		on int
		id learn.SuggestionID
	}
	places := map[key]int{}
	for _, r := range reports {
		for _, asked := range r.Questions {
			k := key{asked.On, asked.Suggestion.ID()}
			if _, listed := places[k]; !listed {
				places[k] = len(items)
				items = append(items, Item{Question: asked.Question})
			}
			about := []int{r.Number}
			if asked.Suggestion.Kind == learn.SuggestsDuplicate {
				about = append(about, duplicates[r.Number]...) // They follow it to its original.
			}
			item := &items[places[k]]
			item.Reports = append(item.Reports, about...)
			if asked.Helps {
				item.Helps += len(about)
			}
		}
	}
	slices.SortStableFunc(items, Item.Compare)
	return items
}

// Compare puts first the question whose yes would help more open reports.
func (i Item) Compare(other Item) int { return other.Helps - i.Helps }
