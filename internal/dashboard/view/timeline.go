package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A Bucket is the reports of one week, month or release line.
type Bucket struct {
	Figure

	// Name is a week's Monday, a month as 2025-06, or a line as 6.2.
	Name     string                   `json:"name"`
	Verdicts map[classify.Verdict]int `json:"verdicts"`
	// Fixes are the releases of a line that fix the bug, or that only may if that is Unconfirmed.
	Fixes       []string `json:"fixes,omitempty"`
	Unconfirmed bool     `json:"-"`
}

func newBucket(name string, terms ...string) Bucket {
	return Bucket{Figure: Figure{Query: query.Join(terms...)}, Name: name, Verdicts: map[classify.Verdict]int{}}
}

func (b *Bucket) add(verdict classify.Verdict, count int) {
	b.Count += count
	b.Verdicts[verdict] += count
}

const (
	day  = 24 * time.Hour
	week = 7 * day
	// trendWeeks is how far back the weekly charts go.
	trendWeeks = 26
	maxMonths  = 60
)

// firstWeek is the Monday on which the weekly charts start. Go's zero time is a
// Monday, so truncating finds one.
func (v View) firstWeek() time.Time { return v.now.Truncate(week).Add(-(trendWeeks - 1) * week) }

// weekOf returns which of the charts' weeks a time is in, if any.
func (v View) weekOf(t time.Time) (int, bool) {
	i := int(t.Sub(v.firstWeek()) / week)
	return i, !t.Before(v.firstWeek()) && i < trendWeeks
}

// timeline counts the reports that a query selects, up to now: by week or, if they
// began before the weekly charts do, by month.
func (v View) timeline(ctx context.Context, text string, began time.Time) ([]Bucket, error) {
	unit, since := search.Week, v.firstWeek()
	var buckets []Bucket
	if began.Before(since) {
		unit = search.Month
		since = time.Date(v.now.Year(), v.now.Month()-maxMonths+1, 1, 0, 0, 0, 0, time.UTC)
		for t := since; !t.After(v.now); t = t.AddDate(0, 1, 0) {
			if month := t.Format("2006-01"); t.AddDate(0, 1, 0).After(began) {
				buckets = append(buckets, newBucket(month, text, "created:"+month))
			}
		}
	} else {
		for t := since; !t.After(v.now); t = t.Add(week) {
			monday, sunday := t.Format(time.DateOnly), t.Add(6*day).Format(time.DateOnly)
			buckets = append(buckets, newBucket(monday, text, "created:"+monday+".."+sunday))
		}
	}
	s, err := v.search(text)
	if err != nil {
		return nil, err
	}
	tallies, err := s.Timeline(ctx, unit, since)
	if err != nil {
		return nil, fmt.Errorf("counting reports by time: %w", err)
	}
	for _, t := range tallies {
		start := t.Start.Format(time.DateOnly)
		if i := slices.IndexFunc(buckets, func(b Bucket) bool { return strings.HasPrefix(start, b.Name) }); i >= 0 {
			buckets[i].add(t.Verdict, t.Count)
		}
	}
	return buckets, nil
}

// lines counts a bug's reports by their provider's release line, and marks the lines of its fixes.
func (b Bug) lines() []Bucket {
	buckets := []Bucket{}
	find := func(line string) *Bucket {
		i, found := slices.BinarySearchFunc(buckets, line, func(b Bucket, line string) int { return compareLines(b.Name, line) })
		if !found {
			buckets = slices.Insert(buckets, i, newBucket(line, b.Size.Query, query.Write(query.Version, line)))
		}
		return &buckets[i]
	}
	for _, r := range b.reports {
		if r.VersionLine != "" {
			find(r.VersionLine).add(r.Verdict, 1)
		}
	}
	for _, record := range b.Records {
		for _, fix := range record.Learned.FixedIn[catalog.Provider] {
			if line := find(fix.Line()); !slices.Contains(line.Fixes, fix.String()) {
				line.Fixes = append(line.Fixes, fix.String())
				line.Unconfirmed = record.Learned.Fix.Unconfirmed
			}
		}
	}
	return buckets
}

func compareLines(a, b string) int {
	x, errX := release.Parse(a)
	y, errY := release.Parse(b)
	if errX != nil || errY != nil {
		return cmp.Compare(a, b)
	}
	return x.Compare(y)
}
