package github

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"
)

// This file has what only GraphQL tells.

// variables are a query's, by name.
type variables map[string]any

// query returns the data of a GraphQL query. With an error, it may still return part of it.
func query[Data any](ctx context.Context, c *Client, text string, v variables) (data Data, err error) {
	err = c.attempt(ctx, true, func() error {
		data, err = queryOnce[Data](ctx, c, text, v)
		return err
	})
	return data, err
}

// queryIssue returns some fields of an issue.
func queryIssue[Fields any](ctx context.Context, c *Client, name IssueName, fields string) (Fields, error) {
	owner, repo, _ := strings.Cut(name.Repo, "/")
	text := `query($owner: String!, $name: String!, $number: Int!) { repository(owner: $owner, name: $name) { issue(number: $number) { ` + fields + ` } } }`
	data, err := query[struct {
		Repository struct {
			Issue Fields `json:"issue"`
		} `json:"repository"`
	}](ctx, c, text, variables{"owner": owner, "name": repo, "number": name.Number})
	return data.Repository.Issue, err
}

func queryOnce[Data any](ctx context.Context, c *Client, text string, v variables) (none Data, _ error) {
	body, _, err := c.doOnce(ctx, http.MethodPost, c.graphQLURL, map[string]any{"query": text, "variables": v})
	if err != nil {
		return none, err
	}
	answer, err := decodeAnswer[struct {
		Data   Data `json:"data"`
		Errors []struct {
			Type       string `json:"type"`
			Message    string `json:"message"`
			Extensions struct {
				Code string `json:"code"`
			} `json:"extensions"`
		} `json:"errors"`
	}](body)
	for _, e := range answer.Errors {
		if strings.HasPrefix(e.Type, "RATE_LIMIT") {
			return answer.Data, &RateLimitError{OfGraphQL: true}
		}
		// The last is what an older Enterprise Server says of a field that it lacks.
		if e.Type != "NOT_FOUND" && e.Type != "FORBIDDEN" && e.Extensions.Code == "" {
			return answer.Data, errors.New("GraphQL: " + e.Message) // It is no refusal, so it is asked again.
		}
		err = &Error{Status: http.StatusOK, Message: e.Message}
	}
	return answer.Data, err
}

type actor struct {
	Type  string `json:"__typename"`
	Login string `json:"login"`
}

// account returns the actor under the login that the REST API gives it.
func (a actor) account() Account {
	account := Account{Login: a.Login, Type: a.Type}
	if account.IsBot() {
		account.Login += "[bot]"
	}
	return account
}

// DeletedAt returns when one of an account's comments on an issue last was, or the zero time.
func (c *Client) DeletedAt(ctx context.Context, name IssueName, login string) (at time.Time, _ error) {
	issue, err := queryIssue[struct {
		Timeline struct {
			Nodes []struct {
				CreatedAt time.Time `json:"createdAt"`
				Author    actor     `json:"deletedCommentAuthor"`
			} `json:"nodes"`
		} `json:"timelineItems"`
	}](ctx, c, name, `timelineItems(last: 100, itemTypes: [COMMENT_DELETED_EVENT]) { nodes {
		... on CommentDeletedEvent { createdAt deletedCommentAuthor { __typename login } } } }`)
	for _, event := range issue.Timeline.Nodes {
		if event.Author.account().Login == login {
			at = event.CreatedAt
		}
	}
	return at, err
}

// EditedByPerson reports whether the latest edit of a comment was a person's, and not an App's.
func (c *Client) EditedByPerson(ctx context.Context, comment Comment) (bool, error) {
	data, err := query[struct {
		Node struct {
			Editor actor `json:"editor"`
		} `json:"node"`
	}](ctx, c, `query($id: ID!) { node(id: $id) { ... on IssueComment { editor { __typename } } } }`, variables{"id": comment.NodeID})
	editor := data.Node.Editor.Type
	return editor != "" && editor != "Bot", err
}

