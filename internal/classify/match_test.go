package classify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const googleRepo = "hashicorp/terraform-provider-google"

func builtIn(t *testing.T) *catalog.Catalog {
	t.Helper()
	files, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	return newCatalog(t, files...)
}

func newCatalog(t *testing.T, files ...catalog.File) *catalog.Catalog {
	t.Helper()
	c, err := catalog.New(files)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func signature(id, rest string) catalog.File {
	return catalog.File{Path: id + ".yaml", Source: "title: A\ncanonical: a/b#1\nproviders: acme\nexamples: {match: x}\n" + rest}
}

func decide(c *catalog.Catalog, body string) *classify.Decision {
	d := classify.Match(c, classify.Filing{Repo: googleRepo}, report.Parse(report.Source{Repo: googleRepo, Body: body}))
	d.Link(nil)
	return d
}

// outcome gives the verdict, the main thread's number and any caveats.
func outcome(d *classify.Decision) string {
	text := string(d.Verdict)
	if s := d.Signature(); s != nil {
		text += fmt.Sprint(" ", s.Canonical.Number)
	}
	if d.NeedsVersion() {
		text += " needs-version"
	}
	if d.Unexplained {
		text += " unexplained"
	}
	return text
}

func TestFoundingBugs(t *testing.T) {
	t.Parallel()
	google := func(terraform, version string) string { return rt.Versions(terraform, "google", version) }
	spelled := func(provider string) string {
		return strings.Replace(rt.DynamicBackend, "registry.terraform.io/hashicorp/google", provider, 1)
	}
	beta := strings.Replace(rt.RoundedID, "hashicorp/google", "hashicorp/google-beta", 1)
	element := func(group string) string {
		return rt.FinalPlan("google_compute_region_backend_service",
			`.backend: planned set element cty.ObjectVal(map[string]cty.Value{"group":`+group+`}) does not correlate with any element in actual`)
	}
	const link = "https://www.googleapis.com/compute/v1/projects/p/global/networks/core"
	network := func(was, now string) string {
		return rt.FinalPlan("google_compute_route", rt.Changed(".network", was, now))
	}
	_, detail, _ := strings.Cut(rt.RoundedID, "\n")

	runLabels := rt.FinalPlan("google_cloud_run_service", `.metadata[0].labels: new element "team" has appeared`)
	c := builtIn(t)
	for _, test := range []struct{ name, body, want string }{
		{"length changed", rt.DynamicBackend, "known 3937"},
		{"uncorrelated element", element("cty.UnknownVal(cty.String)"), "known 3937"},
		{"both messages", rt.DynamicBackend + element("cty.UnknownVal(cty.String)"), "known 3937"},
		{"bare provider name", spelled("google"), "known 3937"},
		{"legacy beta provider", spelled("registry.terraform.io/-/google-beta"), "known 3937"},
		{"another provider", spelled("registry.terraform.io/x/other"), "new"},
		{"an element that is wholly known", element(`cty.StringVal("g")`), "new"},

		{"before the fix", google("0.14.3", "3.50.0") + rt.RoundedID, "fixed 7945"},
		{"prose, and no header", "Same with TF 0.14.0 & provider 3.50.0:\n" + detail, "fixed 7945"},
		{"any resource", google("0.14.3", "3.50.0") + strings.ReplaceAll(rt.RoundedID, "compute_url_map", "logging_thing"), "fixed 7945"},
		{"at the fix", google("0.14.3", "3.51.1") + rt.RoundedID, "regression 7945"},
		{"long after the fix", google("1.9.0", "10.0.0") + rt.RoundedID, "regression 7945"},
		{"no provider version", "Terraform v0.14.3\n" + rt.RoundedID, "known 7945 needs-version"},
		{"only another provider's version", google("0.14.3", "3.50.0") + beta, "known 7945 needs-version"},
		{"the named provider's version", google("0.14.3", "3.60.0") + "+ provider.google-beta v3.50.0\n" + beta, "fixed 7945"},
		{"a constraint below the fix", "provider \"google\" {\n version = \"~> 3.49.0\"\n}\n" + rt.RoundedID, "fixed 7945"},
		{"a constraint across the fix", "provider \"google\" {\n version = \"~> 3.49\"\n}\n" + rt.RoundedID, "known 7945 needs-version"},
		{"before the bug began", google("0.13.5", "3.50.0") + rt.RoundedID, "new"},
		{"a number that changed", strings.Replace(rt.RoundedID, "8.765432109876543e", "8.765432109876e", 1), "new"},

		{"two resources, one value", rt.SelfLink, "known 21837"},
		{"a network's name", network("core", link), "known 21837"},
		{"a different network", network("edge", link), "new"},
		{"another project's network", network("projects/q/global/networks/core", link), "new"},
		{"a subnetwork", network("core", strings.Replace(link, "global/networks", "regions/r/subnetworks", 1)), "new"},
		{"the second error holds another value", strings.Replace(rt.SelfLink, `networks/core")})`, `networks/edge")})`, 1), "known 21837 unexplained"},

		{"other error text", google("0.11.14", "2.20.0") + rt.GroupRequired, "known 4951"},
		{"with no versions", rt.GroupRequired, "known 4951"},
		{"before 2.20.0", google("0.11.14", "2.19.0") + rt.GroupRequired, "none"},
		{"on Terraform 0.12", google("0.12.16", "2.20.0") + rt.GroupRequired, "none"},
		{"on OpenTofu", "OpenTofu v1.8.0\n" + rt.GroupRequired, "none"},
		{"on another resource", strings.Replace(rt.GroupRequired, "region_backend_service", "other", 1), "none"},
		{"the API's error", "google_compute_region_backend_service\nError: googleapi: Error 400: Invalid value for field 'resource.backends[0].group'", "none"},

		{"no configuration", rt.ConfigID, "known 10164 needs-version"},
		{"with configuration", google("1.0.7", "3.85.0") + rt.TemplateFile + rt.ConfigID, "fixed 10164"},
		{"below a likely fix", google("1.7.0", "5.25.0") + runLabels, "known 17756"},
		{"at a likely fix", google("1.7.0", "5.26.0") + runLabels, "regression 17756"},

		{"a second bug", rt.DynamicBackend + rt.Uncatalogued, "known 3937 unexplained"},
		{"a second error", rt.DynamicBackend + "Error: creating Firewall: quota exceeded", "known 3937 unexplained"},
		{"a wrapper's error", rt.DynamicBackend + "Error: Terraform exited with code 1.\nError: Process completed with exit code 1.", "known 3937"},
	} {
		if d := decide(c, test.body); outcome(d) != test.want {
			t.Errorf("%s: got %q, want %q, because %q", test.name, outcome(d), test.want, d.Reasons)
		}
	}
}

func TestNearMissIsExplained(t *testing.T) {
	t.Parallel()
	d := decide(builtIn(t), rt.Versions("0.13.5", "google", "3.50.0")+rt.RoundedID)
	if want := "nearly matches google-large-number-precision, but terraform version is 0.13.5, not >= 0.14.0-alpha"; d.Why()[1] != want {
		t.Errorf("got %q, want %q second", d.Reasons, want)
	}
}

var sizeReport = rt.Result("acme_thing", ".size: was null, but now cty.True")

func TestMostSpecificWinsAndTiesAreNotGuessed(t *testing.T) {
	t.Parallel()
	broad := signature("broad", "match: {resource: acme_*, attribute: size}")
	narrow := signature("narrow", "match: {resource: acme_thing, attribute: size}")
	if s := decide(newCatalog(t, broad, narrow), sizeReport).Signature(); s == nil || s.ID != "narrow" {
		t.Errorf("got %+v", s)
	}
	twin := signature("twin", "match: {resource: acme_thing, attribute: size}")
	if d := decide(newCatalog(t, broad, narrow, twin), sizeReport); d.Verdict != classify.New || !strings.Contains(d.Why()[0], "narrow and twin match equally well") {
		t.Errorf("got %s, because %q", d.Verdict, d.Reasons)
	}
}

func TestFixesInTheCLI(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ fixedIn, cli, want string }{
		{"terraform: 1.1.5", "Terraform v1.1.4", "fixed 1"},
		{"terraform: 1.1.5", "OpenTofu v1.6.0", "regression 1"},
		{"terraform: 1.1.5", "", "known 1 needs-version"},
		{"terraform: 1.8.0", "OpenTofu v1.7.0", "known 1"},
		{"terraform: 1.8.0", "OpenTofu v1.9.0", "known 1"},
		{"opentofu: 1.8.0", "Terraform v1.9.0", "known 1"},
		{"terraform: 1.8.0, opentofu: 1.10.0", "OpenTofu v1.9.0", "fixed 1"},
	} {
		c := newCatalog(t, signature("a", "match: {attribute: size}\nfixed_in: {"+test.fixedIn+"}"))
		if got := outcome(decide(c, test.cli+"\n"+sizeReport)); got != test.want {
			t.Errorf("%s against %s: got %q, want %q", test.cli, test.fixedIn, got, test.want)
		}
	}
}

