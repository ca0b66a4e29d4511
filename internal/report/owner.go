package report

import (
	"slices"
	"strings"
)

// This file finds the name that goes with a version in a sentence.

// An owner is what a version is the version of.
type owner struct {
	kind ownerKind
	name string // of a provider; empty for "the provider"
}

type ownerKind uint8

const (
	unnamed ownerKind = iota
	terraformCLI
	openTofuCLI
	provider
	product       // "Acme 3.4.2" may be the provider, or the product that it manages
	cliOrProvider // a field asks for both
	somethingElse // a module, a chart, a server, or any word that is not known
)

func (o owner) isCLI() bool { return o.kind == terraformCLI || o.kind == openTofuCLI }

func cliNamed(name string) owner {
	if strings.Contains(name, "tofu") && !strings.Contains(name, "terraform") {
		return owner{kind: openTofuCLI}
	}
	return owner{kind: terraformCLI}
}

// binaryPrefix starts the name of a provider's program and of its repository.
const binaryPrefix = "terraform-provider-"

// withName returns a word with the class and the owner that it has as a name, if it is one.
func (n names) withName(t token) token {
	word, name := t.text, lastSegment(t.text)
	isSource := name != word && !strings.Contains(word, "terraform-") && !strings.Contains(name, "terraform") && strings.Count(strings.TrimPrefix(word, "registry."), "/") <= 2
	switch {
	case t.class == toolName:
		t.owner = cliNamed(word)
	case strings.Contains(word, "://"):
	case strings.HasPrefix(word, "provider."):
		t.class, t.owner = providerName, owner{provider, strings.TrimPrefix(name, "provider.")}
	case t.class == providerName:
		t.owner.kind = provider
	case strings.HasPrefix(name, binaryPrefix):
		t.class, t.owner = providerName, owner{provider, strings.TrimPrefix(name, binaryPrefix)}
	case isSource && (n.providers[name] || strings.HasPrefix(word, "registry.") || strings.HasPrefix(word, "hashicorp/")):
		t.class, t.owner = providerName, owner{provider, name}
	case n.providers[word]:
		t.class, t.owner = productName, owner{product, word}
	case n.providers[strings.TrimSuffix(word, "-provider")]:
		t.class, t.owner = providerName, owner{provider, strings.TrimSuffix(word, "-provider")}
	}
	return t
}

// joinNames makes one token of "Terraform Acme provider" and of "provider acme".
func (n names) joinNames(s sentence) sentence {
	joined := s[:0]
	for _, t := range s {
		for len(joined) > 0 {
			before := joined[len(joined)-1]
			// The provider's name may be spelled as several words: "Azure AD provider".
			spellsName := before.class == unknownWord && len(before.text) > 1 && (strings.Contains(n.subject, before.text) || before.text == "cloud")
			qualifies := t.class == providerName && (before.class == toolName || before.class == productName || before.class == providerName || spellsName)
			if !qualifies && (t.class != productName || before.class != providerName) {
				break
			}
			t.class, t.owner = providerName, owner{provider, max(t.owner.name, before.owner.name)}
			joined = joined[:len(joined)-1]
		}
		joined = append(joined, t)
	}
	return joined
}

// attachOwners moves each name into the version that it belongs to, and drops the fillers.
func attachOwners(s sentence) sentence {
	s = slices.DeleteFunc(attachNamesAfter(s), func(t token) bool { return t.class == filler || t.class == "of" })
	attached := s[:0]
	for _, t := range s {
		if t.class == numbers && t.mentions[0].owner.kind == unnamed {
			attached, t.mentions[0].owner = takeNameBefore(attached)
		}
		if t.class == numbers {
			attached = trimLeadIn(attached)
		}
		attached = append(attached, t)
	}
	return attached
}

// trimLeadIn drops the colon of "Broken: 2.0.0" and the adjective of "with the latest 2.0.0".
// "The latest is 2.0.0" keeps its word, since it does not say that the version is in use.
func trimLeadIn(s sentence) sentence {
	last := len(s) - 1
	before := s.at(last - 1)
	if s.at(last) == colon && before != numbers && before != unknownWord && before != "upgrade" {
		last--
	}
	if s.at(last) == latestWord && (s[last].text == "new" || !endsClause(s.at(last-1))) {
		last--
	}
	return s[:last+1]
}

