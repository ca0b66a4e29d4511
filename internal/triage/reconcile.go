package triage

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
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
	// CanDraft checks a maintainer's "/dejaplan catalog". To refuse it, it returns a
	// [command.Mistake].
	CanDraft func(ctx context.Context, d *classify.Decision, login string) error

	// Refresh has the issue fetched even if nothing seems due, and DecideOnly leaves
	// out the commands and the writes.
	Refresh, DecideOnly bool
}

// A reconciler holds a run's latest view of the issue.
type reconciler struct {
	Run

	// now is taken before any look at GitHub. A post that may still land after the look
	// is then never taken for one that cannot.
	now     time.Time
	issue   parsedIssue
	facts   policy.Facts
	outcome Outcome
	// fresh is set once the issue has been fetched from GitHub.
	fresh bool
}

// Reconcile makes an issue's labels and comment agree with its text. It is safe to run
// any number of times. If some of that has to wait, it returns for how long, and must
// then be run again.
func Reconcile(ctx context.Context, run Run) (wait time.Duration, err error) {
	r := &reconciler{Run: run, now: run.Clock()}
	if err := r.load(ctx); err != nil {
		return 0, err
	}
	if err := r.plan(ctx, nil); err != nil || r.outOfReach() {
		return 0, err
	}
	look := r.Refresh || !r.DecideOnly && (r.outcome.Plan.Unsure || slices.ContainsFunc(r.issue.Pending, r.concernsTheBot))
	if !look && !r.DecideOnly && len(r.outcome.Plan.Writes) > 0 {
		// A write that has to wait costs no call meanwhile.
		if wait, err = r.shortestWait(ctx); err != nil || wait > 0 {
			return wait, err
		}
		look = true
	}
	if look {
		err = r.refresh(ctx)
	}
	if err != nil || r.DecideOnly || r.outOfReach() {
		return 0, err
	}
	if err := r.runCommands(ctx); err != nil || !r.fresh {
		return 0, err
	}
	return r.performAll(ctx)
}

func (r *reconciler) outOfReach() bool { return r.issue.Gone || r.issue.Repo.Suspended }

func (r *reconciler) judge() Judge { return Judge{r.Catalog, r.State.Candidates, r.now} }

func (r *reconciler) load(ctx context.Context) error {
	issue, err := r.State.Load(ctx)
	r.issue.read(issue)
	return err
}

// plan decides the issue, plans its writes and saves both, with the effects of a
// command if there is one.
func (r *reconciler) plan(ctx context.Context, carried *Carried) error {
	return r.State.Save(ctx, func() (_ Outcome, err error) {
		var toldBefore *policy.Told
		if carried != nil {
			toldBefore = new(r.issue.Commands.Fold())
			if named := carried.History.Fold().Correction.DuplicateOf; named != toldBefore.Correction.DuplicateOf {
				if err := r.refuseCircle(ctx, named); err != nil {
					return Outcome{}, err
				}
			}
			r.takeIn(carried)
		}
		var d *classify.Decision
		if d, r.facts, err = r.judge().decide(ctx, r.issue); err != nil {
			return Outcome{}, err
		}
		r.facts.Events.ToldBefore = toldBefore
		plan := r.ask()

		// The plan has counted the events, so the next one in this run must not.
		r.issue.NewlyFiled, r.issue.Edit, r.issue.Applied = false, nil, policy.Approval{}
		r.issue.Grants, r.issue.Bot.Responses = plan.Grants, plan.Responses
		r.outcome = Outcome{d, r.facts.Advice, plan, r.issue.Bot, carried}
		return r.outcome, nil
	})
}

// ask asks the policy. Settings that may be out of date must not end a grant. So if
// other settings could allow a write, that plan stands until the refresh has read them.
func (r *reconciler) ask() policy.Result {
	if r.issue.SettingsStale && !r.fresh && !r.DecideOnly {
		lenient, s := r.facts, r.facts.Repo.Settings
		lenient.Repo.Settings = settings.Settings{Mode: settings.Comment, Labels: s.Labels, Footer: s.Footer}
		if plan := policy.Plan(lenient); len(plan.Writes) > 0 {
			return plan
		}
	}
	return policy.Plan(r.facts)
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
	if r.fresh = true; !r.issue.Gone {
		r.facts.Repo, r.facts.Bot = r.issue.Repo, r.issue.Bot
		if err := errors.Join(r.seeComments(ctx, live.BotComments), r.seeLabels(ctx, live.Labels), r.fetchMainThread(ctx, r.issue.Commands)); err != nil {
			return err
		}
		r.issue.Bot = r.facts.Bot
	}
	return r.plan(ctx, nil)
}

func (r *reconciler) seeComments(ctx context.Context, ours []github.Comment) (err error) {
	seen := make([]policy.SeenComment, len(ours))
	for i, c := range ours {
		seen[i] = policy.SeenComment{ID: c.ID, Body: c.Body}
	}
	var rewritten bool
	if len(ours) > 0 && !r.facts.Bot.Comment.Overruled && !r.facts.Accounts(seen[0]) {
		if rewritten, err = r.GitHub.EditedByPerson(ctx, ours[0]); refused(err) {
			rewritten, err = r.facts.Bot.Comment.Body != "", nil // If GitHub will not say, the record decides.
		}
	}
	r.facts.Bot = r.facts.SeeComments(seen, rewritten)
	return err
}

func (r *reconciler) seeLabels(ctx context.Context, live []string) error {
	bot, unexplained := r.facts.SeeLabels(live, nil)
	if unexplained {
		events, err := r.GitHub.LabelEvents(ctx, r.issue.Name())
		if err != nil && !refused(err) {
			return err
		}
		changes := map[string]policy.LabelChange{}
		for _, e := range events {
			changes[strings.ToLower(e.Name)] = policy.LabelChange{Added: e.Added, ByBot: e.ByThisApp}
		}
		bot, _ = r.facts.SeeLabels(live, changes)
	}
	r.facts.Bot = bot
	return nil
}

// fetchMainThread makes sure that the main thread of the issue's bug is a candidate,
// since the advice depends on whether that thread is open.
func (r *reconciler) fetchMainThread(ctx context.Context, commands policy.Commands) (err error) {
	if number := r.judge().match(r.issue.Issue, r.issue.report, commands.Fold().Correction).MainThreadNumber(); number != 0 {
		_, err = r.State.Neighbour(ctx, number)
	}
	return err
}

func refused(err error) bool {
	_, ok := errors.AsType[*github.Error](err)
	return ok
}
