package standin

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing/fstest"
)

// A commit is part of the history of the provider's source. Its files are among the repository's trees.
type commit struct {
	sha, subject string
	touched      []string
}

// Commit changes some files of the provider's source, and returns the commit's hash.
func (r *Repo) Commit(subject string, files Tree) (sha string) {
	c := r.addCommit(subject, slices.Collect(maps.Keys(files)))
	maps.Copy(r.Trees[c.sha], files)
	return c.sha
}

// addCommit adds a commit that has the same files as the last.
func (r *Repo) addCommit(subject string, touched []string) *commit {
	c := &commit{gitID(rand.Text()), subject, touched}
	r.Trees[c.sha] = Tree{}
	if len(r.commits) > 0 {
		maps.Copy(r.Trees[c.sha], r.Trees[r.commits[len(r.commits)-1].sha])
	}
	r.commits = append(r.commits, c)
	return c
}

func (r *Repo) commitIndex(sha string) int {
	return slices.IndexFunc(r.commits, func(c *commit) bool { return c.sha == sha })
}

func listCommits(r *http.Request, repo *Repo) Answer {
	query := r.URL.Query()
	commits := repo.commits
	if release := repo.Release(query.Get("sha")); release != nil {
		commits = commits[:release.commits]
	} else if query.Has("sha") {
		return NotFound()
	}
	commits = filter(commits, func(c *commit) bool { return !query.Has("path") || slices.Contains(c.touched, query.Get("path")) })
	slices.Reverse(commits)
	return Page(repo.hub, r, commits, func(c *commit) Object {
		at := repo.commitIndex(c.sha)
		parents := listOf(repo.commits[max(at-1, 0):at], func(parent *commit) Object { return Object{"sha": parent.sha} })
		return Object{"sha": c.sha, "commit": Object{"message": c.subject}, "parents": parents}
	})
}

func getCommit(r *http.Request, repo *Repo) Answer {
	at := repo.commitIndex(r.PathValue("sha"))
	if at < 0 {
		return Refusal(http.StatusUnprocessableEntity, "No commit found for SHA")
	}
	files := listOf(repo.commits[at].touched, func(path string) Object { return Object{"filename": path, "status": "modified"} })
	return Reply(http.StatusOK, Object{"files": files})
}

// compare compares a tag with a commit.
func compare(r *http.Request, repo *Repo) Answer {
	tag, sha, _ := strings.Cut(r.PathValue("range"), "...")
	release := repo.Release(tag)
	at := repo.commitIndex(sha)
	if release == nil || at < 0 {
		return NotFound()
	}
	statuses := map[int]string{-1: "behind", 0: "identical", +1: "ahead"}
	return Reply(http.StatusOK, Object{"status": statuses[cmp.Compare(at+1, release.commits)]})
}

func getTarball(r *http.Request, repo *Repo) Answer {
	return redirect(http.StatusFound, repo.hub.URL+"/codeload/"+repo.Name+"/"+r.PathValue("ref"))
}

// codeload stands in for the host that has the archives, which must not be sent a token.
func codeload(r *http.Request, repo *Repo) Answer {
	if repo.commitIndex(r.PathValue("sha")) < 0 || r.Header.Get("Authorization") != "" {
		return NotFound()
	}
	files := fstest.MapFS{}
	for path, content := range repo.Trees[r.PathValue("sha")] {
		files["top/"+path] = &fstest.MapFile{Data: []byte(content)}
	}
	var body bytes.Buffer
	zipped := gzip.NewWriter(&body)
	archive := tar.NewWriter(zipped)
	if err := archive.AddFS(files); err != nil {
		return Refusal(http.StatusInternalServerError, err.Error())
	}
	_ = archive.Close() // A buffer takes all that it is given.
	_ = zipped.Close()
	return Answer{Status: http.StatusOK, Body: body.Bytes()}
}
