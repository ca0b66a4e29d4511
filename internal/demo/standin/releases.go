package standin

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Release is a release of a repository. Its tag has all that was merged before it.
type Release struct {
	Tag, Notes  string
	Prerelease  bool
	PublishedAt time.Time
	// Commit is what its tag points at, if anyone has said, and Assets are its files by name.
	Commit string
	Assets map[string][]byte
	// ID is set when it is published.
	ID int64

	commits int
}

// Publish publishes a release: now, unless it has a time.
func (r *Repo) Publish(release Release) {
	release.ID = r.hub.NextID()
	release.commits = len(r.commits)
	release.PublishedAt = cmp.Or(release.PublishedAt, Now())
	r.Releases = slices.Insert(r.Releases, 0, &release)
	r.Emit("release", "published", "maintainer", Object{"release": r.ReleaseJSON(&release)})
}

// Release returns the release that has a tag, or nil.
func (r *Repo) Release(tag string) *Release {
	return find(r.Releases, func(release *Release) bool { return release.Tag == tag })
}

// GeneratedNotes lists the pull requests that have closed issues since the last release.
func (r *Repo) GeneratedNotes() string {
	unreleased := r.commits
	if len(r.Releases) > 0 {
		unreleased = r.commits[r.Releases[0].commits:]
	}
	var notes strings.Builder
	for _, p := range r.Pulls() {
		if slices.Contains(unreleased, p.merge) {
			fmt.Fprintf(&notes, "* %s (#%d)\n", p.Issue.Title, p.Issue.Number)
		}
	}
	return notes.String()
}

// ReleaseJSON returns a release as the API shows it.
func (r *Repo) ReleaseJSON(release *Release) Object {
	return Object{
		"id": release.ID, "tag_name": release.Tag, "html_url": r.url() + "/releases/tag/" + release.Tag,
		"body": release.Notes, "prerelease": release.Prerelease, "published_at": release.PublishedAt,
	}
}

func listReleases(r *http.Request, repo *Repo) Answer {
	page, _ := strconv.Atoi(r.URL.Query().Get("page"))
	size, _ := strconv.Atoi(r.URL.Query().Get("per_page"))
	if page*size > 1000 {
		return Refusal(http.StatusUnprocessableEntity, "Only the first 1000 results are available.")
	}
	return Page(repo.hub, r, repo.Releases, repo.ReleaseJSON)
}
