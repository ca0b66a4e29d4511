package action

import (
	"cmp"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// An issue is what this run knows about one of the repository's issues.
type issue struct {
	github.Issue

	// gone is set if it was deleted or transferred, or is no issue at all.
	gone bool
	// read is set once its comments have been fetched. Until then it is decided by its text alone.
	read     bool
	comments []github.Comment
	// notes are what those say about its bug.
	notes []learn.Note
	// cutShort is set if the calls ran out before all was known of its fix.
	cutShort bool
	// timeline is set only for an issue that the run may write to.
	timeline *timeline
	// newCommands are the comments whose commands this run is to carry out, by id. Any other command is history.
	newCommands map[int64]bool

	// The rest is from the last time that it was reconciled.
	triage.Outcome
	commands  policy.Commands
	candidate classify.Candidate
	keys      []string
	reading   triage.Reading
}

func (i *issue) undecided() bool { return i.Decision == nil }

func (i *issue) thread() classify.Thread {
	return classify.Thread{Number: i.Number, CreatedAt: i.CreatedAt, ClosedAt: i.ClosedTime(), Reason: classify.CloseReason(i.StateReason), Locked: i.Locked, Gone: i.gone}
}

// source returns the report: the issue's text, and its author's comments.
func (i *issue) source(repo string) report.Source {
	source := report.Source{Repo: repo, Title: i.Title, Body: i.Body}
	for _, c := range i.comments {
		if c.User.Is(i.User) && !c.User.IsBot() {
			source.FollowUps = append(source.FollowUps, report.FollowUp{Text: c.Text(), At: c.CreatedAt})
		}
	}
	return source
}

// byAge orders issues as their reports are ordered.
func byAge(a, b *issue) int {
	reportedAt := func(i *issue) time.Time { return cmp.Or(i.candidate.Profile.AddedAt, i.CreatedAt) }
	return cmp.Or(reportedAt(a).Compare(reportedAt(b)), a.Number-b.Number)
}
