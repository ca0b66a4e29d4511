package review

import (
	"maps"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/policy"
)

// Waited says what of a report's advice was waiting for a maintainer before an answer. It is stored as JSON.
type Waited struct {
	Labels  bool `json:"labels,omitempty"`
	Comment bool `json:"comment,omitempty"`
}

// WaitedIn returns what of an issue's advice waits now.
func WaitedIn(f policy.Facts) Waited {
	waiting := policy.Approve(f.Advice.Key, policy.Plan(f).Waiting, f.Now)
	return Waited{waiting.Labels, waiting.Comment}
}

// Reached are the reports that an answer wrote to, by number. It is all that an undo needs to know.
type Reached map[int]Waited

// Reach returns the reports that a yes writes to, given what the answers that stand have reached. A report that
// shows its advice only thanks to one of those counts as waiting, since they may be undone first.
func Reach(all []Told, standing []Reached) Reached {
	reached := Reached{}
	for _, t := range all {
		if !t.Writes() {
			continue
		}
		waited := t.Waited
		for _, other := range standing {
			waited.Labels = waited.Labels || other[t.Issue].Labels
			waited.Comment = waited.Comment || other[t.Issue].Comment
		}
		reached[t.Issue] = waited
	}
	return reached
}

// Undoing returns the approval with which a maintainer undoes an answer on one report, given the digest of its advice
// without that answer. What had waited is taken back, unless another answer that stands has reached the report too.
func (r Reached) Undoing(issue int, digest string, others []Reached, login string, now time.Time) policy.Approval {
	a := policy.ApproveAnswer(digest, now)
	a.UndoneBy = login
	for _, other := range others {
		if _, reached := other[issue]; reached {
			return a
		}
	}
	a.Labels, a.Comment = !r[issue].Labels, !r[issue].Comment
	return a
}

// Issues returns the reports' numbers, in order.
func (r Reached) Issues() []int { return slices.Sorted(maps.Keys(r)) }
