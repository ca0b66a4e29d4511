package report

import (
	"slices"
	"strings"
)

// A context is the words on each side of a number.
type context struct {
	before, after []string
	last          bool // no other number follows on the line
	quoted        bool
	// inFileName is set in a log's "terraform-provider-acme_v1.2.3".
	inFileName bool
}

var spellings = strings.NewReplacer("->", " -> ", "→", " -> ", "=>", " -> ", "(s)", "s", "-version", " version")

// splitWords returns the words of text in lower case, and the punctuation
// that separates clauses as words of its own.
func splitWords(text string) []string {
	text = spellings.Replace(strings.ToLower(text))
	words := make([]string, 0, len(text)/4)
	for i := 0; i < len(text); {
		end := i
		for end < len(text) && (isWordByte(text[end]) || strings.IndexByte("./-'", text[end]) >= 0 ||
			strings.HasPrefix(text[end:], "://")) {
			end++
		}
		word := text[i:end]
		switch {
		case strings.HasPrefix(text[i:], "->"):
			words, end = append(words, "->"), i+2
		case word == "":
			if strings.IndexByte(",;=&!?", text[i]) >= 0 {
				words = append(words, text[i:i+1])
			}
			end++
		default:
			if bare := strings.Trim(word, "./-_'"); bare != "" {
				words = append(words, bare)
			}
			if strings.HasSuffix(word, ".") {
				words = append(words, ".")
			}
		}
		i = end
	}
	return words
}

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var (
	// fillers stand between a subject and its version without changing either.
	fillers = wordSet(`= version versions ver v is was are am of the my our a its newest latest current currently
		new now release core plugin number installed selected matching locked pinned set used`)
	// prepositions lead to a version, but what precedes one may be a verb.
	prepositions = wordSet(`on in at to with using use running since from under`)
	// movements are the verbs between a subject and the version it moved to.
	movements = wordSet(`went moved upgraded updated bumped upgrade update`)
	// upgrades are the stems of the verbs that take a thing to another version.
	upgrades = wordSet(`upgrad updat bump migrat`)
	// foreignWords are things that have versions of their own.
	foreignWords = wordSet(`module modules chart charts cluster engine server image api sdk framework runtime client
		operator agent addon add-on library package app application terragrunt atlantis cdktf pulumi go python node`)
	// products share their name with their provider, and not its numbers.
	products = wordSet(`kubernetes helm vault consul nomad boundary docker gitlab github grafana keycloak postgresql mysql
		mongodb elasticsearch opensearch kafka rabbitmq rancher proxmox incus lxd vsphere openstack airflow argocd flux
		harbor netbox artifactory nexus talos unifi clickhouse time local null external http template archive tls`)
	sentenceEnds = wordSet(`. ; ! ?`)
)

// subjectOf returns what a number is the version of, by the words on its line.
// It is direct if the line holds nothing else before the number.
func (n names) subjectOf(c context) (about subject, direct bool) {
	if about = n.subjectAfter(c.after); about.kind != unsaid {
		return about, false
	}
	crossed := false
	for i, word := range slices.Backward(c.before) {
		if fillers[word] || prepositions[word] || crossed && movements[word] {
			crossed = crossed || prepositions[word]
			continue
		}
		if sentenceEnds[word] || isNumber(word) || word == "," || word == "and" || word == "&" {
			break
		}
		about = n.subjectNamed(c.before[:i+1], !crossed)
		// An unknown name is the subject if the number follows it, or if it is
		// what was upgraded.
		name := !commonWords[stem(word)] && !failsWords[word] && !worksWords[word] && len(word) > 2
		upgraded := slices.ContainsFunc(c.before[max(i-3, 0):i], func(w string) bool { return upgrades[stem(w)] })
		if about.kind == unsaid && (name && (!crossed || upgraded) || c.nearForeign()) {
			about.kind = foreign
		}
		if about.kind == unsaid && n.providerFollows(c) {
			about.kind = provider
		}
		return about, !crossed && i <= 2
	}
	if n.providerFollows(c) {
		return subject{kind: provider}, false
	}
	if c.nearForeign() {
		about.kind = foreign
	}
	return about, false
}

// providerFollows reports whether the number is that in "the 0.7.0 provider" or in
// "the 0.7.0 acme provider".
func (n names) providerFollows(c context) bool {
	after := c.after
	if len(after) > 0 && after[0] == n.subject {
		after = after[1:]
	}
	return len(after) > 0 && after[0] == "provider" && !slices.ContainsFunc(after[1:min(3, len(after))], func(word string) bool {
		return isNumber(word) || word == "produced" || word == "returned" // That starts an error's name.
	})
}

// subjectAfter reads the subject in "1.2.3 of the google provider" and in
// "1.8.0 (OpenTofu)".
func (n names) subjectAfter(after []string) subject {
	if len(after) == 1 && (after[0] == "opentofu" || after[0] == "tofu") {
		return subject{kind: openTofuCLI}
	}
	if len(after) == 0 || after[0] != "of" {
		return subject{}
	}
	var about subject
	for i := 1; i < min(len(after), 6) && !sentenceEnds[after[i]] && after[i] != ","; i++ {
		named := n.subjectNamed(after[:i+1], true)
		if named.kind != unsaid {
			about = named
		} else if about.kind != unsaid {
			break
		}
	}
	if about.kind == unsaid {
		about.kind = foreign
	}
	return about
}

