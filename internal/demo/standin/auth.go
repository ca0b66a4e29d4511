package standin

import (
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

// A Token carries the permissions that its installation had when it was minted.
type Token struct {
	// Login is the account under which it writes.
	Login        string
	Installation *Installation
	Permissions  map[string]string
	Expires      time.Time
	// Repo is set for a workflow's token. Its installation then only holds the rate limit.
	Repo *Repo
}

// Reaches reports whether the token is good for a repository.
func (t Token) Reaches(repo *Repo) bool {
	return repo != nil && (repo == t.Repo || t.Installation.covers(repo))
}

func (t Token) allows(permission string, access Access) bool {
	return Access(slices.Index(levels, t.Permissions[permission])) >= access
}

func bearer(r *http.Request) string {
	_, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return secret
}

// token returns that of a call which has been authorised.
func (h *Hub) token(r *http.Request) Token { return h.Tokens[bearer(r)] }

func (h *Hub) hasValidJWT(r *http.Request) bool {
	signed, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	var claims jwt.RegisteredClaims
	key := func(*jwt.Token) (any, error) { return &h.key.PublicKey, nil }
	_, err := jwt.ParseWithClaims(signed, &claims, key, jwt.WithValidMethods([]string{"RS256"}), jwt.WithoutClaimsValidation())
	if !isBearer || err != nil || claims.Issuer != strconv.Itoa(AppID) {
		return false
	}
	at := time.Now().Add(h.ClockError)
	return claims.VerifyIssuedAt(at, true) && claims.VerifyExpiresAt(at, true) && claims.ExpiresAt.Sub(at) <= 10*time.Minute
}

// AsApp refuses a call that does not have the App's JWT.
func (h *Hub) AsApp(handle Handler) Handler {
	return func(r *http.Request) Answer {
		if !h.hasValidJWT(r) {
			return Refusal(http.StatusUnauthorized, "A JSON web token could not be decoded")
		}
		return handle(r)
	}
}

// AsInstallation refuses a call that does not have an installation's or a workflow's token.
func (h *Hub) AsInstallation(handle func(*http.Request, Token) Answer) Handler {
	return func(r *http.Request) Answer {
		t, known := h.Tokens[bearer(r)]
		if !known || time.Now().After(t.Expires) {
			return Refusal(http.StatusUnauthorized, "Bad credentials")
		}
		return handle(r, t)
	}
}

const notAccessible = "Resource not accessible by integration"

func suspended() Answer { return Refusal(http.StatusForbidden, "This installation has been suspended") }

func (h *Hub) mintToken(r *http.Request) Answer {
	in := h.installationAt(r)
	if in == nil || in.Deleted {
		return NotFound()
	}
	if in.Suspended {
		return suspended()
	}
	// Tokens are long and have dots in them.
	secret := fmt.Sprintf("ghs_%d_%s.%s.%s", AppID, rand.Text(), strings.Repeat("x", 450), rand.Text())
	t := Token{Login: BotLogin, Installation: in, Permissions: maps.Clone(in.permissions), Expires: Now().Add(time.Hour)}
	h.Tokens[secret] = t
	return Reply(http.StatusCreated, Object{"token": secret, "expires_at": t.Expires})
}

// A RepoHandler is a Handler for the repository in a request's path.
type RepoHandler func(*http.Request, *Repo) Answer

func repoName(r *http.Request) string { return r.PathValue("owner") + "/" + r.PathValue("repo") }

// repoAt returns the repository whose id or name is in a request's path, or nil.
func (h *Hub) repoAt(r *http.Request) *Repo {
	if id := PathNumber(r, "repoID"); id != 0 {
		return find(h.Repositories, func(repo *Repo) bool { return repo.ID == id })
	}
	return h.Repo(repoName(r))
}

// InRepo authorises a call to a repository, and counts it against the rate limit.
func (h *Hub) InRepo(permission string, access Access, handle RepoHandler) Handler {
	return h.AsInstallation(func(r *http.Request, t Token) Answer {
		return t.Installation.Rate.meter(func() Answer {
			repo := h.repoAt(r)
			switch {
			case !t.Reaches(repo):
				return NotFound()
			case t.Installation.Suspended:
				return suspended()
			case r.PathValue("repo") != "" && !strings.EqualFold(repo.Name, repoName(r)):
				return h.moved(r, strings.Replace(r.URL.RequestURI(), repoName(r), repo.Name, 1))
			case !t.allows(permission, access):
				return Refusal(http.StatusForbidden, notAccessible)
			case repo.Archived && access == Write:
				return Refusal(http.StatusForbidden, "Repository was archived so is read-only.")
			}
			return handle(r, repo)
		})
	})
}

// A RateLimit is a primary rate limit: so many calls in each window of time.
type RateLimit struct {
	Calls  int
	Window time.Duration

	used  int
	reset time.Time
}

func (l *RateLimit) meter(call func() Answer) Answer {
	if time.Now().After(l.reset) {
		l.used = 0
		l.reset = Now().Add(l.Window)
	}
	a := Refusal(http.StatusForbidden, "API rate limit exceeded for installation")
	if l.used < l.Calls {
		l.used++
		a = call()
	}
	a.Header.Set("X-Ratelimit-Limit", strconv.Itoa(l.Calls))
	a.Header.Set("X-Ratelimit-Remaining", strconv.Itoa(l.Calls-l.used))
	a.Header.Set("X-Ratelimit-Reset", strconv.FormatInt(l.reset.Unix(), 10))
	return a
}
