package draft_test

import (
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/catalog/draft"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestADraftMatchesItsCrashOrFrameworkErrorAndRepeatsNoValue(t *testing.T) {
	t.Parallel()
	const own, client = "internal/queue.(*base[...]).read queue.go:9 +0x1", "github.com/acme/client/api.Decode decode.go:5 +0x1"
	crash := func(message string, frames ...string) string {
		return strings.ReplaceAll(rt.Crash("acme", "2.4.0", message, frames...), "\tgithub.com", "\t/home/hunter2/github.com")
	}
	upgrade := func(summary, detail string) string { return rt.Framework(summary, "acme_queue.hunter2", detail) }
	for _, text := range []string{
		crash(rt.NilPointer, own),
		crash(rt.NotAString, client, own),
		crash("interface conversion: interface {} is nil, not map[string]interface {}", own),
		crash("the password hunter2 is wrong", own),
		crash("assignment to entry in nil map", own),
		crash(rt.OutOfRange, rt.InCreate),
		rt.Conversion("acme_queue", "unknown", `rule["hunter2"].port`, "int"),
		rt.Conversion("acme_queue", "null", "", "queue.model"),
		upgrade("Value Conversion Error", "Please report the following to the provider developer: hunter2 is no JSON"),
		upgrade("Unable to Read Previously Saved State for UpgradeResourceState", `There was an error reading the saved resource state. AttributeName("note"): got "hunter2"`),
		upgrade("Missing Upgraded Resource State", "the provider did not return any state data."),
		upgrade("Unexpected Identity Change", `During the read operation. New Identity: cty.StringVal("hunter2")`),
	} {
		r := report.Parse(report.Source{Body: text})
		file, err := draft.Signature(catalog.Thread{Repo: "a/b", Number: 1}, []report.Report{r}, learn.Known{})
		if err != nil {
			t.Fatalf("%s\n%v", text, err)
		}
		c, err := check.Vet([]catalog.File{file})
		if err != nil || classify.Match(c, classify.Filing{}, r).Match == nil || strings.Contains(file.Source, "hunter2") {
			t.Errorf("%s\n%s\n%v", text, file.Source, err)
		}
	}
}

func TestAKindOfPanicAloneIsTooBroad(t *testing.T) {
	t.Parallel()
	source := "title: A\ncanonical: a/b#1\nproviders: acme\nmatch: {class: crash, violation: nil_pointer}\nexamples: {match: x}"
	if _, err := check.Vet([]catalog.File{{Path: "a.yaml", Source: source}}); err == nil || !strings.Contains(err.Error(), "matches any report") {
		t.Errorf("got %v", err)
	}
}
