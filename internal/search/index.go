package search

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// An Entry is an issue that has just been decided.
type Entry struct {
	Ref      github.IssueRef
	Thread   classify.Thread
	Decision *classify.Decision
	Record   explain.Record
	Hold     policy.Hold
	// Retracted is set if the bot has taken its comment back.
	Retracted bool
	// Judged is the feedback that counts for the issue. It is zero if there is none.
	Judged    feedback.Entry
	Questions []review.Asked
	// Text is its title, its body and its author's comments.
	Text string
}

// A row is a row of the table reports.
type row struct {
	github.IssueRef
	Original     int                `json:"original"`
	Bug          int                `json:"bug"`
	BugSignature string             `json:"bug_signature"`
	LearnedFrom  int                `json:"learned_from"`
	CreatedAt    time.Time          `json:"created_at"`
	Closed       bool               `json:"closed"`
	Mentioned    bool               `json:"mentioned"`
	Shipped      bool               `json:"shipped"`
	Verdict      classify.Verdict   `json:"verdict"`
	Signature    string             `json:"signature"`
	Held         policy.Hold        `json:"held"`
	Judgement    feedback.Judgement `json:"judgement"`
	Claim        string             `json:"claim"`
	Provider     string             `json:"provider"`
	Version      string             `json:"version"`
	VersionLine  string             `json:"version_line"`
	VersionOrder string             `json:"version_order"`
	Tool         string             `json:"tool"`
	ToolVersion  string             `json:"tool_version"`
	ToolOrder    string             `json:"tool_order"`
	Classes      names              `json:"classes"`
	Resources    names              `json:"resources"`
	Attributes   names              `json:"attributes"`
	Violations   names              `json:"violations"`
	Relations    names              `json:"relations"`
	Frames       names              `json:"frames"`
	Facets       string             `json:"facets"`
	Suggestions  []review.Asked     `json:"suggestions,omitempty"`
	Links        []review.Asked     `json:"links,omitempty"`
}

// Index brings an issue's row up to date. An issue about something else has none, unless the bot
// or a person has done something about it.
func Index(ctx context.Context, conn pg.Conn, e Entry) error {
	var batch pgx.Batch
	const here = ` WHERE (repository_id, number) = ($1, $2)`
	id, number := e.Ref.RepositoryID, e.Ref.Number
	listed := e.Record.Verdict.IsReport() || e.Record.Mentioned || e.Record.DuplicateOf != nil || e.Hold != "" || e.Judged.Judgement != ""
	if e.Thread.Gone || !listed {
		batch.Queue(`DELETE FROM reports`+here, id, number)
		return conn.SendBatch(ctx, &batch).Close()
	}

	const columns = `original, bug, bug_signature, learned_from, created_at, closed, mentioned, shipped, verdict, signature, held, judgement, claim,
		provider, version, version_line, version_order, tool, tool_version, tool_order, classes, resources, attributes, violations, relations, frames, facets,
		suggestions, links`
	r := newRow(e)
	batch.Queue(`
		WITH new AS (
			SELECT `+columns+`, (SELECT max(started_at) FROM actions`+here+` AND kind = $4 AND outcome <> 'refused' AND NOT $5) - created_at
			FROM jsonb_populate_record(NULL::reports, $3))
		INSERT INTO reports AS stored (repository_id, number, `+columns+`, answered_after) SELECT $1, $2, * FROM new
		ON CONFLICT (repository_id, number) DO UPDATE SET (`+columns+`, answered_after) = (TABLE new) WHERE stored IS DISTINCT FROM excluded`,
		id, number, r, policy.PostComment, e.Retracted)
	// The cut keeps any text inside the size that a tsvector can have.
	batch.Queue(`
		INSERT INTO report_words SELECT $1, $2, source, to_tsvector('simple', spaced(left($3, 100000))) FROM sha256(convert_to($3, 'UTF8')) AS source
		WHERE source IS DISTINCT FROM (SELECT source FROM report_words`+here+`)
		ON CONFLICT (repository_id, number) DO UPDATE SET source = excluded.source, words = excluded.words`,
		id, number, r.Signature+" "+e.Text)
	return conn.SendBatch(ctx, &batch).Close()
}

