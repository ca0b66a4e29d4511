package report_test

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/catalog/draft"
	"github.com/dejaplan/dejaplan/internal/explain/diagnosis"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// declaredClasses reads the constants from the source, since Classes lists only those that have a row.
func declaredClasses(t *testing.T) (declared []report.Class) {
	t.Helper()
	names, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || len(spec.Values) == 0 {
				continue
			}
			if of, ok := spec.Type.(*ast.Ident); ok && of.Name == "Class" {
				declared = append(declared, report.Class(strings.Trim(spec.Values[0].(*ast.BasicLit).Value, `"`)))
			}
		}
	}
	return declared
}

func TestEveryClassHasOneRow(t *testing.T) {
	t.Parallel()
	declared, rows := slices.Sorted(slices.Values(declaredClasses(t))), slices.Sorted(slices.Values(report.Classes()))
	if !slices.Equal(declared, rows) {
		t.Errorf("the classes are %v, and the rows are for %v", declared, rows)
	}
}

func TestEveryClassHasItsOwnWording(t *testing.T) {
	t.Parallel()
	usedBy := map[string]report.Class{}
	for _, class := range report.Classes() {
		row := class.Info()
		for _, words := range []string{row.Name, row.Happened, row.Example} {
			if words == "" || usedBy[words] != "" {
				t.Errorf("%s lacks some wording, or has that of %q: %q", class, usedBy[words], words)
			}
			usedBy[words] = class
		}
		if !strings.Contains(row.Happened, "<subject>") || row.SummaryWords == "" || row.DetailWord == "" {
			t.Errorf("%s lacks a subject, or words to search for: %+v", class, row)
		}
		if _, ok := advice.LabelFor(row.Kind).Look(); !ok {
			t.Errorf("%s has the kind %q, which has no label", class, row.Kind)
		}
	}
}

func TestEveryClassIsReadDiagnosedAndDrafted(t *testing.T) {
	t.Parallel()
	const violation = "was cty.True, but now cty.False"
	blanks := strings.NewReplacer("<provider>", `"acme"`, "<address>", "acme_thing.main", "<path>", ".size", "<violation>", violation, "<change>", ".size: "+violation)
	// These classes have violations of their own.
	own := map[report.Class]*strings.Replacer{
		report.Crash:           strings.NewReplacer("<name>", "acme", "<violation>", rt.OutOfRange, "<frames>", "terraform-provider-acme/thing.read(...)\nthing/thing.go:1\nacme_thing"),
		report.ValueConversion: strings.NewReplacer("<violation>", "Received null value, however the target type cannot handle null values.\nPath: size"),
		report.StateUpgrade:    strings.NewReplacer("<violation>", "Terraform was expecting an implementation for version 1 upgrade."),
		report.Identity:        strings.NewReplacer("<violation>", "Missing Resource Identity After Read"),
	}
	for _, class := range report.Classes() {
		r := parse(blanks.Replace(cmp.Or(own[class], blanks).Replace(class.Info().Example)))
		if len(r.Findings) != 1 || r.Findings[0].Class != class || r.Findings[0].ResourceType != "acme_thing" || len(r.Errors) > 0 {
			t.Errorf("the example of %s is read as %q, with the errors %v", class, summary(r), r.Errors)
			continue
		}
		if d := diagnosis.For(r.Findings[0]); d.Cause == "" || d.Remedy == "" {
			t.Errorf("%s has no diagnosis", class)
		}
		file, err := draft.Signature(catalog.Thread{Repo: "a/b", Number: 1}, []report.Report{r}, learn.Known{})
		if err == nil {
			_, err = check.Vet([]catalog.File{file})
		}
		if err != nil {
			t.Errorf("the draft for %s: %v\n%s", class, err, file.Source)
		}
	}
}
