package learn_test

import (
	"os"
	"slices"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/dejaplan/dejaplan/internal/learn"
)

const repo = "acme/terraform-provider-acme"

// says returns the change by which someone comments on #10. The login tells what they are.
func says(login string, day int, markdown string) change {
	return func(b *learn.Evidence) {
		post := learn.Post{Repo: repo, Markdown: markdown, ByBot: login == "bot", Note: learn.Note{Issue: 10, URL: markdown, At: on(day), Author: login}}
		b.Notes = append(b.Notes, learn.Vet(post.Notes(), "reporter", map[string]bool{"maintainer": true})...)
	}
}

// after returns what is known after some comments on a bug of 1.4.0, which was closed by hand.
func after(comments ...change) learn.Known {
	b := bug(append(comments, closedBy(learn.Closer{}))...)
	b.FailsOn = version("1.4.0")
	return learn.Of(b)
}

func stated(k learn.Known) string {
	if k.Fix == nil {
		return ""
	}
	return k.Fix.Versions.String()
}

// suggested returns the command of the first suggestion of a kind, or "".
func suggested(k learn.Known, kind learn.SuggestionKind) string {
	at := slices.IndexFunc(k.Suggestions, func(s learn.Suggestion) bool { return s.Kind == kind })
	if at < 0 {
		return ""
	}
	return k.Suggestions[at].Command()
}

type corpus struct {
	StatesFix          []string `yaml:"states_fix"`
	BotStatesFix       []string `yaml:"bot_states_fix"`
	SuggestsFix        []string `yaml:"suggests_fix"`
	NoFix              []string `yaml:"no_fix"`
	CastsDoubt         []string `yaml:"casts_doubt"`
	NoDoubt            []string `yaml:"no_doubt"`
	LinksWorkaround    []string `yaml:"links_workaround"`
	SuggestsWorkaround []string `yaml:"suggests_workaround"`
	NoWorkaround       []string `yaml:"no_workaround"`
}

func readCorpus(tb testing.TB) (c corpus) {
	tb.Helper()
	data, err := os.ReadFile("testdata/comments.yaml")
	if err != nil {
		tb.Fatal(err)
	}
	if err := yaml.UnmarshalWithOptions(data, &c, yaml.Strict()); err != nil {
		tb.Fatal(err)
	}
	return c
}

func TestCorpusOfFixes(t *testing.T) {
	t.Parallel()
	c := readCorpus(t)
	expect := func(login string, texts []string, want string) {
		for _, text := range texts {
			if got := stated(after(says(login, 21, text))); got != want {
				t.Errorf("from the %s, %q states %q, want %q", login, text, got, want)
			}
		}
	}
	expect("maintainer", c.StatesFix, "1.5.0")
	expect("bot", c.BotStatesFix, "1.5.0")
	expect("bot", []string{"It is fixed in 1.5.0.", "Fixed in 1.5.0."}, "")
	expect("maintainer", slices.Concat(c.SuggestsFix, c.NoFix), "")
	expect("reporter", slices.Concat(c.StatesFix, c.BotStatesFix), "")

	scoreSuggestions(t, c.SuggestsFix, c.NoFix, 0.9, func(text string) bool {
		return suggested(after(says("maintainer", 21, text)), learn.SuggestsFix) == "/dejaplan fixed 1.5.0"
	})
}

func TestCorpusOfDoubts(t *testing.T) {
	t.Parallel()
	c := readCorpus(t)
	for _, text := range slices.Concat(c.CastsDoubt, c.NoDoubt) {
		for _, login := range []string{"maintainer", "reporter", "stranger", "bot"} {
			k := after(says("maintainer", 21, "Fixed in 1.5.0."), says(login, 22, text))
			doubted := k.Fix == nil && suggested(k, learn.SuggestsFix) == "/dejaplan fixed 1.5.0" && k.Doubt == text
			want := slices.Contains(c.CastsDoubt, text) && (login == "maintainer" || login == "reporter")
			if doubted != want || !want && stated(k) != "1.5.0" {
				t.Errorf("after the %s's %q, got %+v", login, text, k)
			}
		}
	}
}

func TestCorpusOfWorkarounds(t *testing.T) {
	t.Parallel()
	c := readCorpus(t)
	for _, text := range slices.Concat(c.LinksWorkaround, c.SuggestsWorkaround, c.NoWorkaround) {
		if linked := after(says("maintainer", 21, text)).Workaround != nil; linked != slices.Contains(c.LinksWorkaround, text) {
			t.Errorf("a maintainer's %q is linked: %v", text, linked)
		}
		for _, login := range []string{"reporter", "stranger", "bot"} {
			if after(says(login, 21, text)).Workaround != nil {
				t.Errorf("the %s's %q is linked", login, text)
			}
		}
	}
	scoreSuggestions(t, slices.Concat(c.LinksWorkaround, c.SuggestsWorkaround), c.NoWorkaround, 0.9, func(text string) bool {
		return suggested(after(says("stranger", 21, text)), learn.SuggestsWorkaround) != ""
	})
}

// scoreSuggestions logs the misses, and fails if too few are found or under half are right.
func scoreSuggestions(t *testing.T, wanted, unwanted []string, leastRecall float64, suggests func(string) bool) {
	t.Helper()
	var right, wrong int
	for _, text := range wanted {
		if suggests(text) {
			right++
		} else {
			t.Logf("missed: %q", text)
		}
	}
	for _, text := range unwanted {
		if suggests(text) {
			wrong++
			t.Logf("suggested in vain: %q", text)
		}
	}
	t.Logf("found %d of %d, and %d in vain", right, len(wanted), wrong)
	if float64(right) < leastRecall*float64(len(wanted)) || wrong > right {
		t.Error("that is too few, or too many in vain")
	}
}

func TestAnEditedCommentOnlySuggests(t *testing.T) {
	t.Parallel()
	post := learn.Post{Repo: repo, Edited: true, Markdown: "Fixed in 1.5.0. As a workaround, set the size.", Note: learn.Note{Issue: 10, URL: "URL", At: on(21), Maintainer: true}}
	k := after(func(b *learn.Evidence) { b.Notes = post.Notes() })
	if k.Fix != nil || k.Workaround != nil || suggested(k, learn.SuggestsFix) != "/dejaplan fixed 1.5.0" || suggested(k, learn.SuggestsWorkaround) != "/dejaplan workaround URL" {
		t.Errorf("got %+v", k)
	}
}

func FuzzText(f *testing.F) {
	f.Add("Workaround:\n\n- <!-- a -->\n> fixed in 1.2.3 (#1)\n\n[a]: b")
	for _, text := range readCorpus(f).StatesFix {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if k := after(says("stranger", 21, text)); k.Fix != nil || k.Workaround != nil {
			t.Errorf("a stranger's %q gave %+v", text, k)
		}
		after(says("maintainer", 21, text), releases("v1.5.0", 30, text))
	})
}
