// Package admin is what an operator does to a running bot from the command line, and
// the dashboard in part from a browser.
//
// [Problems] finds what keeps the bot from working. [Load] gives the status: those
// problems, modes, imports, held issues and measured precision. [Select]
// finds the issues that wait for a maintainer, and shows what each would get. It asks
// the same policy as the reconciler does, so a preview is what will be written.
// [Selection.Apply] writes nothing itself: it stores the approval, and queues a job.
package admin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Status is the state of the whole bot. Its JSON form is public.
type Status struct {
	// Healthy is set if there are no Problems.
	Healthy      bool         `json:"healthy"`
	Problems     []Problem    `json:"problems"`
	Paused       bool         `json:"paused"`
	PendingJobs  int          `json:"pending_jobs"`
	Repositories []Repository `json:"repositories"`
	Catalog      Catalog      `json:"catalog"`
}

// A Catalog is the state of the catalog. Its fields are empty until the service
// has run.
type Catalog struct {
	Revision string `json:"revision"`
	// Repository is CATALOG_REPO, and Problem why its latest commit is not in force.
	Repository string `json:"repository"`
	Problem    string `json:"problem"`
}

// A Repository is the bot's state in one repository.
type Repository struct {
	Name      string        `json:"name"`
	Private   bool          `json:"private"`
	Archived  bool          `json:"archived"`
	Suspended bool          `json:"suspended"`
	Mode      settings.Mode `json:"mode"`
	// SettingsProblem has a line for each mistake in the settings file.
	SettingsProblem string `json:"settings_problem"`
	// SignaturesProblem does for the repository's own signatures.
	SignaturesProblem string `json:"signatures_problem"`
	// Import is nil until one has started.
	Import *Import `json:"import"`
	// Held counts the open issues that do not show their decision, by why not.
	Held       map[policy.Hold]int `json:"held"`
	Overall    Score               `json:"overall"`
	Signatures map[string]Score    `json:"signatures"`
}

// An Import is the progress of reading a repository's history.
type Import struct {
	Issues   int        `json:"issues"`
	Reached  *time.Time `json:"reached"`
	Finished bool       `json:"finished"`
	Problem  string     `json:"problem"`
}

func newImport(i store.Import) *Import { return &Import{i.Issues, i.Reached, i.Finished(), i.Problem} }

// Importing returns the imports that are under way in some repositories, by their names. One that is stuck is among the [Problems].
func Importing(ctx context.Context, db store.DB, repos []store.Repository) (map[string]*Import, error) {
	imports, err := db.Imports(ctx, store.ScopeOf(repos...))
	underWay := map[string]*Import{}
	for _, repo := range repos {
		i := slices.IndexFunc(imports, func(i store.Import) bool { return i.RepositoryID == repo.ID })
		if i >= 0 && !imports[i].Finished() && imports[i].Problem == "" {
			underWay[repo.Name] = newImport(imports[i])
		}
	}
	return underWay, err
}

// A Score counts issues by what people made of the bot's claims about them.
type Score struct {
	Agreed     int `json:"agreed"`
	Disagreed  int `json:"disagreed"`
	Missed     int `json:"missed"`
	Unreviewed int `json:"unreviewed"`
	// Precision is the share of judged claims that were right, or nil if none
	// has been judged.
	Precision *float64 `json:"precision"`
}

// Plus returns s with more counted in.
func (s Score) Plus(more search.Score) Score {
	s = Score{s.Agreed + more.Agreed, s.Disagreed + more.Disagreed, s.Missed + more.Missed, s.Unreviewed + more.Unreviewed, nil}
	if judged := s.Agreed + s.Disagreed; judged > 0 {
		s.Precision = new(float64(s.Agreed) / float64(judged))
	}
	return s
}

// Load returns the bot's status.
func Load(ctx context.Context, db store.DB) (Status, error) {
	paused, errPaused := db.Paused(ctx)
	pending, errPending := db.Jobs().PendingJobs(ctx)
	repos, err := db.Repositories(ctx, 0)
	signatures, errCatalog := LoadCatalog(ctx, db)
	if err := errors.Join(errPaused, errPending, errCatalog, err); err != nil {
		return Status{}, err
	}
	states, err := Describe(ctx, db, repos)
	problems, errProblems := Problems(ctx, db, signatures, repos)
	return Status{len(problems) == 0, problems, paused, pending, states, signatures}, errors.Join(errProblems, err)
}

// LoadCatalog returns the state of the catalog.
func LoadCatalog(ctx context.Context, db store.DB) (Catalog, error) {
	c, err := db.CatalogState(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return Catalog{}, nil
	}
	return Catalog(c), err
}

