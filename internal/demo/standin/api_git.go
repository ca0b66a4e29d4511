package standin

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// gitID stands in for git's hash of some content.
func gitID[T string | map[string]string](content T) string {
	return fmt.Sprintf("%.20x", sha256.Sum256(fmt.Append(nil, content)))
}

type entryJSON struct {
	Path string `json:"path"`
	Type string `json:"type"`
	SHA  string `json:"sha"`
	Size int    `json:"size"`
}

// listRoot lists the folders at the top of the default branch, and keeps the tree
// of each under its id.
func listRoot(repo *Repo) answer {
	folders := map[string]map[string]string{}
	for path, content := range repo.trees[""] {
		if folder, rest, nested := strings.Cut(path, "/"); nested {
			if folders[folder] == nil {
				folders[folder] = map[string]string{}
			}
			folders[folder][rest] = content
		}
	}
	entries := []entryJSON{}
	for name, files := range folders {
		repo.trees[gitID(files)], entries = files, append(entries, entryJSON{Path: name, Type: "dir", SHA: gitID(files)})
	}
	return reply(http.StatusOK, entries)
}

func getTree(r *http.Request, repo *Repo) answer {
	files, ok := repo.trees[r.PathValue("sha")]
	if !ok {
		return notFound()
	}
	var entries []entryJSON
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if r.URL.Query().Has("recursive") || !strings.Contains(path, "/") {
			entries = append(entries, entryJSON{path, "blob", gitID(files[path]), len(files[path])})
		}
	}
	return reply(http.StatusOK, map[string][]entryJSON{"tree": entries})
}

func getBlob(r *http.Request, repo *Repo) answer {
	for _, files := range repo.trees {
		for _, content := range files {
			if gitID(content) == r.PathValue("sha") {
				return reply(http.StatusOK, map[string]string{"encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(content))})
			}
		}
	}
	return notFound()
}

func getBranch(r *http.Request, repo *Repo) answer {
	branch := r.PathValue("branch")
	if branch == defaultBranch {
		branch = ""
	}
	files, ok := repo.trees[branch]
	if !ok {
		return notFound()
	}
	repo.trees[gitID(files)] = maps.Clone(files)
	return reply(http.StatusOK, map[string]map[string]string{"object": {"sha": gitID(files)}})
}

func createBranch(r *http.Request, repo *Repo) answer {
	ref, _ := decode[map[string]string](r)
	branch, ok := strings.CutPrefix(ref["ref"], "refs/heads/")
	if !ok || ref["sha"] == "" || repo.trees[ref["sha"]] == nil || repo.trees[branch] != nil {
		return invalid()
	}
	repo.trees[branch] = maps.Clone(repo.trees[ref["sha"]])
	return reply(http.StatusCreated, map[string]string{"ref": ref["ref"]})
}

// addFile only adds: to replace a file, GitHub wants the id of the old one.
func addFile(r *http.Request, repo *Repo) answer {
	commit, _ := decode[map[string]string](r)
	content, err := base64.StdEncoding.DecodeString(commit["content"])
	files := repo.trees[commit["branch"]]
	if _, exists := files[r.PathValue("path")]; err != nil || exists || files == nil || commit["message"] == "" {
		return invalid()
	}
	files[r.PathValue("path")] = string(content)
	return reply(http.StatusCreated, struct{}{})
}
