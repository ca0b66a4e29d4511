// Package search filters and counts reports for the dashboard. It reads the table reports,
// which has a narrow row for each.
package search

import (
	"fmt"
	"strings"

	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A Search is the reports that a query selects within a scope. Every list and
// count of reports is a method of it, so none can forget the scope.
type Search struct {
	conn  pg.Conn
	scope []int64
	query query.Query
}

// New returns a search in the repositories with some ids. It has not run yet.
func New(conn pg.Conn, scope []int64, q query.Query) Search { return Search{conn, scope, q} }

// params are a statement's arguments. Whatever a user typed goes into them, and
// the statement's text is put together only from constants.
type params []any

func (p *params) add(value any) string {
	*p = append(*p, value)
	return fmt.Sprint("$", len(*p))
}

// from returns the clauses that select the search's reports as r.
func (s Search) from(p *params) string {
	return " FROM reports r WHERE r.repository_id = ANY (" + p.add(s.scope) + "::bigint[]) AND " + p.matches(s.query) + " "
}

func (p *params) matches(q query.Query) string {
	all := []string{"true"}
	for _, term := range q.Terms {
		alternatives := make([]string, len(term.Any))
		for i, test := range term.Any {
			alternatives[i] = p.passes(test)
		}
		condition := "(" + strings.Join(alternatives, " OR ") + ")"
		if term.Negated {
			condition = "NOT " + condition
		}
		all = append(all, condition)
	}
	return strings.Join(all, " AND ")
}

var (
	columns = map[query.Field]string{
		query.Verdict: "r.verdict", query.Signature: "r.signature", query.Provider: "r.provider", query.Held: "r.held",
		query.Judged: "r.judgement", query.Claim: "r.claim", query.Cluster: "r.original", query.Issue: "r.number",
		query.Bug: "CASE WHEN r.verdict = 'none' THEN '' WHEN r.bug_signature = '' THEN r.bug::text ELSE r.bug_signature END",
	}
	listColumns = map[query.Field]string{
		query.Resource: "r.resources", query.Attribute: "r.attributes", query.Class: "r.classes",
		query.Violation: "r.violations", query.Relation: "r.relations", query.Frame: "lower(r.frames::text)::text[]",
	}
	// A change to these has no issue decided again, so they are read from the issue's own row.
	issueColumns = map[query.Field]string{query.Label: "i.labels", query.Assignee: "i.assignees"}
	flags        = map[query.Flag]string{
		query.IsOpen: "NOT r.closed", query.IsClosed: "r.closed", query.IsDuplicate: "r.original <> r.number",
		query.IsMentioned: "r.mentioned", query.IsAnswered: "r.answered_after IS NOT NULL",
		query.HasSignature: "r.signature <> ''", query.HasVersion: "r.version <> ''",
		query.IsShipped:    "r.shipped",
		query.IsUnreviewed: "r.judgement = '' AND (r.signature <> '' OR r.original <> r.number)",
	}
	orders = map[query.Sort]string{
		query.Oldest: "r.created_at, r.number,", query.ByVersion: "r.version_order DESC,", query.ByResource: "r.resources[1],",
	}
)

// orderBy ends in a full order, so that pages do not overlap.
func (s Search) orderBy() string {
	return " ORDER BY " + orders[s.query.Sort] + " r.created_at DESC, r.number DESC, r.repository_id "
}

// passes returns a condition that is never null, and so can be negated.
func (p *params) passes(test query.Test) string {
	switch t := test.(type) {
	case query.Name:
		return p.hasName(t)
	case query.Flag:
		if t == query.IsWaiting {
			return "NOT r.closed AND r.held = ANY (" + p.add(policy.WaitingHolds()) + "::text[])"
		}
		return flags[t]
	case query.Number:
		return columns[t.Field] + " = " + p.add(t.Value)
	case query.Words:
		return `EXISTS (SELECT FROM report_words w WHERE (w.repository_id, w.number) = (r.repository_id, r.number)
			AND w.words @@ phraseto_tsquery('simple', spaced(` + p.add(string(t)) + `)))`
	case query.Period:
		return "true" + p.bound(!t.From.IsZero(), "r.created_at >=", t.From) + p.bound(!t.Below.IsZero(), "r.created_at <", t.Below)
	case query.Versions:
		stated, order := "r.version <> ''", "r.version_order"
		if t.Field != query.Version {
			stated, order = "r.tool = "+p.add(string(t.Field)), "r.tool_order"
		}
		return stated + p.bound(t.From != nil, order+" >=", versionOrder(t.From)) + p.bound(t.Below != nil, order+" <", versionOrder(t.Below))
	}
	panic(fmt.Sprintf("no SQL for the test %T", test))
}

// versionOrder writes the first numbers of a version so that they sort as text.
func versionOrder(numbers []int) string {
	parts := make([]string, len(numbers))
	for i, n := range numbers {
		parts[i] = fmt.Sprintf("%09d", min(n, 999_999_999))
	}
	return strings.Join(parts, ".")
}

func (p *params) bound(present bool, comparison string, value any) string {
	if !present {
		return ""
	}
	return " AND " + comparison + " " + p.add(value)
}

var globToLike = strings.NewReplacer(`*`, `%`, `%`, `\%`, `_`, `\_`, `\`, `\\`)

func (p *params) hasName(n query.Name) string {
	operator := " = "
	if n.Glob {
		operator, n.Text = " LIKE ", globToLike.Replace(n.Text)
	}
	value := p.add(n.Text)
	switch list, isList := listColumns[n.Field]; {
	case n.Field == query.Repo:
		return `r.repository_id = ANY (ARRAY(SELECT id FROM repositories
			WHERE lower(full_name)` + operator + value + ` OR lower(split_part(full_name, '/', 2))` + operator + value + `
				OR substring(lower(full_name) FROM '/terraform-provider-(.*)')` + operator + value + `))`
	case issueColumns[n.Field] != "":
		// As a join, this would be planned as a scan of all the issues, of which most are no report.
		values := `(SELECT ` + issueColumns[n.Field] + ` FROM issues i WHERE (i.repository_id, i.number) = (r.repository_id, r.number))`
		return "EXISTS (SELECT FROM unnest(" + values + ") v WHERE lower(v)" + operator + value + ")"
	case isList && n.Glob:
		return "EXISTS (SELECT FROM unnest(" + list + ") v WHERE v LIKE " + value + ")"
	case isList:
		return value + " = ANY (" + list + ")"
	case n.Glob:
		return columns[n.Field] + " <> '' AND " + columns[n.Field] + operator + value
	}
	return columns[n.Field] + operator + value
}
