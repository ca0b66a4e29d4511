// Package statetest checks that an implementation of [triage.State] keeps what the reconciler relies on.
package statetest

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// Run checks the states of one repository. File files an issue there, and returns its state.
func Run(t *testing.T, file func(body string) triage.State) {
	t.Helper()
	ctx := t.Context()
	expect := func(holds bool, err error, what string) {
		t.Helper()
		if err != nil || !holds {
			t.Fatalf("%s does not hold (error: %v)", what, err)
		}
	}
	load := func(s triage.State) triage.Snapshot {
		issue, err := s.Load(ctx)
		expect(true, err, "loading")
		return issue
	}
	// save decides an issue with some commands, and saves that as a plan with some grants would.
	save := func(s triage.State, grants policy.Grants, given ...policy.GivenCommand) triage.Decided {
		issue := load(s)
		issue.Commands.Given, issue.Grants, issue.NewlyFiled = given, grants, false
		unlock, err := s.Lock(ctx)
		expect(true, err, "locking")
		defer unlock()
		d, err := triage.Decider{Catalog: &catalog.Catalog{}, Tracker: s, Now: time.Now()}.Preview(ctx, issue)
		expect(true, err, "deciding")
		expect(true, s.Save(ctx, triage.Outcome{Decided: d, Plan: policy.Result{Grants: grants}}), "saving")
		return d
	}

	first := file(reporttest.Uncatalogued)
	expect(load(first).NewlyFiled && load(first).Source.Body == reporttest.Uncatalogued, nil, "a new issue has its text, and is news")
	grants := policy.Grants{Comment: policy.Grant{Kind: policy.Due, DeferredBy: "waiting-response"}}
	original := save(first, grants).Issue.Number
	expect(!load(first).NewlyFiled && load(first).Grants == grants, nil, "a plan uses up the news, and its grants are kept")

	second := file(reporttest.Uncatalogued)
	duplicate := save(second, policy.Grants{})
	expect(duplicate.LinkedTo() == original, nil, "a saved decision is a candidate for a later issue")
	expect(save(first, grants).LinkedTo() == 0, nil, "an issue is not linked to a later one")

	maintainer := policy.Speaker{By: "maintainer", Maintainer: true}
	save(second, policy.Grants{},
		policy.GivenCommand{Command: command.Command{Verb: command.Duplicate, Number: original}, Speaker: maintainer, CommentID: 1},
		policy.GivenCommand{Command: command.Command{Verb: command.Fixed, Text: "1.0.0"}, Speaker: maintainer, CommentID: 2})
	expect(len(load(second).Commands.Given) == 2, nil, "commands are kept")
	neighbour, err := first.Neighbour(ctx, duplicate.Issue.Number)
	expect(neighbour.Exists && neighbour.LinkedTo == original && neighbour.Claim.Verdict == classify.New, err, "a neighbour has its verdict and its link")
	neighbour, err = first.Neighbour(ctx, duplicate.Issue.Number+100)
	expect(!neighbour.Exists, err, "an issue that was never filed does not exist")
	evidence, err := first.Evidence(ctx, learn.Evidence{Thread: learn.Thread{Number: original, CreatedAt: time.Now()}})
	expect(evidence.HasReports && slices.ContainsFunc(evidence.Notes, learn.Note.IsCommand), err, "an original gets its duplicates' notes")

	post := policy.Write{Kind: policy.PostComment, Body: "Thanks."}
	unsure := policy.BotState{Comment: policy.BotComment{UnsureUntil: time.Now().Add(time.Hour)}}
	err = first.BeginWrite(ctx, post, unsure)
	expect(!load(first).Bot.Comment.UnsureUntil.IsZero(), err, "the intent of a write is kept")
	err = first.EndWrite(ctx, post, policy.BotState{}, errors.New("refused"))
	expect(load(first).Bot.Comment == policy.BotComment{}, err, "the record after a write is kept, even if that failed")
}
