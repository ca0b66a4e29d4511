package firstaid_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/dejaplan/dejaplan/internal/advice/firstaid" //nolint:revive // The tables read better with bare step IDs.
	"github.com/dejaplan/dejaplan/internal/report"
)

// file pastes the last output into an issue, after what the reporter says.
func (w *workspace) file(says string) report.Report {
	return report.Parse(report.Source{Title: "Apply fails", Body: says + "\n\n```\n" + w.output + "\n```\n"})
}

func (w *workspace) wantSteps(r report.Report, want ...ID) {
	w.Helper()
	if len(Errors(r)) == 0 {
		w.Fatalf("the bot read no error in\n%s", w.output)
	}
	if got := ids(For(r)); !slices.Equal(got, want) {
		w.Fatalf("got the steps %v, want %v, for\n%s", got, want, w.output)
	}
}

// follow does what the steps say, as a reporter would: with the values that the error or
// the state shows, and none that the test knows.
func (w *workspace) follow(r report.Report) {
	w.Helper()
	failure, d := w.output, Errors(r)[0]
	name := d.TopAttribute()
	for _, step := range For(r) {
		w.output = failure
		says := func(words string) bool { return strings.Contains(step.Text, words) }
		switch step.ID {
		case Untaint:
			w.passes("untaint", d.Address)
		case WriteAsReturned:
			mine, theirs := `was cty.StringVal\((".*?")\)`, `but now cty.StringVal\((".*?")\)`
			if says("`planned value`") {
				mine, theirs = `config value cty.StringVal\((".*?")\)`, `planned value cty.StringVal\((".*?")\)`
			}
			var pairs []string
			for i, returned := range w.shown(theirs) {
				pairs = append(pairs, w.shown(mine)[i], returned)
			}
			w.set(strings.NewReplacer(pairs...).Replace(w.body[name]))
		case SetExplicitly, WriteAsStored:
			if says("state show") {
				w.passes("state", "show", d.Address)
				w.set(regexp.MustCompile(`(?ms)^    ` + name + ` .*?^    [\]}]`).FindString(w.output))
				continue
			}
			shown := w.shown(`(?:but now|planned value) cty\.(\w+\(.*?\))`)[0]
			w.set(name + " = " + strings.NewReplacer("ListValEmpty(cty.String)", "[]", "StringVal(", "(").Replace(shown))
		case LeaveOut, CheckApplied:
			if d.Key == "" {
				delete(w.body, name)
			} else {
				w.set(regexp.MustCompile(d.Key+` = ".*?",?`).ReplaceAllString(w.body[name], ""))
			}
		case PlanAgain:
			w.passes("plan", "-detailed-exitcode") // It fails if there is a change left to make.
		case ApplyAgain:
		case StableInput:
			if name == "source_hash" {
				w.beside = "" // The file is now built before the plan.
				delete(w.body, "depends_on")
			} else {
				w.set(name + ` = "2030-01-01T00:00:00Z"`)
			}
		case CheckAndImport:
			if w.object() != "" {
				w.passes("import", address, "thing-1")
			}
		case Pin:
			w.use(regexp.MustCompile(`version = "(.*?)"`).FindStringSubmatch(step.Text)[1])
		}
	}
}

const (
	knownLater = `resource "terraform_data" "later" { input = "web" }`
	buildsFile = `resource "terraform_data" "build" {
		triggers_replace = timestamp()
		provisioner "local-exec" { command = "echo $$ > app.zip" }
	}`
	lastGood = "It worked in version 1.0.0 of the faulty provider, and fails in 1.1.0."
)

