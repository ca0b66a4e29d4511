package triage

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

// observe corrects what is stored about the issue from GitHub, and decides
// again. Deliveries can be late or lost, so no write is made without it.
func (v *visit) observe(ctx context.Context) error {
	live, err := v.fetch(ctx)
	if err != nil || v.issue.Gone {
		return err
	}
	if err := v.observeMainThread(ctx); err != nil {
		return err
	}
	// A comment is never written without a look at those that are there.
	if may := v.permit(); v.unsure(may) || len(v.planComment(may)) > 0 && (v.reply.CommentID != 0 || !live.HasNoComments()) {
		if err := v.observeComments(ctx); err != nil {
			return err
		}
	}
	if v.issue.Approval.Digest == store.NextAdvice {
		v.issue.Approval.Digest = v.advice.Digest()
		if err := v.db.Approve(ctx, v.ref, v.issue.Approval); err != nil {
			return err
		}
	}
	return v.observeLabels(ctx, live.LabelNames())
}

// fetch stores the issue as GitHub has it, and decides again even if that
// changed nothing, since a delivery may have been recorded meanwhile.
func (v *visit) fetch(ctx context.Context) (github.Issue, error) {
	live, err := v.github().Issue(ctx, v.issue.Name())
	// A name can pass to another repository, which has an issue of this number.
	another := err == nil && live.ID != v.issue.GitHubID && live.ID != 0 && v.issue.GitHubID != 0
	switch {
	case another || github.Refused(err, http.StatusMovedPermanently):
		err = v.followMove(ctx, another)
	case github.Refused(err, http.StatusGone):
		err = v.db.ForgetIssue(ctx, v.ref)
	case err == nil:
		_, err = v.db.SaveIssues(ctx, v.ref.RepositoryID, store.Sighting{Latest: true}, live)
	}
	if err != nil {
		return live, err
	}
	return live, v.decide(ctx)
}

// followMove deals with an issue that is not where it was: either its repository
// has another name, or it was transferred.
func (v *visit) followMove(ctx context.Context, another bool) error {
	if err := v.ingester.RefreshName(ctx, v.db.DB, v.issue.Repository); err != nil {
		return err
	}
	if another {
		return &github.Error{Status: http.StatusConflict, Message: v.issue.Name().String() + " is not the issue that was delivered"}
	}
	return v.db.ForgetIssue(ctx, v.ref)
}

// observeMainThread fetches a main thread that is not stored yet, since the
// advice depends on whether it is open.
func (v *visit) observeMainThread(ctx context.Context) error {
	main := v.decision.MainThread
	if main == nil || !main.CreatedAt.IsZero() {
		return nil
	}
	ref := store.IssueRef{RepositoryID: v.ref.RepositoryID, Number: main.Number}
	if _, asked := v.unfindable.Load(ref); asked {
		return nil
	}
	other, err := v.neighbour(ctx, main.Number)
	if err != nil {
		return err
	}
	if other.Gone {
		v.unfindable.Store(ref, true)
		return nil
	}
	return v.decide(ctx)
}

// neighbour returns another issue of the repository, and fetches it if it is not
// stored. One that does not exist, or is a pull request, is Gone.
func (v *visit) neighbour(ctx context.Context, number int) (store.Issue, error) {
	ref := store.IssueRef{RepositoryID: v.ref.RepositoryID, Number: number}
	if stored, err := v.db.Issue(ctx, ref); !errors.Is(err, store.ErrNotFound) {
		return stored, err
	}
	live, err := v.github().Issue(ctx, github.IssueName{Repo: v.issue.Repository.Name, Number: number})
	if github.Missing(err) || github.Refused(err, http.StatusMovedPermanently) || err == nil && live.PullRequest != nil {
		return store.Issue{Gone: true}, nil
	} else if err != nil {
		return store.Issue{}, err
	}
	err = v.db.Tx(ctx, func(tx store.DB) error {
		if _, err := tx.SaveIssues(ctx, ref.RepositoryID, store.Sighting{Latest: true}, live); err != nil {
			return err
		}
		return tx.Enqueue(ctx, store.BulkQueue, store.ReconcileJob{IssueRef: ref, Cause: fmt.Sprintf("#%d refers to it", v.ref.Number), Quiet: true})
	})
	if err != nil {
		return store.Issue{}, err
	}
	return v.db.Issue(ctx, ref)
}

func (v *visit) observeLabels(ctx context.Context, live settings.Names) error {
	for _, name := range slices.AppendSeq(slices.Clone(v.wantLabels), maps.Keys(v.labels)) {
		name = strings.ToLower(name)
		if state := labelSeen(v.labels[name], live.HasAny(name)); state != v.labels[name] {
			if err := v.db.SetLabels(ctx, v.ref, state, name); err != nil {
				return err
			}
			v.labels[name] = state
		}
	}
	return nil
}

// observeComments stores the issue's comments, and finds the bot's among them.
func (v *visit) observeComments(ctx context.Context) error {
	comments, err := v.github().Comments(ctx, v.issue.Name())
	if err != nil {
		return err
	}
	ids := make([]int64, len(comments))
	for i, c := range comments {
		ids[i] = c.ID
	}
	if err := v.db.KeepComments(ctx, v.ref, ids); err != nil {
		return err
	}
	if err := v.ingester.SaveComments(ctx, v.db.DB, v.issue, comments); err != nil {
		return err
	}
	if err := v.decide(ctx); err != nil {
		return err
	}
	v.reply, v.strays = replySeen(v.reply, slices.DeleteFunc(comments, func(c github.Comment) bool { return !v.ingester.IsOurs(c) }))
	switch {
	case len(v.strays) > 0:
		v.reply.Unanswered = max(v.reply.Unanswered, 1) // Look once more after deleting them.
	case v.settled() && (v.reply.CommentID != 0 || len(v.planComment(v.permit())) == 0):
		v.reply.Unanswered = 0
	}
	return v.db.SaveReply(ctx, v.ref, v.reply)
}

// replySeen returns the record of the bot's comment, now that GitHub has listed
// the comments that bear its marker, and the ids of any surplus ones.
func replySeen(reply store.Reply, ours []github.Comment) (_ store.Reply, strays []int64) {
	plain := func(body string) string { return strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n")) }
	if reply.CommentID != 0 {
		i := slices.IndexFunc(ours, func(c github.Comment) bool { return c.ID == reply.CommentID })
		if i < 0 || reply.Body != "" && plain(ours[i].Body) != plain(reply.Body) {
			reply.Overruled = true
		}
	}
	if len(ours) == 0 || reply.Overruled {
		return reply, nil
	}
	if reply.CommentID == 0 {
		reply.Unanswered = max(reply.Unanswered-1, 0)
	}
	reply.CommentID, reply.Body = ours[0].ID, plain(ours[0].Body)
	for _, c := range ours[1:] {
		strays = append(strays, c.ID)
	}
	return reply, strays
}

func (v *visit) github() *github.Client { return v.app.Installation(v.issue.Repository.InstallationID) }