func TestConfigCondition(t *testing.T) {
	t.Parallel()
	c := newCatalog(t, signature("a", "match: {attribute: size, config: data.template_file}"))
	if with, without := decide(c, rt.TemplateFile+sizeReport), decide(c, sizeReport); with.Verdict != classify.Known || without.Verdict != classify.New {
		t.Errorf("got %s with the feature and %s without", with.Verdict, without.Verdict)
	}
}

func TestKeysChangesAndExclusions(t *testing.T) {
	t.Parallel()
	grew := rt.Result("acme_thing", ".rule: block count changed from 0 to 1")
	for _, test := range []struct {
		fields, body string
		want         classify.Verdict
	}{
		{"match: {key: 'block.*'}", rt.Result("acme_thing", `.config: new element "block.size" has appeared`), classify.Known},
		{"match: {key: source}", rt.Result("acme_thing", rt.Changed(`.config["source"]`, "a", "b")), classify.Known},
		{"match: {key: source}", rt.Result("acme_thing", rt.Changed(`.config["size"]`, "a", "b")), classify.New},
		{"match: {change: '0 to *'}", grew, classify.Known},
		{"match: {change: 1 to 0}", grew, classify.New},
		{"match: {attribute: rule}\nexclude: {resource: acme_other}", grew, classify.Known},
		{"match: {attribute: rule}\nexclude: {resource: acme_thing}", grew, classify.New},
		{"match: {attribute: rule}\nexclude: {config: data.template_file}", grew, classify.Known},
		{"match: {attribute: rule}\nexclude: {config: data.template_file}", rt.TemplateFile + grew, classify.New},
		{"match: {attribute: rule}\nexclude: {text: imported by hand}", "It was imported by hand.\n" + grew, classify.New},
	} {
		if d := decide(newCatalog(t, signature("a", test.fields)), test.body); d.Verdict != test.want {
			t.Errorf("%s: got %s, because %q", test.fields, d.Verdict, d.Reasons)
		}
	}
}
