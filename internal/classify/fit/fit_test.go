package fit_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/classify/fit"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// tracker returns labelled reports in which each of four errors occurs twice. The two have
// the same bug, or else each has its own.
func tracker(name string, sameBug bool) (lines string) {
	for n := range 8 {
		bug := fmt.Sprint(name, n)
		if sameBug {
			bug = fmt.Sprint(name, n/2)
		}
		body, _ := json.Marshal(rt.Result("acme_table", fmt.Sprintf(".field%d: was null, but now cty.True", n/2)))
		lines += fmt.Sprintf(`{"repo": "x/%s", "number": %d, "created_at": "202%[2]d-01-01T00:00:00Z", "body": %s, "bug": %q}`+"\r\n", name, n+1, body, bug)
	}
	return lines
}

func read(t *testing.T, sameBug ...bool) []fit.History {
	t.Helper()
	var text strings.Builder
	for i, same := range sameBug {
		text.WriteString(tracker(fmt.Sprint("t", i), same))
	}
	histories, err := fit.Read(text.String())
	if err != nil {
		t.Fatal(err)
	}
	return histories
}

func TestWeightsFollowTheLabels(t *testing.T) {
	t.Parallel()
	sameError := slices.IndexFunc(classify.AllFeatures(), func(f classify.FeatureInfo) bool { return f.Name == "same_error" })
	always, errAlways := fit.Fit(read(t, true, true, true, true, true, true))
	seldom, errSeldom := fit.Fit(read(t, true, true, false, false, false, false))
	if errAlways != nil || errSeldom != nil {
		t.Fatal(errAlways, errSeldom)
	}
	if a, s := always.Weights[sameError], seldom.Weights[sameError]; a <= s || s < 0 {
		t.Errorf("the same error weighs %v where it is always the same bug, and %v where it seldom is", a, s)
	}
}

// The last tracker is unlike the others, and must be judged by what they teach.
func TestCrossValidation(t *testing.T) {
	t.Parallel()
	got, err := fit.CrossValidate(read(t, true, true, true, true, true, true, true, true, false))
	if err != nil || got.Precision != (fit.Ratio{Right: 32, Of: 36}) || got.Recall != (fit.Ratio{Right: 32, Of: 32}) || got.Offered.Right != 32 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadInput(t *testing.T) {
	t.Parallel()
	_, notJSON := fit.Read(tracker("a", true) + "{")
	_, noDate := fit.Read(`{"repo": "a/b", "number": 1}`)
	_, tooFew := fit.Fit(read(t, true, true))
	_, noDuplicates := fit.Fit(read(t, false, false, false, false, false))
	for want, err := range map[string]error{"line 9": notJSON, "created_at": noDate, "five trackers": tooFew, `the same "bug"`: noDuplicates} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
