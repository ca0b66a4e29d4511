package report

import (
	"regexp"
	"slices"
	"strings"
)

// A rule is one way in which a report gives a version. What fits no rule is not read.
type rule struct {
	// name is shown by "bot classify".
	name  string
	place place
	rank  rank
	// pattern is a form, which is matched at the start of each clause. For output, it is
	// matched against the line, and its two groups are the owner and the version.
	pattern *regexp.Regexp
	// signs spare most lines of a log from the pattern. A line of output has one of them.
	signs []string
	// needs, if set, is a further test of the version at s[i], for a form that is loose.
	needs func(s sentence, i int) bool
	// A test checks that this rule reads each example, and none of the counter-examples.
	examples, counterExamples []string
}

// A place is where a rule applies.
type place uint8

const (
	inOutput   place = iota
	inConfig         // config.go reads these
	inField          // under a heading, or after a label, that asks for a version
	onOwnLine        // a line that is one sentence
	inReply          // a comment that is one sentence
	inStep           // a numbered step
	inSentence       // any sentence of the reporter's own
)

// The rules that other code refers to.
const (
	lockFileRule = "lock file"
	pinRule      = "required in the configuration"
	fieldRule    = "form field"
	replyRule    = "bare answer"
)

const printedVersion = `(?P<version>\d{1,4}\.\d{1,4}\.\d{1,4}(?:-(?:alpha|beta|rc|pre|preview|dev)[.-]?\d{0,8})?)`

