package standin

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
)

// A grant is a sign-in that has yet to be exchanged for a token.
type grant struct{ login, challenge, callback string }

// A UserToken is a person's. Only one from the App's sign-in can list installations.
type UserToken struct {
	Login   string
	fromApp bool
}

// authorize asks who is signing in, and then sends them back. It insists on state
// and PKCE, which GitHub only recommends.
func (h *Hub) authorize(r *http.Request) Answer {
	query := r.URL.Query()
	callback := query.Get("redirect_uri")
	if callback == "" && len(h.App.CallbackURLs) > 0 {
		callback = h.App.CallbackURLs[0]
	}
	back := url.Values{"state": {query.Get("state")}}
	switch {
	case query.Get("client_id") != ClientID:
		return notFoundPage(r)
	case !slices.Contains(h.App.CallbackURLs, callback):
		return plainText(http.StatusBadRequest, "The redirect_uri is not associated with this application.")
	case query.Get("state") == "" || query.Get("code_challenge_method") != "S256" || len(query.Get("code_challenge")) != 43:
		return plainText(http.StatusBadRequest, "The state or the code challenge is missing.")
	case r.Method == http.MethodGet:
		return render("authorize", Visitor)
	case r.PostFormValue("cancel") != "":
		back.Set("error", "access_denied")
	default:
		code := rand.Text()
		h.grants[code] = grant{r.PostFormValue("login"), query.Get("code_challenge"), query.Get("redirect_uri")}
		back.Set("code", code)
	}
	return redirect(http.StatusFound, callback+"?"+back.Encode())
}

// exchange answers as GitHub does unless it is asked for JSON: with a form, and
// with 200 even for an error.
func (h *Hub) exchange(r *http.Request) Answer {
	g, known := h.grants[r.PostFormValue("code")]
	delete(h.grants, r.PostFormValue("code"))
	proof := sha256.Sum256([]byte(r.PostFormValue("code_verifier")))
	form := url.Values{}
	switch {
	case r.PostFormValue("client_id") != ClientID || r.PostFormValue("client_secret") != h.ClientSecret:
		form.Set("error", "incorrect_client_credentials")
	case !known || base64.RawURLEncoding.EncodeToString(proof[:]) != g.challenge:
		form.Set("error", "bad_verification_code")
	case r.PostFormValue("redirect_uri") != g.callback:
		form.Set("error", "redirect_uri_mismatch")
	default:
		token := "ghu_" + rand.Text()
		h.UserTokens[token] = UserToken{g.login, true}
		form = url.Values{"access_token": {token}, "token_type": {"bearer"}, "expires_in": {"28800"}}
	}
	return answerWith(http.StatusOK, "application/x-www-form-urlencoded", []byte(form.Encode()))
}

// asUser answers a call that is made with a person's token, and leaves any other
// to otherwise.
func (h *Hub) asUser(handle func(*http.Request, UserToken) Answer, otherwise Handler) Handler {
	return func(r *http.Request) Answer {
		if t, known := h.UserTokens[bearer(r)]; known {
			return handle(r, t)
		}
		return otherwise(r)
	}
}

func notAUser(*http.Request, Token) Answer { return Refusal(http.StatusForbidden, notAccessible) }

func (h *Hub) getUser(_ *http.Request, t UserToken) Answer {
	return Reply(http.StatusOK, h.account(t.Login))
}

// repoJSON returns a repository with the person's permissions, in which each role
// includes those below it.
func (t UserToken) repoJSON(repo *Repo) Object {
	level := slices.Index([]string{"read", "triage", "write", "maintain", "admin"}, repo.Roles[t.Login])
	j := repo.JSON()
	j["permissions"] = Object{"pull": true, "triage": level >= 1, "push": level >= 2, "maintain": level >= 3, "admin": level >= 4}
	return j
}

func (h *Hub) getRepoAsUser(r *http.Request, t UserToken) Answer {
	repo := h.repoAt(r)
	if repo == nil || repo.Private && repo.Roles[t.Login] == "" {
		return NotFound()
	}
	return Reply(http.StatusOK, t.repoJSON(repo))
}

// reposOf returns those in which a person has any role, reading included.
func (in *Installation) reposOf(login string) []*Repo {
	return filter(in.hub.Repositories, func(r *Repo) bool { return in.covers(r) && r.Roles[login] != "" })
}

func (h *Hub) listUserInstallations(r *http.Request, t UserToken) Answer {
	if !t.fromApp {
		return Refusal(http.StatusForbidden, "You must authenticate with an access token authorized to a GitHub App in order to list installations")
	}
	theirs := filter(h.installations, func(in *Installation) bool { return len(in.reposOf(t.Login)) > 0 })
	return Page(h, r, theirs, (*Installation).json)
}

func (h *Hub) listUserRepos(r *http.Request, t UserToken) Answer {
	in := h.installationAt(r)
	switch {
	case in == nil || !t.fromApp:
		return NotFound()
	case in.Suspended:
		return suspended()
	}
	return Page(h, r, in.reposOf(t.Login), t.repoJSON)
}
