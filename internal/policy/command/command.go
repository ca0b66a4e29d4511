// Package command finds the commands that people give the bot in comments, such as
// "/dejaplan duplicate #12". It only reads them. Who may give which, and what they come
// to, is up to package policy.
package command

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
)

// A Verb is what a command asks for.
type Verb string

// The verbs.
const (
	Recheck    Verb = "recheck"
	Wrong      Verb = "wrong"
	Match      Verb = "match"
	Duplicate  Verb = "duplicate"
	Fixed      Verb = "fixed"
	Workaround Verb = "workaround"
	Ignore     Verb = "ignore"
	Reset      Verb = "reset"
	Catalog    Verb = "catalog"
	Explain    Verb = "explain"
	Locate     Verb = "locate"
	Help       Verb = "help"

	// DuplicateNote is GitHub's own "Duplicate of #N". It is not addressed to
	// the bot, which learns from it and never answers it.
	DuplicateNote Verb = "duplicate_note"
	// Dismiss is a no to a suggestion, and Undo takes back an answer to one. Neither can be given in a comment.
	Dismiss Verb = "dismiss"
	Undo    Verb = "undo"
	// Malformed is a command that could not be read.
	Malformed Verb = "malformed"
)

// Lasts reports whether a command has an effect beyond its answer, and so is part of an issue's history.
func (v Verb) Lasts() bool {
	return !slices.Contains([]Verb{Help, Explain, Locate, Catalog, Malformed}, v)
}

// A Command is one command. It is stored as JSON.
type Command struct {
	Verb      Verb   `json:"verb"`
	Signature string `json:"signature,omitempty"`
	Number    int    `json:"number,omitempty"`
	// Text is the versions for Fixed, or None. For Workaround it is Markdown, and Post is
	// set if that is only the address of a comment or an issue in the same repository.
	Text string       `json:"text,omitempty"`
	Post learn.PostID `json:"post,omitzero"`
	// Suggestion is set if the command is an answer to one.
	Suggestion learn.SuggestionID `json:"suggestion,omitempty"`
	// Scope is set for a Reset from the dashboard.
	Scope Scope `json:"scope,omitempty"`
	// Mistake says, in one line, what is wrong with a Malformed command.
	Mistake string `json:"mistake,omitempty"`
}

// IsForBot reports whether the command is addressed to the bot.
func (c Command) IsForBot() bool { return c.Verb != DuplicateNote }

// None is the text of "/dejaplan fixed none" and of "/dejaplan workaround none".
const None = "none"

// A Scope is what a reset undoes. With none, as in a comment, that is all the commands on the
// issue or, if there are none, the bug's fix and workaround.
type Scope string

// The scopes. Each has its button, which must do one thing however often it is pressed.
const (
	OfIssue Scope = "issue" // what the issue was said to be
	OfBug   Scope = "bug"   // the fix and the workaround
)

// Usage is the answer to Help.
const Usage = "| Command | Effect |\n|---|---|\n" +
	"| `/dejaplan recheck` | Read the issue again. From a maintainer, also apply the result. |\n" +
	"| `/dejaplan wrong` | Take back the match or link, for good. |\n" +
	"| `/dejaplan match <id>` | Treat the issue as the known bug with this id. |\n" +
	"| `/dejaplan duplicate #N` | Link the issue to the first report of its bug. |\n" +
	"| `/dejaplan fixed 3.30.0` | Say which release fixes this bug, for all its reports. With `none`, say that none does. |\n" +
	"| `/dejaplan workaround <text>` | Give this bug's workaround, for all its reports. The text is the rest of the comment. With `none`, withdraw it. |\n" +
	"| `/dejaplan workaround <address>` | Accept a comment or an issue as the workaround, for as long as it reads as it does now. |\n" +
	"| `/dejaplan ignore` | Leave the issue alone from now on. |\n" +
	"| `/dejaplan reset` | Undo the commands on this issue or, if there are none, the bug's `fixed` and `workaround`. |\n" +
	"| `/dejaplan catalog` | Open a pull request that adds this bug to the known bugs. |\n" +
	"| `/dejaplan explain` | Say what was decided, and why. |\n" +
	"| `/dejaplan locate` | Name the lines of the source that the error points at. |\n\n" +
	"These need triage rights. The issue's author may use `recheck`, `wrong`, and `duplicate` for an issue that I named as related."

