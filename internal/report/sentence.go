package report

import (
	"regexp"
	"slices"
	"strings"
)

// This file reduces a line to sentences of classes, which is all that the rules see:
//
//	After upgrading the Acme provider from 2.3.0 to v2.4.0, creating a gate fails.
//	since upgrade from number to number and word fails stop

// A token is a word, a mark, or a list of versions.
type token struct {
	class class
	text  string
	// owner is what a name refers to.
	owner owner
	// mentions are the versions in a list.
	mentions []mention
	// saysAgain and saysNow are set on a stop, for fillers that its sentence had. The filler has saysAgain too.
	saysAgain, saysNow bool
}

// A mention is a version or a constraint, and whose it is if the text says so.
type mention struct {
	owner owner
	text  string
}

func endsClause(c class) bool { return c == and || c == but || c == colon || c == stop }

type sentence []token

func (s sentence) has(classes ...class) bool {
	return slices.ContainsFunc(s, func(t token) bool { return slices.Contains(classes, t.class) })
}

func (s sentence) tellsOfFailure() bool { return s.has("fails", "problem", "not", "cannot") }

// end returns the stop of a sentence, or the zero token if it is empty.
func (s sentence) end() token {
	if len(s) == 0 {
		return token{}
	}
	return s[len(s)-1]
}

// clauses returns the clauses, each with the mark that ends it.
func (s sentence) clauses() []sentence {
	var all []sentence
	start := 0
	for i, t := range s {
		if endsClause(t.class) {
			all = append(all, s[start:i+1])
			start = i + 1
		}
	}
	return all
}

// shape returns the classes, each followed by a space.
func (s sentence) shape() string {
	var b strings.Builder
	for _, t := range s {
		b.WriteString(string(t.class) + " ")
	}
	return b.String()
}

// at returns the class of a token, or stop if there is none.
func (s sentence) at(i int) class {
	if i < 0 || i >= len(s) {
		return stop
	}
	return s[i].class
}

const (
	punctuation = ",&/:()[]|-.;!?"
	numeral     = `\d{1,4}\.(?:\d{1,4}(?:\.\d{1,4})?(?:-(?:alpha|beta|rc|pre|preview|dev)(?:[.-]?\d{1,8})?)?)`
	operator    = `(?:~>|[<>!]=|[<>]) ?`
)

var (
	// notOwnWords matches what the reporter does not assert: struck-out text, a quotation
	// with a version in it, a link's address, and a template's example or hint.
	notOwnWords = regexp.MustCompile(`~~.*?~~|<(?:del|s)>.*?</(?:del|s)>|"[a-z][^"]* [^"]*\d\.\d[^"]*"|\[([^\]]*)\]\(http[^)]*\)|` +
		`[\[(](?:e\.?g\b|ex[.:]|(?:for )?example\b|such as\b)[^\])]*[\])]|(version\W{0,2}) \([a-z][^\d)]{8,}\)`)
	// versionAtStart matches a constraint, a series such as 5.x, or a version. Its last group
	// is what makes a version part of a longer word, or of an address.
	versionAtStart = regexp.MustCompile(`^(?:(` + operator + `v?` + numeral + `(?:, ?` + operator + `\d[\d.]{0,12}\b)*)|` +
		`v?(\d{1,4}(?:\.\d{1,4})?)\.(?:x\b|\*)|` +
		`(?:v\.?)?(` + numeral + `)(?:(\+| (?:or|and) (?:later|newer|above|higher|greater))|(\.\d|[a-z\d]))?)`)
	spellings = strings.NewReplacer("can't", "can not", "won't", "will not", "n't", " not", "n’t", " not", "’", "'", "→", "->", "=>", "->", "—", "-", "–", "-",
		"**", "", " w/ ", " with ", "(s)", "", "-version", " version", "terraform0.", "terraform 0.", "terraform1.", "terraform 1.")
)

// ownWords returns a line in lower case, without what the reporter does not assert.
func ownWords(line string) string {
	line = strings.ToLower(line)
	if strings.ContainsAny(line, `~<"([`) {
		line = notOwnWords.ReplaceAllString(line, "$1$2 ")
	}
	return spellings.Replace(line)
}

// maxSentence is the most words and marks in a sentence that is read.
const maxSentence = 150

// sentences splits what ownWords returns into sentences. Each ends in a stop.
func (n names) sentences(line string) []sentence {
	var all []sentence
	for rest := append(n.classify(lex(line)), token{class: stop}); len(rest) > 0; {
		end := slices.IndexFunc(rest, func(t token) bool { return t.class == stop })
		s := slices.Clip(rest[:end+1])
		rest = rest[end+1:]
		if len(s) == 1 || len(s) > maxSentence {
			continue
		}
		for i := range s {
			s[end].saysAgain = s[end].saysAgain || s[i].saysAgain
			s[end].saysNow = s[end].saysNow || s[i].text == "now"
		}
		all = append(all, joinLists(attachOwners(n.joinNames(markQuestion(s)))))
	}
	return all
}

