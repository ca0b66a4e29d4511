package replay

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A BadRecord is a record that could not be read, and where it is.
type BadRecord struct {
	Position, Line int
	Err            error
}

func (b BadRecord) Error() string {
	return fmt.Sprintf("record %d (line %d): %v", b.Position, b.Line, b.Err)
}

// Read returns the issues in an export: JSON Lines, an array, or several arrays
// in a row. Records that name no repository are taken to be in repo. Pull
// requests are skipped, and of two records of one issue the later is kept.
func Read(export io.Reader, repo string) (issues []ExportedIssue, bad []BadRecord, err error) {
	type id struct {
		repo   string
		number int
	}
	type decoded struct {
		ExportedIssue

		err error
	}
	seen, splitter := map[id]int{}, splitter{export: export}
	for at, d := range inParallel(splitter.records, func(s span) (d decoded) {
		d.ExportedIssue, d.err = decode(s.text, repo)
		return d
	}) {
		key := id{strings.ToLower(d.Repo), d.Number}
		switch i, repeated := seen[key]; {
		case errors.Is(d.err, errPullRequest):
		case d.err != nil:
			bad = append(bad, BadRecord{at.position, at.line, d.err})
		case repeated:
			issues[i] = d.ExportedIssue
		default:
			seen[key] = len(issues)
			issues = append(issues, d.ExportedIssue)
		}
	}
	if errors.Is(splitter.err, io.EOF) {
		return issues, bad, nil
	}
	return nil, nil, splitter.err
}

// record holds the fields of gh's form, the REST API's and the flat one.
type record struct {
	Repo          string          `json:"repo"`
	URL           string          `json:"url"`
	HTMLURL       string          `json:"html_url"`
	RepositoryURL string          `json:"repository_url"`
	Number        json.Number     `json:"number"`
	Title         *string         `json:"title"`
	Body          *string         `json:"body"`
	CreatedAt     string          `json:"createdAt"`
	CreatedAtREST string          `json:"created_at"`
	ClosedAt      string          `json:"closedAt"`
	ClosedAtREST  string          `json:"closed_at"`
	State         string          `json:"state"`
	Reason        string          `json:"stateReason"`
	ReasonREST    string          `json:"state_reason"`
	Locked        bool            `json:"locked"`
	PullRequest   *struct{}       `json:"pull_request"`
	Author        account         `json:"author"`
	User          account         `json:"user"`
	Association   string          `json:"author_association"`
	Pulls         []pull          `json:"closedByPullRequestsReferences"`
	Comments      json.RawMessage `json:"comments"` // a list from gh, a count from the API
}

type account struct {
	Login string `json:"login"`
	Bot   bool   `json:"is_bot"`
}

var (
	errPullRequest = errors.New("a pull request")
	repoInURL      = regexp.MustCompile(`/([^/]+/[^/]+)/issues/\d+$|/repos/([^/]+/[^/]+)$`)
)

func decode(text, repo string) (ExportedIssue, error) {
	var r record
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return ExportedIssue{}, explainJSON(err)
	}
	if r.PullRequest != nil || strings.Contains(cmp.Or(r.HTMLURL, r.URL), "/pull/") {
		return ExportedIssue{}, errPullRequest
	}
	if m := repoInURL.FindStringSubmatch(cmp.Or(r.HTMLURL, r.URL, r.RepositoryURL)); m != nil {
		repo = m[1] + m[2]
	}
	thread, err := r.thread()
	if err != nil {
		return ExportedIssue{}, err
	}
	if r.Title == nil && r.Body == nil {
		return ExportedIssue{}, errors.New("no title or body; add them to the export")
	}
	source := report.Source{Repo: cmp.Or(r.Repo, repo), Title: *cmp.Or(r.Title, new("")), Body: *cmp.Or(r.Body, new(""))}
	issue := ExportedIssue{Thread: thread, Source: source, Author: cmp.Or(r.Author.Login, r.User.Login)}
	err = r.readHistory(&issue)
	return issue, err
}

