package view

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// Signatures are the catalog in force, those that matched most of late first.
type Signatures struct {
	Revision   string      `json:"revision"`
	Signatures []Signature `json:"signatures"`
}

// Active returns those that are not idle.
func (s Signatures) Active() []Signature {
	return slices.DeleteFunc(slices.Clone(s.Signatures), func(s Signature) bool { return s.Idle })
}

// Idle returns those that are.
func (s Signatures) Idle() []Signature {
	return slices.DeleteFunc(slices.Clone(s.Signatures), func(s Signature) bool { return !s.Idle })
}

// A Signature is one entry of the catalog, and how it has done.
type Signature struct {
	ID          string                         `json:"id"`
	Title       string                         `json:"title"`
	Canonical   string                         `json:"canonical"`
	Unconfirmed bool                           `json:"unconfirmed"`
	Muted       bool                           `json:"muted"`
	FixedIn     map[catalog.Component][]string `json:"fixed_in"`
	// FixUnconfirmed is set when FixedIn is only likely.
	FixUnconfirmed bool `json:"fix_unconfirmed"`

	Reports     Figure `json:"reports"`
	Regressions Figure `json:"regressions"`
	// Weeks counts its reports in each of the last 26. It is Idle if they are all 0.
	Weeks     []int      `json:"weeks"`
	Idle      bool       `json:"idle"`
	LastAt    *time.Time `json:"last_at"`
	Precision Precision  `json:"precision"`

	firstAt time.Time
	recent  int
}

// allSignatures returns the catalog, with the own signatures of the repositories in view.
func (v View) allSignatures() *catalog.Catalog {
	all := v.catalog
	for _, repo := range v.shown {
		all = repo.Catalog(all)
	}
	return all
}

// Signatures returns those of the catalog whose id, title or main thread has all of some words.
func (v View) Signatures(ctx context.Context, words string) (Signatures, error) {
	entries := slices.DeleteFunc(slices.Clone(v.allSignatures().Signatures()), func(s *catalog.Signature) bool {
		text := strings.ToLower(s.ID + " " + s.Title + " " + s.Canonical.String())
		return slices.ContainsFunc(strings.Fields(strings.ToLower(words)), func(word string) bool { return !strings.Contains(text, word) })
	})
	list, err := v.signatures(ctx, entries, "has:signature", "")
	slices.SortStableFunc(list, func(a, b Signature) int { return cmp.Or(b.recent-a.recent, b.Reports.Count-a.Reports.Count) })
	return Signatures{v.catalog.Revision(), list}, err
}

// signatures describes some entries. The two queries select at least their
// matches and their claims.
func (v View) signatures(ctx context.Context, entries []*catalog.Signature, matches, claims string) ([]Signature, error) {
	matched, errMatches := v.search(matches)
	claimed, errClaims := v.search(claims)
	if err := errors.Join(errMatches, errClaims); err != nil {
		return nil, err
	}
	allScores, errScores := claimed.Scores(ctx)
	scores := map[string][]search.Score{}
	for _, score := range allScores {
		scores[score.Signature] = append(scores[score.Signature], score)
	}

	list, byID := make([]Signature, len(entries)), map[string]*Signature{}
	for i, s := range entries {
		term := query.Write(query.Signature, s.ID)
		list[i], byID[s.ID] = Signature{
			ID: s.ID, Title: s.Title, Canonical: s.Canonical.String(), Unconfirmed: s.Unconfirmed, Muted: s.Muted,
			FixedIn: map[catalog.Component][]string{}, FixUnconfirmed: s.FixUnconfirmed,
			Reports: v.figure(0, term), Regressions: v.figure(0, term, "verdict:regression"), Weeks: make([]int, trendWeeks), Idle: true,
			Precision: v.precision(query.Write(query.Claim, s.ID), scores[s.ID]...), firstAt: v.now,
		}, &list[i]
		for component, fixes := range s.FixedIn {
			for _, fix := range fixes {
				list[i].FixedIn[component] = append(list[i].FixedIn[component], fix.String())
			}
		}
	}
	// Until they are judged again, decisions can name a signature that is gone.
	usage, errUsage := matched.Usage(ctx)
	for _, u := range usage {
		if s := byID[u.Signature]; s != nil {
			s.Reports.Count, s.Regressions.Count, s.firstAt, s.LastAt = u.Reports, u.Regressions, u.First, &u.Last
		}
	}
	tallies, err := matched.Timeline(ctx, search.Week, v.firstWeek(), query.Signature)
	for _, t := range tallies {
		if i, shown := v.weekOf(t.Start); shown && byID[t.Value] != nil {
			byID[t.Value].Weeks[i], byID[t.Value].Idle = t.Count, false
			byID[t.Value].recent += t.Count
		}
	}
	list = slices.DeleteFunc(list, func(s Signature) bool { return s.Reports.Count == 0 && v.origin.hides(s.ID) })
	return list, errors.Join(errScores, errUsage, err)
}

