package dashboard

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"
	"github.com/goccy/go-yaml"

	"github.com/dejaplan/dejaplan/schemas"
)

//go:embed static
var static embed.FS

// staticURL changes with the file, so that browsers can keep it for good.
func staticURL(name string) (string, error) {
	data, err := static.ReadFile("static/" + name)
	return fmt.Sprintf("/static/%s?v=%.4x", name, sha256.Sum256(data)), err
}

// Style returns the functions that another package's pages need to look like these.
func Style() template.FuncMap { return template.FuncMap{"static": staticURL, "sentence": sentence} }

// ServeStatic serves the route /static/:name.
func ServeStatic(c *gin.Context) {
	name := c.Param("name")
	// During an upgrade, a page from one build can ask another for its file.
	if current, err := staticURL(name); err == nil && current == c.Request.URL.RequestURI() {
		c.Header("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeFileFS(c.Writer, c.Request, static, "static/"+name)
}

var openAPI = sync.OnceValues(func() ([]byte, error) { return yaml.YAMLToJSON(schemas.OpenAPI) })

func (d *Dashboard) serveOpenAPI(c *gin.Context) {
	data, err := openAPI()
	if err == nil {
		c.Data(http.StatusOK, gin.MIMEJSON, data)
	}
	d.fail(&request{Context: c}, err)
}
