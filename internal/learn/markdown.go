package learn

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// A prose is what the writer of a post says: no quotation, nothing struck out, and nothing
// that GitHub hides. It is in lower case, without markup.
type prose struct {
	// sentences has a heading as "# the heading", and a block of code as codeBlock.
	sentences []string
	// code is the content of those blocks.
	code string
}

const (
	headingMark = "# "
	codeBlock   = "```"
	// maxPost is how many bytes of a post are read. Some Markdown takes time by the square of its length.
	maxPost = 16 << 10
	// maxSentence is in bytes. A longer one is a pasted log.
	maxSentence = 600
)

// notSaid matches what a writer does not say. Each starts with a fixed character, which makes its search fast.
var notSaid = []*regexp.Regexp{
	// What is hidden, struck out or quoted in HTML.
	regexp.MustCompile(`<(?is:!--.*?-->|(?:del|s|strike|blockquote)>.*?</(?:del|s|strike|blockquote)>)`),
	regexp.MustCompile(`~~[^~\n]+~~`),
	// Commands, which count by themselves.
	regexp.MustCompile(`(\n)/(?is:dejaplan (?:workaround.*|[^\n]*))`),
	// The message below a mailed reply.
	regexp.MustCompile(`(\n)(?ism:(?:-+ ?original message|from: [^\n]*\n(?:sent|date|to): |on [^\n]*\d[^\n]*\n?[^\n]*wrote:\s*$).*)`),
}

// withoutUnsaid returns a text less what its writer does not say.
func withoutUnsaid(markdown string) string {
	said := "\n" + markdown
	for _, unsaid := range notSaid {
		said = unsaid.ReplaceAllString(said, "$1") // This keeps the line break before a match.
	}
	return strings.TrimPrefix(said, "\n")
}

var gitHubMarkdown = goldmark.New(goldmark.WithExtensions(extension.Strikethrough))

func readProse(markdown string) prose {
	source := []byte(withoutUnsaid(markdown[:min(len(markdown), maxPost)]))
	var words, code strings.Builder
	write := func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if n.Type() == ast.TypeBlock {
			words.WriteString("\n")
		}
		if !entering {
			// A link's address tells whose release its words name.
			if link, ok := n.(*ast.Link); ok {
				words.WriteString(" <" + string(link.Destination) + ">")
			}
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Blockquote, *extast.Strikethrough, *ast.Image:
			return ast.WalkSkipChildren, nil
		case *ast.Heading:
			words.WriteString(headingMark)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			words.WriteString(codeBlock)
			code.Write(n.Lines().Value(source))
		case *ast.HTMLBlock:
			words.WriteString(strings.ReplaceAll(string(n.Lines().Value(source)), "\n", " "))
		case *ast.AutoLink:
			words.Write(n.URL(source))
		case *ast.Text:
			words.Write(n.Value(source))
			words.WriteString(lineBreakAfter(n, source))
		}
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(gitHubMarkdown.Parser().Parse(text.NewReader(source)), write) // write returns no error.

	plain := strings.ReplaceAll(strings.ToLower(words.String()), "’", "'")
	return prose{sentences: sentencesIn(plain), code: strings.ToLower(code.String())}
}

// sentencesIn cuts a text after each line, and after each word that ends a sentence.
func sentencesIn(plain string) (sentences []string) {
	for line := range strings.Lines(plain) {
		words, start := strings.Fields(line), 0
		for i, word := range words {
			if i == len(words)-1 || strings.ContainsAny(word[len(word)-1:], ".!?") {
				sentences = append(sentences, strings.Join(words[start:i+1], " "))
				start = i + 1
			}
		}
	}
	return sentences
}

// lineBreakAfter returns a new line if the next line starts a sentence, and a space if it
// only continues one that was wrapped.
func lineBreakAfter(t *ast.Text, source []byte) string {
	if !t.SoftLineBreak() && !t.HardLineBreak() {
		return ""
	}
	next := t.NextSibling()
	for next != nil && next.HasChildren() {
		next = next.FirstChild()
	}
	if words, ok := next.(*ast.Text); ok {
		if first, _ := utf8.DecodeRune(words.Value(source)); unicode.IsUpper(first) {
			return "\n"
		}
	}
	return " "
}
