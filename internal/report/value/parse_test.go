package value_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/dejaplan/dejaplan/internal/report/value"
)

func TestParse(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ text, want, rest string }{
		{`null, but`, `null`, `, but`},
		{`cty.StringVal("a \"b\")\n").`, `"a \"b\")\n"`, `.`},
		{`cty.StringVal("{"lost":"backslashes"}"), but`, `"{\"lost\":\"backslashes\"}"`, `, but`},
		{`cty.StringVal(\"escaped again\")`, `"escaped again"`, ``},
		{`cty.StringVal(REDACTED)`, `"REDACTED"`, ``},
		{`cty.NumberIntVal(9.007199254740993e+15)`, `9007199254740993`, ``},
		{`cty.MustParseNumberVal("0.1")`, `0.1`, ``},
		{`cty.ListValEmpty(cty.Object(map[string]cty.Type{"a)":cty.String})) x`, `[]`, ` x`},
		{`cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull("a)").NewValue(). This`, `(known after apply)`, `. This`},
		{`cty.True.Mark(marks.Sensitive)`, `true`, ``},
		{`cty.MapVal(map[string]cty.Value{"a":cty.True, "b":cty.StringVal("cut sh`, `{"a" = true, "b" = "cut sh"}…`, ``},
		{`cty.MapVal(map[string]c ... (truncated)`, `{}…`, `(map[string]c ... (truncated)`},
	} {
		v, rest := value.Parse(test.text)
		if v.String() != test.want || rest != test.rest || v.Partial != strings.HasSuffix(test.want, "…") {
			t.Errorf("Parse(%s) = %s, %q; want %s, %q", test.text, v, rest, test.want, test.rest)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	t.Parallel()
	nested := func(depth int) string {
		return strings.Repeat("cty.ListVal([]cty.Value{", depth-1) + "cty.True" + strings.Repeat("})", depth-1)
	}
	if v, _ := value.Parse(nested(value.MaxDepth)); v.Partial {
		t.Error("a value at the limit is partial")
	}
	if v, _ := value.Parse(nested(value.MaxDepth + 1)); !v.Partial {
		t.Error("a value past the limit is whole")
	}
}

// A pair is one value as cty has it and as Parse should read it.
type pair struct {
	cty  cty.Value
	want value.Value
}

func drawValue(t *rapid.T, depth int) pair {
	kinds := 9
	if depth == 0 {
		kinds = 6
	}
	switch rapid.IntRange(0, kinds).Draw(t, "kind") {
	case 0:
		return pair{cty.NullVal(cty.List(cty.String)), value.Value{Kind: value.Null}}
	case 1:
		return pair{cty.UnknownVal(cty.String).RefineNotNull(), value.Value{Kind: value.Unknown}}
	case 2:
		b := rapid.Bool().Draw(t, "bool")
		return pair{cty.BoolVal(b), value.Value{Kind: value.Bool, Text: strconv.FormatBool(b)}}
	case 3:
		n := rapid.Int64().Draw(t, "number")
		return pair{cty.MustParseNumberVal(strconv.FormatInt(n, 10)), value.Value{Kind: value.Number, Text: strconv.FormatInt(n, 10)}}
	case 4:
		text := rapid.StringMatching(`-?[1-9]\d{0,8}\.\d{0,20}[1-9]`).Draw(t, "fraction")
		return pair{cty.MustParseNumberVal(text), value.Value{Kind: value.Number, Text: text}}
	case 5, 6:
		s := cty.StringVal(rapid.OneOf(rapid.String(), rapid.StringMatching(`["\\(){}:, n]*`)).Draw(t, "string"))
		return pair{s, value.Value{Kind: value.String, Text: s.AsString()}}
	case 7:
		p, elems := pair{want: value.Value{Kind: value.List}}, []cty.Value{}
		for range rapid.IntRange(0, 3).Draw(t, "length") {
			elem := drawValue(t, depth-1)
			elems, p.want.Elems = append(elems, elem.cty), append(p.want.Elems, elem.want)
		}
		p.cty = cty.TupleVal(elems)
		return p
	case 8:
		elem := drawValue(t, depth-1)
		return pair{cty.ListVal([]cty.Value{elem.cty}), value.Value{Kind: value.List, Elems: []value.Value{elem.want}}}
	default:
		drawn := map[string]pair{}
		for range rapid.IntRange(0, 3).Draw(t, "length") {
			drawn[rapid.StringMatching(`[a-z":\\ ]*`).Draw(t, "key")] = drawValue(t, depth-1)
		}
		p, attributes := pair{want: value.Value{Kind: value.Map}}, map[string]cty.Value{}
		for _, key := range slices.Sorted(maps.Keys(drawn)) {
			attributes[key] = drawn[key].cty
			p.want.Keys, p.want.Elems = append(p.want.Keys, key), append(p.want.Elems, drawn[key].want)
		}
		p.cty = cty.ObjectVal(attributes)
		return p
	}
}

// The library that Terraform prints values with is the oracle.
func TestPrintedValuesRoundTrip(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := drawValue(t, 3)
		got, rest := value.Parse(p.cty.GoString() + ", but now")
		if !got.Equal(p.want) || rest != ", but now" {
			t.Fatalf("Parse(%#v) = %s, %q; want %s", p.cty, got, rest, p.want)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(`cty.ObjectVal(map[string]cty.Value{"a":cty.ListVal([]cty.Value{cty.NumberIntVal(1e+3)})})`, `cty.StringVal("1k")`)
	f.Add(`cty.StringVal("{\"a\":[1,2]}")`, `cty.StringVal("P1DT2H")`)
	f.Fuzz(func(t *testing.T, a, b string) {
		was, rest := value.Parse(a)
		if !strings.HasSuffix(a, rest) {
			t.Errorf("Parse(%q) leaves %q", a, rest)
		}
		now, _ := value.Parse(b)
		if r := value.Relate(was, now); r != "" && !slices.Contains(value.Relations(), r) {
			t.Errorf("unknown relation %q", r)
		}
	})
}