// attachNamesAfter reads "1.2.3 of the provider", "the 1.2.3 provider" and "1.8.0 (OpenTofu)".
func attachNamesAfter(s sentence) sentence {
	for i := range s {
		if s[i].class != numbers || s.at(i-1) == toolName || s.at(i-1) == providerName {
			continue
		}
		name := i + 1
		if s.at(name) == "of" || s.at(name) == colon {
			name += 1 + slices.IndexFunc(s[name+1:], func(t token) bool { return t.class != filler })
		}
		next := name + 1
		if s.at(name) == toolName || s.at(name) == providerName {
			next += slices.IndexFunc(s[next:], func(t token) bool { return t.class != filler && t.class != colon })
		}
		switch {
		case s.at(next) == numbers:
		case s.at(name) == providerName && (s.at(i+1) != colon || s.at(next) == stop), s.at(name) == toolName && (s.at(i+1) == "of" || s.at(next) == stop):
			s[i].mentions[0].owner = s[name].owner
			s[name] = token{class: filler}
		case s.at(i+1) == "of" || s.at(name) == otherName:
			s[i].mentions[0].owner.kind = somethingElse
		}
	}
	return s
}

// takeNameBefore returns the owner of the version that comes after s, and s without its name.
// The name is next to the version, or is what moved: "the provider went from".
func takeNameBefore(s sentence) (sentence, owner) {
	moved := false
	for i, t := range slices.Backward(s) {
		isName := t.class == toolName || t.class == providerName || t.class == productName
		switch {
		case t.class == colon, t.class == latestWord:
		case t.class == "to", t.class == "from", t.class == "upgrade", t.class == revertWord:
			moved = true
		case isName && !moved:
			return s[:i], t.owner
		case isName:
			return slices.Delete(s, i, i+1), t.owner
		case t.class == otherName, t.class == unknownWord && !moved:
			return s, owner{kind: somethingElse}
		case t.class == numbers && moved:
			return s, t.mentions[0].owner
		default:
			return s, owner{}
		}
	}
	return s, owner{}
}

// ownersAt returns the versions of a list, each with the best owner that its sentence and
// its field can give it. A provider's highest comes first, since that is the one that counts.
func ownersAt(previous sentence, s located, at int) []mention {
	list := s.sentence[at].mentions
	list = slices.Clone(list[:min(len(list), maxClaims)])
	asked := s.field.owner
	topic := topicOf(previous, s.sentence[:at])
	for i := range list {
		m := &list[i]
		switch {
		case m.owner.kind == product && asked.kind == provider && !products[m.owner.name]:
			m.owner.kind = provider
		case m.owner.kind != unnamed:
		case i > 0 && asked.kind != cliOrProvider:
			m.owner = list[i-1].owner
		case asked.kind != provider && (topic.kind == somethingElse || topic.kind == provider && !seriesOf(m.text).mayBeCLI()):
			m.owner = topic
		default:
			m.owner = asked
		}
		if m.owner.isCLI() && isExact(m.text) && compareVersions(m.text, "2.0.0") >= 0 {
			m.owner = owner{}
		}
	}
	slices.SortStableFunc(list, func(a, b mention) int {
		if a.owner != b.owner || a.owner.kind != provider {
			return 0
		}
		return compareVersions(b.text, a.text)
	})
	return list
}

// topicOf returns what the words before a version are about, if that may not be the tracker's provider.
func topicOf(previous, lead sentence) owner {
	if lead.has(otherName, productName) || previous.has("use") && previous.has(otherName) {
		return owner{kind: somethingElse}
	}
	for i, t := range slices.Backward(lead) {
		switch {
		case t.class != providerName:
		case t.owner.name != "":
			return t.owner
		case lead.at(i-1) == unknownWord: // "the datadog provider"
			return owner{kind: somethingElse}
		}
	}
	return owner{}
}