// A SignatureDetail is a signature with its file and its history.
type SignatureDetail struct {
	Signature

	Workaround string `json:"workaround"`
	File       File   `json:"file"`
	// Timeline is by week, or by month if its reports go back further.
	Timeline []Bucket `json:"timeline"`
	Lines    []Bucket `json:"lines"`
	Latest   List     `json:"latest"`
}

// A File is where a signature is written.
type File struct {
	catalog.File

	// Own is set if it is in the catalog's repository, and not built in.
	Own bool `json:"own"`
	// Repo is the catalog's repository, if there is one that the person may know
	// of, and Branch its default branch, if that is known.
	Repo   string `json:"repo"`
	Branch string `json:"branch"`
}

// Signature returns one entry of the catalog.
func (v View) Signature(ctx context.Context, id string) (d SignatureDetail, err error) {
	s := v.allSignatures().Signature(id)
	if s == nil {
		return d, ErrNotFound
	}
	term := query.Write(query.Signature, id)
	list, err := v.signatures(ctx, []*catalog.Signature{s}, term, query.Write(query.Claim, id))
	if err != nil || len(list) == 0 {
		return d, cmp.Or(err, ErrNotFound)
	}
	d = SignatureDetail{Signature: list[0], Workaround: s.Workaround, Latest: List{Figure: list[0].Reports}}
	file, _ := v.SignatureFile(id) // A hidden one is empty.
	d.File = File{file, v.origin.has(id), v.origin.Repository, v.origin.branch}
	for _, repo := range v.shown {
		if slices.Contains(repo.Own.Files, s.File) {
			d.File = File{s.File, true, repo.Name, repo.DefaultBranch}
		}
	}

	var errTimeline, errLines error
	d.Timeline, errTimeline = v.timeline(ctx, term, d.firstAt)
	d.Lines, errLines = v.lines(ctx, term, s.FixedIn[catalog.Provider])
	return d, errors.Join(errTimeline, errLines, v.fill(ctx, &d.Latest))
}

// SignatureFile returns the file of one entry.
func (v View) SignatureFile(id string) (catalog.File, error) {
	if s := v.allSignatures().Signature(id); s != nil && !v.origin.hides(id) {
		return s.File, nil
	}
	return catalog.File{}, ErrNotFound
}

// Known returns the entries that the person may know of, matched or not.
func (v View) Known() []*catalog.Signature {
	return slices.DeleteFunc(slices.Clone(v.allSignatures().Signatures()), func(s *catalog.Signature) bool { return v.origin.hides(s.ID) })
}

// SignatureElsewhere returns a signature whose main thread is OWNER/NAME#NUMBER, unless that is
// in one of the person's repositories.
func (v View) SignatureElsewhere(thread string) *catalog.Signature {
	for _, s := range v.Known() {
		if _, err := v.repository(s.Canonical.Repo); err != nil && s.Canonical.String() == thread {
			return s
		}
	}
	return nil
}
