package timeline_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

func read(body string) (github.Comment, []int) {
	comments := []github.Comment{{Body: body, User: github.Account{Login: github.WorkflowLogin}}}
	return timeline.Written(comments, advice.Marker)[0], timeline.RestsOn(comments)
}

func TestReadingTheRecord(t *testing.T) {
	t.Parallel()
	const text = advice.Marker + "\nThe same as #12 (#13). See [a comment](https://github.com/a/b/issues/14#issuecomment-99), and [c/d#15](https://github.com/c/d/issues/15)."
	for body, want := range map[string][]int{
		text: {12, 13, 14}, // as the released Action wrote it
		text + "\n<!-- dejaplan: rests on 7 812 -->": {7, 812},
		text + "\n<!-- dejaplan: rests on 7 -->\r\n": {7},
		text + timeline.TakenOver:                    nil,
	} {
		c, got := read(body)
		if c.Body != text || !slices.Equal(got, want) {
			t.Errorf("%q: got %q and %v, want %v", body, c.Body, got, want)
		}
	}
	// A workaround that a maintainer quotes cannot pass for the record.
	quoted := text + "\n<!-- dejaplan: rests on 7 -->\nMore."
	if c, _ := read(quoted); c.Body != quoted {
		t.Errorf("got %q", c.Body)
	}
}

func TestLabelsOfOneCallAreKnownInAnyOrder(t *testing.T) {
	t.Parallel()
	s, _ := settings.Parse("dejaplan.yml", "mode: label\nlabels: {known-issue: known}")
	at := time.Unix(1_700_000_000, 0)
	added := func(name string, seconds time.Duration) github.LabelEvent {
		return github.LabelEvent{Name: name, Added: true, By: github.WorkflowLogin, At: at.Add(seconds * time.Second)}
	}
	if got := fmt.Sprint(timeline.InCalls([]string{"inconsistent-plan", "known", "fix-released"}, s)); got != "[[inconsistent-plan fix-released] [known]]" {
		t.Fatalf("got the calls %s", got)
	}
	for name, events := range map[string][]github.LabelEvent{
		"as sent":        {added("inconsistent-plan", 0), added("fix-released", 0), added("known", 0)},
		"reversed":       {added("fix-released", 0), added("inconsistent-plan", 0), added("known", 0)},
		"a second apart": {added("fix-released", 0), added("inconsistent-plan", 1), added("known", 1)},
	} {
		events = slices.Insert(events, 0, added("possible-duplicate", -60))
		for _, e := range timeline.ReadLabels(events, github.Comment{}, s, &catalog.Catalog{}).Events {
			if want := e.Name != "possible-duplicate"; e.ByThisApp != want {
				t.Errorf("%s: %s is taken for the Action's: %v", name, e.Name, e.ByThisApp)
			}
		}
	}
}