// rules are tried in order, and the first that fits a version reads it. The forms are explained
// at [form], and sentence.go shows what they are matched against.
var rules = []rule{
	{
		name: "printed by the CLI", place: inOutput, rank: fromOutput, signs: []string{"Terraform v", "OpenTofu v"},
		pattern:         regexp.MustCompile(`(?:^\x60*|\[INFO\] +)(?P<owner>Terraform|OpenTofu) (?:v|version: )` + printedVersion + `(?: on \w+_\w+.*)?$`),
		examples:        []string{"Terraform v1.9.5\non linux_amd64", "2026-01-05T12:00:00Z [INFO]  OpenTofu version: 1.9.0"},
		counterExamples: []string{"Terraform v1.9.5 added this", "Your version of Terraform is out of date! The latest version\nis 1.9.0."},
	},
	{
		name: "the CLI's JSON", place: inOutput, rank: fromState, signs: []string{"terraform_version"},
		pattern:         regexp.MustCompile(`"(?P<owner>terraform)_version": ?"` + printedVersion),
		examples:        []string{`"terraform_version": "1.9.5",`},
		counterExamples: []string{`terraform_version = "1.9.5"`},
	},
	{
		name: "listed by the CLI", place: inOutput, rank: fromOutput, signs: []string{"+ provider", "provider[", "for provider", `"registry.`, "Install", "Using ", "Used "},
		pattern: regexp.MustCompile(`(?: provider[ .]|(?:^|- )(?:Installing|Installed|Using|Used) (?:previously-installed |cached )?|plugin for provider "|provider\[|^"registry\.)` +
			`(?P<owner>[\w./-]{1,160})(?: v|" (?:\(\S+\) |\()|\] |": ")` + printedVersion + `(?:$|\.\.\.|[")\x60]| \((?:signed|self-signed|unauthenticated)| from the shared| \+)`),
		examples: []string{
			"+ provider registry.terraform.io/x/acme v2.4.0", "+ provider.acme v2.4.0", "- Installed x/acme v2.4.0 (signed by HashiCorp)",
			`- Downloading plugin for provider "acme" (2.4.0)...`, `"registry.opentofu.org/x/acme": "2.4.0"`,
		},
		counterExamples: []string{`- Finding x/acme versions matching "2.4.0"...`, "Using gruntwork-io/terragrunt v0.55.1"},
	},
	{
		name: "plugin in a log", place: inOutput, rank: fromOutput, signs: []string{binaryPrefix},
		pattern:         regexp.MustCompile(binaryPrefix + `(?P<owner>[a-z\d-]{1,160})_v` + printedVersion),
		examples:        []string{"[DEBUG] provider.terraform-provider-acme_v2.4.0_x5: started"},
		counterExamples: []string{"[DEBUG] using github.com/zclconf/go-cty v1.16.3"},
	},
	{
		name: lockFileRule, place: inConfig,
		examples:        []string{"provider \"registry.terraform.io/x/acme\" {\n  version = \"2.4.0\"\n}"},
		counterExamples: []string{"module \"acme\" {\n  version = \"2.4.0\"\n}"},
	},
	{
		name: pinRule, place: inConfig,
		examples:        []string{"required_providers {\n  acme = { version = \"2.4.0\" }\n}"},
		counterExamples: []string{"We went back for now:\nrequired_providers {\n  acme = { version = \"2.3.0\" }\n}"},
	},
	{
		name: "going back cured it", place: inSentence,
		pattern: form(
			`since? GOBACK and? (SUCCESS | CURE) END`,                // pinning X fixes it
			`(SUCCESS | CURE) (since | word | to | and)? GOBACK END`, // fixed by pinning X
		),
		examples:        []string{"Downgrading the provider to 2.3.0 fixes it.", "We rolled back from 2.4.0 to 2.3.0 and the error went away.", "Workaround: pin to 2.3.0"},
		counterExamples: []string{"We downgraded to 2.3.0.", "Downgrading to 2.3.0 did not help.", "Would going back to 2.3.0 fix it?"},
	},
	{
		name: "works on", place: inSentence,
		pattern: form(
			`SUCCESS (on | use)? <works> EXCEPT? END`,                                 // it works on X
			`(ON | since? we? upgrade to)? <works> and? (SUCCESS | CURE) EXCEPT? END`, // on X it works
		),
		examples:        []string{"It is fine with 2.3.0, but not with 2.4.0.", "Provider 2.3.0 did not have this bug."},
		counterExamples: []string{"I could not make it work with provider 2.4.0", "I was working with 2.3.0.", "The plan works on 2.3.0."},
	},
	{
		name: fieldRule, place: inField, rank: fromField,
		pattern:         form(`(we? (use | try) | problem | see | fails | START we)? on? (START latest)? (upgrade? from? number to)? <runs> … END`),
		examples:        []string{"### Acme Provider Version\n\nv2.4.0", "- Provider version (e.g. 1.0.0): 2.4.0 on Linux", "| Provider | 2.4.0 |"},
		counterExamples: []string{"### Acme Provider Version\naws-cli/2.7.25", "### Module version\n2.4.0", "Old provider version: 2.3.0"},
	},
	{
		name: "name and version", place: onOwnLine, rank: fromOutput, needs: isNamed,
		pattern:         form(`START tool? <runs> (on word*)? stop`),
		examples:        []string{"Terraform 1.9.5, acme provider v2.4.0", "The provider version is 2.4.0."},
		counterExamples: []string{"The latest provider version is 2.4.0.", "Provider 2.4.0 added the flag.", "Terragrunt 0.55.1"},
	},
	{
		name: replyRule, place: inReply,
		pattern:         form(`START on? <runs> stop`),
		examples:        []string{"2.4.0", "It is v2.4.0."},
		counterExamples: []string{"2.4.0?", "Thanks for 2.4.0!"},
	},
	{
		name: "fails since an upgrade", place: inSentence,
		pattern: form(
			`(… since)? UPGRADE (((to | on) … | word was)? END (… END)? (… END)?)? FAILING`, // we moved to X and it fails
			`TROUBLE and? (since | on) UPGRADE END`,                                         // it fails since we moved to X
		),
		needs:           isNotOnSomething,
		examples:        []string{"After upgrading from 2.3.0 to 2.4.0, creating a gate fails.", "I get an error since we moved to provider 2.4.0.", "We bumped the provider to 2.4.0. Now apply fails."},
		counterExamples: []string{"We upgraded to 2.4.0.", "We upgraded the chart to 2.4.0 and it fails.", "After upgrading to 2.4.0 the error is gone."},
	},
	{
		name: "fails since", place: inSentence,
		pattern: form(
			`(since | from) <began> (on | word)? and? FAILING`,         // since X it fails
			`TROUBLE began? since <began> END`,                         // it fails since X
			`(FAILURE was? began (on | since) | we began) <began> END`, // the bug appeared in X
			`START began on <began> stop`,                              // it started with X
			`SUCCESS until (we? upgrade to)? <began> END`,              // it worked until X
		),
		needs:           notAfter("after"), // "It fails after 2.3.0" is about later ones.
		examples:        []string{"Since v2.4.0 the apply fails.", "The bug was introduced in provider 2.4.0."},
		counterExamples: []string{"This option was introduced with v2.4.0.", "The flag exists since 2.4.0, and it fails."},
	},
	{
		name: "fails on", place: inSentence,
		pattern: form(
			`FAILURE ON? <fails> (END | since | on | word? we)`,                                   // it fails on X
			`ON <fails> (on word)? (and | but)? FAILING`,                                          // on X it fails
			`(problem | latest)? <fails> was? (fails | not (works | cures) | see … problem) REST`, // X fails
			`(problem | latest)? <fails> (and FAILING | problem END)`,                             // X has the bug
		),
		examples:        []string{"It fails on 2.4.0.", "With provider 2.4.0 I get this error:", "2.4.0 breaks acme_gate", "It does not work with 2.4.0."},
		counterExamples: []string{"It does not fail on 2.4.0.", "If it fails on 2.4.0, I will say so.", "The error was addressed in 2.4.0.", "It fails on Postgres 9.6.2."},
	},
	{
		name: "only version in a complaint", place: inSentence, needs: isInComplaint,
		pattern:         form(`(NEUTRAL | was | began)* (on | since) <fails> (END | on | since | we | provider | tool | see | fails)`),
		examples:        []string{"I see an error renaming a gate with provider 2.4.0.", "Importing a gate on 2.4.0 gives an error.", "I can confirm that it is still a problem in 2.4.0, the fix did not cover it."},
		counterExamples: []string{"It fails to create a database with 8.0.1.", "It fails to read a state created with provider 2.3.0.", "The flag that fails was added in 2.3.0."},
	},
	{
		name: "in use", place: inSentence,
		pattern: form(
			`(START | FAILURE … END) (we was? use on? | we? on | use) <runs> ((on | to) …)? (stop | and we? (use | try))`, // we use X
			`we (use on? | on) <runs> ((on | to) …)? END (… END)* (FAILING | … word problem END)`,                         // we use X, and it fails
		),
		needs:           notAfter("in", "use"), // "That's in 2.4.0" may be said of a feature, and "Use 2.3.0" is advice.
		examples:        []string{"We are on 2.4.0.", "I'm using version 2.4.0 of the provider, and trying to import."},
		counterExamples: []string{"We were on 2.3.0.", "I am on 2.4.0. It works.", "I'm on 2.4.0 now and life is sweet."},
	},
	{
		name: "in use, by name", place: inSentence, needs: isNamed,
		pattern: form(
			`((START | we) use | we? was? see | fails | problem) ((NEUTRAL | number)* (use | on))? <runs> (END | on | we)`, // we get it on Linux with provider X
			`we (use | try) to? word … (use | on) <runs> END`,                                                              // we tried to import with provider X
			`START <runs> (and word? number)* stop`,                                                                        // Provider X.
			`(FAILURE | we? see) (NEUTRAL | number)* and <runs> END`,                                                       // we get it on Linux (provider X)
		),
		examples:        []string{"We tried to import a gate with the 2.4.0 provider."},
		counterExamples: []string{"I'm trying to create a database with 8.0.1."},
	},
	{
		name: "step to reproduce", place: inStep,
		pattern:         form(`((upgrade | word) (from number)? to | use | … (on | use)) <runs> END`),
		needs:           isNamed,
		examples:        []string{"1. Upgrade the provider from 2.3.0 to 2.4.0\n2. Apply"},
		counterExamples: []string{"1. Upgrade the database to 8.0.1", "3. Upgrade the provider to 2.5.0, and it works"},
	},
	{
		name: "the CLI in passing", place: inSentence, needs: hasCLI,
		pattern:         form(`(… (use | try | upgrade to) | on)? <runs> (END | on)`),
		examples:        []string{"Three workspaces, Terraform v1.9.5.", "The job runs with the stock image, using tofu 1.9.5."},
		counterExamples: []string{"We cannot move to Terraform 1.9.5.", "The state was written by Terraform 0.13.7."},
	},
	{
		name: "not run", place: inSentence,
		pattern: form(
			`we? (not | cannot) (try | use | upgrade) (to | on)? <notrun>`, // we have not tried X
			`upgrade to <notrun> doubt+ cures`,                             // moving to X may help
			`… doubt? cures on <notrun>`,                                   // it is fixed in X
		),
		examples:        []string{"I have not tried 2.5.0 yet.", "Upgrading to 2.5.0 should help."},
		counterExamples: []string{"I have tried 2.5.0."},
	},
}

