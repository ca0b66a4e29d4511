package fakehub

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

var word = regexp.MustCompile(`^\w+$`)

// search finds issues that have all of some whole words, in any letter case. It has GitHub's limits
// on a query. The bot needs no operator or phrase, so a query that has one is refused here.
func (h *Hub) search(r *http.Request, t standin.Token) standin.Answer {
	query := r.URL.Query()
	terms := strings.Fields(query.Get("q"))
	state := "all"
	var repo *standin.Repo
	var words []string
	var author string
	for _, term := range terms {
		name, isRepo := strings.CutPrefix(term, "repo:")
		switch {
		case isRepo:
			repo = h.Hub.Repo(name)
		case term == "author:app/github-actions":
			author = WorkflowLogin
		case term == "is:open":
			state = "open"
		case term == "is:issue", term == "in:comments", term == "in:body":
		case !word.MatchString(term), term == "AND", term == "OR", term == "NOT":
			return standin.Invalid()
		default:
			words = append(words, strings.ToLower(term))
		}
	}
	if !t.Reaches(repo) || !slices.Contains(terms, "is:issue") || len(query.Get("q")) > 256 {
		return standin.Invalid()
	}
	found := slices.DeleteFunc(repo.Listed(state), func(i *standin.HostedIssue) bool {
		return i.Pull != nil || author != "" && i.Author != author || !hasWords(i.State, words, terms)
	})
	if query.Get("sort") == "updated" {
		slices.SortStableFunc(found, func(a, b *standin.HostedIssue) int { return a.UpdatedAt.Compare(b.UpdatedAt) })
	}
	slices.Reverse(found)

	size, _ := strconv.Atoi(query.Get("per_page"))
	size = min(max(size, 30), 100)
	page, _ := strconv.Atoi(query.Get("page"))
	rest := found[min(len(found), max(page-1, 0)*size):]
	items := []standin.Object{}
	for _, issue := range rest[:min(len(rest), size)] {
		items = append(items, issue.JSON())
	}
	return standin.Reply(http.StatusOK, standin.Object{"total_count": len(found), "incomplete_results": false, "items": items})
}

func hasWords(issue State, words, terms []string) bool {
	var text strings.Builder
	if slices.Contains(terms, "in:body") {
		issue.Title, issue.Comments = "", nil
	}
	if !slices.Contains(terms, "in:comments") {
		text.WriteString(issue.Title + "\n" + issue.Body)
	}
	for _, c := range issue.Comments {
		text.WriteString("\n" + c.Body)
	}
	has := strings.FieldsFunc(strings.ToLower(text.String()), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return !slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(has, w) })
}
