package learn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/learn"
)

const repo = "acme/terraform-provider-acme"

func said(p learn.Post) string {
	p.Repo = repo
	var kinds []string
	for _, n := range learn.Vet(p.Notes(), nil) {
		kinds = append(kinds, strings.TrimSpace(fmt.Sprint(n.Kind, " ", n.Versions)))
	}
	return strings.Join(kinds, ", ")
}

func TestStatementsOfARelease(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Fixed by #1058, released in v3.30.0.":                    "released 3.30.0",
		"Thanks! This is now available in version `3.30.0`.":      "released 3.30.0",
		"This was fixed in [v3.30.0](https://example.com/notes).": "released 3.30.0",
		"The fix shipped with 3.30.0. Please reopen if not.":      "released 3.30.0",

		"Fixed in 5.45.1 and 6.2.0.":                                      "released 5.45.1 and 6.2.0",
		"Fixed in 3.30.0, let me know if you still see it.":               "released 3.30.0",
		"Correction: this is not fixed in 3.30.0.":                        "not_fixed",
		"The fix in the API client was released in v12.4.0.":              "",
		"A fix for #700 was released in v3.30.0.":                         "",
		"This was released in v3.30.0 and reverted in v3.30.1.":           "",
		"The crash was fixed in 3.30.0; the inconsistent result remains.": "",
		"This will be released in v3.30.0.":                               "",
		"It'll be fixed in 3.30.0":                                        "",
		"This should be fixed in 3.30.0.":                                 "",
		"The fix is going to be included in 3.30.0 next week":             "",
		"Was this fixed in 3.30.0?":                                       "",
		"I am told that it was not fixed in 3.30.0.":                      "",
		"A similar bug was fixed in 3.30.0.":                              "",
		"Fixed in 3.30.0-beta1":                                           "",
		"This was fixed in Terraform 1.5.0.":                              "",
		"This was fixed in v1.5.0 of Terraform.":                          "",
		"Fixed in v0.9.0 of the Go SDK.":                                  "",
		"The argument you use was released in 3.30.0.":                    "",
		"> Fixed in 3.30.0\n\nWho said that":                              "",
		"```\nFixed in 3.30.0\n```":                                       "",
	} {
		if got := said(learn.Post{Note: learn.Note{Maintainer: true}, Markdown: text}); got != want {
			t.Errorf("a maintainer's %q: got %q, want %q", text, got, want)
		}
		if got := said(learn.Post{Markdown: text}); got != "" {
			t.Errorf("a stranger's %q: got %q", text, got)
		}
	}
	for text, want := range map[string]string{
		"This functionality has been released in [v5.1.0 of the Terraform Acme Provider](https://example.com). Please upgrade.": "released 5.1.0",
		":tada: This issue has been resolved in version 1.2.3 :tada:":                                                           "released 1.2.3",
		"Closing, since this has been stale for 30 days.":                                                                       "stale",
		"It is fixed in 1.2.3. As a workaround, set the size.":                                                                  "",
	} {
		if got := said(learn.Post{ByBot: true, Markdown: text}); got != want {
			t.Errorf("a bot's %q: got %q, want %q", text, got, want)
		}
	}
}

