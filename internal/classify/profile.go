package classify

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Profile is what later issues are compared with. It is stored as JSON, so
// its field names are part of the database's format.
type Profile struct {
	Verdict   Verdict   `json:"verdict"`
	Signature string    `json:"signature,omitempty"`
	CLI       string    `json:"cli,omitempty"`
	Symptoms  []Symptom `json:"symptoms,omitempty"`
	Words     []string  `json:"words,omitempty"`
}

// A Symptom is a diagnostic without the reporter's names and values.
type Symptom struct {
	Class     report.Class     `json:"class"`
	Family    string           `json:"family"`
	Version   string           `json:"version,omitempty"`
	Resource  string           `json:"resource"`
	Attribute string           `json:"attribute"`
	Violation report.Violation `json:"violation"`
	Relation  value.Relation   `json:"relation,omitempty"`
	// Direction is which way an action or a collection's size changed.
	Direction string `json:"direction,omitempty"`
	// Key is a digest of the diagnostic's map key.
	Key string `json:"key,omitempty"`
	// Address is a digest of an address that is unlikely to repeat by chance.
	Address        string `json:"address,omitempty"`
	PlannedUnknown bool   `json:"planned_unknown,omitempty"`
	CutShort       bool   `json:"cut_short,omitempty"`
	// FollowOn is set when another symptom of the report accounts for this one.
	FollowOn bool `json:"follow_on,omitempty"`
}

// maxSymptoms bounds the work of comparing two reports.
const maxSymptoms = 16

// Profile returns the profile, which is empty for the verdict None.
func (d *Decision) Profile() Profile {
	if d.profile == nil {
		d.profile = new(d.newProfile())
	}
	return *d.profile
}

func (d *Decision) newProfile() Profile {
	p := Profile{Verdict: d.Verdict}
	if d.Verdict == None {
		return p
	}
	p.CLI, p.Words = d.Report.Versions.CLI.Version, d.Report.Words()
	if s := d.Signature(); s != nil {
		p.Signature = s.ID
	}
	diagnostics := d.Report.Diagnostics
	for i, diag := range diagnostics {
		s := Symptom{
			Class: diag.Class, Family: report.Family(diag.ProviderName()),
			Version:  diag.Versions.Providers[diag.ProviderName()].Version,
			Resource: diag.ResourceType, Attribute: diag.Attribute, Violation: diag.Violation, Relation: diag.Relation,
			Address: addressDigest(diag), PlannedUnknown: diag.Was.HasUnknown(), CutShort: diag.CutShort,
			Direction: direction(diag), Key: digest(diag.Key),
		}
		s.FollowOn = diag.FollowOn || diag.Relation == "" && slices.ContainsFunc(diagnostics[:i], func(cause report.Diagnostic) bool {
			return sharesValue(cause.Was, diag.Was)
		})
		p.Symptoms = append(p.Symptoms, s)
	}
	// Terraform prints errors in no stable order, so keep causes before effects.
	slices.SortStableFunc(p.Symptoms, func(a, b Symptom) int {
		return strings.Compare(strconv.FormatBool(a.FollowOn), strconv.FormatBool(b.FollowOn))
	})
	p.Symptoms = p.Symptoms[:min(len(p.Symptoms), maxSymptoms)]
	return p
}

func direction(d report.Diagnostic) string {
	if d.Violation == report.ActionChanged {
		return d.Change
	}
	return [...]string{"shrank", "", "grew"}[d.Growth()+1]
}

// addressDigest is empty for addresses that many people would choose.
func addressDigest(d report.Diagnostic) string {
	const telling = 16 // characters of the reporter's own choosing
	if d.ResourceType == "" || len(d.Address)-len(d.ResourceType) < telling {
		return ""
	}
	return digest(d.Address)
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
func (p Profile) Keys() []string {
	var keys []string
	add := func(parts ...string) {
		key := strings.Join(parts, "|")
		keys = append(keys, strings.ToValidUTF8(key[:min(len(key), 300)], ""))
	}
	if p.Signature != "" {
		add("signature", p.Signature, string(p.Verdict))
	}
	for _, s := range p.Symptoms {
		if s.Resource != "" {
			add("exact", s.exact())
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

func (s Symptom) exact() string { return s.Resource + "|" + s.Attribute + "|" + string(s.Violation) }

// service returns the provider and the first word of a resource type.
func service(resourceType string) string {
	words := strings.SplitN(resourceType, "_", 3)
	return strings.Join(words[:min(len(words), 2)], "_")
}

func leaf(attribute string) string { return attribute[strings.LastIndexByte(attribute, '.')+1:] }
