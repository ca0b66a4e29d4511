package action

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file corrects the reports that an event on another issue, or a release, bears on.

// MaxCorrected is the most such reports that one run writes to.
const MaxCorrected = 20

// callsForCorrecting is how many calls one run spends on them, those that need nothing included.
// A release can start three runs, which must fit in one hour's calls.
const callsForCorrecting = 250

// bearsOnOthers reports whether the event can have changed what other reports should be told,
// other than by a command.
func (r *run) bearsOnOthers(i *issue) bool {
	switch e := r.event; {
	case e.Action == "reopened", recent(i.ClosedTime()):
		return true // A closing often comes with a comment and some labels, whose runs can cancel its own.
	case r.changesAnAcceptedPost(), e.Name == github.IssuesEvent && r.mayChangeAWorkaround():
		return true
	case e.Name == github.IssuesEvent:
		return e.Action == "edited" && !slices.Equal(r.match(i.Number, r.sourceBefore(i)).Keys(), r.match(i.Number, i.source(r.repo)).Keys())
	case e.Action == "created":
		known := i.decided.Bug
		return known.Workaround != nil && known.Workaround.URL == e.Comment.URL || known.Fix != nil && known.Fix.Evidence == e.Comment.URL || known.Doubt == e.Comment.URL
	default:
		return r.saysAnything(e.Comment) || r.saysAnything(e.CommentBefore)
	}
}

func (r *run) saysAnything(c github.Comment) bool {
	return len(command.Parse(c.Body, r.repo))+len(triage.NotesIn(c, r.name(r.event.Issue.Number))) > 0
}

// changesAPost reports whether the event is the edit or the deletion of a comment, or of an issue.
func (r *run) changesAPost() bool {
	return r.event.Issue.PullRequest == nil && (r.event.Action == "edited" || r.event.Action == "deleted")
}

// mayChangeAWorkaround reports, from the payload alone, whether the event may change a post that a
// maintainer accepted from any issue. Issues are edited too often to spend a search on each, so an
// opening post counts only if it read like a workaround.
func (r *run) mayChangeAWorkaround() bool {
	if r.event.Name == github.CommentEvent {
		return r.changesAPost() && !r.event.Comment.User.IsBot()
	}
	return r.changesAPost() && slices.ContainsFunc(learn.Post{Markdown: r.event.Before.Body, Note: learn.Note{Opening: true}}.Notes(), learn.Note.IsWorkaround)
}

// changesAnAcceptedPost reports whether the event changes a post that a command on any issue that was read names.
func (r *run) changesAnAcceptedPost() bool {
	if !r.changesAPost() {
		return false
	}
	changed := learn.PostID{Issue: r.event.Issue.Number, Comment: r.event.Comment.ID}
	for _, i := range r.issues {
		for _, p := range i.givenEarlier(r.repo) {
			if slices.ContainsFunc(p.Commands, func(c command.Command) bool { return c.Post == changed }) {
				return true
			}
		}
	}
	return false
}

// naming returns the numbers of the issues whose comments name an issue. Only a changed post can
// call for a write to a closed one.
func (r *run) naming(ctx context.Context, number int) ([]int, error) {
	if r.changesAPost() {
		return r.searchComments(ctx, fmt.Sprint(number))
	}
	return r.searchComments(ctx, fmt.Sprint("is:open ", number))
}

// correctThoseThatCite corrects the reports that are sent to the event's issue, which is no report itself.
func (r *run) correctThoseThatCite(ctx context.Context) error {
	naming, err := r.naming(ctx, r.event.Issue.Number)
	if err != nil {
		r.giveUp(err)
	}
	if err := r.reportNothing("This is no report of an error that Dejaplan knows, but reports may be sent to a workaround on it."); err != nil {
		return err
	}
	return r.correct(ctx, r.inOrder(func(i *issue) bool { return slices.Contains(naming, i.Number) }))
}

// correctThoseLike corrects the reports that a deleted one may have been the original of, or have given a workaround.
func (r *run) correctThoseLike(ctx context.Context, deleted github.Issue) error {
	d := r.match(deleted.Number, sourceOf(r.repo, deleted))
	err := r.searchAlike(ctx, d)
	if err == nil {
		err = r.decideAll(ctx, r.inOrder((*issue).undecided))
	}
	if err != nil {
		r.giveUp(err)
		return nil
	}
	keys := d.Keys()
	return r.correct(ctx, r.inOrder(func(i *issue) bool {
		return slices.ContainsFunc(i.decided.Keys(), func(key string) bool { return slices.Contains(keys, key) })
	}))
}