// lastEditedAt returns when an issue's opening post was last edited, or the zero time.
func (c *Client) lastEditedAt(ctx context.Context, name IssueName) (time.Time, error) {
	issue, err := queryIssue[struct {
		LastEditedAt time.Time `json:"lastEditedAt"`
	}](ctx, c, name, "lastEditedAt")
	return issue.LastEditedAt, err
}

// A Revision is an issue's body as one edit left it.
type Revision struct {
	ID   string
	At   time.Time
	By   Account
	Body string
}

// Revisions returns the last 100 that GitHub keeps of an issue's body, oldest first. There are none
// until it is edited. One that someone has deleted from the history has no Body.
func (c *Client) Revisions(ctx context.Context, name IssueName) (revisions []Revision, _ error) {
	issue, err := queryIssue[struct {
		Edits struct {
			Nodes []struct {
				ID       string    `json:"id"`
				EditedAt time.Time `json:"editedAt"`
				Editor   actor     `json:"editor"`
				// In spite of its name, this is the whole text.
				Diff string `json:"diff"`
			} `json:"nodes"`
		} `json:"userContentEdits"`
	}](ctx, c, name, `userContentEdits(first: 100) { nodes { id editedAt editor { __typename login } diff } }`)
	for _, edit := range slices.Backward(issue.Edits.Nodes) { // GitHub lists the newest first.
		revisions = append(revisions, Revision{edit.ID, edit.EditedAt, edit.Editor.account(), edit.Diff})
	}
	return revisions, err
}

// A Closing says how an issue was closed. Whatever is in another repository is left out.
type Closing struct {
	By Account
	// ReopenedAt is when it was reopened before that, if it was.
	ReopenedAt  time.Time
	DuplicateOf int
	// Commit closed it, by itself or as the merge of Pull. URL is that of either.
	Pull        int
	Commit, URL string
}

// A node is an issue, a pull request or a commit.
type node struct {
	Number      int    `json:"number"`
	Commit      string `json:"oid"`
	URL         string `json:"url"`
	MergeCommit struct {
		ID string `json:"oid"`
	} `json:"mergeCommit"`
	Repository struct {
		Name string `json:"nameWithOwner"`
	} `json:"repository"`
}

func (n node) in(repo string) node {
	if !strings.EqualFold(n.Repository.Name, repo) {
		return node{}
	}
	return n
}

// Closing asks how an issue was closed. An older Enterprise Server refuses a query that
// asks for a duplicate's original, so that is asked only of a duplicate.
func (c *Client) Closing(ctx context.Context, name IssueName, asDuplicate bool) (closing Closing, err error) {
	const where = ` repository { nameWithOwner } `
	original, closer := "", `closer { ... on PullRequest { number url mergeCommit { oid }`+where+`} ... on Commit { oid url`+where+`} }`
	if asDuplicate {
		original, closer = `duplicateOf { number`+where+`}`, ""
	}
	issue, err := queryIssue[struct {
		DuplicateOf node `json:"duplicateOf"`
		Timeline    struct {
			Nodes []struct {
				Type      string    `json:"__typename"`
				CreatedAt time.Time `json:"createdAt"`
				Actor     actor     `json:"actor"`
				Closer    node      `json:"closer"`
			} `json:"nodes"`
		} `json:"timelineItems"`
	}](ctx, c, name, original+` timelineItems(last: 2, itemTypes: [CLOSED_EVENT, REOPENED_EVENT]) { nodes { __typename
		... on ReopenedEvent { createdAt } ... on ClosedEvent { actor { __typename login } `+closer+` } } }`)
	for _, event := range issue.Timeline.Nodes {
		if event.Type == "ReopenedEvent" {
			closing = Closing{ReopenedAt: event.CreatedAt}
			continue
		}
		closer := event.Closer.in(name.Repo)
		closing.By = Account{Login: event.Actor.Login, Type: event.Actor.Type}
		closing.DuplicateOf = issue.DuplicateOf.in(name.Repo).Number
		closing.Pull = closer.Number
		closing.Commit = cmp.Or(closer.MergeCommit.ID, closer.Commit)
		closing.URL = closer.URL
	}
	return closing, err
}
