// Package settings reads a repository's own settings for the bot. The file is
// described in docs/settings.md and schemas/dejaplan.schema.json.
package settings

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/report"
)

// Paths lists where the file may be, in the order in which it is looked for.
func Paths() []string { return []string{".github/dejaplan.yml", ".github/dejaplan.yaml"} }

// MaxSize is the size of the largest file, in bytes.
const MaxSize = 64 << 10

// A Mode is how much the bot may write.
type Mode string

// The modes.
const (
	Observe Mode = "observe" // decide and record only
	Label   Mode = "label"   // labels, but no comment
	Approve Mode = "approve" // every write waits for a maintainer's yes
	Comment Mode = "comment"
)

// Settings are a repository's choices.
type Settings struct {
	Mode Mode
	// Errors are the kinds of error that the bot labels and answers. Use [Settings.Kinds], since nil stands for the default.
	Errors []report.Kind
	// Labels holds the repository's own name for a label, or "" for none.
	Labels        map[advice.Label]string
	Muted         Names
	IgnoreAuthors Names
	IgnoreLabels  Names
	// HoldLabels hold back a first comment, for as long as the issue has one.
	HoldLabels Names
	Footer     string
	// FirstAid has reports answered that the catalog has no workaround for.
	FirstAid bool
	// ReleaseNotices has a report get one more comment when its fix is released.
	ReleaseNotices bool
	// ReviewIssue has the Action keep one issue with the list to review.
	ReviewIssue bool
	// HourlyCap is 0 if only the installation's cap applies.
	HourlyCap int
}

// Names is a list of names in which, as on GitHub, letter case does not matter.
type Names []string

// HasAny reports whether the list has one of the given names.
func (list Names) HasAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.ContainsFunc(list, func(own string) bool { return strings.EqualFold(own, name) })
	})
}

// Default returns the settings of a repository that has no file.
func Default() Settings {
	// Providers' workflows take any new comment for the reporter's response.
	return Settings{Mode: Comment, HoldLabels: Names{"waiting-response"}}
}

// Kinds returns the kinds of error that the repository has turned on.
func (s Settings) Kinds() []report.Kind {
	if s.Errors == nil {
		return []report.Kind{report.Inconsistent}
	}
	return s.Errors
}

// Advise returns the advice for a linked decision in this repository.
func (s Settings) Advise(d *classify.Decision) advice.Advice {
	return advice.For(d.Within(s.Kinds()), advice.Options{FirstAid: s.FirstAid})
}

// GivesForError reports whether a label is that of a kind of error which the repository has turned on.
func (s Settings) GivesForError(label advice.Label) bool {
	return slices.ContainsFunc(s.Kinds(), func(kind report.Kind) bool { return advice.LabelFor(kind) == label })
}

// LabelName returns what the repository calls a label, or "" if it has none.
func (s Settings) LabelName(label advice.Label) string {
	if name, own := s.Labels[label]; own {
		return name
	}
	return string(label)
}

// LabelNames returns the repository's distinct names for labels.
func (s Settings) LabelNames(labels []advice.Label) Names {
	var names Names
	for _, label := range labels {
		if name := s.LabelName(label); name != "" && !names.HasAny(name) {
			names = append(names, name)
		}
	}
	return names
}

// LabelNamed is the reverse of LabelName. Any name that the settings do not give
// stands for itself, in lower case.
func (s Settings) LabelNamed(name string) advice.Label {
	for _, label := range advice.Labels() {
		if strings.EqualFold(s.LabelName(label), name) {
			return label
		}
	}
	return advice.Label(strings.ToLower(name))
}

// Sign adds the repository's footer to a comment, if there is one.
func (s Settings) Sign(comment string) string {
	if comment == "" || s.Footer == "" {
		return comment
	}
	return comment + "\n\n" + s.Footer
}

type node = filefmt.Node

// Parse reads a file. The settings are only of use if there are no problems.
func Parse(path, source string) (Settings, filefmt.Problems) {
	s := Default()
	problems := filefmt.ReadYAML(path, source, func(root node) {
		root.Map(filefmt.Fields{
			"mode":   func(n node) { s.Mode = filefmt.OneOf([]Mode{Observe, Label, Approve, Comment})(n) },
			"errors": s.readErrors,
			"labels": s.readLabels,
			"mute":   func(n node) { s.Muted = readNames(n) },
			"ignore": func(n node) {
				n.Map(filefmt.Fields{
					"authors": func(n node) {
						for _, author := range readNames(n) {
							s.IgnoreAuthors = append(s.IgnoreAuthors, strings.TrimPrefix(author, "@"))
						}
					},
					"labels": func(n node) { s.IgnoreLabels = readNames(n) },
				})
			},
			"hold_labels":     func(n node) { s.HoldLabels = readNames(n) },
			"footer":          func(n node) { s.Footer = filefmt.Parsed(parseFooter)(n) },
			"first_aid":       func(n node) { s.FirstAid = n.Bool() },
			"release_notices": func(n node) { s.ReleaseNotices = n.Bool() },
			"review_issue":    func(n node) { s.ReviewIssue = n.Bool() },
			"hourly_cap":      func(n node) { s.HourlyCap = filefmt.Parsed(parseCap)(n) },
		})
	})
	return s, problems
}

// readErrors puts the kinds in a fixed order, so that another order in the file is no change.
func (s *Settings) readErrors(n node) {
	var listed []report.Kind
	for _, item := range n.List() {
		listed = append(listed, filefmt.OneOf(report.Kinds())(item))
	}
	s.Errors = slices.DeleteFunc(report.Kinds(), func(kind report.Kind) bool { return !slices.Contains(listed, kind) })
}

func readNames(n node) Names {
	var names Names
	for _, item := range n.List() {
		names = append(names, item.Text())
	}
	return names
}

func (s *Settings) readLabels(n node) {
	s.Labels = map[advice.Label]string{}
	fields := filefmt.Fields{}
	for _, label := range advice.Labels() {
		fields[string(label)] = func(n node) {
			s.Labels[label] = ""
			if n.IsBlank() {
				return
			}
			if name := filefmt.Parsed(catalog.ParseLabel)(n); !(Names{"none", "false"}).HasAny(name) {
				s.Labels[label] = name
			}
		}
	}
	n.Map(fields)
}

func parseFooter(text string) (string, error) {
	const longest = 1000
	if utf8.RuneCountInString(text) > longest {
		return "", fmt.Errorf("shorten it to %d characters", longest)
	}
	return text, nil
}

func parseCap(text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return 0, errors.New("must be a whole number, 1 or more; to stop all writes, set mode: observe")
	}
	return int(n), nil
}