func explainJSON(err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return fmt.Errorf("not valid JSON: %w", err)
	case mismatch.Field == "":
		return fmt.Errorf("a JSON %s, not an issue", mismatch.Value)
	}
	return fmt.Errorf("%s cannot be a JSON %s", mismatch.Field, mismatch.Value)
}

func (r record) thread() (t classify.Thread, err error) {
	number, err := r.Number.Float64()
	t.Number = int(number)
	if err != nil || number < 1 || number >= 1<<31 || number != float64(t.Number) {
		return t, errors.New("no issue number; add number to the export")
	}
	created := cmp.Or(r.CreatedAt, r.CreatedAtREST)
	if created == "" {
		return t, errors.New("no creation time; add createdAt to the export")
	}
	t.CreatedAt, err = parseTime(created)
	if err != nil {
		return t, err
	}
	// A reopened issue may keep the time at which it was last closed.
	closed := cmp.Or(r.ClosedAt, r.ClosedAtREST)
	if strings.EqualFold(r.State, "closed") || r.State == "" && closed != "" {
		t.Reason = classify.CloseReason(strings.ToLower(cmp.Or(r.Reason, r.ReasonREST)))
		t.ClosedAt, err = parseTime(cmp.Or(closed, created))
	}
	t.Locked = r.Locked
	return t, err
}

func parseTime(s string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", time.DateOnly} {
		if t, err := time.Parse(layout, strings.Replace(strings.TrimSpace(s), " ", "T", 1)); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time such as 2024-01-31T09:00:00Z", s)
}

// Releases are those of one repository.
type Releases struct {
	// Repo is its OWNER/NAME, or "" if the list does not say.
	Repo string
	List []learn.Release
}

var repoOfRelease = regexp.MustCompile(`/([^/]+/[^/]+)/releases/`)

// ReadReleases reads what "gh api --paginate repos/OWNER/NAME/releases" prints: one array, or
// several in a row. It keeps only the full releases.
func ReadReleases(list io.Reader) (Releases, error) {
	// Taken for a list of no releases, it would have every fix called unreleased.
	buffered := bufio.NewReader(list)
	if _, err := buffered.Peek(1); errors.Is(err, io.EOF) {
		return Releases{}, errors.New(`the file is empty, so the export may have failed; with no releases, gh prints "[]"`)
	}
	releases, splitter := Releases{List: []learn.Release{}}, splitter{export: buffered}
	for s := range splitter.records {
		r, err := decodeRelease(s.text)
		if err != nil {
			return releases, BadRecord{s.position, s.line, err}
		}
		if m := repoOfRelease.FindStringSubmatch(r.URL); m != nil {
			releases.Repo = m[1]
		}
		if full, ok := learn.NewRelease(releases.Repo, r.Tag, r.URL, r.Notes, r.PublishedAt); ok && r.IsFull() {
			releases.List = append(releases.List, full)
		}
	}
	if errors.Is(splitter.err, io.EOF) {
		return releases, nil
	}
	return releases, splitter.err
}

func decodeRelease(text string) (github.Release, error) {
	var r struct {
		github.Release

		Published string `json:"published_at"`
	}
	err := json.Unmarshal([]byte(text), &r)
	switch {
	case err != nil:
		return r.Release, explainJSON(err)
	case r.Tag == "" || r.Published == "" && !r.Draft:
		return r.Release, errors.New("no tag_name or published_at; give what gh api prints for repos/OWNER/NAME/releases")
	case r.Published != "":
		r.PublishedAt, err = parseTime(r.Published)
	}
	return r.Release, err
}

// Of returns the releases if they are those of a repository, and otherwise nil.
func (r Releases) Of(repo string) []learn.Release {
	if r.Repo != "" && repo != "" && !strings.EqualFold(r.Repo, repo) {
		return nil
	}
	return r.List
}
