package classify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Condition is one thing that a signature asks of a report.
type Condition struct {
	Name   string `json:"name"`
	Wanted string `json:"wanted"`
	Seen   string `json:"seen"`
	Holds  bool   `json:"holds"`
	// weight is how much the condition narrows down what can match.
	weight int
}

func (c Condition) String() string {
	if c.Holds {
		return c.Name + " is " + c.Seen
	}
	return fmt.Sprintf("%s is %s, not %s", c.Name, cmp.Or(c.Seen, "not shown"), c.Wanted)
}

type conditions []Condition

func (cs conditions) failures() int {
	n := 0
	for _, c := range cs {
		if !c.Holds {
			n++
		}
	}
	return n
}

func (cs conditions) specificity() int {
	total := 0
	for _, c := range cs {
		total += c.weight
	}
	return total
}

// checkFinding returns what a pattern wants of a finding, and sees.
func checkFinding(s *catalog.Signature, p catalog.Pattern, f report.Finding, config report.Config) conditions {
	provider := f.ProviderName()
	if f.Provider == "" && slices.ContainsFunc(s.Providers, func(name string) bool { return report.Family(name) == provider }) {
		provider = s.Providers[0]
	}
	var cs conditions
	cs = oneOf(cs, "provider", s.Providers, provider, 0)
	cs = oneOf(cs, "class", p.Classes, f.Class, 1)
	cs = cs.resource(p.Resources, f.ResourceType, report.Family(provider))
	cs = cs.crash(p, f.Crash)
	cs = cs.glob("attribute", p.Attributes, f.Attribute, f.PublicAttribute())
	cs = oneOf(cs, "violation", p.Violations, f.Violation, 1)
	cs = oneOf(cs, "relation", p.Relations, f.Relation, 2)
	cs = cs.glob("key", p.Keys, f.Key, "another")
	cs = cs.glob("change", p.Changes, f.FromTo, f.FromTo)
	cs = cs.value("old value", p.Was, f.Was)
	cs = cs.value("new value", p.Now, f.Now)
	if p.PlannedUnknown {
		// A value that is cut short, or left out, does not speak against it.
		c := Condition{Name: "planned value", Wanted: "partly unknown", Seen: "wholly known", weight: 1}
		if f.Was.HasUnknown() {
			c.Seen, c.Holds = c.Wanted, true
		} else if f.Was.Partial || f.Was.Kind == value.Absent {
			c.Seen, c.Holds = "not shown in full", true
		}
		cs = append(cs, c)
	}
	return cs.config(p.Config, config)
}

// exclusions returns a function that gives a failed condition if an error of a report
// fits one of the signature's exclusions. For an error that is not a finding, f has
// only its resource type and versions.
func exclusions(s *catalog.Signature, r report.Report) func(f report.Finding) conditions {
	// A text excludes every error of the report, so it is looked for only once.
	byText := slices.IndexFunc(s.Exclude, func(p catalog.Pattern) bool {
		return p.Text != nil && slices.ContainsFunc(r.Passages, func(passage report.Passage) bool {
			cs := checkText(s, p, passage.Text, r)
			return cs != nil && cs.failures() == 0
		})
	})
	return func(f report.Finding) conditions {
		for i, p := range s.Exclude {
			if i == byText || p.Text == nil && checkFinding(s, p, f, r.Config)[1:].failures() == 0 { // All but the provider.
				return conditions{{Name: "the error", Wanted: "the bug itself", Seen: fmt.Sprintf("the look-alike that line %d excludes", p.Line)}}
			}
		}
		return nil
	}
}

// checkText looks for a pattern's text in a passage, and returns nil if it is
// not there.
func checkText(s *catalog.Signature, p catalog.Pattern, passage string, r report.Report) conditions {
	at := p.Text.Index(passage)
	if at < 0 {
		return nil
	}
	cs := conditions{{Name: "text", Wanted: p.Text.String(), Seen: p.Text.String(), Holds: true, weight: 3}}
	family := report.Family(s.Providers[0])
	return cs.resource(p.Resources, resourceNear(passage, at, family, r), family).config(p.Config, r.Config)
}

