package standin

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"
)

func onIssue(handle func(*http.Request, *Issue) answer) func(*http.Request, *Repo) answer {
	return func(r *http.Request, repo *Repo) answer {
		number, _ := strconv.Atoi(r.PathValue("number"))
		switch issue := repo.issues[number]; {
		case issue == nil, issue.movedTo != nil && !repo.hub.tokens[bearer(r)].reaches(issue.movedTo.repo):
			return notFound()
		case issue.deleted:
			return refuse(http.StatusGone, "This issue was deleted")
		case issue.movedTo != nil:
			return redirect(r, fmt.Sprintf("%s/repos/%s/issues/%d", repo.hub.APIURL, issue.movedTo.repo.name, issue.movedTo.Number))
		default:
			return handle(r, issue)
		}
	}
}

func onComment(handle func(r *http.Request, issue *Issue, at int) answer) func(*http.Request, *Repo) answer {
	return func(r *http.Request, repo *Repo) answer {
		id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64)
		for _, issue := range repo.issues {
			if at := issue.commentIndex(id); at >= 0 && !issue.deleted {
				return handle(r, issue, at)
			}
		}
		return notFound()
	}
}

// listIssues has GitHub's defaults: open issues and pull requests, newest first.
func (h *Hub) listIssues(r *http.Request, repo *Repo) answer {
	query := r.URL.Query()
	state := cmp.Or(query.Get("state"), "open")
	since, _ := time.Parse(time.RFC3339, query.Get("since")) // Without it, that is the zero time.
	issues := slices.DeleteFunc(slices.Clone(repo.filed), func(i *Issue) bool {
		return i.deleted || i.state.UpdatedAt.Before(since) || i.movedTo != nil || state != "all" && i.state.ClosedAt.IsZero() != (state == "open")
	})
	slices.SortStableFunc(issues, func(a, b *Issue) int { return a.state.CreatedAt.Compare(b.state.CreatedAt) })
	if query.Get("direction") != "asc" {
		slices.Reverse(issues)
	}
	return page(h, r, issues, (*Issue).json)
}

func react(r *http.Request, issue *Issue, at int) answer {
	body, ok := decode[struct {
		Content string `json:"content"`
	}](r)
	if !ok || !slices.Contains([]string{"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}, body.Content) {
		return invalid()
	}
	issue.state.Comments[at].Reaction = body.Content
	return reply(http.StatusCreated, body)
}

func getIssue(_ *http.Request, issue *Issue) answer { return reply(http.StatusOK, issue.json()) }

func (h *Hub) listComments(r *http.Request, issue *Issue) answer {
	return page(h, r, issue.state.Comments, issue.commentJSON)
}

// commentBody reads the text of a comment that may be written to an issue.
func commentBody(r *http.Request, issue *Issue) (body string, refusal *answer) {
	comment, ok := decode[struct {
		Body string `json:"body"`
	}](r)
	switch {
	case issue.state.Locked:
		return "", new(refuse(http.StatusForbidden, "Unable to create comment because issue is locked."))
	case !ok || comment.Body == "" || utf8.RuneCountInString(comment.Body) > 65536:
		return "", new(invalid())
	}
	return comment.Body, nil
}

func postComment(r *http.Request, issue *Issue) answer {
	body, refusal := commentBody(r, issue)
	if refusal != nil {
		return *refusal
	}
	return reply(http.StatusCreated, issue.commentJSON(issue.addComment(issue.repo.hub.caller(r), body)))
}

func editComment(r *http.Request, issue *Issue, at int) answer {
	body, refusal := commentBody(r, issue)
	if refusal != nil {
		return *refusal
	}
	return reply(http.StatusOK, issue.commentJSON(issue.editComment(issue.repo.hub.caller(r), at, body)))
}

func deleteComment(r *http.Request, issue *Issue, at int) answer {
	issue.deleteComment(issue.repo.hub.caller(r), at)
	return answer{http.StatusNoContent, http.Header{}, nil}
}

func addLabels(r *http.Request, issue *Issue) answer {
	body, ok := decode[struct {
		Labels []string `json:"labels"`
	}](r)
	if !ok || len(body.Labels) == 0 || slices.ContainsFunc(body.Labels, func(name string) bool { return name == "" || utf8.RuneCountInString(name) > 50 }) {
		return invalid()
	}
	for _, name := range body.Labels {
		issue.addLabel(issue.repo.hub.caller(r), name)
	}
	return reply(http.StatusOK, issue.labelsJSON())
}

func removeLabel(r *http.Request, issue *Issue) answer {
	if !issue.removeLabel(issue.repo.hub.caller(r), r.PathValue("name")) {
		return refuse(http.StatusNotFound, "Label does not exist")
	}
	return reply(http.StatusOK, issue.labelsJSON())
}
