package view

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// An Overview is what needs a maintainer, and how the bot is doing.
type Overview struct {
	Problems []admin.Problem `json:"problems"`
	// Importing has the imports that are under way, by repository. The API has them in [Status].
	Importing map[string]*admin.Import `json:"-"`
	// Review has the first of the suggestions.
	Review      Review `json:"review"`
	Regressions List   `json:"regressions"`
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

// precision adds up the scores of one signature or, for "", all.
func (v View) precision(signature string, scores []search.Score) Precision {
	var claim string
	if signature != "" {
		claim = query.Write(query.Claim, signature)
	}
	p := Precision{
		Agreed: v.figure(0, claim, "judged:agreement"), Disagreed: v.figure(0, claim, "judged:disagreement"),
		Missed: v.figure(0, claim, "judged:miss"), Unreviewed: v.figure(0, claim, "is:unreviewed"),
	}
	for _, s := range scores {
		if signature == "" || s.Signature == signature {
			p.Agreed.Count += s.Agreed
			p.Disagreed.Count += s.Disagreed
			p.Missed.Count += s.Missed
			p.Unreviewed.Count += s.Unreviewed
		}
	}
	p.Share = share(p.Agreed.Count, p.Agreed.Count+p.Disagreed.Count)
	return p
}

// Answers is how long the last 90 days' reporters waited for a comment that still stands. Only the API has it.
type Answers struct {
	Answered      Figure   `json:"answered"`
	MedianSeconds *float64 `json:"median_seconds"`
	P90Seconds    *float64 `json:"p90_seconds"`
}

const withError = "-verdict:none"

// Overview returns the overview.
func (v View) Overview(ctx context.Context) (o Overview, err error) {
	var parts errgroup.Group
	parts.Go(func() (err error) { // It takes as long as all the rest.
		o.Growing, err = v.Clusters(ctx, BugFilter{Order: ByGrowth, Growing: true}, Paging{Page: 1, PerPage: listLength})
		return err
	})
	parts.Go(func() (err error) {
		o.Review, err = v.Review(ctx, v.filter, false, Paging{Page: 1, PerPage: 3})
		return err
	})
	parts.Go(func() error { return v.addFigures(ctx, &o) })
	err = parts.Wait()
	return o, err
}

// addFigures adds all but the growing bugs and the suggestions.
func (v View) addFigures(ctx context.Context, o *Overview) error {
	err := v.count(ctx, map[*Figure]string{
		&o.Regressions.Figure: "verdict:regression is:open", &o.Mentioned.Figure: "is:mentioned verdict:none is:open",
		&o.Shipped.Figure:   "is:shipped is:open",
		&o.Approvals.Figure: "is:waiting held:approval", &o.Waiting: "is:waiting",
		&o.Coverage.Reports: withError + " since:90d", &o.Coverage.Catalogued: "has:signature since:90d", &o.Answers.Answered: "is:answered since:90d",
	})
	if err != nil {
		return err
	}
	o.Coverage.Share = share(o.Coverage.Catalogued.Count, o.Coverage.Reports.Count)

	o.Problems, err = v.problems(ctx)
	if err != nil {
		return fmt.Errorf("looking for problems: %w", err)
	}
	o.Importing, err = admin.Importing(ctx, v.db, v.shown)
	if err != nil {
		return fmt.Errorf("looking at the imports: %w", err)
	}
	o.Weeks, err = v.timeline(ctx, query.Join(v.filter, withError), v.now)
	if err != nil {
		return err
	}
	scores, err := v.all().Scores(ctx)
	if err != nil {
		return fmt.Errorf("counting the feedback: %w", err)
	}
	o.Precision = v.precision("", scores)

	seconds, err := v.all().AnswerTimes(ctx, v.now.Add(-90*day))
	if err != nil {
		return fmt.Errorf("timing the answers: %w", err)
	}
	if seconds != nil {
		o.Answers.MedianSeconds, o.Answers.P90Seconds = &seconds[0], &seconds[1]
	}
	return v.fill(ctx, &o.Shipped, &o.Regressions, &o.Approvals, &o.Mentioned)
}
