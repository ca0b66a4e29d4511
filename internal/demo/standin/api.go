package standin

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"strconv"
)

// A handler answers an API call, under the Hub's lock.
type handler func(*http.Request) answer

type answer struct {
	status int
	header http.Header
	body   []byte
}

func (h *Hub) api() http.Handler {
	const repo = "/repos/{owner}/{repo}"
	issue := func(access Access, handle func(*http.Request, *Issue) answer) handler {
		return h.inRepo("issues", access, onIssue(handle))
	}
	comment := func(handle func(*http.Request, *Issue, int) answer) handler {
		return h.inRepo("issues", Write, onComment(handle))
	}
	mux := http.NewServeMux()
	for pattern, handle := range map[string]handler{
		"/": func(*http.Request) answer { return notFound() },

		"POST /app/installations/{id}/access_tokens":        h.asApp(h.mintToken),
		"GET /repositories/{repoID}":                        h.asUser(h.getRepoAsUser, h.inRepo("metadata", Read, getRepo)),
		"POST /app-manifests/{code}/conversions":            h.convertManifest,
		"GET /search/issues":                                h.search,
		"GET /installation/repositories":                    h.listInstalled,
		"GET /app":                                          h.asApp(h.getApp),
		"GET /app/installations":                            h.asApp(h.listInstallations),
		"GET /app/hook/config":                              h.asApp(h.getHook),
		"PATCH /app/hook/config":                            h.asApp(h.patchHook),
		"GET /app/hook/deliveries":                          h.asApp(h.listAttempts),
		"POST /app/hook/deliveries/{id}/attempts":           h.asApp(h.redeliver),
		"GET /user":                                         h.asUser(h.getUser, h.notAUser),
		"GET /user/installations":                           h.asUser(h.listUserInstallations, h.notAUser),
		"GET /user/installations/{id}/repositories":         h.asUser(h.listUserRepos, h.notAUser),
		"GET " + repo + "/collaborators/{user}/permission":  h.inRepo("metadata", Read, getPermission),
		"GET " + repo + "/contents/{path...}":               h.inRepo("contents", Read, getFile),
		"PUT " + repo + "/contents/{path...}":               h.inRepo("contents", Write, addFile),
		"GET " + repo + "/git/trees/{sha}":                  h.inRepo("contents", Read, getTree),
		"GET " + repo + "/git/blobs/{sha}":                  h.inRepo("contents", Read, getBlob),
		"GET " + repo + "/git/ref/heads/{branch...}":        h.inRepo("contents", Read, getBranch),
		"POST " + repo + "/git/refs":                        h.inRepo("contents", Write, createBranch),
		"GET " + repo + "/releases":                         h.inRepo("contents", Read, h.listReleases),
		"GET " + repo + "/commits/{sha}":                    h.inRepo("contents", Read, getCommit),
		"GET " + repo + "/commits/{sha}/check-runs":         h.inRepo("checks", Read, h.listChecks),
		"GET " + repo + "/commits":                          h.inRepo("contents", Read, listCommits),
		"GET " + repo + "/tarball/{ref}":                    h.inRepo("contents", Read, getTarball),
		"GET " + repo + "/compare/{range}":                  h.inRepo("contents", Read, compare),
		"GET " + repo + "/pulls":                            h.inRepo("pull_requests", Read, listPulls),
		"POST " + repo + "/pulls":                           h.inRepo("pull_requests", Write, createPull),
		"GET " + repo + "/labels/{name}":                    h.inRepo("issues", Read, getLabel),
		"POST " + repo + "/labels":                          h.inRepo("issues", Write, createLabel),
		"POST " + repo + "/check-runs":                      h.inRepo("checks", Write, createCheck),
		"GET " + repo + "/pulls/{number}/files":             h.inRepo("pull_requests", Read, onIssue(h.listChanges)),
		"GET " + repo + "/pulls/{number}":                   h.inRepo("pull_requests", Read, getPull),
		"GET " + repo + "/issues/{number}/timeline":         issue(Read, h.listEvents),
		"GET " + repo + "/issues":                           h.inRepo("issues", Read, h.listIssues),
		"GET " + repo + "/issues/{number}":                  issue(Read, getIssue),
		"GET " + repo + "/issues/{number}/comments":         issue(Read, h.listComments),
		"POST " + repo + "/issues/{number}/comments":        issue(Write, postComment),
		"POST " + repo + "/issues/{number}/labels":          issue(Write, addLabels),
		"DELETE " + repo + "/issues/{number}/labels/{name}": issue(Write, removeLabel),
		"PATCH " + repo + "/issues/comments/{id}":           comment(editComment),
		"DELETE " + repo + "/issues/comments/{id}":          comment(deleteComment),
		"POST " + repo + "/issues/comments/{id}/reactions":  comment(react),
	} {
		mux.Handle(pattern, h.serve(handle))
	}
	return mux
}

func (h *Hub) serve(handle handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		a := handle(r)
		h.mu.Unlock()
		a.write(w)
	})
}

func (a answer) write(w http.ResponseWriter) {
	maps.Copy(w.Header(), a.header)
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(a.status)
	_, _ = w.Write(a.body) // The client may be gone, and that is its business.
}

func reply[T any](status int, body T) answer { return answer{status, http.Header{}, encode(body)} }

func refuse(status int, message string) answer {
	return reply(status, map[string]string{"message": message})
}

func notFound() answer { return refuse(http.StatusNotFound, "Not Found") }
func invalid() answer  { return refuse(http.StatusUnprocessableEntity, "Validation Failed") }

func redirect(r *http.Request, location string) answer {
	a := refuse(http.StatusTemporaryRedirect, "Moved Permanently")
	if r.Method == http.MethodGet {
		a.status = http.StatusMovedPermanently
	}
	a.header.Set("Location", location)
	return a
}

// decode reads a request's body, and refuses fields that the call does not have.
func decode[T any](r *http.Request) (body T, ok bool) {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&body)
	return body, err == nil
}

// cursors names the parameter that has the cursor, by the last word of a list's path.
// Other lists have only page numbers.
var cursors = map[string]string{"issues": "after", "deliveries": "cursor"}

// page answers with one page of a list. The way to the next is in the Link header;
// page numbers stop working at a depth of 10,000.
func page[T, J any](h *Hub, r *http.Request, items []T, toJSON func(T) J) answer {
	query, cursorName := r.URL.Query(), cursors[path.Base(r.URL.Path)]
	size, err := strconv.Atoi(query.Get("per_page"))
	if err != nil || size < 1 {
		size = 30
	}
	size = min(size, 100)
	number, _ := strconv.Atoi(query.Get("page"))
	number = max(number, 1)

	start := (number - 1) * size
	if cursor, err := base64.URLEncoding.DecodeString(query.Get(cursorName)); err == nil && len(cursor) > 0 {
		start, _ = strconv.Atoi(string(cursor))
	} else if number*size >= 10_000 {
		return refuse(http.StatusUnprocessableEntity, "Pagination with the page parameter is not supported for large datasets")
	}
	start = min(max(start, 0), len(items))
	end := min(start+size, len(items))

	list := []J{}
	for _, item := range items[start:end] {
		list = append(list, toJSON(item))
	}
	a := reply(http.StatusOK, list)
	if end < len(items) {
		if cursorName == "" {
			query.Set("page", strconv.Itoa(number+1))
		} else {
			query.Set(cursorName, base64.URLEncoding.EncodeToString([]byte(strconv.Itoa(end))))
		}
		a.header.Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, h.APIURL, r.URL.Path, query.Encode()))
	}
	return a
}
