// Package textfile reads text as people really save it: in UTF-8 or UTF-16, with or
// without a byte order mark. Bytes that are neither become U+FFFD.
package textfile

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Decode returns the text of a file. A string in UTF-8 is not copied.
func Decode[T string | []byte](content T) string {
	text := string(content)
	if enc := utf16Encoding(text); enc != nil {
		if decoded, err := enc.NewDecoder().String(text); err == nil {
			text = decoded
		}
	}
	if text = strings.TrimPrefix(text, "\uFEFF"); utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// Storable is [Decode] without the NUL characters, which PostgreSQL does not store.
func Storable[T string | []byte](content T) string {
	return strings.ReplaceAll(Decode(content), "\x00", "")
}

func utf16Encoding(content string) encoding.Encoding {
	// Mostly-ASCII text in UTF-16 has a NUL in every other byte.
	var nuls [2]int
	head := content[:min(len(content), 512)]
	for i := range len(head) {
		if head[i] == 0 {
			nuls[i%2]++
		}
	}
	switch {
	case strings.HasPrefix(head, "\xFF\xFE"), nuls[1] > len(head)/4 && nuls[0] < nuls[1]/4:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(head, "\xFE\xFF"), nuls[0] > len(head)/4 && nuls[1] < nuls[0]/4:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
