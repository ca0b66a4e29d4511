package view

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/store/query"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// An Issue is one stored issue, and why the bot said what it did.
type Issue struct {
	Explanation

	Repo      string    `json:"repo"`
	Number    int       `json:"number"`
	Title     string    `json:"title"`
	Author    string    `json:"author"`
	CreatedAt time.Time `json:"created_at"`
	Closed    bool      `json:"closed"`
	Body      string    `json:"body"`
	FollowUps []string  `json:"follow_ups"`

	Held *policy.Hold `json:"held"`
	// Approval is set while the issue waits for a maintainer's yes.
	Approval *Approval `json:"-"`
	// Posted is set if the bot has a comment there, and Overruled if a person
	// deleted or rewrote it.
	Posted    bool `json:"posted"`
	Overruled bool `json:"overruled"`
	// Corrected is set while a person's word stands in for the bot's own.
	Corrected bool `json:"corrected"`
	Ignored   bool `json:"ignored"`
	CanUndo   bool `json:"-"`

	// Cluster is the other reports of its original, itself included.
	Cluster List `json:"cluster"`
	// Occurrences counts the other people who show an error in its comments.
	Occurrences int       `json:"occurrences"`
	Log         []Entry   `json:"log"`
	Requests    []Request `json:"requests"`
}

// An Entry is a write by the bot, or a person's judgement of its claim.
type Entry struct {
	At time.Time `json:"at"`
	// Kind is a [policy.WriteKind] or a [feedback.Judgement]. Only the second has a
	// Person, and only the first an Outcome.
	Kind    string        `json:"kind"`
	Person  string        `json:"person,omitempty"`
	Detail  string        `json:"detail"`
	Cause   string        `json:"cause,omitempty"`
	Outcome store.Outcome `json:"outcome,omitempty"`
	Error   string        `json:"error,omitempty"`
}

// A Request is a command that was given on the dashboard.
type Request struct {
	At      time.Time          `json:"at"`
	Person  string             `json:"person"`
	Command string             `json:"command"`
	State   store.RequestState `json:"state"`
	// Answer is Markdown.
	Answer  string `json:"answer"`
	Pending bool   `json:"-"`
}

func newRequest(r store.Request) Request {
	return Request{r.SaidAt, r.Author, strings.TrimPrefix(r.Command.String(), "/dejaplan "), r.State, r.Answer, r.Pending()}
}

// LastRequest returns the latest request, if there has been one.
func (i Issue) LastRequest() *Request {
	if len(i.Requests) == 0 {
		return nil
	}
	return &i.Requests[len(i.Requests)-1]
}

func (v View) stored(ctx context.Context, name IssueName) (store.Issue, error) {
	repo, err := v.repository(name.Repo)
	if err != nil {
		return store.Issue{}, err
	}
	issue, err := v.db.IssueIn(ctx, repo, name.Number)
	if err == nil && issue.Thread.Gone {
		err = ErrNotFound
	}
	return issue, err
}

// Issue explains a stored issue. Conditions are not stored, so it is matched again.
func (v View) Issue(ctx context.Context, name IssueName) (Issue, error) {
	s, err := v.stored(ctx, name)
	if err != nil {
		return Issue{}, err
	}
	told := s.Commands.Fold()
	i := Issue{
		Repo: s.Repository.Name, Number: name.Number, Title: s.Source.Title, Author: s.Author.Login, CreatedAt: s.Thread.CreatedAt,
		Closed: s.Thread.Closed(), Body: s.Source.Body, FollowUps: []string{},
		Corrected: told.Correction != classify.Correction{}, Ignored: told.Ignored, CanUndo: told.CanUndo(),
		Posted: s.Bot.Comment.ID != 0, Overruled: s.Bot.Comment.Overruled,
	}
	for _, c := range s.Source.FollowUps {
		i.FollowUps = append(i.FollowUps, c.Text)
	}
	d, err := triage.Decider{Catalog: s.Repository.Catalog(v.catalog), Tracker: v.db.Tracker(s.Ref.RepositoryID), Now: v.now}.Decide(ctx, s.Issue)
	if err != nil {
		return i, err
	}
	if i.Explanation, err = v.explain(ctx, s.Repository, d); err != nil {
		return i, err
	}
	return i, errors.Join(v.addHold(ctx, s, &i), v.findCluster(ctx, &i), v.history(ctx, s.Ref, &i))
}

