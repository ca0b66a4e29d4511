package standin

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// A Tree is the contents of some files, by their paths.
type Tree = map[string]string

// apply changes some of a tree's files. One with no content is deleted.
func apply(tree, changes Tree) {
	maps.Copy(tree, changes)
	maps.DeleteFunc(tree, func(_, content string) bool { return content == "" })
}

// Push commits some changes to the default branch. A file with no content is deleted.
func (r *Repo) Push(changes Tree) {
	apply(r.Trees[""], changes)
	r.Emit("push", "", "maintainer", Object{"ref": "refs/heads/" + defaultBranch})
}

// gitID stands in for git's hash of some content.
func gitID[T string | Tree](content T) string {
	return fmt.Sprintf("%.20x", sha256.Sum256(fmt.Append(nil, content)))
}

// keep stores a tree under its id, and returns that.
func (r *Repo) keep(tree Tree) string {
	id := gitID(tree)
	r.Trees[id] = maps.Clone(tree)
	return id
}

// listFiles lists those of a tree's files whose paths match, as being of a type.
func listFiles(tree Tree, entryType string, matches func(name string) bool) []Object {
	return listOf(filter(slices.Sorted(maps.Keys(tree)), matches), func(name string) Object {
		return Object{"path": name, "type": entryType, "sha": gitID(tree[name]), "size": len(tree[name])}
	})
}

// listRoot lists the folders at the top of the default branch.
func listRoot(repo *Repo) Answer {
	folders := map[string]Tree{}
	for name, content := range repo.Trees[""] {
		if folder, rest, nested := strings.Cut(name, "/"); nested {
			if folders[folder] == nil {
				folders[folder] = Tree{}
			}
			folders[folder][rest] = content
		}
	}
	return Reply(http.StatusOK, listOf(slices.Sorted(maps.Keys(folders)), func(name string) Object {
		return Object{"path": name, "type": "dir", "sha": repo.keep(folders[name]), "size": 0}
	}))
}

// getContents answers with a file, or lists those that are directly in a folder.
func getContents(r *http.Request, repo *Repo) Answer {
	name := r.PathValue("path")
	if name == "" {
		return listRoot(repo)
	}
	tree := repo.Trees[r.URL.Query().Get("ref")]
	if content, isFile := tree[name]; isFile {
		return Reply(http.StatusOK, fileJSON(content))
	}
	entries := listFiles(tree, "file", func(file string) bool { return path.Dir(file) == name })
	if len(entries) == 0 {
		return NotFound()
	}
	return Reply(http.StatusOK, entries)
}

// fileJSON breaks the content into lines, and leaves it out of a file over a megabyte.
func fileJSON(content string) Object {
	var lines strings.Builder
	if len(content) <= 1<<20 {
		for line := range slices.Chunk([]byte(content), 45) {
			lines.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
		}
	}
	return Object{"size": len(content), "encoding": "base64", "content": lines.String()}
}

func getTree(r *http.Request, repo *Repo) Answer {
	tree, ok := repo.Trees[r.PathValue("sha")]
	if !ok {
		return NotFound()
	}
	recursive := r.URL.Query().Has("recursive")
	entries := listFiles(tree, "blob", func(name string) bool { return recursive || !strings.Contains(name, "/") })
	return Reply(http.StatusOK, Object{"tree": entries})
}

func getBlob(r *http.Request, repo *Repo) Answer {
	for _, tree := range repo.Trees {
		for _, content := range tree {
			if gitID(content) == r.PathValue("sha") {
				return Reply(http.StatusOK, Object{"encoding": "base64", "content": []byte(content)})
			}
		}
	}
	return NotFound()
}

func getBranch(r *http.Request, repo *Repo) Answer {
	branch := r.PathValue("branch")
	if branch == defaultBranch {
		branch = ""
	}
	tree, ok := repo.Trees[branch]
	if !ok {
		return NotFound()
	}
	return Reply(http.StatusOK, Object{"object": Object{"sha": repo.keep(tree)}})
}

func createBranch(r *http.Request, repo *Repo) Answer {
	body, ok := Decode[struct{ Ref, SHA string }](r.Body)
	branch, isBranch := strings.CutPrefix(body.Ref, "refs/heads/")
	if !ok || !isBranch || body.SHA == "" || repo.Trees[body.SHA] == nil || repo.Trees[branch] != nil {
		return Invalid()
	}
	repo.Trees[branch] = maps.Clone(repo.Trees[body.SHA])
	return Reply(http.StatusCreated, Object{"ref": body.Ref})
}

// addFile only adds: to replace a file, GitHub wants the id of the old one.
func addFile(r *http.Request, repo *Repo) Answer {
	body, ok := Decode[struct {
		Branch, Message string
		Content         []byte
	}](r.Body)
	tree := repo.Trees[body.Branch]
	_, exists := tree[r.PathValue("path")]
	if !ok || exists || tree == nil || body.Message == "" {
		return Invalid()
	}
	tree[r.PathValue("path")] = string(body.Content)
	return Reply(http.StatusCreated, Object{"content": Object{"sha": gitID(string(body.Content))}, "commit": Object{"sha": repo.keep(tree)}})
}
