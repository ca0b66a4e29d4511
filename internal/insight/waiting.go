package insight

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/oversight"
	"github.com/dejaplan/dejaplan/internal/query"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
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

func newApproval(s oversight.Selection, repo store.Repository, issue store.Held) Approval {
	labels, comment := oversight.Shown(issue.Record.Advice(), triage.SettingsOf(repo))
	a := Approval{Labels: append([]string{}, labels...), Comment: comment, Digest: issue.Record.Advice().Digest()}
	if err := s.Obstacle(); err != nil {
		a.Obstacle = err.Error()
	}
	return a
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
	q.Terms = append(q.Terms, query.Term{Any: []query.Test{query.IsWaiting}})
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
		selection, err := oversight.Waiting(ctx, v.db, repo, numbers[repo.ID])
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
func (v View) Apply(ctx context.Context, shown map[IssueName]string) error {
	if len(shown) == 0 {
		return Refusal("no issue was chosen")
	}
	numbers := map[string][]int{}
	for name := range shown {
		numbers[name.Repo] = append(numbers[name.Repo], name.Number)
	}
	var refs []store.IssueRef
	err := v.db.Tx(ctx, func(tx store.DB) error {
		for name, wanted := range numbers {
			repo, err := v.repository(name)
			if err != nil {
				return err
			}
			s, err := oversight.Waiting(ctx, tx, repo, wanted)
			if err != nil {
				return err
			}
			if err := s.Obstacle(); err != nil {
				return Refusal(err.Error())
			}
			for _, number := range wanted {
				if !slices.ContainsFunc(s.Issues, func(h store.Held) bool {
					return h.Number == number && h.Record.Advice().Digest() == shown[IssueName{name, number}]
				}) {
					return Refusal(fmt.Sprintf("%s#%d has changed since the page was shown, so nothing was applied; reload it and look again", name, number))
				}
				refs = append(refs, store.IssueRef{RepositoryID: repo.ID, Number: number})
			}
			if err := s.Apply(ctx, tx, v.cause()); err != nil {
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
