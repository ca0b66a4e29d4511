package dashboard

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// goBack ends a form by returning to the page that it was on.
func (r *request) goBack(err error) error {
	if err == nil {
		r.Redirect(http.StatusSeeOther, localPath(r.PostForm("back")))
	}
	return err
}

func giveCommand(r *request) error {
	name, err := r.issueName()
	if err != nil {
		return err
	}
	return r.goBack(r.view.Command(r.ctx(), name, command.Verb(r.PostForm("verb")), r.PostForm("argument")))
}

// choice is the value of a form's field that approves the advice shown for an issue.
func choice(repo string, number int, digest string) string {
	return fmt.Sprintf("%s %d %s", repo, number, digest)
}

func apply(r *request) error {
	shown := map[view.IssueName]string{}
	for _, field := range r.PostFormArray("issue") {
		var name view.IssueName
		var number int32
		var digest string
		if _, err := fmt.Sscanf(field, "%s %d %s", &name.Repo, &number, &digest); err != nil {
			return badRequest("%q does not name an issue and its advice", field)
		}
		name.Number = int(number)
		shown[name] = digest
	}
	return r.goBack(r.view.Apply(r.ctx(), shown))
}

func retry(r *request) error {
	id, err := strconv.ParseInt(r.Param("id"), 10, 64)
	if err != nil {
		return errNoRoute
	}
	return r.goBack(r.view.Retry(r.ctx(), id))
}