func isNamed(s sentence, i int) bool { return s[i].mentions[0].owner.kind != unnamed }

// isInComplaint reports whether a sentence tells of the problem and of nothing else, up to the
// end of the version's clause. It keeps out "a database with 8.0.1" and "added in 2.3.0", in
// which the version describes what is before it.
func isInComplaint(s sentence, i int) bool {
	before := s.at(i - 2)
	describes := before == pastWord || before == "began" || before == unknownWord && !isNamed(s, i) && s[i-1].text != "on"
	stopAt := slices.IndexFunc(s, func(t token) bool { return t.class == stop })
	lead := s[:i+slices.IndexFunc(s[i:], func(t token) bool { return endsClause(t.class) })]
	complains := lead.has("fails") || lead.has("problem") && (lead.has("see") || s[stopAt].saysAgain)
	return complains && !describes && isNotOnSomething(s, i) && !lead.has("works", "cures", revertWord, doubtWord, "until", "not", "cannot")
}

// isNotOnSomething keeps out "updating to 8.0.1 on a database", which is one of its settings.
func isNotOnSomething(s sentence, i int) bool {
	if s.at(i+1) == "to" && s.at(i+2) == numbers {
		i += 2
	}
	return isNamed(s, i) || s.at(i+1) != "on"
}

