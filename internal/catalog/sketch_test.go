package catalog

import (
	"testing"

	"pgregory.net/rapid"
)

func TestSketchHoldsEveryPartOfItsText(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		before, part, after := rapid.String().Draw(t, "before"), rapid.String().Draw(t, "part"), rapid.String().Draw(t, "after")
		var s sketch
		s.add(before + part + after)
		if !s.mayHold(part) {
			t.Error("it is ruled out")
		}
	})
	var s sketch
	s.add("required field is not set")
	if s.mayHold("required block") {
		t.Error("nothing is ruled out")
	}
}
