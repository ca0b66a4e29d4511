package standin

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"net/http"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

//go:embed pages.html
var pagesHTML string

var templates = template.Must(template.New("").Funcs(template.FuncMap{"markdown": markdown}).Parse(pagesHTML))

func render(name string, data any) Answer {
	var page bytes.Buffer
	if err := templates.ExecuteTemplate(&page, name, data); err != nil {
		return plainText(http.StatusInternalServerError, err.Error())
	}
	return answerWith(http.StatusOK, "text/html", page.Bytes())
}

func plainText(status int, text string) Answer { return answerWith(status, "text/plain", []byte(text)) }

var (
	renderer  = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithHardWraps()))
	reference = regexp.MustCompile(`([ (>])#(\d+)\b`)
	// fold matches a details element, once its tags have been turned into paragraphs that goldmark keeps.
	fold      = regexp.MustCompile(`(?s)<p>⟦([^<]*)</p>(.*?)<p>⟧</p>`)
	foldTags  = strings.NewReplacer("<details><summary>", "⟦", "</summary>", "", "</details>", "⟧")
	smallText = regexp.MustCompile(`(?m)^<sub>(.*)</sub>$`)
)

// markdown renders a body much as GitHub does, with no raw HTML.
func markdown(source string) (template.HTML, error) {
	var out strings.Builder
	source = foldTags.Replace(smallText.ReplaceAllString(source, "###### $1"))
	if err := renderer.Convert([]byte(source), &out); err != nil {
		return "", fmt.Errorf("rendering Markdown: %w", err)
	}
	page := fold.ReplaceAllString(out.String(), "<details><summary>$1</summary>$2</details>")
	return template.HTML(reference.ReplaceAllString(page, `$1<a href=../issues/$2>#$2</a>`)), nil //nolint:gosec // goldmark has escaped it.
}
