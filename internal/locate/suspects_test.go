package locate

import (
	"context"
	"fmt"
	"slices"
	"testing"
)

func TestPullNumber(t *testing.T) {
	t.Parallel()
	for message, want := range map[string]int{
		"Keep the note (#12)":                     12,
		"Keep the note (#7) (#12)\r\n\r\nSee #3":  12,
		"Merge pull request #12 from someone/fix": 12,
		"Fix #12":                         0,
		"Keep the note\n\n* Try it (#12)": 0,
	} {
		if got := PullNumber(message); got != want {
			t.Errorf("%q: got %d, want %d", message, got, want)
		}
	}
}

// history has the commits on each file.
type history map[string][]Suspect

func (h history) Commits(_ context.Context, _ Window, file string) ([]Suspect, error) {
	return h[file], nil
}

func TestSuspectsOnTheBestFileComeFirst(t *testing.T) {
	t.Parallel()
	var commits []Suspect
	for i := range MaxSuspects + 2 {
		commits = append(commits, Suspect{Commit: fmt.Sprint(i)})
	}
	got, err := Suspects(t.Context(), history{"a.go": commits[2:3], "b.go": commits}, Window{Files: []string{"a.go", "b.go"}})
	if want := slices.Concat(commits[2:3], commits[:2], commits[3:MaxSuspects]); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
