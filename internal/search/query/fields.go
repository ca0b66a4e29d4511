package query

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Field is what stands before a term's colon.
type Field string

// The fields that other packages name.
const (
	Repo      Field = "repo"
	Label     Field = "label"
	Assignee  Field = "assignee"
	Verdict   Field = "verdict"
	Signature Field = "signature"
	Provider  Field = "provider"
	Version   Field = "version"
	Terraform Field = "terraform"
	OpenTofu  Field = "opentofu"
	Resource  Field = "resource"
	Attribute Field = "attribute"
	Frame     Field = "frame"
	Class     Field = "class"
	Violation Field = "violation"
	Relation  Field = "relation"
	Held      Field = "held"
	Judged    Field = "judged"
	Claim     Field = "claim"
	Bug       Field = "bug"
	Cluster   Field = "cluster"
	Issue     Field = "number"
	Is        Field = "is"
	Since     Field = "since"

	sortField Field = "sort"
)

// A Definition is a field as it is explained to people.
type Definition struct {
	Field            Field
	Example, Meaning string
	// Choices lists the field's values, if it has a fixed set of them.
	Choices []string

	read func(field Field, w word, now time.Time) (Test, error)
}

// Definitions lists every field.
func Definitions() []Definition { return definitions }

var definitions = []Definition{
	{Verdict, "regression", "What Dejaplan decided", texts(classify.Verdicts()), readName},
	{Is, "open", "The issue's state. Shipped means that a release has its bug's fix, and mentioned that it names an error without showing it", []string{"open", "closed", "duplicate", "mentioned", "shipped", "waiting", "answered", "unreviewed"}, readFlag},
	{"has", "version", "Whether it matches a known bug (signature), or gives a version", []string{"signature", "version"}, readFlag},
	{Repo, "google", "The repository, as OWNER/NAME, NAME or its provider's name", nil, readName},
	{Label, "service/*", "Any of the issue's labels on GitHub", nil, readName},
	{Assignee, "@me", "The login of anyone to whom it is assigned, or @me for yours", nil, readLogin},
	{Signature, "aws-s3-*", "The id of the known bug that it matches", nil, readName},
	{Provider, "google-beta", "The provider that the first error blames", nil, readName},
	{Version, ">=6.0", "That provider's version", nil, readVersions},
	{Terraform, "1.5..1.9", "Terraform's version", nil, readVersions},
	{OpenTofu, "1.8", "OpenTofu's version", nil, readVersions},
	{Resource, "google_compute_*", "The resource type in any error", nil, readName},
	{Attribute, "*self_link", "The attribute's path in any error", nil, readName},
	{Frame, "*.flattenQueue", "A crash's first function in the provider, or the one in a dependency that is at fault", nil, readName},
	{Class, "invalid_plan", "Which error it is", texts(report.Classes()), readName},
	{Violation, "became_null", "What went wrong", texts(report.Violations()), readName},
	{Relation, "letter_case", "How the old and the new value differ", texts(value.Relations()), readName},
	{Since, "30d", "Filed since a date, or hours (h), days, weeks, months or years ago", nil, readSince},
	{"until", "2025-06-30", "Filed up to then", nil, readUntil},
	{"created", "2025-01..2025-03", "Filed on a day, or in a month, a year or a range, in UTC", nil, readCreated},
	{Bug, "812", "All the reports of one bug: a known bug's id, or else the number of its first report", nil, readName},
	{Cluster, "812", "An original and its duplicates", nil, readNumber},
	{Issue, "812", "The issue's number; #812, google#812 and its address work too", nil, readNumber},
	{Held, "approval", "What its labels or comment are waiting for", texts(policy.Holds()), readName},
	{Judged, "disagreement", "Whether people agreed with Dejaplan's match or link, overruled it, or found one that it missed", []string{"agreement", "disagreement", "miss"}, readName},
	{Claim, "aws-s3-*", "The known bug that this judgement counts for", nil, readName},
	{sortField, "oldest", "The order", texts(Sorts()), nil},
}

// aliases are the other names that people try.
var aliases = map[Field]Field{"repository": Repo, "state": Is, "tofu": OpenTofu}

func (f Field) canonical() Field { return cmp.Or(aliases[f], f) }

func (f Field) definition() (_ Definition, exists bool) {
	i := slices.IndexFunc(definitions, func(d Definition) bool { return d.Field == f.canonical() })
	if i < 0 {
		return Definition{}, false
	}
	return definitions[i], true
}

func fieldNames() (names []string) {
	for _, d := range definitions {
		names = append(names, string(d.Field))
	}
	return names
}

func texts[T ~string](values []T) []string {
	list := make([]string, len(values))
	for i, v := range values {
		list[i] = string(v)
	}
	return list
}

func readName(field Field, w word, _ time.Time) (Test, error) {
	return Name{field, w.text, !w.quoted && strings.Contains(w.text, "*")}, nil
}

