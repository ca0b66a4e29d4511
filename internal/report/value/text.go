package value

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// sameJSON reports whether two JSON documents say the same, if anyOrder is set
// taking arrays as sets.
func sameJSON(was, now string, anyOrder bool) bool {
	a, okA := canonicalJSON(was, anyOrder)
	b, okB := canonicalJSON(now, anyOrder)
	return okA && okB && a == b
}

func canonicalJSON(s string, anyOrder bool) (string, bool) {
	s = strings.TrimSpace(s)
	if s == "" || s[0] != '{' && s[0] != '[' || !json.Valid([]byte(s)) {
		return "", false
	}
	decoder := json.NewDecoder(strings.NewReader(s))
	decoder.UseNumber()
	return nextJSON(decoder, anyOrder, 1)
}

func nextJSON(decoder *json.Decoder, anyOrder bool, depth int) (string, bool) {
	token, err := decoder.Token()
	if err != nil || depth > MaxDepth {
		return "", false
	}
	switch token := token.(type) {
	case string:
		return strconv.Quote(token), true
	case json.Number:
		return decimal(token.String()), true
	case bool:
		return strconv.FormatBool(token), true
	case json.Delim:
		var members []string
		for decoder.More() {
			member, ok := nextJSON(decoder, anyOrder, depth+1)
			if ok && token == '{' {
				key := member
				member, ok = nextJSON(decoder, anyOrder, depth+1)
				member = key + ":" + member
			}
			if !ok {
				return "", false
			}
			members = append(members, member)
		}
		if token == '{' || anyOrder {
			slices.Sort(members)
		}
		_, err := decoder.Token()
		return token.String() + strings.Join(members, ",") + ")", err == nil
	}
	return "null", true
}

// sameItems reports whether two comma-separated lists hold the same items.
func sameItems(was, now string) bool {
	items := func(s string) []string { return slices.Sorted(strings.SplitSeq(strings.ReplaceAll(s, ", ", ","), ",")) }
	return strings.Contains(was, ",") && slices.Equal(items(was), items(now))
}

var apiVersion = regexp.MustCompile(`^(v\d+\w*|alpha|beta)$`)

// sameReference reports whether long names the same thing as short, with more
// of its path, URL or ARN.
func sameReference(short, long string) bool {
	s, l := segments(short), segments(long)
	if len(s) == 0 || len(l) < 2 || len(s) > len(l) {
		return false
	}
	if len(s) == 1 && strings.Trim(s[0], "0123456789") == "" && len(s[0]) < 6 {
		return false // A port or a small number ends too many things.
	}
	return slices.Equal(s, l[len(l)-len(s):])
}

// segments splits a reference at its separators. A URL's API version is left
// out, since it does not change what the URL names.
func segments(s string) []string {
	parts := strings.FieldsFunc(s, func(r rune) bool { return r == '/' || r == ':' })
	if strings.Contains(s, "://") {
		if i := slices.IndexFunc(parts, apiVersion.MatchString); i >= 0 && i < len(parts)-2 {
			return slices.Delete(parts, i, i+1)
		}
	}
	return parts
}

// relateTimes compares two instants or two durations, and returns "" for
// anything else.
func relateTimes(was, now string) Relation {
	same := false
	if a, ok := instant(was); ok {
		b, ok := instant(now)
		if !ok {
			return ""
		}
		// An API often keeps fewer digits of a second than it was given.
		same = a.Equal(b) || slices.ContainsFunc([]time.Duration{time.Second, time.Millisecond, time.Microsecond},
			func(unit time.Duration) bool { return a.Truncate(unit).Equal(b) || b.Truncate(unit).Equal(a) })
	} else {
		a, okA := duration(was)
		b, okB := duration(now)
		if !okA || !okB {
			return ""
		}
		same = a == b
		if !same && !strings.HasPrefix(was, "P") {
			return "" // "250m" may as well be a quantity as a duration.
		}
	}
	if same {
		return SameTime
	}
	return TimeMoved
}

var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00",
	"2006-01-02 15:04:05 -0700 MST", "2006-01-02 15:04:05Z07:00", time.DateTime, time.DateOnly,
	time.RFC1123, time.RFC1123Z, time.RFC850,
}

// Instant returns the time that v spells, if it is one.
func (v Value) Instant() (time.Time, bool) { return instant(v.Text) }

func instant(s string) (time.Time, bool) {
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, s); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

var isoDuration = regexp.MustCompile(`^P(?:(\d{1,5})D)?(?:T((?:[\d.]+[HMS]){1,3}))?$`)

// duration reads Go's spelling, such as 1h30m, or ISO 8601's, such as PT90M.
func duration(s string) (time.Duration, bool) {
	if m := isoDuration.FindStringSubmatch(s); m != nil && s != "P" {
		days, _ := strconv.Atoi(m[1])
		s = strconv.Itoa(days*24) + "h" + strings.ToLower(m[2])
	}
	d, err := time.ParseDuration(s)
	return d, err == nil
}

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