// subjectNamed returns the subject that the last of words names. A provider's
// bare name counts only if it is adjacent to the number.
func (n names) subjectNamed(words []string, adjacent bool) subject {
	word, previous := words[len(words)-1], ""
	if len(words) > 1 {
		previous = words[len(words)-2]
	}
	name := word[strings.LastIndexByte(word, '/')+1:]
	afterProvider := previous == "provider" || previous == "providers"

	switch {
	case strings.Contains(word, "://") || foreignWords[word]:
		return subject{kind: foreign}
	case slices.Contains([]string{"terraform", "tf", "terraform_version", "terraform-cli", "required_version"}, name),
		word == "terraform/opentofu", word == "terraform/tofu":
		return subject{kind: terraformCLI}
	case name == "opentofu" || name == "tofu":
		return subject{kind: openTofuCLI}
	case word == "cli" && len(words) > 1:
		if cli := n.subjectNamed(words[:len(words)-1], false); cli.kind == terraformCLI || cli.kind == openTofuCLI {
			return cli
		}
		return subject{kind: foreign}
	case word == "provider" || word == "providers" || word == "terraform-provider":
		if previous = lastSegment(previous); n.providers[previous] {
			return subject{kind: provider, name: previous}
		}
		return subject{kind: provider}
	case strings.Contains(name, binaryPrefix):
		_, name, _ = strings.Cut(name, binaryPrefix)
		return subject{kind: provider, name: name}
	case strings.HasPrefix(word, "provider."):
		return subject{kind: provider, name: lastSegment(strings.TrimPrefix(word, "provider."))}
	case name != word:
		return n.subjectSourced(word, afterProvider || initWords[previous] || slices.Contains(words, "plugin"))
	case strings.HasSuffix(word, "-provider") && n.providers[strings.TrimSuffix(word, "-provider")]:
		return subject{kind: provider, name: strings.TrimSuffix(word, "-provider")}
	case afterProvider && (n.providers[word] || slices.Contains(words, "downloading")):
		return subject{kind: provider, name: word}
	case adjacent && n.providers[word] && !products[word]:
		return subject{kind: provider, name: word, bare: true}
	}
	return subject{}
}

// binaryPrefix starts the name of a provider's program and of its repository.
const binaryPrefix = "terraform-provider-"

// initWords begin the lines in which "init" names a provider.
var initWords = wordSet(`installing installed previously-installed using used cached finding provider`)

// subjectSourced tells a provider's [HOST/]NAMESPACE/NAME from the addresses of
// modules and Go packages.
func (n names) subjectSourced(source string, vouched bool) subject {
	parts := strings.Split(source, "/")
	if i := slices.IndexFunc(parts, func(part string) bool { return strings.HasPrefix(part, "registry.") }); i >= 0 {
		parts, vouched = parts[i:], true
	}
	name := parts[len(parts)-1]
	hosted := strings.Contains(parts[0], ".")
	if foreignWords[name] || strings.Contains(name, "terraform") {
		return subject{kind: foreign}
	}
	if hosted && len(parts) == 3 && parts[0] != "github.com" || !hosted && len(parts) == 2 {
		if vouched || n.providers[name] || parts[0] == "hashicorp" {
			return subject{kind: provider, name: name}
		}
	}
	return subject{kind: foreign}
}

// fieldSubject returns what a heading or a label asks for.
func (n names) fieldSubject(words []string) subject {
	asksVersion := slices.Contains(words, "version") || slices.Contains(words, "versions")
	if !asksVersion && len(words) != 1 && (len(words) > 3 || !slices.Contains(words, "provider")) {
		return subject{}
	}
	var cli, named subject
	for i := range words {
		switch s := n.subjectNamed(words[:i+1], true); s.kind {
		case terraformCLI, openTofuCLI:
			// In "Terraform AWS Provider", Terraform is only an adjective.
			next := words[i+1 : min(i+3, len(words))]
			at := slices.Index(next, "provider")
			// A heading that names both tools does not say that it is OpenTofu.
			if cli.kind != terraformCLI && (at < 0 || at == 1 && slices.Contains([]string{",", "&", "and", "version", "cli", "core"}, next[0])) {
				cli = s
			}
		case provider:
			s.bare = s.bare && (named.kind == unsaid || named.bare)
			named = s
		default:
		}
	}
	if Family(named.name) == Family(n.subject) {
		named.name = "" // A form's heading does not tell google from google-beta.
	}
	switch {
	case cli.kind != unsaid && named.kind != unsaid, asksVersion && len(words) == 1:
		return subject{kind: eitherOne}
	case cli.kind != unsaid:
		return cli
	case named.kind != unsaid:
		return named
	case asksVersion && (len(words) == 2 && !commonWords[stem(words[0])] && words[0] != "affected" || slices.ContainsFunc(words, func(w string) bool { return foreignWords[w] })):
		return subject{kind: foreign}
	case asksVersion && len(words) <= 3:
		return subject{kind: eitherOne}
	}
	return subject{}
}

// sentence returns the words of the number's own sentence that precede it.
func (c context) sentence() []string {
	for i, word := range slices.Backward(c.before) {
		if sentenceEnds[word] {
			return c.before[i+1:]
		}
	}
	return c.before
}

func (c context) nearForeign() bool {
	return slices.ContainsFunc(c.sentence(), func(word string) bool { return foreignWords[word] || word == "cli" })
}

// current reports whether the reporter says that this is the version in use.
func (c context) current() bool {
	clause := " " + strings.Join(c.clauseBefore(), " ") + " "
	return slices.ContainsFunc([]string{" i am ", " i'm ", " we are ", " we're ", " i use ", " we use ", " i run ", " we run ", " now ", " currently ", " still "},
		func(sign string) bool { return strings.Contains(clause, sign) })
}

// introduced reports whether prose leads up to the number as it does to a
// version, and not as a configuration does to a value.
func (c context) introduced() bool {
	words := c.sentence()
	return !c.quoted && !slices.Contains(words, "=") && len(words) > 0 &&
		(prepositions[words[len(words)-1]] || words[len(words)-1] == "version")
}
