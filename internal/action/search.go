package action

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// wordsOf returns the words that find reports like one with a symptom: by themselves, and beside a resource type.
func wordsOf(s classify.Symptom) (summary, detail string) {
	// A report that only names an error has no class, and nearly always means the commonest.
	row := cmp.Or(s.Class, report.InconsistentResult).Info()
	if s.Vanished() { // Two classes say so, in different words.
		row.DetailWord = report.MissingState.Info().DetailWord
	}
	return row.SummaryWords, row.DetailWord
}

// subjectOf returns the rarest name that reports of one bug share: the resource type or, for a crash, the
// function. Of a method it is the receiver, since so many are called Read.
func subjectOf(s classify.Symptom) string {
	name, _, _ := strings.Cut(s.Site.Function, ".")
	return cmp.Or(strings.ToLower(name), s.Resource)
}

// searchable keeps a reporter's text from adding a qualifier or an operator to a query.
var searchable = regexp.MustCompile(`^[a-z_][a-z0-9_]{0,99}$`)

// searchAlike finds the issues that a report may repeat, in three searches at most. On most
// trackers the first returns every report. On a large one it returns the latest 100, and the
// others reach further back.
func (t *tracker) searchAlike(ctx context.Context, d *classify.Decision) error {
	symptoms := d.Profile().Symptoms
	if len(symptoms) == 0 {
		return nil
	}
	s := symptoms[0]
	summary, detail := wordsOf(s)
	all, err := t.search(ctx, summary, github.Newest)
	if t.skimming {
		return err
	}
	if subject := subjectOf(s); err == nil && searchable.MatchString(subject) {
		_, err = t.search(ctx, subject+" "+detail, github.Newest)
	}
	if leaf := s.Attribute[strings.LastIndex(s.Attribute, ".")+1:]; err == nil && all.Total > len(all.Issues) && searchable.MatchString(leaf) {
		_, err = t.search(ctx, leaf+" "+summary, github.Newest)
	}
	return err
}

// summaries returns the words that find each form of error that the settings have turned on.
func (t *tracker) summaries() (words []string) {
	for _, class := range report.Classes() {
		if slices.Contains(t.settings.Kinds(), class.Info().Kind) {
			words = append(words, class.Info().SummaryWords)
		}
	}
	return words
}

// searchActive finds the reports that were last updated, open or closed.
func (t *tracker) searchActive(ctx context.Context) error {
	for _, words := range t.summaries() {
		if _, err := t.search(ctx, words, github.RecentlyUpdated); err != nil {
			return err
		}
	}
	return nil
}

// searchOpen finds the open reports, up to 500 for each form of error.
func (t *tracker) searchOpen(ctx context.Context) error {
	const pages, perPage = 5, 100
	for _, words := range t.summaries() {
		for page, more := 1, true; more && page <= pages; page++ {
			found, err := t.searchPage(ctx, query{"is:open " + words, github.Newest, page})
			if err != nil {
				return err
			}
			more = found.Total > page*perPage
		}
	}
	return nil
}

// searchUnreleasedCommands finds the issues on which a "/dejaplan fixed" was ahead of its release, by the bot's answer.
func (t *tracker) searchUnreleasedCommands(ctx context.Context) ([]int, error) {
	return t.searchComments(ctx, triage.NotReleasedYet)
}

// searchComments returns the numbers of the issues whose comments have some terms.
func (t *tracker) searchComments(ctx context.Context, terms string) (numbers []int, err error) {
	found, err := t.search(ctx, terms+" in:comments", github.Newest)
	for _, one := range found.Issues {
		if t.issues[one.Number] != nil {
			numbers = append(numbers, one.Number)
		}
	}
	return numbers, err
}

type query struct {
	terms string
	order github.Order
	page  int
}

// search adds the first 100 issues that have some terms to the tracker.
func (t *tracker) search(ctx context.Context, terms string, order github.Order) (github.Found, error) {
	return t.searchPage(ctx, query{terms, order, 1})
}

// searchPage makes no query twice.
func (t *tracker) searchPage(ctx context.Context, q query) (github.Found, error) {
	if found, asked := t.searched[q]; asked {
		return found, nil
	}
	found, err := t.api.SearchIssues(ctx, t.repo, q.terms, q.order, q.page)
	if err == nil && found.Incomplete {
		found, err = t.api.SearchIssues(ctx, t.repo, q.terms, q.order, q.page)
	}
	if err != nil {
		return found, err
	} else if found.Incomplete {
		return found, errors.New("GitHub's search ran out of time")
	}
	t.searched[q] = found
	for _, one := range found.Issues {
		if t.issues[one.Number] == nil && one.PullRequest == nil && !isReviewIssue(one) {
			t.issues[one.Number] = &issue{Issue: one}
		}
	}
	return found, nil
}
