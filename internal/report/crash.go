package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report/trace"
)

// This file is the reader of the class [Crash]. It says which of the traces that package trace finds
// are a provider's crash. frames.go says whose code each frame is, and culprit.go what was going on.

// A Panic is how a provider's process died, whether Go called that a panic or a fatal error.
type Panic struct {
	// Message can hold the reporter's values. It is empty if the paste leaves it out.
	Message string
	// Met is what the code ran into: the address behind a nil pointer, or the type that it did not
	// expect. Unlike [Finding.Cause], that can differ between two reports of one bug.
	Met string
	// Frames are innermost first, and start where the panic did.
	Frames []Frame
	// Version is the one in the plugin's file name, if any.
	Version string
}

// readCrash returns the finding for a trace, unless that is no provider's or no bug.
func readCrash(t trace.Trace) (Finding, bool) {
	plugin, version := pluginName(t.Plugin)
	frames := sincePanic(t.Frames)
	if len(frames) == 0 || isTest(t) || lacksResources.MatchString(t.Message) {
		return Finding{}, false
	}
	own := ownModule(frames, plugin)
	p := &Panic{Message: t.Message, Version: version}
	for _, f := range frames {
		p.Frames = append(p.Frames, own.frame(f))
	}
	// Terraform's own crashes have no plugin's name on them, and no provider's frames.
	if _, hasOwn := p.OwnFrame(); !hasOwn && plugin == "" {
		return Finding{}, false
	}

	f := Finding{Class: Crash, Provider: cmp.Or(plugin, own.name), Crash: p, Text: clip("panic: " + t.Message), module: own}
	f.Violation, f.Cause, p.Met = readMessage(t)
	return f, true
}

var pluginFile = regexp.MustCompile(`^` + binaryPrefix + `([A-Za-z\d-]{1,60})(?:_v?` + printedVersion + `)?`)

// pluginName reads a file name such as terraform-provider-google-beta_v4.11.0_x5.exe.
func pluginName(file string) (provider, version string) {
	m := pluginFile.FindStringSubmatch(file)
	if m == nil {
		return "", ""
	}
	return strings.ToLower(m[1]), m[2]
}

// sincePanic drops the frames of any code that caught the panic, and printed it or panicked again. It
// returns none for a trace that a program printed with no panic at all.
func sincePanic(frames []trace.Frame) []trace.Frame {
	for i, f := range slices.Backward(frames) {
		if f.Package == "runtime" && f.Function == "gopanic" {
			return frames[i+1:]
		}
	}
	if frames[0].Package == "runtime/debug" {
		return nil
	}
	return frames
}

// isTest reports whether a trace is from "go test", which runs the provider in the test's own process.
func isTest(t trace.Trace) bool {
	return t.InTest && t.Plugin == "" || slices.ContainsFunc(t.Frames, func(f trace.Frame) bool {
		return f.Package == "testing" || strings.HasSuffix(f.Path, "_test.go")
	})
}

// lacksResources matches the messages with which Go gives up on a machine that has no memory or threads left.
var lacksResources = regexp.MustCompile(`^(?:runtime: )?(?:out of memory|cannot allocate memory|cannot map pages|failed to reserve|newosproc)`)

// runtimeFaults are told by a part of their message that has none of the reporter's data.
var runtimeFaults = []struct {
	words     string
	violation Violation
}{
	{"invalid memory address", NilPointer},
	{"nil pointer dereference", NilPointer},
	{"out of range", OutOfRange},
	{"assignment to entry in nil map", NilMap},
	{"concurrent map", ConcurrentMap},
}

var failedAssertion = regexp.MustCompile(`interface conversion: .*? is (\S+?)(?: \{\})?, not ([\w.*\[\]]+)`)

// readMessage returns what went wrong, and [Finding.Cause] and [Panic.Met].
func readMessage(t trace.Trace) (v Violation, cause, met string) {
	if m := failedAssertion.FindStringSubmatch(t.Message + " " + t.Wrapped); m != nil {
		return TypeAssertion, m[2], m[1]
	}
	for _, fault := range runtimeFaults {
		if strings.Contains(head(t.Message, maxKey), fault.words) {
			return fault.violation, "", t.Address
		}
	}
	if t.Address != "" { // The paste starts below the message.
		return NilPointer, "", t.Address
	}
	return OtherViolation, plainWords(t.Message), ""
}

