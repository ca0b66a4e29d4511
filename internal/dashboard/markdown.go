package dashboard

import (
	"cmp"
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/dejaplan/dejaplan/internal/explain"
)

var (
	// Without the option for it, goldmark passes on no HTML and no dangerous link.
	markdownRenderer = goldmark.New(goldmark.WithExtensions(extension.Linkify, extension.Strikethrough))
	// reference matches OWNER/NAME#1 and #1, after all that one must not be looked for in.
	reference = regexp.MustCompile(`(?s)<code.*?</code>|<a .*?</a>|<[^>]*>|&#?\w+;|([\w.-]+/[\w.-]+)?#(\d+)\b`)
)

// markdown renders the bot's own words much as GitHub would in a repository. It is
// never given an issue's text.
func (l links) markdown(repo, source string) (template.HTML, error) {
	var out strings.Builder
	if err := markdownRenderer.Convert([]byte(explain.Visible(source)), &out); err != nil {
		return "", err
	}
	return template.HTML(reference.ReplaceAllStringFunc(out.String(), func(text string) string { //nolint:gosec // goldmark has escaped it.
		m := reference.FindStringSubmatch(text)
		if m[2] == "" || m[1]+repo == "" {
			return text
		}
		return fmt.Sprintf(`<a href="%s">%s</a>`, template.HTMLEscapeString(l.here(cmp.Or(m[1], repo)+"#"+m[2])), text)
	})), nil
}
