// Package standin is a stand-in for GitHub, for the tests and the demo.
//
// It serves the part of the REST API that the bot uses over real HTTP, and is
// as strict as GitHub about the App's JWT, tokens, permissions and paging. Every
// change, whether made through the API, the web pages or the methods here, puts
// a signed webhook in its outbox. It shares no code with the bot's own client.
package standin

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The App that is registered with every Hub.
const (
	AppID    = 4242
	BotLogin = "dejaplan[bot]"
)

// WorkflowLogin is the account under which every workflow writes.
const WorkflowLogin = "github-actions[bot]"

// apiPrefix is where Enterprise Server has its API, and keeps the bot honest
// about using the address that it is given.
const apiPrefix = "/api/v3"

// CloudAPIPath has the same API, for a bot that is to take the Hub for github.com.
const CloudAPIPath = "/api/cloud"

// A Hub is a running stand-in.
type Hub struct {
	// URL is the address of the web pages, and APIURL that of the API.
	URL, APIURL   string
	PrivateKey    []byte
	WebhookSecret string
	ClientSecret  string

	key    *rsa.PrivateKey
	server *http.Server

	mu            sync.Mutex
	lastID        int64
	repos         []*Repo
	installations []*Installation
	tokens        map[string]token
	userTokens    map[string]userToken
	grants        map[string]grant
	// firstLogins has the login that an account began with, if it has been renamed.
	firstLogins map[string]string
	app         registration
	attempts    []attempt
	outbox      []Delivery
	posted      chan struct{} // signals that the outbox is not empty
	calls       []string
	intercept   Interceptor
	witness     Witness
	// clockError is how far its clock is ahead of the bot's.
	clockError time.Duration
	// terse has optional fields left out.
	terse bool
}

// An Interceptor stands between the API's clients and the API, to inject faults.
type Interceptor func(w http.ResponseWriter, r *http.Request, api http.Handler)

// A Witness sees what the Hub itself is asked and says. It does not see the answers of an
// Interceptor, or deliveries that are made with Sign.
type Witness interface {
	// Call is given each API call before any Interceptor. It returns the API, wrapped to see the answer.
	Call(r *http.Request, api http.Handler) http.Handler
	Delivery(Delivery)
}

// Making a key is slow, so a process makes one.
var appKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// Start serves a new Hub on a listener.
func Start(listener net.Listener) (*Hub, error) {
	key, err := appKey()
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	h := &Hub{
		URL: "http://" + listener.Addr().String(), WebhookSecret: rand.Text(), ClientSecret: rand.Text(),
		PrivateKey: pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		key:        key, lastID: 1000, tokens: map[string]token{}, posted: make(chan struct{}, 1),
		userTokens: map[string]userToken{}, grants: map[string]grant{}, firstLogins: map[string]string{}, app: registration{Manifest: defaultManifest()},
	}
	h.APIURL = h.URL + apiPrefix

	mux := http.NewServeMux()
	mux.Handle(apiPrefix+"/", http.StripPrefix(apiPrefix, h.observed(h.api())))
	mux.Handle(CloudAPIPath+"/", http.StripPrefix(CloudAPIPath, h.observed(h.api())))
	mux.Handle("POST /api/graphql", http.StripPrefix("/api", h.observed(h.serve(h.graphQL))))
	mux.HandleFunc("GET /codeload/{owner}/{repo}/{sha}", h.codeload)
	mux.HandleFunc("/login/oauth/authorize", h.authorize)
	mux.HandleFunc("POST /login/oauth/access_token", h.exchange)
	mux.HandleFunc("POST /settings/apps/new", h.newAppPage)
	mux.HandleFunc("POST /organizations/{org}/settings/apps/new", h.newAppPage)
	mux.HandleFunc("/apps/dejaplan/installations/new", h.installPage)
	mux.Handle("/", h.pages())
	h.server = &http.Server{Handler: mux, ReadHeaderTimeout: 5 * time.Second}
	go func() { _ = h.server.Serve(listener) }() // It ends when the Hub is closed.
	return h, nil
}

// Settings returns the variables with which the bot is this Hub's App.
func (h *Hub) Settings() []string {
	return []string{
		"GITHUB_APP_ID=" + strconv.Itoa(AppID), "GITHUB_APP_PRIVATE_KEY=" + string(h.PrivateKey),
		"GITHUB_WEBHOOK_SECRET=" + h.WebhookSecret, "GITHUB_API_URL=" + h.APIURL,
	}
}

// SetClockError puts the clock by which it checks the App's JWTs ahead of the real one, or behind.
func (h *Hub) SetClockError(ahead time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.clockError = ahead
}

// Close stops the Hub.
func (h *Hub) Close() error { return h.server.Close() }

// Intercept routes every later API call through f; nil ends that.
func (h *Hub) Intercept(f Interceptor) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.intercept = f
}

// SetWitness shows w every later API call and delivery.
func (h *Hub) SetWitness(w Witness) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.witness = w
}

// Calls returns the API calls since it was last called, as "METHOD /path".
func (h *Hub) Calls() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	calls := h.calls
	h.calls = nil
	return calls
}

func (h *Hub) observed(api http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		h.calls = append(h.calls, r.Method+" "+r.URL.EscapedPath())
		intercept, witness, api := h.intercept, h.witness, api
		h.mu.Unlock()
		if witness != nil {
			api = witness.Call(r, api)
		}
		if intercept == nil {
			api.ServeHTTP(w, r)
		} else {
			intercept(w, r, api)
		}
	})
}

func (h *Hub) nextID() int64 {
	h.lastID++
	return h.lastID
}

func (h *Hub) installation(id string) *Installation {
	if i := slices.IndexFunc(h.installations, func(in *Installation) bool { return strconv.FormatInt(in.ID, 10) == id }); i >= 0 {
		return h.installations[i]
	}
	return nil
}

// repo finds a repository by its present or a former name.
func (h *Hub) repo(name string) (repo *Repo, moved bool) {
	for _, repo := range slices.Backward(h.repos) {
		if strings.EqualFold(repo.name, name) {
			return repo, false
		}
	}
	i := slices.IndexFunc(h.repos, func(r *Repo) bool { return slices.Contains(r.formerNames, name) })
	if i < 0 {
		return nil, false
	}
	return h.repos[i], true
}

// now has the precision of GitHub's times.
func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
