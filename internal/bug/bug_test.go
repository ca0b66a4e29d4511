package bug_test

import (
	"fmt"
	"testing"

	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/report"
)

const repo = "acme/terraform-provider-acme"

func signature(t *testing.T, fields string) *catalog.Signature {
	t.Helper()
	source := "title: A bug\ncanonical: " + repo + "#1\nproviders: acme\nmatch: {attribute: size}\nexamples: {match: x}\n" + fields
	c, err := catalog.New([]catalog.File{{Path: "size.yaml", Source: source}})
	if err != nil {
		t.Fatal(err)
	}
	return c.Signature("size")
}

func fixedIn(basis learn.Basis, version string) learn.Known {
	versions, _ := release.ParseFixes(version)
	return learn.Known{Fix: &learn.Fix{Versions: versions, Basis: basis}, FixCommanded: basis == learn.Command}
}

func describe(f *bug.Fix) string {
	if f == nil {
		return "none"
	}
	component, versions := f.First()
	return fmt.Sprint(f.Basis, " ", component, " ", versions)
}

func TestAMaintainerOutranksTheCatalogAndThatTheTracker(t *testing.T) {
	t.Parallel()
	const listed = "fixed_in: {provider: 2.0.0}"
	for name, test := range map[string]struct {
		signature, provider string
		tracker             learn.Known
		inForce, outranked  string
	}{
		"nothing is known":       {"", "acme", learn.Known{}, "none", "none"},
		"only the tracker":       {"", "acme", fixedIn(learn.Comment, "3.0.0"), "comment provider 3.0.0", "none"},
		"only the catalog":       {listed, "acme", learn.Known{}, "signature provider 2.0.0", "none"},
		"the two agree":          {listed, "acme", fixedIn(learn.Comment, "2.0.0"), "signature provider 2.0.0", "none"},
		"the two disagree":       {listed, "acme", fixedIn(learn.Comment, "3.0.0"), "signature provider 2.0.0", "comment provider 3.0.0"},
		"a command":              {listed, "acme", fixedIn(learn.Command, "3.0.0"), "command provider 3.0.0", "signature provider 2.0.0"},
		"fixed none":             {listed, "acme", learn.Known{FixCommanded: true}, "none", "signature provider 2.0.0"},
		"a command and a tool":   {"fixed_in: {terraform: 1.5.0}", "acme", fixedIn(learn.Command, "3.0.0"), "command provider 3.0.0", "signature terraform 1.5.0"},
		"a draft's copy":         {listed + "\nfallback: true", "acme", fixedIn(learn.Comment, "3.0.0"), "comment provider 3.0.0", "signature provider 2.0.0"},
		"only a draft's copy":    {listed + "\nfallback: true", "acme", learn.Known{}, "signature provider 2.0.0", "none"},
		"another provider's bug": {listed, "random", fixedIn(learn.Command, "3.0.0"), "signature provider 2.0.0", "none"},
	} {
		b := bug.Of(bug.Sources{Repo: repo, Provider: test.provider, Signature: signature(t, test.signature), Tracker: test.tracker})
		if describe(b.Fix) != test.inForce || describe(b.Outranked) != test.outranked {
			t.Errorf("%s: %s outranks %s, want %s and %s", name, describe(b.Fix), describe(b.Outranked), test.inForce, test.outranked)
		}
	}
}

func TestWhichWorkaroundsAReporterGets(t *testing.T) {
	t.Parallel()
	from := func(kind learn.Kind) learn.Known {
		return learn.Known{Workaround: &learn.Workaround{Note: learn.Note{Kind: kind}}}
	}
	for name, test := range map[string]struct {
		signature string
		tracker   learn.Known
		want      string
	}{
		"a comment's":                   {"", from(learn.GivesWorkaround), "[] true"},
		"the catalog's and a comment's": {"workaround: Wait.", from(learn.GivesWorkaround), "[Wait.] false"},
		"the catalog's and a command's": {"workaround: Wait.", from(learn.WorkaroundCommand), "[Wait.] true"},
		"workaround none":               {"workaround: Wait.", learn.Known{NoWorkaround: true}, "[] false"},
	} {
		b := bug.Of(bug.Sources{Repo: repo, Signature: signature(t, test.signature), Tracker: test.tracker})
		fromCatalog, fromTracker := b.WorkaroundsFor(report.Config{})
		if got := fmt.Sprint(fromCatalog, fromTracker != nil); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
