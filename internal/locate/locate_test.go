package locate

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// files is a Source in memory.
type files []txtar.File

func (all files) Walk(_ context.Context, want func(string) bool, visit func(string, int64, io.Reader) error) error {
	for _, f := range all {
		if !want(f.Name) {
			continue
		}
		if err := visit(f.Name, int64(len(f.Data)), strings.NewReader(string(f.Data))); err != nil {
			return err
		}
	}
	return nil
}

// marks returns the comment that ends the line of each place.
func (all files) marks(places []Place) string {
	var marks []string
	for _, p := range places {
		f := all[slices.IndexFunc(all, func(f txtar.File) bool { return f.Name == p.File })]
		line := strings.Split(string(f.Data), "\n")[p.Line-1]
		marks = append(marks, line[strings.LastIndex(line, "/")+1:])
	}
	return strings.TrimSpace(strings.Join(marks, ","))
}

func acme(tb testing.TB) files {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/acme.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	return archive.Files
}

func parse(text string) report.Report { return report.Parse(report.Source{Body: text}) }

func find(tb testing.TB, src Tree, text string) Result {
	tb.Helper()
	found, err := Find(tb.Context(), src, parse(text))
	if err != nil {
		tb.Fatal(err)
	}
	return found
}

const (
	erased   = `: was cty.StringVal("oak"), but now null`
	filledIn = `: was null, but now cty.StringVal("oak")`
	changed  = `: was cty.StringVal("oak"), but now cty.StringVal("elm")`
	vanished = "Root object was present, but now absent"
)

func TestPlaces(t *testing.T) {
	t.Parallel()
	src := acme(t)
	for _, c := range []struct{ name, text, want string }{
		{"the answer, not the request, the data source or an old schema", rt.Result("acme_server", ".note"+erased), "note set, note schema, server create"},
		{"the schema first when it is at fault", rt.Result("acme_server", ".id"+changed), "id schema, id set, server create"},
		{"a nested namesake", rt.Result("acme_server", `.disks["a"].id`+changed), "disk id schema, disk id set, server create"},
		{"a key written as a step", rt.Result("acme_server", ".disks.boot.id"+changed), "disk id schema, disk id set, server create"},
		{"the block around an attribute that nothing sets", rt.Result("acme_server", `.disks["a"].gone`+erased), "disks set, disks schema, server create"},
		{"an attribute that only the model has", rt.Result("acme_server", ".extra"+erased), "extra set, server create"},
		{"an attribute that nothing sets", rt.Result("acme_server", ".policy"+changed), "fromAPI, policy schema, policy equal, server create, policy field"},
		{"a modifier that chose the value", rt.Result("acme_server", ".size"+changed), "round up, size set, size schema, size planned, server create"},
		{"ModifyPlan", rt.FinalPlan("acme_server", ".size"+changed), "size planned, round up, size schema, server plan"},
		{"several errors", rt.Result("acme_server", ".note"+erased) + rt.Result("acme_server", ".extra"+erased), "note set, extra set, note schema, server create"},
		{"a name in parts, given to a base", rt.Result("acme_dns_zone", vanished), "zone dropped, zone create"},
		{"the SDK", rt.Result("acme_queue", ".region"+changed), "region set, region schema, same region, queue create"},
		{"a block in a local variable", rt.Result("acme_queue", ".retry[0].delay"+changed), "delay set, delay schema, queue create"},
		{"CustomizeDiff", rt.FinalPlan("acme_queue", `.labels: new element "a" has appeared`), "labels planned, labels schema, queue diff"},
		{"wrapped steps", rt.Result("acme_queue", vanished), "queue dropped, queue create"},
		{"another provider's error first", rt.Result("other_server", vanished) + rt.Result("acme_topic", ".region"+erased), "topic schema, topic create"},
	} {
		if got := src.marks(find(t, src, c.text).Places); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestReasons(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		rt.Result("acme_server", `.disks["a"].id`+changed): "The schema of `disks.id`: Computed, UseStateForUnknown.",
		rt.Result("acme_server", ".note"+erased):           "The schema of `note`: Optional, not Computed.",
		rt.Result("acme_server", ".image"+erased):          "The schema of `image`: Optional.",
		rt.Result("acme_server", ".policy"+erased):         "The schema of `policy`: Required, CustomType policyType.",
		rt.Result("acme_queue", ".region"+erased):          "The schema of `region`: Required, ForceNew, DiffSuppressFunc sameRegion.",
		rt.Result("acme_topic", ".region"+erased):          "The schema of `region`: Optional, not Computed. This file is generated, so the fix belongs in its generator.",
	} {
		places := find(t, acme(t), text).Places
		if !slices.ContainsFunc(places, func(p Place) bool { return p.Why == want && p.Generated == strings.Contains(want, "generated") }) {
			t.Errorf("no %q in %v", want, places)
		}
	}
}

func TestDiagnosis(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, want string }{
		{rt.Result("acme_server", ".id"+changed), "`id` is Computed with `UseStateForUnknown`, so the plan promised the old value"},
		{rt.Result("acme_server", ".id"+filledIn), "promised the null"},
		{rt.Result("acme_server", ".note"+filledIn), "the API's value was saved"},
		{rt.Result("acme_server", `.note: was null, but now cty.StringVal("")`), "the API's empty value was saved"},
		{rt.Result("acme_server", ".tier"+changed), "has a default"},
		{rt.Result("acme_server", ".token: inconsistent values for sensitive attribute"), "is Sensitive"},
		{rt.Result("acme_server", rt.Changed(".policy", "Oak", "oak")), "has a custom type"},
		{rt.InvalidPlan("acme_server", `.note: planned value cty.StringVal("a") for a non-computed attribute`), "may not give it a value"},
		{rt.InvalidPlan("acme_server", `.size: planned value cty.StringVal("a") does not match config value cty.StringVal("b")`), "(RoundUp)"},
		{rt.Result("acme_server", ".image"+filledIn), ""},   // Its helper's options may make it Computed.
		{rt.Result("acme_server", ".note.x"+filledIn), ""},  // The settings of note are not those of x.
		{rt.FinalPlan("acme_server", ".note"+filledIn), ""}, // Nothing was saved yet.
	} {
		got := find(t, acme(t), c.text).Diagnosis
		if (got == nil) != (c.want == "") || got != nil && !strings.Contains(got.Cause, c.want) {
			t.Errorf("%s\n got %v\nwant %q", c.text, got, c.want)
		}
	}
}

