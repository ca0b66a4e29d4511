package paste

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const gutter = "│"

var characters = newCharacterReplacer()

func newCharacterReplacer() *strings.Replacer {
	pairs := []string{
		"\r\n", "\n", "\r", "\n", "\x00", "", "\uFEFF", "", "\u200B", "",
		"<br>", "\n", "<br/>", "\n", "<br />", "\n",
	}
	// The box that Terraform draws, and what Windows makes of its bytes.
	for _, box := range []string{gutter, "╷", "╵"} {
		pairs = append(pairs, box, gutter)
		for _, page := range []*charmap.Charmap{
			charmap.CodePage437, charmap.CodePage850, charmap.CodePage852, charmap.CodePage866,
			charmap.Windows1250, charmap.Windows1251, charmap.Windows1252, charmap.ISO8859_1, charmap.Macintosh,
		} {
			var mojibake []rune
			for _, c := range []byte(box) {
				mojibake = append(mojibake, page.DecodeByte(c))
			}
			pairs = append(pairs, string(mojibake), gutter)
		}
	}
	return strings.NewReplacer(append(pairs, "¦", gutter, "┃", gutter, "\u00A0", " ", "“", `"`, "”", `"`, "’", "'")...)
}

func plainCharacters(text string) string {
	if strings.Contains(text, "&quot;") || strings.Contains(text, "&#34;") {
		text = html.UnescapeString(text)
	}
	// The text may be a large log. Going by lines makes one copy of it, in place of three.
	var b strings.Builder
	b.Grow(len(text))
	for line := range strings.Lines(text) {
		_, _ = characters.WriteString(&b, withoutColours(line)) // A builder takes everything.
	}
	return b.String()
}

// escapes are the forms in which the escape byte of a colour code arrives.
var escapes = []string{"\x1b", "\uFFFD", "␛", "←", "^[", `\x1b`, `\x1B`, `\u001b`, `\u001B`, `\033`, `\e`, "#033", "ESC", "?"}

// withoutColours drops colour codes, whether or not they still have their
// escape byte.
func withoutColours(text string) string {
	var b strings.Builder
	done := 0
	for at := 0; ; at++ {
		i := strings.IndexByte(text[at:], '[')
		if i < 0 {
			break
		}
		at += i
		before := text[done:at]
		length := codeLength(text[at:], strings.HasSuffix(before, "\x1b"))
		if length == 0 {
			continue
		}
		if i := slices.IndexFunc(escapes, func(e string) bool { return strings.HasSuffix(before, e) }); i >= 0 {
			before = strings.TrimSuffix(before, escapes[i])
		}
		b.WriteString(before)
		done = at + length
		at = done - 1
	}
	if done == 0 {
		return text
	}
	b.WriteString(text[done:])
	return b.String()
}

// codeLength returns the length of the terminal code that starts s, or 0.
// Without its escape byte only a colour counts, and "[5m]" is left to be the
// time range that it is.
func codeLength(s string, escaped bool) int {
	rest := strings.TrimLeft(s[1:], "0123456789;")
	final, _ := utf8.DecodeRuneInString(rest)
	length := len(s) - len(rest) + 1
	if escaped && 'A' <= final && final <= 'z' || final == 'm' && length > 2 && !strings.HasPrefix(rest, "m]") {
		return length
	}
	return 0
}
