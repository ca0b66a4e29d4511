package value_test

import (
	"fmt"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/dejaplan/dejaplan/internal/report/value"
)

func relate(was, now string) value.Relation {
	a, _ := value.Parse(was)
	b, _ := value.Parse(now)
	return value.Relate(a, b)
}

func str(s string) string { return fmt.Sprintf("cty.StringVal(%q)", s) }
func num(s string) string { return "cty.NumberIntVal(" + s + ")" }

func TestRelate(t *testing.T) {
	t.Parallel()
	const link = "https://www.googleapis.com/compute/v1/projects/p/global/networks/core"
	for want, pairs := range map[value.Relation][][2]string{
		value.NumberPrecision: {
			{num("3.092957057560021842e+18"), num("3.092957057560022e+18")},
			{num("4.39984439957665894e+18"), num("4.399844399576659e+18")},
			{num("6.438816093867301036e+18"), num("6.438816093867301e+18")},
			{num("1.25906097628084157e+18"), num("1.2590609762808413e+18")}, // a float apart
			{num("9007199254740993"), num("9007199254740992")},
			{num("0.1"), num("0.10000000149011612")},
		},
		value.ReferenceForm: {
			{str("core"), str(link)},
			{str(link), str("projects/p/global/networks/core")},
			{str(link), str("https://www.googleapis.com/compute/beta/projects/p/global/networks/core")},
			{str("1f2e-77"), str("arn:aws:kms:eu-west-1:111122223333:key/1f2e-77")},
		},
		value.LetterCase:     {{str("Main"), str("main")}},
		value.WhiteSpace:     {{str("a  b\n"), str("a b")}},
		value.EquivalentJSON: {{str(`{"a":1,"b":[2.0]}`), str("{\n \"b\": [2],\n \"a\": 1\n}")}},
		value.Order: {
			{str(`{"a":[1,2]}`), str(`{"a":[2,1]}`)},
			{str("x, y"), str("y,x")},
			{`cty.ListVal([]cty.Value{cty.True, cty.False})`, `cty.ListVal([]cty.Value{cty.False, cty.True})`},
		},
		value.NullOrEmpty: {
			{"null", str("")}, {"cty.False", "null"}, {"null", num("0")}, {"null", "cty.ListValEmpty(cty.String)"},
		},
		value.SameTime: {
			{str("2024-01-02T10:00:00Z"), str("2024-01-02T11:00:00+01:00")},
			{str("2024-01-02T10:00:00.123456Z"), str("2024-01-02T10:00:00Z")},
			{str("90m"), str("PT1H30M")},
		},
		value.SameQuantity: {{str("1000m"), str("1")}, {str("1000"), str("1k")}, {str("1024Mi"), str("1Gi")}, {str("1.0"), str("1")}},
		value.Counter:      {{str("6"), str("7")}, {num("9"), num("10")}, {str("arn:fn:9"), str("arn:fn:10")}},
		value.TimeMoved:    {{str("2024-01-02T10:00:00Z"), str("2024-01-02T10:00:05Z")}, {str("P2DT17H"), str("P2DT16H48M")}},
		value.FilledIn:     {{str(""), str("logs")}, {"null", "cty.True"}},
		value.Dropped:      {{str("key"), "null"}},
		value.Hidden:       {{str("test"), str("***")}, {str("<redacted>"), str("b")}, {str("same"), str("same")}},
		value.Different: {
			{num("3.092957057560021842e+18"), num("3.092957057560021843e+18")}, // equal as floats, but neither is one
			{num("3.092957057560021842e+18"), num("3.092957057560023e+18")},
			{num("9007199254740992"), num("9007199254740994")},
			{num("16777219"), num("16777216")},
			{num("0.1"), num("0.2")},
			{str("1000m"), str("250m")},
			{str("old-core"), str(link)},
			{str("ore"), str(link)},
			{str("projects/q/global/networks/core"), str(link)},
			{str("10.0.0.1"), str("10.0.0.2")},
			{str("7"), str("6")},
			{str(`{"a":1}`), str(`{"a":"1"}`)},
			{"cty.True", "cty.False"},
		},
		"": {{str("a"), "cty.UnknownVal(cty.String)"}, {str("a"), `cty.StringVal("cut sh`}, {str("a"), ""}},
	} {
		for _, p := range pairs {
			if got := relate(p[0], p[1]); got != want {
				t.Errorf("%s against %s: got %q, want %q", p[0], p[1], got, want)
			}
		}
	}
}

func TestEveryRoundedIDIsRecognised(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.Int64Range(1e18, 9e18).Filter(func(n int64) bool { return n%100 != 0 }).Draw(t, "id")
		was, now := num(strconv.FormatInt(id, 10)), num(strconv.FormatFloat(float64(id), 'e', -1, 64))
		if got := relate(was, now); got != value.NumberPrecision {
			t.Fatalf("%s against %s: got %q", was, now, got)
		}
	})
}
