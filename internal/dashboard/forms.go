package dashboard

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// form returns the handler of a form. If the form is refused, show renders its page again,
// with what was typed and the reason.
func form(show, handle handler) handler {
	return func(r *request) error {
		err := r.checkForm(maxForm)
		if err == nil {
			err = handle(r)
		}
		if f := describe(err); f.refusal != nil {
			r.refused = f
			return show(r)
		}
		return err
	}
}

// at shows a page for a form that is sent to another address, as if at the page's own.
func at(path string, show handler) handler {
	return func(r *request) error {
		r.Request.URL.Path, r.Request.URL.RawPath = path, ""
		return show(r)
	}
}

// maxForm has room for more than the longest text, however it is encoded, so that a text
// which is too long can still be given back.
const maxForm = 8 * view.MaxText

func (r *request) checkForm(limit int64) error {
	r.Request.Body = http.MaxBytesReader(r.Writer, r.Request.Body, limit)
	switch err := r.Request.ParseForm(); {
	case err != nil:
		return unreadable(err)
	case r.session.OwnsForm(r.PostForm("token")):
		return nil
	case new(http.CrossOriginProtection).Check(r.Request) != nil:
		return errForeignForm // Another site must not get to fill in a form either.
	}
	return errStaleForm
}

// An action carries out a form that changes something.
type action func(*request) (view.Receipt, error)

// thenBack ends an action by returning to the page that its form was on.
func (d *Dashboard) thenBack(act action) handler {
	return func(r *request) error {
		receipt, err := act(r)
		if err == nil {
			back := localPath(r.PostForm("back"))
			d.leaveNote(r, back, note{Receipt: receipt})
			r.Redirect(http.StatusSeeOther, back)
		}
		return err
	}
}

func changeIssue(r *request) (view.Receipt, error) {
	if r.Request.PostForm.Has("issue") {
		return apply(r)
	}
	name, err := r.issueName()
	if err != nil {
		return view.Receipt{}, err
	}
	if r.Request.PostForm.Has("locate") {
		return r.view.Locate(r.ctx(), name)
	}
	return r.view.Command(r.ctx(), name, command.Verb(r.PostForm("verb")), r.PostForm("argument"))
}

// choice is the value of a form's field that approves the advice shown for an issue.
func choice(repo string, number int, digest string) string {
	return fmt.Sprintf("%s %d %s", repo, number, digest)
}

func apply(r *request) (view.Receipt, error) {
	shown := map[view.IssueName]string{}
	for _, field := range r.PostFormArray("issue") {
		var name view.IssueName
		var number int32
		var digest string
		if _, err := fmt.Sscanf(field, "%s %d %s", &name.Repo, &number, &digest); err != nil {
			return view.Receipt{}, badRequest("%q does not name an issue and its advice", field)
		}
		name.Number = int(number)
		shown[name] = digest
	}
	return r.view.Apply(r.ctx(), shown)
}

func retry(r *request) (view.Receipt, error) {
	id, err := strconv.ParseInt(r.Param("id"), 10, 64)
	if err != nil {
		return view.Receipt{}, errNoRoute
	}
	return r.view.Retry(r.ctx(), id)
}
