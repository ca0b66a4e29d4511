// Package fakehub is the stand-in for GitHub as the tests and the benchmarks use it.
//
// To package standin it adds what the demo has no use for: more that people can do, search,
// the App's registration, the list of deliveries, releases' files, what an owner does in "make live", and faults.
// Its types are handles on the stand-in's, and are safe for concurrent use.
package fakehub

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// These types are the stand-in's own.
//
//nolint:revive // Each is described there.
type (
	Access   = standin.Access
	Comment  = standin.Comment
	Delivery = standin.Delivery
	Release  = standin.Release
	State    = standin.State
)

// So are these constants.
const (
	AppID         = standin.AppID
	ClientID      = standin.ClientID
	BotLogin      = standin.BotLogin
	WorkflowLogin = standin.WorkflowLogin
	NoAccess      = standin.NoAccess
	Read          = standin.Read
	Write         = standin.Write
)

// Sign makes a delivery with a new GUID.
var Sign = standin.Sign

// CloudAPIPath has the same API, for a bot that is to take the Hub for github.com.
const CloudAPIPath = "/api/cloud"

// A Hub is a running stand-in. Its own fields are behind the stand-in's lock.
type Hub struct {
	*standin.Hub

	server   *http.Server
	manifest Manifest
	// code is what the credentials of a newly registered App are handed over for.
	code      string
	attempts  []attempt
	calls     []string
	runs      map[int64][]Run
	intercept Interceptor
	witness   Witness
	terse     bool
}

// Start serves a new Hub on a listener.
func Start(listener net.Listener) (*Hub, error) {
	core, err := standin.New(listener.Addr().String())
	if err != nil {
		return nil, fmt.Errorf("starting the stand-in: %w", err)
	}
	h := &Hub{Hub: core, manifest: Manifest{App: *core.App}, runs: map[int64][]Run{}}
	h.App = &h.manifest.App
	h.Outgoing = h.outgoing

	api := h.Routes(map[string]standin.Handler{
		"GET /search/issues":                      h.AsInstallation(h.search),
		"POST /app-manifests/{code}/conversions":  h.convertManifest,
		"GET /app/hook/config":                    h.AsApp(h.getHook),
		"PATCH /app/hook/config":                  h.AsApp(h.patchHook),
		"GET /app/hook/deliveries":                h.AsApp(h.listAttempts),
		"POST /app/hook/deliveries/{id}/attempts": h.AsApp(h.redeliver),
	})
	for pattern, handle := range h.ownersRoutes() {
		api.Handle(pattern, h.Serve(handle))
	}
	api.Handle("/", h.API())
	site := h.Handler(h.observed(api))
	site.Handle(CloudAPIPath+"/", http.StripPrefix(CloudAPIPath, h.observed(api)))
	site.HandleFunc("POST /settings/apps/new", h.newAppPage)
	site.HandleFunc("POST /organizations/{org}/settings/apps/new", h.newAppPage)
	site.HandleFunc("/apps/dejaplan/installations/new", h.installPage)

	h.server = &http.Server{Handler: h.withDownloads(site), ReadHeaderTimeout: 5 * time.Second}
	go func() { _ = h.server.Serve(listener) }() // It ends when the Hub is closed.
	return h, nil
}

// Close stops the Hub.
func (h *Hub) Close() error { return h.server.Close() }

// locked returns what f does with the Hub's lock held.
func locked[T any](h *Hub, f func() T) (result T) {
	h.Do(func() { result = f() })
	return result
}

// Settings returns the variables with which the bot is this Hub's App.
func (h *Hub) Settings() []string {
	return []string{
		"GITHUB_APP_ID=" + strconv.Itoa(AppID), "GITHUB_APP_PRIVATE_KEY=" + string(h.PrivateKey),
		"GITHUB_WEBHOOK_SECRET=" + h.WebhookSecret, "GITHUB_API_URL=" + h.APIURL,
	}
}

// ExpireTokens makes every token of an installation or a workflow invalid before its time.
func (h *Hub) ExpireTokens() { h.Do(func() { clear(h.Tokens) }) }

// PersonalToken returns a token such as "gh auth token" prints.
func (h *Hub) PersonalToken(login string) string {
	token := "gho_" + rand.Text()
	h.Do(func() { h.UserTokens[token] = standin.UserToken{Login: login} })
	return token
}

// Revoke makes all of a person's tokens invalid.
func (h *Hub) Revoke(login string) {
	h.Do(func() {
		maps.DeleteFunc(h.UserTokens, func(_ string, t standin.UserToken) bool { return t.Login == login })
	})
}

// RenameAccount changes a login, on all that the account has written. There is no
// delivery for that. Whoever uses the old login afterwards is someone else.
func (h *Hub) RenameAccount(from, to string) {
	rename := func(login *string) {
		if *login == from {
			*login = to
		}
	}
	h.Do(func() {
		h.FirstLogins[to] = cmp.Or(h.FirstLogins[from], from)
		h.FirstLogins[from] = "successor of " + from
		for _, repo := range h.Repositories {
			for _, issue := range repo.Filed {
				rename(&issue.Author)
				for at := range issue.Comments {
					rename(&issue.Comments[at].Author)
				}
				for at := range issue.Timeline {
					rename(&issue.Timeline[at].Actor)
				}
			}
		}
	})
}
