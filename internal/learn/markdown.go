package learn

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A block is a paragraph, a heading, a block of code or a quotation.
type block struct {
	heading, code bool
	// source is as it was written, and sentences are the writer's own words in it, in
	// lower case and without markup.
	source    string
	sentences []string
}

// maxPost is the most that GitHub takes.
const maxPost = 256 << 10

var (
	htmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)
	linkTarget  = regexp.MustCompile(`\]\([^)]*\)`)
	markup      = strings.NewReplacer("*", "", "`", "", "[", "", "]", "", "’", "'")
	sentenceEnd = regexp.MustCompile(`([.!?])\s+`)
)

func readBlocks(markdown string) (blocks []block) {
	source := []byte(markdown[:min(len(markdown), maxPost)])
	var read func(parent ast.Node, quoted bool)
	read = func(parent ast.Node, quoted bool) {
		for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
			kind := n.Kind()
			if kind == ast.KindBlockquote || kind == ast.KindList || kind == ast.KindListItem {
				read(n, quoted || kind == ast.KindBlockquote)
				continue
			}
			b := block{heading: kind == ast.KindHeading, code: kind == ast.KindFencedCodeBlock || kind == ast.KindCodeBlock, source: string(n.Lines().Value(source))}
			if !b.code {
				b.source = htmlComment.ReplaceAllString(b.source, "")
			}
			if html, ok := n.(*ast.HTMLBlock); ok && html.HTMLBlockType == ast.HTMLBlockType2 && html.HasClosure() {
				// A comment of several lines. What follows its end, on that line, is shown.
				_, b.source, _ = strings.Cut(string(html.ClosureLine.Value(source)), "-->")
			}
			if strings.TrimSpace(b.source) == "" {
				continue
			}
			if !quoted && !b.code {
				b.sentences = sentencesOf(b.source)
			}
			blocks = append(blocks, b)
		}
	}
	parsed := parser.NewContext()
	read(goldmark.DefaultParser().Parse(text.NewReader(source), parser.WithContext(parsed)), false)
	// The definition of a link, "[fix]: https://…", is in no block.
	for _, definition := range parsed.References() {
		blocks = append(blocks, block{source: "](" + string(definition.Destination()) + ")"})
	}
	return blocks
}

func sentencesOf(paragraph string) []string {
	plain := strings.ToLower(markup.Replace(linkTarget.ReplaceAllString(paragraph, "")))
	return strings.Split(sentenceEnd.ReplaceAllString(strings.TrimSpace(plain), "$1\n"), "\n")
}

func anySentence(blocks []block, such func(string) bool) bool {
	return slices.ContainsFunc(blocks, func(b block) bool { return slices.ContainsFunc(b.sentences, such) })
}