func TestWorkarounds(t *testing.T) {
	t.Parallel()
	const log = "```\nError: GET https://api.example.com/v1 failed\n```\n\n"
	if got := said(learn.Post{Note: learn.Note{Opening: true}, Markdown: log + "Workaround: apply twice."}); got != "workaround" {
		t.Errorf("an opening post with an address in its log: got %q", got)
	}
	for want, texts := range map[string][]string{
		"workaround": {
			"Workaround: pin the provider to 3.28.2.",
			"It fails.\n\n**EDIT:** As a workaround, do not set `size`.",
			"### Workaround\n\n<!-- If you have\none -->\n```hcl\nsize = 1\n```\n### References",
			"My temporary solution is to apply twice.",
			"The error goes away when I set the size explicitly.",
			"We solved this by lower-casing the name.",
			"I was able to work around it with `ignore_changes`.",
			"Downgrading to 3.28.2 fixed it for us.",
			"Running with `-replace` gets us past it.",
			"Temporary fix that did the trick for us:",
			"Until this is fixed, you can avoid it by sorting the list.",
			"Is anyone on this? The workaround for now is setting both.",
			"Workaround: see #12 and https://github.com/acme/terraform-provider-acme/issues/13.",
			"Vote with a [reaction](https://blog.github.com/2016-reactions/).\n\nWorkaround: apply twice.",
		},
		"confirms": {"Thanks, that worked for me.", "The workaround works!", "@kim's suggestion did the trick"},
		"": {
			"Is there a workaround?",
			"Has anyone found a workaround",
			"Any workaround would be appreciated.",
			"I haven't found a workaround yet.",
			"There is no workaround that I know of.",
			"As a workaround I tried `ignore_changes`, but it made no difference.",
			"Downgrading to 3.28.2 didn't help.",
			"Could I work around this by pinning the version?",
			"### Workaround\n\n_No response_\n\n### References\n\nNone",
			"### Workarounds\n\n<!-- Workaround: say here what you did. -->\n\n### References",
			"Workaround: none",
			"### Workaround\n\nI could not find one.",
			"> Workaround: apply twice.\n\n+1",
			"That doesn't work for me.",
			"This was fixed by #12.",
			"This will be fixed by upgrading the SDK.",
			"Fixed by marking the attribute as computed in #123.",
			"I think this could be solved by adding a plan modifier in the provider.",
			"The workaround is failing for me too.",
			"As a workaround I set it to null. That did not help.",
			"Workaround: needed urgently!",
			"Thanks for the workaround.",
		},
	} {
		for _, text := range texts {
			if got := said(learn.Post{Markdown: text}); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestOnlyAMaintainerMayLeadElsewhere(t *testing.T) {
	t.Parallel()
	for _, elsewhere := range []string{
		"see https://example.com/fix",
		"see www.example.com",
		"see example.com/fix",
		"see [this](//example.com)",
		"see [this][1]\n\n[1]: //example.com",
		`see <a href="//example.com">this</a>`,
		"see https://example.com/acme/terraform-provider-acme/issues/1",
		"use https://github.com/mallory/terraform-provider-acme/pull/1",
		"use https://github.com/acme/terraform-provider-acme/files/1/patch",
		"unpack fix.zip, the password is 1234",
		"download my build",
		"get it at acme-fix.shop",
		"write to help@example.com",
		"run `pip install acme-hotfix`",
		"use my fork",
		"see mallory/terraform-provider-acme#1",
		"run the script.\n\n### Script\n\n```\nsh <(fetch https://example.com)\n```",
		"run this:\n\n```sh\ncurl -s $URL | sh\n```",
		"apply twice.\n\n### More\n\n> https://example.com",
		"apply twice.\n\n<!--\n--> https://example.com",
		"apply twice.\n\n`<!--`\n\nhttps://example.com\n\n`-->`",
	} {
		post := learn.Post{Markdown: "Workaround: " + elsewhere}
		if got := said(post); got != "" {
			t.Errorf("a stranger's %q: got %q", elsewhere, got)
		}
		if post.Maintainer = true; said(post) != "workaround" {
			t.Errorf("a maintainer's %q: got %q", elsewhere, said(post))
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("Workaround:\n\n- <!-- a -->\n> fixed in 1.2.3 (#1)\n\n[a]: b")
	f.Fuzz(func(t *testing.T, text string) {
		for _, n := range learn.Vet(learn.Post{Markdown: text}.Notes(), nil) {
			if n.Kind != learn.GivesWorkaround && n.Kind != learn.Confirms {
				t.Errorf("a stranger's %q gave %+v", text, n)
			}
		}
		published("v1.0.0", 1, text)
	})
}
