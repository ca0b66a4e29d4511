// Package report reads an issue or a Terraform log and returns the facts in it:
// findings, other errors, the versions that fail and that worked, and features
// of the configuration.
//
// A [Finding] is an error that is the provider's fault. Each [Class] of them has a row in
// class.go, which holds its wording and names its reader.
//
// Reading goes in stages. Package paste undoes the pasting, and scan.go cuts the text at the
// fixed phrases of all the readers. message.go then goes from phrase to phrase. It gives an error
// block to its class's reader whole. A consistency error it puts together from whichever of
// its phrases are left (consistency.go), since those are so often pasted without their start
// or their end. crash.go reads stack traces from the lines. Every stage takes time and memory linear in the text.
//
// Versions are read apart from that, by the table in rules.go. layout.go finds the fields,
// sentence.go reduces English to the classes in vocabulary.go, claims.go applies the rules,
// and choose.go weighs what they read. What fits no rule gives no version.
package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/report/paste"
	"github.com/dejaplan/dejaplan/internal/report/trace"
)

// ParserVersion is stored with each decision. Raise it when a new build reads some
// text differently, or compares issues differently. The stored issues are then decided
// again, and the links that this finds cause no first comment.
const ParserVersion = 7

// ReviewMarker starts the body of the Action's review issue. That names errors, and is no report of one.
const ReviewMarker = "<!-- dejaplan: review -->"

// A Source is the text of a report.
type Source struct {
	// Repo is the OWNER/NAME of the tracker, if any. It tells which provider
	// "Provider version: 1.2.3" is about.
	Repo  string
	Title string
	Body  string
	// FollowUps are the comments of the author, oldest first.
	FollowUps []FollowUp
}

// A FollowUp is a comment by the author.
type FollowUp struct {
	Text string
	// At is zero if it is not known.
	At time.Time
}

// A Report is what a Source shows.
type Report struct {
	// Findings are the distinct errors that are the provider's fault, in order of appearance.
	Findings []Finding
	// Errors are the errors that have no class, or whose kind [Report.Only] has left out.
	Errors []Error
	// Listed are all but the consistency errors, which is what the JSON has as other_errors.
	// An error that is given a class leaves Errors, and stays here.
	Listed []Error
	// Off are the kinds of the findings that [Report.Only] has left out.
	Off []Kind
	// Versions are those stated with the latest finding.
	Versions Versions
	// LastGood has, by provider, the last version that the report says worked.
	LastGood map[string]string
	Config   Config
	// Subject is the resource type that the report is about, if that is plain.
	Subject string
	// Mentioned is set when the text names one of the errors but shows none.
	Mentioned bool
	// Unshown is the kind of that error if, further, it seems to be the reporter's own: the title or
	// the body names it, and the issue is no feature request or release note. For a crash, it lacks the trace.
	Unshown Kind
	// CutOffCreates is set if the provider died while Terraform may have been creating something with it.
	CutOffCreates bool
	// FromOpenTofu is set if the output is OpenTofu's, whether or not its version is given.
	FromOpenTofu bool
	// References are the issues of the same repository that the report names, by number.
	References map[int]Reference
	// Passages are the title, the body and the follow-ups, each on one line.
	Passages []Passage
	// Notes say which limits the text went past.
	Notes []string

	// title and prose are the lines of the title and the body, without their configuration.
	title, prose []string
	// versionRules has the name of the rule that read each version.
	versionRules map[programVersion]string
	// These are what Mentioned, Unshown and CutOffCreates come from.
	named, met    []Kind
	cutOffCreates bool
}

// A Passage is one part of a report with the pasting undone.
type Passage struct {
	Text string
	// Versions are those in force for an error that this passage shows.
	Versions Versions
	// AddedAt is the time of a follow-up, and zero for the title and the body.
	AddedAt time.Time
}

// part is a title, a body or a follow-up while it is being read.
type part struct {
	lines  []string
	text   string
	found  errorsShown
	claims map[string][]claim
	stated Versions
	at     time.Time
	// traced is set if it has any stack trace, and deadPlugin if Terraform says that a plugin died.
	traced, deadPlugin, cutOffCreates bool
}

// Parse reads a report. Any text is acceptable.
func Parse(src Source) Report {
	if strings.HasPrefix(src.Body, ReviewMarker) {
		src = Source{Repo: src.Repo}
	}
	// With no later use of src, the body can be freed once it is read. It may be a large log.
	repo, followUps := src.Repo, src.FollowUps
	quoted := quotedLines(src.Body)
	title := readTitle(src.Title)
	message := trace.MessageIn(head(title.text, maxAddress))
	body := readPart(src.Body, title.found.lastHeader)
	body.readCrashes(repo, message)
	parts := []*part{title, body}
	for _, comment := range followUps {
		p := readPart(comment.Text, title.found.lastHeader)
		p.readCrashes(repo, message)
		p.at = comment.At
		parts = append(parts, p)
	}
	// A title is a fallback: it tends to hold a clipped copy of the error.
	if slices.ContainsFunc(parts[1:], func(p *part) bool { return p.found.complete() }) {
		title.found.findings = nil
	}

	r := Report{References: map[int]Reference{}}
	snippets := make([]snippet, len(parts))
	for i, p := range parts {
		snippets[i], p.lines = extractConfig(p.lines)
		r.Config = append(r.Config, snippets[i].features...)
	}
	slices.Sort(r.Config)
	r.Config = slices.Compact(r.Config)
	names := newNames(repo, parts, r.Config)
	said := newEvidence(names)
	inBody := names.readText(text{lines: body.lines, quoted: quoted})
	inTitle := names.readText(text{lines: title.lines})
	body.claims = said.add(snippets[1].requirements, inBody, inTitle)
	for i, comment := range followUps {
		// A quoted version or issue number is someone else's, and often the bot's own advice.
		own, prose := extractConfig(paste.Undo(paste.WithoutQuotes(comment.Text)))
		addReferences(r.References, paste.Flatten(prose), repo)
		parts[i+2].claims = said.add(own.requirements, names.readText(text{lines: prose, isComment: true}))
	}
	for _, p := range parts {
		p.stated = said.versionsIn(p.claims)
	}
	r.Subject = names.resourceType
	r.versionRules = said.rules
	r.gather(parts, names, said.highestFailing(), repo)
	r.FromOpenTofu = names.openTofu || r.Versions.Tool == OpenTofu
	r.LastGood = said.lastGood(r.Versions)
	r.findMentions(parts, message != "")
	r.sumUp(Kinds())
	r.title = title.lines
	r.prose = slices.Concat(title.lines, body.lines[:min(len(body.lines), maxProseLines)])
	addReferences(r.References, title.text, repo)
	addReferences(r.References, body.text, repo)
	return r
}

