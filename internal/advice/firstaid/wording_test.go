package firstaid

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// everyText returns each remedy's text with each way to fill in its blanks.
func everyText() (texts []string) {
	for r := range wordings {
		for _, fromPlan := range []bool{false, true} {
			for _, escape := range []bool{false, true} {
				texts = append(texts, r.step(blanks{program: "tofu", lastGood: "1.2.3", fromPlan: fromPlan, escape: escape}).Text)
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func TestEveryWordingIsTwoShortSentences(t *testing.T) {
	t.Parallel()
	const mostWords = 32 // A piece of code counts as one.
	code, sentenceEnd := regexp.MustCompile("`[^`]*`"), regexp.MustCompile(`[.!?]\s`)
	for _, text := range everyText() {
		sentences := sentenceEnd.Split(code.ReplaceAllString(text, "code"), -1)
		if len(sentences) != 2 || !strings.HasSuffix(text, ".") {
			t.Errorf("%d sentences: %s", len(sentences), text)
		}
		for _, sentence := range sentences {
			if words := len(strings.Fields(sentence)); words > mostWords {
				t.Errorf("%d words: %s", words, sentence)
			}
		}
	}
}

func TestEveryBlankIsFilledIn(t *testing.T) {
	t.Parallel()
	for _, text := range everyText() {
		if strings.Contains(text, "<") || strings.Contains(text, "terraform") {
			t.Error(text)
		}
	}
}

func TestEveryRemedyIsWordedAsAPublicStep(t *testing.T) {
	t.Parallel()
	for r := untaint; r <= pin; r++ {
		if !slices.Contains(IDs(), r.id()) {
			t.Errorf("remedy %d has the id %q", r, r.id())
		}
	}
}
