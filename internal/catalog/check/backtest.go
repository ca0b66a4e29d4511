package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A Kind is what a change of catalog does to an issue.
type Kind string

// The kinds, the gravest first.
const (
	Contradicts    Kind = "contradicts"
	Gains          Kind = "gains"
	Loses          Kind = "loses"
	Moves          Kind = "moves"
	ChangesVerdict Kind = "changes_verdict"
)

// Kinds lists every kind, the gravest first.
func Kinds() []Kind { return []Kind{Contradicts, Gains, Loses, Moves, ChangesVerdict} }

// Heading describes the kind.
func (k Kind) Heading() string {
	return map[Kind]string{
		Contradicts: "Contradicts a correction", Gains: "Gains a match", Loses: "Loses its match",
		Moves: "Moves to another known bug", ChangesVerdict: "Changes verdict",
	}[k]
}

// An Effect is what a change of catalog does to one issue. Its JSON form is public.
type Effect struct {
	Kind   Kind   `json:"kind"`
	Repo   string `json:"repo"`
	Number int    `json:"number"`
	Before Result `json:"before"`
	After  Result `json:"after"`
}

// A Result is what one catalog makes of an issue.
type Result struct {
	Verdict   classify.Verdict `json:"verdict"`
	Signature string           `json:"signature,omitempty"`
}

func resultOf(d *classify.Decision) Result {
	if s := d.Signature(); s != nil {
		return Result{d.Verdict, s.ID}
	}
	return Result{Verdict: d.Verdict}
}

func (o Result) String() string {
	if o.Signature == "" {
		return string(o.Verdict)
	}
	return fmt.Sprintf("%s (`%s`)", o.Verdict, o.Signature)
}

// A Backtest finds out what a change of catalog would do to some repositories' issues. It makes the
// real decision on each, with and without the change, so maintainers' commands and what the
// tracker shows count as they will after the merge.
type Backtest struct {
	Before, After *catalog.Catalog

	// Tried counts the issues so far, and Effects are those that the change affects.
	Tried   int
	Effects map[Kind][]Effect

	// repos are by name in lower case, and touched are the ids of the signatures that are added, edited or removed.
	repos   map[string]*trial
	touched map[string]bool
}

// A Repo is a repository whose issues are tried.
type Repo struct {
	Name     string
	Settings settings.Settings
	Own      []catalog.File
	Tracker  triage.Tracker
}

// A trial is a repository as the change would leave it. It is a [triage.Tracker].
type trial struct {
	Repo
	before, after *catalog.Catalog
	// concerned are the issues whose decisions may change, and redecided has those that have been tried.
	concerned map[int]bool
	redecided classify.Index
}

// Add adds a repository, before any of its issues is tried.
func (b *Backtest) Add(repo Repo) {
	if b.repos == nil {
		b.repos, b.touched, b.Effects = map[string]*trial{}, map[string]bool{}, map[Kind][]Effect{}
	}
	t := &trial{Repo: repo, before: b.Before, after: b.After, concerned: map[int]bool{}}
	if b.Before.OwnRevision() == "" && b.After.OwnRevision() == "" { // Otherwise both have its own signatures already.
		before, _ := b.Before.With(repo.Own) // Those that this build cannot read are left out.
		after, _ := b.After.With(repo.Own)
		t.before, t.after = cmp.Or(before, b.Before), cmp.Or(after, b.After)
	}
	for _, s := range b.touchedSignatures() {
		b.touched[s.ID] = true
		if s.Canonical.In(repo.Name) {
			t.concerned[s.Canonical.Number] = true
		}
	}
	b.repos[strings.ToLower(repo.Name)] = t
}

// Candidates returns the stored candidates, with those that have been decided again in their place.
func (t *trial) Candidates(ctx context.Context, d *classify.Decision) ([]classify.Candidate, error) {
	if t.Tracker == nil {
		return nil, nil
	}
	stored, err := t.Tracker.Candidates(ctx, d)
	wanted := d.Wanted()
	for _, c := range stored {
		wanted = append(wanted, c.Number)
	}
	fresh := t.redecided.Before(d.Candidate(classify.Thread{Number: d.Issue.Number, CreatedAt: d.Issue.CreatedAt}), d.Keys(), wanted...)
	stored = slices.DeleteFunc(stored, func(c classify.Candidate) bool {
		return slices.ContainsFunc(fresh, func(f classify.Candidate) bool { return f.Number == c.Number })
	})
	return append(stored, fresh...), err
}

