package standin

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

// A token carries the permissions that its installation had when it was minted.
type token struct {
	installation *Installation
	permissions  map[string]Access
	expires      time.Time
	// repo is set for a workflow's token. Its installation then only holds the rate limit.
	repo *Repo
}

func (t token) reaches(repo *Repo) bool {
	return repo == t.repo || repo.installation == t.installation && !repo.removed
}

// WorkflowToken returns a GITHUB_TOKEN, for a job whose "permissions" are as given.
func (r *Repo) WorkflowToken(permissions map[string]string) string {
	t := token{&Installation{limit: 1000, window: time.Hour}, map[string]Access{"metadata": Read}, now().Add(time.Hour), r}
	for name, level := range permissions {
		t.permissions[strings.ReplaceAll(name, "-", "_")] = Access(slices.Index(levels, level))
	}
	secret := "ghs_" + rand.Text()
	r.locked(func() { r.hub.tokens[secret] = t })
	return secret
}

// caller returns the account under which a call writes.
func (h *Hub) caller(r *http.Request) string {
	if h.tokens[bearer(r)].repo != nil {
		return WorkflowLogin
	}
	return BotLogin
}

// ExpireTokens makes every token invalid before its time.
func (h *Hub) ExpireTokens() {
	h.mu.Lock()
	defer h.mu.Unlock()
	clear(h.tokens)
}

func (h *Hub) checkJWT(r *http.Request) bool {
	signed, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(signed, &claims,
		func(*jwt.Token) (any, error) { return &h.key.PublicKey, nil }, jwt.WithValidMethods([]string{"RS256"}), jwt.WithoutClaimsValidation())
	at := time.Now().Add(h.clockError)
	return isBearer && err == nil && claims.Issuer == strconv.Itoa(AppID) &&
		claims.VerifyIssuedAt(at, true) && claims.VerifyExpiresAt(at, true) && claims.ExpiresAt.Sub(at) <= 10*time.Minute
}

func (h *Hub) asApp(handle handler) handler {
	return func(r *http.Request) answer {
		if !h.checkJWT(r) {
			return refuse(http.StatusUnauthorized, "A JSON web token could not be decoded")
		}
		return handle(r)
	}
}

func (h *Hub) mintToken(r *http.Request) answer {
	in := h.installation(r.PathValue("id"))
	if in == nil || in.deleted {
		return notFound()
	}
	if in.suspended {
		return refuse(http.StatusForbidden, "This installation has been suspended")
	}
	// Tokens are long and have dots in them.
	secret := fmt.Sprintf("ghs_%d_%s.%s.%s", AppID, rand.Text(), strings.Repeat("x", 450), rand.Text())
	h.tokens[secret] = token{in, in.permissions, now().Add(time.Hour), nil}
	return reply(http.StatusCreated, struct {
		Token     string    `json:"token"`
		ExpiresAt time.Time `json:"expires_at"`
	}{secret, h.tokens[secret].expires})
}

// inRepo authorises a call to a repository, and counts it against the rate limit.
func (h *Hub) inRepo(permission string, access Access, handle func(*http.Request, *Repo) answer) handler {
	return func(r *http.Request) answer {
		t, known := h.tokens[bearer(r)]
		if !known || time.Now().After(t.expires) {
			return refuse(http.StatusUnauthorized, "Bad credentials")
		}
		return t.installation.metered(func() answer {
			name := r.PathValue("owner") + "/" + r.PathValue("repo")
			repo, moved := h.repo(name)
			if i := slices.IndexFunc(h.repos, func(repo *Repo) bool { return strconv.FormatInt(repo.ID, 10) == r.PathValue("repoID") }); i >= 0 {
				repo = h.repos[i]
			}
			switch {
			case repo == nil || !t.reaches(repo):
				return notFound()
			case t.installation.suspended:
				return refuse(http.StatusForbidden, "This installation has been suspended")
			case moved:
				return redirect(r, h.APIURL+strings.Replace(r.URL.RequestURI(), name, repo.name, 1))
			case t.permissions[permission] < access:
				return refuse(http.StatusForbidden, "Resource not accessible by integration")
			case repo.archived && access == Write:
				return refuse(http.StatusForbidden, "Repository was archived so is read-only.")
			}
			return handle(r, repo)
		})
	}
}

func (in *Installation) metered(call func() answer) answer {
	if time.Now().After(in.reset) {
		in.used, in.reset = 0, now().Add(in.window)
	}
	a := refuse(http.StatusForbidden, "API rate limit exceeded for installation")
	if in.used < in.limit {
		in.used++
		a = call()
	}
	a.header.Set("X-Ratelimit-Limit", strconv.Itoa(in.limit))
	a.header.Set("X-Ratelimit-Remaining", strconv.Itoa(in.limit-in.used))
	a.header.Set("X-Ratelimit-Reset", strconv.FormatInt(in.reset.Unix(), 10))
	return a
}
