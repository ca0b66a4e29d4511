package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// anchors returns those that GitHub gives a page's headings.
func anchors(page string) (all []string) {
	for _, m := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		all = append(all, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return all
}

func pagesIn(folder string) []string {
	pages, _ := filepath.Glob(checkout + folder + "*.md") // The pattern is well formed.
	return pages
}

func textOf(t *testing.T, paths ...string) string {
	t.Helper()
	var all []byte
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		all = append(all, text...)
	}
	return string(all)
}

func TestManualIsShort(t *testing.T) {
	t.Parallel()
	if n := len(strings.Fields(textOf(t, pagesIn("docs/")...))); n > 15_000 {
		t.Errorf("docs/ has %d words; cut it to 15,000, or move what is for contributors to docs/dev", n)
	}
}

func TestScreensAndManualHaveOneVocabulary(t *testing.T) {
	t.Parallel()
	screens, _ := filepath.Glob(checkout + "internal/*/*.html") // The patterns are well formed.
	pages, _ := filepath.Glob(checkout + "internal/dashboard/templates/*.html")
	parts, _ := filepath.Glob(checkout + "internal/dashboard/templates/parts/*.html")
	screens = append(screens, checkout+"internal/demo/tour.md", checkout+"internal/demo/standin/pages.html")
	otherWords := regexp.MustCompile(`(?i)\bthe (?:bot|service)\b|\bh[eo]ld back\b|\bheld issue`)
	for _, path := range slices.Concat(screens, pages, parts, pagesIn(""), pagesIn("docs/")) {
		if found := otherWords.FindString(textOf(t, path)); found != "" {
			t.Errorf("%s has %q; CONTRIBUTING.md has the words to use", path, found)
		}
	}
}

func TestManualHasNoBrokenLinkAndNoLostPage(t *testing.T) {
	t.Parallel()
	contents := textOf(t, checkout+"README.md", checkout+"CONTRIBUTING.md")
	for _, page := range slices.Concat(pagesIn(""), pagesIn("docs/"), pagesIn("docs/dev/")) {
		if name := strings.TrimPrefix(page, checkout); name != "README.md" && !strings.Contains(contents, "("+name+")") {
			t.Errorf("neither the README nor CONTRIBUTING.md leads to %s", name)
		}
		text, err := os.ReadFile(page)
		must(t, err)
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(string(text), -1) {
			target := text
			if link[1] != "" {
				target, err = os.ReadFile(filepath.Join(filepath.Dir(page), link[1]))
			}
			if err != nil || link[2] != "" && !slices.Contains(anchors(string(target)), link[2]) {
				t.Errorf("%s has a broken link, %s", page, link[0])
			}
		}
	}
}
