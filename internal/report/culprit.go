package report

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// One process serves all of a provider's resources. When it dies, Terraform prints an error for every call
// that was under way, so those errors do not say which resource was at fault, or in what. Only the trace does.

// operationsByFunction has the functions by which the SDK and the framework reach a provider. Some are
// also the names of Terraform's calls. An operation that no step of first aid is for has [Elsewhere].
var operationsByFunction = map[string]Operation{
	"create": Create, "CreateResource": Create,
	"update": Update, "UpdateResource": Update,
	"Apply": Apply, "ApplyResourceChange": Apply,
	"RefreshWithoutUpgrade": Read, "Refresh": Read, "ReadResource": Read,
	"SimpleDiff": Plan, "PlanResourceChange": Plan,
	"delete": Elsewhere, "DeleteResource": Elsewhere, "ReadDataApply": Elsewhere, "ReadDataSource": Elsewhere,
}

var failedCall = regexp.MustCompile(`^([A-Z]\w+) (?:call|request)`)

// operationAskedFor returns what Terraform was asking a plugin for when that died. If those were several things,
// an apply counts, and otherwise none.
func operationAskedFor(text string) Operation {
	asked := map[Operation]bool{}
	for part := range strings.SplitSeq(text, "GRPCProvider).") {
		if m := failedCall.FindStringSubmatch(head(part, maxKey)); m != nil {
			asked[cmp.Or(operationsByFunction[m[1]], Elsewhere)] = true
		}
	}
	for only := range asked {
		if only == Apply || len(asked) == 1 {
			return only
		}
	}
	return ""
}

// operationOf returns what a trace was part of. The frames of the SDK tell. If the paste ends before
// them, the provider's outermost function may: it is often a Read, but under a Create.
func operationOf(frames []Frame, asked Operation) Operation {
	outermost := ""
	for _, f := range frames {
		name := f.Function[strings.LastIndexByte(f.Function, '.')+1:]
		if f.Owner == OwnCode {
			outermost = name
		}
		if operation := operationsByFunction[name]; operation != "" && pluginSDK.MatchString(f.Package) {
			asked = operation
			break
		}
	}
	switch {
	case asked != Apply && asked != "":
		return asked
	case strings.Contains(outermost, "Create"):
		return Create
	case strings.Contains(outermost, "Update"):
		return Update
	case strings.Contains(outermost, "Delete"):
		return Elsewhere
	}
	return asked
}

// progressLine matches what an apply logs of a resource.
var progressLine = regexp.MustCompile(`: (?:(Creating|Still creating)\.\.\.|(Creation complete)|(?:Modifying|Still modifying|Destroying|Still destroying)\.\.\.)`)

// readProgress reports whether some lines have an apply's log, and whether that shows the start of some create and not its end.
func readProgress(lines []string) (logged, unfinishedCreate bool) {
	creating := map[string]bool{}
	for _, line := range lines {
		if !strings.Contains(line, "ing...") && !strings.Contains(line, "Creation complete") {
			continue
		}
		m := progressLine.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		logged = true
		before, _, _ := strings.Cut(line, m[0])
		switch address := addressAtEnd.FindString(tail(before, maxKey)); {
		case m[1] != "" && len(creating) < MaxFindings:
			creating[address] = true
		case m[2] != "":
			delete(creating, address)
		}
	}
	return logged, len(creating) > 0
}

// culpritAmong returns the one of some resource types whose file a trace goes through, or "". One
// function can serve two resources, so the outermost such file counts.
func culpritAmong(types []string, p *Panic) string {
	for _, f := range slices.Backward(p.OwnFrames()) {
		fitting := slices.DeleteFunc(slices.Clone(types), func(name string) bool { return !IsFileOf(name, f.File) })
		if len(fitting) > 0 {
			return slices.MaxFunc(fitting, func(a, b string) int { return len(a) - len(b) })
		}
	}
	return ""
}

var (
	separators = strings.NewReplacer("_", "", "-", "", "/", "")
	fileKind   = regexp.MustCompile(`^(?:resource|data_?source)_?|_?(?:resource|data_?source)?\.go$`)
)

// IsFileOf reports whether a file is named after a resource type, as queue/resource_queue.go is after acme_queue.
func IsFileOf(resourceType, file string) bool {
	words := strings.Split(resourceType, "_")[1:]
	name := strings.Join(words, "")
	stem := separators.Replace(cmp.Or(fileKind.ReplaceAllString(path.Base(file), ""), path.Base(path.Dir(file))))
	lacks := func(word string) bool { return !strings.Contains(separators.Replace(file), word) }
	return file != "" && (strings.HasSuffix(name, stem) || strings.HasSuffix(stem, name)) && !slices.ContainsFunc(words, lacks)
}
