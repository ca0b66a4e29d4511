package dashboard

import (
	"cmp"
	"embed"
	"errors"
	"html/template"
	"net/http"
	"strings"
)

//go:embed templates
var templateFiles embed.FS

// parseTemplates returns the pages and their parts. A page NAME defines "NAME title" and "NAME content", which the layout is put around.
func parseTemplates(l links) (*template.Template, error) {
	return template.New("").Funcs(functions(l)).ParseFS(templateFiles, "templates/*.html", "templates/parts/*.html")
}

func execute[T any](pages *template.Template, name string, data T) (template.HTML, error) {
	var html strings.Builder
	err := pages.ExecuteTemplate(&html, name, data)
	return template.HTML(html.String()), err //nolint:gosec // The template has escaped it.
}

func render[T any](d *Dashboard, r *request, name string, data T, f *failure) error {
	around := frame{
		Page: name, Notice: d.config.Notice, Login: r.login, Token: r.session.FormToken(), View: r.view, Failure: f, Outcome: r.outcome,
		Back: r.referrer(), Posted: r.Request.Method == http.MethodPost, url: r.Request.URL, sent: r.Request.PostForm,
	}
	status := cmp.Or(r.refused.Status, http.StatusOK)
	if f != nil {
		status = f.Status
	}
	inside := struct {
		frame

		Data T
	}{around, data}
	title, errTitle := execute(d.pages, name+" title", inside)
	content, errContent := execute(d.pages, name+" content", inside)
	page, errLayout := execute(d.pages, "layout", struct {
		frame

		Title, Content template.HTML
	}{around, title, content})
	if err := errors.Join(errTitle, errContent, errLayout); err != nil {
		return err
	}
	r.Data(status, "text/html; charset=utf-8", []byte(page))
	return nil
}
