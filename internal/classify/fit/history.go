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
// same "bug", and docs/dev/accuracy.md has the other fields.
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

// A Ratio is how many of something were right.
type Ratio struct{ Right, Of int }

func (r *Ratio) count(right bool) {
	r.Of++
	if right {
		r.Right++
	}
}

func (r Ratio) share() float64 { return float64(r.Right) / float64(max(r.Of, 1)) }

func (r Ratio) gain(costOfWrong float64) float64 {
	return float64(r.Right) - costOfWrong*float64(r.Of-r.Right)
}

func (r Ratio) String() string { return fmt.Sprintf("%d of %d (%.0f%%)", r.Right, r.Of, 100*r.share()) }

// Figures say how well reports were linked. A duplicate is a report that has an earlier
// one of the same bug, which shows the error. Reports whose cause is not known are not
// judged, and nor are links to them.
type Figures struct {
	// Precision is of links, Recall and Shown are of duplicates, and SimilarPrecision
	// is of the reports that have similar ones and no link.
	Precision, Recall, Shown, SimilarPrecision Ratio
	// Offered is of all pairs with the same bug: how many the index offers.
	Offered Ratio
	// Misses name the reports that count against Precision or Recall.
	Misses []string
}

func (f Figures) String() string {
	return fmt.Sprintf(`Links that name an earlier report of the same bug:       %s
Duplicates that get such a link:                         %s
Duplicates that get it, or such a report as similar:     %s
Lists of similar reports that hold one of the same bug:  %s
Pairs of one bug that the index offers:                  %s
`, f.Precision, f.Recall, f.Shown, f.SimilarPrecision, f.Offered)
}

// replay links a history as the bot would with a model, adds the outcome to the figures,
// and returns the pairs of reports that were weighed.
func (f *Figures) replay(h History, m *classify.Model) (pairs []pair) {
	index, earlier := classify.Index{Model: m}, map[int]labelled{}
	for _, r := range h.reports {
		d := r.matched
		offered := index.Offer(d.Keys())
		links := index.Link(&d, r.thread, classify.History{})
		if !r.causeUnknown() {
			f.judge(r, &d, earlier, offered)
			for _, link := range links {
				if e := earlier[link.Number]; !e.causeUnknown() {
					pairs = append(pairs, pair{link.Features, e.bug == r.bug})
				}
			}
		}
		earlier[r.thread.Number] = r
	}
	return pairs
}

func (f *Figures) judge(r labelled, d *classify.Decision, earlier map[int]labelled, offered []int) {
	sameBug := func(number int) bool {
		return r.bug != "" && earlier[number].bug == r.bug && earlier[number].showsError()
	}
	duplicate := false
	for number := range earlier {
		if sameBug(number) {
			duplicate = true
			f.Offered.count(slices.Contains(offered, number))
		}
	}
	linked := d.DuplicateOf != nil
	right := linked && sameBug(d.DuplicateOf.Number)
	similar := slices.ContainsFunc(d.Similar, sameBug)
	judged := linked && !earlier[d.DuplicateOf.Number].causeUnknown()
	if judged {
		f.Precision.count(right)
	}
	if !linked && len(d.Similar) > 0 {
		f.SimilarPrecision.count(similar)
	}
	if duplicate {
		f.Recall.count(right)
		f.Shown.count(right || similar)
	}
	if !right && (judged || duplicate) {
		f.Misses = append(f.Misses, fmt.Sprintf("%s#%d: similar %v; %s", d.Issue.Repo, d.Issue.Number, d.Similar, strings.Join(d.Why(), "; ")))
	}
}
