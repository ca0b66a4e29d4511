package classify

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Profile is what later issues are compared with. It is stored as JSON, so
// its field names are part of the database's format.
type Profile struct {
	Verdict   Verdict   `json:"verdict"`
	Signature string    `json:"signature,omitempty"`
	Symptoms  []Symptom `json:"symptoms,omitempty"`
	// Removed are the errors of an issue that shows none now. An author who moves a log
	// from the body to a comment has not reported it anew.
	Removed []Symptom `json:"removed,omitempty"`
	// Unconfirmed is set if that signature is.
	Unconfirmed bool `json:"unconfirmed,omitempty"`
	// AddedAt is when the issue first showed an error, and is zero if it was filed with one.
	AddedAt time.Time `json:"added_at,omitzero"`

	Words      []string `json:"words,omitempty"`
	TitleWords []string `json:"title_words,omitempty"`
}

// IsReport reports whether the issue shows an error.
func (p Profile) IsReport() bool { return p.Verdict.IsReport() }

// A Symptom is a finding without the reporter's names and values.
type Symptom struct {
	Class     report.Class     `json:"class"`
	Family    string           `json:"family"`
	Version   string           `json:"version,omitempty"`
	LastGood  string           `json:"last_good,omitempty"`
	Resource  string           `json:"resource"`
	Attribute string           `json:"attribute"`
	Violation report.Violation `json:"violation"`
	Relation  value.Relation   `json:"relation,omitempty"`
	// Direction is which way an action or a collection's size changed.
	Direction string `json:"direction,omitempty"`
	// Key is a digest of the finding's map key, and Now of its final value if that is a string.
	Key string `json:"key,omitempty"`
	Now string `json:"now,omitempty"`
	// Address is a digest of an address that is unlikely to repeat by chance.
	Address        string `json:"address,omitempty"`
	PlannedUnknown bool   `json:"planned_unknown,omitempty"`
	CutShort       bool   `json:"cut_short,omitempty"`
	// FollowOn is set when another symptom of the report accounts for this one.
	FollowOn bool `json:"follow_on,omitempty"`
	// These are for a fingerprint, and are as in a [report.Finding]. Cause is a digest.
	Site         Site   `json:"site,omitzero"`
	Cause        string `json:"cause,omitempty"`
	GoType       string `json:"go_type,omitempty"`
	OnDataSource bool   `json:"on_data_source,omitempty"`
	Foreign      bool   `json:"foreign,omitempty"`
	// AddedAt is zero if the issue was filed with this error.
	AddedAt time.Time `json:"added_at,omitzero"`
}

// Vanished is [report.Finding.Vanished].
func (s *Symptom) Vanished() bool {
	return s.Attribute == "" && s.Violation == report.BecameAbsent && s.Class.Info().AfterApply
}

// subject is what the error is about: its resource or, for a crash, its function.
func (s *Symptom) subject() string { return cmp.Or(s.Site.Function, s.Resource) }

// vague reports whether the error names no attribute and shows no value. It is cut short, or
// is that the object is absent, which any failed read gives.
func (s *Symptom) vague() bool {
	return s.Attribute == "" && (s.CutShort || s.Violation == report.BecameAbsent)
}

// readsResult reports whether the error is in what the resource's own code made of the API's answer.
func (s *Symptom) readsResult() bool { return s.Class == report.InconsistentResult || s.Vanished() }

// maxSymptoms bounds the work of comparing two reports.
const maxSymptoms = 16

// Profile returns the issue's profile. For the verdict None it is empty, unless the issue
// names the error and a resource: that is enough to look for similar reports.
func (d *Decision) Profile() Profile {
	if d.profile == nil {
		d.profile = new(d.newProfile())
	}
	p := *d.profile
	if p.IsReport() {
		p.Verdict = d.Verdict // Its bug's fix may have changed that.
	}
	return p
}

func (d *Decision) newProfile() Profile {
	p := Profile{Verdict: d.matched}
	if d.matched == None {
		p.Removed = d.Issue.Before.shown()
	}
	if d.matched == None && (d.Report.Unshown != report.Inconsistent || d.Report.Subject == "") {
		return p
	}
	p.Words, p.TitleWords = d.Report.Words(), d.Report.TitleWords()
	if d.matched == None {
		family := report.Family(d.Report.Subject)
		p.Symptoms = []Symptom{{Family: family, Version: d.Report.Versions.Providers[family].Version, Resource: d.Report.Subject, CutShort: true}}
		return p
	}
	if s := d.Signature(); s != nil {
		p.Signature, p.Unconfirmed = s.ID, s.Unconfirmed
	}
	for i, f := range d.Report.Findings {
		s := newSymptom(f, d.Report.Findings[:i])
		s.LastGood = d.Report.LastGood[f.ProviderName()]
		p.Symptoms = append(p.Symptoms, s)
	}
	// Terraform prints errors in no stable order, so keep causes before effects.
	slices.SortStableFunc(p.Symptoms, func(a, b Symptom) int {
		return strings.Compare(strconv.FormatBool(a.FollowOn), strconv.FormatBool(b.FollowOn))
	})
	p.Symptoms = p.Symptoms[:min(len(p.Symptoms), maxSymptoms)]
	d.date(&p)
	return p
}

