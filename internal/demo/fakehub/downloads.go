package fakehub

import (
	"fmt"
	"io"
	"net/http"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// withDownloads adds to a site what is outside the API: a repository's tags as git lists them, and its releases' files.
func (h *Hub) withDownloads(site http.Handler) http.Handler {
	inPublic := func(handle standin.RepoHandler) standin.Handler {
		return func(r *http.Request) standin.Answer {
			repo := h.Hub.Repo(r.PathValue("owner") + "/" + r.PathValue("repo"))
			if repo == nil || repo.Private {
				return standin.NotFound()
			}
			return handle(r, repo)
		}
	}
	mux := h.Routes(map[string]standin.Handler{
		"GET /{owner}/{repo}/info/refs":                                      inPublic(listTags),
		"GET /{owner}/{repo}/releases/download/{tag}/{name}":                 inPublic(download),
		"POST " + uploadsPath + "/repos/{owner}/{repo}/releases/{id}/assets": h.InRepo("contents", Write, upload),
	})
	mux.Handle("/", site)
	return mux
}

const uploadsPath = "/api/uploads"

// listTags lists each as an annotated tag, in git's oldest protocol.
func listTags(_ *http.Request, repo *standin.Repo) standin.Answer {
	var list []byte
	for _, release := range repo.Releases {
		if release.Commit != "" {
			list = fmt.Appendf(list, "%040d\trefs/tags/%s\n%s\trefs/tags/%[2]s^{}\n", release.ID, release.Tag, release.Commit)
		}
	}
	return standin.Answer{Status: http.StatusOK, Body: list}
}

func download(r *http.Request, repo *standin.Repo) standin.Answer {
	release := repo.Release(r.PathValue("tag"))
	if release == nil || release.Assets[r.PathValue("name")] == nil {
		return standin.NotFound()
	}
	return standin.Answer{Status: http.StatusOK, Body: release.Assets[r.PathValue("name")]}
}

func upload(r *http.Request, repo *standin.Repo) standin.Answer {
	at := releaseIndex(r, repo)
	content, err := io.ReadAll(r.Body)
	if at < 0 || err != nil {
		return standin.NotFound()
	}
	repo.Releases[at].Assets[r.URL.Query().Get("name")] = content
	return standin.Reply(http.StatusCreated, standin.Object{})
}