// Limits on what is read of one comment.
const (
	maxCommands = 5
	maxComment  = 16 << 10
	// maxWorkaround is in characters.
	maxWorkaround = 4000
)

var (
	note = regexp.MustCompile(`(?i)^(?:clos(?:ing|ed) (?:this )?as (?:an? )?)?duplicate of:? +(\S+?)(?:$|[.,;:!](?: |$)| [-–—(])`)
	// doubt is a sign that a sentence only begins like a verdict.
	doubt = regexp.MustCompile(`(?i)\?|\b(?:but|not|maybe|perhaps)\b`)
)

// Parse returns the commands in a comment on an issue of the repository
// OWNER/NAME. A command starts a line of a plain paragraph, so one in a quote,
// a list or code is only being talked about.
func Parse(comment, repo string) []Command {
	lower := strings.ToLower(comment)
	if !strings.Contains(lower, "/dejaplan") && !strings.Contains(lower, "duplicate of") {
		return nil
	}
	source := []byte(comment[:min(len(comment), maxComment)])
	var commands []Command
	for block := goldmark.DefaultParser().Parse(text.NewReader(source)).FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() != ast.KindParagraph {
			continue
		}
		for i := range block.Lines().Len() {
			segment := block.Lines().At(i)
			switch c, ok := parseLine(string(segment.Value(source)), repo); {
			case !ok || inCode(block, segment) || len(commands) == maxCommands:
			case c.Verb == Workaround:
				return append(commands, workaround(comment[segment.Start:], repo))
			default:
				commands = append(commands, c)
			}
		}
	}
	return commands
}

// inCode reports whether a line starts inside a code span that began above it.
func inCode(paragraph ast.Node, line text.Segment) bool {
	for inline := paragraph.FirstChild(); inline != nil; inline = inline.NextSibling() {
		first, isText := inline.FirstChild().(*ast.Text)
		last, _ := inline.LastChild().(*ast.Text)
		if inline.Kind() == ast.KindCodeSpan && isText && first.Segment.Start <= line.Start && line.Start < last.Segment.Stop {
			return true
		}
	}
	return false
}

func parseLine(line, repo string) (c Command, ok bool) {
	if m := note.FindStringSubmatch(strings.TrimSpace(line)); m != nil {
		number := issueNumber(m[1], repo)
		return Command{Verb: DuplicateNote, Number: number}, number != 0 && strings.ContainsAny(m[1], "#/") && !doubt.MatchString(line)
	}
	words := strings.Fields(line)
	if len(words) == 0 || !strings.EqualFold(words[0], "/dejaplan") {
		return Command{}, false
	}
	if len(words) == 1 {
		return Command{Verb: Help}, true
	}
	// Words after the command are the writer's own remarks.
	argument := ""
	if len(words) > 2 {
		argument = words[2]
	}
	c.Verb = Verb(strings.ToLower(strings.TrimRight(words[1], ".,:;!")))
	switch c.Verb {
	case Recheck, Wrong, Workaround, Ignore, Reset, Catalog, Explain, Locate, Help:
	case Fixed:
		return fixed(argument, strings.Join(words[2:], " ")), true
	case Match:
		c.Signature = strings.ToLower(strings.Trim(argument, "`<>.,"))
		if c.Signature == "" {
			return malformed("`match` needs the id of a known bug, as in `/dejaplan match google-large-number-precision`."), true
		}
	case Duplicate:
		if strings.EqualFold(argument, "of") && len(words) > 3 {
			argument = words[3]
		}
		c.Number = issueNumber(argument, repo)
		if c.Number == 0 {
			return malformed("`duplicate` needs an issue of this repository, as in `/dejaplan duplicate #123`."), true
		}
	default:
		return malformed("That is not a command; `/dejaplan help` lists them."), true
	}
	return c, true
}

var (
	versionLike = regexp.MustCompile(`[vV]?\d(?:[\w.+-]*\w)?`)
	// fixedList matches the versions after "fixed", and none of the remarks that may follow them.
	fixedList = regexp.MustCompile("^(?i:in )?(?:`?" + versionLike.String() + "`?,?(?: and)? ?)+")
)

