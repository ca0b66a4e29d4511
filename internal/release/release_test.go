package release_test

import (
	"fmt"
	"testing"

	"github.com/dejaplan/dejaplan/internal/release"
)

func fixes(t *testing.T, texts ...string) release.Fixes {
	t.Helper()
	var versions []release.Version
	for _, text := range texts {
		v, err := release.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		versions = append(versions, v)
	}
	return release.NewFixes(versions...)
}

func TestFixes(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		fixes        []string
		stated, want string
	}{
		{[]string{"3.51.1"}, "3.50.0", "lacks [3.51.1]"},
		{[]string{"3.51.1"}, "3.9.0", "lacks [3.51.1]"},
		{[]string{"3.51.1"}, "3.51.1", "has"},
		{[]string{"3.51.1"}, "3.100.0", "has"},
		{[]string{"3.51.1"}, "3.50", "lacks [3.51.1]"},
		{[]string{"3.51.1"}, "3.51", "either"},
		{[]string{"5.0.0"}, "~> 4.0", "lacks [5.0.0]"},
		{[]string{"4.5.0"}, "~> 4.0", "either"},
		{[]string{"4.5.0"}, "~> 4.4.1", "lacks [4.5.0]"},
		{[]string{"4.5.0"}, ">= 4.0, < 4.5.0, != 4.2.0", "lacks [4.5.0]"},
		{[]string{"4.5.0"}, "<= 4.5.0", "either"},
		{[]string{"4.5.0"}, ">= 4.5", "has"},
		{[]string{"6.0.0"}, "6.0.0-beta3", "lacks [6.0.0]"},
		{[]string{"6.0.0-beta2"}, "6.0.0-beta3", "has"},
		{[]string{"5.2.0", "4.67.1"}, "4.60.0", "lacks [4.67.1 5.2.0]"},
		{[]string{"5.2.0", "4.67.1"}, "4.68.0", "has"},
		{[]string{"5.2.0", "4.67.1"}, "5.1.0", "lacks [5.2.0]"},
		{[]string{"5.2.0", "4.67.1"}, "5.0.0-rc1", "lacks [5.2.0]"},
		{[]string{"1.4.7", "1.5.3"}, "1.5.0", "lacks [1.5.3]"},
		{[]string{"1.4.7", "1.5.3"}, "1.4.8", "has"},
	} {
		span, err := release.ParseSpan(test.stated)
		if err != nil {
			t.Fatal(err)
		}
		f, got := fixes(t, test.fixes...), "either"
		if f.In(span) {
			got = "has"
		} else if f.MissingFrom(span) {
			got = fmt.Sprint("lacks ", []release.Version(f.After(span)))
		}
		if got != test.want {
			t.Errorf("%s against %v: got %q, want %q", test.stated, test.fixes, got, test.want)
		}
	}
}

func TestBadSpans(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", "latest", "=> 1.0", "1.2.3.4", "> 2.0, < 1.0", ">= 1.0,"} {
		if _, err := release.ParseSpan(text); err == nil {
			t.Errorf("ParseSpan(%q) succeeded", text)
		}
	}
}

func FuzzParseSpan(f *testing.F) {
	for _, seed := range []string{"1.2.3", "~> 4.0", ">= 1.0-rc1, < 2", "9223372036854775807"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if span, err := release.ParseSpan(text); err == nil && (!span.Within(span) || !span.Overlaps(span)) {
			t.Errorf("%q does not hold itself", text)
		}
	})
}
