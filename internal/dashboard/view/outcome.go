package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Receipt names what a person has just asked for, and has one field set. It says nothing of
// the result: jobs do the work, so [View.Outcome] looks that up when the next page is shown.
type Receipt struct {
	Commanded IssueName `json:",omitzero"`
	Located   IssueName `json:",omitzero"`
	// Applied has issues' numbers by repository.
	Applied map[string][]int `json:",omitempty"`
	Retried int64            `json:",omitempty"`
}

// A FormResult says what came of a form, in sentences of Markdown.
type FormResult struct {
	Done, Queued, Stopped string
	// Field is the id of the field that has a mistake, if that is what Stopped is about,
	// and Typed is what was in it.
	Field, Typed string
}

// Outcome returns what has come of a receipt so far.
func (v View) Outcome(ctx context.Context, r Receipt) (o FormResult, err error) {
	switch {
	case r.Retried != 0:
		o, err = v.retried(ctx, r.Retried)
	case r.Located != IssueName{}:
		o, err = v.located(ctx, r.Located)
	case r.Applied != nil:
		o, err = v.applied(ctx, r.Applied)
	default:
		o, err = v.commanded(ctx, r.Commanded)
	}
	return o, unlessMissing(err) // An issue may have been deleted since.
}

func (v View) retried(ctx context.Context, jobID int64) (FormResult, error) {
	switch failed, err := v.db.Jobs().JobFailed(ctx, v.scope(), jobID); {
	case errors.Is(err, store.ErrNotFound):
		return FormResult{Done: "The job has run again, and is no longer among the failed ones."}, nil
	case err != nil:
		return FormResult{}, err
	case failed:
		return FormResult{Stopped: "The job has run again, and failed again."}, nil
	}
	return FormResult{Queued: "Queued. The job has yet to run again."}, nil
}

func (v View) applied(ctx context.Context, numbers map[string][]int) (o FormResult, err error) {
	var shown, queued int
	var delay string
	stopped := map[string][]string{}
	for repo, numbers := range numbers {
		for _, number := range numbers {
			switch p, err := v.progress(ctx, IssueName{repo, number}); {
			case err != nil:
				return o, err
			case p.queued:
				queued++
				delay = cmp.Or(p.obstacle, delay)
			case p.obstacle != "":
				stopped[p.obstacle] = append(stopped[p.obstacle], fmt.Sprintf("%s#%d", repo, number))
			default:
				shown++
			}
		}
	}
	if shown > 0 {
		o.Done = "Applied to " + english.Plural(shown, "issue", "") + " on GitHub."
	}
	if queued > 0 {
		o.Queued = "Approved, and not on GitHub yet: " + english.Plural(queued, "issue", "") + ". " + delay
	}
	for _, obstacle := range slices.Sorted(maps.Keys(stopped)) {
		o.Stopped += "Not applied in full to " + strings.Join(stopped[obstacle], ", ") + ". " + obstacle + " "
	}
	return o, nil
}

// commanded returns the outcome of the person's latest command on an issue.
func (v View) commanded(ctx context.Context, name IssueName) (FormResult, error) {
	issue, err := v.stored(ctx, name)
	if err != nil {
		return FormResult{}, err
	}
	requests, err := v.db.Requests(ctx, issue.Ref)
	if err != nil {
		return FormResult{}, fmt.Errorf("listing the requests: %w", err)
	}
	requests = slices.DeleteFunc(requests, func(r store.Request) bool { return r.Author != v.login })
	// The request is read first, or the issue could be seen as it was before a request that is done.
	p, err := v.progress(ctx, name)
	if err != nil || len(requests) == 0 {
		return FormResult{}, err
	}
	r := requests[len(requests)-1]
	c, answer := r.Command, newRequest(r).Answer
	switch {
	case r.State == store.RequestRefused:
		return FormResult{Stopped: answer, Field: fieldOf(c.Verb), Typed: argumentOf(c)}, nil
	case r.Pending() && (p.queued || p.obstacle == ""), p.queued:
		return FormResult{Queued: "Saved, and not on GitHub yet. " + p.obstacle}, nil
	case r.Pending():
		return FormResult{Stopped: "Saved, and not carried out. " + p.obstacle}, nil
	case c.Verb == command.Catalog:
		return FormResult{Done: answer}, nil
	case answer != "":
		return FormResult{Stopped: answer}, nil
	}

	done := effectOf(c)
	if c.Verb == command.Duplicate {
		done, err = v.linked(ctx, issue.Ref, c.Number)
	}
	switch {
	case p.obstacle == "" || c.Verb == command.Ignore:
		return FormResult{Done: done}, err
	case p.awaitsYes:
		return FormResult{Done: done + " Dejaplan's advice for this issue waits until you ask for it."}, err
	}
	return FormResult{Done: done, Stopped: "GitHub does not show all of the result. " + p.obstacle}, err
}

