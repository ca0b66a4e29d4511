package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// SignatureChoices are the signatures that an issue can be matched with, by title.
type SignatureChoices struct {
	// Likely are those for a provider that the issue names, or that its repository is for.
	Likely, Others []*catalog.Signature
}

func (v View) choices(repo store.Repository, d explain.Record) (c SignatureChoices) {
	v.shown = []store.Repository{repo} // Another repository's own signatures do not apply here.
	for _, s := range slices.SortedFunc(slices.Values(v.Known()), func(a, b *catalog.Signature) int { return cmp.Compare(a.Title, b.Title) }) {
		if slices.ContainsFunc(s.Providers, func(name string) bool {
			_, stated := d.Providers[name]
			return stated || name == ShortName(repo.Name)
		}) {
			c.Likely = append(c.Likely, s)
		} else {
			c.Others = append(c.Others, s)
		}
	}
	slices.SortStableFunc(c.Others, func(a, b *catalog.Signature) int { return slices.Compare(a.Providers, b.Providers) })
	return c
}

// An IssuePage is one stored issue, and why the bot said what it did.
type IssuePage struct {
	Explanation

	Repo      string    `json:"repo"`
	Number    int       `json:"number"`
	Title     string    `json:"title"`
	Author    string    `json:"author"`
	CreatedAt time.Time `json:"created_at"`
	Closed    bool      `json:"closed"`
	Body      string    `json:"body"`
	FollowUps []string  `json:"follow_ups"`

	// Questions are its suggestions, each with the issue on which it is answered.
	Questions []review.Question `json:"-"`

	Shown Shown        `json:"on_github"`
	Held  *policy.Hold `json:"held"`
	// Unwritten is set while the issue lacks something, with the writes that are queued or that
	// wait for a maintainer's yes.
	Unwritten *Approval `json:"-"`
	// Posted is set if the bot has a comment there, and Overruled if a person
	// deleted or rewrote it.
	Posted    bool `json:"posted"`
	Overruled bool `json:"overruled"`
	// Corrected is set while a person's word stands in for the bot's own.
	Corrected bool             `json:"corrected"`
	Ignored   bool             `json:"ignored"`
	CanUndo   bool             `json:"-"`
	Choices   SignatureChoices `json:"-"`
	// Comments is set if a correction may post or edit the comment, and Silenced is why it can write nothing at all.
	Comments bool   `json:"-"`
	Silenced string `json:"-"`

	// Bug is the id of its bug, if that has a page.
	Bug   *string `json:"bug"`
	Tools `json:"-"`

	// Cluster is the other reports of its original, itself included.
	Cluster List `json:"cluster"`
	// Occurrences counts the other people who show an error in its comments.
	Occurrences int       `json:"occurrences"`
	Log         []Entry   `json:"log"`
	Requests    []Request `json:"requests"`
}

func (v View) stored(ctx context.Context, name IssueName) (store.StoredIssue, error) {
	repo, err := v.repository(name.Repo)
	if err != nil {
		return store.StoredIssue{}, err
	}
	issue, err := v.db.IssueIn(ctx, repo, name.Number)
	if err == nil && issue.Thread.Gone {
		err = ErrNotFound
	}
	return issue, err
}

// decideStored decides a stored issue as a job would now.
func (v View) decideStored(ctx context.Context, name IssueName) (store.StoredIssue, triage.Decided, error) {
	s, err := v.stored(ctx, name)
	if err != nil {
		return s, triage.Decided{}, err
	}
	decider := triage.Decider{Catalog: s.Repository.Catalog(v.catalog), Tracker: v.db.Tracker(s.Ref.RepositoryID), Now: v.now}
	d, err := decider.Preview(ctx, s.Snapshot)
	if err != nil {
		return s, d, fmt.Errorf("deciding the issue: %w", err)
	}
	return s, d, nil
}

// Issue explains a stored issue. All of the page but [IssuePage.Shown] comes from one decision, made now.
func (v View) Issue(ctx context.Context, name IssueName) (IssuePage, error) {
	s, decided, err := v.decideStored(ctx, name)
	if err != nil {
		return IssuePage{}, err
	}
	d, state := decided.Decision, s.Commands.Fold()
	i := IssuePage{
		Repo: s.Repository.Name, Number: name.Number, Title: s.Source.Title, Author: s.Author.Login, CreatedAt: s.Thread.CreatedAt,
		Closed: s.Thread.Closed(), Body: s.Source.Body, FollowUps: []string{},
		Corrected: state.HasCorrection(), Ignored: state.Ignored, CanUndo: state.Corrected(),
		Posted: s.Bot.Comment.ID != 0, Overruled: s.Bot.Comment.Overruled,
		Comments: policy.PostsComments(s.Repo.Settings.Mode) && !s.Bot.Comment.Overruled, Silenced: admin.Obstacle(s.Repository),
	}
	for _, c := range s.Source.FollowUps {
		i.FollowUps = append(i.FollowUps, c.Text)
	}
	if key := keyOf(s.Repository, d.Bug); d.Verdict.IsReport() || key.Signature != "" && !v.origin.hides(key.Signature) {
		i.Bug = new(v.bugID(key))
	}
	i.Explanation, err = v.explain(ctx, s.Repository, d)
	if err != nil {
		return i, err
	}
	for _, asked := range review.Asks(d) {
		if !asked.IsLink() {
			i.Questions = append(i.Questions, asked.Question)
		}
	}
	i.Shown = newShown(s, i.Labels)
	i.Choices = v.choices(s.Repository, i.Decision)

	if s.Hold != "" {
		p, err := admin.PreviewOf(ctx, v.db, v.catalog, s)
		if err != nil {
			return i, fmt.Errorf("previewing the issue: %w", err)
		}
		if p.Plan.Hold != "" {
			i.Held = &p.Plan.Hold
			i.Unwritten = new(newApproval(s.Repository, p))
		}
	}

	original := *cmp.Or(i.Decision.DuplicateOf, &i.Number)
	i.Tools, err = v.tools(ctx, s, d, refsIn(s.Repository, i.Number, original))
	if err != nil {
		return i, err
	}
	cluster := fmt.Sprintf("%s cluster:%d", query.Write(query.Repo, i.Repo), original)
	if err := v.count(ctx, map[*Figure]string{&i.Cluster.Figure: cluster}); err != nil {
		return i, err
	}
	if err := v.fill(ctx, &i.Cluster); err != nil {
		return i, err
	}
	return i, v.history(ctx, s, &i)
}