// Describe returns the state of some repositories, in their order.
func Describe(ctx context.Context, db store.DB, repos []store.Repository) ([]Repository, error) {
	states, byID := make([]Repository, len(repos)), map[int64]*Repository{}
	for i, repo := range repos {
		states[i], byID[repo.ID] = Repository{
			Name: repo.Name, Private: repo.Private, Archived: repo.Archived, Suspended: repo.Suspended,
			Mode: repo.Settings().Mode, SettingsProblem: repo.SettingsProblem, SignaturesProblem: repo.Own.Problem,
			Held: map[policy.Hold]int{}, Signatures: map[string]Score{},
		}, &states[i]
	}
	scope := store.ScopeOf(repos...)
	imports, errImports := db.Imports(ctx, scope)
	for _, i := range imports {
		byID[i.RepositoryID].Import = newImport(i)
	}
	holds, errHolds := db.Search(scope, query.Query{}).Holds(ctx)
	for _, h := range holds {
		byID[h.RepositoryID].Held[h.Hold] = h.Count
	}
	scores, err := db.Search(scope, query.Query{}).Scores(ctx)
	for _, score := range scores {
		r := byID[score.RepositoryID]
		r.Overall, r.Signatures[score.Signature] = r.Overall.Plus(score), Score{}.Plus(score)
	}
	return states, errors.Join(errImports, errHolds, err)
}

func (s Status) String() string {
	var b strings.Builder
	writes := "allowed"
	if s.Paused {
		writes = `stopped, until "bot resume"`
	}
	fmt.Fprintf(&b, "Writes are %s. Jobs pending: %d.\n", writes, s.PendingJobs)
	if s.Healthy {
		b.WriteString("Healthy.\n")
	} else {
		b.WriteString("Not healthy.\n")
	}
	for _, p := range s.Problems {
		b.WriteString("\n")
		for line := range strings.Lines(p.Describe() + "\nTo fix it: " + p.Remedy) {
			fmt.Fprintf(&b, "  %s\n", explain.Printable(strings.TrimSpace(line)))
		}
	}
	if len(s.Repositories) == 0 {
		b.WriteString("\nNo repositories yet. Install the App on one.\n")
	}
	for _, r := range s.Repositories {
		b.WriteString("\n" + r.String())
	}
	return b.String()
}

func (r Repository) String() string {
	var b strings.Builder
	row := func(name, text string) {
		for line := range strings.Lines(text) {
			fmt.Fprintf(&b, "  %-9s %s\n", name, explain.Printable(strings.TrimSpace(line)))
			name = ""
		}
	}
	b.WriteString(explain.Printable(r.Name) + "\n")
	switch {
	case r.Suspended:
		row("State", "the App is suspended")
	case r.Archived:
		row("State", "archived")
	}
	row("Mode", string(r.Mode))
	row("Import", r.Import.Describe())
	for i, hold := range slices.Sorted(maps.Keys(r.Held)) {
		name := "Unposted"
		if i > 0 {
			name = ""
		}
		row(name, fmt.Sprintf("%d %s", r.Held[hold], hold.Describe()))
	}
	if len(r.Signatures) > 0 {
		b.WriteString("\n" + r.scoreTable())
	}
	return b.String()
}

// Describe says how far the import has come.
func (i *Import) Describe() string {
	switch {
	case i == nil:
		return "not started"
	case i.Finished:
		return fmt.Sprintf("finished; issues: %d", i.Issues)
	case i.Problem != "":
		return fmt.Sprintf("stuck after %d issues: %s", i.Issues, i.Problem)
	case i.Reached == nil:
		return "starting"
	}
	return fmt.Sprintf("%d issues so far, up to %s", i.Issues, i.Reached.Format(time.DateOnly))
}

func (r Repository) scoreTable() string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	line := func(name string, s Score) {
		precision := "-"
		if s.Precision != nil {
			precision = fmt.Sprintf("%.0f%%", 100**s.Precision)
		}
		fmt.Fprintf(table, "  %s\t%s\t%d\t%d\t%d\t%d\n", name, precision, s.Agreed, s.Disagreed, s.Missed, s.Unreviewed)
	}
	fmt.Fprintln(table, "  Known bug\tPrecision\tAgreed\tDisagreed\tMissed\tUnreviewed")
	line("all", r.Overall)
	for _, id := range slices.Sorted(maps.Keys(r.Signatures)) {
		name := id
		if id == "" {
			name = "links to other issues"
		}
		line(name, r.Signatures[id])
	}
	_ = table.Flush() // A Builder takes any write.
	return b.String()
}
