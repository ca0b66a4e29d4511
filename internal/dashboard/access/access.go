// Package access decides who is looking at the dashboard, and what they may see.
//
// The only credential is a person's own GitHub token, from the App's sign-in or
// given as a bearer. GitHub is asked with that token where the person has triage
// rights, and the answer is trusted for a few minutes.
package access

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/oauth2"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// The reasons that someone is not let in.
var (
	ErrUnknown  = errors.New("GitHub does not know this as a person's token, or it has expired")
	ErrFlooded  = errors.New("too many bad tokens have been tried; wait a minute")
	ErrNoAnswer = errors.New("GitHub did not say what you may see")
)

// Config is how people sign in.
type Config struct {
	ClientID, ClientSecret string
	// GitHubURL is the address of GitHub's web pages.
	GitHubURL string
	// CallbackURL is where GitHub sends the browser back to. If it is empty, that
	// is the first one in the App's settings.
	CallbackURL string
	// RightsTTL is the longest that lost rights go unnoticed.
	RightsTTL time.Duration
}

// A Viewer is a person, and the repositories in which they have triage rights.
type Viewer struct {
	Login string
	Scope store.Scope
}

// A Gate lets people in.
type Gate struct {
	db    store.DB
	app   *github.App
	oauth oauth2.Config
	ttl   time.Duration

	answers *lru.Cache[[sha256.Size]byte, answer]
	asking  singleflight.Group
	// badTokens keeps strangers from having GitHub flooded from the bot's address.
	badTokens *rate.Limiter
}

// An answer is what GitHub said of a token. The viewer is nil for a bad one.
type answer struct {
	viewer  *Viewer
	askedAt time.Time
}

// New returns a gate.
func New(config Config, db store.DB, app *github.App) (*Gate, error) {
	answers, err := lru.New[[sha256.Size]byte, answer](2000)
	return &Gate{
		db: db, app: app, ttl: config.RightsTTL, answers: answers, badTokens: rate.NewLimiter(1, 30),
		oauth: oauth2.Config{
			ClientID: config.ClientID, ClientSecret: config.ClientSecret, RedirectURL: config.CallbackURL,
			Endpoint: oauth2.Endpoint{
				AuthURL: config.GitHubURL + "/login/oauth/authorize", TokenURL: config.GitHubURL + "/login/oauth/access_token",
				AuthStyle: oauth2.AuthStyleInParams,
			},
		},
	}, err
}

var tokenShape = regexp.MustCompile(`^[!-~]+$`)

// Bearer returns the person whose GitHub token is given.
func (g *Gate) Bearer(ctx context.Context, token string) (Viewer, error) {
	if !tokenShape.MatchString(token) {
		return Viewer{}, ErrUnknown
	}
	if !g.answers.Contains(sha256.Sum256([]byte(token))) && g.badTokens.Tokens() < 1 {
		return Viewer{}, ErrFlooded
	}
	return g.viewer(ctx, token)
}

// viewer asks again in the background once an answer is half spent, so that
// someone who is browsing never waits for GitHub.
func (g *Gate) viewer(ctx context.Context, token string) (Viewer, error) {
	key := sha256.Sum256([]byte(token))
	a, _ := g.answers.Get(key)
	if age := time.Since(a.askedAt); age >= g.ttl/2 {
		asked := g.asking.DoChan(string(key[:]), func() (any, error) {
			fresh, err := g.ask(context.WithoutCancel(ctx), token)
			if err == nil {
				g.answers.Add(key, fresh)
			}
			return fresh, err
		})
		if age >= g.ttl {
			result := <-asked
			if result.Err != nil {
				return Viewer{}, result.Err
			}
			a, _ = result.Val.(answer)
		}
	}
	if a.viewer == nil {
		return Viewer{}, ErrUnknown
	}
	return *a.viewer, nil
}

func (g *Gate) ask(ctx context.Context, token string) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	a, user := answer{askedAt: time.Now()}, g.app.User(token)
	installed, err := g.db.Repositories(ctx, 0)
	if err != nil {
		return a, fmt.Errorf("listing the repositories: %w", err)
	}
	var v Viewer
	v.Login, err = user.Login(ctx)
	if err == nil {
		v.Scope, err = user.Triages(ctx, store.ScopeOf(installed...))
	}
	switch {
	case github.Refused(err, http.StatusUnauthorized), github.Refused(err, http.StatusForbidden):
		g.badTokens.Allow()
	case err != nil:
		return a, fmt.Errorf("%w: %w", ErrNoAnswer, err)
	default:
		a.viewer = &v
	}
	return a, nil
}