// addHold adds why the issue does not show its advice. If it waits for a maintainer, the
// page has the advice that Apply would post. Otherwise it has the stored advice, which
// is what the bot last acted on.
func (v View) addHold(ctx context.Context, s store.Issue, i *Issue) error {
	if s.Hold != "" {
		i.Held = &s.Hold
		if p, err := admin.PreviewOf(ctx, v.db, v.catalog, s); err != nil || p.Waits() {
			i.Held, i.Approval = &p.Plan.Hold, new(newApproval(s.Repository, p))
			return err
		}
	}
	record, err := v.db.Decision(ctx, s.Ref)
	if err == nil {
		// An earlier release stored none of these.
		record.FirstAid, record.LastGood, record.Similar = i.Decision.FirstAid, i.Decision.LastGood, i.Decision.Similar
		i.advise(record, s.Repository)
	}
	return unlessMissing(err) // An issue about something else has none.
}

func (v View) findCluster(ctx context.Context, i *Issue) error {
	original := i.Number
	if i.Decision.DuplicateOf != nil {
		original = *i.Decision.DuplicateOf
	}
	text := fmt.Sprintf("%s cluster:%d", query.Write(query.Repo, i.Repo), original)
	s, err := v.search(text)
	if err != nil {
		return err
	}
	counts, err := s.Count(ctx, query.Query{})
	if err != nil {
		return err
	}
	i.Cluster.Figure = Figure{counts[0], text}
	return v.fill(ctx, &i.Cluster)
}

func (v View) history(ctx context.Context, ref store.IssueRef, i *Issue) error {
	i.Log, i.Requests = []Entry{}, []Request{}
	actions, errActions := v.db.Actions(ctx, ref)
	for _, a := range actions {
		i.Log = append(i.Log, Entry{At: a.StartedAt, Kind: string(a.Kind), Detail: a.Detail, Cause: a.Cause, Outcome: a.Outcome, Error: a.Error})
	}
	feedback, errFeedback := v.db.Feedback(ctx, ref)
	for _, f := range feedback {
		i.Log = append(i.Log, Entry{At: f.SaidAt, Kind: string(f.Judgement), Person: f.Author, Detail: f.Source})
	}
	slices.SortStableFunc(i.Log, func(a, b Entry) int { return a.At.Compare(b.At) })

	requests, errRequests := v.db.Requests(ctx, ref)
	for _, r := range requests {
		i.Requests = append(i.Requests, newRequest(r))
	}
	occurrences, err := v.db.Occurrences(ctx, ref)
	i.Occurrences = len(occurrences)
	return errors.Join(errActions, errFeedback, errRequests, err)
}

// Command gives the bot a command about an issue, as a comment there would. It
// waits a moment for the outcome, so that the next page can usually show it.
func (v View) Command(ctx context.Context, name IssueName, verb command.Verb, argument string) error {
	issue, err := v.stored(ctx, name)
	if err != nil {
		return err
	}
	commands := command.Parse("/dejaplan "+string(verb)+" "+argument, issue.Repository.Name)
	switch {
	case len(commands) != 1 || commands[0].Verb == command.Help || commands[0].Verb == command.Explain:
		return Refusal("that is not a command that the dashboard gives")
	case commands[0].Verb == command.Malformed:
		return Refusal(strings.ReplaceAll(commands[0].Mistake, "`", `"`))
	case commands[0].Verb == command.Match && issue.Repository.Catalog(v.catalog).Signature(commands[0].Signature) == nil:
		return Refusal("the catalog has no signature with that id")
	case issue.Repository.Suspended:
		return Refusal("the App is suspended in this repository")
	}
	if err := v.db.AddRequest(ctx, issue.Ref, v.login, commands[0], v.cause()); err != nil {
		return err
	}
	return briefly(func() (bool, error) { return v.db.Busy(ctx, issue.Ref) })
}

func (v View) cause() string { return v.login + " on the dashboard" }

// briefly waits while something is busy, but no longer than a person would.
func briefly(busy func() (bool, error)) error {
	for deadline := time.Now().Add(2 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if still, err := busy(); err != nil || !still {
			return err
		}
	}
	return nil
}
