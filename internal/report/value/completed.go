package value

import (
	"encoding/json"
	"regexp"
	"strings"
)

var (
	defaultPort = regexp.MustCompile(`^(https://[^/]+):443\b|^(http://[^/]+):80\b`)
	withUnit    = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?[A-Za-z%]{1,4}$`)
)

// Completed reports whether two strings say the same, except for something that an API
// fills in or trims: a trailing slash or dot, a default port, a unit, or more JSON keys.
func Completed(was, now Value) bool {
	if was.Kind != String || now.Kind != String || was.Partial || now.Partial || was.Text == "" || was.Text == now.Text {
		return false
	}
	bare := func(s string) string { return strings.TrimRight(defaultPort.ReplaceAllString(s, "$1$2"), "/.") }
	unit := withUnit.FindStringSubmatch(now.Text)
	return bare(was.Text) == bare(now.Text) || unit != nil && unit[1] == was.Text ||
		strings.HasPrefix(strings.TrimSpace(was.Text), "{") && jsonWithin([]byte(was.Text), []byte(now.Text), 1)
}

// jsonWithin reports whether a JSON document is another with some keys left out.
func jsonWithin(part, whole json.RawMessage, depth int) bool {
	const deepest = 8 // Each level reads its text again.
	var partKeys, wholeKeys map[string]json.RawMessage
	var partItems, wholeItems []json.RawMessage
	switch {
	case depth > deepest:
	case json.Unmarshal(part, &partKeys) == nil && json.Unmarshal(whole, &wholeKeys) == nil && partKeys != nil && wholeKeys != nil:
		for key, member := range partKeys {
			if !jsonWithin(member, wholeKeys[key], depth+1) {
				return false
			}
		}
		return true
	case json.Unmarshal(part, &partItems) == nil && json.Unmarshal(whole, &wholeItems) == nil && len(partItems) > 0 && len(partItems) == len(wholeItems):
		for i, item := range partItems {
			if !jsonWithin(item, wholeItems[i], depth+1) {
				return false
			}
		}
		return true
	}
	return sameJSON("["+string(part)+"]", "["+string(whole)+"]", false)
}