// Evidence returns the stored evidence, which no catalog changes.
func (t *trial) Evidence(ctx context.Context, own learn.Evidence) (triage.OtherEvidence, error) {
	if t.Tracker == nil {
		return triage.OtherEvidence{}, nil
	}
	return t.Tracker.Evidence(ctx, own)
}

// Changed returns the signatures that are new or edited.
func (b *Backtest) Changed() []*catalog.Signature { return missingFrom(b.Before, b.After) }

func (b *Backtest) touchedSignatures() []*catalog.Signature {
	return slices.Concat(b.Changed(), missingFrom(b.After, b.Before))
}

func missingFrom(old, c *catalog.Catalog) []*catalog.Signature {
	return slices.DeleteFunc(c.Signatures(), func(s *catalog.Signature) bool {
		was := old.Signature(s.ID)
		return was != nil && was.File.Source == s.File.Source
	})
}

// ReachesUnrelated reports whether the change can match an issue that shows no
// diagnostic. If not, such issues need not be tried.
func (b *Backtest) ReachesUnrelated() bool {
	return slices.ContainsFunc(b.touchedSignatures(), func(s *catalog.Signature) bool {
		return slices.ContainsFunc(s.Match, func(p catalog.Pattern) bool { return p.Text != nil })
	})
}

// Concerns counts an issue, and tells from its text whether it is worth a [Backtest.Try]. It needs the
// issue that stood for its bug and the signature that it had, when it was last decided. Issues must come oldest
// first. It fails only if ctx is done, as when the new catalog is too slow.
func (b *Backtest) Concerns(ctx context.Context, issue classify.Filing, r report.Report, bug int, signature string) (bool, error) {
	repo := b.repos[strings.ToLower(issue.Repo)]
	proposed, err := classify.MatchContext(ctx, repo.after, issue, r)
	if err != nil {
		return false, err
	}
	b.Tried++
	before, after := resultOf(classify.Match(repo.before, issue, r)), resultOf(proposed)
	if before != after || b.touched[after.Signature] || b.touched[signature] || repo.concerned[bug] {
		repo.concerned[issue.Number] = true
	}
	return repo.concerned[issue.Number], nil
}

// Try decides an issue with each catalog, and records the effect if there is one.
func (b *Backtest) Try(ctx context.Context, issue triage.Snapshot) error {
	repo, now := b.repos[strings.ToLower(issue.Source.Repo)], time.Now()
	before, err := triage.Decider{Catalog: repo.before, Tracker: repo.Tracker, Now: now}.Preview(ctx, issue)
	if err != nil {
		return fmt.Errorf("deciding #%d without the change: %w", issue.Thread.Number, err)
	}
	after, err := triage.Decider{Catalog: repo.after, Tracker: repo, Now: now}.Preview(ctx, before.Snapshot)
	if err != nil {
		return fmt.Errorf("deciding #%d with the change: %w", issue.Thread.Number, err)
	}
	repo.redecided.Put(after.Candidate(issue.Thread), after.Keys())

	effect := Effect{Repo: repo.Name, Number: issue.Thread.Number, Before: resultOf(before.Decision), After: resultOf(after.Decision)}
	// A correction will stand, but it shows when the change repeats the mistake that a person had to correct.
	uncorrected := classify.Filing{Repo: repo.Name, Number: issue.Thread.Number}
	wasOwn := resultOf(classify.Match(repo.before, uncorrected, before.Report))
	nowOwn := resultOf(classify.Match(repo.after, uncorrected, before.Report))
	switch was, is := effect.Before.Signature, effect.After.Signature; {
	case contradicts(before.Issue.Correction, wasOwn.Signature, nowOwn.Signature):
		effect.Kind, effect.Before, effect.After = Contradicts, wasOwn, nowOwn
	case effect.Before == effect.After:
		return nil
	case was == is:
		effect.Kind = ChangesVerdict
	case was == "":
		effect.Kind = Gains
	case is == "":
		effect.Kind = Loses
	default:
		effect.Kind = Moves
	}
	b.Effects[effect.Kind] = append(b.Effects[effect.Kind], effect)
	return nil
}

// contradicts reports whether a change from one signature to another goes against what a person said.
func contradicts(c classify.Correction, was, is string) bool {
	if was == is || !c.Wrong && c.Signature == "" {
		return false
	}
	return is != "" && is != c.Signature || was != "" && was == c.Signature
}
