package dashboard

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/dejaplan/dejaplan/internal/dashboard/access"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
)

// A request is an HTTP request, and as much as is known of who made it.
type request struct {
	*gin.Context

	session access.Secret
	login   string
	view    view.View
	// refused is set while the page of a form that was refused is shown again.
	refused failure
	// outcome is what came of the form that led to this page.
	outcome view.FormResult
}

func (r *request) ctx() context.Context { return r.Request.Context() }

// A handler answers a request that has been let in.
type handler func(*request) error

// byCookie runs handle for a browser that is signed in.
func (d *Dashboard) byCookie(handle handler) gin.HandlerFunc {
	return func(c *gin.Context) {
		r := &request{Context: c, session: access.Secret(d.cookie(c, sessionCookie))}
		err := d.admit(r, func() (access.Viewer, error) { return d.gate.Session(r.ctx(), r.session) })
		if errors.Is(err, access.ErrUnknown) {
			d.askToSignIn(r)
			return
		}
		if err == nil {
			err = handle(r)
		}
		d.fail(r, err)
	}
}

// askToSignIn sends a browser to sign in, and then back. A form is not sent again, or even
// read: the browser returns to the form's page, where the script puts back what was typed.
func (d *Dashboard) askToSignIn(r *request) {
	next := r.Request.URL.RequestURI()
	if r.Request.Method != http.MethodGet {
		next = r.referrer()
		d.leaveNote(r, next, note{Unsent: true})
	}
	if next == "/" {
		next = ""
	}
	r.Redirect(http.StatusSeeOther, withParam("/signin", "next", next))
}

// referrer returns the page of this site that the request came from, or else the root.
func (r *request) referrer() string {
	from, err := url.Parse(r.Request.Referer())
	if site := r.GetHeader("Sec-Fetch-Site"); err != nil || site != "" && site != "same-origin" {
		return "/"
	}
	return localPath(from.RequestURI())
}

// byToken runs handle for a bearer of a GitHub token. It never reads a cookie, so
// no other site can have a browser call it.
func (d *Dashboard) byToken(handle handler) gin.HandlerFunc {
	return func(c *gin.Context) {
		r := &request{Context: c}
		scheme, token, _ := strings.Cut(c.GetHeader("Authorization"), " ")
		var err error = errNoToken
		if token != "" && (strings.EqualFold(scheme, "Bearer") || strings.EqualFold(scheme, "token")) {
			err = d.admit(r, func() (access.Viewer, error) { return d.gate.Bearer(r.ctx(), strings.TrimSpace(token)) })
		}
		if err == nil {
			err = handle(r)
		}
		d.fail(r, err)
	}
}

// admit gives a request its view. Anyone on GitHub can sign in, so a person with
// no repository gets none, not even of the catalog.
func (d *Dashboard) admit(r *request, identify func() (access.Viewer, error)) error {
	if d.config.ClientID == "" {
		return errClosed
	}
	viewer, err := identify()
	if err != nil {
		return err
	}
	signatures, err := d.catalog(r.ctx(), d.db)
	if err != nil {
		return fmt.Errorf("loading the catalog: %w", err)
	}
	r.login = viewer.Login
	r.view, err = view.Open(r.ctx(), d.db, signatures, d.config.GitHubURL, viewer.Login, viewer.Scope)
	switch {
	case err != nil || len(r.view.Repositories) > 0:
		return err
	case len(viewer.Scope) > 0:
		return errNotHeardYet
	}
	nothing := errNoRepositories
	if app, err := d.app.Listing(r.ctx()); err == nil { // The page is of use without the link too.
		nothing.InstallURL = app.InstallURL()
	}
	return nothing
}

// open stops a request if the dashboard is closed.
func (d *Dashboard) open(c *gin.Context) {
	if d.config.ClientID == "" {
		d.fail(&request{Context: c}, errClosed)
		c.Abort()
	}
}

type signInPage struct {
	Start string
	// Unsent is set if a form led here.
	Unsent bool
}

func (d *Dashboard) signInPage(c *gin.Context) {
	// The cookie must be set on the host that GitHub sends the browser back to.
	r := &request{Context: c}
	d.fail(r, render(d, r, "signin", signInPage{withParam(d.config.PublicURL+"/auth/start", "next", c.Query("next")), d.note(r).Unsent}, nil))
}

func (d *Dashboard) beginSignIn(c *gin.Context) {
	attempt, address := d.gate.Begin()
	d.setCookie(c, attemptCookie, string(attempt)+":"+url.QueryEscape(localPath(c.Query("next"))), 10*time.Minute)
	c.Redirect(http.StatusSeeOther, address)
}

func (d *Dashboard) finishSignIn(c *gin.Context) {
	attempt, next, _ := strings.Cut(d.cookie(c, attemptCookie), ":")
	session, err := d.gate.Finish(c.Request.Context(), access.Secret(attempt), c.Query("state"), c.Query("code"))
	if err != nil {
		d.fail(&request{Context: c}, err)
		return
	}
	d.setCookie(c, attemptCookie, "", -time.Second)
	d.setCookie(c, sessionCookie, string(session), access.SessionLife)
	next, _ = url.QueryUnescape(next) // A spoilt one is empty, and leads to the overview.
	c.Redirect(http.StatusSeeOther, localPath(next))
}

func (d *Dashboard) signOut(c *gin.Context) {
	r := &request{Context: c, session: access.Secret(d.cookie(c, sessionCookie))}
	if r.session != "" {
		err := r.checkForm(1 << 10) // It has only its token.
		if err == nil {
			err = d.gate.End(r.ctx(), r.session)
		}
		if err != nil {
			d.fail(r, err)
			return
		}
		d.setCookie(c, sessionCookie, "", -time.Second)
	}
	c.Redirect(http.StatusSeeOther, "/signin")
}

// localPath returns an address on this site as it is, and for any other the root.
func localPath(address string) string {
	u, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.Contains(u.Path, `\`) || len(address) > 1200 {
		return "/"
	}
	return address
}

const (
	sessionCookie = "dejaplan_session"
	attemptCookie = "dejaplan_sign_in"
)

func (d *Dashboard) secure() bool { return strings.HasPrefix(d.config.PublicURL, "https:") }

// cookieName has the prefix that keeps a sibling domain from setting the cookie.
func (d *Dashboard) cookieName(name string) string {
	if d.secure() {
		return "__Host-" + name
	}
	return name
}

func (d *Dashboard) cookie(c *gin.Context, name string) string {
	cookie, err := c.Request.Cookie(d.cookieName(name))
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (d *Dashboard) setCookie(c *gin.Context, name, value string, life time.Duration) {
	http.SetCookie(c.Writer, &http.Cookie{ //nolint:gosec // It is Secure wherever the site is.
		Name: d.cookieName(name), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: d.secure(), SameSite: http.SameSiteLaxMode,
	})
}