// me stands for the login of whoever searches.
const me = "@me"

func readLogin(field Field, w word, now time.Time) (Test, error) {
	if w.text != me {
		w.text = strings.TrimPrefix(w.text, "@")
	}
	return readName(field, w, now)
}

// AskedBy replaces @me with someone's login.
func (q Query) AskedBy(login string) Query {
	for _, term := range q.Terms {
		for n, test := range term.Any {
			if name, _ := test.(Name); name.Field == Assignee && name.Text == me {
				term.Any[n] = Name{Field: Assignee, Text: strings.ToLower(login)}
			}
		}
	}
	return q
}

func readFlag(field Field, w word, _ time.Time) (Test, error) {
	return Flag(string(field) + ":" + w.text), nil
}

func readNumber(field Field, w word, _ time.Time) (Test, error) {
	n, err := strconv.ParseInt(strings.TrimPrefix(w.text, "#"), 10, 32)
	if err != nil || n < 1 {
		return nil, fmt.Errorf("%q is not an issue's number", w.text)
	}
	return Number{field, int(n)}, nil
}

// readRange reads "A", "A..B", or A after a comparison. The function one gives
// all that a single value covers, such as every 6.0.x for 6.0.
func readRange[T any](text string, one func(string) (Range[T], error)) (Range[T], error) {
	if first, last, ok := strings.Cut(text, ".."); ok {
		var from, to Range[T]
		var err error
		if first != "*" {
			from, err = one(first)
		}
		if last != "*" && err == nil {
			to, err = one(last)
		}
		return Range[T]{from.From, to.Below}, err
	}
	operand := strings.TrimLeft(text, "<>=")
	r, err := one(operand)
	switch operator := strings.TrimSuffix(text, operand); operator {
	case "", "=":
		return r, err
	case ">=":
		return Range[T]{From: r.From}, err
	case ">":
		return Range[T]{From: r.Below}, err
	case "<=":
		return Range[T]{Below: r.Below}, err
	case "<":
		return Range[T]{Below: r.From}, err
	default:
		return r, fmt.Errorf("%q is not a comparison; use <, <=, > or >=", operator)
	}
}

func readVersions(field Field, w word, _ time.Time) (Test, error) {
	r, err := readRange(w.text, func(text string) (r Range[[]int], _ error) {
		for part := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(text, "v"), ".x"), ".*"), ".") {
			n, err := strconv.ParseUint(part, 10, 30)
			if err != nil || len(r.From) == 3 {
				return r, fmt.Errorf("%q is not a version; write it as 6, 6.2 or 6.2.1, with no space after a comparison", text)
			}
			r.From = append(r.From, int(n))
		}
		r.Below = slices.Clone(r.From)
		r.Below[len(r.Below)-1]++
		return r, nil
	})
	if err == nil && r.Below != nil && r.From != nil && slices.Compare(r.From, r.Below) >= 0 {
		err = errBackwards
	}
	return Versions{field, r}, err
}

var errBackwards = errors.New("this range ends before it begins")

// readTime reads a day, a month or a year, or an instant some time ago.
func readTime(text string, now time.Time) (Range[time.Time], error) {
	for layout, length := range map[string][3]int{time.DateOnly: {0, 0, 1}, "2006-01": {0, 1, 0}, "2006": {1, 0, 0}} {
		if t, err := time.Parse(layout, text); err == nil {
			return Range[time.Time]{t, t.AddDate(length[0], length[1], length[2])}, nil
		}
	}
	count := strings.TrimRight(text, "hdwmy")
	n, err := strconv.ParseUint(count, 10, 12)
	back := -int(n)
	t, known := map[string]time.Time{
		"h": now.Add(time.Duration(back) * time.Hour), "d": now.AddDate(0, 0, back), "w": now.AddDate(0, 0, 7*back),
		"m": now.AddDate(0, back, 0), "y": now.AddDate(back, 0, 0),
	}[strings.TrimPrefix(text, count)]
	if err != nil || !known {
		return Range[time.Time]{}, fmt.Errorf("%q is not a time; write a date such as 2025-06-30, or an age such as 12h, 30d, 8w, 6m or 1y", text)
	}
	return Range[time.Time]{t, t}, nil
}

func readSince(_ Field, w word, now time.Time) (Test, error) {
	r, err := readTime(w.text, now)
	return Period{From: r.From}, err
}

func readUntil(_ Field, w word, now time.Time) (Test, error) {
	r, err := readTime(w.text, now)
	return Period{Below: r.Below}, err
}

func readCreated(_ Field, w word, now time.Time) (Test, error) {
	r, err := readRange(w.text, func(text string) (Range[time.Time], error) { return readTime(text, now) })
	switch {
	case err != nil || r.Below.IsZero():
	case r.From.Equal(r.Below):
		err = errors.New("an age is one instant; use since: or until: with it")
	case r.From.After(r.Below):
		err = errBackwards
	}
	return Period(r), err
}
