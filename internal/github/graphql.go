package github

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"
)

// This file has what only GraphQL tells.

// variables are those of all the queries.
type variables struct {
	ID     string `json:"id,omitempty"`
	Owner  string `json:"owner,omitempty"`
	Name   string `json:"name,omitempty"`
	Number int    `json:"number,omitempty"`
}

// query returns the data of a GraphQL query. With an error, it may still return part of it.
func query[Data any](ctx context.Context, c *Client, text string, v variables) (Data, error) {
	// Enterprise Server has REST under /api/v3, and GraphQL at /api/graphql.
	address := strings.TrimSuffix(c.api.BaseURL.String(), "v3/") + "graphql"
	answer, err := call[struct {
		Data   Data `json:"data"`
		Errors []struct {
			Type    string `json:"type"`
			Message string `json:"message"`
		} `json:"errors"`
	}](ctx, c, http.MethodPost, address, struct {
		Query     string    `json:"query"`
		Variables variables `json:"variables"`
	}{text, v})
	switch {
	case err != nil || len(answer.Errors) == 0:
	case answer.Errors[0].Type == "RATE_LIMITED":
		err = errors.New("GraphQL: " + answer.Errors[0].Message) // It is no refusal, so it is asked again.
	default:
		err = &Error{Status: http.StatusOK, Message: answer.Errors[0].Message}
	}
	return answer.Data, err
}

type actor struct {
	Type  string `json:"__typename"`
	Login string `json:"login"`
}

// EditedByPerson reports whether the latest edit of a comment was a person's, and not an App's.
func (c *Client) EditedByPerson(ctx context.Context, comment Comment) (bool, error) {
	data, err := query[struct {
		Node struct {
			Editor actor `json:"editor"`
		} `json:"node"`
	}](ctx, c, `query($id: ID!) { node(id: $id) { ... on IssueComment { editor { __typename } } } }`, variables{ID: comment.NodeID})
	editor := data.Node.Editor.Type
	return editor != "" && editor != "Bot", err
}

// A Closing says how an issue was closed. It is stored as JSON.
type Closing struct {
	At time.Time `json:"at"`
	By Account   `json:"by"`
	// DuplicateOf is the issue that it was closed as a duplicate of, if that is in the same repository.
	DuplicateOf int `json:"duplicate_of,omitempty"`
}

type numberedNode struct {
	Number     int `json:"number"`
	Repository struct {
		Name string `json:"nameWithOwner"`
	} `json:"repository"`
}

// numberIn returns the number, or 0 if it is one of another repository's.
func (n numberedNode) numberIn(repo string) int {
	if !strings.EqualFold(n.Repository.Name, repo) {
		return 0
	}
	return n.Number
}

const duplicateQuery = `query($owner: String!, $name: String!, $number: Int!) {
	repository(owner: $owner, name: $name) { issue(number: $number) {
		duplicateOf { number repository { nameWithOwner } }
		timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) { nodes { ... on ClosedEvent { actor { __typename login } } } } } } }`

// Closing asks how an issue that is closed as a duplicate was closed. If GitHub refuses to
// say, as an older Enterprise Server does, it has only the time.
func (c *Client) Closing(ctx context.Context, name IssueName, issue Issue) (Closing, error) {
	owner, repo, _ := strings.Cut(name.Repo, "/")
	data, err := query[struct {
		Repository struct {
			Issue struct {
				DuplicateOf numberedNode `json:"duplicateOf"`
				Timeline    struct {
					Nodes []struct {
						Actor actor `json:"actor"`
					} `json:"nodes"`
				} `json:"timelineItems"`
			} `json:"issue"`
		} `json:"repository"`
	}](ctx, c, duplicateQuery, variables{Owner: owner, Name: repo, Number: name.Number})
	closing := Closing{At: issue.ClosedTime()}
	for _, event := range data.Repository.Issue.Timeline.Nodes {
		if event.Actor.Login != "" {
			closing.By = Account{Login: event.Actor.Login, Type: event.Actor.Type}
			closing.DuplicateOf = data.Repository.Issue.DuplicateOf.numberIn(name.Repo)
		}
	}
	if Refused(err, http.StatusOK) || Missing(err) {
		return closing, nil
	}
	return closing, err
}
