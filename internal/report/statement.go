package report

import (
	"regexp"
	"slices"
	"strings"
)

// A statementReader finds the version numbers in a text and works out, from
// the words around each and the heading above it, what it is the version of.
// One procedure serves the output of "version" and "init", form fields and
// prose, since all of them put a subject near a number.
type statementReader struct {
	names names
	yield func(statement)
	// title is set for a title, and answer for a comment, which may be a bare
	// reply to "Which version are you on?".
	title, answer bool
	// cliKnown is set for a comment if the issue has given the CLI's version already.
	cliKnown bool

	// field is what the latest heading or label asks for, and fieldLines how
	// many more lines it applies to.
	field      subject
	fieldLines int
	// sawCLI is set once a version was taken for the CLI's, and sawProvider once
	// the line has named the provider.
	sawCLI, sawProvider bool
	// fieldWorks is set under a heading about versions that do not have the problem, and
	// fieldWorked if those are versions that the reporter has run.
	fieldWorks, fieldWorked bool
	// fieldAnswered is set once a bare number under such a heading has said which worked.
	fieldAnswered bool
	// fieldVague is set under a heading that says only "Version".
	fieldVague bool
	// inList is set below a name or a "Name: value", of which a bare "Version:"
	// would be the version.
	inList bool
}

var (
	struckOut = regexp.MustCompile(`~~[^~]+~~`)
	// templateHint matches what an issue template puts between a label and its value: an
	// example in brackets, or a remark such as "version (ideally the latest)".
	templateHint = regexp.MustCompile(`(?i)[\[(](?:e\.?g\b|ex[.:]|(?:for )?example\b|such as\b)[^\])]{0,80}[\])]|(version\W{0,2}) \([a-z][^\d)]{8,80}\)`)
)

// How far a field reaches, in lines, and a number's context, in bytes.
const (
	fieldReach   = 12
	contextReach = 160
)

func (r *statementReader) read(lines []string) {
	budget := maxProse
	for i, line := range lines {
		// Deep in a long log there is no prose, only the tools' own reports.
		if budget -= len(line); budget < 0 && !printsVersion(line) {
			r.field = subject{}
			continue
		}
		if strings.HasPrefix(line, "- [ ]") {
			continue
		}
		if strings.Contains(line, "~~") {
			line = struckOut.ReplaceAllString(line, "")
		}
		if strings.Contains(head(line, contextReach), "ersion") && strings.ContainsAny(line, "[(") {
			line = templateHint.ReplaceAllString(line, "$1")
		}
		r.inList = i > 0 && !isHeading(lines[i-1]) && (strings.Contains(head(lines[i-1], 20), ":") || !strings.Contains(lines[i-1], " "))
		found := findNumbers(line)
		if len(found) == 0 && (isHeading(line) || isLabel(line)) {
			words := splitWords(head(line, contextReach))
			r.field, r.fieldLines = r.names.fieldSubject(words), fieldReach
			r.fieldVague = r.field.kind == eitherOne && !slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(w, "provider") })
			r.fieldWorks, r.fieldAnswered = lastCue(words) == works && len(words) <= 6, false
			r.fieldWorked = anyIn(words, workedWords) && slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(w, "version") })
			continue
		}
		if r.fieldLines--; r.fieldLines < 0 || r.fieldAnswered && printsVersion(line) {
			r.field, r.fieldWorks = subject{}, false
		}
		r.readLine(line, found)
	}
}

// printsVersion reports whether a line may be one in which Terraform or
// OpenTofu states its own version or a provider's.
func printsVersion(line string) bool {
	return slices.ContainsFunc([]string{"Terraform v", "OpenTofu v", "+ provider", "provider registry.", "- Install", "- Using", "- Downloading", "starting plugin"},
		func(sign string) bool { return strings.Contains(line, sign) })
}

// isLabel reports whether a line without a number announces the next ones.
func isLabel(line string) bool {
	if len(line) > 70 {
		return false
	}
	text := strings.ToLower(strings.Trim(line, "*_-: "))
	return strings.HasSuffix(line, ":") || text == "terraform" || strings.HasSuffix(text, "provider") && strings.Count(text, " ") < 3 ||
		!strings.ContainsAny(line, "$-") && (strings.HasSuffix(text, "version") || strings.HasSuffix(text, "versions") || strings.HasSuffix(text, "version(s)"))
}

