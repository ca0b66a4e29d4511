package classify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const acmeRepo = "example/terraform-provider-acme"

// linkOrSimilar is "duplicate of N", "similar to [N]" or "".
func linkOrSimilar(d *classify.Decision) string {
	switch {
	case d.DuplicateOf != nil:
		return fmt.Sprint("duplicate of ", d.DuplicateOf.Number)
	case len(d.Similar) > 0:
		return fmt.Sprint("similar to ", d.Similar)
	}
	return ""
}

const duplicate, similar, apart = "duplicate of 1", "similar to [1]", ""

func TestCrashesAreComparedByFingerprint(t *testing.T) {
	t.Parallel()
	crash := func(version, message string, frames ...string) string {
		return rt.Crash("acme", version, message, frames...)
	}
	nilAt := func(version, frame string) string { return crash(version, rt.NilPointer, frame) }
	const (
		flatten = "internal/queue.flatten model.go:129 +0x352"
		moved   = "internal/queue.flatten model.go:140 +0x361"
		client  = "github.com/acme/client/api.Decode decode.go:584 +0x4605"
		must    = "github.com/acme/uuid.MustParse uuid.go:169 +0x85"
		helper  = "internal/flex.ExpandList list.go:20 +0x80"
		sdk     = "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.(*Set).hash set.go:221 +0x34"
		queue   = "internal/queue.create queue.go:30 +0x90"
		topic   = "internal/topic.read topic.go:70 +0x40"
	)
	first := nilAt("2.4.0", flatten)
	otherAddress := func(text string) string { return strings.Replace(text, "addr=0x8", "addr=0x18", 1) }
	onNil := func(caller string) string {
		return strings.Replace(crash("2.4.0", rt.NilPointer, "github.com/acme/semver.(*Version).String version.go:9 +0x20", caller), "({0x1009068, 0xc0000b2000}, 0x0?)", "(0x0)", 1)
	}
	atZero := func(text string) string { return strings.Replace(text, "addr=0x8", "addr=0x0", 1) }

	for _, test := range []struct{ name, earlier, later, want string }{
		{"the same crash", first, first, duplicate},
		{"a line that has moved", first, nilAt("2.9.0", moved), duplicate},
		{"another build's paths", first, strings.ReplaceAll(nilAt("2.9.0", moved), "github.com/example", "github.com/new-owner"), duplicate},
		{"a package that has moved", nilAt("1.0.0", "acme.flatten queue.go:900 +0x340"), first, duplicate},
		{"a paste that ends before the line", first, nilAt("2.9.0", "internal/queue.flatten"), duplicate},
		{"other numbers in the message", crash("2.4.0", rt.OutOfRange, flatten), crash("2.5.0", "runtime error: index out of range [3] with length 0", flatten), duplicate},
		{"other data in the message", crash("2.4.0", `invalid name "a"`, flatten), crash("2.5.0", `invalid name "<html>"`, moved), duplicate},
		{"another type found on one line", crash("2.4.0", rt.NotAString, flatten), crash("2.5.0", strings.Replace(rt.NotAString, "nil", "[]interface {}", 1), flatten), duplicate},
		{"an API client, from two resources", crash("2.4.0", rt.NotAString, client, queue), crash("2.9.0", rt.NotAString, client, topic), duplicate},
		{"the provider's own client, from two resources", crash("2.4.0", rt.NilPointer, "api.(*Client).Get get.go:9 +0x40", queue), crash("2.4.0", rt.NilPointer, "api.(*Client).Get get.go:9 +0x40", topic), duplicate},
		{"the SDK, misused by one function", crash("2.4.0", rt.NilPointer, sdk, queue), crash("2.5.0", rt.NilPointer, sdk, queue), duplicate},
		{"a closure that one build inlined", nilAt("2.4.0", "internal/queue.Queue.Read.func1 queue.go:9 +0x1"), nilAt("2.5.0", "internal/queue.(*Queue).Read.Queue.Read.func1 queue.go:9 +0x8"), duplicate},
		{"one map with no lock, on two lines", crash("2.4.0", "concurrent map writes", flatten), crash("2.4.0", "concurrent map read and map write", moved), duplicate},
		{"a library that panics on purpose, from one file", crash("2.4.0", "invalid UUID", must, queue), crash("2.5.0", "invalid UUID", must, queue), duplicate},

		{"another function", first, nilAt("2.4.0", "internal/queue.expand model.go:129 +0x352"), apart},
		{"two lines of one release", first, nilAt("2.4.0", moved), apart},
		{"two faults in one function", first, crash("2.9.0", rt.OutOfRange, moved), apart},
		{"two assertions in one function", crash("2.4.0", rt.NotAString, flatten), crash("2.9.0", "interface conversion: interface {} is nil, not float64", moved), apart},
		{"one caller of two faults in a client", crash("2.4.0", rt.NotAString, client, queue), crash("2.4.0", rt.NotAString, "github.com/acme/client/api.List list.go:9 +0x1", queue), apart},
		{"the SDK, misused by two functions", crash("2.4.0", rt.NilPointer, sdk, queue), crash("2.4.0", rt.NilPointer, sdk, topic), apart},
		{"a namesake in the same release", first, nilAt("2.4.0", "internal/topic.flatten model.go:129 +0x352"), apart},
		{"a namesake of the same size in another file", first, nilAt("2.9.0", "internal/topic.flatten topic.go:12 +0x352"), apart},
		{"another provider's", rt.Crash("other", "1.0.0", rt.NilPointer, flatten), rt.Crash("other", "1.0.0", rt.NilPointer, flatten), apart},
		{"another provider's, said to be the same", first, "Same as #1.\n\n" + rt.Crash("other", "1.0.0", rt.NilPointer, flatten), apart},
		{"another kind of error on its resource", rt.Result("acme_queue", ".size: was null, but now cty.True"), "acme_queue.a: Creating...\n" + crash("2.4.0", rt.NilPointer, queue), apart},

		{"another line and another address", first, otherAddress(nilAt("2.9.0", moved)), similar},
		{"another part of the function", first, nilAt("2.9.0", "internal/queue.flatten model.go:190 +0x1352"), similar},
		{"a namesake in another release", first, nilAt("2.9.0", "internal/topic.flatten model.go:140 +0x361"), similar},
		{"a shared helper, from two resources", crash("2.4.0", rt.NotAString, helper, queue), crash("2.4.0", rt.NotAString, helper, topic), similar},
		{"a library that panics on purpose, from two resources", crash("2.4.0", "invalid UUID", must, queue), crash("2.4.0", "invalid UUID", must, topic), similar},
		{"a library's method on nil, from two resources", onNil(queue), onNil(topic), similar},
		{"the commonest nil pointer, with no line", atZero(first), atZero(nilAt("2.9.0", "internal/queue.flatten")), similar},
		{"wholly in the SDK", nilAt("2.4.0", sdk), nilAt("2.4.0", sdk), similar},
		{"a doubt that the reporter settles", first, "Same as #1.\n\n" + otherAddress(nilAt("2.9.0", moved)), duplicate},
		{"a second crash beside it", first, first + nilAt("2.4.0", topic), similar},
	} {
		if got := linkOrSimilar(last(&catalog.Catalog{}, acmeRepo, filed{body: test.earlier}, filed{body: test.later, day: 400})); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}

	// The second is like each of the others, which are two lines of one release.
	if got := linkOrSimilar(last(&catalog.Catalog{}, acmeRepo, filed{body: first}, filed{body: nilAt("2.5.0", "internal/queue.flatten model.go:135 +0x359"), day: 1}, filed{body: nilAt("2.4.0", moved), day: 2})); got != similar {
		t.Errorf("by way of a duplicate: got %q", got)
	}
	if got := linkOrSimilar(last(&catalog.Catalog{}, acmeRepo, filed{body: first, closedOn: 5}, filed{body: nilAt("2.9.0", moved), day: 400})); got != similar {
		t.Errorf("long after a fix, on another line: got %q", got)
	}
}

