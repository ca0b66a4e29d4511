package standin

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// commentNode begins the node id of a comment.
const commentNode = "IC_"

type graphQLRequest struct {
	Query     string
	Variables struct {
		ID, Owner, Name string
		Number          int
	}
}

// graphQL answers the queries that the bot makes: who last edited a comment, when and how an issue
// was edited, whose comments were deleted from it, and how it was closed. "make live" has two more.
// As on GitHub, a failure has the status 200.
func (h *Hub) graphQL(r *http.Request, t Token) Answer {
	request, _ := Decode[graphQLRequest](r.Body) // What cannot be read resolves to nothing.
	v := request.Variables
	commentID, _ := strconv.ParseInt(strings.TrimPrefix(v.ID, commentNode), 10, 64)
	for _, repo := range filter(h.Repositories, t.Reaches) {
		for _, issue := range repo.Filed {
			comment := issue.FindComment(commentID)
			switch {
			case issue.Deleted:
			case comment != nil && strings.Contains(request.Query, "on IssueComment { editor { __typename"):
				editor := h.actorNode(comment.Editor)
				delete(editor, "login") // The query does not select it.
				return Reply(http.StatusOK, Object{"data": Object{"node": Object{"editor": editor}}})
			case v.ID == issue.nodeID() && strings.Contains(request.Query, "deleteIssue") && t.allows("administration", Write):
				issue.Deleted = true
				return Reply(http.StatusOK, Object{"data": Object{"deleteIssue": Object{"clientMutationId": nil}}})
			case issue.Number != v.Number || !strings.EqualFold(repo.Name, v.Owner+"/"+v.Name):
			case strings.Contains(request.Query, "lastEditedAt"):
				return Reply(http.StatusOK, issueData(Object{"lastEditedAt": orNull(issue.EditedAt)}))
			case strings.Contains(request.Query, "userContentEdits(first: 100)"):
				return Reply(http.StatusOK, issueData(Object{"userContentEdits": Object{"nodes": issue.editNodes()}}))
			case strings.Contains(request.Query, "closedByPullRequestsReferences"):
				closers := filter([]*Pull{issue.closing.pull}, func(p *Pull) bool { return p != nil })
				nodes := listOf(closers, func(p *Pull) Object { return Object{"number": p.Issue.Number} })
				return Reply(http.StatusOK, issueData(Object{"closedByPullRequestsReferences": Object{"nodes": nodes}}))
			case strings.Contains(request.Query, "COMMENT_DELETED_EVENT"):
				return Reply(http.StatusOK, issueData(Object{"timelineItems": Object{"nodes": issue.deletionNodes()}}))
			case strings.Contains(request.Query, "CLOSED_EVENT"):
				return Reply(http.StatusOK, issue.closingData(request.Query, t))
			}
		}
	}
	return Reply(http.StatusOK, Object{"errors": []Object{{"type": "NOT_FOUND", "message": "Could not resolve to a node"}}})
}

func (i *HostedIssue) nodeID() string { return fmt.Sprint("I_", i.ID) }

func issueData(issue Object) Object {
	return Object{"data": Object{"repository": Object{"issue": issue}}}
}

// editNodes returns the last 100 revisions of the opening post, newest first.
func (i *HostedIssue) editNodes() []Object {
	nodes := []Object{}
	for n, r := range slices.Backward(i.Revisions) {
		nodes = append(nodes, Object{"id": fmt.Sprint("UCE_", n), "editedAt": r.At, "editor": i.Repo.hub.actorNode(r.By), "diff": r.Body})
	}
	return nodes[:min(len(nodes), 100)]
}

func (i *HostedIssue) deletionNodes() []Object {
	deletions := filter(i.Timeline, func(e TimelineEvent) bool { return e.Kind == "comment_deleted" })
	return listOf(deletions, func(e TimelineEvent) Object {
		return Object{"createdAt": e.CreatedAt, "deletedCommentAuthor": i.Repo.hub.actorNode(e.CommentAuthor)}
	})
}

// closingData answers a query for how an issue was closed, with the fields that it asks for.
func (i *HostedIssue) closingData(query string, t Token) Object {
	issue := Object{}
	answer := issueData(issue)
	closed := Object{"__typename": "ClosedEvent", "actor": i.Repo.hub.actorNode(i.closing.by)}
	switch {
	case strings.Contains(query, "duplicateOf"):
		issue["duplicateOf"] = i.closing.original.node()
	case i.closing.pull == nil:
		closed["closer"] = nil
	case t.allows("pull_requests", Read):
		closed["closer"] = i.closing.pull.node()
	default:
		closed["closer"] = nil
		answer["errors"] = []Object{{"type": "FORBIDDEN", "message": notAccessible}}
	}

	events := []Object{}
	if !i.reopenedAt.IsZero() {
		events = append(events, Object{"__typename": "ReopenedEvent", "createdAt": i.reopenedAt})
	}
	if i.closing.by != "" {
		events = append(events, closed)
	}
	issue["timelineItems"] = Object{"nodes": events}
	return answer
}

// actorNode returns nil for nobody. GraphQL gives an App's login without its "[bot]".
func (h *Hub) actorNode(login string) Object {
	if login == "" {
		return nil
	}
	return Object{"__typename": h.account(login)["type"], "login": strings.TrimSuffix(login, "[bot]")}
}

func (i *HostedIssue) node() Object {
	if i == nil {
		return nil
	}
	return Object{"number": i.Number, "repository": Object{"nameWithOwner": i.Repo.Name}}
}

func (p *Pull) node() Object {
	node := p.Issue.node()
	node["url"] = fmt.Sprint(p.Issue.Repo.url(), "/pull/", p.Issue.Number)
	node["mergeCommit"] = Object{"oid": p.merge.sha}
	return node
}
