// Package draft writes a first signature from reports of one bug.
//
// It keeps what the reports have in common, and writes its examples afresh from
// the parsed errors, so that none of the reporters' names or values get into
// the catalog.
package draft

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// Signature returns a signature that passes the catalog check and matches each of
// the reports. It has the fix and the workaround that the tracker has taught, if any.
func Signature(canonical catalog.Thread, reports []report.Report, known learn.Known) (catalog.File, error) {
	entries, providers := group(reports)
	if len(entries) == 0 {
		return catalog.File{}, errors.New("the errors are cut off before they say what is wrong; give a report with a whole one")
	}
	first := entries[0][0]

	var b strings.Builder
	fmt.Fprintf(&b, "title: %q\ncanonical: %s\nproviders: %s\n", title(first), canonical, list(providers))
	b.WriteString("unconfirmed: true # Remove this once a maintainer has confirmed the cause.\n")
	b.WriteString("fallback: true # While this is here, it takes no report from another known bug.\nmatch:\n")
	for _, entry := range entries {
		b.WriteString(matchEntry(entry))
	}
	fixedIn, workaround := "# fixed_in: {provider: 1.2.3}", "What to do meanwhile."
	var sources []string
	if fix := known.Fix; fix != nil && len(fix.Versions) > 0 {
		fixedIn = "fixed_in: {provider: " + list(strings.Split(fix.Versions.String(), " and ")) + "}"
		sources = append(sources, fix.Evidence)
	}
	// Only its place is known, so it is left for a maintainer to put in their own words.
	if w := known.Workaround; w != nil && w.URL != "" {
		_, address, _ := w.Place()
		workaround = "There is one at " + address + ". Until you write it here, reporters get a link to it."
		sources = append(sources, address)
	}
	fmt.Fprintf(&b, "# affects: {provider: \">= 1.2.0\"}\n%s\n# workaround: |\n#   %s\nexamples:\n  match:\n", fixedIn, workaround)
	for _, entry := range entries {
		b.WriteString("    - |\n      " + strings.ReplaceAll(example(entry[0]), "\n", "\n      ") + "\n")
	}
	if len(sources) > 0 {
		b.WriteString("sources:\n  - " + strings.Join(slices.Compact(sources), "\n  - ") + "\n")
	}
	return catalog.File{Path: path(first), Source: b.String()}, nil
}

// Possible reports whether a report shows an error that a signature can be drafted for.
func Possible(r report.Report) bool { return len(r.Findings) > 0 }

// group returns the findings that each match entry is to cover: those of one class and violation and,
// for crashes, of one cause.
func group(reports []report.Report) (entries [][]report.Finding, providers []string) {
	for _, r := range reports {
		for _, f := range r.Findings {
			if f.FollowOn || f.CutShort || f.ProviderName() == "" {
				continue
			}
			f.Attribute = schemaPath(f.Attribute)
			providers = append(providers, f.ProviderName())
			i := slices.IndexFunc(entries, func(e []report.Finding) bool {
				return e[0].Class == f.Class && e[0].Violation == f.Violation && wantedType(e[0]) == wantedType(f)
			})
			if i < 0 {
				entries = append(entries, []report.Finding{f})
			} else {
				entries[i] = append(entries[i], f)
			}
		}
	}
	return entries, providers
}

func path(f report.Finding) string {
	family := report.Family(f.ProviderName())
	name := cmp.Or(f.ResourceType, family) + "_" + cmp.Or(f.TopAttribute(), f.Complaint())
	if f.Crash != nil {
		name = family + "_crash_" + f.Crash.Site().Function
	}
	return family + "/" + strings.Join(word.FindAllString(strings.ToLower(name), -1), "-") + ".yaml"
}

var word = regexp.MustCompile(`[a-z0-9]+`)

