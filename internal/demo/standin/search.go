package standin

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var word = regexp.MustCompile(`\w+`)

// search finds issues that have all of some whole words, in any letter case. It has GitHub's limits
// on a query. The bot needs no operator or phrase, so a query that has one is refused here.
func (h *Hub) search(r *http.Request) answer {
	t, known := h.tokens[bearer(r)]
	if !known {
		return refuse(http.StatusUnauthorized, "Bad credentials")
	}
	query := r.URL.Query()
	var (
		repo  *Repo
		words []string
	)
	terms := strings.Fields(query.Get("q"))
	for _, term := range terms {
		switch name, isRepo := strings.CutPrefix(term, "repo:"); {
		case isRepo:
			repo, _ = h.repo(name)
		case term == "is:issue", term == "is:open", term == "in:comments":
		case word.FindString(term) != term, term == "AND", term == "OR", term == "NOT":
			return invalid()
		default:
			words = append(words, strings.ToLower(term))
		}
	}
	if repo == nil || !t.reaches(repo) || !slices.Contains(terms, "is:issue") || len(query.Get("q")) > 256 {
		return invalid()
	}
	found := slices.DeleteFunc(slices.Clone(repo.filed), func(i *Issue) bool {
		hidden := i.deleted || i.movedTo != nil || i.changes != nil || slices.Contains(terms, "is:open") && !i.state.ClosedAt.IsZero()
		return hidden || !i.hasWords(words, slices.Contains(terms, "in:comments"))
	})
	slices.SortStableFunc(found, func(a, b *Issue) int {
		if query.Get("sort") == "updated" {
			return a.state.UpdatedAt.Compare(b.state.UpdatedAt)
		}
		return a.state.CreatedAt.Compare(b.state.CreatedAt)
	})
	slices.Reverse(found)

	size, _ := strconv.Atoi(query.Get("per_page"))
	results := searchJSON{Total: len(found), Items: []issueJSON{}}
	for _, issue := range found[:min(len(found), max(size, 30), 100)] {
		results.Items = append(results.Items, issue.json())
	}
	return reply(http.StatusOK, results)
}

type searchJSON struct {
	Total      int         `json:"total_count"`
	Incomplete bool        `json:"incomplete_results"`
	Items      []issueJSON `json:"items"`
}

func (i *Issue) hasWords(words []string, onlyComments bool) bool {
	var text strings.Builder
	if !onlyComments {
		text.WriteString(i.state.Title + "\n" + i.state.Body)
	}
	for _, c := range i.state.Comments {
		text.WriteString("\n" + c.Body)
	}
	has := strings.FieldsFunc(strings.ToLower(text.String()), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return !slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(has, w) })
}
