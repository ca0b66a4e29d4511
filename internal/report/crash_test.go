package report_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/report/trace"
)

const (
	acmeRepo = "example/terraform-provider-acme"
	module   = "github.com/example/terraform-provider-acme/"
	running  = "panic: " + rt.OutOfRange + "\n\ngoroutine 7 [running]:\n"
	// flatten is a frame as Go prints it, and inFlatten how that is read.
	flatten   = module + "internal/queue.flatten(0xc000)\n\t" + module + "internal/queue/model.go:129 +0x352\n"
	inFlatten = "acme queue.flatten internal/queue/model.go:129"
	sdkRead   = "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.(*Resource).read(0x1)\n\tgithub.com/hashicorp/terraform-plugin-sdk/v2@v2.38.1/helper/schema/resource.go:866 +0x119\n"
)

var queueCrash = rt.Crash("acme", "2.4.0", rt.NilPointer,
	"github.com/acme/client-go/api.(*Client).Queue queue.go:40 +0x25",
	"internal/queue.flatten model.go:129 +0x352",
	"internal/queue.(*queueResource).Create resource_queue.go:172 +0x574",
	rt.InCreate)

// crashIn gives each of a report's crashes as "provider function location".
func crashIn(r report.Report) string {
	var lines []string
	for _, f := range r.Findings {
		frame, _ := f.Crash.OwnFrame()
		lines = append(lines, strings.TrimSpace(f.Provider+" "+frame.Function+" "+frame.Location()))
	}
	return strings.Join(lines, "; ")
}

