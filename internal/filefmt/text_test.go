package filefmt_test

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/dejaplan/dejaplan/internal/filefmt"
)

func TestDecode(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("│ Error: naïve\r\n│ When applying changes\r\n", 20)
	for name, enc := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with BOM":    unicode.UTF8BOM,
		"UTF-16LE with BOM": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE with BOM": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		data, err := enc.NewEncoder().Bytes([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := filefmt.Text(data); got != text {
			t.Errorf("%s: got %q", name, got)
		}
		stream := filefmt.NewTextReader(iotest.OneByteReader(bytes.NewReader(data)))
		if got, err := io.ReadAll(stream); string(got) != text || err != nil {
			t.Errorf("%s as a stream: got %q and %v", name, got, err)
		}
	}
}

func TestStorable(t *testing.T) {
	t.Parallel()
	for _, mark := range []string{"", "\uFEFF"} {
		if got := filefmt.StorableText(mark + "some \x00text\xff"); got != "some text\uFFFD" {
			t.Errorf("after the mark %q, got %q", mark, got)
		}
	}
}
