package paste_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/report/paste"
)

func TestUndo(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ name, text, want string }{
		{"colour", "\x1b[31m│\x1b[0m \x1b[1;31mError: \x1b[0mx\x1b[K", "Error: x"},
		{"colour without escape", "[31m[1mError: ←[0m\uFFFD[0m^[[0mx", "Error: x"},
		{"time range is no colour", "rate(x[5m])", "rate(x[5m])"},
		{"constraint is no quote", "> > a\n>= 1.3", "a\n>= 1.3"},
		{"prose is no prefix", "I get Error: x\nand then more", "I get Error: x\nand then more"},
		{"unknown prefix", "web-1  | 9 Error: x\nweb-1  | 10 more\nother", "Error: x\nmore\nother"},
		{"template hint", "<!-- e.g.\nTerraform v1.0.0 -->\nreal", "real"},
		{"comment in a value", `cty.StringVal("<!-- a -->")`, `cty.StringVal("<!-- a -->")`},
		{"HTML", "a<br>&quot;b&quot;", "a\n\"b\""},
		{"event", `{"@message":"Error: x","diagnostic":{"detail":"a\n\nb"}}`, "Error: x\na\nb"},
		{"lost line breaks", "╷ │ Error: x │  │ When applying │ changes ╵", "Error: x When applying changes"},
	} {
		if got := strings.Join(paste.Undo(test.text), "\n"); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestFlattenLeavesStringsAlone(t *testing.T) {
	t.Parallel()
	got := paste.Flatten([]string{"for  `.a`: **was**", "cty.StringVal(\"x  `y` \\\" **\"),  but"})
	if want := "for .a: was cty.StringVal(\"x  `y` \\\" **\"), but"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzUndo(f *testing.F) {
	f.Add([]byte("\xff\xfeE\x00r\x00"))
	f.Add([]byte("1 │ Error: [0m<!-- x -->\n2 │ When applying \\nWhen {\"@message\":\"x\"}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		lines := paste.Undo(filefmt.Text(data))
		for _, line := range lines {
			if line == "" || strings.ContainsAny(line, "\n\x00") {
				t.Errorf("bad line %q", line)
			}
		}
		if flat := paste.Flatten(lines); !utf8.ValidString(flat) {
			t.Errorf("not UTF-8: %q", flat)
		}
	})
}

func TestLinesAreBounded(t *testing.T) {
	t.Parallel()
	const before, after = 700_000, 1_000_000
	lines := paste.Undo("first\n" + strings.Repeat("a\n", before) + "│ in the\n│ middle\n" + strings.Repeat("b\n", after) + "last")
	if len(lines) > 1_500_000 {
		t.Errorf("got %d lines", len(lines))
	}
	if lines[0] != "first" || lines[len(lines)-1] != "last" {
		t.Errorf("the lines go from %.20q to %.20q", lines[0], lines[len(lines)-1])
	}
	if paste.Flatten(lines) != "first "+strings.Repeat("a ", before)+"in the middle "+strings.Repeat("b ", after)+"last" {
		t.Error("the text has changed")
	}
}