// proofs has, for each fault, the steps that get past it.
var proofs = []struct {
	fault string
	// The thing is created with before, if that is set, and then changed to argument.
	before, argument, beside string
	says                     string
	steps                    []ID
	// calls is all that the API gets, from the first apply to the one that passes.
	calls string
}{
	{fault: "lower_case", argument: `name = "Web"`, steps: []ID{Untaint, WriteAsReturned}, calls: "create"},
	{fault: "lower_case", before: `name = "db"`, argument: `name = "Web"`, steps: []ID{WriteAsReturned}, calls: "create update"},
	{fault: "trailing_slash", argument: `name = "https://example.com/a"`, steps: []ID{Untaint, WriteAsReturned}, calls: "create"},
	{fault: "sorts", argument: `items = ["b", "c", "a"]`, steps: []ID{Untaint, WriteAsReturned}, calls: "create"},
	{fault: "default", steps: []ID{Untaint, SetExplicitly}, calls: "create"},
	{fault: "empty_list", steps: []ID{Untaint, SetExplicitly}, calls: "create"},
	{fault: "adds_tag", argument: `tags = { team = "a" }`, steps: []ID{Untaint, SetExplicitly}, calls: "create"},
	{fault: "adds_block", steps: []ID{Untaint, SetExplicitly}, calls: "create"},
	{fault: "default_in_set", argument: `rules = [{ port = "80" }]`, steps: []ID{Untaint, WriteAsStored}, calls: "create"},
	{fault: "empty_to_null", argument: `items = []`, steps: []ID{Untaint, LeaveOut}, calls: "create"},
	{fault: "drops", argument: `size = "large"`, steps: []ID{Untaint, CheckApplied}, calls: "create"},
	{fault: "drops_tag", argument: `tags = { reserved = "x", team = "a" }`, steps: []ID{Untaint, CheckApplied}, calls: "create"},
	{fault: "counter", before: `name = "db"`, argument: `name = "web"`, steps: []ID{PlanAgain}, calls: "create update"},
	{fault: "still_unknown", steps: []ID{Untaint}, calls: "create"},
	{fault: "unknown_input", argument: `name = terraform_data.later.output`, beside: knownLater, steps: []ID{ApplyAgain}, calls: "create"},
	{fault: "clock", steps: []ID{StableInput}, calls: "create"},
	{fault: "hashes_file", argument: `depends_on = [terraform_data.build]` + "\n" + `source = "app.zip"`, beside: buildsFile, steps: []ID{StableInput}, calls: "create"},
	{fault: "plans_default", steps: []ID{SetExplicitly}, calls: "create"},
	{fault: "plans_lower_case", argument: `name = "Web"`, steps: []ID{WriteAsReturned}, calls: "create"},
	{fault: "absent", steps: []ID{CheckAndImport}, calls: "create"},
	{fault: "missing_state", steps: []ID{CheckAndImport}, calls: "create"},
	{fault: "lost", steps: []ID{CheckAndImport}, calls: "create create"},
	{fault: "other_value", argument: `name = "web"`, says: lastGood, steps: []ID{Untaint, Pin}, calls: "create update"},
}

func TestEveryStepHasAProof(t *testing.T) {
	var proved []ID
	for _, p := range proofs {
		proved = append(proved, p.steps...)
	}
	for _, id := range IDs() {
		if !slices.Contains(proved, id) {
			t.Errorf("no fault is got past with %s", id)
		}
	}
}

func TestOnRealTerraform(t *testing.T) {
	m := buildProvider(t)
	for _, p := range proofs {
		t.Run(fmt.Sprint(p.fault, p.steps), func(t *testing.T) {
			w := newWorkspace(t, m, p.fault)
			w.beside = p.beside
			if p.before != "" {
				w.set(p.before)
				w.passes(apply...)
			}
			if p.argument != "" {
				w.set(strings.Split(p.argument, "\n")...)
			}
			w.fails(apply...)
			r := w.file(p.says)
			w.wantSteps(r, p.steps...)
			w.follow(r)
			w.passes(apply...)
			w.wantCalls(p.calls)
		})
	}
	for name, danger := range dangers {
		t.Run(name, func(t *testing.T) { danger.show(newWorkspace(t, m, danger.fault)) })
	}
}

