package triage

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// A Run is one reconciling of one issue.
type Run struct {
	State   State
	GitHub  GitHub
	Catalog *catalog.Catalog
	Clock   func() time.Time
	// Settle is how long a post that got no answer may still take to land.
	Settle time.Duration
	// KnownLabels remembers, from run to run, which labels the repositories have.
	KnownLabels *sync.Map
	// Reading, if it is set, spares a later run on the same issue from parsing its text again.
	Reading *Reading
	// CanDraft checks a maintainer's "/dejaplan catalog". To refuse it, it returns a
	// [command.Mistake].
	CanDraft func(ctx context.Context, d *classify.Decision, login string) error

	// Refresh has the issue fetched even if nothing seems due, and DecideOnly leaves
	// out the commands and the writes.
	Refresh, DecideOnly bool
	// RefreshLabels has a refresh ask who changed which label, even if the record accounts for them all.
	RefreshLabels bool
}

// A Reading is an issue's text as it was last parsed. The zero Reading has none.
type Reading struct{ issue parsedIssue }

// A reconciler holds a run's latest view of the issue.
type reconciler struct {
	Run

	// now is taken before anything is fetched. If it were taken after, a post that landed in
	// between could be judged lost, and be sent twice.
	now     time.Time
	issue   parsedIssue
	facts   policy.Facts
	outcome Outcome
	// hasReports is set if other issues belong to this one's bug.
	hasReports bool
	// fresh is set once the issue has been fetched from GitHub.
	fresh bool
	// speakers are the people whose rights GitHub has been asked about, by login.
	speakers map[string]policy.Speaker
}

// Reconcile makes an issue's labels and comment agree with its text. It is safe to run
// any number of times. If some of that has to wait, it returns for how long, and must
// then be run again.
func Reconcile(ctx context.Context, run Run) (wait time.Duration, err error) {
	r := &reconciler{Run: run, now: run.Clock(), speakers: map[string]policy.Speaker{}}
	if run.Reading != nil {
		r.issue = run.Reading.issue
		defer func() { run.Reading.issue = r.issue }()
	}
	if err := r.load(ctx); err != nil {
		return 0, err
	}
	if err := r.plan(ctx, nil); err != nil || r.outOfReach() {
		return 0, err
	}
	if r.Refresh {
		err = r.refresh(ctx)
	} else {
		err = r.inquire(ctx)
	}
	if err != nil || r.outOfReach() || r.DecideOnly {
		return 0, err
	}

	commanded, err := r.hasCommand(ctx)
	if err != nil {
		return 0, err
	}
	// With stale settings, the plan is only a guess until they have been read.
	look := commanded || r.outcome.Plan.Unsure || r.issue.SettingsStale && len(r.outcome.Plan.Writes) > 0
	if !look && !r.fresh && len(r.outcome.Plan.Writes) > 0 {
		// A write that has to wait costs no call meanwhile.
		if wait, err := r.shortestWait(ctx); err != nil || wait > 0 {
			return wait, err
		}
		look = true
	}
	if look && !r.fresh {
		if err := r.refresh(ctx); err != nil || r.outOfReach() {
			return 0, err
		}
	}
	if err := r.runCommands(ctx); err != nil || !r.fresh {
		return 0, err
	}
	return r.performAll(ctx)
}

func (r *reconciler) outOfReach() bool { return r.issue.Thread.Gone || r.issue.Repo.Suspended }

func (r *reconciler) decider() Decider { return Decider{r.Catalog, r.State, r.now} }

// match compares the issue with the catalog, as if it had been told something else.
func (r *reconciler) match(told policy.CommandState) *classify.Decision {
	return classify.Match(r.Catalog, r.issue.ToClassify(told), r.issue.report)
}

func (r *reconciler) load(ctx context.Context) error {
	issue, err := r.State.Load(ctx)
	r.issue.read(issue)
	return err
}

