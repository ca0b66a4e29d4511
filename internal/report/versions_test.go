package report_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// These are filed in the tracker of the provider acme.
var versionTests = []struct{ title, body, want string }{
	// What the tools print.
	{body: "Terraform v0.11.14\n+ provider.acme v2.7.0\n+ provider.other (unversioned)", want: "terraform 0.11.14; acme 2.7.0"},
	{body: "OpenTofu v1.11.5\non linux_amd64\n+ provider registry.opentofu.org/x/acme-beta v6.0.0-beta1", want: "opentofu 1.11.5; acme-beta 6.0.0-beta1"},
	{body: `- Downloading plugin for provider "other" (2.7.0)...`, want: "other 2.7.0"},
	{body: `- Downloading plugin for provider "other" (x/other) 2.7.0...`, want: "other 2.7.0"},
	{body: "- Finding x/acme versions matching \"~> 3.0\"...\n- Installed x/acme v3.4.0 (signed by HashiCorp)", want: "acme 3.4.0"},
	{body: "- Using previously-installed x/other v3.0.0", want: "other 3.0.0"},
	{body: "{\n\"terraform_version\": \"1.8.0\",\n\"provider_selections\": {\n\"registry.opentofu.org/x/acme\": \"1.4.2\"\n}}", want: "opentofu 1.8.0; acme 1.4.2"},
	{body: `{"@message":"OpenTofu 1.9.0","tofu":"1.9.0","type":"version"}`, want: "opentofu 1.9.0"},
	{body: "[INFO]  Terraform version: 1.13.5\n[DEBUG] using github.com/zclconf/go-cty v1.16.3\n[DEBUG] provider.terraform-provider-acme_v5.1.0_x5: started", want: "terraform 1.13.5; acme 5.1.0"},
	{body: "### Terraform and Acme Provider Version\nTerraform v1.1.0\n\nYour version of Terraform is out of date! The latest version\nis 1.9.0. You can update", want: "terraform 1.1.0"},
	{body: "provider \"registry.terraform.io/x/acme\" {\n  version     = \"4.0.6\"\n  constraints = \"~> 4.0\"\n}", want: "acme 4.0.6"},

	// Issue forms.
	{body: "### Terraform Core Version\n\n1.5.7\n\n### Acme Provider Version\n\nv5.31.0\n\n### Affected Resource(s)\n\n2.3.4", want: "terraform 1.5.7; acme 5.31.0"},
	{body: "### Terraform CLI and Terraform Acme Provider Version\n1.5.7 / 5.31.0", want: "terraform 1.5.7; acme 5.31.0"},
	{body: "### Terraform CLI and Provider Versions\n1.5.7, 5.31.0", want: "terraform 1.5.7; acme 5.31.0"},
	{body: "### Terraform (and Acme Provider) Version\n3.2.0", want: "acme 3.2.0"},
	{body: "### Terraform Core Version\n1.8.0 (OpenTofu)", want: "opentofu 1.8.0"},
	{body: "Terraform version: v1.7.5\nProvider version: 2.30.0.\nKubernetes version: 1.29.1\nHelm version: 3.14.0", want: "terraform 1.7.5; acme 2.30.0"},
	{body: "**Terraform Provider Version**\n1.2.3", want: "acme 1.2.3"},
	{body: "| Terraform | 1.6.0 |\n| Provider | 1.2.3 |", want: "terraform 1.6.0; acme 1.2.3"},
	{body: "Terraform Acme Provider\n  ~> 6.3", want: "acme ~> 6.3"},

	// Prose and titles.
	{body: "Seen with TF 0.14.0 & provider 3.50.0, and I am using fixed names.", want: "terraform 0.14.0; acme 3.50.0"},
	{body: "I use version 0.0.7 of the provider and Terraform 1.6.4.", want: "terraform 1.6.4; acme 0.0.7"},
	{body: "After upgrading the provider from 4.9.0 to 5.0.1 it fails.", want: "acme 5.0.1"},
	{body: "It also fails on `2.20.1`.", want: "acme 2.20.1"},
	{body: "It does not work with provider 5.1.0.", want: "acme 5.1.0"},
	{title: "2.20.0 breaks acme_thing", want: "acme 2.20.0"},
	{title: "Error since provider 5.0.0", body: "### Provider Version\n5.2.0", want: "acme 5.2.0"},

	// Decoys.
	{body: "Terraform vX.X.X\n+ provider registry.terraform.io/x/acme vX.X.X"},
	{body: "### Acme Provider Version\naws-cli/2.7.25\n### Module Version\n7.2.0"},
	{body: "I use version 8.0.1 of the terraform-acme-project module, and moved the chart to 4.5.6."},
	{body: "module \"a\" {\n  source  = \"x/a/acme\"\n  version = \"7.20.1\"\n}\nresource \"helm_release\" \"a\" {\n  version = \"3.1.2\"\n}"},
	{body: "It worked on provider 4.67.0. Provider 4.66.0 has no such problem. I tried provider 4.65.0 and it works."},
	{body: "Provider 4.1.0 and 4.2.0 are fine, but provider 4.3.0 fails.", want: "acme 4.3.0"},
	{body: "Downgrading the provider from 5.1.0 to 5.0.0 helps.", want: "acme 5.1.0"},
	{body: "### Last working version\nprovider 4.0.0"},
	{body: "This should be fixed in 3.51.1. See https://registry.terraform.io/providers/x/acme/5.1.0/docs, host 10.1.2.3."},
	{body: "~ version = \"2.1.0\" -> \"2.2.0\"\n.version: was cty.StringVal(\"2.1.0\")"},

	{body: "Task : Terraform\nVersion : 4.227.24\n\nAtlantis\nVersion: 0.28.3"},
	{title: "Error upgrading ingress-nginx from 4.7.1 to 4.8.0", body: "We bumped Karpenter to v0.32.1 and it fails."},
	{body: "- uses: hashicorp/setup-terraform@v3.1.1\nUsing gruntwork-io/terragrunt v0.55.1 and cloudposse/label v0.25.0"},
	{body: "Pinning provider 5.44.0 makes the error go away. I set the provider to 5.43.0 as a workaround. We cannot move to Terraform 1.6.0."},
	{body: "### Version\n26.0.7\n### Details\nThis is with provider 5.0.0.", want: "acme 5.0.0"},
	{body: "### Provider Version\nWorks: 5.45.0\nBroken: 5.46.0", want: "acme 5.46.0"},
	{body: "### Provider Version\n- [ ] 5.9.0\n- [x] ~~5.10.0~~ 5.11.0", want: "acme 5.11.0"},
	{body: "Old provider version: 4.67.0\nNew provider version: 5.1.0", want: "acme 5.1.0"},
	{body: "I haven't tried provider 6.0.0 yet, we are on 5.98.0.", want: "acme 5.98.0"},
	{body: "The state was created with provider 3.74.0. Now I use it with provider 5.9.0.", want: "acme 5.9.0"},
	{body: "This started in provider 5.20.0 and is still there in 5.31.0.", want: "acme 5.31.0"},
	{body: "\"terraform_version\": \"0.13.7\",\nRunning Terraform v1.4.2", want: "terraform 1.4.2"},
	{body: "Terraform/OpenTofu version: 1.9.2", want: "terraform 1.9.2"},
	{body: "### OpenTofu or Terraform version\n1.13.1", want: "terraform 1.13.1"},
	{body: "running \"/bin/terraform1.5.7 apply\"", want: "terraform 1.5.7"},

	{body: "The fix is planned for release 2.4.0."},
	{body: "[WARN] provider.terraform-provider-acme_v2.8.0: value is required", want: "acme 2.8.0"},

	// Hints that a template leaves in.
	{body: "* Terraform version (e.g. 1.0.0): 1.8.2\n* Provider version (for example, 0.1.0): 0.13.1", want: "terraform 1.8.2; acme 0.13.1"},
	{body: "- Provider version (ideally it is the latest one): 0.66.2\n- Terraform/OpenTofu version: 1.9.0", want: "terraform 1.9.0; acme 0.66.2"},
	{body: "- Provider version [e.g. 2.0.0]"},

	// Other ways to name the provider, and the product that has its name.
	{body: "It started with the v2.7.0 acme provider.", want: "acme 2.7.0"},
	{title: "v1.6.0 Provider produced inconsistent final plan"},
	{body: "Terraform 1.5.7 provider 2.7.0", want: "terraform 1.5.7; acme 2.7.0"},
	{body: "terraform-version: 1.6.1\nprovider-version: 2.2.0", want: "terraform 1.6.1; acme 2.2.0"},
	{body: "### Acme version\n9.1.0\n### Provider version\n2.2.0", want: "acme 2.2.0"},
	{body: "Acme: 9.1.0\nAcme provider: 2.2.0", want: "acme 2.2.0"},
	{body: "### Acme version\n2.2.0", want: "acme 2.2.0"},
	{body: "After moving to 0.11.4:\n" + rt.Result("acme_a", ".a: was null, but now cty.True"), want: "acme 0.11.4"},
	{body: "After moving to 0.11.4, it crashes."},

	// Several versions that fail.
	{body: "### Provider Version\n2.9.0, 2.10.1 and 2.8.0", want: "acme 2.10.1"},
	{body: "Provider 2.1.0, and 3.0.4 too.", want: "acme 3.0.4"},
	{body: "Provider: 0.13.1 (0.13.4 has it too)", want: "acme 0.13.1 and 0.13.4"},
	{body: "### Provider Version\n2.1.0\n### Details\nI tried provider 3.0.4 and got the same error.", want: "acme 2.1.0 and 3.0.4"},
	{body: "### Provider Version\n2.1.0\n### Details\nIs provider 3.0.4 affected too?", want: "acme 2.1.0"},
	{body: "### Provider Version\n2.1.0\n### Details\nI have not tried provider 3.0.4 as well.", want: "acme 2.1.0"},

	// Constraints are kept apart from versions.
	{body: "terraform {\n required_version = \">= 1.0, < 2\"\n required_providers {\n  mine = { source = \"x/acme\", version = \"~> 4.0\" }\n }\n}", want: "terraform >= 1.0, < 2; acme ~> 4.0"},
	{body: "provider \"acme\" {\n  # version = \"1.0.0\"\n  version = \"= 2.3.0\"\n}", want: "acme 2.3.0"},
	{body: "Provider version: 5.0.0 or later", want: "acme >= 5.0.0"},
	{body: "Provider version: 4.x", want: "acme ~> 4.0"},
}