var crashes = []struct{ name, text, want string }{
	{"with no heading", running + flatten, inFlatten},
	{"from the goroutine on", "goroutine 7 [running]:\n" + flatten, inFlatten},
	{"cut before the file", running + module + "internal/queue.flatten(0xc0", "acme queue.flatten"},
	{"twice, once cut", running + flatten + running + module + "internal/queue.flatten(0x1)", inFlatten},
	{"two crashes", running + flatten + running + strings.ReplaceAll(flatten, "129", "140"), inFlatten + "; acme queue.flatten internal/queue/model.go:140"},
	{"after the reporter's own words", "I get this panic: see below.\n```\n" + running + flatten + "```\nIt is in queue.other(...)", inFlatten},
	{"a name with a hyphen, on Windows", "Stack trace from the terraform-provider-acme-beta_v4.11.0_x5.exe plugin:\n" + running + flatten, "acme-beta queue.flatten internal/queue/model.go:129"},

	{"a build folder", running + module + "internal/queue.flatten(0x1)\n\t/home/a b/terraform-provider-acme-1.0/src/internal/queue/model.go:129 +0x1\n", inFlatten},
	{"a major version", running + strings.ReplaceAll(flatten, "acme/", "acme/v3/"), inFlatten},
	{"installed from a proxy", running + module + "internal/queue.flatten(0x1)\n\tgithub.com/example/terraform-provider-acme@v2.4.0/internal/queue/model.go:129 +0x1\n", inFlatten},
	{"a module with no host", running + strings.ReplaceAll(flatten, "github.com/example/", ""), inFlatten},
	{"a module of another name", "Stack trace from the terraform-provider-acme_v1.0.0 plugin:\n" + running + strings.ReplaceAll(flatten, "terraform-provider-acme", "acme-tf") + sdkRead, inFlatten},
	{"package main", "Stack trace from the terraform-provider-acme plugin:\n" + running + "main.read(0x1)\n\t/src/terraform-provider-acme/queue.go:9 +0x1\n", "acme main.read queue.go:9"},
	{"a library that is named like a provider", running + "github.com/example/terraform-provider-shared/util.Get(0x1)\n\tgithub.com/example/terraform-provider-shared@v1.0.0/util/get.go:3 +0x1\n" + flatten, inFlatten},
	{"vendored code", running + "github.com/acme/client.Get(0x1)\n\t/src/" + module + "vendor/github.com/acme/client/get.go:3 +0x1\n" + flatten, inFlatten},
	{"vendored code, as old builds name it", running + module + "vendor/github.com/acme/client.Get(0x1)\n\t/src/" + module + "vendor/github.com/acme/client/get.go:3 +0x1\n" + flatten, inFlatten},
	{"a library's closure, inlined", running + module + "internal/queue.read.WithRetry.func2(0x1)\n\tgithub.com/acme/client@v1.0.0/retry.go:3 +0x1\n" + flatten, inFlatten},
	{"wholly in the SDK", "Stack trace from the terraform-provider-acme_v1.0.0 plugin:\n" + running + sdkRead, "acme"},

	{"generics", running + module + "p.(*base[...]).Read(...)\n\t" + module + "p/terraform-provider-acme-base.go:4\n", "acme p.(*base[...]).Read p/terraform-provider-acme-base.go:4"},
	{"a closure of a value's method", running + module + "p.client.Get.func1.2()\n\t" + module + "p/a.go:4 +0x1\ncreated by " + module + "p.client.Get in goroutine 3\n\t" + module + "p/a.go:2 +0x1\n", "acme p.client.Get p/a.go:4"},
	{"eaten asterisks", running + module + "p.(queue).Read(0x1)\n" + module + "p/a.go:4 +0x1\n", "acme p.(*queue).Read p/a.go:4"},
	{"links", running + "[" + module + "internal/queue.flatten(0xc0](http://" + module + "internal/queue.flatten%280xc0), 0x1)\n[" + module + "internal/queue/model.go:129](http://" + module + "internal/queue/model.go:129) +0x1\n", inFlatten},
	{"no arguments", running + strings.Replace(flatten, "(0xc000)", "", 1), inFlatten},
	{"bold, with tabs spelled out", "**panic: boom**\n" + strings.ReplaceAll(flatten, "\t", `\t`), inFlatten},
	{"escaped as a string", `{"error": "` + strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(running+flatten) + `"}`, inFlatten},
	{"other output in between", running + strings.Replace(flatten, "\n", "\nacme_queue.a: Still creating... [10s elapsed]\n[DEBUG] x: @caller=log/logger.go:4\n", 1), inFlatten},
	{"a panic that was caught and raised again", running + module + "p.guard.func1()\n\t" + module + "p/a.go:4 +0x1\npanic({0x1, 0x2})\n\truntime/panic.go:785 +0x132\n" + flatten, inFlatten},
	{
		"a dump of all goroutines",
		"fatal error: concurrent map writes\nfatal error: concurrent map writes\n\ngoroutine 1 [select]:\nmain.main()\n\t" + module + "main.go:9 +0x1\n\n" +
			"goroutine 7 gp=0xc0 m=3 mp=0xc1 [running]:\ninternal/runtime/maps.fatal({0x1})\n\truntime/panic.go:1181 +0x18\n" + flatten +
			"\ngoroutine 9 [running]:\n" + strings.ReplaceAll(flatten, "flatten", "other"),
		inFlatten,
	},
	{"a fault in C", "fatal error: unexpected signal during runtime execution\n\nruntime stack:\nruntime.throw(0x1)\n\truntime/panic.go:1 +0x1\n\ngoroutine 7 [syscall]:\n" + flatten, inFlatten},

	{"Terraform's own", "!!! TERRAFORM CRASH !!!\n" + running + "github.com/hashicorp/terraform/internal/plans.Decode(0x1)\n\t/src/internal/plans/a.go:1 +0x1\nmain.realMain()\n\t/src/main.go:1 +0x1\n", ""},
	{"Terraform's own, below a plugin's log", "[DEBUG] plugin.terraform-provider-acme_v1.0.0: started\n" + running + "github.com/zclconf/go-cty/cty.Value.AsString(0x1)\n\t/src/cty/a.go:1 +0x1\n", ""},
	{"a test's", "panic: boom [recovered]\n\tpanic: boom\n\ngoroutine 7 [running]:\ntesting.tRunner.func1.2({0x1})\n\ttesting/testing.go:1 +0x1\npanic({0x1})\n\truntime/panic.go:1 +0x1\n" + flatten, ""},
	{"an acceptance test's", "=== RUN   TestAccQueue\n" + running + flatten, ""},
	{"out of memory", "Stack trace from the terraform-provider-acme_v1.0.0 plugin:\n\nfatal error: runtime: out of memory\n\ngoroutine 7 [running]:\n" + flatten, ""},
	{"a trace that was only printed", "goroutine 7 [running]:\nruntime/debug.Stack()\n\truntime/debug/stack.go:24 +0x5e\n" + flatten, ""},
	{"frames with no panic", "Error: it failed\n" + flatten, ""},
	{"a panic's words in an ordinary error", "Error: Client Error\n\nUnable to create it: " + rt.NotAString, ""},
	{"a dead plugin", rt.DeadPlugin("ReadResource"), ""},
}

