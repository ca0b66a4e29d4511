package filefmt

import (
	"fmt"
	"slices"

	"github.com/goccy/go-yaml/token"
)

// The parser keeps the whole path to each value, so 60 KB of brackets would take it
// gigabytes. No file of ours comes near these limits.
const (
	maxDepth     = 16
	maxKeyLength = 64
	// maxPaths bounds the tokens times the length of all keys, which no nesting can exceed.
	maxPaths = 64 << 20
)

// checkShape returns the first token that is nested too deep or is too long a key,
// and says which.
func checkShape(tokens token.Tokens) (*token.Token, string) {
	var (
		brackets, keysLength int
		// indents are the columns of the lists and mappings that are open outside of brackets.
		indents []int
	)
	open := func(column int) {
		for len(indents) > 0 && indents[len(indents)-1] >= column {
			indents = indents[:len(indents)-1]
		}
		indents = append(indents, column)
	}
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t *token.Token) bool { return t.Type == token.CommentType })
	for i, t := range tokens {
		isKey := i+1 < len(tokens) && tokens[i+1].Type == token.MappingValueType || i > 0 && tokens[i-1].Type == token.MappingKeyType
		if isKey {
			keysLength += len(t.Value) + 1
		}
		nests := t.Type == token.SequenceEntryType || t.Type == token.MappingKeyType
		switch {
		case isKey && len(t.Value) > maxKeyLength:
			return t, fmt.Sprintf("this is taken for a key, and has over %d characters; if it is text with a colon in it, put it in quotes", maxKeyLength)
		case keysLength*len(tokens) > maxPaths:
			return t, "the file has too many keys and values"
		case t.Type == token.SequenceStartType || t.Type == token.MappingStartType:
			brackets++
		case t.Type == token.SequenceEndType || t.Type == token.MappingEndType:
			brackets = max(brackets-1, 0)
		case brackets > 0 && nests:
			brackets++ // It has no business there, but the parser would follow it down.
		case brackets == 0 && (isKey || nests):
			open(t.Position.Column)
		}
		if brackets+len(indents) > maxDepth {
			return t, fmt.Sprintf("this is nested more than %d levels deep", maxDepth)
		}
	}
	return nil, ""
}
