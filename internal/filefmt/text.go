package filefmt

import (
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the text of a file. It is read as UTF-8, unless it starts with the
// byte order mark that Windows tools write for UTF-16.
func Text[T string | []byte](content T) string {
	text, _, _ := transform.String(newDecoder(), string(content)) // No input makes it fail.
	return text
}

// NewTextReader is [Text] for a stream.
func NewTextReader(r io.Reader) io.Reader { return transform.NewReader(r, newDecoder()) }

// StorableText is [Text] without the NUL characters, which PostgreSQL does not store.
func StorableText[T string | []byte](content T) string {
	return strings.ReplaceAll(Text(content), "\x00", "")
}

// newDecoder takes the mark off, and replaces bytes that are not UTF-8 with U+FFFD.
func newDecoder() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder())
}
