package view

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/store"
)

// An Approval is the writes that wait for a maintainer's yes.
type Approval struct {
	Labels       []string `json:"labels"`
	RemoveLabels []string `json:"remove_labels"`
	Comment      string   `json:"comment"`
	// Digest identifies the writes, so that a yes covers only what was shown.
	Digest string `json:"-"`
	// Obstacle is why they cannot be applied at present, if that is so.
	Obstacle string `json:"obstacle"`
}

func newApproval(repo store.Repository, p admin.Preview) Approval {
	digest := sha256.Sum256(fmt.Appendf(nil, "%v %q %q %q", p.AdviceKey, p.AddLabels, p.RemoveLabels, p.Comment))
	a := Approval{p.AddLabels, p.RemoveLabels, p.Comment, hex.EncodeToString(digest[:12]), admin.Obstacle(repo)}
	if !p.Waits() {
		a.Obstacle = p.Reason()
	}
	return a
}

// Waiting is one page of the issues that wait for a maintainer.
type Waiting struct {
	Paging

	Query  string        `json:"query"`
	Issues []Preview     `json:"issues"`
	Doubts []query.Doubt `json:"doubts"`
}

// A Preview is a waiting issue, and what it would get.
type Preview struct {
	Approval

	Issue search.Report `json:"issue"`
}

// Waiting previews the waiting issues among those that a query selects.
func (v View) Waiting(ctx context.Context, text string, paging Paging) (w Waiting, err error) {
	w = Waiting{Paging: paging, Query: text}
	q, err := v.parse(text)
	if err != nil {
		return w, err
	}
	w.Doubts, err = v.doubts(ctx, text, search.Survey{})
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
	counts, err := s.Count(ctx, query.Query{})
	if err != nil {
		return w, fmt.Errorf("counting the waiting issues: %w", err)
	}
	w.Total = counts[0]
	reports, err := s.Page(ctx, paging.offset(), paging.PerPage)
	if err != nil {
		return w, fmt.Errorf("listing the waiting issues: %w", err)
	}

	w.Issues = make([]Preview, len(reports))
	var previews errgroup.Group
	previews.SetLimit(2)
	for i, r := range reports {
		previews.Go(func() error {
			repo, p, err := v.preview(ctx, IssueName{r.Repo, r.Number})
			w.Issues[i] = Preview{newApproval(repo, p), r}
			return err
		})
	}
	return w, previews.Wait()
}

func (v View) preview(ctx context.Context, name IssueName) (store.Repository, admin.Preview, error) {
	issue, err := v.stored(ctx, name)
	if err != nil {
		return store.Repository{}, admin.Preview{}, err
	}
	p, err := admin.PreviewOf(ctx, v.db, v.catalog, issue)
	return issue.Repository, p, err
}

// Apply approves the advice that was shown for some issues, given by its digest.
// If any of it is no longer what the issue would get, nothing is approved.
func (v View) Apply(ctx context.Context, digests map[IssueName]string) (Receipt, error) {
	receipt := Receipt{Applied: map[string][]int{}}
	if len(digests) == 0 {
		return receipt, Refusal{Reason: "no issue was chosen"}
	}
	var chosen []admin.Selection
	var refs []github.IssueRef
	for _, name := range slices.SortedFunc(maps.Keys(digests), func(a, b IssueName) int { return cmp.Or(a.Number-b.Number, cmp.Compare(a.Repo, b.Repo)) }) {
		receipt.Applied[name.Repo] = append(receipt.Applied[name.Repo], name.Number)
		switch repo, p, err := v.preview(ctx, name); {
		case err != nil:
			return receipt, err
		case admin.Obstacle(repo) != "":
			return receipt, Refusal{Reason: admin.Obstacle(repo)}
		case p.Plan.Hold == "" || p.Plan.Hold == policy.Queued: // A second click, or a colleague was quicker.
		case !p.Waits() || newApproval(repo, p).Digest != digests[name]:
			return receipt, Refusal{Reason: fmt.Sprintf("%s#%d has changed since the page was shown; look at what it would get now", repo.Name, name.Number)}
		default:
			chosen = append(chosen, admin.Selection{Repo: repo, Issues: []admin.Preview{p}})
			refs = append(refs, p.Ref)
		}
	}
	err := v.db.Tx(ctx, func(tx store.DB) error {
		for _, s := range chosen {
			if err := s.Apply(ctx, tx, v.cause()); err != nil {
				return fmt.Errorf("approving the writes: %w", err)
			}
		}
		return nil
	})
	if err != nil || len(refs) == 0 {
		return receipt, err
	}
	return receipt, briefly(func() (bool, error) { return v.db.Jobs().Busy(ctx, refs...) })
}