// notAfter keeps out a version whose only lead is one of some words.
func notAfter(words ...string) func(sentence, int) bool {
	return func(s sentence, i int) bool { return s.at(i-2) == "we" || !slices.Contains(words, s[i-1].text) }
}

func hasCLI(s sentence, i int) bool {
	return slices.ContainsFunc(s[i].mentions, func(m mention) bool { return m.owner.isCLI() })
}

// formPhrases are what forms share. Each may use those below it.
var formPhrases = [][2]string{
	{"GOBACK", `we? (was? to)? (try to?)? upgrade? revert (and? revert)* (from <fails> to | to | on)? <cured>`},
	{"UPGRADE", `(we | try | to)* upgrade (from? <works> to <fails> | to <fails> from <works> | (from number)? to? <fails>)`},
	{"SUCCESS", `((tool | provider)? was? works | we? was? (not | cannot) was? see? (problem | fails)+ | problem not fails)+`},
	{"EXCEPT", `(and | but) (not on? <fails> | <fails> not)`},
	{"CURE", `word? problem? was? cures problem?`},
	// A clause that says that something fails, to its end.
	{"FAILING", `FAILED REST | NOUN ((on | since) REST | END) | … see we? stop`},
	// What is said to fail, and when or where.
	{"TROUBLE", `FAILED … | NOUN (fails | problem)* ((since | on) …)?`},
	{"FAILURE", `(FAILED | NOUN) (fails | problem)*`},
	{"FAILED", `(NEUTRAL | was | began)* (fails | not (works | cures) | see … latest? problem | cannot (to? (word | was) | see to works))`},
	{"NOUN", `on? we? was? began? (see | problem)+`},
	{"ON", `on | since? we? (use | try) on?`},
	{"REST", `(NEUTRAL | was | not | cannot | doubt | until | latest | began)* END`},
	{"END", `and | but | stop`},
	{"START", `start`},
	// Any words that neither deny, doubt nor look back, and that tell of no success.
	{"…", `NEUTRAL*`},
	{"NEUTRAL", `word | we | on | to | from | since | use | try | upgrade | see | problem | fails | tool | provider | product | other | latest (word | see)`},
}

// form compiles the alternatives of a form. Each is a regular expression over the classes in
// vocabulary.go and the phrases above, in which <fails> stands for versions and gives their outcome.
func form(alternatives ...string) *regexp.Regexp {
	text := strings.Join(alternatives, "|")
	for _, phrase := range formPhrases {
		text = strings.ReplaceAll(text, phrase[0], "("+phrase[1]+")")
	}
	text = formPart.ReplaceAllStringFunc(text, func(part string) string {
		switch {
		case part == "(":
			return "(?:"
		case part[0] == '<':
			return "(?P" + part + "number )"
		case isLetter(part[0]):
			return "(?:" + part + " )"
		}
		return ""
	})
	return regexp.MustCompile(`^(?:start )?(?:` + text + `)`)
}

var formPart = regexp.MustCompile(`\(|<\w+>|\w+|\s+`)
