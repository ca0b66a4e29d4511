package advice_test

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/replay"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

var update = flag.Bool("update", false, "rewrite testdata/comments.txtar")

const googleRepo = "hashicorp/terraform-provider-google"

func issue(number int, body string) replay.ExportedIssue {
	return replay.ExportedIssue{
		Thread: classify.Thread{Number: number, CreatedAt: time.Unix(int64(number), 0)},
		Source: report.Source{Repo: googleRepo, Body: body},
	}
}

// adviceFor returns the advice for the last of some issues.
func adviceFor(t *testing.T, o advice.Options, issues ...replay.ExportedIssue) (a advice.Advice) {
	t.Helper()
	files, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	c, err := catalog.New(append(files, catalog.File{Path: "guess.yaml", Source: `
title: A guess
canonical: a/b#1
providers: acme
unconfirmed: true
match: {resource: acme_guess, attribute: size}
labels: [service/guess]
examples: {match: x}`}, catalog.File{Path: "muted.yaml", Source: `
title: Muted
canonical: a/b#2
providers: acme
muted: true
match: {resource: acme_muted, attribute: size}
workaround: Never shown.
examples: {match: x}`}))
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range replay.Run(c, issues, replay.Releases{}) {
		a = advice.For(d, o)
	}
	return a
}