// linked says what came of naming an original, which may be a duplicate itself.
func (v View) linked(ctx context.Context, ref github.IssueRef, named int) (string, error) {
	decision, err := v.db.Decision(ctx, ref)
	if original := *cmp.Or(decision.DuplicateOf, &named); original != named {
		return fmt.Sprintf("The issue now counts as a duplicate of #%d, as #%d does.", original, named), err
	}
	return fmt.Sprintf("The issue now counts as a duplicate of #%d.", named), err
}

func argumentOf(c command.Command) string {
	if c.Number != 0 {
		return fmt.Sprint("#", c.Number)
	}
	return c.Signature + c.Text
}

func effectOf(c command.Command) string {
	const othersFollow = " The bug's other reports follow in their turn."
	switch {
	case c.Scope == command.OfBug:
		return "What maintainers said of the bug's fix and workaround is undone." + othersFollow
	case c.Verb == command.Workaround && c.Text == command.None:
		return "The bug now has no workaround, whatever Dejaplan has found." + othersFollow
	case c.Verb == command.Fixed && c.Text == command.None:
		return "The bug now counts as not fixed, whatever Dejaplan has found." + othersFollow
	}
	return map[command.Verb]string{
		command.Wrong:      "The match and the link are taken back.",
		command.Match:      "The issue now counts as a report of `" + c.Signature + "`.",
		command.Recheck:    "The issue has been read again.",
		command.Ignore:     "Dejaplan will leave this issue alone.",
		command.Reset:      "The corrections are undone.",
		command.Fixed:      "The fix is set to " + c.Text + "." + othersFollow,
		command.Workaround: "The workaround is set." + othersFollow,
	}[c.Verb]
}

// A progress is how far the writes to an issue have come. It is zero once they are made.
type progress struct {
	// queued is set if the bot is going to make them by itself. The obstacle is a
	// sentence on what delays them or, if they are not queued, on what stops them.
	queued   bool
	obstacle string
	// awaitsYes is set if all that stops them is that no maintainer has asked for them.
	awaitsYes bool
}

func (v View) progress(ctx context.Context, name IssueName) (progress, error) {
	issue, err := v.stored(ctx, name)
	if err != nil {
		return progress{}, err
	}
	p := progress{queued: len(issue.Pending) > 0}
	if issue.Hold != "" && !p.queued {
		preview, err := admin.PreviewOf(ctx, v.db, v.catalog, issue)
		if err != nil {
			return p, fmt.Errorf("previewing the issue: %w", err)
		}
		switch preview.Plan.Hold {
		case "", policy.LabelMode: // In label mode, nobody expects the comment.
		case policy.Queued:
			p.queued = true
		default:
			p.obstacle = "The reason: " + preview.Plan.Reason + "."
			p.awaitsYes = preview.Plan.Hold.Waits() && admin.Obstacle(issue.Repository) == ""
		}
	}
	if !p.queued {
		return p, nil
	}
	job, err := v.db.Jobs().LastFailure(ctx, issue.Ref)
	if err == nil && job.RetryAt == nil {
		p = progress{obstacle: "Dejaplan has given up, after " + explain.Code(job.Error) + ". [Status](/status) says what to do."}
	} else if err == nil {
		p.obstacle = "The last try ended in " + explain.Code(job.Error) + ", and Dejaplan will try again."
	}
	return p, unlessMissing(err)
}
