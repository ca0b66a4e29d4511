package replay

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
)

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
		var r github.Release
		err := json.Unmarshal([]byte(s.text), &r)
		if err != nil {
			err = explainJSON(err)
		} else if r.Tag == "" || r.PublishedAt.IsZero() && !r.Draft {
			err = errors.New("no tag_name or published_at; give what gh api prints for repos/OWNER/NAME/releases")
		}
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

// Of returns the releases if they are those of a repository, and otherwise nil.
func (r Releases) Of(repo string) []learn.Release {
	if r.Repo != "" && repo != "" && !strings.EqualFold(r.Repo, repo) {
		return nil
	}
	return r.List
}
