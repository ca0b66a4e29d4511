package ingest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// comment reports whether a comment's event calls for work on its issue.
func (r recording) comment(ctx context.Context) (recheck bool, err error) {
	comments := []github.Comment{r.Comment}
	if err := r.app.Attribute(ctx, comments); err != nil {
		return false, fmt.Errorf("asking for the App's own name: %w", err)
	}
	r.Comment = comments[0]
	issue := store.StoredIssue{Ref: r.ref(), Snapshot: triage.Snapshot{Author: r.Issue.User, Source: report.Source{Repo: r.Repository.FullName}}}
	stored, err := r.readComments(ctx, r.tx, issue, r.Comment)
	if err != nil {
		return false, err
	}
	stored[0].Deleted = r.Action == "deleted"
	changed, err := r.tx.SaveComments(ctx, issue.Ref, store.Arrival{Latest: r.Action == "edited"}, stored...)
	if err != nil {
		return false, err
	}

	recheck = changed || triage.IsFollowUp(r.Comment, issue.Author)
	switch {
	case r.wrote(r.Comment, advice.NoticeMarker):
		return r.ownNotice(ctx)
	case r.Comment.WrittenBy(r.app.ID), r.Comment.ByWorkflow(advice.Marker), r.Action == "edited" && r.Comment.User.Login == github.WorkflowLogin:
		return r.ownComment(ctx)
	case r.Action != "created":
		return recheck, nil
	}
	found, err := addCommands(ctx, r.tx, issue, r.Comment)
	return recheck || found, err
}

// addCommands records the commands in a new comment, and reports whether it has any.
func addCommands(ctx context.Context, db store.DB, issue store.StoredIssue, c github.Comment) (found bool, err error) {
	p, found := triage.CommandsIn(c, issue.Source.Repo)
	if !found {
		return false, nil
	}
	if err := db.AddPendingCommand(ctx, issue.Ref, p); err != nil {
		return false, fmt.Errorf("saving a command: %w", err)
	}
	return true, nil
}

// ownNotice records that the issue has had its release notice, even if a person deletes that before the
// next look. It asks for a look if this one is not on record, since it may be a second.
func (r recording) ownNotice(ctx context.Context) (recheck bool, err error) {
	issue, err := r.tx.Issue(ctx, r.ref())
	if err != nil {
		return false, fmt.Errorf("loading the issue: %w", err)
	}
	unknown := r.Action == "created" && issue.Bot.Notice.ID != r.Comment.ID
	return unknown, step.Wrap("recording the release notice", r.tx.SetNoticed(ctx, r.ref()))
}

// ownComment notices a comment of the bot's that the record lacks, and a person's
// deleting or rewriting the one that it has.
func (r recording) ownComment(ctx context.Context) (recheck bool, err error) {
	issue, err := r.tx.Issue(ctx, r.ref())
	if err != nil {
		return false, fmt.Errorf("loading the issue: %w", err)
	}
	known := issue.Bot.Comment.ID
	switch {
	case r.Action == "created":
		return r.wrote(r.Comment, advice.Marker) && known != r.Comment.ID, nil
	case r.Sender.IsBot() || r.Action != "edited" && r.Action != "deleted":
		return false, nil
	// With no id on record, it may be a comment whose post was never confirmed.
	case known != r.Comment.ID && (known != 0 || len(r.written([]github.Comment{r.Comment}, advice.Marker)) == 0):
		return false, nil
	case r.Action == "deleted":
		if err := r.disagree(ctx, issue, "deleted the comment"); err != nil {
			return false, err
		}
	}
	return true, step.Wrap("recording that the comment is overruled", r.tx.OverruleComment(ctx, r.ref()))
}

// wrote reports whether the App wrote a comment with a marker. Anyone can type one, so it goes by the author too.
func (in *Ingester) wrote(c github.Comment, marker string) bool {
	return c.WrittenBy(in.app.ID) && strings.Contains(c.Body, marker)
}

// readComments returns what to store of some comments. The author's count as part of the report. Of
// anyone else's, it keeps any error that it shows, and a row that lets the sweep see from their count
// that none was missed. Any comment can have notes on what it says about the bug. Its text is kept only if
// a maintainer may be asked whether it gives a fix or a workaround.
func (in *Ingester) readComments(ctx context.Context, db store.DB, issue store.StoredIssue, comments ...github.Comment) ([]store.Comment, error) {
	sieve, err := in.sieveOf(ctx, db, issue.Ref.RepositoryID)
	if err != nil {
		return nil, err
	}
	name := github.IssueName{Repo: issue.Source.Repo, Number: issue.Ref.Number}
	stored := make([]store.Comment, len(comments))
	for i, c := range comments {
		s := store.Comment{ID: c.ID, Author: c.User.Login, CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt, Digest: zeronull.Text(policy.Digest(c.Text()))}
		if !c.WrittenBy(in.app.ID) {
			s.Notes = triage.NotesIn(c, name)
		}
		if slices.ContainsFunc(s.Notes, learn.Note.CanSuggest) {
			s.NotedText = c.Text()
		}
		p, _ := triage.CommandsIn(c, name.Repo)
		for _, given := range p.Commands {
			if given.Verb == command.Workaround {
				s.Workaround = &given
			}
		}
		if triage.IsFollowUp(c, issue.Author) {
			s.Body = c.Text()
		} else if !c.User.IsBot() {
			s.Occurrence = sieve.occurrenceIn(c.Text())
		}
		stored[i] = s
	}
	return stored, nil
}

// occurrenceIn returns the decision on a comment by itself, or nil if it shows no error.
func (s sieve) occurrenceIn(text string) *explain.Record {
	d := s.match(0, report.Parse(report.Source{Repo: s.repo.Name, Body: text}))
	if !d.Verdict.IsReport() {
		return nil
	}
	return new(explain.NewRecord(d, advice.Advice{}))
}
