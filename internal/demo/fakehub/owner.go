package fakehub

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// ownersRoutes are the calls that "make live" makes as a repository's owner, and that the bot never does.
func (h *Hub) ownersRoutes() map[string]standin.Handler {
	const repo = " /repos/{owner}/{repo}"
	return map[string]standin.Handler{
		"GET" + repo:                            h.InRepo("metadata", Read, getOwnRepo),
		"GET" + repo + "/actions/runs":          h.InRepo("actions", Read, h.listRuns),
		"GET" + repo + "/labels":                h.InRepo("issues", Read, h.listLabels),
		"DELETE" + repo + "/labels/{name}":      h.InRepo("issues", Write, deleteLabel),
		"DELETE" + repo + "/contents/{path...}": h.InRepo("contents", Write, deleteFile),
		"DELETE" + repo + "/git/refs/{ref...}":  h.InRepo("contents", Write, deleteRef),
		"PUT" + repo + "/pulls/{number}/merge":  h.InRepo("contents", Write, merge),
		"POST" + repo + "/releases":             h.InRepo("contents", Write, h.createRelease),
		"PATCH" + repo + "/releases/{id}":       h.InRepo("contents", Write, publishDraft),
		"DELETE" + repo + "/releases/{id}":      h.InRepo("contents", Write, deleteRelease),
	}
}

func getOwnRepo(_ *http.Request, repo *standin.Repo) standin.Answer {
	j := repo.JSON()
	j["permissions"] = standin.Object{"admin": true, "push": true, "pull": true}
	return standin.Reply(http.StatusOK, j)
}

// A Run is a finished run of a workflow.
type Run struct {
	Workflow, Event string
	Passed          bool
}

// AddRun lists a run on the repository's Actions tab.
func (r *Repo) AddRun(run Run) { r.hub.Do(func() { r.hub.runs[r.ID] = append(r.hub.runs[r.ID], run) }) }

func (h *Hub) listRuns(_ *http.Request, repo *standin.Repo) standin.Answer {
	runs := []standin.Object{}
	for n, run := range slices.Backward(h.runs[repo.ID]) {
		conclusion := map[bool]string{true: "success", false: "failure"}[run.Passed]
		runs = append(runs, standin.Object{"id": n + 1, "name": run.Workflow, "event": run.Event, "status": "completed", "conclusion": conclusion})
	}
	return standin.Reply(http.StatusOK, standin.Object{"total_count": len(runs), "workflow_runs": runs})
}

func (h *Hub) listLabels(r *http.Request, repo *standin.Repo) standin.Answer {
	return standin.Page(h.Hub, r, slices.Sorted(maps.Keys(repo.Labels)), func(key string) standin.Object { return standin.Object{"name": repo.Labels[key].Name} })
}

func deleteLabel(r *http.Request, repo *standin.Repo) standin.Answer {
	delete(repo.Labels, strings.ToLower(r.PathValue("name")))
	return standin.NoContent()
}

func deleteFile(r *http.Request, repo *standin.Repo) standin.Answer {
	if repo.Trees[""][r.PathValue("path")] == "" {
		return standin.NotFound()
	}
	repo.Push(standin.Tree{r.PathValue("path"): ""})
	return standin.Reply(http.StatusOK, standin.Object{})
}

// deleteRef has nothing to do for a tag, which the Hub deletes with its release.
func deleteRef(r *http.Request, repo *standin.Repo) standin.Answer {
	if branch, isBranch := strings.CutPrefix(r.PathValue("ref"), "heads/"); isBranch {
		delete(repo.Trees, branch)
	}
	return standin.NoContent()
}

// merge merges a pull request whose text is "Fixes #N".
func merge(r *http.Request, repo *standin.Repo) standin.Answer {
	pull, fixes := repo.ByNumber[int(standin.PathNumber(r, "number"))], 0
	if pull == nil || pull.Pull == nil {
		return standin.NotFound()
	}
	if _, err := fmt.Sscanf(pull.Body, "Fixes #%d", &fixes); err != nil {
		return standin.Invalid()
	}
	pull.Pull.MergeClosing("maintainer", repo.ByNumber[fixes])
	return standin.Reply(http.StatusOK, standin.Object{"merged": true})
}

// createRelease takes a draft for published at once.
func (h *Hub) createRelease(r *http.Request, repo *standin.Repo) standin.Answer {
	body, ok := standin.Decode[struct {
		Tag    string `json:"tag_name"`
		Commit string `json:"target_commitish"`
		Body   string
		Draft  bool
	}](r.Body)
	if !ok || repo.Release(body.Tag) != nil {
		return standin.Invalid()
	}
	repo.Publish(Release{Tag: body.Tag, Commit: body.Commit, Notes: body.Body, Assets: map[string][]byte{}})
	j := repo.ReleaseJSON(repo.Release(body.Tag))
	j["upload_url"] = fmt.Sprintf("%s%s/repos/%s/releases/%d/assets{?name,label}", h.URL, uploadsPath, repo.Name, j["id"])
	return standin.Reply(http.StatusCreated, j)
}

func publishDraft(r *http.Request, repo *standin.Repo) standin.Answer {
	at := releaseIndex(r, repo)
	if at < 0 {
		return standin.NotFound()
	}
	return standin.Reply(http.StatusOK, repo.ReleaseJSON(repo.Releases[at]))
}

func releaseIndex(r *http.Request, repo *standin.Repo) int {
	return slices.IndexFunc(repo.Releases, func(release *Release) bool { return release.ID == standin.PathNumber(r, "id") })
}

func deleteRelease(r *http.Request, repo *standin.Repo) standin.Answer {
	at := releaseIndex(r, repo)
	if at < 0 {
		return standin.NotFound()
	}
	repo.Releases = slices.Delete(repo.Releases, at, at+1)
	return standin.NoContent()
}
