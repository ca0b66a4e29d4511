package standin

import (
	"maps"
	"slices"
)

// SetTerse has the Hub leave out what GitHub need not send. This file says what that is. Fields
// that are optional in the schemas but that GitHub always sends, such as an issue's labels, stay.
func (h *Hub) SetTerse(terse bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.terse = terse
}

func (e event) terse(name string) event {
	switch {
	case name == "push", name == "release":
		e.Sender = accountJSON{}
	case name == "installation":
		e.Repositories = nil
	case e.Action == "unlabeled":
		e.Label = nil
	}
	return e
}

// An issue that was closed before GitHub had reasons, or on an older Enterprise Server, has none.
func (j issueJSON) terse() issueJSON {
	if j.StateReason != nil && *j.StateReason == "completed" {
		j.StateReason = nil
	}
	return j
}

func (j commentJSON) terse() commentJSON {
	j.App = nil
	if slices.Max(slices.Collect(maps.Values(j.Reactions))) == 0 {
		j.Reactions = nil
	}
	return j
}
