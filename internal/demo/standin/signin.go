package standin

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// ClientID is the App's, for signing in.
const ClientID = "Iv1.standin"

// A grant is a sign-in that has yet to be exchanged for a token.
type grant struct{ login, challenge, callback string }

// A userToken is a person's. Only one from the App's sign-in can list installations.
type userToken struct {
	login   string
	fromApp bool
}

// AddCallback registers an address that a sign-in may return to.
func (h *Hub) AddCallback(address string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.app.CallbackURLs = append(h.app.CallbackURLs, address)
}

// PersonalToken returns a token such as "gh auth token" prints.
func (h *Hub) PersonalToken(login string) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	token := "gho_" + rand.Text()
	h.userTokens[token] = userToken{login: login}
	return token
}

// Revoke makes all of a person's tokens invalid.
func (h *Hub) Revoke(login string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.DeleteFunc(h.userTokens, func(_ string, t userToken) bool { return t.login == login })
}

// authorize asks who is signing in, and then sends them back. It insists on state
// and PKCE, which GitHub only recommends.
func (h *Hub) authorize(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	query := r.URL.Query()
	callback := query.Get("redirect_uri")
	if callback == "" && len(h.app.CallbackURLs) > 0 {
		callback = h.app.CallbackURLs[0]
	}
	switch {
	case query.Get("client_id") != ClientID:
		http.NotFound(w, r)
	case !slices.Contains(h.app.CallbackURLs, callback):
		http.Error(w, "The redirect_uri is not associated with this application.", http.StatusBadRequest)
	case query.Get("state") == "" || query.Get("code_challenge_method") != "S256" || len(query.Get("code_challenge")) != 43:
		http.Error(w, "The state or the code challenge is missing.", http.StatusBadRequest)
	case r.Method == http.MethodGet:
		render(w, "authorize", visitor)
	default:
		back := url.Values{"state": {query.Get("state")}, "error": {"access_denied"}}
		if r.PostFormValue("cancel") == "" {
			code := rand.Text()
			h.grants[code] = grant{r.PostFormValue("login"), query.Get("code_challenge"), query.Get("redirect_uri")}
			back.Del("error")
			back.Set("code", code)
		}
		http.Redirect(w, r, callback+"?"+back.Encode(), http.StatusFound) //nolint:gosec // It is one of those registered.
	}
}

// exchange answers as GitHub does unless it is asked for JSON: with a form, and
// with 200 even for an error.
func (h *Hub) exchange(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	g, known := h.grants[r.PostFormValue("code")]
	delete(h.grants, r.PostFormValue("code"))
	proof := sha256.Sum256([]byte(r.PostFormValue("code_verifier")))
	answer := url.Values{}
	switch {
	case r.PostFormValue("client_id") != ClientID || r.PostFormValue("client_secret") != h.ClientSecret:
		answer.Set("error", "incorrect_client_credentials")
	case !known || base64.RawURLEncoding.EncodeToString(proof[:]) != g.challenge:
		answer.Set("error", "bad_verification_code")
	case r.PostFormValue("redirect_uri") != g.callback:
		answer.Set("error", "redirect_uri_mismatch")
	default:
		token := "ghu_" + rand.Text()
		h.userTokens[token] = userToken{g.login, true}
		answer = url.Values{"access_token": {token}, "token_type": {"bearer"}, "expires_in": {"28800"}}
	}
	w.Header().Set("Content-Type", "application/x-www-form-urlencoded; charset=utf-8")
	_, _ = w.Write([]byte(answer.Encode())) // The client may be gone.
}

func bearer(r *http.Request) string {
	_, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return secret
}

// asUser answers a call that is made with a person's token, and leaves any other
// to otherwise.
func (h *Hub) asUser(handle func(*http.Request, userToken) answer, otherwise handler) handler {
	return func(r *http.Request) answer {
		if t, known := h.userTokens[bearer(r)]; known {
			return handle(r, t)
		}
		return otherwise(r)
	}
}

func (h *Hub) notAUser(r *http.Request) answer {
	if _, installation := h.tokens[bearer(r)]; installation {
		return refuse(http.StatusForbidden, "Resource not accessible by integration")
	}
	return refuse(http.StatusUnauthorized, "Bad credentials")
}

func (h *Hub) getUser(_ *http.Request, t userToken) answer {
	return reply(http.StatusOK, h.account(t.login))
}

// seenBy returns a repository with a person's permissions, in which each role
// includes those below it.
func (r *Repo) seenBy(login string) repoJSON {
	j, level := r.json(), slices.Index([]string{"read", "triage", "write", "maintain", "admin"}, r.roles[login])
	j.Permissions = map[string]bool{"pull": true, "triage": level >= 1, "push": level >= 2, "maintain": level >= 3, "admin": level >= 4}
	return j
}

func (h *Hub) getRepoAsUser(r *http.Request, t userToken) answer {
	for _, repo := range h.repos {
		if strconv.FormatInt(repo.ID, 10) == r.PathValue("repoID") && (!repo.private || repo.roles[t.login] != "") {
			return reply(http.StatusOK, repo.seenBy(t.login))
		}
	}
	return notFound()
}

// reposOf returns those in which a person has any role, reading included.
func (in *Installation) reposOf(login string) []*Repo {
	return slices.DeleteFunc(slices.Clone(in.hub.repos), func(r *Repo) bool { return r.installation != in || r.removed || r.roles[login] == "" })
}

func (h *Hub) listUserInstallations(r *http.Request, t userToken) answer {
	if !t.fromApp {
		return refuse(http.StatusForbidden, "You must authenticate with an access token authorized to a GitHub App in order to list installations")
	}
	theirs := slices.DeleteFunc(slices.Clone(h.installations), func(in *Installation) bool { return len(in.reposOf(t.login)) == 0 })
	return under("installations", len(theirs), page(h, r, theirs, func(in *Installation) installationJSON { return installationJSON{ID: in.ID} }))
}

func (h *Hub) listUserRepos(r *http.Request, t userToken) answer {
	in := h.installation(r.PathValue("id"))
	switch {
	case in == nil || !t.fromApp:
		return notFound()
	case in.suspended:
		return refuse(http.StatusForbidden, "This installation has been suspended")
	}
	repos := in.reposOf(t.login)
	return under("repositories", len(repos), page(h, r, repos, func(repo *Repo) repoJSON { return repo.seenBy(t.login) }))
}

// under puts a page of a list under a key, beside its total.
func under(key string, total int, a answer) answer {
	if a.status == http.StatusOK {
		a.body = slices.Concat([]byte(`{"total_count":`+strconv.Itoa(total)+`,"`+key+`":`), a.body, []byte("}"))
	}
	return a
}
