package filefmt_test

import (
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/filefmt"
)

func TestShapesThatWouldExhaustTheParserAreRefused(t *testing.T) {
	t.Parallel()
	const deep, long = "levels deep", "taken for a key"
	for source, says := range map[string]string{
		"? #c\n " + strings.Repeat("k", 100) + " #c\n: [a]":                                         long,
		"[" + strings.Repeat("\n "+strings.Repeat("k", 60)+":", 150) + strings.Repeat("a,", 16_000): "too many keys",
		strings.Repeat("[", 100):                          deep,
		strings.Repeat("{a: ", 100):                       deep,
		strings.Repeat("- ", 100):                         deep,
		strings.Repeat("? ", 100):                         deep,
		"[" + strings.Repeat("- ", 100):                   deep,
		strings.Repeat("k", 100) + ": [a]":                long,
		"? |\n " + strings.Repeat("k", 100) + "\n: [a]":   long,
		strings.Repeat("- a: [b, {c: [d]}]\n  e:\n", 100): "",
		"a: |\n  " + strings.Repeat("[k", 100) + ": b":    "",
	} {
		if problems := filefmt.ReadYAML("a.yaml", source, func(filefmt.Node) {}); !strings.Contains(problems.Error(), says) || says == "" && len(problems) > 0 {
			t.Errorf("%.20q: got %v, want %q", source, problems, says)
		}
	}
}