// data matches the parts of a message that differ from one reporter to the next.
var data = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|'[^' ]*'|\([^)]*\)?|[\[{<].*`)

// plainWords returns the start of a message that a program made up, less what looks like its data.
func plainWords(message string) string {
	const enough = 6
	var words []string
	for word := range strings.FieldsSeq(data.ReplaceAllString(head(message, maxKey), " ")) {
		word = strings.TrimRight(word, ":,.")
		if word != "" && len(words) < enough && !strings.ContainsAny(word, "0123456789/@=_-") {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// crashSummary matches the errors that Terraform prints about a plugin that has died.
var crashSummary = regexp.MustCompile(`^(?:Plugin did not respond|Request cancelled|The ` + binaryPrefix + `\S+ plugin crashed|` +
	`rpc error: code = (?:Unavailable desc = transport is closing|Canceled desc = context canceled))`)

// showsDeadPlugin reports whether a text has Terraform's words for a plugin that has died. A request is
// also cancelled when someone interrupts the run.
func showsDeadPlugin(text string) bool {
	cancelled := strings.Contains(text, "Error: Request cancelled") && !strings.Contains(text, "Interrupt received")
	return cancelled || strings.Contains(text, "Error: Plugin did not respond") ||
		strings.Contains(text, "failed to respond to the plugin") || strings.Contains(text, " plugin crashed!")
}

// deadPluginName matches the name of a plugin that has died, or the address of a resource that it was working on.
var deadPluginName = regexp.MustCompile(`^(?:The ` + binaryPrefix + `([a-z\d-]{1,60})|[A-Za-z ]{1,30} with (\S+),)`)

// isOthersPlugin reports whether the errors about a dead plugin are about another provider than a repository's.
func isOthersPlugin(errors []Error, repo string) bool {
	var dead []string
	for _, e := range errors {
		m := deadPluginName.FindStringSubmatch(e.Text)
		if m == nil || e.class != Crash {
			continue
		}
		_, resourceType, _ := splitAddress(m[2])
		if name := cmp.Or(m[1], resourceType); name != "" {
			dead = append(dead, Family(name))
		}
	}
	own := Family(ProviderOf(repo))
	return own != "" && len(dead) > 0 && !slices.Contains(dead, own)
}

// readCrashes adds the crashes in a part to what the scanner has found there. The message is the title's.
func (p *part) readCrashes(repo, message string) {
	traces := trace.Find(p.lines, message)
	p.traced = len(traces) > 0
	p.deadPlugin = showsDeadPlugin(p.text) && !isOthersPlugin(p.found.errors, repo)
	if !p.traced && !p.deadPlugin {
		return
	}

	asked := operationAskedFor(p.text)
	crashed, inCreate := false, false
	for _, t := range traces {
		f, ok := readCrash(t)
		if !ok {
			continue
		}
		f.During = operationOf(f.Crash.Frames, asked)
		f.ResourceType = culpritAmong(ResourceTypes(head(p.text, maxProse), Family(f.Provider)), f.Crash)
		p.found.findings = append(p.found.findings, f)
		crashed = true
		inCreate = inCreate || f.During == Create || f.During == Apply
	}
	logged, unfinishedCreate := readProgress(p.lines)
	p.cutOffCreates = inCreate || unfinishedCreate || !crashed && !logged && asked == Apply
}

// crashRule is the name under which "bot classify" shows a version from a crash.
const crashRule = "plugin that crashed"

// versionOfCrash returns v with the version that a crashed plugin's file name has. That outranks whatever the reporter says.
func (v Versions) versionOfCrash(f Finding) Versions {
	if f.Crash == nil || f.Crash.Version == "" {
		return v
	}
	crashed := Versions{Providers: map[string]Stated{f.Provider: {Version: f.Crash.Version}}}
	return crashed.filledFrom(v)
}
