package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file says when a run waits for GitHub. Nothing will repeat a run that gives up, and the
// first comment is the only one that the reporter is told of. So a late answer beats a poor one.
const (
	// runTime is the longest that a run takes. The workflow gives its job two minutes more, for the checkout and the download.
	runTime = 18 * time.Minute
	// patience is the longest that a run waits, in all, for calls that have failed.
	patience = 8 * time.Minute
	// maxTries is for a call that fails other than by a rate limit.
	maxTries = 5

	// searchGap is between two searches. GitHub states 30 a minute, but refuses far fewer if they come at once.
	searchGap = 3 * time.Second
	// writeGap is between the issues that one run writes to.
	writeGap = time.Second
	// settleTime is how long a post that got no answer may still take to appear.
	settleTime = 30 * time.Second
)

// persist tries a call until it succeeds or is refused, or the run has no patience left. A
// write is tried again only after a rate limit, when it is known to have had no effect.
func (a *api) persist(ctx context.Context, isRead bool, try func() error) error {
	for tries := 1; ; tries++ {
		err := try()
		limit, limited := errors.AsType[*github.RateLimitError](err)
		var wait time.Duration
		switch {
		case limited:
			wait = cmp.Or(limit.Wait, time.Minute<<(tries-1))
		case isRead && isUnanswered(err) && tries < maxTries:
			wait = time.Second << tries
		default:
			return err
		}
		if !a.wait(ctx, wait) {
			return err
		}
	}
}

// isUnanswered reports whether a call was made, and GitHub has neither carried it out nor refused it.
func isUnanswered(err error) bool {
	return err != nil && !github.HadNoEffect(err) && !errors.Is(err, triage.ErrOverBudget) && !errors.Is(err, errRunSpent)
}

// wait waits for GitHub, and reports whether the run had the patience and the time for that.
func (a *api) wait(ctx context.Context, wait time.Duration) bool {
	deadline, _ := ctx.Deadline()
	if a.waited+wait > patience || time.Until(deadline) < wait {
		return false
	}
	a.waited += wait
	a.log.say(fmt.Sprintf("GitHub has failed or asked for a pause, so this run waits for %v.", wait.Round(time.Second)))
	a.sleep(wait)
	return true
}