func TestCrashes(t *testing.T) {
	t.Parallel()
	for _, test := range crashes {
		if got := crashIn(parse(test.text)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestAPanicsMessageCanBeInTheTitle(t *testing.T) {
	t.Parallel()
	r := report.Parse(report.Source{Title: "[Bug] panic: " + rt.NotAString, Body: "It ends with\n" + flatten})
	if crashIn(r) != inFlatten || r.Findings[0].Violation != report.TypeAssertion {
		t.Errorf("got %s", summary(r))
	}
}

func TestAnyMarginAndHardWrappingReadTheSameCrash(t *testing.T) {
	t.Parallel()
	margins := append([]string{
		"2018-01-02T21:16:18.262Z [DEBUG] plugin.terraform-provider-acme_v2.4.0_x4: ",
		"2017/01/02 21:16:18 [DEBUG] plugin: terraform-provider-acme: ",
		"21:51:08  2026-01-02T21:16:18.262Z [ERROR] provider.terraform-provider-acme_v2.4.0: ",
	}, prefixes...)
	want := parse(queueCrash).Findings[0]
	rapid.Check(t, func(t *rapid.T) {
		margin := strings.TrimSuffix(rapid.SampledFrom(margins).Draw(t, "margin"), "#")
		newline := rapid.SampledFrom([]string{"\n", "\r\n", " \n", "\n\n", " "}).Draw(t, "newline")
		width := rapid.SampledFrom([]int{math.MaxInt, rapid.IntRange(70, 160).Draw(t, "width")}).Draw(t, "wrapping")
		if newline == " " || margin != "" {
			width = math.MaxInt // A terminal wraps the margin too, and a line that was wrapped is not joined again.
		}
		var pasted strings.Builder
		for line := range strings.SplitSeq(queueCrash, "\n") {
			for piece := range slices.Chunk([]byte(margin+line), min(width, 1000)) {
				pasted.WriteString(string(piece) + newline)
			}
		}

		r := parse(pasted.String())
		if len(r.Findings) != 1 {
			t.Fatalf("%s\ngot %s", &pasted, summary(r))
		}
		got := r.Findings[0]
		places := func(f report.Finding) (list []string) {
			for _, frame := range f.Crash.Frames {
				list = append(list, frame.Function+" "+frame.Location())
			}
			return list
		}
		if !slices.Equal(places(got), places(want)) || got.Violation != want.Violation || got.During != report.Create {
			t.Fatalf("%s\n got %q %s\nwant %q", &pasted, places(got), got.Violation, places(want))
		}
	})
}

func TestThePluginsFileNameOutranksTheForm(t *testing.T) {
	t.Parallel()
	r := report.Parse(report.Source{Repo: acmeRepo, Body: "### Provider version\n\n2.0.4\n\n### Panic\n\n" + queueCrash})
	if got := r.VersionsWithRules(); got != "acme 2.4.0 (plugin that crashed)" {
		t.Errorf("got %s", got)
	}
}

func TestTheCulpritIsTheResourceInTheTrace(t *testing.T) {
	t.Parallel()
	box := func(address string) string { return rt.Framework("Plugin did not respond", address, "") }
	for text, want := range map[string]string{
		box("acme_topic.a") + box("acme_queue.b") + queueCrash: "acme_queue",
		box("acme_topic.a") + queueCrash:                       "",
		box("acme_queue_policy.a") + queueCrash:                "",
		"acme_queue.a: Creating...\n" + queueCrash:             "acme_queue",
	} {
		r := report.Parse(report.Source{Repo: acmeRepo, Title: "acme_topic crashes", Body: text})
		if got := r.Findings[0].ResourceType; got != want || len(r.Errors) > 0 {
			t.Errorf("%s\ngot %q, and the errors %v", text, got, r.Errors)
		}
	}
}

func TestWhatACrashCutOff(t *testing.T) {
	t.Parallel()
	crash := func(frames ...string) string { return rt.Crash("acme", "2.4.0", rt.NilPointer, frames...) }
	const read, creating = "queue.read queue.go:9 +0x1", "acme_topic.a: Creating...\n"
	for _, test := range []struct {
		name, text string
		during     report.Operation
		cutOff     bool
	}{
		{"a read under a create", crash(read, rt.InCreate), report.Create, true},
		{"a create, by its name", crash(read, "queue.resourceQueueCreate queue.go:3 +0x1"), report.Create, true},
		{"an apply, by Terraform's error", rt.DeadPlugin("ApplyResourceChange") + crash(read), report.Apply, true},
		{"an update", rt.DeadPlugin("ApplyResourceChange") + crash(read, rt.InUpdate), report.Update, false},
		{"an update, beside a create", creating + crash(read, rt.InUpdate), report.Update, true},
		{"an update, after a create", creating + "acme_topic.a: Creation complete after 1s\n" + crash(read, rt.InUpdate), report.Update, false},
		{"a refresh", rt.DeadPlugin("PlanResourceChange") + crash(read, rt.InRead), report.Read, false},
		{"a data source", rt.DeadPlugin("ReadDataSource") + crash(read), report.Elsewhere, false},
		{"errors that disagree", rt.DeadPlugin("ReadResource") + rt.DeadPlugin("PlanResourceChange") + crash(read), "", false},
	} {
		if r := parse(test.text); r.Findings[0].During != test.during || r.CutOffCreates != test.cutOff {
			t.Errorf("%s: got %q and %t", test.name, r.Findings[0].During, r.CutOffCreates)
		}
	}
}

func TestADeadPluginWithNoTrace(t *testing.T) {
	t.Parallel()
	dead := rt.DeadPlugin("ApplyResourceChange")
	on := func(address string) string { return strings.Replace(dead, "\n\n", "\n\n  with "+address+",\n\n", 1) }
	for _, test := range []struct {
		name, text      string
		unshown, cutOff bool
	}{
		{"with no log", dead, true, true},
		{"in a create", "acme_queue.a: Creating...\n" + on("acme_queue.a"), true, true},
		{"in an update", "acme_queue.a: Modifying... [id=1]\n" + dead, true, false},
		{"in a destroy", "acme_queue.a: Destroying... [id=1]\n" + dead, true, false},
		{"another provider's, by its resource", on("other_queue.a"), false, false},
		{"another provider's, by its name", dead + "Error: The terraform-provider-other_v1.0.0_x5 plugin crashed!", false, false},
	} {
		r := report.Parse(report.Source{Repo: "example/terraform-provider-acme", Body: test.text})
		if (r.Unshown == report.Crashed) != test.unshown || r.CutOffCreates != test.cutOff {
			t.Errorf("%s: got %q and %t", test.name, r.Unshown, r.CutOffCreates)
		}
	}
}

func TestATraceIsMissing(t *testing.T) {
	t.Parallel()
	const cancelled = "Error: Request cancelled\n\nThe plugin.(*GRPCProvider).ReadResource request was cancelled.\n"
	for _, test := range []struct {
		title, body string
		want        report.Kind
	}{
		{"It fails", rt.DeadPlugin("ReadResource"), report.Crashed},
		{"It fails", cancelled, report.Crashed},
		{"panic: " + rt.OutOfRange, "See the gist.", report.Crashed},
		{"It fails", "Interrupt received.\n" + cancelled, ""},
		{"It fails", rt.DeadPlugin("ReadResource") + "fatal error: out of memory\n\ngoroutine 7 [running]:\n" + flatten, ""},
		{"Docs: explain this", rt.DeadPlugin("ReadResource"), ""},
	} {
		if got := report.Parse(report.Source{Title: test.title, Body: test.body}).Unshown; got != test.want {
			t.Errorf("%s\n%s\ngot %q", test.title, test.body, got)
		}
	}
}

func TestOnlySomeKinds(t *testing.T) {
	t.Parallel()
	all := report.Parse(report.Source{Repo: acmeRepo, Body: rt.DeadPlugin("ApplyResourceChange") + queueCrash + rt.Conversion("acme_queue", "null", "size", "string") + rt.MissingState("acme_queue")})
	for _, test := range []struct {
		on               []report.Kind
		findings, errors int
		cutOff           bool
	}{
		{report.Kinds(), 3, 0, true},
		{[]report.Kind{report.Inconsistent}, 1, 2, false},
		{[]report.Kind{report.Crashed}, 1, 2, true},
		{nil, 0, 3, false},
	} {
		r := all.Only(test.on)
		if len(r.Findings) != test.findings || len(r.Errors) != test.errors || len(r.Listed) != 3 || r.CutOffCreates != test.cutOff || r.Mentioned {
			t.Errorf("%v: got %s, with %d other errors", test.on, summary(r), len(r.Errors))
		}
	}

	elsewhere := report.Parse(report.Source{Repo: "example/terraform-provider-other", Body: queueCrash})
	if !elsewhere.Findings[0].Foreign || len(elsewhere.Only(report.Kinds()).Findings) > 0 {
		t.Errorf("another provider's crash is answered: %+v", elsewhere.Findings[0])
	}
}

func TestTracesAreBounded(t *testing.T) {
	t.Parallel()
	var many strings.Builder
	for line := range 2 * trace.MaxTraces {
		many.WriteString(running + strings.Repeat(strings.ReplaceAll(flatten, "129", strconv.Itoa(line+1)), 2*trace.MaxFrames))
	}
	r := parse(many.String())
	if len(r.Findings) != trace.MaxTraces || len(r.Findings[0].Crash.Frames) != trace.MaxFrames {
		t.Errorf("got %d crashes, the first with %d frames", len(r.Findings), len(r.Findings[0].Crash.Frames))
	}
}
