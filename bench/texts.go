package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const repoName = "acme/terraform-provider-google"

var vocabulary = strings.Fields(`the a when after before apply plan module resource attribute value cluster network bucket works fails
	second time again we I it is was not does change update create replace expected pipeline upgrade support please default timeout region
	project account role policy state import refresh drift output variable depends instance disk label tag name order list documentation`)

func seeded(n int) *rand.Rand { return rand.New(rand.NewPCG(uint64(n), 0)) } //nolint:gosec // The texts are meant to repeat.

func resourceType(bug int) string { return fmt.Sprintf("google_service%d_thing%d", bug%90, bug) }

// diagnostic returns the error of one of any number of bugs.
func diagnostic(bug int) string {
	return rt.FinalPlan(resourceType(bug), rt.Changed(fmt.Sprint(".field", bug), "regional", "REGIONAL"))
}

// body returns an issue of about 4 KB as a provider's form lays it out: versions, a
// configuration, some output and prose.
func body(random *rand.Rand, output string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "### Terraform Version & Provider Version(s)\n\n%s### Terraform Configuration\n\n```hcl\n", rt.Versions("1.9.5", "google", fmt.Sprintf("6.%d.0", random.IntN(40))))
	for i := range 4 {
		fmt.Fprintf(&b, "resource \"google_compute_thing\" \"example%d\" {\n  name    = \"example-%d\"\n  project = var.project\n  region  = \"us-central1\"\n\n  settings {\n    size = %d\n  }\n}\n\n", i, i, random.IntN(100))
	}
	fmt.Fprintf(&b, "```\n\n### Actual Behavior\n\n```\n%s\n```\n\n### Steps to reproduce\n\n", output)
	for b.Len() < 4000 {
		for range 8 + random.IntN(12) {
			b.WriteString(vocabulary[random.IntN(len(vocabulary))] + " ")
		}
		b.WriteString([]string{"so. ", "then.\n\n"}[random.IntN(2)])
	}
	return b.String()
}

// issueBody returns the body of a tracker's nth issue. Every tenth shows one of
// 2,000 bugs, a few of which are common.
func issueBody(n int) string {
	random := seeded(n)
	if n%10 != 0 {
		return body(random, "Plan: 1 to add, 0 to change, 0 to destroy.")
	}
	return body(random, diagnostic(int(rand.NewZipf(random, 1.1, 3, 1999).Uint64()))) //nolint:gosec // It is under 2,000.
}