// ForPublic cuts a report's paths where the reporter's own keys may begin, for a draft that
// nobody reads before it is published.
//
// Terraform prints a key of a map in brackets, and those are gone already. But in an
// attribute that takes any object, such as a manifest, a key looks like the schema's names.
func ForPublic(r report.Report) report.Report {
	r.Findings = slices.Clone(r.Findings)
	for i, f := range r.Findings {
		if at := holdsOwnKeys.FindStringIndex(f.Attribute); at != nil {
			r.Findings[i].Attribute = f.Attribute[:at[1]] + "*"
		}
	}
	return r
}

// holdsOwnKeys matches the name of an attribute that usually holds a map, or an object of any shape.
var holdsOwnKeys = regexp.MustCompile(`(?:^|[._])(?:tags|labels|annotations|data|values|variables|vars|env|parameters|params|headers|secrets|selector|outputs?|inputs|payload|map|json|manifest|object|body)\.`)

var schemaName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// schemaPath ends a path with a wildcard where it stops looking like a schema's.
func schemaPath(attribute string) string {
	names := strings.Split(attribute, ".")
	if i := slices.IndexFunc(names, func(name string) bool { return !schemaName.MatchString(name) }); i >= 0 && attribute != "" {
		names = append(names[:i], "*")
	}
	return strings.Join(names, ".")
}

// title is what reporters read until a maintainer writes a better one.
func title(f report.Finding) string {
	if f.Crash != nil {
		return "Crash in " + f.Crash.Site().Function
	}
	phrase := f.Phrase("")
	return strings.ToUpper(phrase[:1]) + phrase[1:]
}

func matchEntry(entry []report.Finding) string {
	first := entry[0]
	if first.Crash != nil {
		return crashEntry(entry)
	}
	var resources, attributes []string
	relation, change := first.Relation, direction(first)
	for _, f := range entry {
		resources = append(resources, cmp.Or(f.ResourceType, report.Family(f.ProviderName())+"_*"))
		attributes = append(attributes, cmp.Or(f.Attribute, "."))
		if f.Relation != relation {
			relation = ""
		}
		if direction(f) != change {
			change = ""
		}
	}
	text := fmt.Sprintf("  - class: %s\n    resource: %s\n    attribute: %s\n", first.Class, list(generalise(resources, "_")), list(generalise(attributes, ".")))
	text += fmt.Sprintf("    violation: %s\n", first.Violation)
	// Other relations follow from the violation, or depend on the reporter's luck.
	if _, sampled := samples[relation]; sampled && relation != value.Different && relation != value.Hidden && first.Violation == report.ValueChanged {
		text += fmt.Sprintf("    relation: %s\n", relation)
	}
	if change != "" {
		text += fmt.Sprintf("    change: %q\n", change)
	}
	return text
}

// direction returns as much of a change of action or length as belongs to the
// bug. A block that appears is another bug than one that goes, but how many there
// are depends on the configuration.
func direction(f report.Finding) string {
	switch from, to, _ := strings.Cut(f.FromTo, " to "); {
	case f.Violation == report.ActionChanged:
		return f.FromTo
	case from == "0":
		return "0 to *"
	case to == "0":
		return "* to 0"
	}
	return ""
}

// generalise replaces three or more names by a glob of the words they start
// with. A bug that has hit that many will hit the next.
func generalise(names []string, separator string) []string {
	slices.Sort(names)
	names = slices.Compact(names)
	if len(names) < 3 {
		return names
	}
	first, last := strings.Split(names[0], separator), strings.Split(names[len(names)-1], separator)
	shared := 0
	for shared < min(len(first), len(last))-1 && first[shared] == last[shared] {
		shared++
	}
	if shared == 0 {
		return names
	}
	return []string{strings.Join(first[:shared], separator) + separator + "*"}
}

// list writes distinct names as YAML.
func list(names []string) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	for i, name := range names {
		if name[0] == '*' || name == "." {
			names[i] = `"` + name + `"`
		}
	}
	if len(names) == 1 {
		return names[0]
	}
	return "[" + strings.Join(names, ", ") + "]"
}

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
	if f.Crash != nil {
		return crashExample(f)
	}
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
	if f.Kind() == report.Framework {
		return frameworkDetail(f)
	}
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
