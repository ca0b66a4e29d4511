package github

import (
	"context"
	"fmt"
	"net/http"

	"golang.org/x/oauth2"
	"golang.org/x/sync/errgroup"
)

// A User calls GitHub with a person's own token, and so sees no more than both
// the person and the token may.
type User struct{ client *Client }

// User returns the client for a token.
func (a *App) User(token string) User {
	return User{newClient(a.apiURL, withToken(token))}
}

func withToken(token string) http.RoundTripper {
	return &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token}), Base: statedErrors{}}
}

// Login returns whose token it is.
func (u User) Login(ctx context.Context) (string, error) {
	account, err := call[Account](ctx, u.client, http.MethodGet, "user", nil)
	return account.Login, err
}

// rights are what the caller may do in a repository.
type rights struct {
	ID          int64           `json:"id"`
	Permissions map[string]bool `json:"permissions"`
}

func (r rights) canTriage() bool {
	return r.Permissions["triage"] || r.Permissions["push"] || r.Permissions["maintain"] || r.Permissions["admin"]
}

// Triages returns the ids of the App's repositories in which the person has
// triage rights or more. GitHub lists them only for a token from the App's own
// sign-in; for any other, each of the installed repositories is asked about.
func (u User) Triages(ctx context.Context, installed []int64) ([]int64, error) {
	var repos []rights
	installations, err := getAll[struct {
		ID int64 `json:"id"`
	}](ctx, u.client, "user/installations?per_page=100", "installations")
	if Refused(err, http.StatusForbidden) {
		repos, err = u.rightsIn(ctx, installed)
	}
	if err != nil {
		return nil, fmt.Errorf("finding the person's repositories: %w", err)
	}
	for _, in := range installations {
		listed, err := getAll[rights](ctx, u.client, fmt.Sprintf("user/installations/%d/repositories?per_page=100", in.ID), "repositories")
		if err := unlessHidden(err); err != nil {
			return nil, err
		}
		repos = append(repos, listed...)
	}
	var ids []int64
	for _, repo := range repos {
		if repo.canTriage() {
			ids = append(ids, repo.ID)
		}
	}
	return ids, nil
}

func (u User) rightsIn(ctx context.Context, ids []int64) ([]rights, error) {
	repos := make([]rights, len(ids))
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(8)
	for i, id := range ids {
		calls.Go(func() (err error) {
			repos[i], err = call[rights](ctx, u.client, http.MethodGet, fmt.Sprint("repositories/", id), nil)
			return unlessHidden(err)
		})
	}
	return repos, calls.Wait()
}

// unlessHidden drops the refusals that mean "not for you": of a private repository,
// a suspended installation, or an organisation that wants single sign-on.
func unlessHidden(err error) error {
	if Refused(err, http.StatusForbidden) || Refused(err, http.StatusUnavailableForLegalReasons) {
		return nil
	}
	return unlessMissing(err)
}