func (r *statementReader) readLine(line string, found []number) {
	var previous statement
	r.sawProvider = false
	for i, n := range found {
		from := 0
		if i > 0 {
			from = found[i-1].end
		}
		gap := splitWords(tail(line[from:n.start], contextReach))
		c := context{
			before: splitWords(tail(line[:n.start], contextReach)),
			after:  splitWords(head(line[n.end:], contextReach)),
			last:   i == len(found)-1,
			quoted: strings.HasSuffix(line[:n.start], `"`),

			inFileName: strings.HasSuffix(line[:n.start], "_") && strings.Contains(lastWord(line[:n.start]), binaryPrefix),
		}
		about, direct := r.names.subjectOf(c)
		listed := i > 0 && continuesList(gap)
		if listed || about.kind == unsaid && previous.kind == provider && (c.failsToo() || c.decoy()) {
			about = previous.subject
		}
		s, ok := r.judge(n, c, about, direct)
		if s.listed = listed && !slices.Contains(gap, "vs"); s.listed && s.kind == provider && previous.kind == provider {
			s.rank = previous.rank
		}
		previous, r.sawProvider = s, r.sawProvider || about.kind == provider
		if about.kind == unsaid && r.field.kind == eitherOne {
			previous.subject = about // In "1.5.7 / 5.31.0", the second is not the first again.
		}
		switch {
		case !ok && about.kind == unsaid && !c.last && c.leftBehind() && c.worked():
			r.yield(statement{subject: subject{kind: provider}, text: n.text, outcome: ranWell, upgradedTo: found[i+1].text})
		case !ok && about.kind == unsaid && c.failsToo() && !c.decoy():
			r.yield(statement{subject: subject{kind: provider}, text: n.text, outcome: mayFail})
		case !ok:
		case r.fieldWorks || c.decoy():
			if s.outcome = ranWell; s.kind == provider && (r.fieldWorks && r.fieldWorked || c.decoy() && c.worked()) {
				r.fieldAnswered = r.fieldWorks && about.kind == unsaid
				r.yield(s)
			}
		default:
			if c.failsToo() {
				s.outcome = alsoFails
			}
			r.sawCLI = r.sawCLI || s.kind != provider
			r.yield(s)
		}
	}
}

// judge turns a number into a statement, with the field's help if its own line
// names no subject.
func (r *statementReader) judge(n number, c context, about subject, direct bool) (s statement, ok bool) {
	s = statement{subject: about, text: n.text, rank: inProse}
	inField := r.field.kind != unsaid
	switch {
	case about.kind != unsaid && r.title:
		s.rank = inTitle
	case about.kind != unsaid:
		switch {
		case slices.Contains(c.before, "terraform_version"):
			s.rank = pinned // A state file has this key too, for whatever last wrote it.
		case !inField && c.failsToo() && !c.current(): // "1.3.0 fails too" is about another than the reporter's own.
		case direct && about.bare && (!inField || r.field.bare):
			s.rank = byBareName
		case direct || inField:
			s.rank = stated
		case c.current():
			s.rank = current
		}
	case !n.full && bareVersion.MatchString(n.text) && len(c.clauseAfter()) > 0:
		// Two parts with words after them, as in "2.5 minutes", are no version.
	case r.field.kind == eitherOne && !r.sawCLI && r.couldBeCLI(n):
		s.subject, s.rank = subject{kind: terraformCLI}, stated
	case r.field.kind == eitherOne && !r.couldBeCLI(n):
		if s.subject, s.rank = (subject{kind: provider}), stated; r.fieldVague {
			s.rank = guessedInProse
		}
	case r.field.kind == eitherOne:
	case inField && r.field.bare:
		s.subject, s.rank = r.field, byBareName
	case inField:
		s.subject, s.rank = r.field, stated
	case n.full && r.cliKnown && len(c.before) == 0, n.full && r.fieldWorks && !couldBeCLI.MatchString(n.text):
		s.subject, s.rank = subject{kind: provider}, guessedInProse
	case !n.full || r.couldBeCLI(n):
	case r.title:
		s.subject, s.rank = subject{kind: provider}, guessedInTitle
	case r.inList && slices.Equal(c.before, []string{"version"}):
	case c.introduced() && c.current() && r.sawProvider:
		s.subject, s.rank = subject{kind: provider}, current
	case c.introduced(), r.answer && len(c.before) == 0:
		// In a provider's tracker, "it fails on 5.31.0" is about the provider.
		s.subject, s.rank = subject{kind: provider}, guessedInProse
	}
	if s.kind == terraformCLI || s.kind == openTofuCLI {
		return s, couldBeCLI.MatchString(strings.TrimLeft(n.text, "<>=~! "))
	}
	return s, s.kind == provider
}

