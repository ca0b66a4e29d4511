package fakehub

import (
	"cmp"
	"crypto/rand"
	_ "embed"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// A Manifest is the App's settings.
type Manifest struct {
	standin.App

	URL, Description string
	Public           bool
	Hook             struct{ URL string } `json:"hook_attributes"`
	RedirectURL      string               `json:"redirect_url"`
	SetupURL         string               `json:"setup_url"`

	// Owner is the account that it was registered under.
	Owner string `json:"-"`
	// NoSecret has the registration give it no webhook secret, as GitHub's may.
	NoSecret bool `json:"-"`
}

// EditApp reads or changes the App's settings.
func (h *Hub) EditApp(edit func(*Manifest)) { h.Do(func() { edit(&h.manifest) }) }

// AddCallback registers an address that a sign-in may return to.
func (h *Hub) AddCallback(address string) {
	h.Do(func() { h.App.CallbackURLs = append(h.App.CallbackURLs, address) })
}

// eventNeeds is the permission that each event can be subscribed to with.
var eventNeeds = map[string]string{
	"issues": "issues", "issue_comment": "issues", "push": "contents", "release": "contents",
	"pull_request": "pull_requests", "repository": "metadata",
}

func (m Manifest) isValid() bool {
	lacksPermission := func(event string) bool { return m.Permissions[eventNeeds[event]] == "" }
	return m.URL != "" && m.Hook.URL != "" && !strings.Contains(m.Hook.URL, "//localhost") && !slices.ContainsFunc(m.Events, lacksPermission)
}

//go:embed pages.html
var pagesHTML string

var pages = template.Must(template.New("").Parse(pagesHTML))

func render(w http.ResponseWriter, name string, data any) {
	if err := pages.ExecuteTemplate(w, name, data); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// newAppPage registers the App from a manifest, in place of the one that the Hub starts with.
func (h *Hub) newAppPage(w http.ResponseWriter, r *http.Request) {
	text := r.PostFormValue("manifest")
	m, ok := standin.Decode[Manifest](strings.NewReader(text))
	m.Owner = cmp.Or(r.PathValue("org"), standin.Visitor)
	switch {
	case !ok || !m.isValid():
		http.Error(w, "Invalid GitHub App configuration", http.StatusUnprocessableEntity)
	case r.PostFormValue("confirm") == "":
		render(w, "register", struct{ Name, Owner, JSON string }{m.Name, m.Owner, text})
	default:
		code := rand.Text()
		h.Do(func() {
			m.NoSecret = h.manifest.NoSecret
			h.manifest = m
			h.code = code
		})
		back := url.Values{"code": {code}, "state": {r.URL.Query().Get("state")}}
		http.Redirect(w, r, m.RedirectURL+"?"+back.Encode(), http.StatusFound)
	}
}

func (h *Hub) convertManifest(r *http.Request) standin.Answer {
	if r.PathValue("code") != h.code {
		return standin.NotFound()
	}
	h.code = ""
	app := h.AppJSON()
	app["owner"] = standin.Object{"login": h.manifest.Owner}
	app["pem"] = string(h.PrivateKey)
	app["client_secret"] = h.ClientSecret
	app["webhook_secret"] = h.WebhookSecret
	if h.manifest.NoSecret {
		app["webhook_secret"] = nil
	}
	return standin.Reply(http.StatusCreated, app)
}

// installPage installs the App on a new repository.
func (h *Hub) installPage(w http.ResponseWriter, r *http.Request) {
	app := locked(h, func() Manifest { return h.manifest })
	if r.Method == http.MethodGet {
		render(w, "install", app.Name)
		return
	}
	in := h.Install()
	in.AddRepo(r.PostFormValue("repo"))
	in.Announce("created")
	http.Redirect(w, r, fmt.Sprintf("%s?installation_id=%d&setup_action=install", app.SetupURL, in.ID), http.StatusFound)
}
