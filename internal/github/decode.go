package github

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// decode is json.Unmarshal, except that it drops NUL characters, which
// PostgreSQL does not store. The decoder is the one that is to become Go's own,
// and reads a delivery four times as fast as today's.
func decode[T any](data []byte, v *T) error {
	if bytes.Contains(data, []byte(`\u0000`)) {
		data = []byte(withoutNUL.Replace(string(data)))
	}
	if len(data) > maxString {
		return json.Unmarshal(data, v, lenient, cutStrings)
	}
	return json.Unmarshal(data, v, lenient)
}

// maxString is eight times the longest body that GitHub takes, and holds the
// largest file that it sends. Cutting there bounds what one delivery can cost.
const maxString = 2 << 20

var (
	// withoutNUL passes over an escaped backslash, so that "u0000" after one stays.
	withoutNUL = strings.NewReplacer(`\\`, `\\`, `\u0000`, "")
	lenient    = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	cutStrings = json.WithUnmarshalers(json.UnmarshalFunc(func(data []byte, s *string) error {
		err := json.Unmarshal(data, s, lenient)
		if len(*s) > maxString {
			*s = strings.Clone(strings.ToValidUTF8((*s)[:maxString], ""))
		}
		return err
	}))
)