var couldBeCLI = regexp.MustCompile(`^(0\.1[0-5]|1\.[12]?\d)(\.|,|$)|^1$`)

// couldBeCLI reports whether a number with no subject may be Terraform's version. Many
// providers are on 0.x too, but the consistency errors came with Terraform 0.12.
func (r *statementReader) couldBeCLI(n number) bool {
	tooOld := r.names.showsDiagnostic && (strings.HasPrefix(n.text, "0.10.") || strings.HasPrefix(n.text, "0.11."))
	return couldBeCLI.MatchString(n.text) && !tooOld
}

// continuesList reports whether the words between two numbers make the second
// another version of the same thing.
func continuesList(gap []string) bool {
	return len(gap) > 0 && !slices.ContainsFunc(gap, func(word string) bool {
		return !slices.Contains([]string{",", "and", "or", "to", "->", "vs", "version", "=", "&", "likewise"}, word)
	})
}

// A number is a version or a constraint in a line.
type number struct {
	start, end int
	text       string
	full       bool // exact, and with all three parts
}

const (
	numeral    = `\d{1,4}\.\d{1,4}(?:\.\d{1,4})?`
	prerelease = `(?:-(?i:alpha|beta|rc|pre|preview|dev)(?:[.-]?\d{1,8})?)?`
	operator   = `(?:~>|[<>!]=|[<>]) ?v?`
)

var (
	versionAt  = regexp.MustCompile(`^(` + numeral + prerelease + `)|^\d{1,4}\.[xX*]`)
	operatorAt = regexp.MustCompile(`(?:^|[^-=\w/])(` + operator + `)$`)
	orLater    = regexp.MustCompile(`^ or (?:later|newer|above|higher|greater)`)
	moreBounds = regexp.MustCompile(`^(?:, ?` + operator + `\d{1,4}(?:\.\d{1,4}){0,2}` + prerelease + `)+`)
)

// maxNumbers bounds the numbers taken from one line.
const maxNumbers = 32

func findNumbers(line string) []number {
	var found []number
	for at := 0; len(found) < maxNumbers; {
		dot := strings.IndexByte(line[at:], '.')
		if dot < 0 {
			break
		}
		dot += at
		start := dot
		for start > at && isDigit(line[start-1]) {
			start--
		}
		at = dot + 1
		if n, ok := numberAt(line, start); start < dot && ok {
			found = append(found, n)
			at = n.end
		}
	}
	return found
}

func numberAt(line string, start int) (n number, ok bool) {
	before := strings.TrimSuffix(line[:start], "v.")
	if c := tail(before, 1); c == "v" || c == "V" {
		before = before[:len(before)-1]
	}
	// Version managers name their programs terraform1.5.7.
	glued := strings.HasSuffix(before, "terraform") || strings.HasSuffix(before, "tofu")
	// The end of a word, of an address or of a time of day is no version.
	if c := tail(before, 2); c != "" && !glued && (isLetter(c[len(c)-1]) || isDigit(c[len(c)-1]) || c[len(c)-1] == '.' || isDigit(c[0]) && c[len(c)-1] == ':') {
		return number{}, false
	}
	m := versionAt.FindStringSubmatch(head(line[start:], 40))
	if m == nil {
		return number{}, false
	}
	n = number{start: len(before), end: start + len(m[0]), text: strings.ToLower(m[1])}
	rest := line[n.end:]
	switch op := operatorAt.FindStringSubmatch(tail(line[:start], 6)); {
	case rest != "" && isWordByte(rest[0]) && rest[0] != '_', len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]):
		return number{}, false
	case m[1] == "":
		n.text = "~> " + m[0][:len(m[0])-2] + ".0"
	case strings.HasPrefix(rest, ".x") || strings.HasPrefix(rest, ".X") || strings.HasPrefix(rest, ".*"):
		n.text, n.end = "~> "+n.text+".0", n.end+2
	case op != nil:
		bounds := moreBounds.FindString(head(rest, contextReach))
		n.start, n.end = start-len(op[1]), n.end+len(bounds)
		n.text = strings.TrimRight(op[1], "v ") + " " + n.text + bounds
	case orLater.MatchString(head(rest, 20)):
		n.text = ">= " + n.text
	default:
		n.full = strings.Count(n.text, ".") >= 2
	}
	return n, true
}