func TestVersions(t *testing.T) {
	t.Parallel()
	for _, test := range versionTests {
		r := report.Parse(report.Source{Repo: "x/terraform-provider-acme", Title: test.title, Body: test.body})
		if got := r.Versions.Summary(); got != test.want {
			t.Errorf("%s%s\n got %q\nwant %q", test.title, test.body, got, test.want)
		}
	}
}

func TestFollowUps(t *testing.T) {
	t.Parallel()
	failure := rt.Result("acme_thing", ".size: was null, but now cty.True")
	another := rt.Result("acme_other", ".name: was null, but now cty.True")
	for _, test := range []struct {
		name     string
		body     string
		followUp string
		want     string // the versions of the first diagnostic
	}{
		{"a version fills a gap", failure, "provider 2.0.0", "acme 2.0.0"},
		{"a bare answer fills a gap", failure, "2.0.0", "acme 2.0.0"},
		{"the error comes later", "provider 2.0.0", failure, "acme 2.0.0"},
		{"a version alone replaces none", "provider 2.0.0\n" + failure, "Now on provider 3.0.0.", "acme 2.0.0"},
		{"nor a constraint", "provider ~> 2.0\n" + failure, "Now on provider 3.0.0.", "acme ~> 2.0"},
		{"the latest error's version counts", "provider 2.0.0\n" + failure, "provider 3.0.0\n" + failure, "acme 3.0.0"},
		{"another error's does not", "provider 2.0.0\n" + failure, "provider 3.0.0\n" + another, "acme 2.0.0"},
		{"unless it is said to fail too", "provider 2.0.0\n" + failure, "It still fails on provider 3.0.0.", "acme 2.0.0 and 3.0.0"},
		{"a bare answer is the provider's, once Terraform's is known", "Terraform v1.9.0\n" + failure, "1.4.2", "terraform 1.9.0; acme 1.4.2"},
		{"a quoted version is not the author's", failure, "> Are you on provider 3.0.0?\n\nNo idea.", ""},
	} {
		r := report.Parse(report.Source{Body: test.body, FollowUps: []report.FollowUp{{Text: test.followUp}}})
		if got := r.Diagnostics[0].Versions.Summary(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestLastGood(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"We upgraded from 2.3.0 to 2.4.0, and now it fails.":                                                  "2.3.0",
		"Provider 2.3.0 -> 2.4.0":                                                                             "2.3.0",
		"It fails on provider 2.4.0. The same config works with 2.3.0.":                                       "2.3.0",
		"Provider 2.1.0 and 2.2.0 are fine, but provider 2.4.0 fails.":                                        "2.2.0",
		"Downgrading the provider to 2.3.0 fixes it.":                                                         "2.3.0",
		"Rolling the provider back from 2.4.0 to 2.3.0 helps.":                                                "2.3.0",
		"### Provider Version\n2.4.0\n### Last working provider version\n2.3.0":                               "2.3.0",
		"### Provider Version\nWorks: 2.3.0\nBroken: 2.4.0":                                                   "2.3.0",
		"Provider: 2.4.0 (broken) vs 2.3.0 (works)":                                                           "2.3.0",
		"I use provider 2.4.0. Provider 2.3.0 did not have this problem.":                                     "2.3.0",
		"Provider: 1.6.0\nIt came with the upgrade from 1.5.0 to 1.6.0.":                                      "1.5.0",
		"Provider: 2.4.0\nIt came with the upgrade from 1.5.0 to 1.6.0.":                                      "",
		"I use provider 2.4.0. I have not tried 2.3.0.":                                                       "",
		"I use provider 2.4.0. Downgrading to 2.3.0 did not help.":                                            "",
		"I use provider 2.4.0. I went back to 2.3.0, with the same error.":                                    "",
		"I use provider 2.4.0. Would going back to 2.3.0 work?":                                               "",
		"I upgraded from 2.3.0 to 2.4.0, and the error is still there.":                                       "",
		"Upgrading from 2.3.0 to 2.4.0 fixed it.":                                                             "",
		"It worked until provider 2.4.0.":                                                                     "",
		"I use provider 2.4.0. It works on 2.5.0.":                                                            "",
		"Provider 2.3.0 works at first. Provider 2.3.0 fails later, as does 2.4.0.":                           "",
		"It worked with provider 1.2.0.\nIt fails with 1.2.0 too.":                                            "",
		"I use provider 2.4.0. Pinning the provider to 2.3.0 fixes it.":                                       "2.3.0",
		"### Last working version\n2.3.0\n\nTerraform v1.9.5\n+ provider registry.terraform.io/x/acme v2.4.0": "2.3.0",
		"I use provider 2.4.0. I tried downgrading to 2.3.0 but it did not help.":                             "",
		"I use provider 2.4.0. I downgraded to 2.3.0. Same error.":                                            "",
		"I use provider 2.4.0. We reverted to 2.3.0, which crashes.":                                          "",
		"I use provider 2.4.0. Import works in 2.3.0, but apply fails there too.":                             "",
		"I use provider 2.4.0. I was working with provider version 2.3.0 when I first saw it.":                "",
		"I use provider 2.4.0. This has not worked since 2.3.0.":                                              "",
		"I upgraded the provider from 2.3.0 to 2.4.0 to get the new resource.":                                "",
		"I use provider 2.4.0. The changelog says that it was fixed in 2.3.0.":                                "",
		"I use provider 2.4.0. It worked with Terraform 1.5.7, and with module 2.0.0.":                        "",
	} {
		if got := report.Parse(report.Source{Repo: "x/terraform-provider-acme", Body: text}).LastGood["acme"]; got != want {
			t.Errorf("%s\n got %q, want %q", text, got, want)
		}
	}
}

func TestConfig(t *testing.T) {
	t.Parallel()
	r := parse(`Unfenced, and never closed:
# data "commented_out" "a" {}
resource "acme_thing" "a" {
  text = <<EOT
data "in_a_string" "a" {
}
EOT
  spec = data.template_file.spec.rendered
  dynamic "rule" {
    for_each = toset(var.rules)

### Plan
  + resource "acme_planned" "a" {`)
	want := report.Config{
		"argument.for_each", "argument.rule", "argument.spec", "argument.text",
		"data.template_file", "dynamic.rule", "function.toset", "resource.acme_thing",
	}
	if diff := cmp.Diff(want, r.Config); diff != "" {
		t.Error(diff)
	}
}

func TestWordsLeaveTheTemplateOut(t *testing.T) {
	t.Parallel()
	r := report.Parse(report.Source{
		Title: "Provider produced inconsistent final plan on rotation",
		Body:  "### Community Note\nPlease vote with a reaction.\n### Actual Behavior\n- [x] I searched\nRotating certificates fails.\n```\nnoise\n```\n" + rt.RoundedID,
	})
	if diff := cmp.Diff([]string{"certificat", "rotat"}, r.Words()); diff != "" {
		t.Error(diff)
	}
}
