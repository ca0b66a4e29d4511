package system_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/schemas"
)

// A visitor uses the pages with cookies, and the API with a personal token.
type visitor struct {
	*world

	client *http.Client
	token  string
}

// A response is what a visitor got, after any redirects.
type response struct {
	status int
	header http.Header
	url    *url.URL
	body   string
}

func (w *world) anonymous() *visitor {
	jar, err := cookiejar.New(nil)
	w.must(err)
	return &visitor{world: w, client: &http.Client{Jar: jar}}
}

func (w *world) signIn(login string) *visitor {
	w.Helper()
	v := w.anonymous()
	v.token = w.hub.PersonalToken(login)
	v.submit(v.get("/auth/start").url.String(), url.Values{"login": {login}})
	return v
}

func (v *visitor) do(method, address, body string, headers ...string) response {
	v.Helper()
	if strings.HasPrefix(address, "/") {
		address = v.url + address
	}
	req, err := http.NewRequestWithContext(v.Context(), method, address, strings.NewReader(body))
	v.must(err)
	for i := 0; i+1 < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := v.client.Do(req)
	v.must(err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	v.must(err)
	return response{resp.StatusCode, resp.Header, resp.Request.URL, string(text)}
}

func (v *visitor) get(path string) response {
	v.Helper()
	return v.do(http.MethodGet, path, "")
}

func (v *visitor) submit(address string, form url.Values) response {
	v.Helper()
	return v.do(http.MethodPost, address, form.Encode(), "Content-Type", "application/x-www-form-urlencoded")
}

// field returns the values that a page has for a form's field.
func (r response) field(name string) (values []string) {
	for _, m := range regexp.MustCompile(`name="`+name+`" value="([^"]*)"`).FindAllStringSubmatch(r.body, -1) {
		values = append(values, html.UnescapeString(m[1]))
	}
	return values
}

// post sends a form with the session's token, and fields given as names and values in turn.
func (v *visitor) post(path string, fields ...string) response {
	v.Helper()
	form := url.Values{"token": v.get("/try").field("token")[:1]}
	for i := 0; i+1 < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	form.Add("back", path) // The first counts.
	return v.submit(path, form)
}

func (v *visitor) expectPage(r response, status int, says ...string) {
	v.Helper()
	text := html.UnescapeString(r.body)
	if r.status != status {
		v.Errorf("%s answered %d, want %d:\n%s", r.url, r.status, status, text)
	}
	for _, want := range says {
		if !strings.Contains(text, want) {
			v.Errorf("%s lacks %q:\n%s", r.url, want, text)
		}
	}
}

func (v *visitor) call(method, path, body string) response {
	v.Helper()
	return v.do(method, "/api/v1"+path, body, "Authorization", "Bearer "+v.token)
}

// described is the API's description, made to forbid fields that it does not name.
var described = sync.OnceValues(func() ([]byte, error) {
	return yaml.YAMLToJSON(bytes.ReplaceAll(schemas.OpenAPI, []byte("\n      type: object\n"), []byte("\n      type: object\n      additionalProperties: false\n")))
})

// ask calls the API, and checks the answer against the description of a route.
func ask[T any](v *visitor, route, path, body string) (answer T) {
	v.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	r := v.call(method, path, body)
	if r.status != http.StatusOK {
		v.Fatalf("%s answered %d: %s", path, r.status, r.body)
	}
	source, err := described()
	v.must(err)
	description, err := jsonschema.UnmarshalJSON(bytes.NewReader(source))
	v.must(err)
	compiler := jsonschema.NewCompiler()
	v.must(compiler.AddResource("openapi.json", description))
	schema, err := compiler.Compile(fmt.Sprintf("openapi.json#/paths/%s/%s/responses/200/content/application~1json/schema",
		url.PathEscape(strings.ReplaceAll(route, "/", "~1")), strings.ToLower(method)))
	v.must(err)
	instance, err := jsonschema.UnmarshalJSON(strings.NewReader(r.body))
	v.must(err)
	v.must(schema.Validate(instance))
	v.must(json.Unmarshal([]byte(r.body), &answer))
	return answer
}

func (v *visitor) search(text string) view.Results {
	v.Helper()
	return ask[view.Results](v, "/issues", "/issues?q="+url.QueryEscape(text), "")
}

func pageOf(issue *fakehub.Issue) string {
	return fmt.Sprintf("/issues/%s/%d", googleRepo, issue.Number)
}

// bugPageOf returns an address of the bug that an issue belongs to.
func bugPageOf(issue *fakehub.Issue) string {
	return fmt.Sprintf("/bugs/%s/%d", googleRepo, issue.Number)
}

func (v *visitor) explain(issue *fakehub.Issue) view.IssuePage {
	v.Helper()
	return ask[view.IssuePage](v, "/issues/{owner}/{repo}/{number}", pageOf(issue), "")
}

func (v *visitor) try(trial view.Trial) view.TrialResult {
	v.Helper()
	body, err := json.Marshal(trial)
	v.must(err)
	return ask[view.TrialResult](v, "/try", "/try", string(body))
}