// newSymptom returns that of a finding, which may follow from an earlier one in its report.
func newSymptom(f report.Finding, earlier []report.Finding) Symptom {
	sharesOldValue := func(cause report.Finding) bool { return sharesValue(cause.Was, f.Was) }
	s := Symptom{
		Class: f.Class, Family: report.Family(f.ProviderName()), Version: f.Versions.Providers[f.ProviderName()].Version,
		Resource: f.ResourceType, Attribute: f.Attribute, Address: addressDigest(f), AddedAt: f.AddedAt,
		Violation: f.Violation, Relation: f.Relation, Direction: direction(f), Key: digest(f.Key), PlannedUnknown: f.Was.HasUnknown(),
		CutShort: f.CutShort, FollowOn: f.FollowOn || f.Relation == "" && slices.ContainsFunc(earlier, sharesOldValue),
	}
	if s.hasFingerprint() {
		s.Cause, s.GoType, s.OnDataSource, s.Foreign = digest(f.Cause), f.GoType, f.IsOnDataSource(), f.Foreign
	}
	if f.Crash != nil {
		s.Site = newSite(f)
	}
	if f.Now.Kind == value.String {
		s.Now = digest(f.Now.Text)
	}
	return s
}

// date works out when each error was added. A comment has a time of its own. An edit of the
// body has none, so its time is kept from one profile to the next.
func (d *Decision) date(p *Profile) {
	before, known := d.Issue.Before, d.Issue.Before.shown()
	added := func(commentAt time.Time) time.Time {
		// With no edit, it is a new parser or catalog that finds the error in the same text.
		return slices.MaxFunc([]time.Time{commentAt, cmp.Or(d.Issue.EditedAt, before.AddedAt)}, time.Time.Compare).UTC()
	}
	for i := range p.Symptoms {
		s := &p.Symptoms[i]
		if j := slices.IndexFunc(known, s.continues); j >= 0 {
			s.AddedAt = known[j].AddedAt
		} else {
			s.AddedAt = added(s.AddedAt)
		}
	}
	switch {
	case len(p.Symptoms) > 0:
		p.AddedAt = slices.MinFunc(p.Symptoms, func(a, b Symptom) int { return a.AddedAt.Compare(b.AddedAt) }).AddedAt
	case before.IsReport():
		p.AddedAt = before.AddedAt
	default:
		p.AddedAt = added(d.Match.addedAt)
	}
}

// shown returns the errors that the issue shows or, if it shows none, those that it last did.
func (p Profile) shown() []Symptom {
	if p.IsReport() {
		return p.Symptoms
	}
	return p.Removed
}

// continues reports whether s is an error that the issue showed before, if only in part.
// An author who completes a clipped paste has not reported a new error.
func (s *Symptom) continues(before Symptom) bool {
	return s.Site.Function == before.Site.Function && (s.Resource == before.Resource || s.Resource == "" || before.Resource == "") &&
		(s.Attribute == before.Attribute || s.CutShort || before.CutShort)
}

func direction(f report.Finding) string {
	if f.Violation == report.ActionChanged {
		return f.FromTo
	}
	return [...]string{"shrank", "", "grew"}[f.Growth()+1]
}

// addressDigest is empty for addresses that many people would choose.
func addressDigest(f report.Finding) string {
	const telling = 16 // characters of the reporter's own choosing
	if f.ResourceType == "" || len(f.Address)-len(f.ResourceType) < telling {
		return ""
	}
	return digest(f.Address)
}

func digest(text string) string {
	if text == "" {
		return ""
	}
	h := fnv.New64a()
	h.Write([]byte(text))
	return strconv.FormatUint(h.Sum64(), 36)
}

// CandidatesPerKey is how many of the latest earlier issues an index returns
// for each key, besides the very first. It keeps the work for one issue the
// same however large its cluster grows.
const CandidatesPerKey = 20

// Keys returns the terms under which an index files this issue, and by which
// it finds the earlier issues worth comparing it with.
func (d *Decision) Keys() []string {
	var keys []string
	p := d.Profile()
	add := func(parts ...string) {
		key := strings.Join(parts, "|")
		keys = append(keys, strings.ToValidUTF8(key[:min(len(key), 300)], ""))
	}
	if len(p.Symptoms) > 0 {
		// A report shares a key with each issue that it names.
		add("issue", strconv.Itoa(d.Issue.Number))
		for number := range d.Report.References {
			add("issue", strconv.Itoa(number))
		}
	}
	if p.Signature != "" {
		add("signature", p.Signature)
		add("signature", p.Signature, string(d.matched))
	}
	for _, s := range p.Symptoms {
		if d.matched == None {
			add("resource", s.Resource)
			continue
		}
		if s.hasFingerprint() {
			for _, parts := range s.fingerprintKeys() {
				add(parts...)
			}
			continue
		}
		if s.Resource != "" {
			add("exact", s.Resource, s.Attribute, string(s.Violation))
		}
		if s.FollowOn {
			continue
		}
		if s.Resource != "" {
			add("resource", s.Resource)
			add("service", service(s.Resource), string(s.Class), string(s.Violation))
		}
		if s.Attribute != "" {
			add("attribute", s.Family, leaf(s.Attribute))
		}
		add("violation", s.Family, string(s.Class), string(s.Violation), string(s.Relation))
		if s.Class == report.InvalidPlan {
			add("class", s.Family, string(s.Class))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// service returns the provider and the first word of a resource type.
func service(resourceType string) string {
	provider, rest, _ := strings.Cut(resourceType, "_")
	word, _, _ := strings.Cut(rest, "_")
	return resourceType[:min(len(provider)+1+len(word), len(resourceType))]
}

func top(attribute string) string {
	name, _, _ := strings.Cut(attribute, ".")
	return name
}

func leaf(attribute string) string { return attribute[strings.LastIndexByte(attribute, '.')+1:] }
