package contract_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub/contract"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
)

func published(t *testing.T) *contract.Contract {
	t.Helper()
	t.Parallel()
	c := hubtest.Contract(t)
	if c == nil {
		t.SkipNow()
	}
	return c
}

// expect checks that there is an error with some words in it or, for "", none.
func expect(t *testing.T, what string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

func TestCalls(t *testing.T) {
	c := published(t)
	const (
		issues = "/repos/a/b/issues"
		editor = `{"query": "query($id: ID!) { node(id: $id) { ... on IssueComment { editor { __typename } } } }", "variables": {"id": "1"}}`
	)
	for _, test := range []struct {
		call, body   string
		status       int
		answer, want string
	}{
		{"GET " + issues + "?state=all&per_page=100&after=x", "", 200, `[{"number": 1, "body": null, "user": {"login": "a"}}]`, ""},
		{"PATCH " + issues + "/comments/1", `{"body": "text"}`, 0, "", ""},
		{"DELETE " + issues + "/1/labels/area%2Fs3", "", 401, `{"message": "Bad credentials"}`, ""},
		{"GET /repos/a/b/contents/deep/in/folders", "", 200, `{"size": 1}`, ""},
		{"GET /repositories/1", "", 200, `{"archived": false}`, ""},

		{"GET " + issues + "/1/votes", "", 0, "", "no such route"},
		{"PUT " + issues + "/1", "", 0, "", "no such route"},
		{"GET " + issues + "/one", "", 0, "", "want integer"},
		{"GET " + issues + "?state=any", "", 0, "", "must be one of"},
		{"GET " + issues + "?since=yesterday", "", 0, "", "date-time"},
		{"GET " + issues + "/1/comments?after=x", "", 0, "", "'after' not allowed"},
		{"GET /search/issues", "", 0, "", "missing property 'q'"},
		{"GET " + issues, `{}`, 0, "", "takes none"},
		{"POST " + issues + "/1/comments", "", 0, "", "not JSON"},
		{"POST " + issues + "/1/comments", `{}`, 0, "", "missing property 'body'"},
		{"POST " + issues + "/1/comments", `{"body": "text", "quiet": true}`, 0, "", "'/quiet': no such field"},

		{"GET " + issues + "/1", "", 200, `{"number": "1"}`, "want integer"},
		{"GET " + issues + "/1", "", 200, `{"title": null}`, "got null"},
		{"GET " + issues + "/1", "", 200, `{"state_reason": "stale"}`, "must be one of"},
		{"GET " + issues + "/1", "", 200, `{"user": {"nick": "a"}}`, "'/user/nick': no such field"},
		{"GET " + issues + "/1", "", 201, `{}`, "no such status"},
		{"GET " + issues + "/1", "", 401, `{"error": "no"}`, "'/error': no such field"},
		{"DELETE " + issues + "/comments/1", "", 204, `{}`, "gives no body"},

		{"POST /graphql", editor, 200, `{"data": {"node": {"editor": {"__typename": "Bot"}}}}`, ""},
		{"POST /graphql", strings.Replace(editor, "editor", "reviser", 1), 0, "", `Cannot query field "reviser"`},
		{"POST /graphql", strings.Replace(editor, `"id": "1"`, "", 1), 0, "", "must be defined"},
		{"POST /graphql", editor, 200, `{"data": {}}`, "missing property 'node'"},
		{"POST /graphql", editor, 200, `{"data": {"node": {"editor": {"__typename": "App"}}}}`, "must be one of"},
		{"POST /graphql", editor, 200, `{"data": {"node": {"editor": {"__typename": "Bot", "login": "a"}}}}`, "/login': no such field"},
	} {
		method, address, _ := strings.Cut(test.call, " ")
		u, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		err = c.CheckCall(contract.Call{Method: method, URL: u, Body: []byte(test.body), Status: test.status, Answer: []byte(test.answer)})
		expect(t, fmt.Sprint(test), err, test.want)
	}
}

func TestDeliveries(t *testing.T) {
	c := published(t)
	for _, test := range []struct{ event, payload, want string }{
		{"push", `{"ref": "refs/heads/main"}`, ""},
		{"issue_comment", `{"action": "created", "issue": {"number": 1, "body": null}}`, ""},

		{"issues", `{"action": "merged"}`, "no such event"},
		{"issue_comment", `{"action": "created", "issue": {"number": "1"}}`, "want integer"},
		{"issue_comment", `{"action": "created", "issue": {"votes": 1}}`, "'/issue/votes': no such field"},
		{"installation", `{"action": "created", "repositories": [{"id": 1, "archived": false}]}`, "/archived': no such field"},
	} {
		expect(t, test.payload, c.CheckDelivery(test.event, []byte(test.payload)), test.want)
	}
}
