package dashboard

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"time"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
)

// A note goes from a form to the page that the browser is sent to next. It travels in a
// cookie, so that it is shown once, and so that no link can make a page claim something.
type note struct {
	// Path is the page's, which keeps another tab from taking the note.
	Path string
	// Unsent is set in place of a receipt if the form came from someone who was signed out.
	Unsent  bool
	Receipt view.Receipt
}

const noteCookie = "dejaplan_note"

func (d *Dashboard) leaveNote(r *request, address string, n note) {
	if page, err := url.Parse(address); err == nil {
		n.Path = page.Path
		data, _ := json.Marshal(n) // It has only strings and numbers.
		d.setCookie(r.Context, noteCookie, base64.RawURLEncoding.EncodeToString(data), time.Hour)
	}
}

// note returns the browser's note. A spoilt one is zero, and so for no page.
func (d *Dashboard) note(r *request) (n note) {
	data, err := base64.RawURLEncoding.DecodeString(d.cookie(r.Context, noteCookie))
	if err != nil || json.Unmarshal(data, &n) != nil {
		return note{}
	}
	return n
}

// outcomeFor returns what a page has to say about the form that led to it.
func (d *Dashboard) outcomeFor(r *request) (view.FormResult, error) {
	switch n := d.note(r); {
	case r.refused.Message != "":
		return view.FormResult{Stopped: sentence(r.refused.Message), Field: r.refused.refusal.Field}, nil
	case n.Path != r.Request.URL.Path:
		return view.FormResult{}, nil
	case n.Unsent:
		return view.FormResult{Stopped: "You had been signed out, so nothing was done. Please send the form again."}, nil
	default:
		return r.view.Outcome(r.ctx(), n.Receipt)
	}
}

// spendNote ends a note that the page is about to show. One whose work is still queued is
// kept, so that the page can go on to say how that ended.
func (d *Dashboard) spendNote(r *request) {
	if d.note(r).Path == r.Request.URL.Path && r.outcome.Queued == "" {
		d.setCookie(r.Context, noteCookie, "", -time.Second)
	}
}
