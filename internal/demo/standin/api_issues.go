package standin

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"
	"unicode/utf8"
)

// issueAt returns the issue or pull request whose number is in a request's path, or nil.
func (r *Repo) issueAt(req *http.Request) *HostedIssue {
	return r.ByNumber[int(PathNumber(req, "number"))]
}

func onIssue(handle func(*http.Request, *HostedIssue) Answer) RepoHandler {
	return func(r *http.Request, repo *Repo) Answer {
		issue := repo.issueAt(r)
		switch {
		case issue == nil, issue.MovedTo != nil && !repo.hub.token(r).Reaches(issue.MovedTo.Repo):
			return NotFound()
		case issue.Deleted:
			return Refusal(http.StatusGone, "This issue was deleted")
		case issue.MovedTo != nil:
			return repo.hub.moved(r, fmt.Sprintf("/repos/%s/issues/%d", issue.MovedTo.Repo.Name, issue.MovedTo.Number))
		default:
			return handle(r, issue)
		}
	}
}

func onComment(handle func(*http.Request, *HostedIssue, *Comment) Answer) RepoHandler {
	return func(r *http.Request, repo *Repo) Answer {
		id := PathNumber(r, "id")
		for _, issue := range repo.Filed {
			if c := issue.FindComment(id); c != nil && !issue.Deleted {
				return handle(r, issue, c)
			}
		}
		return NotFound()
	}
}

// Listed returns the issues and pull requests that are still in the repository, in a state: "open",
// "closed" or "all". They are oldest first.
func (r *Repo) Listed(state string) []*HostedIssue {
	issues := filter(r.Filed, func(i *HostedIssue) bool {
		return !i.Deleted && i.MovedTo == nil && (state == "all" || state == i.Status())
	})
	slices.SortStableFunc(issues, func(a, b *HostedIssue) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return issues
}

// listIssues has GitHub's defaults: open issues and pull requests, newest first.
func listIssues(r *http.Request, repo *Repo) Answer {
	query := r.URL.Query()
	since, _ := time.Parse(time.RFC3339, query.Get("since")) // Without it, that is the zero time.
	issues := repo.Listed(cmp.Or(query.Get("state"), "open"))
	issues = slices.DeleteFunc(issues, func(i *HostedIssue) bool { return i.UpdatedAt.Before(since) })
	if query.Has("creator") {
		issues = filter(issues, func(i *HostedIssue) bool { return i.Author == query.Get("creator") })
	}
	if query.Get("direction") != "asc" {
		slices.Reverse(issues)
	}
	return Page(repo.hub, r, issues, (*HostedIssue).JSON)
}

func getIssue(_ *http.Request, issue *HostedIssue) Answer { return Reply(http.StatusOK, issue.JSON()) }

// maxText is the most characters in an issue's body, or in a comment.
const maxText = 65536

func openIssue(r *http.Request, repo *Repo) Answer {
	issue, ok := Decode[struct{ Title, Body string }](r.Body)
	if !ok || issue.Title == "" || utf8.RuneCountInString(issue.Body) > maxText {
		return Invalid()
	}
	return Reply(http.StatusCreated, repo.Open(repo.hub.token(r).Login, issue.Title, issue.Body).JSON())
}

// editIssue changes only the body, since the bot must never close, reopen or relabel in this way.
func editIssue(r *http.Request, issue *HostedIssue) Answer {
	fields, ok := Decode[map[string]string](r.Body)
	if !ok || len(fields) != 1 || fields["body"] == "" || utf8.RuneCountInString(fields["body"]) > maxText {
		return Invalid()
	}
	issue.Edit(issue.Repo.hub.token(r).Login, fields["body"])
	return Reply(http.StatusOK, issue.JSON())
}

func listTimeline(r *http.Request, issue *HostedIssue) Answer {
	return Page(issue.Repo.hub, r, issue.Timeline, func(e TimelineEvent) Object {
		j := Object{"event": e.Kind, "actor": issue.Repo.hub.account(e.Actor), "created_at": e.CreatedAt}
		if e.Label != "" {
			j["label"] = labelJSON(e.Label)
		}
		return j
	})
}

func listComments(r *http.Request, issue *HostedIssue) Answer {
	return Page(issue.Repo.hub, r, issue.Comments, issue.commentJSON)
}

// writeComment reads the text of a comment, and calls write unless that must be refused.
func writeComment(r *http.Request, issue *HostedIssue, write func(by, body string) Answer) Answer {
	comment, ok := Decode[struct{ Body string }](r.Body)
	switch {
	case issue.Locked:
		return Refusal(http.StatusForbidden, "Unable to create comment because issue is locked.")
	case !ok || comment.Body == "" || utf8.RuneCountInString(comment.Body) > maxText:
		return Invalid()
	}
	return write(issue.Repo.hub.token(r).Login, comment.Body)
}

func postComment(r *http.Request, issue *HostedIssue) Answer {
	return writeComment(r, issue, func(by, body string) Answer {
		c := issue.Comment(by, body)
		return Reply(http.StatusCreated, issue.commentJSON(c))
	})
}

func editComment(r *http.Request, issue *HostedIssue, c *Comment) Answer {
	return writeComment(r, issue, func(by, body string) Answer {
		issue.EditComment(by, c, body)
		return Reply(http.StatusOK, issue.commentJSON(*c))
	})
}

func deleteComment(r *http.Request, issue *HostedIssue, c *Comment) Answer {
	issue.DeleteComment(issue.Repo.hub.token(r).Login, *c)
	return NoContent()
}

func react(r *http.Request, _ *HostedIssue, c *Comment) Answer {
	reaction, ok := Decode[struct{ Content string }](r.Body)
	if !ok || !slices.Contains([]string{"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}, reaction.Content) {
		return Invalid()
	}
	c.Reaction = reaction.Content
	return Reply(http.StatusCreated, Object{"content": c.Reaction})
}

func addLabels(r *http.Request, issue *HostedIssue) Answer {
	body, ok := Decode[struct{ Labels []string }](r.Body)
	unfit := func(name string) bool { return name == "" || utf8.RuneCountInString(name) > 50 }
	if !ok || len(body.Labels) == 0 || slices.ContainsFunc(body.Labels, unfit) {
		return Invalid()
	}
	for _, name := range body.Labels {
		issue.AddLabel(issue.Repo.hub.token(r).Login, name)
	}
	return Reply(http.StatusOK, listOf(issue.Labels, labelJSON))
}

func removeLabel(r *http.Request, issue *HostedIssue) Answer {
	if !issue.RemoveLabel(issue.Repo.hub.token(r).Login, r.PathValue("name")) {
		return Refusal(http.StatusNotFound, "Label does not exist")
	}
	return Reply(http.StatusOK, listOf(issue.Labels, labelJSON))
}
