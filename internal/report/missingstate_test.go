package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestMissingState(t *testing.T) {
	t.Parallel()
	const (
		name   = "Missing Resource State After Create"
		onDisk = "missing_state acme acme_disk  became_absent"
	)
	whole := rt.MissingState("acme_disk")
	address := "  with acme_disk.main,\n  on main.tf line 1\n"
	cutShort, _, _ := strings.Cut(rt.Result("acme_vm", ""), "produced an")
	for _, test := range []struct {
		name, title, body, want string
		mentioned               bool
	}{
		{name: "whole", body: whole, want: onDisk},
		{name: "after an update", body: strings.Replace(whole, "Create", "Update", 1), want: onDisk},
		{name: "no detail", body: "Error: " + name + "\n" + address, want: onDisk},
		{name: "a key with a space", body: strings.Replace(whole, "acme_disk.main", `module.a["x y"].acme_disk.main`, 1), want: onDisk},
		{name: "before 0.15", body: strings.Replace(whole, address, `  on main.tf line 1, in resource "acme_disk" "main":`, 1), want: onDisk},
		{name: "the type is only in the title", title: "acme_disk fails", body: strings.Replace(whole, address, "", 1), want: onDisk},
		{name: "JSON", body: `{"@message":"Error: ` + name + `","diagnostic":{"detail":"","address":"acme_disk.main"}}`, want: onDisk},
		{name: "two types", body: whole + rt.MissingState("acme_vm"), want: onDisk + "; missing_state acme acme_vm  became_absent"},
		{name: "after one that is cut short", body: cutShort + "\n" + whole, want: "inconsistent_result acme acme_vm  other; " + onDisk},
		{name: "a screenshot", title: "acme_disk: " + name, body: "![log](a.png)", mentioned: true},
		{name: "prose", body: "I get " + name + " with create_before_destroy set.", mentioned: true},
		{name: "release notes", body: "* Fix " + name + " for acme_disk.main", mentioned: true},
		{name: "the next error's address", body: "Error: " + name + "\nError: 403\n" + `on a.tf line 1, in resource "acme_vm" "a":`, mentioned: true},
		{name: "it lends no class to a violation", title: name, body: ".size: was null, but now cty.True", mentioned: true},
	} {
		r := report.Parse(report.Source{Repo: "x/terraform-provider-acme", Title: test.title, Body: test.body})
		if got := summary(r); got != test.want || r.Mentioned != test.mentioned {
			t.Errorf("%s: got %q, and mentioned is %t", test.name, got, r.Mentioned)
		}
	}
}

func TestMissingStateIsStillListed(t *testing.T) {
	t.Parallel()
	create := rt.MissingState("acme_disk")
	r := parse(create + strings.Replace(create, "Create", "Update", 1) + "Error: 403 Forbidden")
	var listed []string
	for _, e := range r.Listed {
		listed = append(listed, string(e.Kind)+":"+e.ResourceType)
	}
	if got := fmt.Sprint(listed); got != "[missing_state:acme_disk error:acme_disk error:]" || len(r.Errors) != 1 {
		t.Errorf("listed %s, and the errors with no class are %v", got, r.Errors)
	}
}

func TestMissingStateSaysWhatWasBeingDone(t *testing.T) {
	t.Parallel()
	create := rt.MissingState("acme_disk")
	update := strings.Replace(create, "Create", "Update", 1)
	for log, want := range map[string]report.Operation{
		"acme_disk.main: Modifying...\n" + create: report.Create,
		"acme_disk.main: Creating...\n" + update:  report.Update,
		update + create:                           report.Create,
		create + update:                           report.Create,
	} {
		if f := parse(log).Findings[0]; f.During != want || f.OtherError {
			t.Errorf("%s\ngot %+v", log, f)
		}
	}
}

func TestMissingStateBlamesTheTrackersVariantOfAProvider(t *testing.T) {
	t.Parallel()
	r := report.Parse(report.Source{Repo: "x/terraform-provider-google-beta", Body: "### Provider version\n6.1.0\n\n" + rt.MissingState("google_disk")})
	if f := r.Findings[0]; f.Provider != "google-beta" || f.Versions.Providers["google-beta"].Version != "6.1.0" {
		t.Errorf("got %+v", f)
	}
}
