package view

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Trial is a report, a draft of a known bug, or both, to be tried with no effect.
type Trial struct {
	Text string `json:"text"`
	// Repo is where the text is taken to be filed, and may be empty.
	Repo      string `json:"repo"`
	Signature string `json:"signature"`
	// ID is the draft's. It takes the place of an entry with the same one.
	ID string `json:"id"`
}

// A TrialResult has the parts that its trial asked for.
type TrialResult struct {
	// Report is decided with the draft in the catalog, unless that has mistakes.
	Report   *Explanation `json:"report"`
	Mistakes []Mistake    `json:"mistakes"`
	Backtest *Backtest    `json:"backtest"`
}

// A Mistake is a fault at a line of a signature.
type Mistake struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	// InDraft is unset if the draft breaks another signature. Otherwise, Source is the line's text.
	InDraft bool   `json:"-"`
	Source  string `json:"-"`
}

// A Backtest is what a draft would do to the stored issues in view.
type Backtest struct {
	Tried int `json:"tried"`
	// Complete is unset if time ran out.
	Complete bool          `json:"complete"`
	Groups   []EffectGroup `json:"groups"`
	// Example is the decision on the draft's first example.
	Example *Explanation `json:"example"`
}

// An EffectGroup counts the effects of one kind, and lists the first.
type EffectGroup struct {
	Kind    check.Kind     `json:"kind"`
	Count   int            `json:"count"`
	Effects []check.Effect `json:"effects"`
}

const maxEffects = 100

// MaxText is the most bytes that a trial reads, and TooLong what is said of more.
const (
	MaxText = 2 << 20
	TooLong = "the limit is 2 MiB of text; keep the part with the error, or give the whole log to \"bot classify\""
)

var draftID = regexp.MustCompile(`^[\w.-]{1,100}$`)

// Try runs a trial.
func (v View) Try(ctx context.Context, t Trial) (r TrialResult, err error) {
	r.Mistakes = []Mistake{}
	hasText, hasDraft := strings.TrimSpace(t.Text) != "", strings.TrimSpace(t.Signature) != ""
	if !hasText && !hasDraft {
		return r, Refusal{"paste an error, a draft of a known bug, or both", "text"}
	}
	// A browser sends each line break as two bytes.
	if size := len(t.Text) - strings.Count(t.Text, "\r\n"); size > MaxText {
		return r, Refusal{TooLong, "text"}
	}
	var repo store.Repository
	if t.Repo != "" {
		repo, err = v.repository(t.Repo)
		if err != nil {
			return r, err
		}
	}
	if hasDraft {
		v, err = v.backtest(ctx, t, &r)
		if err != nil {
			return r, err
		}
	}
	if hasText {
		r.Report, err = v.decide(ctx, repo, t.Text)
	}
	return r, err
}

// decide explains a text as if it were filed now. The repository may be zero.
func (v View) decide(ctx context.Context, repo store.Repository, text string) (*Explanation, error) {
	parsed := report.Parse(report.Source{Repo: repo.Name, Body: filefmt.StorableText(text)})
	d := classify.Match(repo.Catalog(v.catalog), classify.Filing{Repo: repo.Name, CreatedAt: v.now}, parsed)
	candidates, err := v.db.Tracker(repo.ID).Candidates(ctx, d)
	if err != nil {
		return nil, err
	}
	d.Link(candidates)
	e, err := v.explain(ctx, repo, d)
	e.preview(d, repo)
	return &e, err
}

// backtest returns the view with the draft in its catalog or, if that has mistakes, as it is.
func (v View) backtest(ctx context.Context, t Trial, r *TrialResult) (View, error) {
	id := cmp.Or(strings.TrimSuffix(strings.TrimSpace(t.ID), ".yaml"), "draft")
	if !draftID.MatchString(id) {
		return v, Refusal{"the id is the name that the known bug's file would have, such as google-topic-retention", "id"}
	}
	draft := catalog.File{Path: id + ".yaml", Source: strings.ReplaceAll(filefmt.StorableText(t.Signature), "\r\n", "\n")}
	test := check.Backtest{Before: v.catalog}
	err := catalog.CheckSize(draft.Path, int64(len(draft.Source)))
	if err == nil {
		test.After, err = check.VetChange(ctx, v.catalog, catalog.Overlay(v.catalog.Files(), []catalog.File{draft}))
	}
	if problems, invalid := errors.AsType[filefmt.Problems](err); invalid {
		lines := strings.Split(draft.Source, "\n")
		for _, p := range problems {
			m := Mistake{Path: p.Path, Line: p.Line, Message: p.Message}
			m.InDraft = p.Path == draft.Path
			if m.InDraft {
				m.Source = lines[min(max(p.Line, 1), len(lines))-1]
			}
			r.Mistakes = append(r.Mistakes, m)
		}
		return v, nil
	} else if err != nil {
		return v, err
	}

	r.Backtest = &Backtest{Groups: []EffectGroup{}}
	r.Backtest.Complete, err = catalogsync.Backtest(ctx, v.db, v.shown, &test)
	if err != nil {
		return v, err
	}
	r.Backtest.Tried = test.Tried
	for _, kind := range check.Kinds() {
		if effects := test.Effects[kind]; len(effects) > 0 {
			r.Backtest.Groups = append(r.Backtest.Groups, EffectGroup{kind, len(effects), effects[:min(len(effects), maxEffects)]})
		}
	}
	v.catalog, v.draft = test.After, id
	s := test.After.Signature(id)
	home, err := v.repository(s.Canonical.Repo)
	if err != nil {
		home = store.Repository{Name: s.Canonical.Repo} // The main thread is not in view.
	}
	r.Backtest.Example, err = v.decide(ctx, home, s.FirstMatch())
	return v, err
}
