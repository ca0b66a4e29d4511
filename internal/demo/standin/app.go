package standin

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// A Manifest is the App's settings.
type Manifest struct {
	Name        string `json:"name"`
	URL         string `json:"url"`
	Description string `json:"description"`
	Hook        struct {
		URL string `json:"url"`
	} `json:"hook_attributes"`
	RedirectURL  string            `json:"redirect_url"`
	CallbackURLs []string          `json:"callback_urls"`
	SetupURL     string            `json:"setup_url"`
	Public       bool              `json:"public"`
	Permissions  map[string]string `json:"default_permissions"`
	Events       []string          `json:"default_events"`

	// Owner is the account that it was registered under.
	Owner string `json:"-"`
	// NoSecret has the registration give it no webhook secret, as GitHub's may.
	NoSecret bool `json:"-"`
}

// A registration is the App, and the code that its credentials are handed over for.
type registration struct {
	Manifest

	code string
}

func defaultManifest() Manifest {
	return Manifest{
		Name: "Dejaplan", Events: []string{"issues", "issue_comment", "push", "pull_request", "repository", "release"},
		Permissions: map[string]string{"metadata": "read", "issues": "write", "contents": "read", "pull_requests": "read", "checks": "write"},
	}
}

// EditApp reads or changes the App's settings.
func (h *Hub) EditApp(edit func(*Manifest)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	edit(&h.app.Manifest)
}

// eventNeeds is the permission that each event can be subscribed to with.
var eventNeeds = map[string]string{"issues": "issues", "issue_comment": "issues", "push": "contents", "pull_request": "pull_requests", "repository": "metadata", "release": "contents"}

// newAppPage registers the App from a manifest, in place of the one that the Hub starts with.
func (h *Hub) newAppPage(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	m := Manifest{Owner: cmp.Or(r.PathValue("org"), visitor), NoSecret: h.app.NoSecret}
	decoder := json.NewDecoder(strings.NewReader(r.PostFormValue("manifest")))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&m)
	switch {
	case err != nil || m.URL == "" || m.Hook.URL == "" || strings.Contains(m.Hook.URL, "//localhost") ||
		slices.ContainsFunc(m.Events, func(e string) bool { return m.Permissions[eventNeeds[e]] == "" }):
		http.Error(w, "Invalid GitHub App configuration", http.StatusUnprocessableEntity)
	case r.PostFormValue("confirm") == "":
		render(w, "register", struct{ Name, Owner, JSON string }{m.Name, m.Owner, r.PostFormValue("manifest")})
	default:
		h.app = registration{m, rand.Text()}
		http.Redirect(w, r, m.RedirectURL+"?"+url.Values{"code": {h.app.code}, "state": {r.URL.Query().Get("state")}}.Encode(), http.StatusFound)
	}
}

type ownJSON struct {
	ID          int64             `json:"id"`
	Name        string            `json:"name"`
	Slug        string            `json:"slug"`
	URL         string            `json:"html_url"`
	ClientID    string            `json:"client_id"`
	Permissions map[string]string `json:"permissions"`
	Events      []string          `json:"events"`
}

func (h *Hub) ownJSON() ownJSON {
	return ownJSON{ID: AppID, Name: h.app.Name, Slug: "dejaplan", URL: h.URL + "/apps/dejaplan", ClientID: ClientID, Permissions: h.app.Permissions, Events: h.app.Events}
}

func (h *Hub) getApp(*http.Request) answer { return reply(http.StatusOK, h.ownJSON()) }

func (h *Hub) convertManifest(r *http.Request) answer {
	if r.PathValue("code") != h.app.code {
		return notFound()
	}
	j := struct {
		ownJSON

		PEM           string  `json:"pem"`
		ClientSecret  string  `json:"client_secret"`
		WebhookSecret *string `json:"webhook_secret"`
	}{h.ownJSON(), string(h.PrivateKey), h.ClientSecret, nil}
	h.app.code = ""
	if !h.app.NoSecret {
		j.WebhookSecret = &h.WebhookSecret
	}
	return reply(http.StatusCreated, j)
}

// installPage installs the App on a new repository.
func (h *Hub) installPage(w http.ResponseWriter, r *http.Request) {
	var app Manifest
	h.EditApp(func(m *Manifest) { app = *m })
	if r.Method == http.MethodGet {
		render(w, "install", app.Name)
		return
	}
	in := h.Install()
	in.AddRepo(r.PostFormValue("repo"))
	in.Announce("created")
	http.Redirect(w, r, fmt.Sprintf("%s?installation_id=%d&setup_action=install", app.SetupURL, in.ID), http.StatusFound)
}

// Repo returns the repository OWNER/NAME, or nil.
func (h *Hub) Repo(name string) *Repo {
	h.mu.Lock()
	defer h.mu.Unlock()
	repo, _ := h.repo(name)
	return repo
}

func (h *Hub) listInstallations(r *http.Request) answer {
	type listed struct {
		ID          int64             `json:"id"`
		Account     accountJSON       `json:"account"`
		URL         string            `json:"html_url"`
		Permissions map[string]string `json:"permissions"`
		SuspendedAt *string           `json:"suspended_at"`
	}
	return page(h, r, slices.DeleteFunc(slices.Clone(h.installations), func(in *Installation) bool { return in.deleted }), func(in *Installation) listed {
		j := listed{in.ID, in.json().Account, fmt.Sprint(h.URL, "/settings/installations/", in.ID), map[string]string{}, nil}
		for name, access := range in.permissions {
			if access != NoAccess {
				j.Permissions[name] = levels[access]
			}
		}
		if in.suspended {
			j.SuspendedAt = new("2025-01-01T00:00:00Z")
		}
		return j
	})
}

func (h *Hub) listInstalled(r *http.Request) answer {
	t, known := h.tokens[bearer(r)]
	if !known {
		return refuse(http.StatusUnauthorized, "Bad credentials")
	}
	repos := slices.DeleteFunc(slices.Clone(h.repos), func(repo *Repo) bool { return repo.installation != t.installation || repo.removed })
	return under("repositories", len(repos), page(h, r, repos, (*Repo).json))
}
