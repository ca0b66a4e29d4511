package action

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/report"
)

// traceTime is the longest that one search of the source may take.
const traceTime = time.Minute

// trace searches the checkout for a report's error: at the reporter's version if the checkout has
// that tag, and otherwise as it is now.
func (r *run) trace(ctx context.Context, i *issue, rep report.Report) (locate.Answer, explain.Searched, error) {
	ctx, cancel := context.WithTimeout(ctx, traceTime)
	defer cancel()
	in := explain.Searched{RepoURL: github.RepoURL(i.URL), Instead: "the commit that was checked out"}
	clone, err := locate.OpenClone(ctx, r.job.CheckoutDir, "HEAD")
	if err != nil {
		return locate.Answer{}, in, err
	}
	clone, in.Tag, err = clone.AtVersionIn(ctx, rep)
	if err != nil {
		return locate.Answer{}, in, err
	}
	in.Commit = clone.Commit
	found, err := locate.Trace(ctx, clone, clone, rep)
	return found, in, err
}

// answerLocate returns the answer to "/dejaplan locate" on the event's issue.
func (r *run) answerLocate(ctx context.Context, rep report.Report) string {
	if r.job.CheckoutDir == "" {
		return "That needs the source: add a step with `actions/checkout` to the workflow, before Dejaplan's."
	}
	found, in, err := r.trace(ctx, r.issues[r.event.Issue.Number], rep)
	if err != nil {
		return explain.NoPlace(err.Error())
	}
	return explain.Places(found, in) + missingTag(rep, in)
}

// whereInSource returns the summary's section on the lines that may need the fix.
func (r *run) whereInSource(ctx context.Context, i *issue) string {
	const heading = "### Where in the source\n\n"
	rep := i.decided.Report
	found, in, err := r.trace(ctx, i, rep)
	if err != nil {
		return heading + "Not found: " + explain.Code(err.Error()) + ".\n\n"
	}
	i.noteLaterChange(found)
	paragraphs := []string{heading + explain.Places(found, in)}
	for _, note := range found.Notes {
		paragraphs = append(paragraphs, explain.Code(note)+"\n")
	}
	return strings.Join(paragraphs, "\n") + missingTag(rep, in) + "\n"
}

func missingTag(rep report.Report, in explain.Searched) string {
	version := locate.FailingVersion(rep)
	if in.Tag != "" || version == "" {
		return ""
	}
	return fmt.Sprintf("\nThe checkout has no tag for %s. With `fetch-depth: 0` it has the tags, and the history in which to look for a fix.\n", explain.Code(version))
}

// noteLaterChange keeps the fix that the history suggests, if any, for the issue's next decision.
func (i *issue) noteLaterChange(found locate.Answer) {
	if note, ok := found.SuggestedFix(github.RepoURL(i.URL), i.Number, time.Now()); ok {
		i.located = []learn.Note{note}
	}
}

// withLaterChange adds that fix to an issue's suggestions, unless the bug has a fix, or a maintainer has said that it has none.
func (i *issue) withLaterChange(suggestions []learn.Suggestion) []learn.Suggestion {
	d := i.decided
	if len(i.located) == 0 || d.Bug.Fix != nil || d.Bug.FixCommanded || !d.ReleasesApply() {
		return suggestions
	}
	later := i.located[0].Suggestion()
	if slices.ContainsFunc(suggestions, func(s learn.Suggestion) bool { return s.Command() == later.Command() }) {
		return suggestions
	}
	return append(slices.Clip(suggestions), later)
}