func TestNoPlaceIsMadeUp(t *testing.T) {
	t.Parallel()
	for _, name := range []string{
		"acme_queues",      // only a data source
		"acme_shard",       // only an attribute
		"acme_mail_server", // ends like acme_server
		"acme_mail_zone",   // ends like acme_dns_zone
		"other_server",     // another provider's
		"acme_tested", "acme_vendored",
	} {
		if found, err := Find(t.Context(), acme(t), parse(rt.Result(name, vanished))); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: got %v, %v", name, found, err)
		}
	}
	if _, err := Find(t.Context(), acme(t), parse("It broke.")); !errors.Is(err, ErrNoResource) {
		t.Errorf("with no error: %v", err)
	}
	tool := files{{Name: "main.go", Data: []byte(`package main; const name = "acme_server"`)}}
	if _, err := Find(t.Context(), tool, parse(rt.Result("acme_server", vanished))); !errors.Is(err, ErrNotProvider) {
		t.Errorf("with no provider: %v", err)
	}
}

func TestNotesAndTheReportersWords(t *testing.T) {
	t.Parallel()
	found := find(t, acme(t), rt.Result("acme_server", ".disks.hunter2.id"+changed)+rt.Result("acme_server", ".hunter2"+changed))
	want := []string{"An attribute in the error was not found in the schema at this version.", "Skipped internal/server/broken.go (it does not parse)."}
	if !slices.Equal(found.Notes, want) {
		t.Errorf("notes: %q", found.Notes)
	}
	stored, err := json.Marshal(found)
	if err != nil || strings.Contains(string(stored), "hunter2") || strings.Contains(string(stored), "oak") {
		t.Errorf("stored %s, %v", stored, err)
	}
}

func TestACancelledSearchHasNoAnswer(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, acme(t), parse(rt.Result("acme_server", vanished))); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// The service reads whatever a repository holds, so no source may cause a panic.
func FuzzFind(f *testing.F) {
	src := acme(f)
	for i, file := range src {
		f.Add(uint(i), file.Data)
	}
	r := []report.Report{
		parse(rt.Result("acme_server", `.disks["a"].id`+changed) + rt.FinalPlan("acme_server", ".size"+changed)),
		parse(rt.Result("acme_queue", vanished) + rt.FinalPlan("acme_queue", ".labels"+changed)),
	}
	f.Fuzz(func(t *testing.T, i uint, data []byte) {
		mutated := slices.Clone(src)
		mutated[i%uint(len(src))].Data = data
		for _, r := range r {
			if found, err := Find(t.Context(), mutated, r); err == nil && len(found.Places) == 0 {
				t.Error("neither a place nor an error")
			}
		}
	})
}
