package view

import (
	"cmp"
	"strings"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A ConditionRow is a condition as the pages show it: in words, and with the report's own
// value, which a [classify.Condition] leaves out since it may be shown in public.
type ConditionRow struct {
	Name         string
	Holds        bool
	Wanted, Seen ConditionCell
	// Pattern is the regular expression that Wanted stands for, if any.
	Pattern string
}

// A ConditionCell has either words, or a name or value to set as code.
type ConditionCell struct{ Words, Code string }

func conditionRows(r classify.Result) (rows []ConditionRow) {
	for _, c := range r.Conditions {
		rows = append(rows, conditionRow(c, r.Finding))
	}
	return rows
}

func conditionRow(c classify.Condition, f *report.Finding) ConditionRow {
	row := ConditionRow{Name: c.Name, Holds: c.Holds, Wanted: ConditionCell{Code: c.Wanted}, Seen: ConditionCell{Code: c.Seen}}
	inWords := func(describe func(string) string) {
		row.Wanted, row.Seen = described(c.Wanted, describe), described(c.Seen, describe)
	}
	withValue := func(v value.Value) {
		row.Pattern = strings.TrimPrefix(c.Wanted, classify.OfTheForm)
		row.Wanted, row.Seen = ConditionCell{Words: "a value of a certain form"}, ConditionCell{}
		if v.Kind != value.Absent {
			row.Seen.Code = explain.Shorten(v.String())
		}
	}
	switch c.Name {
	case "class":
		inWords(func(name string) string { return report.Class(name).Info().Name })
	case "violation":
		inWords(func(name string) string { return report.Violation(name).Describe() })
	case "relation":
		inWords(func(name string) string { return value.Relation(name).Describe() })
	case "old value":
		withValue(f.Was)
	case "new value":
		withValue(f.Now)
	case "attribute":
		row.Seen.Code = cmp.Or(f.Attribute, c.Seen)
	case "key":
		row.Seen.Code = f.Key
	case "resource":
		if f.Class != "" {
			row.Seen.Code = f.ResourceType
		}
	}
	return row
}

// described words each of some alternatives, as in "order or letter_case".
func described(names string, describe func(string) string) ConditionCell {
	alternatives := strings.Split(names, " or ")
	for i, name := range alternatives {
		alternatives[i] = describe(name)
	}
	return ConditionCell{Words: strings.Join(alternatives, ", or ")}
}
