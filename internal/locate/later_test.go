package locate

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// edited is the History of one file. Each commit after the first replaces some text.
type edited struct {
	Log

	first   string
	commits []commitEdit
}

type commitEdit struct{ message, old, new string }

func (h edited) Read(context.Context, string) (string, error) { return h.first, nil }

func (h edited) Later(_ context.Context, _ string, visit func(Revision)) error {
	text := h.first
	for _, c := range h.commits {
		next := strings.Replace(text, c.old, c.new, 1)
		visit(Revision{c.message, c.message, text, next})
		text = next
	}
	return nil
}

func (edited) Shipped(context.Context, Suspect) (string, int, error) { return "2.5.0", 0, nil }

const crashing = `package queue

func expand(d *Data) {
	send(d.Get("name"))
}

func flatten(d *Data, answer *Queue) {
	d.Set("name", answer.Name)
	d.Set("size", answer.Size)
	d.Set("zone", answer.Zone)
	d.Set("tier", answer.Tier)
	d.Set("owner", answer.Owner.Name)
	d.Set("link", answer.Link)
}
`

var crashAtOwner = rt.Crash("acme", "2.4.0", rt.NilPointer, "queue.flatten model.go:12 +0x1")

func TestTheLikeliestFixComesFirst(t *testing.T) {
	t.Parallel()
	const line = "\td.Set(\"owner\", answer.Owner.Name)\n"
	var (
		above   = commitEdit{"Add a licence", "package queue\n", strings.Repeat("// Free to use.\n", 20) + "package queue\n"}
		below   = commitEdit{"Set the URL", "answer.Link)\n", "answer.Link)\n\td.Set(\"url\", answer.URL)\n"}
		other   = commitEdit{"fix: send the size", `d.Get("name")`, `d.Get("name"), d.Get("size")`}
		renamed = commitEdit{"Export it", "func flatten", "func Flatten"}
		guarded = commitEdit{"Allow no owner", line, "\tif answer.Owner != nil {\n\t" + line + "\t}\n"}
		early   = commitEdit{"Skip an unowned queue", "\td.Set(\"name\"", "\tif answer.Owner == nil {\n\t\treturn\n\t}\n\td.Set(\"name\""}
		later   = commitEdit{"Use the login", "Owner.Name", "Owner.Login"}
		named   = commitEdit{"Stop a panic", "send(", "sendWithOwner("}
	)
	for _, test := range []struct {
		commits []commitEdit
		want    string
		onLine  bool
	}{
		{[]commitEdit{above, below, other, renamed, guarded, later}, "Allow no owner", true},
		{[]commitEdit{above, early, later}, "Skip an unowned queue", true},
		{[]commitEdit{below, later}, "Use the login", true},
		{[]commitEdit{below, named}, "Stop a panic", false},
	} {
		found, err := Trace(t.Context(), files{}, edited{first: crashing, commits: test.commits}, parse(crashAtOwner))
		_, suggested := found.SuggestedFix("", 1, time.Time{})
		if err != nil || found.LaterChanges[0].Subject != test.want || suggested != test.onLine {
			t.Errorf("want %q first, got %+v, %v", test.want, found.LaterChanges, err)
		}
	}
}

func TestFramesAreFoundByTheirFunction(t *testing.T) {
	t.Parallel()
	const source = "package p\n\nfunc (a *one) Read() {\n\tx()\n}\n\nfunc (b two[T]) Read() {\n\ty()\n}\n\nfunc Read() {\n\tz()\n}\n\nvar v = func() {\n\tw()\n}\n"
	for _, test := range []struct {
		function   string
		line, want int
	}{
		{"p.(*one).Read", 4, 4},
		{"p.two[...].Read", 8, 8},
		{"p.Read", 12, 12},
		{"p.Caller.Read", 12, 12}, // Its closure was inlined.
		{"p.init", 16, 16},
		{"p.(*one).Read", 8, 3},
		{"p.Read", 900, 11},
	} {
		s, ok := spotIn("p/a.go", source, report.Frame{Function: test.function, File: "p/a.go", Line: test.line})
		if !ok || s.line+1 != test.want || s.exact != (test.line == test.want) {
			t.Errorf("%s at %d: got line %d, %t", test.function, test.line, s.line+1, ok)
		}
	}
}

// Anyone can write the trace, and the service reads whatever a repository holds.
func FuzzTrace(f *testing.F) {
	f.Add(crashAtOwner, crashing, "Owner", "")
	f.Add(crashAtOwner, crashing, crashing, "\n")
	f.Fuzz(func(t *testing.T, text, source, old, replacement string) {
		h := edited{first: source, commits: []commitEdit{{"a", old, replacement}, {"b", replacement, old}}}
		r := parse(strings.ToValidUTF8(text, "?"))
		r.LastGood = nil
		if found, err := Trace(t.Context(), files{}, h, r); err == nil && len(found.Places) == 0 {
			t.Error("neither a place nor an error")
		}
	})
}
