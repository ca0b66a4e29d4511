package view

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/search"
)

func TestFindBurst(t *testing.T) {
	t.Parallel()
	// Each word is a release line and the day on which it was stated.
	read := func(text string) (lines []string, times []time.Time) {
		for word := range strings.FieldsSeq(text) {
			line, number, _ := strings.Cut(word, "@")
			var n int
			if _, err := fmt.Sscan(number, &n); err != nil {
				t.Fatal(err)
			}
			lines, times = append(lines, line), append(times, time.Date(2025, 1, n, 12, 0, 0, 0, time.UTC))
		}
		return lines, times
	}
	for _, c := range []struct{ name, firstSeen, reports, want string }{
		{"a burst", "6.9@1 6.10@50", "6.10@50 6.10@52 6.10@63 6.10@64", "6.10 3"},
		{"too few", "6.9@1 6.10@50", "6.10@50 6.10@52 6.9@53", " 0"},
		{"long after the release", "6.9@1 6.10@50", "6.10@80 6.10@81 6.10@82", " 0"},
		{"as busy as before", "6.9@1 6.10@50", "6.9@40 6.9@45 6.10@50 6.10@51 6.10@52", " 0"},
		{"an old line that is first stated late", "6.9@1 5.2@50", "5.2@50 5.2@51 5.2@52", " 0"},
		{"the tracker's first line", "6.9@1", "6.9@1 6.9@2 6.9@3", " 0"},
	} {
		var reports []search.BugReport
		lines, times := read(c.reports)
		for i := range lines {
			reports = append(reports, search.BugReport{VersionLine: lines[i], CreatedAt: times[i]})
		}
		var firstSeen []search.FirstSeen
		lines, times = read(c.firstSeen)
		for i := range lines {
			firstSeen = append(firstSeen, search.FirstSeen{Line: lines[i], At: times[i]})
		}
		burst := cmp.Or(findBurst(reports, "", releases(firstSeen)[tracker{}]), &Burst{})
		if fmt.Sprint(burst.Line, " ", burst.Count) != c.want {
			t.Errorf("%s: got %+v, want %q", c.name, burst, c.want)
		}
	}
}
