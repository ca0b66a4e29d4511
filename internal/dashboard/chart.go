package dashboard

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
)

// A chart is stacked bars, laid out for SVG. Across, it is measured in percent, so
// that it fits any width and its text keeps its size; down, in pixels.
type chart struct {
	Name    string
	Ticks   []tick
	Columns []column
	Legend  []classify.Verdict
}

type tick struct {
	Y     float64
	Count int
}

type column struct {
	view.Bucket

	// X and Width are the whole column's, and BarX and BarWidth its bar's.
	X, Width, BarX, BarWidth, Middle string
	// Label is empty where there is no room, and Minor ones give way on a phone.
	Label string
	Minor bool
	// Tip is a heading, and a line for each verdict.
	Tip  string
	Bars []bar
	// FixX is the mark of a fix: before its line, or inside it if the fix is a
	// patch. FixLeft is set if its note reads leftwards.
	FixX    string
	FixLeft bool
}

type bar struct {
	Y, Height float64
	Verdict   classify.Verdict
}

const (
	plotTop    = 22
	plotBottom = 172
	maxLabels  = 8
)

// stacking is the order of a bar's parts, from the bottom.
var stacking = []classify.Verdict{classify.Known, classify.Fixed, classify.New, classify.Regression}

func timeChart(buckets []view.Bucket) chart {
	if _, err := time.Parse(time.DateOnly, buckets[0].Name); err == nil {
		return newChart("Reports per week", buckets, dated(time.DateOnly, "2 Jan", "Week of 2 January 2006"))
	}
	return newChart("Reports per month", buckets, dated("2006-01", "Jan 2006", "January 2006"))
}

func dated(layout, label, heading string) func(string) (string, string) {
	return func(name string) (string, string) {
		t, _ := time.Parse(layout, name) // It was written with this layout.
		return t.Format(label), t.Format(heading)
	}
}

func lineChart(buckets []view.Bucket) chart {
	return newChart("Reports by provider version", buckets, func(line string) (string, string) { return line, "Version " + line + ".x" })
}

func newChart(name string, buckets []view.Bucket, names func(string) (label, heading string)) chart {
	c := chart{Name: name}
	most := 1
	for _, b := range buckets {
		most = max(most, b.Count)
	}
	step := tickStep(most)
	top := (most + step - 1) / step * step
	height := func(count int) float64 { return float64(count) * (plotBottom - plotTop) / float64(top) }
	for count := 0; count <= top; count += step {
		c.Ticks = append(c.Ticks, tick{plotBottom - height(count), count})
	}

	width := 100 / float64(len(buckets))
	barWidth := min(0.72*width, 9)
	every := (len(buckets) + maxLabels - 1) / maxLabels
	across := func(percent float64) string { return fmt.Sprintf("%.3f%%", percent) }
	for i, b := range buckets {
		x := float64(i) * width
		label, heading := names(b.Name)
		col := column{
			Bucket: b, X: across(x), Width: across(width), BarX: across(x + (width-barWidth)/2), BarWidth: across(barWidth), Middle: across(x + width/2),
			FixX: across(x), FixLeft: x > 50,
		}
		if len(b.Fixes) > 0 && b.Fixes[0] != b.Name+".0" {
			col.FixX = col.Middle
		}
		if i%every == 0 {
			col.Label = label
			col.Minor = len(buckets) > maxLabels/2 && i/every%2 == 1
		}
		tip, y := []string{heading + ": " + plural(b.Count, "report")}, float64(plotBottom)
		for _, verdict := range stacking {
			if count := b.Verdicts[verdict]; count > 0 {
				y -= height(count)
				col.Bars = append(col.Bars, bar{y, height(count), verdict})
				tip = slices.Insert(tip, 1, fmt.Sprint(count, " ", verdict))
			}
		}
		col.Tip = strings.Join(tip, "\n")
		c.Columns = append(c.Columns, col)
	}
	c.Legend = slices.DeleteFunc(slices.Clone(stacking), func(v classify.Verdict) bool {
		return !slices.ContainsFunc(buckets, func(b view.Bucket) bool { return b.Verdicts[v] > 0 })
	})
	return c
}

// tickStep returns the least round number that reaches most in four steps.
func tickStep(most int) int {
	for magnitude := 1; ; magnitude *= 10 {
		for _, step := range []int{magnitude, 2 * magnitude, 5 * magnitude} {
			if 4*step >= most {
				return step
			}
		}
	}
}

// sparkline returns the path of a bar for each count, four units apart and up to
// twenty high.
func sparkline(counts []int) string {
	var path strings.Builder
	most := max(slices.Max(counts), 3)
	for i, count := range counts {
		if count > 0 {
			fmt.Fprintf(&path, "M%d 20h3v-%dh-3z", 4*i, max(20*count/most, 2))
		}
	}
	return path.String()
}
