package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const commentNode = "IC_"

type graphQLRequest struct {
	Query     string `json:"query"`
	Variables struct {
		ID     string `json:"id"`
		Owner  string `json:"owner"`
		Name   string `json:"name"`
		Number int    `json:"number"`
	} `json:"variables"`
}

type actorNode struct {
	Type  string `json:"__typename"`
	Login string `json:"login,omitempty"`
}

// actor returns nil for nobody. GraphQL gives an App's login without its "[bot]".
func (h *Hub) actor(login string) *actorNode {
	if login == "" {
		return nil
	}
	return &actorNode{h.account(login).Type, strings.TrimSuffix(login, "[bot]")}
}

type numberedNode struct {
	Number      int               `json:"number"`
	URL         string            `json:"url,omitempty"`
	MergeCommit map[string]string `json:"mergeCommit,omitempty"`
	Repository  map[string]string `json:"repository"`
}

func (i *Issue) node() *numberedNode {
	if i == nil {
		return nil
	}
	return &numberedNode{Number: i.Number, Repository: map[string]string{"nameWithOwner": i.repo.name}}
}

func (c *commit) node() *numberedNode {
	if c == nil {
		return nil
	}
	n := c.pull.issue.node()
	n.URL, n.MergeCommit = fmt.Sprint(c.pull.issue.repo.url(), "/pull/", n.Number), map[string]string{"oid": c.sha}
	return n
}

type eventNode struct {
	Type      string        `json:"__typename"`
	CreatedAt time.Time     `json:"createdAt,omitzero"`
	Actor     *actorNode    `json:"actor,omitempty"`
	Closer    *numberedNode `json:"closer,omitempty"`
}

type issueNode struct {
	// DuplicateOf is null for none, and left out if it is not asked for.
	DuplicateOf json.RawMessage `json:"duplicateOf,omitempty"`
	Timeline    struct {
		Nodes []eventNode `json:"nodes"`
	} `json:"timelineItems"`
}

type graphQLError struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

// closingAnswer answers a query for how an issue was closed, with the fields that it asks for.
func (i *Issue) closingAnswer(query string, mayReadPulls bool) answer {
	var (
		node   issueNode
		errors []graphQLError
	)
	c := i.closing
	if !c.reopenedAt.IsZero() {
		node.Timeline.Nodes = append(node.Timeline.Nodes, eventNode{Type: "ReopenedEvent", CreatedAt: c.reopenedAt})
	}
	closed := eventNode{Type: "ClosedEvent", Actor: i.repo.hub.actor(c.by)}
	switch {
	case strings.Contains(query, "duplicateOf"):
		node.DuplicateOf = encode(c.original.node())
	case c.merge != nil && !mayReadPulls:
		errors = append(errors, graphQLError{"FORBIDDEN", "Resource not accessible by integration"})
	default:
		closed.Closer = c.merge.node()
	}
	if c.by != "" {
		node.Timeline.Nodes = append(node.Timeline.Nodes, closed)
	}
	return reply(http.StatusOK, struct {
		Data   map[string]map[string]issueNode `json:"data"`
		Errors []graphQLError                  `json:"errors,omitempty"`
	}{map[string]map[string]issueNode{"repository": {"issue": node}}, errors})
}

// lastEditAnswer answers a query for when an issue's opening post was last edited.
func (i *Issue) lastEditAnswer() answer {
	var editedAt *time.Time
	if !i.editedAt.IsZero() {
		editedAt = &i.editedAt
	}
	return reply(http.StatusOK, map[string]map[string]map[string]map[string]*time.Time{"data": {"repository": {"issue": {"lastEditedAt": editedAt}}}})
}

// graphQL answers the queries that the bot makes: who last edited a comment, when an issue
// was edited, and how it was closed. As on GitHub, a failure has the status 200.
func (h *Hub) graphQL(r *http.Request) answer {
	t, known := h.tokens[bearer(r)]
	request, _ := decode[graphQLRequest](r) // What cannot be read resolves to nothing.
	if !known {
		return refuse(http.StatusUnauthorized, "Bad credentials")
	}
	v := request.Variables
	id, _ := strconv.ParseInt(strings.TrimPrefix(v.ID, commentNode), 10, 64)
	for _, repo := range h.repos {
		for _, issue := range repo.filed {
			switch at := issue.commentIndex(id); {
			case !t.reaches(repo) || issue.deleted:
			case at >= 0 && strings.Contains(request.Query, "on IssueComment { editor { __typename"):
				editor := h.actor(issue.state.Comments[at].Editor)
				if editor != nil {
					editor.Login = "" // The query does not select it.
				}
				return reply(http.StatusOK, map[string]map[string]map[string]*actorNode{"data": {"node": {"editor": editor}}})
			case issue.Number != v.Number || !strings.EqualFold(repo.name, v.Owner+"/"+v.Name):
			case strings.Contains(request.Query, "lastEditedAt"):
				return issue.lastEditAnswer()
			case strings.Contains(request.Query, "CLOSED_EVENT"):
				return issue.closingAnswer(request.Query, t.permissions["pull_requests"] >= Read)
			}
		}
	}
	return reply(http.StatusOK, map[string][]graphQLError{"errors": {{"NOT_FOUND", "Could not resolve to a node"}}})
}
