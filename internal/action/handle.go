package action

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/report"
)

// handleIssue handles an event on an issue, or on one of its comments.
func (r *run) handleIssue(ctx context.Context) error {
	// Without a checkout the settings cost calls, so they are read only for an issue that needs them.
	if r.Checkout != nil {
		r.configure(ctx)
	}
	concernsBot := r.concernsBot()
	if !concernsBot && !r.mayChangeAWorkaround() {
		return r.reportNothing("This is no report of an inconsistent plan or result, so there is nothing to do.")
	}
	if r.Checkout == nil {
		r.configure(ctx)
	}
	if !concernsBot {
		return r.correctThoseThatCite(ctx)
	}
	i, err := r.issue(ctx, r.event.Issue.Number)
	if err != nil {
		return err
	}
	if i.gone {
		if err := r.reportNothing("The issue has been deleted or transferred."); err != nil || !r.changesAPost() {
			return err
		}
		return r.correctThoseLike(ctx, r.event.Issue)
	}
	if err := r.open(ctx, i); err != nil {
		return err
	}
	if i.timeline.belongsToApp() {
		return r.leaveToApp(ctx, i)
	}
	i.findNewCommands()
	if err := r.study(ctx, i); err != nil {
		return err
	}
	bugBefore, toldBefore := i.candidate.Bug, i.commands.Fold()
	s := r.stateWithNews(i)
	err = r.write(ctx, s)
	if errReport := r.report(ctx, s); err != nil || errReport != nil {
		return cmp.Or(err, errReport)
	}
	if r.incomplete || s.loaded.Commands.Fold() == toldBefore && !r.bearsOnOthers(i) {
		return nil
	}
	return r.passOn(ctx, i, bugBefore)
}

// match compares a text with the catalog alone.
func (t *tracker) match(number int, source report.Source) *classify.Decision {
	return classify.Match(t.catalog, classify.Filing{Repo: t.repo, Number: number}, report.Parse(source))
}

// labelNames returns the names of all the labels that the bot can give.
func (t *tracker) labelNames() settings.Names {
	labels := advice.Labels()
	for _, s := range t.catalog.Signatures() {
		for _, name := range s.Labels {
			labels = append(labels, advice.Label(name))
		}
	}
	return t.settings.LabelNames(labels)
}

// open fetches what the bot needs to write to an issue: its comments and its timeline.
func (r *run) open(ctx context.Context, i *issue) error {
	events, err := r.api.Timeline(ctx, r.name(i.Number))
	i.timeline = new(timeline)
	if err == nil && i.comments == nil {
		err = r.read(ctx, i)
	}
	if err != nil {
		return err
	}
	t := readTimeline(i.comments, events, r.settings, r.labelNames())
	if e := r.event; e.Issue.Number == i.Number && e.Action == "deleted" && e.Comment.ByWorkflow(anyMarker) {
		t.commentDeletedAt = time.Now()
	}
	i.timeline, i.Bot = t, policy.BotState{}
	var shown []advice.Advice
	for _, source := range []report.Source{r.sourceBefore(i), i.source(r.Repo)} {
		d := r.match(i.Number, source)
		d.Link(nil)
		shown = append(shown, r.settings.Advise(d))
	}
	i.Bot.Comment.Overruled = t.lostComment(shown...)
	return nil
}

// leaveToApp keeps an issue to one comment when the App is installed too. If both have posted
// at the same moment, the App's stays.
func (r *run) leaveToApp(ctx context.Context, i *issue) error {
	silenced := (&policy.Facts{Repo: policy.Repo{Settings: r.settings}}).Silenced() != ""
	for _, c := range i.timeline.ours {
		if i.timeline.appCommented && !silenced {
			if err := r.api.DeleteComment(ctx, r.name(i.Number), c.ID); err != nil {
				return err
			}
		}
	}
	return r.reportNothing(fmt.Sprintf("The Dejaplan App has written to #%d, so the Action leaves it to the App.", i.Number))
}

// write reconciles an issue, with its writes.
func (r *run) write(ctx context.Context, s *state) error {
	// With too little known, the advice may lack its link or its fix, and correcting the issue would take those back.
	original := r.issues[s.of.candidate.Bug]
	s.loaded.Repo.Paused = s.of.timeline.wrote() && (r.incomplete || original != nil && (!original.read || original.cutShort))
	err := s.reconcile(ctx)
	s.of.newCommands, s.of.commands = nil, policy.Commands{}
	for _, w := range s.made {
		r.log.say(fmt.Sprintf("#%d: %s", s.of.Number, describe(w)))
	}
	return err
}
