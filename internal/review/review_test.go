package review_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/review"
)

func TestListPutsFirstWhatHelpsMost(t *testing.T) {
	t.Parallel()
	workaround := review.Question{Suggestion: learn.WorkaroundAt("https://github.com/acme/widgets/issues/1#issuecomment-5", "a"), On: 1}
	same := func(issue, original int) review.Asked {
		s := learn.Suggestion{Kind: learn.SuggestsDuplicate, Issue: original, Reason: learn.SimilarError}
		return review.Asked{Question: review.Question{Suggestion: s, On: issue}, Helps: true}
	}
	reports := []review.Report{
		{Number: 1, Original: 1, Questions: []review.Asked{{Question: workaround}}},
		{Number: 2, Original: 1, Questions: []review.Asked{{Question: workaround, Helps: true}}},
		{Number: 3, Original: 3, Questions: []review.Asked{same(3, 1)}},
		{Number: 4, Original: 3},
		{Number: 5, Original: 5, Questions: []review.Asked{same(5, 3), same(5, 1)}},
	}
	var got []string
	for _, item := range review.List(reports) {
		got = append(got, fmt.Sprint(item.Words(func(n int) string { return fmt.Sprint("#", n) }), item.Reports, item.Helps))
	}
	want := []string{
		"Is #3 the same bug as #1?[3 4] 2",
		"Is #5 the same bug as #3?[5] 1",
		"Is #5 the same bug as #1?[5] 1",
		"Does this comment give a workaround for the bug in #1?[2 1] 1",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