// resourceNear returns the resource type that the error at an offset is about:
// the one named just before it, as Terraform 0.11 does, or just after it, as
// later versions do, or else the only one in the report.
func resourceNear(passage string, at int, family string, r report.Report) string {
	const reach = 200
	before := passage[max(at-reach, 0):at]
	if i := strings.LastIndex(before, "Error: "); i >= 0 {
		before = before[i:]
	}
	if i := strings.LastIndex(before, family+"_"); i >= 0 {
		if types := report.ResourceTypes(before[i:], family); len(types) > 0 {
			return types[0]
		}
	}
	if types := report.ResourceTypes(passage[at:min(at+reach, len(passage))], family); len(types) > 0 {
		return types[0]
	}
	if report.Family(r.Subject) == family {
		return r.Subject
	}
	return ""
}

func oneOf[T ~string](cs conditions, name string, wanted []T, seen T, weight int) conditions {
	if len(wanted) == 0 {
		return cs
	}
	return append(cs, Condition{name, anyOf(wanted), string(seen), slices.Contains(wanted, seen), weight})
}

// glob shows the name that it saw only if the signature spells that name out.
func (cs conditions) glob(name string, wanted []catalog.Glob, seen, shown string) conditions {
	if len(wanted) == 0 {
		return cs
	}
	c := Condition{Name: name, Wanted: anyOf(wanted), Seen: shown}
	for _, g := range wanted {
		switch {
		case !g.Match(seen):
		case g.Literal():
			c.Seen, c.Holds, c.weight = seen, true, 3
		case !c.Holds:
			c.Seen, c.Holds, c.weight = "like "+string(g), true, 1
		}
	}
	return append(cs, c)
}

// crash checks a pattern's frame and its message. The message is the reporter's, so it is never shown.
func (cs conditions) crash(p catalog.Pattern, crash *report.Panic) conditions {
	var message, function string
	if crash != nil {
		message, function = crash.Message, crash.Site().Function
		if i := slices.IndexFunc(crash.Top(), func(f report.Frame) bool { return p.HasFrame(f.Function) }); i >= 0 {
			function = crash.Frames[i].Function
		}
	}
	if len(p.Frames) > 0 {
		cs = append(cs, Condition{Name: "frame", Wanted: anyOf(p.Frames), Seen: function, Holds: crash != nil && p.HasFrame(function), weight: 3})
	}
	return cs.glob("panic", p.Panics, message, "another")
}

// resource is glob, except that "any resource of the provider" also holds of a
// type that the reporter redacted, and narrows nothing down.
func (cs conditions) resource(wanted []catalog.Glob, seen, family string) conditions {
	if slices.Contains(wanted, catalog.Glob(family+"_*")) && (seen == "" || report.Family(seen) == family) {
		return append(cs, Condition{Name: "resource", Wanted: anyOf(wanted), Seen: cmp.Or(seen, "not shown"), Holds: true})
	}
	return cs.glob("resource", wanted, seen, seen)
}

// OfTheForm comes before the regular expression in a condition on a value.
const OfTheForm = "of the form "

// value never puts the value itself in a condition, since conditions are shown
// where a reporter's values must not be.
func (cs conditions) value(name string, wanted *catalog.Expression, v value.Value) conditions {
	if wanted == nil {
		return cs
	}
	c := Condition{Name: name, Wanted: OfTheForm + wanted.String(), Seen: "of another form", weight: 1}
	if holdsMatch(v, wanted) {
		c.Seen, c.Holds = c.Wanted, true
	}
	return append(cs, c)
}

// holdsMatch reports whether an expression matches a value, or a value inside it.
func holdsMatch(v value.Value, wanted *catalog.Expression) bool {
	for leaf := range v.Leaves() {
		if leaf.Kind != value.Null && leaf.Kind != value.Unknown && wanted.Match(leaf.Text) {
			return true
		}
	}
	return false
}

func (cs conditions) config(wanted []string, config report.Config) conditions {
	for _, feature := range wanted {
		c := Condition{Name: "configuration", Wanted: "with " + feature, Seen: "without " + feature, weight: 2}
		if config.Has(feature) {
			c.Seen, c.Holds = c.Wanted, true
		} else if len(config) == 0 {
			c.Seen = ""
		}
		cs = append(cs, c)
	}
	return cs
}

func anyOf[T ~string](list []T) string {
	names := make([]string, len(list))
	for i, item := range list {
		names[i] = string(item)
	}
	return strings.Join(names, " or ")
}