func isNone(text string) bool { return strings.EqualFold(strings.Trim(text, "`.,"), None) }

func fixed(firstWord, rest string) Command {
	if isNone(firstWord) {
		return Command{Verb: Fixed, Text: None}
	}
	versions, ok := release.ParseFixes(versionLike.FindAllString(fixedList.FindString(rest), -1)...)
	if !ok {
		return malformed("`fixed` needs the version of a full release, as in `/dejaplan fixed 3.30.0`, or `none`.")
	}
	return Command{Verb: Fixed, Text: versions.String()}
}

// Versions returns the releases that a Fixed names.
func (c Command) Versions() release.Fixes {
	versions, _ := release.ParseFixes(strings.Split(c.Text, " and ")...) // None names none.
	return versions
}

var workaroundVerb = regexp.MustCompile(`^\s*\S+\s+\S+`)

// workaround reads the command whose text is all the rest of the comment.
func workaround(rest, repo string) Command {
	text := strings.TrimSpace(strings.ReplaceAll(workaroundVerb.ReplaceAllString(rest, ""), "\r\n", "\n"))
	switch {
	case isNone(text):
		return Command{Verb: Workaround, Text: None}
	case text == "":
		return malformed("`workaround` needs its text, as in `/dejaplan workaround Set the size explicitly.`")
	case utf8.RuneCountInString(text) > maxWorkaround:
		return malformed(fmt.Sprintf("A workaround can have %d characters at most, since every report of the bug will show it.", maxWorkaround))
	}
	c := Command{Verb: Workaround, Text: text}
	if post, in := learn.PostAt(text); strings.EqualFold(in, repo) {
		c.Post = post
	}
	return c
}

func malformed(mistake string) Command { return Command{Verb: Malformed, Mistake: mistake} }

var reference = regexp.MustCompile(`^(?:#?|([\w.-]+/[\w.-]+)#|https?://[^/]+/([\w.-]+/[\w.-]+)/issues/)([1-9]\d{0,8})(?:[#/][\w-]*)?[.,;:!)]*$`)

// issueNumber returns the issue that a word refers to, or 0 if it is not one of
// the given repository's.
func issueNumber(word, repo string) int {
	m := reference.FindStringSubmatch(word)
	if m == nil || m[1]+m[2] != "" && !strings.EqualFold(m[1]+m[2], repo) {
		return 0
	}
	number, _ := strconv.Atoi(m[3])
	return number
}

func (c Command) String() string {
	switch c.Verb {
	case DuplicateNote:
		return fmt.Sprintf("Duplicate of #%d", c.Number)
	case Duplicate:
		return fmt.Sprintf("/dejaplan duplicate #%d", c.Number)
	case Fixed:
		return "/dejaplan fixed " + c.Text
	case Dismiss:
		return "dismissed a suggestion"
	case Undo:
		return "undid an answer to a suggestion"
	default:
		return strings.TrimSpace("/dejaplan " + string(c.Verb) + " " + c.Signature)
	}
}

// Accepting returns the command that says yes to a suggestion.
func Accepting(s learn.Suggestion) Command {
	c := Command{Suggestion: s.ID()}
	switch s.Kind {
	case learn.SuggestsDuplicate:
		c.Verb, c.Number = Duplicate, s.Issue
	case learn.SuggestsFix:
		c.Verb, c.Text = Fixed, s.Versions.String()
	case learn.SuggestsWorkaround:
		c.Verb, c.Text = Workaround, s.Evidence
		c.Post, _ = learn.PostAt(s.Evidence)
	}
	return c
}

// Refusing returns the command that says no to a suggestion. A link that is in force is taken back.
func Refusing(s learn.Suggestion) Command {
	if s.Reason == learn.Linked {
		return Command{Verb: Wrong, Suggestion: s.ID()}
	}
	return Command{Verb: Dismiss, Suggestion: s.ID()}
}

// A Mistake is the one-line answer to a command that cannot be carried out.
type Mistake string

func (m Mistake) Error() string { return string(m) }