// plan decides the issue, plans its writes and saves both, with the effects of a
// command if there is one.
func (r *reconciler) plan(ctx context.Context, result *CommandResult) error {
	return r.State.Save(ctx, func() (_ Outcome, err error) {
		var toldBefore *policy.CommandState
		if result != nil {
			toldBefore = new(r.issue.Commands.Fold())
			if named := result.History.Fold().Correction.DuplicateOf; named != toldBefore.Correction.DuplicateOf {
				if err := r.refuseCircle(ctx, named); err != nil {
					return Outcome{}, err
				}
			}
			r.recordCommand(result)
		}
		var revised *policy.Commands
		if commands, changed := r.issue.Commands.Revised(r.issue.Thread.Number, r.issue.Posts); changed {
			r.issue.Commands, revised = commands, &commands
		}
		var d decided
		d, r.facts, err = r.decider().decide(ctx, r.issue)
		if err != nil {
			return Outcome{}, err
		}
		r.facts.Events.CommandsBefore = toldBefore
		r.facts.Repo.SettingsStale = r.issue.SettingsStale && !r.fresh && !r.DecideOnly
		plan := policy.Plan(r.facts)

		// The plan has counted the events, so the next one in this run must not.
		r.issue.NewlyFiled, r.issue.Edit, r.issue.Applied = false, nil, policy.Approval{}
		r.issue.Grants, r.issue.Bot.Responses, r.issue.Profile = plan.Grants, plan.Responses, d.Profile()
		r.outcome, r.hasReports = Outcome{d.Decision, r.facts.Advice, plan, r.issue.Bot, d.notes, r.issue.Answers, result, revised}, d.hasReports
		return r.outcome, nil
	})
}

// refresh corrects what is known of the issue from GitHub, and plans again. Deliveries
// can be late or lost, so no write is made without it.
func (r *reconciler) refresh(ctx context.Context) error {
	live, err := r.State.Refresh(ctx)
	if err != nil {
		return err
	}
	if err := r.load(ctx); err != nil {
		return err
	}
	r.fresh = true
	if !r.issue.Thread.Gone {
		r.facts.Repo, r.facts.Bot = r.issue.Repo, r.issue.Bot
		r.facts.Bot.Noticed = r.facts.Bot.Noticed || live.Noticed
		if err := errors.Join(r.seeComments(ctx, live.BotComments), r.seeNotice(ctx, live.Notice), r.seeLabels(ctx, live), r.fetchMainThread(ctx, r.issue.Commands)); err != nil {
			return err
		}
		r.issue.Bot = r.facts.Bot
	}
	if err := r.plan(ctx, nil); err != nil || r.outOfReach() {
		return err
	}
	return r.inquire(ctx)
}

func (r *reconciler) seeComments(ctx context.Context, ours []github.Comment) (err error) {
	seen := make([]policy.SeenComment, len(ours))
	for i, c := range ours {
		seen[i] = policy.SeenComment{ID: c.ID, Body: c.Body}
	}
	var rewritten bool
	if len(ours) > 0 && !r.facts.Bot.Comment.Overruled && !r.facts.IsOwnText(seen[0]) {
		rewritten, err = r.GitHub.EditedByPerson(ctx, ours[0])
		if refused(err) {
			rewritten, err = r.facts.Bot.Comment.Body != "", nil // If GitHub will not say, the record decides.
		}
	}
	r.facts.Bot = r.facts.SeeComments(seen, rewritten)
	return err
}

// seeNotice records the release notice as GitHub shows it, unless a person has rewritten it.
func (r *reconciler) seeNotice(ctx context.Context, notice github.Comment) error {
	recorded := r.facts.Bot.Notice
	r.facts.Bot.Notice = policy.SeenComment{ID: notice.ID, Body: notice.Body}
	if !notice.Edited() || notice.Body == recorded.Body {
		return nil
	}
	rewritten, err := r.GitHub.EditedByPerson(ctx, notice)
	if rewritten || refused(err) {
		r.facts.Bot.Notice = policy.SeenComment{}
		return nil
	}
	return err
}

func (r *reconciler) seeLabels(ctx context.Context, live Live) (err error) {
	events := live.LabelEvents
	if _, unexplained := r.facts.SeeLabels(live.Labels, nil); (unexplained || r.RefreshLabels) && events == nil {
		events, err = r.GitHub.LabelEvents(ctx, r.issue.Name())
		if err != nil && !refused(err) {
			return err
		}
	}
	changes := map[string]policy.LabelChange{}
	for _, e := range events {
		changes[strings.ToLower(e.Name)] = policy.LabelChange{Added: e.Added, ByBot: e.ByThisApp}
	}
	r.facts.Bot, _ = r.facts.SeeLabels(live.Labels, changes)
	return nil
}

// fetchMainThread makes sure that the main thread of the issue's bug is a candidate,
// since the advice depends on whether that thread is open.
func (r *reconciler) fetchMainThread(ctx context.Context, commands policy.Commands) (err error) {
	if number := r.match(commands.Fold()).MainThreadNumber(); number != 0 {
		_, err = r.State.Neighbour(ctx, number)
	}
	return err
}

func refused(err error) bool {
	_, ok := errors.AsType[*github.Error](err)
	return ok
}
