package view

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/store"
)

// An Entry is a write by the bot, or a person's command or judgement.
type Entry struct {
	At time.Time `json:"at"`
	// Kind is a [policy.WriteKind], a [feedback.Judgement] or "command". All but the
	// first have a Person.
	Kind    string             `json:"kind"`
	Person  string             `json:"person,omitempty"`
	Detail  string             `json:"detail"`
	Cause   string             `json:"cause,omitempty"`
	Outcome store.WriteOutcome `json:"outcome,omitempty"`
	Error   string             `json:"error,omitempty"`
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
	answer := strings.ReplaceAll(r.Answer, "`/dejaplan reset`", "“Undo corrections”") // That is its button.
	return Request{r.SaidAt, r.Author, strings.TrimPrefix(r.Command.String(), "/dejaplan "), r.State, answer, r.Pending()}
}

func (v View) history(ctx context.Context, issue store.StoredIssue, i *IssuePage) error {
	i.Log, i.Requests = []Entry{}, []Request{}
	actions, err := v.db.Actions(ctx, issue.Ref)
	if err != nil {
		return fmt.Errorf("listing Dejaplan's writes: %w", err)
	}
	for _, a := range actions {
		i.Log = append(i.Log, Entry{At: a.StartedAt, Kind: string(a.Kind), Detail: a.Detail, Cause: a.Cause, Outcome: a.Outcome, Error: a.Error})
	}
	feedback, err := v.db.Feedback(ctx, issue.Ref)
	if err != nil {
		return fmt.Errorf("listing the feedback: %w", err)
	}
	for _, f := range feedback {
		i.Log = append(i.Log, Entry{At: f.SaidAt, Kind: string(f.Judgement), Person: f.Author, Detail: f.Source})
	}

	// A command is listed as its judgement while it has one. An undo withdraws that, and the command stays.
	addCommand := func(e Entry) {
		if !slices.ContainsFunc(i.Log, func(other Entry) bool {
			return other.At.Equal(e.At) && other.Person == e.Person && other.Detail == e.Detail
		}) {
			e.Kind = "command"
			i.Log = append(i.Log, e)
		}
	}
	for _, said := range issue.Commands.Given {
		if said.RequestID == 0 {
			addCommand(Entry{At: said.At, Person: said.By, Detail: said.String()})
		}
	}
	requests, err := v.db.Requests(ctx, issue.Ref)
	if err != nil {
		return fmt.Errorf("listing the requests: %w", err)
	}
	for _, r := range requests {
		i.Requests = append(i.Requests, newRequest(r))
		e := Entry{At: r.SaidAt, Person: r.Author, Detail: r.Command.String()}
		if r.Pending() {
			e.Outcome = store.Unknown
		} else if r.State == store.RequestRefused {
			e.Outcome, e.Error = store.Refused, newRequest(r).Answer
		}
		addCommand(e)
	}
	slices.SortStableFunc(i.Log, func(a, b Entry) int { return a.At.Compare(b.At) })

	occurrences, err := v.db.Occurrences(ctx, issue.Ref)
	if err != nil {
		return fmt.Errorf("listing others' errors: %w", err)
	}
	i.Occurrences = len(occurrences)
	return nil
}
