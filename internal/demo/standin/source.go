package standin

import (
	"archive/tar"
	"compress/gzip"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
)

// Commit changes some files of the provider's source, and returns the commit's hash.
func (r *Repo) Commit(subject string, files map[string]string) (sha string) {
	c := &commit{sha: gitID(rand.Text()), files: slices.Collect(maps.Keys(files)), subject: subject}
	r.locked(func() {
		c.tree = r.treeAt(len(r.commits) - 1)
		maps.Copy(c.tree, files)
		r.commits = append(r.commits, c)
	})
	return c.sha
}

func (r *Repo) treeAt(index int) map[string]string {
	for _, c := range slices.Backward(r.commits[:index+1]) {
		if c.tree != nil {
			return maps.Clone(c.tree)
		}
	}
	return map[string]string{}
}

func listCommits(r *http.Request, repo *Repo) answer {
	query, commits := r.URL.Query(), repo.commits
	if release, exists := repo.release(query.Get("sha")); exists {
		commits = commits[:release.commits]
	} else if query.Has("sha") {
		return notFound()
	}
	type listed struct {
		SHA    string            `json:"sha"`
		Commit map[string]string `json:"commit"`
	}
	found := []listed{}
	most, _ := strconv.Atoi(query.Get("per_page"))
	for _, c := range slices.Backward(commits) {
		if len(found) < most && (!query.Has("path") || slices.Contains(c.files, query.Get("path"))) {
			found = append(found, listed{c.sha, map[string]string{"message": c.subject}})
		}
	}
	return reply(http.StatusOK, found)
}

func getTarball(r *http.Request, repo *Repo) answer {
	a := answer{http.StatusFound, http.Header{}, nil}
	a.header.Set("Location", repo.hub.URL+"/codeload/"+repo.name+"/"+r.PathValue("ref"))
	return a
}

// codeload stands in for the host that has the archives, which must not be sent a token.
func (h *Hub) codeload(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	repo, _ := h.repo(r.PathValue("owner") + "/" + r.PathValue("repo"))
	if repo == nil || repo.commitIndex(r.PathValue("sha")) < 0 || r.Header.Get("Authorization") != "" {
		http.NotFound(w, r)
		return
	}
	files := fstest.MapFS{}
	for path, content := range repo.treeAt(repo.commitIndex(r.PathValue("sha"))) {
		files["top/"+path] = &fstest.MapFile{Data: []byte(content)}
	}
	zipped := gzip.NewWriter(w)
	defer zipped.Close()
	archive := tar.NewWriter(zipped)
	defer archive.Close()
	_ = archive.AddFS(files) // The client may be gone, and that is its business.
}

// sourcePage shows a file of a commit, with its lines numbered.
func sourcePage(w http.ResponseWriter, r *http.Request, repo *Repo) {
	var text string
	repo.locked(func() { text = repo.treeAt(repo.commitIndex(r.PathValue("sha")))[r.PathValue("path")] })
	if text == "" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	for n, line := range strings.Split(text, "\n") {
		fmt.Fprintf(w, "%4d  %s\n", n+1, line)
	}
}
