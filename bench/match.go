package main

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
)

// signatures returns a catalog for one provider, and a regular expression for each
// of its entries that finds the same error. Of every twenty entries, one matches other
// error text and two have a wildcard in the resource type.
func signatures(count int) (*catalog.Catalog, []*regexp.Regexp, error) {
	files, expressions := make([]catalog.File, count), make([]*regexp.Regexp, count)
	for bug := range count {
		resource := resourceType(bug)
		pattern, expression := fmt.Sprintf("{resource: %s, attribute: field%d, relation: letter_case}", resource, bug), resource
		if bug%20 == 1 || bug%20 == 2 {
			pattern, expression = fmt.Sprintf("{resource: google_service%d_*, attribute: field%d}", bug%90, bug), fmt.Sprintf(`google_service%d_\w+`, bug%90)
		}
		expression = fmt.Sprintf(`(?s)expanding\s+the\s+plan\s+for\s+\S*%s\..*?invalid\s+new\s+value\s+for\s+\.field%d:`, expression, bug)
		if bug%20 == 3 {
			pattern, expression = fmt.Sprintf(`{text: "setting number%d is not allowed for *"}`, bug), fmt.Sprintf(`setting\s+number%d\s+is\s+not\s+allowed\s+for\s+\S+`, bug)
		}
		expressions[bug] = regexp.MustCompile(expression)
		files[bug] = catalog.File{Path: fmt.Sprintf("bug%d.yaml", bug), Source: fmt.Sprintf(
			"title: A bug\ncanonical: %s#%d\nproviders: google\nmatch: %s\nworkaround: Wait.\nexamples: {match: %q}\n", repoName, bug+1, pattern, diagnostic(bug))}
	}
	c, err := catalog.New(files)
	return c, expressions, err
}

func match(context.Context) ([]row, error) {
	const bug = 40
	text := body(seeded(1), diagnostic(bug))
	few, _, err := signatures(100)
	if err != nil {
		return nil, fmt.Errorf("making the small catalog: %w", err)
	}
	many, expressions, err := signatures(1000)
	if err != nil {
		return nil, fmt.Errorf("making the large catalog: %w", err)
	}
	with := func(c *catalog.Catalog) func() bool {
		return func() bool {
			s := classify.Match(c, classify.Filing{Repo: repoName}, report.Parse(report.Source{Repo: repoName, Title: "It fails", Body: text})).Signature()
			return s != nil && s.ID == fmt.Sprint("bug", bug)
		}
	}
	each, err := timeEach(with(few), with(many), func() bool {
		found := 0
		for _, expression := range expressions {
			if expression.MatchString(text) {
				found++
			}
		}
		return found == 1
	})
	if err != nil {
		return nil, err
	}
	faster, slower := each[2].Seconds()/each[1].Seconds(), each[1].Seconds()/each[0].Seconds()
	return []row{
		{"One issue, 1,000 signatures", milliseconds(each[1]), "regular expressions " + milliseconds(each[2]), times(faster), "20 times faster", faster >= 20},
		{"  the same", milliseconds(each[1]), "100 signatures " + milliseconds(each[0]), times(slower), "1.5 or less", slower <= 1.5},
	}, nil
}

// timeEach returns how long each of some works takes. They take turns, and each
// reports whether it got the right answer.
func timeEach(works ...func() bool) ([]time.Duration, error) {
	samples := make([][]time.Duration, len(works))
	for range 3 * *rounds {
		for i, work := range works {
			began, runs := time.Now(), time.Duration(0)
			for ; time.Since(began) < 300*time.Millisecond; runs++ {
				if !work() {
					return nil, fmt.Errorf("contender %d gave the wrong answer", i+1)
				}
			}
			samples[i] = append(samples[i], time.Since(began)/runs)
		}
	}
	medians := make([]time.Duration, len(works))
	for i := range works {
		medians[i] = quantile(samples[i], 0.5)
	}
	return medians, nil
}
