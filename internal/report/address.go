package report

import (
	"regexp"
	"slices"
	"strings"
)

// The longest address or path, and the longest key in one, that is read.
const (
	maxAddress = 1024
	maxKey     = 256
)

// cutPath splits text after its first word, where a word includes any
// [indexes], whatever they hold, and excludes closing punctuation.
func cutPath(text string) (path, rest string) {
	end := 0
	for limit := min(len(text), maxAddress); end < limit; end++ {
		if c := text[end]; c == '[' {
			end += indexLength(text[end:]) - 1
		} else if strings.ContainsRune(` :,"\`, rune(c)) {
			break
		}
	}
	return strings.TrimRight(text[:end], "."), text[end:]
}

// indexLength returns the length of the [index] that starts s, or 1 if it is
// never closed.
func indexLength(s string) int {
	s = head(s, maxKey)
	if key, quoted := strings.CutPrefix(s, `["`); quoted {
		for at := 0; ; at++ {
			n := closingQuote(key[at:])
			if n < 0 {
				break
			}
			at += n
			if strings.HasPrefix(key[at:], `"]`) {
				return len(`["`) + at + len(`"]`)
			}
		}
	}
	return max(strings.IndexByte(s, ']')+1, 1)
}

// A step is a name in an address or path, and the offset after its indexes.
type step struct {
	name string
	end  int
}

func steps(path string) []step {
	var list []step
	for i := 0; i < len(path); i++ {
		start := i
		for i < len(path) && path[i] != '.' && path[i] != '[' {
			i++
		}
		name := path[start:i]
		for i < len(path) && path[i] != '.' {
			if path[i] == '[' {
				i += indexLength(path[i:]) - 1
			}
			i++
		}
		list = append(list, step{strings.TrimSpace(name), i})
	}
	return list
}

// attribute returns a path without its leading dot and its indexes.
func attribute(path string) string {
	var names []string
	for _, s := range steps(path) {
		if s.name != "" {
			names = append(names, s.name)
		}
	}
	return strings.ToValidUTF8(strings.Join(names, "."), "")
}

var resourceTypeName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,40}(?:_[a-zA-Z0-9]{1,40}){1,15}$`)

// isResourceType reports whether a name can be a resource type. Comments repeat the
// type, so it must not be a way to have the bot post a reporter's long text.
func isResourceType(name string) bool {
	const longest = 128 // The longest in the big providers have about 100 characters.
	return len(name) <= longest && resourceTypeName.MatchString(name)
}

// splitAddress takes a resource address apart from the path that may follow
// it. Reporters redact and drop parts of addresses, so the type is the first
// name outside of the module path that looks like one.
func splitAddress(s string) (address, resourceType, path string) {
	list := steps(s)
	first := 0
	for first+1 < len(list) && list[first].name == "module" {
		first += 2
	}
	if first < len(list) && (list[first].name == "data" || list[first].name == "ephemeral") {
		first++
	}
	at := -1
	for i := first; i < len(list) && at < 0; i++ {
		if list[i].name == "module" {
			i++
		} else if isResourceType(list[i].name) {
			at = i
		}
	}
	// A type is followed by a name. If this one is not, it is an attribute of
	// a resource whose type was redacted.
	if at < 0 || at >= first+2 && at == len(list)-1 {
		at = first
	} else {
		resourceType = list[at].name
	}
	if at+1 >= len(list) {
		return s, resourceType, ""
	}
	return s[:list[at+1].end], resourceType, s[list[at+1].end:]
}

// afterAddress matches Terraform's words after the address in an opening.
var afterAddress = regexp.MustCompile(` ?to include|, (?:the )?provider`)

// openingAddress reads the address after an opening. It is sure of it if
// Terraform's next words follow.
func openingAddress(text string) (address string, sure bool) {
	address, rest := cutPath(strings.TrimLeft(text, ` "'`))
	if at := afterAddress.FindStringIndex(head(rest, maxKey)); at != nil {
		// A redaction or a hard line break can leave spaces in an address.
		if extra := rest[:at[0]]; strings.Contains(extra, ".") && !strings.Contains(extra, `"`) {
			address += strings.ReplaceAll(extra, " ", "")
		}
		return address, true
	}
	return address, false
}

// addressBefore returns the address in a message that has lost its opening.
func addressBefore(text string) string {
	at := afterAddress.FindAllStringIndex(text, -1)
	for _, found := range slices.Backward(at) {
		words := text[:found[0]]
		if address := words[strings.LastIndexByte(words, ' ')+1:]; strings.Contains(address, ".") {
			return address
		}
	}
	return ""
}

var (
	// A source, alone or inside a provider configuration's address.
	providerSource = regexp.MustCompile(`(?:"\[?|\b(?:registry\.)+)(?:[\w.:-]+/){1,2}([A-Za-z][\w-]*)\\*["\]]`)
	// The bare name that Terraform 0.12.0 to 0.12.17 printed.
	providerBare = regexp.MustCompile(`[Pp]rovider \\*"(?:provider\.)?([a-z][a-z0-9-]*)(?:\.[\w-]+)?\\*"`)
)

// providerIn returns the short name of the last provider that text names.
func providerIn(text string) string {
	if i := strings.LastIndex(text, "rovider "); i > 0 {
		text = text[i-1:]
	}
	if m := providerSource.FindStringSubmatch(text); m != nil {
		return strings.ToLower(m[1])
	}
	if m := providerBare.FindStringSubmatch(text); m != nil {
		return m[1]
	}
	return ""
}
