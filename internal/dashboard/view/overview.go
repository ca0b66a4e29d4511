package view

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/search"
)

// An Overview is what needs a maintainer, and how the bot is doing.
type Overview struct {
	Problems    []admin.Problem `json:"problems"`
	Regressions List            `json:"regressions"`
	// Shipped are open, although their fix has been released.
	Shipped List     `json:"shipped"`
	Growing Clusters `json:"growing"`
	// Approvals wait because of approve mode. Waiting also counts those that are
	// older than the installation, or were filed in another mode.
	Approvals List   `json:"approvals"`
	Waiting   Figure `json:"waiting"`
	Mentioned List   `json:"mentioned"`

	Weeks     []Bucket  `json:"weeks"`
	Coverage  Coverage  `json:"coverage"`
	Precision Precision `json:"precision"`
	Answers   Answers   `json:"answers"`
}

// Coverage is how many of the last 90 days' reports the catalog recognised.
type Coverage struct {
	Reports    Figure   `json:"reports"`
	Catalogued Figure   `json:"catalogued"`
	Share      *float64 `json:"share"`
}

// Precision is what people made of the bot's claims. Share is of those that they
// agreed or disagreed with.
type Precision struct {
	Agreed     Figure   `json:"agreed"`
	Disagreed  Figure   `json:"disagreed"`
	Missed     Figure   `json:"missed"`
	Unreviewed Figure   `json:"unreviewed"`
	Share      *float64 `json:"share"`
}

// precision adds up scores, which are those of the reports that a query selects.
func (v View) precision(text string, scores ...search.Score) Precision {
	var sum search.Score
	for _, s := range scores {
		sum.Agreed, sum.Disagreed, sum.Missed, sum.Unreviewed = sum.Agreed+s.Agreed, sum.Disagreed+s.Disagreed, sum.Missed+s.Missed, sum.Unreviewed+s.Unreviewed
	}
	return Precision{
		v.figure(sum.Agreed, text, "judged:agreement"), v.figure(sum.Disagreed, text, "judged:disagreement"),
		v.figure(sum.Missed, text, "judged:miss"), v.figure(sum.Unreviewed, text, "is:unreviewed"), share(sum.Agreed, sum.Agreed+sum.Disagreed),
	}
}

// Answers is how long the last 90 days' reporters waited for the bot's comment.
type Answers struct {
	Answered      Figure   `json:"answered"`
	MedianSeconds *float64 `json:"median_seconds"`
	P90Seconds    *float64 `json:"p90_seconds"`
}

const (
	withError = "-verdict:none"
	answered  = "is:answered since:90d"
)

// Overview returns the overview.
func (v View) Overview(ctx context.Context) (o Overview, err error) {
	var growing errgroup.Group // It takes as long as all the rest.
	growing.Go(func() (err error) {
		o.Growing, err = v.Clusters(ctx, "", search.ByGrowth, Paging{Page: 1, PerPage: listLength}, true)
		return err
	})
	errCounts := v.count(ctx, map[*Figure]string{
		&o.Regressions.Figure: "verdict:regression is:open", &o.Mentioned.Figure: "is:mentioned verdict:none is:open",
		&o.Shipped.Figure:   "is:shipped is:open",
		&o.Approvals.Figure: "is:waiting held:approval", &o.Waiting: "is:waiting",
		&o.Coverage.Reports: withError + " since:90d", &o.Coverage.Catalogued: "has:signature since:90d", &o.Answers.Answered: answered,
	})
	o.Coverage.Share = share(o.Coverage.Catalogued.Count, o.Coverage.Reports.Count)

	var errProblems, errWeeks error
	o.Problems, errProblems = v.problems(ctx)
	o.Weeks, errWeeks = v.timeline(ctx, withError, v.now)
	scores, err := v.all().Scores(ctx)
	o.Precision = v.precision("", scores...)
	err = errors.Join(errCounts, errProblems, errWeeks, err, v.fill(ctx, &o.Shipped, &o.Regressions, &o.Approvals, &o.Mentioned), v.time(ctx, &o.Answers), growing.Wait())
	return o, err
}

func (v View) time(ctx context.Context, a *Answers) error {
	s, err := v.search(answered)
	if err != nil {
		return err
	}
	seconds, err := s.AnswerTimes(ctx)
	if seconds != nil {
		a.MedianSeconds, a.P90Seconds = &seconds[0], &seconds[1]
	}
	return err
}
