package triage

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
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
	// Locate, if it is set, returns the answer to "/dejaplan locate". Without it, that is
	// left to the caller, in [CommandResult.Locate].
	Locate func(ctx context.Context, r report.Report) string
	// Body, if it is set, returns the text to send for a comment, in place of the write's own.
	Body func(w policy.Write, d *classify.Decision) string
	// Reread has the issue refreshed even if nothing seems due, since a change may have been missed.
	Reread bool
}

// A reconciler is an examiner that also plans, saves and writes.
type reconciler struct {
	Run
	*examiner
	plan policy.Result
	// mustRefresh is set while writes may follow, and the issue has yet to be fetched from GitHub.
	mustRefresh bool
}

func newReconciler(run Run) *reconciler {
	// The time is taken before anything is fetched. If it were taken after, a post that landed in
	// between could be judged lost, and be sent twice.
	return &reconciler{Run: run, examiner: newExaminer(run.Catalog, run.State, run.GitHub, run.Clock())}
}

// Record decides an issue and stores the decision. It carries out no new command, and writes nothing to GitHub.
func Record(ctx context.Context, run Run) error { return newReconciler(run).start(ctx) }

// Reconcile makes an issue's labels and comment agree with its text. It is safe to run
// any number of times. If some of that has to wait, it returns for how long, and must
// then be run again.
func Reconcile(ctx context.Context, run Run) (wait time.Duration, err error) {
	r := newReconciler(run)
	r.mustRefresh = true
	if err := r.start(ctx); err != nil || r.outOfReach() {
		return 0, err
	}

	if r.mustRefresh {
		due, wait, err := r.refreshIsDue(ctx)
		if err != nil || wait > 0 {
			return wait, err
		}
		if !due {
			return 0, r.runCommands(ctx) // Nobody had the right to give those, so this only clears them.
		}
		if err := r.refresh(ctx); err != nil {
			return 0, err
		}
		if err := r.saveAndInquire(ctx); err != nil || r.outOfReach() {
			return 0, err
		}
	}

	if err := r.runCommands(ctx); err != nil {
		return 0, err
	}
	return r.performAll(ctx)
}

// start loads the issue, decides it, and saves the decision.
func (r *reconciler) start(ctx context.Context) error {
	if err := r.load(ctx); err != nil {
		return err
	}
	if !r.outOfReach() && (r.Reread || r.lacksComments()) {
		if err := r.refresh(ctx); err != nil {
			return errors.Join(err, r.save(ctx, nil)) // Meanwhile it is decided by what is stored.
		}
	}
	return r.saveAndInquire(ctx)
}

func (r *reconciler) load(ctx context.Context) error {
	issue, err := r.State.Load(ctx)
	if err != nil {
		return fmt.Errorf("loading the issue: %w", err)
	}
	if issue.Parsed == nil {
		issue.Parsed = r.issue.Parsed
	}
	r.issue = issue
	r.issue.parse()
	return nil
}

func (r *reconciler) outOfReach() bool { return r.issue.Thread.Gone || r.issue.Repo.Suspended }

// lacksComments reports whether the issue has turned out to belong to a bug, as when a new signature
// makes it a main thread, and its comments have never been read for that bug's fix.
func (r *reconciler) lacksComments() bool {
	return r.issue.Comments == CommentsUnread && r.match(r.issue.Commands.Fold()).HasBug()
}

// refreshIsDue reports whether there is anything to do on GitHub or, if that has to wait, for how long.
func (r *reconciler) refreshIsDue(ctx context.Context) (due bool, wait time.Duration, err error) {
	for _, p := range r.issue.Pending {
		_, commands, err := r.permitted(ctx, p)
		if err != nil || len(commands) > 0 {
			return true, 0, err
		}
	}
	switch {
	case r.plan.Unsure:
		return true, 0, nil
	case len(r.plan.Writes) == 0:
		return false, 0, nil
	case r.issue.SettingsStale:
		return true, 0, nil // The plan is only a guess until they have been read.
	}
	wait, err = r.shortestWait(ctx) // A write that has to wait costs no call meanwhile.
	return true, wait, err
}

// saveAndInquire saves a decision, and then asks GitHub what it lacks. It saves again after each
// answer, so that a job which is cut off asks nothing twice.
func (r *reconciler) saveAndInquire(ctx context.Context) error {
	if err := r.save(ctx, nil); err != nil || r.outOfReach() {
		return err
	}
	if err := r.inheritCommands(ctx); err != nil {
		return fmt.Errorf("taking over the commands that were given to the Action: %w", err)
	}
	for ask := r.nextQuestion(); ask != nil; ask = r.nextQuestion() {
		if err := ask(ctx); err != nil {
			return err
		}
		if err := r.save(ctx, nil); err != nil {
			return err
		}
	}
	if p, isNews := r.closingAsCommand(); isNews {
		return r.runCommand(ctx, p)
	}
	return nil
}

func (r *reconciler) inheritCommands(ctx context.Context) error {
	r.replaying = true
	defer func() { r.replaying = false }()
	for _, p := range r.issue.Pending {
		if !p.Inherited {
			continue
		}
		c, err := r.check(ctx, p.lasting())
		if err != nil {
			return err
		}
		if err := r.save(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// runCommands carries out the pending commands, oldest first.
func (r *reconciler) runCommands(ctx context.Context) error {
	for _, p := range r.issue.Pending {
		if err := r.runCommand(ctx, p); err != nil {
			return fmt.Errorf("carrying out a command of %s: %w", p.Author.Login, err)
		}
	}
	return nil
}

func (r *reconciler) runCommand(ctx context.Context, p PendingCommand) error {
	c, err := r.check(ctx, p)
	if err != nil {
		return err
	}
	if err := c.refuseIfMistake(r.answerAll(ctx, c)); err != nil {
		return err
	}
	return r.save(ctx, c)
}

// save decides the issue, plans its writes and saves both, with the effects of a command if there is one.
func (r *reconciler) save(ctx context.Context, c *CommandResult) error {
	unlock, err := r.State.Lock(ctx)
	if err != nil {
		return fmt.Errorf("locking the repository: %w", err)
	}
	defer unlock()

	var commandsBefore *policy.CommandState
	if c != nil {
		before := r.issue.Commands.Fold()
		if err := r.take(ctx, c); err != nil {
			return err
		}
		if !c.Inherited {
			commandsBefore = &before
			r.respond(c)
		}
		if approval, has := c.Approvals[r.issue.Thread.Number]; has && c.Accepted {
			r.issue.Applied = approval
		}
	}
	if err := r.decide(ctx); err != nil {
		return err
	}
	facts := r.decided.Facts
	facts.Events.CommandsBefore = commandsBefore
	facts.Repo.SettingsStale = r.issue.SettingsStale && r.mustRefresh
	r.plan = policy.Plan(facts)

	// The plan has counted the events, so the next one must not.
	r.issue.NewlyFiled, r.issue.Edit, r.issue.Applied = false, nil, policy.Approval{}
	r.issue.Grants = r.plan.Grants
	r.issue.Bot.Responses = r.plan.Responses
	r.issue.Profile = r.decided.Profile()
	r.decided.Snapshot = r.issue
	if err := r.State.Save(ctx, Outcome{r.decided, r.plan, c}); err != nil {
		return fmt.Errorf("saving the decision: %w", err)
	}
	return nil
}
