package contract

import (
	"cmp"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A route is a path of the description, such as "/repos/{owner}/{repo}", in segments.
type route []string

// routesOf returns routes in the order in which to try them: the longest first, and
// "/issues/comments" before "/issues/{issue_number}".
func routesOf(paths map[string]map[string]jsontext.Value) (routes []route) {
	for template := range paths {
		// One path has "{base}...{head}", and is only another spelling of "{basehead}".
		if !strings.Contains(template, "...") {
			routes = append(routes, strings.Split(template, "/"))
		}
	}
	// A brace sorts after the letters.
	slices.SortFunc(routes, func(a, b route) int { return cmp.Or(len(b)-len(a), slices.Compare(a, b)) })
	return routes
}

// match returns the values of the route's parameters. If the path is longer than the
// route, the last parameter gets all the rest.
func (r route) match(segments []string) (url.Values, bool) {
	if len(segments) < len(r) {
		return nil, false
	}
	var values url.Values
	for i, want := range r {
		got := segments[i]
		if i == len(r)-1 {
			got = strings.Join(segments[i:], "/")
		}
		if strings.HasPrefix(want, "{") {
			if values == nil {
				values = url.Values{}
			}
			got, _ = url.PathUnescape(got) // It has come from a parsed URL.
			values.Set(strings.Trim(want, "{}"), got)
		} else if got != want {
			return nil, false
		}
	}
	return values, true
}

// find returns the operation that a call is to, its name, and the parameters in the path.
func (d *description) find(method, escapedPath string) (*operation, string, url.Values, error) {
	segments := strings.Split(escapedPath, "/")
	for _, r := range d.routes {
		values, matches := r.match(segments)
		if !matches {
			continue
		}
		template := strings.Join(r, "/")
		raw, documented := d.Paths[template][strings.ToLower(method)]
		if !documented {
			continue
		}
		op, err := d.operation(method+" "+template, raw)
		takesRest := func(p parameter) bool { return p.MultiSegment && "{"+p.Name+"}" == r[len(r)-1] }
		if err != nil || len(segments) == len(r) || slices.ContainsFunc(op.Parameters, takesRest) {
			return op, method + " " + template, values, err
		}
	}
	return nil, "", nil, errors.New("GitHub documents no such route")
}

// The bot relies on two things that GitHub does not document. docs/guarantees.md says so.
var (
	repositoryByID = regexp.MustCompile(`^/repositories/\d+$`)
	issueList      = regexp.MustCompile(`^/repos/[^/]+/[^/]+/issues$`)
)

// asDocumented returns the documented call that stands for an address.
func asDocumented(u *url.URL) (escapedPath string, query url.Values) {
	escapedPath, query = u.EscapedPath(), u.Query()
	switch {
	case repositoryByID.MatchString(escapedPath):
		// No documented route finds a repository whatever it is called by now.
		escapedPath = "/repos/owner/name"
	case issueList.MatchString(escapedPath):
		// GitHub puts this cursor in the link to the next page.
		query.Del("after")
	}
	return escapedPath, query
}