// updateOtherReports corrects the other reports of an issue's bug, and of the bug that it belonged to before.
func (r *run) updateOtherReports(ctx context.Context, i *issue, bugBefore int) error {
	// A report that only a maintainer's word links to it is found by the bot's comment there.
	naming, err := r.naming(ctx, bugBefore)
	if err == nil {
		err = r.decideUntilStable(ctx, i)
	}
	if err != nil {
		r.giveUp(err)
		return nil
	}
	reports := r.inOrder(func(other *issue) bool {
		return other != i && (slices.Contains(naming, other.Number) || other.bug() == bugBefore || other.bug() == i.bug())
	})
	// A command for the whole bug comes back to this issue by way of its original.
	if i.bug() != i.Number && !i.thread().Closed() && slices.ContainsFunc(i.decided.Notes, learn.Note.IsCommand) {
		i.Issue, err = r.api.Issue(ctx, r.name(i.Number))
		if err != nil {
			return err
		}
		i.comments, reports = nil, slices.Insert(reports, 0, i)
	}
	return r.correct(ctx, reports)
}

// correct reconciles some reports, as far as one run may. None of them gets a first write, so this
// does not race with that report's own run to post its comment.
func (r *run) correct(ctx context.Context, reports []*issue) error {
	reports = r.correctable(reports)
	most, spent := r.mostCorrected(), r.api.budget(callsForCorrecting)
	for n, i := range reports {
		if most == 0 || spent() {
			r.log.warn(fmt.Sprintf("This bears on %d reports, and this run has got through %d. The next run goes on from there; re-run this job to have that now.", len(reports), n))
			break
		}
		s, err := r.correctOne(ctx, i, policy.Approval{})
		if err != nil || r.incomplete {
			return err
		}
		if len(s.made) > 0 {
			most--
		}
	}
	return nil
}

func (r *run) mostCorrected() int {
	return min(MaxCorrected, cmp.Or(r.settings.HourlyCap, MaxCorrected))
}

// correctable returns those of some reports that the Action may have written to and may write to again, the open ones first.
func (r *run) correctable(reports []*issue) []*issue {
	labels := timeline.LabelNames(r.settings, r.catalog)
	unlabelled := slices.ContainsFunc(advice.Labels(), func(l advice.Label) bool { return r.settings.GivesForError(l) && r.settings.LabelName(l) == "" })
	reports = slices.DeleteFunc(reports, func(i *issue) bool {
		// Where the bot has written, it has left a label, unless the settings have turned that off.
		mayHaveWritten := labels.HasAny(i.LabelNames()...) || unlabelled && !i.HasNoComments()
		return i.gone || i.thread().Closed() && !r.changesAPost() || !mayHaveWritten
	})
	return putLast(reports, func(i *issue) bool { return i.thread().Closed() })
}

// putLast moves the issues that pass a test to the end, and keeps their order otherwise.
func putLast(issues []*issue, goesLast func(*issue) bool) []*issue {
	last := slices.DeleteFunc(slices.Clone(issues), func(i *issue) bool { return !goesLast(i) })
	return append(slices.DeleteFunc(issues, goesLast), last...)
}

// correctOne reconciles a report other than the event's. Only with an approval can that be a first write.
func (r *run) correctOne(ctx context.Context, i *issue, approval policy.Approval) (*state, error) {
	r.api.calls = 0
	if err := r.open(ctx, i); err != nil {
		return nil, err
	}
	if i.timeline.BelongsToApp() || !i.timeline.Wrote() && approval.Digest == "" {
		return &state{}, nil
	}
	if err := r.loadAndDecide(ctx, i); err != nil || r.incomplete {
		return &state{knewTooLittle: true}, err
	}
	s := r.stateOf(i)
	s.snapshot.Applied = approval
	if r.forRelease && awaitedRelease(i) {
		s.snapshot.Grants.AwaitsFixOf = i.bug()
	}
	if err := cmp.Or(r.write(ctx, s), r.reportOther(s)); err != nil {
		return nil, err
	}
	if len(s.made) > 0 {
		r.api.sleep(writeGap)
	}
	return s, nil
}
