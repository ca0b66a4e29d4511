package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// names is what a report as a whole tells about the providers and resource
// types that its parts refer to loosely.
type names struct {
	// subject is the provider that "the provider" means.
	subject string
	// providers are the names that are known to be providers here.
	providers map[string]bool
	// openTofu is set when the output is OpenTofu's, whatever a form calls it.
	openTofu bool
	// resourceType is the type that the report is about, if it is about one.
	resourceType string
}

// commonProviders turn up in reports about any other provider.
var commonProviders = strings.Fields(`aws awscc azurerm azuread azapi google google-beta kubernetes helm
	archive cloudinit external http local null random template time tls`)

func newNames(repo string, parts []*part, config Config) names {
	n := names{providers: map[string]bool{}}
	n.subject = ProviderOf(repo)

	var blamed []string
	sawTofu, sawTerraform := false, false
	for _, p := range parts {
		for _, f := range p.found.findings {
			if name := cmp.Or(f.Provider, n.providerOf(f.ResourceType)); name != "" && !n.providers[name] {
				n.providers[name] = true
				blamed = append(blamed, name)
			}
		}
		sawTofu = sawTofu || strings.Contains(p.text, "registry.opentofu.org") || strings.Contains(p.text, "tofu version")
		sawTerraform = sawTerraform || strings.Contains(p.text, `"registry.terraform.io`)
	}
	n.openTofu = sawTofu && !sawTerraform

	title, body := parts[0].text, parts[1].text
	switch {
	case len(blamed) == 1 && (n.subject == "" || Family(blamed[0]) == Family(n.subject)):
		n.subject = blamed[0]
	case n.subject == "" && len(blamed) == 0:
		if m := resourceAddress.FindStringSubmatch(head(title+" "+body, maxProse)); m != nil {
			n.subject = Family(m[1])
		}
	}
	for _, name := range slices.Concat(commonProviders, config.providers(), []string{n.subject, Family(n.subject)}) {
		n.providers[name] = name != ""
	}
	for _, text := range []string{title, affectedResources(parts[1].lines), head(body, maxProse)} {
		if types := ResourceTypes(text, Family(n.subject)); len(types) > 0 {
			if len(types) == 1 {
				n.resourceType = types[0]
			}
			break
		}
	}
	return n
}

// affectedResources returns the text of the field in which issue forms ask
// which resource the report is about.
func affectedResources(lines []string) string {
	start := slices.IndexFunc(lines, func(line string) bool {
		return len(line) < 80 && strings.Contains(line, "ffected") && strings.Contains(strings.ToLower(line), "resource")
	})
	if start < 0 {
		return ""
	}
	field := lines[start:min(start+10, len(lines))]
	if end := slices.IndexFunc(field[1:], isHeading); end >= 0 {
		field = field[:end+1]
	}
	return head(strings.Join(field, " "), maxProse)
}

// maxProse is how much of a body is searched for what it is about. It is the
// most that GitHub accepts; the rest of a longer log adds nothing.
const maxProse = 256 << 10

var resourceAddress = regexp.MustCompile(`(?:^|[ ."])([a-z][a-z0-9]+(?:_[a-z0-9]+)+)(?:\.[\w-]+[:,]|" ")`)

// complete fills in what a clipped error leaves out and the rest of the
// report makes plain.
func (n names) complete(f Finding) Finding {
	if f.Crash != nil {
		f.Provider = cmp.Or(f.Provider, n.subject)
		return f
	}
	if f.ResourceType == "" && (f.Provider == "" || Family(f.Provider) == Family(n.resourceType)) {
		f.ResourceType = n.resourceType
	}
	if f.Provider == "" && f.Class != InvalidResult {
		f.Provider = cmp.Or(n.providerOf(f.ResourceType), n.subject)
	}
	return f
}

// providerOf returns the provider of a resource type. In google-beta's tracker, that of google_project is google-beta.
func (n names) providerOf(resourceType string) string {
	if Family(resourceType) == Family(n.subject) {
		return n.subject
	}
	return Family(resourceType)
}

// ResourceTypes returns the distinct resource types of a provider family that
// text names, in order of appearance.
func ResourceTypes(text, family string) (types []string) {
	parts := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	seen, prefix := map[string]bool{}, family+"_"
	for family != "" {
		// Only the words that have the prefix somewhere in them are looked at.
		at := strings.Index(text, prefix)
		if at < 0 {
			break
		}
		start := len(strings.TrimRightFunc(text[:at], func(r rune) bool { return !parts(r) }))
		rest := strings.TrimLeftFunc(text[at+1:], func(r rune) bool { return !parts(r) })
		word := strings.Trim(text[start:len(text)-len(rest)], "_")
		text = rest
		if strings.HasPrefix(word, prefix) && word == strings.ToLower(word) && isResourceType(word) && !seen[word] {
			seen[word] = true
			types = append(types, word)
		}
	}
	return types
}

func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }

// ProviderOf returns "acme" for the repository OWNER/terraform-provider-acme, and "" for one that is no provider's.
func ProviderOf(repo string) string {
	_, name, _ := strings.Cut(strings.ToLower(repo), "/"+binaryPrefix)
	return name
}
