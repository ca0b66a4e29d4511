package replay_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/dejaplan/dejaplan/internal/replay"
)

func record(number int) string {
	return fmt.Sprintf(`{"number": %d, "created_at": "2024-01-02T10:00:00Z", "title": "}{ \" ]", "body": null}`, number)
}

func read(export string) string {
	issues, bad, err := replay.Read(strings.NewReader(export), "")
	if err != nil {
		return err.Error()
	}
	var numbers []int
	for _, issue := range issues {
		numbers = append(numbers, issue.Number)
	}
	return fmt.Sprint(numbers, bad)
}

func TestLayouts(t *testing.T) {
	t.Parallel()
	a, b, c := record(1), record(2), record(3)
	for name, export := range map[string]string{
		"lines":          a + "\r\n\r\n" + b + "\n" + c,
		"an array":       "[" + a + "," + b + "," + c + "]",
		"several arrays": "[" + a + "][]\n[" + b + ",\n" + c + "]\n",
		"indented":       "[\n  " + strings.ReplaceAll(a+",\n"+b+",\n"+c, `, "`, ",\n    \"") + "\n]",
		"overlapping":    "[" + a + "," + b + "][" + b + "," + c + "]",
		"pull requests":  a + b + `{"number": 9, "pull_request": {}}{"number": 8, "url": "https://github.com/a/b/pull/8"}` + c,
	} {
		if got := read(export); got != "[1 2 3] []" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestBadRecordsAreNamedAndTheRestGoOn(t *testing.T) {
	t.Parallel()
	for bad, want := range map[string]string{
		`{"number": 2, "title": "cut sh`: "not valid JSON",
		`{"number": 2, "title": `:        "not valid JSON",
		`a warning from gh`:              "not valid JSON",
		`7`:                              "a JSON number, not an issue",
		`{"title": "a"}`:                 "no issue number",
		`{"number": 2, "title": "a"}`:    "no creation time",
		`{"number": 2, "title": 5}`:      "title cannot be a JSON number",
		`{"number": 2, "title": "a", "createdAt": "01/02/2024"}`: `"01/02/2024" is not a time`,
		`{"number": 2, "createdAt": "2024-01-02"}`:               "no title or body",
	} {
		if got := read(record(1) + "\n\n" + bad + "\n" + record(3)); !strings.HasPrefix(got, "[1 3] [record 2 (line 3): "+want) {
			t.Errorf("%s: got %s", bad, got)
		}
	}
	if got := read("[" + record(1) + `, "text", {"number": true}, ` + record(4) + "]"); !strings.HasPrefix(got, "[1 4] [record 2 (line 1)") {
		t.Errorf("in an array: got %s", got)
	}
}

// An export is read in parts, which can end anywhere in a record.
func TestLongExports(t *testing.T) {
	t.Parallel()
	for padding := range len(record(1)) + 3 {
		export := strings.Repeat(" ", 256<<10-padding) + record(1) + "\n{\n" + record(3)
		if got := read(export); !strings.HasPrefix(got, "[1 3] [record 2 (line 2)") {
			t.Errorf("%d bytes before the end of a part: got %s", padding, got)
		}
	}
	var export strings.Builder
	var want []int
	for n := 1; n <= 1000; n++ {
		want = append(want, n)
		export.WriteString(strings.Replace(record(n), "null", `"`+strings.Repeat("x", n%500/499<<20)+`"`, 1))
	}
	if got := read(export.String()); got != fmt.Sprint(want, " []") {
		t.Errorf("got %s", got)
	}
}

func TestAFailedReadIsNotTakenForTheEnd(t *testing.T) {
	t.Parallel()
	broken := io.MultiReader(strings.NewReader(record(1)), iotest.ErrReader(io.ErrClosedPipe))
	if issues, _, err := replay.Read(broken, ""); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v and %v", issues, err)
	}
}

func TestForms(t *testing.T) {
	t.Parallel()
	issues, bad, err := replay.Read(strings.NewReader(`
		{"number": 1, "title": "gh", "url": "https://github.com/a/b/issues/1", "createdAt": "2024-01-01T00:00:00Z",
			"state": "CLOSED", "stateReason": "NOT_PLANNED", "closedAt": "2024-02-01T00:00:00Z", "author": {"login": "reporter"},
			"comments": [{"author": {"login": "other"}, "body": "theirs"}, {"author": {"login": "reporter"}, "body": "mine"}]}
		{"number": 2, "title": "REST", "url": "https://api.github.com/repos/c/d/issues/2", "created_at": "2024-01-01T00:00:00Z",
			"state": "open", "closed_at": "2024-02-01T00:00:00Z", "comments": 4}
		{"number": 3, "title": "flat", "repo": "e/f", "created_at": "2024-01-01T00:00:00Z"}
		{"number": 4, "title": "nowhere", "created_at": "2024-01-01T00:00:00Z"}`), "given/flag")
	var got []string
	for _, i := range issues {
		var texts []string
		for _, c := range i.FollowUps {
			texts = append(texts, c.Text)
		}
		got = append(got, fmt.Sprint(i.Repo, " ", i.Closed(), " ", i.Reason, texts))
	}
	if want := "a/b true not_planned[mine]; c/d false []; e/f false []; given/flag false []"; strings.Join(got, "; ") != want || bad != nil || err != nil {
		t.Errorf("got %q, %v and %v, want %q", got, bad, err, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("[" + record(1) + ",\n" + record(2) + "] x {\"a\":\"\\")
	f.Fuzz(func(t *testing.T, export string) {
		issues, _, _ := replay.Read(strings.NewReader(export), "")
		for _, issue := range issues {
			if issue.Number < 1 {
				t.Errorf("issue number %d", issue.Number)
			}
		}
	})
}

func TestAReleasesTimeIsReadAsAnIssuesIs(t *testing.T) {
	t.Parallel()
	want := time.Date(2024, 1, 31, 9, 0, 0, 0, time.UTC)
	for _, published := range []string{"2024-01-31T09:00:00Z", "2024-01-31 09:00:00Z", "2024-01-31 09:00:00", "2024-01-31 10:00:00+0100"} {
		releases, err := replay.ReadReleases(strings.NewReader(`[{"tag_name": "v1.0.0", "published_at": "` + published + `"}, {"tag_name": "v2.0.0", "draft": true, "published_at": null}]`))
		if err != nil || len(releases.List) != 1 || !releases.List[0].PublishedAt.Equal(want) {
			t.Errorf("%s: got %+v, %v", published, releases.List, err)
		}
	}
}
