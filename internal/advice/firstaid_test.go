package advice_test

import (
	"testing"

	"github.com/dejaplan/dejaplan/internal/advice"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestWhoseVersionIsEnough(t *testing.T) {
	t.Parallel()
	elsewhere := rt.FinalPlan("vault_secret", ".path: was known, but now unknown")
	for provider, wantAsked := range map[string]bool{
		"vault":       false, // The error blames it.
		"google":      false, // The tracker is its own.
		"google-beta": false,
		"random":      true,
	} {
		a := adviceFor(t, advice.Options{FirstAid: true}, issue(1, rt.Versions("1.9.0", provider, "4.2.0")+elsewhere))
		if a.FirstAid.AskForVersion != wantAsked {
			t.Errorf("with the version of %s, the comment is:\n%s", provider, a.Comment)
		}
	}
}

func TestAViolationInTheTitleIsAskedForItsText(t *testing.T) {
	t.Parallel()
	clipped := issue(1, "It happens on each run.")
	clipped.Title = ".listener[1].ports: length changed from 2 to 3"
	if a := adviceFor(t, advice.Options{FirstAid: true}, clipped); !a.FirstAid.AskForText {
		t.Errorf("the comment is %q", a.Comment)
	}
}
