package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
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

// crash returns the trace of one of any number of bugs.
func crash(bug int) string {
	own := fmt.Sprintf("google/service%d.flattenThing%d resource_thing%[2]d.go:129 +0x352", bug%90, bug)
	return rt.DeadPlugin("ApplyResourceChange") + rt.Crash("google", "6.1.0", rt.NilPointer, append([]string{own}, slices.Repeat([]string{rt.InCreate}, 8)...)...)
}

// allKinds are the settings under which everything is measured.
const allKinds = "errors: [inconsistent, crash, framework]\n"

// issueBody returns the body of a tracker's nth issue. Of every twenty, two show an inconsistent plan,
// one a crash and one a conversion error. Each kind has 2,000 bugs, a few of which are common.
func issueBody(n int) string {
	random := seeded(n)
	bug := int(rand.NewZipf(random, 1.1, 3, 1999).Uint64()) //nolint:gosec // It is under 2,000.
	switch n % 20 {
	case 0, 10:
		return body(random, diagnostic(bug))
	case 5:
		return body(random, crash(bug))
	case 15:
		return body(random, rt.Conversion(resourceType(bug), "unknown", fmt.Sprint("field", bug), "[]string"))
	}
	return body(random, "Plan: 1 to add, 0 to change, 0 to destroy.")
}
