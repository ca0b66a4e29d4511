package locate

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestPlacesInAFrameworkProvider(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/framework.txtar")
	if err != nil {
		t.Fatal(err)
	}
	src := files(archive.Files)
	const mismatch = "An unexpected error was encountered trying to convert from struct into an object. Mismatch between struct and object type.\nStruct: queue.rule"
	for _, c := range []struct{ name, text, want string }{
		{"a path from the middle", rt.Conversion("acme_queue", "unknown", "rule", "[]queue.rule"), "rule field, plan get, create get"},
		{"a namesake of another type", rt.Conversion("acme_queue", "null", "policy.name", "string"), "policy name field, plan get, create get"},
		{"no path", rt.Conversion("acme_queue", "unknown", "", "*queue.policy"), "policy field, plan get, create get"},
		{"in a create", "acme_queue.main: Creating...\n" + rt.Conversion("acme_queue", "unknown", "policy", "*queue.policy"), "policy field, create get, plan get"},
		{"on the way to the state", rt.Framework("Value Conversion Error", "acme_queue.a", mismatch), "rule field, create set"},
		{"a data source", rt.Framework("Value Conversion Error", "data.acme_queue.a", mismatch), "data source set"},
		{"a state upgrade", rt.Framework("Unable to Upgrade Resource State", "acme_queue.a", ""), "upgraders, version"},
		{"an identity", rt.Framework("Missing Resource Identity After Read", "acme_queue.a", ""), "read, identity set, identity schema"},

		{"no request sets the state", rt.Result("acme_queue", ".name"+changed), "name set, name schema, create"},
		{"time.Minute is no attribute", rt.FinalPlan("acme_queue", ".minute"+changed), "minute schema, plan"},
		{"a computed name", rt.Result("acme_dead_letter", vanished), "computed create"},
	} {
		found := find(t, src, c.text)
		if got := src.marks(found.Places); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
		if guessed := strings.Contains(strings.Join(found.Notes, " "), "may be computed"); guessed != (c.name == "a computed name") {
			t.Errorf("%s has the notes %q", c.name, found.Notes)
		}
	}
}

func TestTheResourceTypeStandsInForARedactedProvider(t *testing.T) {
	t.Parallel()
	text := rt.Versions("1.9.5", "acme", "2.4.0") + strings.Replace(rt.Result("acme_queue", vanished), "hashicorp/acme", "xxx/xxx", 1)
	if got := FailingVersion(parse(text)); got != "2.4.0" {
		t.Errorf("got %q", got)
	}
}
