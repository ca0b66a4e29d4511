package report

import (
	"regexp"
	"slices"
	"strings"
)

// The readers of the errors with which the plugin framework and the SDK blame the provider that is built on them.
var (
	conversionReader = []phrase{
		{text: "value conversion error", role: summary, readBlock: readConversion},
		{text: "an unexpected error was encountered trying to build a value", role: detail, readBlock: readConversion},
		{text: "an unexpected error was encountered trying to convert", role: detail, readBlock: readConversion},
		{text: "an unexpected error was encountered while verifying an attribute value", role: detail, readBlock: readConversion},
		{text: "received unknown value, however the target type", role: detail, readBlock: readConversion},
		{text: "received null value, however the target type", role: detail, readBlock: readConversion},
	}
	stateUpgradeReader = []phrase{
		{text: "unable to upgrade resource state", role: summary, readBlock: readStateUpgrade},
		{text: "unable to read previously saved state for upgraderesourcestate", role: summary, readBlock: readStateUpgrade},
		{text: "missing upgraded resource state", role: summary, readBlock: readStateUpgrade},
		{text: "invalid resource state upgrade", role: summary, readBlock: readStateUpgrade},
	}
	identityReader = []phrase{
		{text: "unexpected identity change", role: summary, readBlock: readIdentity(IdentityChanged)},
		{text: "missing resource identity after", role: summary, readBlock: readIdentity(IdentityMissing)},
		{text: "unable to upgrade resource identity", role: summary, readBlock: readIdentity(OtherViolation)},
		{text: "unable to read previously saved identity", role: summary, readBlock: readIdentity(OtherViolation)},
		{text: "missing upgraded resource identity", role: summary, readBlock: readIdentity(OtherViolation)},
		{text: "provider produced invalid identity", role: summary, readBlock: readIdentity(OtherViolation), kind: InvalidIdentity},
		{text: "provider produced an identity that", role: summary, readBlock: readIdentity(OtherViolation), kind: InvalidIdentity},
	}
)

var (
	// reportThis comes before what the framework has to say about the particular error.
	reportThis    = regexp.MustCompile(`to the provider developer: ?(.*)`)
	valuePath     = regexp.MustCompile(`\bPath: ?(?:(.*?) ?Target Type:|([a-z\[]\S*)|)`)
	targetType    = regexp.MustCompile(`(?:Target Type:|Struct:|tftypes\.Value into) ([\w.*\[\]]{0,199}[\w\]])`)
	missingFields = regexp.MustCompile(`fields not found in (?:object|struct): ([\w, ]+)\.`)
)

func readConversion(f *Finding, b block) bool {
	f.Violation = OtherViolation
	if m := targetType.FindStringSubmatch(b.text); m != nil {
		f.GoType = m[1]
	}
	path := valuePath.FindStringSubmatch(b.text)
	if path != nil {
		f.Attribute = attribute(withoutIndexes(path[1] + path[2]))
	}

	said := reportThis.FindStringSubmatch(b.text)
	switch {
	case strings.Contains(b.text, "Received unknown value"):
		f.Violation, f.CutShort = UnknownValue, path == nil
	case strings.Contains(b.text, "Received null value"):
		f.Violation, f.CutShort = NullValue, path == nil
	case strings.Contains(b.text, "matched its expected type"):
		f.Violation, f.CutShort = TypeMismatch, path == nil
	case strings.Contains(b.text, "between struct and object"):
		f.Violation, f.Cause = StructMismatch, fieldsIn(b.text)
	case said != nil:
		f.Cause = plainWords(said[1])
		f.CutShort = f.Cause == ""
	default:
		f.CutShort = true
		return b.resourceType != "" || strings.Contains(b.text, "error was encountered")
	}
	return true
}

// withoutIndexes drops all that a path has in brackets. In the framework's paths, that can be a whole element of a set.
func withoutIndexes(path string) string {
	var kept []byte
	depth := 0
	for i := range len(path) {
		switch c := path[i]; {
		case c == '[':
			depth++
		case c == ']':
			depth--
		case depth == 0 && (isWordByte(c) || c == '.'):
			kept = append(kept, c)
		}
	}
	return string(kept)
}

// fieldsIn lists the fields in which a struct and an object differ. The framework's order is random.
func fieldsIn(text string) string {
	var names []string
	for _, m := range missingFields.FindAllStringSubmatch(text, 2) {
		names = append(names, strings.Fields(strings.ReplaceAll(m[1], ",", " "))...)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

var (
	schemaVersion = regexp.MustCompile(`version \d+`)
	// savedAttribute comes before what is wrong with it, which can quote the reporter's state.
	savedAttribute = regexp.MustCompile(`AttributeName\(\\?"(\w+)`)
)

func readStateUpgrade(f *Finding, b block) bool {
	f.Violation = OtherViolation
	f.Cause = schemaVersion.FindString(b.text)
	var names []string
	for _, m := range savedAttribute.FindAllStringSubmatch(b.text, -1) {
		names = append(names, m[1])
	}
	f.Attribute = strings.Join(names, ".")

	switch {
	case strings.Contains(b.text, "was expecting an implementation"):
		f.Violation = NoUpgrader
	case strings.Contains(b.text, "error reading the saved resource state"):
		f.Violation, f.CutShort = UnreadableState, f.Attribute == ""
	case strings.Contains(b.text, "did not return any state data"):
	default: // Providers use these summaries for errors of their own.
		f.CutShort = true
		return b.resourceType != ""
	}
	return true
}

var (
	identityOperation = regexp.MustCompile(`(?i)(?:identity after|during the) (create|read|update|plan)`)
	// storedNull matches an identity that an earlier release saved with nothing in it.
	storedNull = regexp.MustCompile(`(?:Current|Planned|Prior) Identity: .*?(?:NullVal|<null>).* Identity: `)
)

func readIdentity(violation Violation) func(*Finding, block) bool {
	return func(f *Finding, b block) bool {
		f.Violation = violation
		if m := identityOperation.FindStringSubmatch(b.text); m != nil {
			f.During = Operation(strings.ToLower(m[1]))
		}
		f.Cause = string(f.During)
		if storedNull.MatchString(b.text) {
			f.Cause += " from null"
		}
		f.CutShort = f.Cause == ""
		return b.resourceType != "" || strings.Contains(b.text, "unexpectedly returned")
	}
}
