package action

import (
	"time"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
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
	// located is the note of a fix that the source's history suggests, if that was searched.
	located []learn.Note
	// ticked are the answers on the review issue that are about it.
	ticked []triage.PendingCommand
	// cutShort is set if the calls ran out before all was known of its fix.
	cutShort bool
	// examined is set once it has been read for the review issue. written is what the bot has written to it, if that was looked at.
	examined bool
	written  *policy.BotState
	// timeline is set only for an issue that the run may write to.
	timeline *timeline.Timeline
	// commentLost is set if the Action's comment seems to be deleted or rewritten.
	commentLost bool
	// newCommands are the comments whose commands this run is to carry out, by id. Any other command is history.
	newCommands map[int64]bool

	// decided is its latest decision, and commands are those that it took account of.
	decided  triage.Decided
	commands policy.Commands
	// errorAddedAt is when it first showed an error, by what every run sees. It is zero if it was filed with one.
	errorAddedAt time.Time
}

func (i *issue) undecided() bool { return i.decided.Decision == nil }

// bug returns the issue that stands for this one's bug, or 0 if it is undecided.
func (i *issue) bug() int {
	if i.undecided() {
		return 0
	}
	return i.decided.Bug.Original
}

func (i *issue) thread() classify.Thread {
	return classify.Thread{Number: i.Number, CreatedAt: i.CreatedAt, ClosedAt: i.ClosedTime(), Reason: classify.CloseReason(i.StateReason), Locked: i.Locked, Gone: i.gone}
}

// place returns as much of the issue as orders it among the reports.
func (i *issue) place() *classify.Candidate {
	return &classify.Candidate{Thread: i.thread(), Profile: classify.Profile{AddedAt: i.errorAddedAt}}
}

// source returns the report: the issue's text, and its author's comments.
func (i *issue) source(repo string) report.Source { return sourceOf(repo, i.Issue, i.comments...) }

func sourceOf(repo string, issue github.Issue, comments ...github.Comment) report.Source {
	source := report.Source{Repo: repo, Title: issue.Title, Body: issue.Body}
	for _, c := range comments {
		if triage.IsFollowUp(c, issue.User) {
			source.FollowUps = append(source.FollowUps, report.FollowUp{Text: c.Text(), At: c.CreatedAt})
		}
	}
	return source
}

// forgetComments has the issue's comments fetched again when it is next opened.
func (i *issue) forgetComments() { i.comments, i.written = nil, nil }

// isOpenReport reports whether the issue is open, and shows or names an error.
func (i *issue) isOpenReport() bool {
	return !i.gone && !i.thread().Closed() && !i.undecided() && i.decided.NeedsCandidates()
}
