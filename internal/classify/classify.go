// Package classify decides what a report is: a known bug, a fixed one, a
// regression or something new, and which earlier issue it repeats.
//
// Deciding takes three steps, so that the caller can look up history between
// them. [Match] compares a report with the catalog. [Decision.Link] compares it
// with the earlier issues that share one of its [Decision.Keys], and takes what is known
// of the bug from its original. If it has none, [Decision.Learn] takes that from its own
// thread. After each step, the verdict follows from the bug and the reporter's version.
//
// Nothing here does I/O, and every conclusion comes with its reasons.
package classify

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Verdict is the conclusion about one report.
type Verdict string

// The verdicts.
const (
	None       Verdict = "none"       // no error and no known bug
	New        Verdict = "new"        // an error of a bug with no signature and no fix
	Known      Verdict = "known"      // no confirmed fix, or no version to judge by
	Fixed      Verdict = "fixed"      // the reporter's version lacks the fix
	Regression Verdict = "regression" // the reporter's version has the fix
)

// IsReport reports whether an issue with this verdict is a report: one that shows an error which
// is the provider's fault, or that is known to have some bug.
func (v Verdict) IsReport() bool { return v != "" && v != None }

// Verdicts lists every verdict.
func Verdicts() []Verdict { return []Verdict{None, New, Known, Fixed, Regression} }

// A Filing is where and when a report was filed. A text that is not filed
// anywhere has no Number, and is later than every issue.
type Filing struct {
	// Host is the address of its GitHub, or "" for github.com.
	Host       string
	Repo       string
	Number     int
	CreatedAt  time.Time
	Correction Correction
	// Confirmed is an issue that a maintainer named as its original, in agreement with the
	// bot. That link stays, even if new weights would not make it.
	Confirmed int
	// Dismissed are the suggestions to which a maintainer has said no on this issue.
	Dismissed []learn.SuggestionID
	// Before is the issue's profile as it was last decided, and EditedAt is set if the
	// text has changed since. They tell when each error was added.
	Before   Profile
	EditedAt time.Time
}

// HostOf returns the address of the GitHub that an issue's address is on, or "".
func HostOf(issueURL string) string {
	address, err := url.Parse(issueURL)
	if err != nil || address.Host == "" {
		return ""
	}
	return address.Scheme + "://" + address.Host
}

// A Decision is all that was concluded about one issue.
type Decision struct {
	Issue   Filing
	Report  report.Report
	Verdict Verdict

	// Match is nil if no signature matches.
	Match      *Result
	NearMisses []Result
	// Fixes tell where the reporter stands on each of the bug's fixes.
	Fixes []Fix
	// Unexplained is set when the report also shows an error that the
	// signature does not account for.
	Unexplained bool

	// IsMainThread is set when the catalog sends others to this very issue.
	IsMainThread bool
	// MainThread is the signature's main thread, if it is in this repository.
	MainThread *Thread
	// DuplicateOf is the original of this issue, if there is one.
	DuplicateOf *Thread
	// Related are earlier issues that may have the same bug, best first.
	Related []Link
	// Similar are the originals of those that are likely enough to show to the reporter.
	Similar []int

	// Bug is what is known of the issue's bug. Its original is a main thread, an earlier
	// report, or this issue itself. A regression belongs to the bug that has come back.
	Bug bug.Bug
	// Learned is what this issue's own thread shows, if it is no duplicate.
	Learned learn.Known

	Reasons []Reason

	catalog *catalog.Catalog
	profile *Profile
	// others are the issues that it was linked among.
	others []Candidate
	// links are to those of them that are related, best first.
	links []Link
	// matched is the verdict by the issue's text and the catalog alone.
	matched Verdict
}

// Match compares a report with the catalog. The decision is complete once it
// has been linked.
func Match(c *catalog.Catalog, issue Filing, r report.Report) *Decision {
	return match(context.Background(), c, issue, r)
}

// MatchContext is [Match] for a catalog that nobody has reviewed, and that may be slow on
// purpose. It gives up between two signatures once ctx is done.
func MatchContext(ctx context.Context, c *catalog.Catalog, issue Filing, r report.Report) (*Decision, error) {
	d := match(ctx, c, issue, r)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return d, nil
}

func match(ctx context.Context, c *catalog.Catalog, issue Filing, r report.Report) *Decision {
	d := &Decision{Issue: issue, Report: r, Verdict: None, Bug: bug.Bug{Original: issue.Number}, catalog: c}
	defer func() { d.matched = d.Verdict }()
	d.IsMainThread = len(c.WithMainThread(issue.Repo, issue.Number)) > 0
	if len(r.Findings) > 0 {
		d.Verdict = New
	}
	for _, note := range r.Notes {
		d.because("%s", note)
	}
	for _, kind := range r.Off {
		d.because("%s", kind.IsOff())
	}
	if i := slices.IndexFunc(r.Findings, func(f report.Finding) bool { return f.Foreign }); i >= 0 {
		d.because("the crash is in the provider %s, which is not this repository's", r.Findings[i].Provider)
	}
	switch {
	case issue.Correction.Signature != "":
		d.impose()
		return d
	case issue.Correction.Wrong:
		d.because("someone has corrected Dejaplan about this issue")
		return d
	}
	d.choose(ctx, c)

	switch {
	case d.Match != nil:
		d.joinSignature()
		d.findUnexplained()
	case r.Unshown == report.Crashed:
		d.because("the text shows that the provider died, and no stack trace")
	case r.Mentioned:
		d.because("the text names the error but does not show it")
	case d.Verdict == None:
		d.because("the text shows no error of a kind that Dejaplan answers, and no known bug matches")
	}
	for _, miss := range d.NearMisses {
		d.note(AboutSignature, "nearly matches %s, but %s", miss.Signature.ID, miss.Failed())
	}
	return d
}

