package standin

import "net/http"

// API serves the REST API, and GraphQL at /graphql.
func (h *Hub) API() http.Handler {
	const repo = "/repos/{owner}/{repo}"
	issue := func(access Access, handle func(*http.Request, *HostedIssue) Answer) Handler {
		return h.InRepo("issues", access, onIssue(handle))
	}
	comment := func(handle func(*http.Request, *HostedIssue, *Comment) Answer) Handler {
		return h.InRepo("issues", Write, onComment(handle))
	}
	return h.Routes(map[string]Handler{
		"/": func(*http.Request) Answer { return NotFound() },

		"POST /graphql": h.AsInstallation(h.graphQL),
		"POST /app/installations/{id}/access_tokens":        h.AsApp(h.mintToken),
		"GET /repositories/{repoID}":                        h.asUser(h.getRepoAsUser, h.InRepo("metadata", Read, getRepo)),
		"GET /installation/repositories":                    h.AsInstallation(h.listInstalled),
		"GET /app":                                          h.AsApp(h.getApp),
		"GET /app/installations":                            h.AsApp(h.listInstallations),
		"GET /app/hook/deliveries":                          h.AsApp(listNothing),
		"GET /user":                                         h.asUser(h.getUser, h.AsInstallation(notAUser)),
		"GET /user/installations":                           h.asUser(h.listUserInstallations, h.AsInstallation(notAUser)),
		"GET /user/installations/{id}/repositories":         h.asUser(h.listUserRepos, h.AsInstallation(notAUser)),
		"GET " + repo + "/collaborators/{user}/permission":  h.InRepo("metadata", Read, getPermission),
		"GET " + repo + "/contents/{path...}":               h.InRepo("contents", Read, getContents),
		"PUT " + repo + "/contents/{path...}":               h.InRepo("contents", Write, addFile),
		"GET " + repo + "/git/trees/{sha}":                  h.InRepo("contents", Read, getTree),
		"GET " + repo + "/git/blobs/{sha}":                  h.InRepo("contents", Read, getBlob),
		"GET " + repo + "/git/ref/heads/{branch...}":        h.InRepo("contents", Read, getBranch),
		"POST " + repo + "/git/refs":                        h.InRepo("contents", Write, createBranch),
		"GET " + repo + "/releases":                         h.InRepo("contents", Read, listReleases),
		"GET " + repo + "/commits/{sha}":                    h.InRepo("contents", Read, getCommit),
		"GET " + repo + "/commits":                          h.InRepo("contents", Read, listCommits),
		"GET " + repo + "/tarball/{ref}":                    h.InRepo("contents", Read, getTarball),
		"GET " + repo + "/compare/{range}":                  h.InRepo("contents", Read, compare),
		"GET " + repo + "/commits/{sha}/check-runs":         h.InRepo("checks", Read, listChecks),
		"POST " + repo + "/check-runs":                      h.InRepo("checks", Write, createCheck),
		"GET " + repo + "/pulls":                            h.InRepo("pull_requests", Read, listPulls),
		"POST " + repo + "/pulls":                           h.InRepo("pull_requests", Write, createPull),
		"GET " + repo + "/pulls/{number}":                   h.InRepo("pull_requests", Read, onPull(getPull)),
		"GET " + repo + "/pulls/{number}/files":             h.InRepo("pull_requests", Read, onPull(listChanges)),
		"GET " + repo + "/labels/{name}":                    h.InRepo("issues", Read, getLabel),
		"POST " + repo + "/labels":                          h.InRepo("issues", Write, createLabel),
		"GET " + repo + "/issues":                           h.InRepo("issues", Read, listIssues),
		"POST " + repo + "/issues":                          h.InRepo("issues", Write, openIssue),
		"PATCH " + repo + "/issues/{number}":                issue(Write, editIssue),
		"GET " + repo + "/issues/{number}":                  issue(Read, getIssue),
		"GET " + repo + "/issues/{number}/timeline":         issue(Read, listTimeline),
		"GET " + repo + "/issues/{number}/comments":         issue(Read, listComments),
		"POST " + repo + "/issues/{number}/comments":        issue(Write, postComment),
		"POST " + repo + "/issues/{number}/labels":          issue(Write, addLabels),
		"DELETE " + repo + "/issues/{number}/labels/{name}": issue(Write, removeLabel),
		"PATCH " + repo + "/issues/comments/{id}":           comment(editComment),
		"DELETE " + repo + "/issues/comments/{id}":          comment(deleteComment),
		"POST " + repo + "/issues/comments/{id}/reactions":  comment(react),
	})
}

// listNothing stands for the list of deliveries, none of which the demo loses.
func listNothing(*http.Request) Answer { return Reply(http.StatusOK, []Object{}) }

// AppJSON returns the App as the API shows it.
func (h *Hub) AppJSON() Object {
	return Object{
		"id": AppID, "name": h.App.Name, "slug": "dejaplan", "html_url": h.URL + "/apps/dejaplan",
		"client_id": ClientID, "permissions": h.App.Permissions, "events": h.App.Events,
	}
}

func (h *Hub) getApp(*http.Request) Answer { return Reply(http.StatusOK, h.AppJSON()) }