// TestComments compares whole comments, since every word of them is public.
func TestComments(t *testing.T) {
	t.Parallel()
	google := func(version string) string { return rt.Versions("0.14.3", "google", version) }
	runLabels := rt.FinalPlan("google_cloud_run_service", `.metadata[0].labels: new element "team" has appeared`)
	crash := func(step string) string {
		return rt.Crash("google", "6.1.0", `invalid password "hunter2"`, "google/thing.flatten resource_thing.go:9 +0x1", step)
	}
	closed, locked, upstream := issue(30000, rt.Uncatalogued), issue(30000, rt.Uncatalogued), issue(5, rt.DynamicBackend)
	closed.ClosedAt, locked.Locked, upstream.Repo = closed.CreatedAt, true, "x/terraform-google-lb"

	var got txtar.Archive
	for _, test := range []struct {
		name   string
		issues []replay.ExportedIssue
	}{
		{"known", []replay.ExportedIssue{issue(30000, rt.DynamicBackend)}},
		{"known upstream", []replay.ExportedIssue{upstream}},
		{"known, unconfirmed", []replay.ExportedIssue{issue(30000, rt.SelfLink)}},
		{"known, by other error text", []replay.ExportedIssue{issue(30000, rt.GroupRequired)}},
		{"known, and another error", []replay.ExportedIssue{issue(30000, rt.DynamicBackend+rt.Uncatalogued)}},
		{"fixed", []replay.ExportedIssue{issue(30000, google("3.50.0")+rt.RoundedID)}},
		{"no version", []replay.ExportedIssue{issue(30000, rt.RoundedID)}},
		{"regression", []replay.ExportedIssue{issue(30000, google("3.51.1")+rt.RoundedID)}},
		{"regression again", []replay.ExportedIssue{issue(30000, google("4.0.0")+rt.RoundedID), issue(30001, google("4.1.0")+rt.RoundedID)}},
		{"fixed, with advice for the configuration", []replay.ExportedIssue{issue(30000, google("3.85.0")+rt.TemplateFile+rt.ConfigID)}},
		{"likely fix", []replay.ExportedIssue{issue(30000, google("5.25.0")+runLabels)}},
		{"likely fix, no version", []replay.ExportedIssue{issue(30000, runLabels)}},
		{"likely fix, regression", []replay.ExportedIssue{issue(30000, google("5.26.0")+runLabels)}},
		{"main thread", []replay.ExportedIssue{issue(7945, rt.RoundedID)}},
		{"unconfirmed, with nothing to offer", []replay.ExportedIssue{issue(30000, rt.Result("acme_guess", ".size: was null, but now cty.True"))}},
		{"muted", []replay.ExportedIssue{issue(30000, rt.Result("acme_muted", ".size: was null, but now cty.True"))}},
		{"new", []replay.ExportedIssue{issue(30000, rt.Uncatalogued)}},
		{"new duplicate", []replay.ExportedIssue{issue(30000, rt.Uncatalogued), issue(30001, rt.Uncatalogued)}},
		{"new duplicate of a closed issue", []replay.ExportedIssue{closed, issue(30001, rt.Uncatalogued)}},
		{"new duplicate of a locked issue", []replay.ExportedIssue{locked, issue(30001, rt.Uncatalogued)}},
		{"none", []replay.ExportedIssue{issue(30000, "Provider produced inconsistent final plan, see the screenshot")}},
		{"fixed, but it fails on a later version too", []replay.ExportedIssue{issue(30000, "It fails with provider 3.50.0, and also fails with 4.0.0.\n\n"+rt.RoundedID)}},
		{"first aid", []replay.ExportedIssue{issue(30000, google("6.1.0")+rt.Uncatalogued)}},
		{"first aid, with a version that worked", []replay.ExportedIssue{issue(30000, "It worked with version 6.0.0 of the provider.\n\n"+google("6.1.0")+rt.Uncatalogued)}},
		{"first aid, no version", []replay.ExportedIssue{issue(30000, rt.FinalPlan("google_thing", ".link: was known, but now unknown"))}},
		{"first aid, no step fits", []replay.ExportedIssue{issue(30000, google("6.1.0")+rt.InvalidPlan("google_thing", ": planned for absence but config wants existence"))}},
		{"first aid, the error is not shown", []replay.ExportedIssue{issue(30000, google("6.1.0")+"Provider produced inconsistent final plan, see the screenshot")}},
		{"first aid, no such error", []replay.ExportedIssue{issue(30000, "Please add a resource for queues.")}},
		{"first aid, missing state", []replay.ExportedIssue{issue(30000, google("6.1.0")+rt.MissingState("google_thing"))}},
		{"first aid, missing state after an update", []replay.ExportedIssue{issue(30000, google("6.1.0")+strings.Replace(rt.MissingState("google_thing"), "Create", "Update", 1))}},
		{"missing state, said to be the same", []replay.ExportedIssue{issue(30000, rt.MissingState("google_thing")), issue(30001, "Same as #30000.\n\n"+rt.MissingState("google_thing"))}},
		{"first aid, duplicate", []replay.ExportedIssue{issue(30000, rt.Uncatalogued), issue(30001, google("6.1.0")+rt.Uncatalogued)}},
		{"first aid, outranked by a workaround", []replay.ExportedIssue{issue(30000, google("6.1.0")+rt.DynamicBackend)}},
		{"first aid, for a signature with no workaround", []replay.ExportedIssue{issue(30000, rt.Versions("1.9.0", "acme", "1.0.0")+rt.Result("acme_guess", ".size: was null, but now cty.True"))}},
		{"a crash in a create", []replay.ExportedIssue{issue(30000, crash(rt.InCreate))}},
		{"a crash in a read", []replay.ExportedIssue{issue(30000, crash(rt.InRead))}},
		{"a crash again", []replay.ExportedIssue{issue(30000, crash(rt.InCreate)), issue(30001, crash(rt.InRead))}},
		{"a dead plugin", []replay.ExportedIssue{issue(30000, rt.DeadPlugin("ApplyResourceChange"))}},
		{"first aid, a crash in a create", []replay.ExportedIssue{issue(30000, "google_thing.a: Creating...\n"+crash(rt.InCreate))}},
		{"first aid, a crash in a read", []replay.ExportedIssue{issue(30000, crash(rt.InRead))}},
		{"first aid, a dead plugin", []replay.ExportedIssue{issue(30000, "OpenTofu v1.9.0\n"+rt.DeadPlugin("ApplyResourceChange"))}},
		{"first aid, a conversion error", []replay.ExportedIssue{issue(30000, google("6.1.0")+rt.Conversion("google_thing", "unknown", "rule", "[]string"))}},
		{"first aid, no identity after a create", []replay.ExportedIssue{issue(30000, rt.Framework("Missing Resource Identity After Create", "google_thing.a", ""))}},
		{"first aid, muted", []replay.ExportedIssue{issue(30000, rt.Result("acme_muted", ".size: was null, but now cty.True"))}},
	} {
		a := adviceFor(t, advice.Options{FirstAid: strings.HasPrefix(test.name, "first aid")}, test.issues...)
		text := strings.TrimSpace("Labels: "+explain.Join(a.Labels)+"\n"+a.Comment) + "\n"
		got.Files = append(got.Files, txtar.File{Name: test.name, Data: []byte(text)})

		lower := strings.ToLower(a.Comment)
		if strings.Contains(lower, "duplicate") || strings.Contains(test.name, "regression") && strings.Contains(lower, "upgrad") {
			t.Errorf("%s says what it must not:\n%s", test.name, a.Comment)
		}
	}

	const golden = "testdata/comments.txtar"
	if *update {
		if err := os.WriteFile(golden, txtar.Format(&got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(txtar.Format(&got))); diff != "" {
		t.Errorf("the comments changed; if that is meant, run this test with -update:\n%s", diff)
	}
}

func TestReportersTextIsNeverRepeated(t *testing.T) {
	t.Parallel()
	for _, path := range []string{`.labels["@secret"]`, ".labels.secret", ".@secret", ".<b>secret</b>"} {
		body := strings.Replace(rt.Result("acme_thing", rt.Changed(path, "@secret", "secret-2")), "acme_thing.main", "module.secret.acme_thing.secret", 1)
		a := adviceFor(t, advice.Options{FirstAid: true}, issue(1, body), issue(2, body))
		alone := adviceFor(t, advice.Options{FirstAid: true}, issue(1, body))
		if !strings.Contains(a.Comment, "#1") || alone.Comment == "" || strings.Contains(a.Comment+alone.Comment, "secret") {
			t.Errorf("for the path %s the comments are:\n%s\n%s", path, a.Comment, alone.Comment)
		}
	}
}

func TestALongResourceTypeIsNotRepeated(t *testing.T) {
	t.Parallel()
	for _, length := range []int{200, 60_000} {
		body := rt.Result("acme_"+strings.Repeat("x", length), rt.Changed(".name", "Web", "web"))
		a := adviceFor(t, advice.Options{FirstAid: true}, issue(1, body), issue(2, body))
		if a.Comment == "" || strings.Contains(a.Comment, "xxx") {
			t.Errorf("for a type of %d letters the comment is:\n%.500s", length, a.Comment)
		}
	}
}

func TestOnlyWhoGotTheErrorIsAskedForItsText(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		`When I create a folder, the apply fails with NAME. The log is in a gist.`: true,
		`I can't create folders any more, and get NAME.`:                           true,
		`Error: NAME`: true,
		`The plan never settles. Unlike #12, there is no NAME error.`:    false,
		`It crashes. This is not the NAME error.`:                        false,
		`Thanks for fixing the NAME error! Could you add tags too?`:      false,
		`Please add a test helper, so that we catch NAME before release`: false,
	} {
		body := strings.Replace(text, "NAME", `"Provider produced inconsistent result after apply"`, 1)
		if got := adviceFor(t, advice.Options{FirstAid: true}, issue(1, body)).Comment != ""; got != want {
			t.Errorf("%s: asked is %t", text, got)
		}
	}
}

func TestACommentOpensWithAnErrorThatItHasAStepFor(t *testing.T) {
	t.Parallel()
	body := rt.Result("acme_thing", rt.Changed(".plan", "small", "large")) + rt.Result("acme_thing", rt.Changed(".name", "Web", "web"))
	if comment := adviceFor(t, advice.Options{FirstAid: true}, issue(1, body)).Comment; !strings.Contains(comment, "`name` of `acme_thing`") {
		t.Error(comment)
	}
}
