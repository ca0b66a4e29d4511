package fakehub

import (
	"net/http"
	"strconv"
	"strings"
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
	Login string `json:"login"`
}

// actor returns nil for nobody. GraphQL gives an App's login without its "[bot]".
func (h *Hub) actor(login string) *actorNode {
	if login == "" {
		return nil
	}
	return &actorNode{h.account(login).Type, strings.TrimSuffix(login, "[bot]")}
}

type numberedNode struct {
	Type       string `json:"__typename"`
	Number     int    `json:"number"`
	Repository struct {
		Name string `json:"nameWithOwner"`
	} `json:"repository"`
}

func (i *Issue) node() *numberedNode {
	if i == nil {
		return nil
	}
	n := &numberedNode{Type: "Issue", Number: i.Number}
	n.Repository.Name = i.repo.name
	return n
}

type closedEventNode struct {
	Actor *actorNode `json:"actor"`
}

type issueNode struct {
	DuplicateOf *numberedNode `json:"duplicateOf"`
	Timeline    struct {
		Nodes []closedEventNode `json:"nodes"`
	} `json:"timelineItems"`
}

func data[T any](outer, inner string, value T) answer {
	return reply(http.StatusOK, map[string]map[string]map[string]T{"data": {outer: {inner: value}}})
}

// graphQL answers the queries that the bot makes: who last edited a comment, and how an
// issue was closed. As on GitHub, a failure has the status 200.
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
			case repo.installation != t.installation || issue.deleted:
			case at >= 0 && strings.Contains(request.Query, "on IssueComment { editor { __typename"):
				return data("node", "editor", h.actor(issue.state.Comments[at].Editor))
			case issue.Number == v.Number && strings.EqualFold(repo.name, v.Owner+"/"+v.Name) && strings.Contains(request.Query, "CLOSED_EVENT"):
				node := issueNode{DuplicateOf: issue.closing.original.node()}
				if issue.closing.by != "" {
					node.Timeline.Nodes = []closedEventNode{{h.actor(issue.closing.by)}}
				}
				return data("repository", "issue", node)
			}
		}
	}
	return reply(http.StatusOK, map[string][]map[string]string{"errors": {{"type": "NOT_FOUND", "message": "Could not resolve to a node"}}})
}
