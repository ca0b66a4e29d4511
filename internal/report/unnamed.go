package report

import (
	"slices"
	"strconv"
	"strings"
)

// This file settles whose a version is when its own sentence and field leave that open.

// products have a provider of the same name, and numbers of their own.
var products = wordSet(`kubernetes helm vault consul nomad boundary docker gitlab github grafana keycloak postgresql mysql
	mongodb elasticsearch opensearch kafka rabbitmq rancher proxmox incus lxd vsphere openstack airflow argocd flux
	harbor netbox artifactory nexus talos unifi clickhouse time local null external http template archive tls`)

// A series is the first two parts of a version.
type series struct{ major, minor int }

func seriesOf(text string) series {
	major, rest, _ := strings.Cut(strings.TrimLeft(text, "<>=~! "), ".")
	var s series
	s.major, _ = strconv.Atoi(major) // What is no number counts as 0.
	s.minor, _ = strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
	return s
}

// mayBeCLI reports whether Terraform has used a series since it has had these errors, or soon will.
func (s series) mayBeCLI() bool {
	return s.major == 0 && 12 <= s.minor && s.minor <= 15 || s.major == 1 && s.minor < 20
}

func (s series) sameMajor(t series) bool { return s.major == t.major }
func (s series) nextMajor(t series) bool { return max(s.major-t.major, t.major-s.major) <= 1 }
func (s series) nextMinor(t series) bool {
	return s.major == t.major && max(s.minor-t.minor, t.minor-s.minor) <= 1
}

// namedVersions are those whose owner a report names. They tell whose the rest may be.
type namedVersions struct {
	subject, cli, others []series
	// hasProviderWord is set if one of the subject's is said to be the provider's.
	hasProviderWord bool
}

func (v *namedVersions) add(claims []claim, n names) {
	for _, c := range claims {
		list := &v.others
		switch {
		case c.owner.kind == unnamed, c.owner.kind == cliOrProvider, !isExact(c.text):
			continue
		case c.owner.isCLI():
			list = &v.cli
		case c.owner.kind == provider && (c.owner.name == "" || Family(c.owner.name) == Family(n.subject)):
			list, v.hasProviderWord = &v.subject, true
		case c.owner.name == n.subject && v.meansProvider(c):
			list = &v.subject
		}
		if len(*list) < maxClaims {
			*list = append(*list, seriesOf(c.text))
		}
	}
}

// meansProvider reports whether a provider's name alone means the provider. "aws" always
// does. Another name does beside the CLI's version, as in a list of the two.
func (v *namedVersions) meansProvider(c claim) bool {
	isListed := len(v.cli) > 0 && !v.hasProviderWord
	return !products[c.owner.name] && (isListed || slices.Contains(commonProviders, c.owner.name))
}

// ownerOf settles whose a version is, where its own sentence or field leaves that open.
func (v *namedVersions) ownerOf(c claim, n names) owner {
	subject := owner{provider, n.subject}
	switch o := c.owner; {
	// A form's heading does not tell google from google-beta.
	case o.kind == provider && (o.name == "" || o.name == Family(n.subject) && c.rule == fieldRule):
		return subject
	case o.kind == product && v.meansProvider(c):
		return owner{provider, o.name}
	case o.kind == cliOrProvider && c.outcome == runs && seriesOf(c.text).mayBeCLI():
		return owner{kind: terraformCLI}
	case (o.kind == cliOrProvider || o.kind == unnamed) && v.isSubjects(c):
		return subject
	}
	return c.owner
}

// isSubjects reports whether a version with no name beside it can only be the provider's.
func (v *namedVersions) isSubjects(c claim) bool {
	s := seriesOf(c.text)
	mayBeCLI := s.mayBeCLI() && (c.partner == "" || seriesOf(c.partner).mayBeCLI())
	switch {
	case c.rank != fromField && isExact(c.text) && !isFull(c.text): // "2.5" may be minutes.
		return false
	case mayBeCLI && c.rule == replyRule:
		return len(v.cli) > 0 && !slices.Contains(v.cli, s)
	case mayBeCLI:
		return slices.ContainsFunc(v.subject, s.nextMinor) && !slices.ContainsFunc(v.cli, s.nextMinor)
	case slices.ContainsFunc(v.subject, s.sameMajor):
		return true
	case slices.ContainsFunc(v.others, s.sameMajor):
		return false
	case len(v.subject) > 0:
		return slices.ContainsFunc(v.subject, s.nextMajor)
	}
	return s.major < 10 // Many products get further, and few providers.
}

// mayBeSubjects reports whether a version that is left without an owner may yet be the
// provider's. It is not read, and casts doubt on lower ones.
func (v *namedVersions) mayBeSubjects(c claim) bool {
	s := seriesOf(c.text)
	switch c.owner.kind {
	case unnamed:
		return isFull(c.text) && !slices.ContainsFunc(v.cli, s.nextMinor)
	case somethingElse: // The unknown word before it may be no name.
		return c.outcome == unread && slices.ContainsFunc(v.subject, s.sameMajor)
	default:
		return false
	}
}
