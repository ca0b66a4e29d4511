// Package locatetest has a provider of one file, with a regression, for tests.
package locatetest

import (
	"fmt"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// File is the provider's path.
const File = "provider.go"

// A Commit is a version of that file, and is tagged.
type Commit struct{ Subject, Tag, Source string }

// History is oldest first. The second commit brings in the bug.
var History = []Commit{
	{"Start", "v1.0.0", source(`"as given"`)},
	{"Trim the <b>note (#8)", "v1.1.0", source(`"trimmed"`)},
	{"Later", "v1.2.0", source(`"later"`)},
}

// Regression is a report of that bug.
var Regression = rt.Versions("1.9.5", "google", "1.1.0") + rt.Result("google_note", rt.Changed(".note", "a ", "a")) + "It worked in provider 1.0.0."

func source(note string) string {
	return fmt.Sprintf(`package provider

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

var resources = &schema.Provider{ResourcesMap: map[string]*schema.Resource{"google_note": note()}}

func note() *schema.Resource {
	return &schema.Resource{Create: read, Read: read, Schema: map[string]*schema.Schema{
		"note": {Type: schema.TypeString, Optional: true},
	}}
}

func read(d *schema.ResourceData, _ any) error { return d.Set("note", %s) }
`, note)
}

// CrashHistory is oldest first. The second commit moves the line that crashes, and the third fixes it.
var CrashHistory = []Commit{
	{"Start", "v1.0.0", crashSource("", "")},
	{"Explain it", "v1.1.0", crashSource("// owner returns a name.\n", "")},
	{"Allow a queue with no owner (#9)", "v1.2.0", crashSource("// owner returns a name.\n", "\tif q.Owner == nil {\n\t\treturn \"\"\n\t}\n")},
}

// Crash is a report of that crash, on 1.0.0.
var Crash = rt.Crash("google", "1.0.0", rt.NilPointer, "google.owner crash.go:4 +0x1d", rt.InCreate)

// CrashFile is the path of the file that crashes.
const CrashFile = "google/crash.go"

func crashSource(comment, check string) string {
	return "package google\n\n" + comment + "func owner(q *queue) string {\n" + check + "\treturn q.Owner.Name\n}\n"
}