// dangers are the reasons for the cautions in the steps, and for the steps that are not given.
var dangers = map[string]struct {
	fault string
	show  func(*workspace)
}{
	"without untaint, the next apply destroys the object": {"lower_case", func(w *workspace) {
		w.set(`name = "Web"`)
		w.fails(apply...)
		if warning := TaintWarning(w.file("")); !strings.Contains(warning, "destroy and recreate") {
			w.Errorf("the warning is %q", warning)
		}
		w.set(`name = "web"`)
		w.passes(apply...)
		w.wantCalls("create destroy create")
	}},
	"untaint does not stop a replacement that the argument forces": {"lower_case_zone", func(w *workspace) {
		w.set(`zone = "EU"`)
		w.fails(apply...)
		w.passes("untaint", address)
		w.passes("plan")
		w.shown("must be replaced")
	}},
	"untaint skips the provisioners": {"lower_case", func(w *workspace) {
		w.set(`name = "Web"`, `provisioner "local-exec" { command = "echo yes > provisioned" }`)
		w.fails(apply...)
		w.follow(w.file(""))
		w.passes(apply...)
		if w.read("provisioned") != "" {
			w.Error("the provisioner ran")
		}
		w.passes("apply", "-auto-approve", "-replace", address)
		if w.read("provisioned") == "" {
			w.Error("the provisioner does not run on a create that passes either")
		}
	}},
	"a half-made object gets a warning, and no untaint": {"half_made", func(w *workspace) {
		w.fails(apply...)
		r := w.file("")
		w.wantSteps(r)
		if warning := TaintWarning(r); !strings.Contains(warning, "half made") {
			w.Errorf("the warning is %q", warning)
		}
	}},
	"in a replacement, a final-plan error comes after the destroy": {"unknown_input", func(w *workspace) {
		w.set(`zone = "eu"`)
		w.passes(apply...)
		w.beside = knownLater
		w.set(`zone = "us"`, `name = terraform_data.later.output`)
		w.fails(apply...)
		w.wantSteps(w.file(""), ApplyAgain)
		w.wantCalls("create destroy")
	}},
	"without the import, the next apply creates the object again": {"absent", func(w *workspace) {
		w.fails(apply...)
		w.fails(apply...)
		w.wantCalls("create create")
	}},
	"an object that is absent after an update cannot be imported": {"none", func(w *workspace) {
		w.passes(apply...)
		w.set(`fault = "absent"`)
		w.fails(apply...)
		w.wantSteps(w.file(""))
		w.fails("import", address, "thing-1")
		w.shown("already managed")
	}},
	"applying again does not get past a clock": {"clock", func(w *workspace) {
		w.fails(apply...)
		w.fails(apply...)
		w.wantSteps(w.file(""), StableInput)
	}},
	"a revision moves again with the next update": {"counter", func(w *workspace) {
		w.passes(apply...)
		for _, name := range []string{"db", "web"} {
			w.set(fmt.Sprintf("name = %q", name))
			w.fails(apply...)
			w.wantSteps(w.file(""), PlanAgain)
		}
	}},
	"ignore_changes wipes a value that the provider dropped": {"drops", func(w *workspace) {
		w.set(`size = "large"`, `lifecycle { ignore_changes = [size] }`)
		w.fails(apply...)
		w.passes("untaint", address)
		w.set(`fault = "none"`) // An update, to an API that would now keep the size.
		w.passes(apply...)
		w.wantCalls("create update")
		if !strings.Contains(w.object(), `"Size":null`) {
			w.Errorf("the update sent %s", w.object())
		}
	}},
	"a pin below a state upgrade cannot plan": {"other_value", func(w *workspace) {
		w.use(upgradingRelease)
		w.set(`name = "web"`)
		w.fails(apply...)
		w.follow(w.file("It worked in version 1.0.0 of the faulty provider, and fails in 2.0.0."))
		w.fails("plan")
		w.shown("newer provider version")
	}},
	"a really different value has no step but untaint": {"other_value", func(w *workspace) {
		w.set(`name = "web"`)
		w.fails(apply...)
		w.wantSteps(w.file(""), Untaint)
	}},
	"a hidden value has no step but untaint": {"other_secret", func(w *workspace) {
		w.set(`secret = "hunter"`)
		w.fails(apply...)
		w.wantSteps(w.file(""), Untaint)
	}},
}

func ids(steps []Step) (list []ID) {
	for _, s := range steps {
		list = append(list, s.ID)
	}
	return list
}