func newRow(e Entry) row {
	d, record := e.Decision, e.Record
	r := row{
		IssueRef: e.Ref, Original: e.Ref.Number, Bug: d.Bug.Original, LearnedFrom: d.Bug.LearnedFrom,
		CreatedAt: e.Thread.CreatedAt, Closed: e.Thread.Closed(),
		Mentioned: record.Mentioned, Shipped: d.FixShipped(), Verdict: d.Verdict, Held: e.Hold, Judgement: e.Judged.Judgement,
		Classes: names{}, Resources: names{}, Attributes: names{}, Violations: names{}, Relations: names{}, Frames: names{},
	}
	if d.DuplicateOf != nil {
		r.Original = d.DuplicateOf.Number
	}
	if s := d.Signature(); s != nil {
		r.Signature = s.ID
	}
	if s := d.Bug.Signature; s != nil {
		r.BugSignature = s.ID
	}
	for _, q := range e.Questions {
		if q.IsLink() {
			r.Links = append(r.Links, q)
		} else {
			r.Suggestions = append(r.Suggestions, q)
		}
	}
	r.Claim = e.Judged.CountsFor(r.Signature)

	provider, _ := d.Blamed()
	for name := range record.Providers {
		if provider == "" && len(record.Providers) == 1 {
			provider = name
		}
	}
	r.Provider, r.Version = strings.ToLower(provider), record.Providers[provider]
	r.VersionLine, r.VersionOrder = lineAndOrder(r.Version)
	var toolLine string
	if record.CLI != nil {
		r.Tool, r.ToolVersion = string(record.CLI.Name), record.CLI.Version
		toolLine, r.ToolOrder = lineAndOrder(r.ToolVersion)
	}
	for _, f := range record.Diagnostics {
		r.Classes.add((*string)(&f.Class))
		r.Resources.add(f.ResourceType)
		r.Attributes.add(&f.Attribute)
		r.Violations.add((*string)(&f.Violation))
		r.Relations.add((*string)(f.Relation))
	}
	for _, f := range d.Report.Findings {
		if f.Crash == nil {
			continue
		}
		// Unlike the other names, a function keeps its capitals, and a search ignores them.
		own, _ := f.Crash.OwnFrame()
		for _, function := range []string{own.Function, f.Crash.Site().Function} {
			if function != "" && !slices.Contains(r.Frames, function) {
				r.Frames = append(r.Frames, function)
			}
		}
	}
	r.Facets = r.facets(toolLine)
	return r
}

// facets returns a line "FIELD:VALUE" for each of the row's. Counting these outside the database
// is several times faster than grouping by each column.
func (r row) facets(toolLine string) string {
	var lines []string
	add := func(field query.Field, values ...string) {
		for _, value := range values {
			if value != "" {
				lines = append(lines, string(field)+":"+value)
			}
		}
	}
	state := "open"
	if r.Closed {
		state = "closed"
	}
	add(query.Verdict, string(r.Verdict))
	add(query.Is, state)
	add(query.Signature, r.Signature)
	add(query.Provider, r.Provider)
	add(query.Version, r.VersionLine)
	add(query.Field(r.Tool), toolLine)
	add(query.Class, r.Classes...)
	add(query.Frame, r.Frames...)
	add(query.Resource, r.Resources...)
	add(query.Attribute, r.Attributes...)
	add(query.Violation, r.Violations...)
	add(query.Relation, r.Relations...)
	return strings.Join(lines, "\n")
}

// names are distinct, in lower case, and in the order of a report's errors.
type names []string

func (n *names) add(name *string) {
	if name != nil && *name != "" && !slices.Contains(*n, strings.ToLower(*name)) {
		*n = append(*n, strings.ToLower(*name))
	}
}

var leadingNumbers = regexp.MustCompile(`^(\d{1,9})(?:\.(\d{1,9}))?(?:\.(\d{1,9}))?`)

// lineAndOrder returns a version's MAJOR.MINOR, and the text by which it sorts. A prerelease sorts as its release.
func lineAndOrder(version string) (line, order string) {
	m := leadingNumbers.FindStringSubmatch(version)
	if m == nil {
		return "", ""
	}
	numbers := make([]int, 3)
	for i, digits := range m[1:] {
		numbers[i], _ = strconv.Atoi(digits) // One that is left out is 0.
	}
	return fmt.Sprintf("%d.%d", numbers[0], numbers[1]), versionOrder(numbers)
}
