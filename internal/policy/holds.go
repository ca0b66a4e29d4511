package policy

import (
	"maps"
	"slices"
)

// A Hold is why an issue does not show its advice. The values are public: they are
// in the API, and in queries such as held:approval.
type Hold string

// The holds.
const (
	Unapproved  Hold = "approval"
	History     Hold = "history"
	Backlog     Hold = "backlog"
	Queued      Hold = "queued"
	Unreachable Hold = "unreachable"
	HoldLabel   Hold = "hold_label"
	Muted       Hold = "muted"
	Ignored     Hold = "ignored"
	Paused      Hold = "paused"
	ObserveMode Hold = "observe_mode"
	LabelMode   Hold = "label_mode"
)

var holds = map[Hold]struct {
	description string
	// waits is set if an open issue then waits for a maintainer's Apply. For Paused and
	// ObserveMode, that works only once writing is allowed again.
	waits bool
}{
	Unapproved:  {"waiting for approval", true},
	History:     {"from before the installation", true},
	Backlog:     {"waiting since an earlier setting or pause", true},
	Queued:      {"waiting for a turn to write, or after a failure", false},
	Unreachable: {"locked, archived or suspended", false},
	HoldLabel:   {"waiting for a label to come off", false},
	Muted:       {"of a known bug that is muted", false},
	Ignored:     {"ignored", false},
	Paused:      {"decided while writes were stopped", true},
	ObserveMode: {"decided in observe mode", true},
	LabelMode:   {"decided in label mode", false},
}

// Holds lists every hold.
func Holds() []Hold { return slices.Sorted(maps.Keys(holds)) }

// WaitingHolds lists the holds of the open issues that wait for a maintainer's Apply.
func WaitingHolds() []Hold {
	return slices.DeleteFunc(Holds(), func(h Hold) bool { return !h.Waits() })
}

// Waits reports whether h is one of the [WaitingHolds].
func (h Hold) Waits() bool { return holds[h].waits }

// Describe says why issues are held, in words that can follow their count.
func (h Hold) Describe() string { return holds[h].description }
