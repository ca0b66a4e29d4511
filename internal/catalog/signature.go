package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A Signature describes one known bug: how to recognise it and what to say.
type Signature struct {
	// ID is the file's name without its extension.
	ID   string
	File File

	Title     string
	Canonical Thread
	Providers []string
	// Unconfirmed is set when no maintainer has confirmed the diagnosis.
	Unconfirmed bool
	// Fallback is set if it gives way to any signature that is not one, as a draft does.
	Fallback bool
	// Match holds alternatives: a report needs to fit only one.
	Match []Pattern
	// Exclude describes look-alikes. An error that fits one does not match.
	Exclude []Pattern
	// Labels are added beside the bot's own.
	Labels []string
	// Muted is set for a bug that is recognised and counted, but never announced.
	Muted   bool
	Affects map[Component]Range
	// MustState lists the components whose version a report has to give, for a
	// bug that only its version tells from others.
	MustState []Component
	FixedIn   map[Component]release.Fixes
	// FixUnconfirmed is set when FixedIn is only likely.
	FixUnconfirmed bool
	Workaround     string
	Advice         []Advice
	Examples       []Example
	Sources        []string

	// onGitHubCom is set if the main thread is written as an address there.
	onGitHubCom bool
}

// A Component is a program that can have a bug or its fix.
type Component string

// The components.
const (
	Provider  Component = "provider"
	Terraform Component = "terraform"
	OpenTofu  Component = "opentofu"
)

// Components lists every component.
func Components() []Component { return []Component{Provider, Terraform, OpenTofu} }

// A Range is a set of releases, as its author wrote it and as spans.
type Range struct {
	Text  string
	Spans []release.Span
}

// Advice is a workaround that only applies to some configurations.
type Advice struct {
	Config []string
	Text   string
}

// An Example is the text of a report that a signature must or must not match.
type Example struct {
	Line    int
	Text    string
	Matches bool
}

// A Thread is an issue or pull request on GitHub.
type Thread struct {
	Repo   string // OWNER/NAME
	Number int
}

// GitHubCom is the address of the public GitHub.
const GitHubCom = "https://github.com"

// ThreadURL returns the address of the main thread, for a bot on the GitHub at some address. The
// thread is on that GitHub too, unless the signature has its address on github.com, as the built-in ones do.
func (s *Signature) ThreadURL(home string) string {
	path := fmt.Sprintf("/%s/issues/%d", s.Canonical.Repo, s.Canonical.Number)
	if s.onGitHubCom || slices.Contains(s.Sources, GitHubCom+path) {
		home = GitHubCom
	}
	return cmp.Or(home, GitHubCom) + path
}

var threadSyntax = regexp.MustCompile(`^(?:https://github\.com/)?([\w.-]+/[\w.-]+)(?:#|/issues/|/pull/)([1-9]\d{0,8})/?$`)

// ParseThread reads OWNER/NAME#NUMBER, or the address of an issue on github.com.
func ParseThread(s string) (Thread, error) {
	m := threadSyntax.FindStringSubmatch(s)
	if m == nil {
		return Thread{}, fmt.Errorf("%q is not a thread; write OWNER/NAME#NUMBER", s)
	}
	number, err := strconv.Atoi(m[2])
	return Thread{m[1], number}, err
}

func (t Thread) String() string { return t.Repo + "#" + strconv.Itoa(t.Number) }

// In reports whether t is in the repository OWNER/NAME.
func (t Thread) In(repo string) bool { return strings.EqualFold(t.Repo, repo) }

// FirstMatch returns the text of the first example that the signature must match.
func (s *Signature) FirstMatch() string {
	return s.Examples[slices.IndexFunc(s.Examples, func(e Example) bool { return e.Matches })].Text
}

// WithoutMention returns an address that leads to the same page, and leaves no "mentioned this" on it. Only
// github.com has a host for that, so any other address is returned as it is.
func WithoutMention(address string) string {
	if path, ok := strings.CutPrefix(address, GitHubCom+"/"); ok {
		return "https://redirect.github.com/" + path
	}
	return address
}
