package setup

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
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

// login matches the name of an account. One that an enterprise manages has an underscore.
var login = regexp.MustCompile(`^[A-Za-z0-9]+(?:[-_][A-Za-z0-9]+)*$`)

// checkLogins also refuses an account that the operator's own ALLOWED_OWNERS leaves out, since that setting wins.
func checkLogins(allowed github.Owners, names ...string) error {
	for _, name := range names {
		switch {
		case name == "":
		case len(name) > 39 || !login.MatchString(name):
			return fmt.Errorf("%q cannot be an account's name; for github.com/acme, write acme", name)
		case !allowed.Allow(name):
			return fmt.Errorf("ALLOWED_OWNERS is set, and lacks %s, which would be ignored; add it there, and start Dejaplan again", name)
		}
	}
	return nil
}

// tidy returns the choices in their standard form, and their mistakes by the field's name.
func (c choices) tidy(given Config) (choices, map[string]error) {
	mistakes := map[string]error{}
	c.Name = strings.TrimSpace(c.Name)
	if n := utf8.RuneCountInString(c.Name); n == 0 || n > 34 {
		mistakes["name"] = errors.New("the name must have 1 to 34 characters")
	}
	c.Organisation = strings.TrimPrefix(strings.TrimSpace(c.Organisation), "@")
	mistakes["organisation"] = checkLogins(given.Owners, c.Organisation)

	owners, err := github.ParseOwners(c.Owners)
	mistakes["owners"] = cmp.Or(err, checkLogins(given.Owners, owners...))
	c.Owners = strings.Join(owners, ",")

	public, errPublic := origin(c.PublicURL, "/webhook")
	hub, errHub := origin(cmp.Or(strings.TrimSpace(c.GitHubURL), GitHubURL), "/api/v3")
	if errPublic == nil && errHub == nil {
		c.PublicURL, c.GitHubURL = public.String(), hub.String()
		errPublic = cmp.Or(checkHost(public, given.PublicURL), checkReach(hub, public))
		errHub = checkHost(hub, given.GitHubURL)
	}
	mistakes["public_url"], mistakes["github_url"] = errPublic, errHub

	maps.DeleteFunc(mistakes, func(_ string, err error) bool { return err == nil })
	return c, mistakes
}

var fullName = regexp.MustCompile(`^(?:localhost|(?:[a-z0-9](?:[\w-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9])$`)

// checkHost refuses a host with no domain, which is nearly always a slip. An operator whose
// network does find such a host can give it as a setting.
func checkHost(address *url.URL, setting string) error {
	host := address.Hostname()
	if _, err := netip.ParseAddr(host); err != nil && setting == "" && !fullName.MatchString(host) {
		return fmt.Errorf("%q is not a host's full name, such as host.example.com", host)
	}
	return nil
}

// origin cuts an address down to its scheme and host. People also type it with no
// scheme, or with the one path that they know it by.
func origin(address, usualPath string) (*url.URL, error) {
	text := strings.ToLower(strings.TrimSpace(address))
	text = strings.TrimSuffix(strings.TrimSuffix(text, "/"), usualPath)
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || text != "http://"+u.Host && text != "https://"+u.Host {
		return nil, errors.New("the address must be like https://host.example.com, with no path")
	}
	if port, err := strconv.ParseUint(u.Port(), 10, 16); u.Port() != "" && (err != nil || port == 0) {
		return nil, errors.New("the port must be from 1 to 65535")
	}
	return u, nil
}

// checkReach refuses a public address to which that GitHub cannot send a webhook.
func checkReach(hub, public *url.URL) error {
	ip, _ := netip.ParseAddr(public.Hostname()) // A name gives the zero address, which is not private.
	if isLocal(public) && !isLocal(hub) || ip.IsPrivate() && CloudAPIURL(hub.String()) != "" {
		return fmt.Errorf("GitHub cannot reach %s; on a laptop, start a tunnel and give its address", public.Hostname())
	}
	return nil
}

func isLocal(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return u.Hostname() == "localhost" || err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

// allowedOwners returns ALLOWED_OWNERS for an App that belongs to some account, which is always among them.
func (c choices) allowedOwners(account string) string {
	if listed := github.Owners(strings.Split(c.Owners, ",")); c.Owners == "" || account == "" || listed.Allow(account) {
		return c.Owners
	}
	return account + "," + c.Owners
}

// CloudAPIURL returns the API of github.com or SUB.ghe.com, which has a host of its own, and "" for any other address.
func CloudAPIURL(gitHubURL string) string {
	address := strings.ToLower(strings.TrimSuffix(gitHubURL, "/"))
	if address == GitHubURL || strings.HasSuffix(address, ".ghe.com") {
		return strings.Replace(address, "://", "://api.", 1)
	}
	return ""
}

func (c choices) apiURL() string { return cmp.Or(CloudAPIURL(c.GitHubURL), c.GitHubURL+"/api/v3") }

// registerURL is where the browser posts the manifest.
func (c choices) registerURL(state string) string {
	owner := ""
	if c.Organisation != "" {
		owner = "/organizations/" + c.Organisation
	}
	return c.GitHubURL + owner + "/settings/apps/new?state=" + state
}

func (c choices) manifest(returnURL string) github.Manifest {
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
