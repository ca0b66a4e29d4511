package filefmt

import (
	"bufio"
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the text of a file.
func Text[T string | []byte](content T) string {
	text, _, _ := transform.String(decoderFor([]byte(content[:min(len(content), headSize)])), string(content)) // No input makes these fail.
	return text
}

// NewTextReader is [Text] for a stream.
func NewTextReader(r io.Reader) (io.Reader, error) {
	head, err := io.ReadAll(io.LimitReader(r, headSize))
	whole := io.Reader(bytes.NewReader(head))
	if len(head) == headSize { // Otherwise it has ended, and a terminal says so only once.
		whole = io.MultiReader(whole, bufio.NewReaderSize(r, 64<<10))
	}
	return transform.NewReader(whole, decoderFor(head)), err
}

// StorableText is [Text] without the NUL characters, which PostgreSQL does not store.
func StorableText[T string | []byte](content T) string {
	return strings.ReplaceAll(Text(content), "\x00", "")
}

// headSize is how much of a file its encoding is told from.
const headSize = 512

func decoderFor(head []byte) transform.Transformer {
	// Mostly-ASCII text in UTF-16 has a NUL in every other byte.
	var nuls [2]int
	for i, c := range head {
		if c == 0 {
			nuls[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(head, []byte{0xFF, 0xFE}), nuls[1] > len(head)/4 && nuls[0] < nuls[1]/4:
		return utf16(unicode.LittleEndian)
	case bytes.HasPrefix(head, []byte{0xFE, 0xFF}), nuls[0] > len(head)/4 && nuls[1] < nuls[0]/4:
		return utf16(unicode.BigEndian)
	}
	return unicode.UTF8BOM.NewDecoder()
}

// utf16 also drops the second mark of a file that was converted from UTF-8 with one.
func utf16(order unicode.Endianness) transform.Transformer {
	return transform.Chain(unicode.UTF16(order, unicode.UseBOM).NewDecoder(), unicode.UTF8BOM.NewDecoder())
}
