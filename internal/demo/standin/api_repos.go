package standin

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
)

func getRepo(_ *http.Request, repo *Repo) answer { return reply(http.StatusOK, repo.json()) }

// getPermission shows maintain as write, and triage and strangers as read.
func getPermission(r *http.Request, repo *Repo) answer {
	role := cmp.Or(repo.roles[r.PathValue("user")], "read")
	return reply(http.StatusOK, map[string]string{
		"permission": cmp.Or(map[string]string{"maintain": "write", "triage": "read"}[role], role),
		"role_name":  role,
	})
}

func getFile(r *http.Request, repo *Repo) answer {
	if r.PathValue("path") == "" {
		return listRoot(repo)
	}
	tree := repo.trees[r.URL.Query().Get("ref")]
	content, ok := tree[r.PathValue("path")]
	if !ok {
		return listFolder(tree, r.PathValue("path"))
	}
	var lines strings.Builder
	for line := range slices.Chunk([]byte(content), 45) {
		if len(content) <= 1<<20 {
			lines.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
		}
	}
	return reply(http.StatusOK, struct {
		Size     int    `json:"size"`
		Encoding string `json:"encoding"`
		Content  string `json:"content"`
	}{len(content), "base64", lines.String()})
}

// listFolder lists the files that are directly in a folder.
func listFolder(tree map[string]string, folder string) answer {
	var entries []entryJSON
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		if path.Dir(name) == folder {
			entries = append(entries, entryJSON{name, "file", gitID(tree[name]), len(tree[name])})
		}
	}
	if len(entries) == 0 {
		return notFound()
	}
	return reply(http.StatusOK, entries)
}

func getLabel(r *http.Request, repo *Repo) answer {
	label, ok := repo.labels[strings.ToLower(r.PathValue("name"))]
	if !ok {
		return notFound()
	}
	return reply(http.StatusOK, label)
}

var colour = regexp.MustCompile(`^[0-9a-fA-F]{6}$`)

func createLabel(r *http.Request, repo *Repo) answer {
	label, ok := decode[Label](r)
	_, exists := repo.labels[strings.ToLower(label.Name)]
	if !ok || exists || !colour.MatchString(label.Color) || len(label.Description) > 100 {
		return invalid()
	}
	repo.labels[strings.ToLower(label.Name)] = label
	return reply(http.StatusCreated, label)
}

func createCheck(r *http.Request, repo *Repo) answer {
	check, ok := decode[Check](r)
	if !ok || check.Name == "" || check.Commit == "" || repo.trees[check.Commit] == nil || len(check.Output.Annotations) > 50 || len(check.Output.Summary) > 65535 {
		return invalid()
	}
	repo.checks = append(repo.checks, check)
	return reply(http.StatusCreated, check.json())
}

type checkJSON struct {
	Name       string     `json:"name"`
	ExternalID string     `json:"external_id"`
	Pulls      []pullJSON `json:"pull_requests"`
}

// json names no pull request, as GitHub does not for one from a fork.
func (c Check) json() checkJSON { return checkJSON{c.Name, c.ExternalID, []pullJSON{}} }

func (h *Hub) listChecks(r *http.Request, repo *Repo) answer {
	checks := slices.DeleteFunc(slices.Clone(repo.checks), func(c Check) bool { return c.Commit != r.PathValue("sha") })
	return under("check_runs", len(checks), page(h, r, checks, Check.json))
}
