package policy_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

func TestFoldGoesByWhenCommandsWereSaid(t *testing.T) {
	t.Parallel()
	verbs := []command.Verb{command.Recheck, command.Wrong, command.Match, command.Duplicate, command.DuplicateNote, command.Ignore, command.Reset}
	rapid.Check(t, func(t *rapid.T) {
		var said []policy.GivenCommand
		for i, verb := range rapid.SliceOfN(rapid.SampledFrom(verbs), 2, 6).Draw(t, "verbs") {
			s := byMaintainer(verb)
			s.At, s.CommentID, s.OtherBug = time.Unix(int64(i/2), 0), int64(i+1), rapid.Bool().Draw(t, "other bug") // Two share each second.
			s.Maintainer = verb != command.Wrong || rapid.Bool().Draw(t, "maintainer")
			said = append(said, s)
		}
		shuffled := rapid.Permutation(said).Draw(t, "order of arrival")
		if got, want := (policy.Commands{Given: shuffled}).Fold(), (policy.Commands{Given: said}).Fold(); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestALinkToAnotherBugHidesTheSignatureOnlyWhileItStands(t *testing.T) {
	t.Parallel()
	mistaken, right := byMaintainer(command.Duplicate), byMaintainer(command.Duplicate)
	mistaken.OtherBug, right.Number = true, 2
	for _, test := range []struct {
		said []policy.GivenCommand
		want classify.Correction
	}{
		{[]policy.GivenCommand{mistaken}, classify.Correction{Wrong: true, DuplicateOf: 1}},
		{[]policy.GivenCommand{mistaken, right}, classify.Correction{DuplicateOf: 2}},
		{[]policy.GivenCommand{byMaintainer(command.Wrong), right}, classify.Correction{Wrong: true, DuplicateOf: 2}},
		{[]policy.GivenCommand{byMaintainer(command.Match), mistaken}, classify.Correction{Signature: "bug", DuplicateOf: 1}},
	} {
		if got := (policy.Commands{Given: slices.Clone(test.said)}).Fold().Correction; got != test.want {
			t.Errorf("%v: got %+v, want %+v", test.said, got, test.want)
		}
	}
}

func TestACommandFromBeforeAnEarlierReleasesLastIsSuperseded(t *testing.T) {
	t.Parallel()
	start := policy.CommandState{Ignored: true, Last: policy.GivenCommand{At: time.Unix(100, 0), CommentID: 5}}
	for second, ignored := range map[int64]bool{99: true, 101: false} {
		reset := byMaintainer(command.Reset)
		reset.At = time.Unix(second, 0)
		if got := (policy.Commands{Start: start}).With(reset).Fold(); got.Ignored != ignored {
			t.Errorf("after a reset at %d, got %+v", second, got)
		}
	}
}
