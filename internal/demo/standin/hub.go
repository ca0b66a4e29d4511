// Package standin is a small imitation of GitHub, for the demo. Package fakehub adds what
// only the tests need.
//
// It serves the part of the API that the bot uses, and is as strict as GitHub about the
// App's JWT, tokens, permissions and paging. Every change, whether made through the API,
// the web pages or the methods here, puts a signed webhook in its outbox. It shares no code
// with the bot's own client.
//
// A [Hub] and all that is on it are plain data behind one lock. Each HTTP request holds that
// lock, and any other caller must take it with [Hub.Do]. Only the [Outbox] needs none.
package standin

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"hash/fnv"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// The App that is registered with every Hub.
const (
	AppID    = 4242
	ClientID = "Iv1.standin"
	BotLogin = "dejaplan[bot]"
)

// WorkflowLogin is the account under which every workflow writes.
const WorkflowLogin = "github-actions[bot]"

// APIPath is where Enterprise Server has its API, and keeps the bot honest
// about using the address that it is given.
const APIPath = "/api/v3"

// A Hub is one stand-in.
type Hub struct {
	Outbox

	// URL is the address of the web pages, and APIURL that of the API.
	URL, APIURL   string
	PrivateKey    []byte
	WebhookSecret string
	ClientSecret  string

	// Guide is Markdown for the top of the first page, and Dashboard is the address of the App's.
	Guide, Dashboard string

	App          *App
	Repositories []*Repo
	Tokens       map[string]Token
	UserTokens   map[string]UserToken
	// FirstLogins has the login that an account began with, if it has been renamed.
	FirstLogins map[string]string
	// LastID is the highest id that anything has been given.
	LastID int64
	// ClockError is how far the clock by which it checks the App's JWTs is ahead of the real one.
	ClockError time.Duration
	// Outgoing is given each event's payload, and with no name each issue and comment, before
	// that is encoded. It may change them.
	Outgoing func(event string, o Object)

	mu            sync.Mutex
	key           *rsa.PrivateKey
	installations []*Installation
	grants        map[string]grant
}

// An App is the settings of the App, under the names that they have in a manifest.
type App struct {
	Name         string            `json:"name"`
	CallbackURLs []string          `json:"callback_urls"`
	Permissions  map[string]string `json:"default_permissions"`
	Events       []string          `json:"default_events"`
}

// Making a key is slow, so a process makes one.
var appKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// New returns an empty Hub, which is to be served at a host and port.
func New(address string) (*Hub, error) {
	key, err := appKey()
	if err != nil {
		return nil, fmt.Errorf("making the App's key: %w", err)
	}
	return &Hub{
		Outbox:        Outbox{posted: make(chan struct{}, 1)},
		URL:           "http://" + address,
		APIURL:        "http://" + address + APIPath,
		PrivateKey:    pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		WebhookSecret: rand.Text(),
		ClientSecret:  rand.Text(),
		App: &App{
			Name:        "Dejaplan",
			Events:      []string{"issues", "issue_comment", "push", "pull_request", "repository", "release"},
			Permissions: map[string]string{"metadata": "read", "issues": "write", "contents": "read", "pull_requests": "read", "checks": "write"},
		},
		Tokens:      map[string]Token{},
		UserTokens:  map[string]UserToken{},
		FirstLogins: map[string]string{},
		LastID:      1000,
		Outgoing:    func(string, Object) {},
		key:         key,
		grants:      map[string]grant{},
	}, nil
}

// Do calls f with the lock held.
func (h *Hub) Do(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f()
}

// Handler serves the web pages, and the given API: [Hub.API], or something that wraps that.
func (h *Hub) Handler(api http.Handler) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle(APIPath+"/", http.StripPrefix(APIPath, api))
	mux.Handle(APIPath+"/graphql", http.NotFoundHandler()) // Enterprise Server has it one level up.
	mux.Handle("POST /api/graphql", http.StripPrefix("/api", api))
	mux.Handle("GET /codeload/{owner}/{repo}/{sha}", h.Serve(h.repoPage(codeload)))
	mux.Handle("GET /dashboard/{path...}", h.Serve(h.toDashboard))
	mux.Handle("/login/oauth/authorize", h.Serve(h.authorize))
	mux.Handle("POST /login/oauth/access_token", h.Serve(h.exchange))
	mux.Handle("/", h.pages())
	return mux
}

// NextID returns an id that nothing has had.
func (h *Hub) NextID() int64 {
	h.LastID++
	return h.LastID
}

// Repo finds a repository by its present or else a former name, or returns nil.
func (h *Hub) Repo(name string) *Repo {
	for _, repo := range slices.Backward(h.Repositories) {
		if strings.EqualFold(repo.Name, name) {
			return repo
		}
	}
	return find(h.Repositories, func(r *Repo) bool { return slices.Contains(r.FormerNames, name) })
}

// account returns an account, whose id stays the same when its login changes.
func (h *Hub) account(login string) Object {
	id := fnv.New32a()
	id.Write([]byte(cmp.Or(h.FirstLogins[login], login)))
	account := Object{"id": id.Sum32(), "login": login, "type": "User"}
	if strings.HasSuffix(login, "[bot]") {
		account["type"] = "Bot"
	}
	return account
}

// emit puts an event in the outbox. A push has no action.
func (h *Hub) emit(event, action, sender string, payload Object) {
	if action != "" {
		payload["action"] = action
	}
	payload["sender"] = h.account(sender)
	h.Outgoing(event, payload)
	h.Post(Sign(h.WebhookSecret, event, Encode(payload)))
}

// Now has the precision of GitHub's times.
func Now() time.Time { return time.Now().UTC().Truncate(time.Second) }

// find returns the first item that matches, or nil.
func find[T any](items []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return nil
}

// filter returns a new list of the items that match.
func filter[T any](items []T, matches func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !matches(item) })
}
