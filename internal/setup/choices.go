package setup

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/github"
)

// The addresses of github.com.
const (
	GitHubURL = "https://github.com"
	APIURL    = "https://api.github.com"
)

// choices are what the form asks.
type choices struct {
	Name         string `form:"name"`
	PublicURL    string `form:"public_url"`
	Organisation string `form:"organisation"`
	GitHubURL    string `form:"github_url"`
	Drafting     bool   `form:"drafting"`
	// Owners are the accounts to serve. With any, the App is public.
	Owners string `form:"owners"`
}

var login = regexp.MustCompile(`^[\w-]{0,39}$`)

// check tidies the choices, and names all that is wrong with them.
func (c *choices) check() error {
	c.Name = strings.TrimSpace(c.Name)
	c.Organisation = strings.TrimPrefix(strings.TrimSpace(c.Organisation), "@")
	var problems []error
	if n := utf8.RuneCountInString(c.Name); n == 0 || n > 34 {
		problems = append(problems, errors.New("the name must have 1 to 34 characters"))
	}
	if !login.MatchString(c.Organisation) {
		problems = append(problems, errors.New("give only the organisation's name, as it is in its address on GitHub"))
	}
	public, errPublic := origin("the public address", &c.PublicURL, "/webhook")
	c.GitHubURL = cmp.Or(strings.TrimSpace(c.GitHubURL), GitHubURL)
	hub, errHub := origin("GitHub's address", &c.GitHubURL, "/api/v3")
	if errPublic == nil && errHub == nil && isLocal(public) && !isLocal(hub) {
		errPublic = fmt.Errorf("GitHub cannot reach %s; on a laptop, start a tunnel and give its address", public.Hostname())
	}
	owners, errOwners := github.ParseOwners(c.Owners)
	if errOwners == nil {
		c.Owners = strings.Join(owners, ",")
	}
	return errors.Join(append(problems, errPublic, errHub, errOwners)...)
}

// origin cuts an address down to its scheme and host. People also type it with no
// scheme, or with the one path that they know it by.
func origin(what string, address *string, usualPath string) (*url.URL, error) {
	text := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(*address), "/"), usualPath)
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || !host.MatchString(u.Host) || u.Scheme != "http" && u.Scheme != "https" || !strings.EqualFold(text, u.Scheme+"://"+u.Host) {
		return nil, fmt.Errorf("%s must be like https://host.example.com, with no path", what)
	}
	*address = strings.ToLower(text)
	return u, nil
}

var host = regexp.MustCompile(`^[\w.:\[\]-]+$`)

func isLocal(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return strings.EqualFold(u.Hostname(), "localhost") || err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

// CloudAPIURL returns the API of github.com or SUB.ghe.com, which has a host of its own, and "" for any other address.
func CloudAPIURL(gitHubURL string) string {
	address := strings.ToLower(strings.TrimSuffix(gitHubURL, "/"))
	if address == GitHubURL || strings.HasSuffix(address, ".ghe.com") {
		return strings.Replace(address, "://", "://api.", 1)
	}
	return ""
}

func (c *choices) apiURL() string { return cmp.Or(CloudAPIURL(c.GitHubURL), c.GitHubURL+"/api/v3") }

// registerURL is where the browser posts the manifest.
func (c *choices) registerURL(state string) string {
	owner := ""
	if c.Organisation != "" {
		owner = "/organizations/" + c.Organisation
	}
	return c.GitHubURL + owner + "/settings/apps/new?state=" + state
}

func (c *choices) manifest(returnURL string) github.Manifest {
	m := github.Manifest{
		Name: c.Name, URL: c.PublicURL, Description: "Triages inconsistent plans, crashes and other errors that are a Terraform provider's fault.",
		RedirectURL: returnURL, CallbackURLs: []string{c.PublicURL + dashboard.CallbackPath}, SetupURL: c.PublicURL + "/",
		Permissions: github.Permissions{}, Events: Events(), Public: c.Owners != "",
	}
	m.Hook.URL = c.PublicURL + "/webhook"
	for _, need := range Needs(c.Drafting) {
		m.Permissions[need.Name] = need.Level
	}
	return m
}