// Within returns a linked decision as a repository makes it that has turned on only some kinds of error.
func (d *Decision) Within(kinds []report.Kind) *Decision {
	if d.Report.IsWithin(kinds) {
		return d
	}
	narrowed := Match(d.catalog, d.Issue, d.Report.Only(kinds))
	narrowed.Link(d.others)
	return narrowed
}

// Revision returns that of the catalog which made the decision.
func (d *Decision) Revision() string { return d.catalog.Revision() }

// Judge names the catalog, the parser and the weights that made the decision. Two
// decisions with the same judge differ only if the issues do.
func (d *Decision) Judge() string {
	return fmt.Sprint(d.Revision()+d.catalog.OwnRevision(), " ", report.ParserVersion, " ", WeightsDigest)
}

// HasBug reports whether the issue belongs to a bug: it is a report, it is a signature's main
// thread, or a maintainer has linked it to another.
func (d *Decision) HasBug() bool {
	return d.Verdict.IsReport() || d.IsMainThread || d.Issue.Correction.DuplicateOf != 0
}

// Unrelated reports whether a matched issue is about something else, as most are.
func (d *Decision) Unrelated() bool { return !d.HasBug() && !d.Report.Mentioned }

// Signature returns the signature that matched, or nil. A report that is linked to a known bug
// has that bug's signature in [Decision.Bug], though it did not match.
func (d *Decision) Signature() *catalog.Signature {
	if d.Match == nil {
		return nil
	}
	return d.Match.Signature
}

// MainThreadNumber returns the number of the signature's main thread if that is
// in the issue's own repository, and otherwise 0.
func (d *Decision) MainThreadNumber() int {
	if s := d.Signature(); s != nil && s.Canonical.In(d.Issue.Repo) {
		return s.Canonical.Number
	}
	return 0
}

// A Reason is one step on the way to a decision, in words for a maintainer.
type Reason struct {
	Kind ReasonKind
	Text string
}

func (r Reason) String() string { return r.Text }

// A ReasonKind is what a reason is about.
type ReasonKind uint8

// The kinds of reason.
const (
	AboutReport    ReasonKind = iota
	AboutSignature            // it lists the conditions of a match or a near miss
	AboutFix                  // the bug's fix, and the reporter's version
)

// Why returns the text of each reason.
func (d *Decision) Why() []string {
	texts := make([]string, len(d.Reasons))
	for i, r := range d.Reasons {
		texts[i] = r.Text
	}
	return texts
}

func (d *Decision) note(kind ReasonKind, format string, args ...any) {
	d.Reasons = append(d.Reasons, Reason{kind, fmt.Sprintf(format, args...)})
}

func (d *Decision) because(format string, args ...any) { d.note(AboutReport, format, args...) }

// A Correction is what a person has said an issue is. It takes the place of the
// bot's own judgement, whatever becomes of the text or the catalog.
type Correction struct {
	// Wrong rules out every signature and link other than those below.
	Wrong       bool   `json:"wrong"`
	Signature   string `json:"signature"`
	DuplicateOf int    `json:"duplicate_of"`
	// ByAuthor is set if it was the issue's author who named that original, and no maintainer.
	ByAuthor bool `json:"by_author,omitempty"`
}

// linker returns who named the original.
func (c Correction) linker() string {
	if c.ByAuthor {
		return "its author"
	}
	return "a maintainer"
}

// impose matches the signature that a correction names.
func (d *Decision) impose() {
	s := d.catalog.Signature(d.Issue.Correction.Signature)
	if s == nil {
		d.because("a maintainer matched it to %s, which is no longer in the catalog", d.Issue.Correction.Signature)
		return
	}
	provider, versions := d.blamedBy(s)
	d.Match = &Result{Signature: s, Provider: provider, Versions: versions}
	d.because("a maintainer matched it to %s", s.ID)
	d.joinSignature()
}

// linkAsCommanded links to the issue that a person named or, if that is itself a
// duplicate, to its original.
func (d *Decision) linkAsCommanded(number int, others map[int]*Candidate) {
	named, ok := others[number]
	if !ok || named.Gone {
		d.because("%s linked it to #%d, which is gone", d.Issue.Correction.linker(), number)
		return
	}
	d.because("%s linked it to #%d", d.Issue.Correction.linker(), named.Number)
	if original, ok := others[named.DuplicateOf]; ok && original.Number != d.Issue.Number && original.DuplicateOf == 0 && !original.Gone {
		named = original
	}
	d.DuplicateOf = new(named.Thread)
}

// Wanted returns the issues that Link needs besides the index's candidates. A
// number is 0 where there is no such issue.
func (d *Decision) Wanted() []int {
	return []int{d.MainThreadNumber(), d.Issue.Correction.DuplicateOf, d.Issue.Confirmed}
}
