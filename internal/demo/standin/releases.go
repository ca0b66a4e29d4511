package standin

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// A commit is on the default branch. If it is the merge of a pull request that closed an issue, it has that.
type commit struct {
	sha   string
	pull  *Pull
	files []string
	// These are set for one from Commit. The tree is all the files after it.
	subject string
	tree    map[string]string
}

// A Release is a release of a repository. Its tag has all that was merged before it.
type Release struct {
	Tag         string    `json:"tag_name"`
	Notes       string    `json:"body"`
	Prerelease  bool      `json:"prerelease"`
	PublishedAt time.Time `json:"published_at"`
	URL         string    `json:"html_url"`

	commits int
}

func (r *Repo) url() string { return r.hub.URL + "/" + r.name }

// CloseByPull merges a pull request that closes the issue, and returns its number. The pull
// request is in the given repository. It is rebased, and has a commit for each of some files.
func (i *Issue) CloseByPull(by string, in *Repo, files ...string) (number int) {
	merge := &commit{sha: gitID(rand.Text()), files: files[max(len(files)-1, 0):]}
	in.locked(func() {
		merge.pull = &Pull{issue: in.add(in.lastNumber+1, now(), by, "Fix: "+i.state.Title, ""), merged: true}
		merge.pull.issue.changes = map[string]string{}
		for _, path := range files {
			merge.pull.issue.changes[path] = "changed"
		}
		in.pulls, in.commits = append(in.pulls, merge.pull), append(in.commits, merge)
	})
	i.close("completed", closing{by: by, merge: merge})
	return merge.pull.issue.Number
}

// Publish publishes a release: now, unless it has a time.
func (r *Repo) Publish(release Release) {
	r.locked(func() {
		release.URL, release.commits = r.url()+"/releases/tag/"+release.Tag, len(r.commits)
		release.PublishedAt = cmp.Or(release.PublishedAt, now())
		r.releases = slices.Insert(r.releases, 0, release)
		r.emit("release", event{Action: "published", Sender: r.hub.account("maintainer"), Release: &release})
	})
}

// DeleteRelease deletes a release.
func (r *Repo) DeleteRelease(tag string) {
	r.locked(func() {
		deleted, _ := r.release(tag)
		r.releases = slices.DeleteFunc(r.releases, func(release Release) bool { return release.Tag == tag })
		r.emit("release", event{Action: "deleted", Sender: r.hub.account("maintainer"), Release: &deleted})
	})
}

// GeneratedNotes lists the pull requests that were merged since the last release.
func (r *Repo) GeneratedNotes() (notes string) {
	r.locked(func() {
		since := 0
		if len(r.releases) > 0 {
			since = r.releases[0].commits
		}
		for _, c := range r.commits[since:] {
			if c.pull != nil {
				notes += fmt.Sprintf("* %s (#%d)\n", c.pull.issue.state.Title, c.pull.issue.Number)
			}
		}
	})
	return notes
}

func (r *Repo) release(tag string) (Release, bool) {
	if i := slices.IndexFunc(r.releases, func(release Release) bool { return release.Tag == tag }); i >= 0 {
		return r.releases[i], true
	}
	return Release{}, false
}

func (r *Repo) commitIndex(sha string) int {
	return slices.IndexFunc(r.commits, func(c *commit) bool { return c.sha == sha })
}

func (h *Hub) listReleases(r *http.Request, repo *Repo) answer {
	return page(h, r, repo.releases, func(release Release) Release { return release })
}

func getCommit(r *http.Request, repo *Repo) answer {
	at := repo.commitIndex(r.PathValue("sha"))
	if at < 0 {
		return refuse(http.StatusUnprocessableEntity, "No commit found for SHA")
	}
	files := []map[string]string{}
	for _, path := range repo.commits[at].files {
		files = append(files, map[string]string{"filename": path, "status": "modified"})
	}
	return reply(http.StatusOK, map[string][]map[string]string{"files": files})
}

// compare compares a tag with a commit.
func compare(r *http.Request, repo *Repo) answer {
	tag, sha, _ := strings.Cut(r.PathValue("range"), "...")
	release, exists := repo.release(tag)
	at := repo.commitIndex(sha)
	if !exists || at < 0 {
		return notFound()
	}
	return reply(http.StatusOK, map[string]string{"status": [...]string{"behind", "identical", "ahead"}[cmp.Compare(at+1, release.commits)+1]})
}

// newReleasePage lets a visitor publish a release.
func newReleasePage(w http.ResponseWriter, r *http.Request, repo *Repo) {
	if r.Method == http.MethodGet {
		render(w, "new release", struct{ Repo, Notes string }{repoName(r), repo.GeneratedNotes()})
		return
	}
	tag := strings.TrimSpace(r.PostFormValue("tag"))
	repo.Publish(Release{Tag: tag, Notes: r.PostFormValue("notes"), Prerelease: r.PostFormValue("prerelease") != ""})
	http.Redirect(w, r, "tag/"+url.PathEscape(tag), http.StatusSeeOther)
}

func releasePage(w http.ResponseWriter, r *http.Request, repo *Repo) {
	var (
		release Release
		exists  bool
	)
	repo.locked(func() { release, exists = repo.release(r.PathValue("tag")) })
	if !exists {
		notFoundPage(w, r)
		return
	}
	render(w, "release", release)
}
