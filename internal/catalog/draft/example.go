package draft

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// samples holds, for a relation, an old and a new string that have it.
var samples = map[value.Relation][2]string{
	value.NumberPrecision: {"9007199254740993", "9007199254740992"},
	value.ReferenceForm:   {"main", "things/main"},
	value.LetterCase:      {"Main", "main"},
	value.WhiteSpace:      {"main ", "main"},
	value.EquivalentJSON:  {`{"a": 1}`, `{"a":1}`},
	value.Order:           {"a,b", "b,a"},
	value.SameTime:        {"1m", "60s"},
	value.SameQuantity:    {"1000", "1k"},
	value.Counter:         {"1", "2"},
	value.TimeMoved:       {"2024-01-01T10:00:00Z", "2024-01-01T10:05:00Z"},
	value.FilledIn:        {"", "main"},
	value.Dropped:         {"main", ""},
	value.Different:       {"old", "new"},
}

// phrases holds the violations that need nothing from the finding.
var phrases = map[report.Violation]string{
	report.BecameNull:       `was cty.StringVal("old"), but now null`,
	report.BecameSet:        `was null, but now cty.StringVal("new")`,
	report.BecameUnknown:    "was known, but now unknown",
	report.BecameAbsent:     "was present, but now absent",
	report.BecamePresent:    "was absent, but now present",
	report.ElementAppeared:  `new element "a" has appeared`,
	report.ElementVanished:  `element "a" has vanished`,
	report.SetMismatch:      "planned set element cty.UnknownVal(cty.String) does not correlate with any element in actual",
	report.SensitiveChanged: "inconsistent values for sensitive attribute",
	report.WrongType:        "wrong final value type: string required",
	report.ConfigMismatch:   "planned value cty.NullVal(cty.Bool) does not match config value cty.True",
	report.NotComputed:      "planned value cty.True for a non-computed attribute",
	report.OtherViolation:   "attribute representing nested block must not be unknown itself",
}

// example writes the shortest message that shows the same error as f.
func example(f report.Finding) string {
	path := ""
	if f.Attribute != "" {
		path = "." + strings.ReplaceAll(f.Attribute, "*", "any")
	}
	// Two violations have a sentence of their own.
	message := f.Class.Info().Example
	switch f.Violation {
	case report.ActionChanged:
		message = strings.Replace(message, "produced an invalid new value for <change>", "changed the planned action from "+cmp.Or(f.FromTo, "Update to DeleteThenCreate"), 1)
	case report.StillUnknown:
		message = "After the apply operation, the provider still indicated an unknown value for <address><path>."
	default:
	}
	return strings.NewReplacer(
		"<provider>", fmt.Sprintf("%q", f.ProviderName()),
		"<address>", cmp.Or(f.ResourceType, report.Family(f.ProviderName())+"_thing")+".main",
		"<path>", path,
		"<violation>", violation(f),
		"<change>", strings.TrimPrefix(path+": "+violation(f), ": "),
	).Replace(message)
}

func violation(f report.Finding) string {
	switch f.Violation {
	case report.ValueChanged:
		pair, ok := samples[f.Relation]
		if !ok {
			pair = samples[value.Different]
		}
		return fmt.Sprintf("was cty.StringVal(%q), but now cty.StringVal(%q)", pair[0], pair[1])
	case report.LengthChanged:
		return "length changed from " + cmp.Or(f.FromTo, "1 to 2")
	default:
		return phrases[f.Violation]
	}
}