func TestFrameworkErrorsAreComparedByFingerprint(t *testing.T) {
	t.Parallel()
	rules := rt.Conversion("acme_queue", "unknown", "rule", "[]queue.rule")
	noPath := rt.Conversion("acme_queue", "null", "", "string")
	upgrade := func(version string) string {
		return rt.Framework("Unable to Upgrade Resource State", "acme_queue.a", "Terraform was expecting an implementation for version "+version+" upgrade.")
	}
	identity := func(step string) string {
		return rt.Framework("Missing Resource Identity After "+step, "acme_queue.a", "")
	}
	for _, test := range []struct{ name, earlier, later, want string }{
		{"the same error", rules, rules, duplicate},
		{"no path, and the same model", rt.Conversion("acme_queue", "null", "", "queue.model"), rt.Conversion("acme_queue", "null", "", "queue.model"), duplicate},
		{"the same upgrade", upgrade("1"), upgrade("1"), duplicate},
		{"the same identity error", identity("Read"), identity("Read"), duplicate},
		{"another path", rules, rt.Conversion("acme_queue", "unknown", "tags", "[]string"), apart},
		{"a null for an unknown", rules, rt.Conversion("acme_queue", "null", "rule", "[]queue.rule"), apart},
		{"another upgrade", upgrade("1"), upgrade("2"), apart},
		{"another step", identity("Read"), identity("Create"), apart},
		{"the data source", rules, strings.Replace(rules, "with acme", "with data.acme", 1), similar},
		{"the same model on another resource", rules, strings.ReplaceAll(rules, "acme_queue", "acme_topic"), similar},
		{"cut before the path", rules, strings.Split(rules, "Path:")[0], similar},
		{"no path and no model", noPath, noPath, similar},
	} {
		if got := linkOrSimilar(last(&catalog.Catalog{}, acmeRepo, filed{body: test.earlier}, filed{body: test.later, day: 400})); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestSignaturesOfCrashes(t *testing.T) {
	t.Parallel()
	crash := rt.Crash("acme", "2.4.0", rt.NotAString,
		"github.com/acme/client/api.Decode decode.go:5 +0x1", "internal/queue.(*queueResource).read queue.go:9 +0x1", "internal/queue.(*queueResource).Create queue.go:3 +0x1")
	conversion := rt.Conversion("acme_queue", "null", "size", "string")
	for _, test := range []struct {
		match, text string
		want        bool
	}{
		{`{frame: "queue.(*queueResource).read"}`, crash, true},
		{`{frame: api.Decode, violation: type_assertion, panic: "*, not string"}`, crash, true},
		{`{frame: "*.Decode"}`, crash, true},
		{`{frame: api.Decode, panic: "*, not float64"}`, crash, false},
		{`{frame: "queue.(*queueResource).Create"}`, crash, false}, // Any crash in a create goes through that.
		{`{frame: "queue.(*Resource).read"}`, crash, false},
		{`{frame: "*"}`, conversion, false},
		{`{resource: acme_queue, attribute: size}`, conversion, false}, // It was written for a consistency error.
		{`{class: value_conversion, attribute: size}`, conversion, true},
	} {
		c, err := catalog.New([]catalog.File{{Path: "a.yaml", Source: "title: A\ncanonical: a/b#1\nproviders: acme\nexamples: {match: x}\nmatch: " + test.match}})
		if err != nil {
			t.Fatal(err)
		}
		d := last(c, acmeRepo, filed{body: test.text})
		if got := d.Match != nil; got != test.want || strings.Contains(strings.Join(d.Why(), " "), "interface {}") {
			t.Errorf("%s: got %t, because %q", test.match, got, d.Why())
		}
	}
}
