package dashboard

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
)

//go:embed templates
var templateFiles embed.FS

// templates holds each page, with the layout and the parts, by name.
type templates map[string]*template.Template

func parseTemplates(l links) (templates, error) {
	files, err := fs.Glob(templateFiles, "templates/*.html")
	if err != nil {
		return nil, err
	}
	pages := templates{}
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".html")
		pages[name], err = template.New("").Funcs(functions(l)).ParseFS(templateFiles, "templates/parts/*.html", file)
		if err != nil {
			return nil, err
		}
	}
	return pages, nil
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
	var page bytes.Buffer
	err := d.pages[name].ExecuteTemplate(&page, "layout", struct {
		frame

		Data T
	}{around, data})
	if err == nil {
		r.Data(status, "text/html; charset=utf-8", page.Bytes())
	}
	return err
}
