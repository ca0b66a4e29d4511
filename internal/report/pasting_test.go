package report_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// wrap breaks lines at spaces, as Terraform does. It leaves summaries whole.
func wrap(text string, width int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && len(line)+1+len(word) > width && !strings.HasPrefix(paragraph, "Error: ") {
				lines, line = append(lines, line), ""
			}
			line = strings.TrimLeft(line+" "+word, " ")
		}
		lines = append(lines, line)
	}
	return lines
}

var (
	gutters = []string{"", "│ ", "\x1b[31m│\x1b[0m \x1b[0m", "[31m│[0m [0m", "| ", "â”‚ ", "Γöé ", "Ôöé ", "â\u0094\u0082 ", "? ", "\uFFFD "}
	// In a prefix, # stands for the number of the line.
	prefixes = []string{
		"", "    ", "> ", ">> ", "2024-03-01T10:00:00.12345#Z ", "[10:00:01] ", "# [23:29:14] ", "#",
		"10:12:22.902 STDERR [net/vpc] terraform: ", "[terragrunt] [/live/prod] ", "my-stack  ",
		`Step 3 - "apply": `, "TestThing 2024-03-01T10:00:00Z logger.go:#: ", "        | ", "[2024-03-01T10:00:00.001] [ERROR] default - ",
		"deploy\tRun terraform apply\t2024-03-01T10:00:00.#Z ", "module.a.null_resource.b (local-exec): ",
	}
)

func drawMessage(t *rapid.T) string {
	if rapid.Bool().Draw(t, "whole message") {
		return rapid.SampledFrom(messages).Draw(t, "message").text + "\n\nThis is a bug in the provider, which should be reported.\n"
	}
	violation := rapid.SampledFrom(slices.Sorted(maps.Keys(violations))).Draw(t, "violation")
	change := `.rule[0].tags["a b"]: ` + rapid.SampledFrom(violations[violation]).Draw(t, "phrase")
	return rapid.SampledFrom([]string{
		rt.FinalPlan("acme_thing", change), rt.Result("acme_thing", change), rt.InvalidPlan("acme_thing", change), rt.SelfLink, rt.RoundedID,
	}).Draw(t, "class")
}

// reading is all that should be the same however a message was pasted.
func reading(r report.Report) string {
	text := summary(r)
	for _, d := range r.Findings {
		text += fmt.Sprint(" ", d.Was, d.Now, d.Relation, d.Key, d.FromTo)
	}
	return text
}

func TestAnyWrappingAndPrefixReadsTheSame(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		message := drawMessage(t)
		margin := rapid.SampledFrom(prefixes).Draw(t, "prefix") + rapid.SampledFrom(gutters).Draw(t, "gutter")
		newline := rapid.SampledFrom([]string{"\n", "\r\n", " \n", "\n\n"}).Draw(t, "newline")

		pasted := "It fails like this:\n```\n"
		for i, line := range wrap(message, rapid.IntRange(24, 240).Draw(t, "width")) {
			pasted += strings.ReplaceAll(margin, "#", fmt.Sprint(98+i)) + line + newline
		}
		if got, want := reading(parse(pasted)), reading(parse(message)); got != want || want == "" {
			t.Fatalf("%s\n got %s\nwant %s", pasted, got, want)
		}
	})
}

func TestOneLineAndJSONReadTheSame(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		message := drawMessage(t)
		summaryLine, detail, _ := strings.Cut(message, "\n\n")
		quoted, err := json.Marshal([]string{summaryLine, detail})
		if err != nil {
			t.Fatal(err)
		}
		event := strings.Replace(`{"@message":`+strings.Trim(string(quoted), "[]")+"}}", `","`, `","diagnostic":{"detail":"`, 1)
		lines := wrap(message, rapid.IntRange(24, 240).Draw(t, "width"))

		for _, pasted := range []string{event, strings.Join(lines, " "), "╷ │ " + strings.Join(lines, " │ ")} {
			if got, want := reading(parse(pasted)), reading(parse(message)); got != want {
				t.Fatalf("%s\n got %s\nwant %s", pasted, got, want)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, test := range messages {
		f.Add("", test.text, "")
	}
	for _, s := range corpus(f) {
		f.Add(s.Title, s.Body, "> provider 1.2.3")
	}
	for _, test := range crashes {
		f.Add("panic: boom", test.text, queueCrash)
	}
	for _, test := range frameworkErrors {
		f.Add("", test.text, "")
	}
	f.Add("Root object was present, but now absent", rt.SelfLink+rt.TemplateFile+rt.GroupRequired, rt.RoundedID)
	f.Fuzz(func(t *testing.T, title, body, comment string) {
		valid := func(s string) string { return strings.ToValidUTF8(s, "?") }
		r := report.Parse(report.Source{Repo: "x/terraform-provider-acme", Title: valid(title), Body: valid(body), FollowUps: []report.FollowUp{{Text: valid(comment)}}})
		for _, d := range r.Findings {
			if !slices.Contains(report.Classes(), d.Class) || !slices.Contains(report.Violations(), d.Violation) {
				t.Errorf("class %q, violation %q", d.Class, d.Violation)
			}
			// PostgreSQL stores these.
			if stored := d.String() + d.Provider + d.GoType; !utf8.ValidString(stored) || strings.Contains(stored, "\x00") {
				t.Errorf("cannot store %q", stored)
			}
			// Pages and drafts show these as code, and git is given the files.
			for _, frame := range cmp.Or(d.Crash, &report.Panic{}).Frames {
				if strings.ContainsAny(frame.Function+frame.File, "`@<\" \n\x00") || strings.Contains("/"+frame.File, "/.") {
					t.Errorf("%+v is not safe to use", frame)
				}
			}
		}
		for name, stated := range r.Versions.Providers {
			if strings.ContainsAny(stated.String(), "`@\n") || strings.Contains(name, "\x00") {
				t.Errorf("%q %q is not safe to show", name, stated)
			}
		}
	})
}

// BenchmarkParse shows that time and memory grow in step with the input,
// whatever it is made of.
func BenchmarkParse(b *testing.B) {
	for _, unit := range []struct{ name, text string }{
		{"log", "2024-03-01T10:00:00.123Z [DEBUG] provider.terraform-provider-acme_v1.2.3: HTTP Response Received: status=200 duration=0.25\n"},
		{"diagnostics", rt.SelfLink},
		{"unclosed strings", `invalid new value for .a: was cty.StringVal("x `},
		{"fragments", `.a[" .b: `},
		{"versions", "provider 1.2.3 and 4.5.6, "},
		{"sentences", "It fails on provider 1.2.3, and it works on 1.2.2.\n"},
		{"crashes", queueCrash},
		{"panics with no trace", "panic: boom\nsome/path/that/goes/on a.b(0x1) c/d.go:1 [x](http://y)\n"},
		{"one endless trace", "goroutine 1 [select]:\na.b/c.d(0x1)\n"},
		{"conversion errors", rt.Conversion("acme_thing", "null", "size", "string")},
		{"details with no summary", "Received null value, however the target type "},
		{"braces", "a = {\n"},
		{"short lines", "a\n"},
	} {
		for _, size := range []int{1 << 20, 16 << 20} {
			text := strings.Repeat(unit.text, size/len(unit.text))
			b.Run(fmt.Sprintf("%s/%dMiB", unit.name, size>>20), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					parse(text)
				}
			})
		}
	}
}
