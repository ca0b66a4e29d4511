package fit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A History is the labelled reports of one tracker, oldest first.
type History struct {
	// Tracker is OWNER/NAME in lower case. Several histories can be from one tracker.
	Tracker string
	reports []labelled
}

type labelled struct {
	// bug is empty if the cause is not known, or the issue is about something else.
	bug    string
	thread classify.Thread
	// matched has not been linked, so that each replay can link a copy.
	matched classify.Decision
}

func (l labelled) showsError() bool   { return l.matched.Verdict != classify.None }
func (l labelled) causeUnknown() bool { return l.bug == "" && l.showsError() }

type row struct {
	Repo      string    `json:"repo"`
	Number    int       `json:"number"`
	CreatedAt time.Time `json:"created_at"`
	ClosedAt  time.Time `json:"closed_at"`
	Title     string    `json:"title"`
	Body      string    `json:"body"`
	Bug       string    `json:"bug"`
}

// Read reads labelled reports, one JSON object to a line. Reports of one bug have the
// same "bug", and docs/accuracy.md has the other fields.
func Read(text string) ([]History, error) {
	byTracker := map[string][]labelled{}
	for n, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var x row
		err := json.Unmarshal([]byte(line), &x)
		if err == nil && (x.Repo == "" || x.Number < 1 || x.CreatedAt.IsZero()) {
			err = errors.New("a report needs repo, number and created_at")
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", n+1, err)
		}
		issue := classify.Filing{Repo: x.Repo, Number: x.Number, CreatedAt: x.CreatedAt}
		d := classify.Match(&catalog.Catalog{}, issue, report.Parse(report.Source{Repo: x.Repo, Title: x.Title, Body: x.Body}))
		d.Profile() // It is worked out once, and shared by the copies.
		d.Reasons = nil
		tracker := strings.ToLower(x.Repo)
		byTracker[tracker] = append(byTracker[tracker], labelled{x.Bug, classify.Thread{Number: x.Number, CreatedAt: x.CreatedAt, ClosedAt: x.ClosedAt}, *d})
	}
	var histories []History
	for _, tracker := range slices.Sorted(maps.Keys(byTracker)) {
		slices.SortFunc(byTracker[tracker], func(a, b labelled) int {
			return cmp.Or(a.thread.CreatedAt.Compare(b.thread.CreatedAt), a.thread.Number-b.thread.Number)
		})
		histories = append(histories, History{tracker, byTracker[tracker]})
	}
	return histories, nil
}