// lex returns the tokens of a line. Only versions have their class yet.
func lex(line string) []token {
	tokens := make([]token, 0, len(line)/4+2)
	for line != "" {
		version, length := versionAt(line)
		switch {
		case version != "":
			tokens = append(tokens, token{class: numbers, text: version})
		case isLetter(line[0]) || isDigit(line[0]):
			length = wordLength(line)
			tokens = append(tokens, token{text: line[:length]})
		case strings.HasPrefix(line, "->"):
			length = len("->")
			tokens = append(tokens, token{text: "->"})
		case isOneOf(line[0], punctuation):
			tokens = append(tokens, token{text: line[:1]})
		}
		line = line[max(length, 1):]
	}
	return tokens
}

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// versionAt returns the version or the constraint that s starts with, and its length in s.
func versionAt(s string) (version string, length int) {
	if !isOneOf(s[0], "0123456789v~<>!") || !strings.Contains(head(s, len("~> v1234.")), ".") {
		return "", 0
	}
	m := versionAtStart.FindStringSubmatch(head(s, maxLabel))
	if m == nil || m[5] != "" {
		return "", 0
	}
	constraint, series, exact, orLater := m[1], m[2], m[3], m[4]
	switch {
	case constraint != "":
		return strings.Replace(constraint, "v", "", 1), len(m[0])
	case series != "":
		return "~> " + series + ".0", len(m[0])
	case orLater != "":
		return ">= " + exact, len(m[0])
	}
	return exact, len(m[0])
}

// wordLength returns the length of the word, name or URL that s starts with.
func wordLength(s string) int {
	length := 0
	for i := 0; i < len(s) && (isWordByte(s[i]) || isOneOf(s[i], "./'-") || strings.HasPrefix(s[i:], "://")); i++ {
		if isLetter(s[i]) || isDigit(s[i]) {
			length = i + 1
		}
	}
	return length
}

// classify gives each token its class. A phrase becomes one token.
func (n names) classify(tokens []token) []token {
	classified := tokens[:0]
	for len(tokens) > 0 {
		t, length := tokens[0], 1
		if t.class == numbers {
			t.mentions = []mention{{text: t.text}}
		} else {
			t.class, length = longestPhrase(tokens)
			t.saysAgain = againWords[t.text]
			for _, word := range tokens[1:length] {
				t.text += " " + word.text
				t.saysAgain = t.saysAgain || againWords[word.text]
			}
		}
		if t.class == unknownWord || t.class == toolName || t.class == providerName {
			t = n.withName(t)
		}
		classified = append(classified, t)
		tokens = tokens[length:]
	}
	return classified
}

func longestPhrase(tokens []token) (c class, length int) {
	word := tokens[0].text
	for _, known := range termsByFirstWord[word] {
		if known.starts(tokens) {
			return known.class, len(known.words)
		}
	}
	if strings.HasSuffix(word, "ed") {
		return pastWord, 1
	}
	return unknownWord, 1
}

// markQuestion puts a word of doubt where a question begins. In "It fails, any ideas?",
// that is at the last clause.
func markQuestion(s sentence) sentence {
	if s.end().text != "?" {
		return s
	}
	start := 0
	if s[0].class == "we" || s[0].text == "it" || s[0].text == "this" {
		start = len(s) - 1
		for !endsClause(s.at(start - 1)) {
			start--
		}
	}
	return slices.Insert(s, start, token{class: doubtWord})
}

// joinLists makes one token of versions that follow each other, and one "and" of the
// marks between two clauses.
func joinLists(s sentence) sentence {
	joined := make(sentence, 0, len(s))
	for i := 0; i < len(s); i++ {
		t, last := s[i], len(joined)-1
		if t.class == colon {
			t.class = and
		}
		switch next := nextInList(s, i-1); {
		case next > 0:
			joined[last].mentions = append(joined[last].mentions, s[next].mentions...)
			i = next
		case t.class == and && endsClause(joined.at(last)):
		case endsClause(t.class) && joined.at(last) == and:
			joined[last] = t
		default:
			joined = append(joined, t)
		}
	}
	return joined
}

// nextInList returns the index of the version that continues a list after s[i], or 0.
func nextInList(s sentence, i int) int {
	if s.at(i) != numbers {
		return 0
	}
	for next := i + 1; next < len(s); next++ {
		t := s[next]
		joins := t.text == "and" || t.text == "or" || len(t.text) == 1 && isOneOf(t.text[0], ",&/-")
		repeats := t.class == "to" && s[next-1].text == "or" // to 1.1.0 or to 1.2.0
		accompanies := t.text == "with" && s.at(next+1) == numbers && hasCLI(s, i) != hasCLI(s, next+1)
		if t.class == numbers {
			return next
		}
		if !joins && !repeats && !accompanies {
			break
		}
	}
	return 0
}
