package view

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/store/query"
)

// An Approval is advice that waits for a maintainer's yes.
type Approval struct {
	Labels  []string `json:"labels"`
	Comment string   `json:"comment"`
	// Digest identifies the advice, so that a yes covers only what was shown.
	Digest string `json:"-"`
	// Obstacle is why it cannot be applied at present, if that is so.
	Obstacle string `json:"obstacle"`
}

func newApproval(s admin.Selection, repo store.Repository, issue store.Held) Approval {
	a := shown(issue.Record, repo)
	if err := s.Obstacle(); err != nil {
		a.Obstacle = err.Error()
	} else if issue.Hold == store.LabelMode && repo.Settings().Mode == settings.Label {
		a.Obstacle = "in label mode no comment is posted"
	}
	return a
}

func shown(record explain.Record, repo store.Repository) Approval {
	labels, comment := admin.Shown(record.Advice(), repo.Settings())
	digest := sha256.Sum256(fmt.Appendf(nil, "%s %q %q", record.Advice().Digest(), labels, comment))
	return Approval{Labels: append([]string{}, labels...), Comment: comment, Digest: hex.EncodeToString(digest[:12])}
}

// Waiting is one page of the issues that wait for a maintainer.
type Waiting struct {
	Paging

	Query  string    `json:"query"`
	Issues []Preview `json:"issues"`
}

// A Preview is a waiting issue, and what it would get.
type Preview struct {
	Approval

	Issue store.Report `json:"issue"`
}

// Waiting previews the waiting issues among those that a query selects.
func (v View) Waiting(ctx context.Context, text string, paging Paging) (w Waiting, err error) {
	w = Waiting{paging, text, []Preview{}}
	q, err := query.Parse(text, v.now)
	if err != nil {
		return w, err
	}
	// Someone who names a hold gets its issues, even if they do not count as waiting.
	flag := query.IsWaiting
	if slices.ContainsFunc(q.Terms, func(t query.Term) bool {
		name, _ := t.Any[0].(query.Name)
		return name.Field == query.Held && !t.Negated
	}) {
		flag = query.IsOpen
	}
	q.Terms = append(q.Terms, query.Term{Any: []query.Test{flag}})
	s := v.db.Search(v.scope(), q)
	counts, errCount := s.Count(ctx, query.Query{})
	reports, err := s.Page(ctx, paging.offset(), paging.PerPage)
	if err := errors.Join(errCount, err); err != nil {
		return w, err
	}
	w.Total = counts[0]

	numbers := map[int64][]int{}
	for _, r := range reports {
		numbers[r.Ref.RepositoryID] = append(numbers[r.Ref.RepositoryID], r.Number)
	}
	approvals := map[store.IssueRef]Approval{}
	for _, repo := range v.shown {
		if numbers[repo.ID] == nil {
			continue
		}
		selection, err := admin.Waiting(ctx, v.db, repo, numbers[repo.ID])
		if err != nil {
			return w, err
		}
		for _, held := range selection.Issues {
			approvals[store.IssueRef{RepositoryID: repo.ID, Number: held.Number}] = newApproval(selection, repo, held)
		}
	}
	for _, r := range reports {
		approval, waits := approvals[r.Ref]
		if !waits {
			approval = Approval{Labels: []string{}, Obstacle: "it is locked, muted or ignored, or has a hold label"}
		}
		w.Issues = append(w.Issues, Preview{approval, r})
	}
	return w, nil
}

// Apply approves the advice that was shown for some issues, given by its digest.
// If any of it is no longer what the issue would get, nothing is approved.
func (v View) Apply(ctx context.Context, digests map[IssueName]string) error {
	if len(digests) == 0 {
		return Refusal("no issue was chosen")
	}
	var refs []store.IssueRef
	err := v.db.Tx(ctx, func(tx store.DB) error {
		for _, name := range slices.SortedFunc(maps.Keys(digests), func(a, b IssueName) int { return cmp.Or(a.Number-b.Number, cmp.Compare(a.Repo, b.Repo)) }) {
			repo, err := v.repository(name.Repo)
			if err == nil {
				refs = append(refs, store.IssueRef{RepositoryID: repo.ID, Number: name.Number})
				err = v.approve(ctx, tx, repo, name.Number, digests[name])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return briefly(func() (bool, error) { return v.db.Busy(ctx, refs...) })
}

func (v View) approve(ctx context.Context, tx store.DB, repo store.Repository, number int, digest string) error {
	ref := store.IssueRef{RepositoryID: repo.ID, Number: number}
	s, errWaiting := admin.Waiting(ctx, tx, repo, []int{number})
	record, errRecord := tx.Decision(ctx, ref)
	hold, err := tx.Hold(ctx, ref)
	switch err := errors.Join(errWaiting, errRecord, err); {
	case err != nil:
		return err
	case s.Obstacle() != nil:
		return Refusal(s.Obstacle().Error())
	case len(s.Issues) > 0 && shown(s.Issues[0].Record, repo).Digest == digest:
		return s.Apply(ctx, tx, v.cause())
	case hold == "" && shown(record, repo).Digest == digest:
		return nil // A second click, or a colleague was quicker.
	}
	return Refusal(fmt.Sprintf("%s#%d has changed since the page was shown, so nothing was applied; reload it and look again", repo.Name, number))
}
