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

func TestManualHasNoBrokenLinkAndNoLostPage(t *testing.T) {
	t.Parallel()
	top, _ := filepath.Glob(checkout + "*.md") // The patterns are well formed.
	pages, _ := filepath.Glob(checkout + "docs/*.md")
	readme, err := os.ReadFile(checkout + "README.md")
	must(t, err)
	for _, page := range slices.Concat(top, pages) {
		if name := strings.TrimPrefix(page, checkout); name != "README.md" && !strings.Contains(string(readme), "("+name+")") {
			t.Errorf("the README does not lead to %s", name)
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