// notABugReport matches the titles of issues that only talk about an error.
var notABugReport = regexp.MustCompile(`(?i)^\W*(?:feat|feature|enhancement|proposal|rfc|docs?|documentation|meta|tracking|epic|chore|refactor|tests?|release|dependency dashboard)\b`)

func readPart(text string, class Class) *part {
	lines := paste.Undo(text)
	p := &part{lines: lines, text: paste.Flatten(lines)}
	p.found = scan(p.text, class)
	p.found.errors = append(p.found.errors, otherErrors(lines)...)
	return p
}

// readTitle reads a title. Reporters often copy only the end of an error into it, as in
// ".rule: block count changed from 0 to 1". Most violations occur in two classes, which call
// for different advice, so such a title mentions an error and does not show one.
func readTitle(title string) *part {
	p := readPart(title, "")
	p.found.classless = len(p.found.named) == 0 && hasViolation(head(p.text, maxAddress))
	return p
}

// findMentions notes which kinds of error the parts name, and which of those the title
// or the body names as something that its author ran into.
func (r *Report) findMentions(parts []*part, titleHasPanic bool) {
	title, body := parts[0], parts[1]
	for _, p := range parts {
		r.named = append(r.named, p.found.named...)
	}
	if title.found.classless {
		r.named, r.met = append(r.named, Inconsistent), append(r.met, Inconsistent)
	}
	// With a trace that is no provider's crash, nothing is missing.
	if (titleHasPanic || body.deadPlugin) && !slices.ContainsFunc(parts, func(p *part) bool { return p.traced }) {
		r.named, r.met = append(r.named, Crashed), append(r.met, Crashed)
	}
	if len(r.named) == 0 || notABugReport.MatchString(head(title.text, maxKey)) {
		r.met = nil
		return
	}
	for _, l := range slices.Concat(title.found.leadIns, body.found.leadIns) {
		// A report that shows its error needs this only where that error's kind is off.
		shown := slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind() == l.kind })
		if !shown && !slices.Contains(r.met, l.kind) && ranInto(l.text) {
			r.met = append(r.met, l.kind)
		}
	}
}

// ranInto reports whether the text before an error's name says that the author got it, as
// "apply fails with" does, and "so that we catch" and "this is not the" do not.
func ranInto(before string) bool {
	const reach = 160 // bytes
	// A word stands in for the name, so that the last sentence is the name's own.
	sentences := names{}.sentences(ownWords(tail(before, reach)) + " name")
	if len(sentences) == 0 {
		return false
	}
	s := sentences[len(sentences)-1]
	lead := s[:len(s)-2]
	return !lead[max(len(lead)-2, 0):].has("not", "cures") && (len(lead) <= 2 || lead.has("see", "fails", "problem"))
}

// gather collects the parts' findings, each with the versions that it was
// seen on.
func (r *Report) gather(parts []*part, names names, highest map[string]string, repo string) {
	// A version on its own only fills a gap: it may be the one that the
	// reporter upgraded to in order to be rid of the error.
	var base Versions
	for _, p := range parts {
		base = base.filledFrom(p.stated)
	}
	r.Versions = base.withHighest(highest)

	var all []Finding
	for _, p := range parts {
		seenOn := p.stated.filledFrom(r.Versions).withHighest(highest)
		var operations map[string]Operation
		if len(p.found.findings) > 0 {
			r.Versions = seenOn
			operations = operationsIn(p.lines)
		}
		for _, f := range p.found.findings {
			f = names.complete(f)
			f.Versions, f.AddedAt = seenOn, p.at
			f.During = cmp.Or(f.During, operations[f.Address])
			f.OtherError = hasOtherError(f, p.found.errors)
			if f.Crash != nil {
				f.Foreign = !f.isOf(repo)
				f.Versions = seenOn.versionOfCrash(f).withHighest(highest)
				r.Versions = f.Versions
				r.versionRules[programVersion{f.Provider, f.Crash.Version}] = crashRule
			}
			all = append(all, f)
		}
		r.Passages = append(r.Passages, Passage{Text: p.text, Versions: seenOn, AddedAt: p.at})
		r.Listed = append(r.Listed, p.found.errors...)
		r.Notes = append(r.Notes, p.found.notes...)
		r.cutOffCreates = r.cutOffCreates || p.cutOffCreates
	}
	r.Findings = distinct(all)
	slices.Sort(r.Notes)
	r.Notes = slices.Compact(r.Notes)
}

// Family returns the name that a provider shares with its variants and with
// its resource types: "google" for google-beta and for google_project.
func Family(providerOrResourceType string) string {
	name, _, _ := strings.Cut(providerOrResourceType, "_")
	return strings.TrimSuffix(name, "-beta")
}
