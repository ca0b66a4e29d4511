package firstaid_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/dejaplan/dejaplan/internal/advice/firstaid" //nolint:revive // The tables read better with bare step IDs.
)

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
	// pastesConfig is set if the report has the configuration too, and pastesOneError if it has
	// only the first of the errors.
	pastesConfig, pastesOneError bool
	// upgrades is set if the provider is upgraded after the first apply.
	upgrades bool
	steps    []ID
	// calls is all that the API gets, from the first apply to the one that passes.
	calls string
}{
	{fault: "lower_case", argument: `name = "Web"`, steps: []ID{Untaint, WriteAsReturned}, calls: "create"},
	{fault: "lower_case", before: `name = "db"`, argument: `name = "Web"`, steps: []ID{WriteAsReturned}, calls: "create update"},
	{fault: "trailing_slash", argument: `name = "https://example.com/a"`, steps: []ID{Untaint, WriteAsReturned}, calls: "create"},
	{fault: "sorts", argument: `items = ["b", "c", "a"]`, steps: []ID{Untaint, WriteAsReturned}, calls: "create"},
	{fault: "sorts", argument: `items = ["b", "c", "a"]`, pastesOneError: true, steps: []ID{Untaint, WriteAsReturned}, calls: "create"},
	{fault: "default", steps: []ID{Untaint, SetExplicitly}, calls: "create"},
	{fault: "empty_list", steps: []ID{Untaint, SetExplicitly}, calls: "create"},
	{fault: "adds_tag", argument: `tags = { team = "a" }`, steps: []ID{Untaint, SetExplicitly}, calls: "create"},
	{fault: "adds_block", steps: []ID{Untaint, SetExplicitly}, calls: "create"},
	{fault: "default_in_set", argument: `rules = [{ port = "80" }]`, steps: []ID{Untaint, WriteAsStored}, calls: "create"},
	{fault: "empty_to_null", argument: `items = []`, steps: []ID{Untaint, LeaveOut}, calls: "create"},
	{fault: "drops", argument: `size = "large"`, steps: []ID{Untaint, CheckApplied}, calls: "create"},
	{fault: "drops_tag", argument: `tags = { reserved = "x", team = "a" }`, steps: []ID{Untaint, CheckApplied}, calls: "create"},
	{fault: "counter", before: `name = "db"`, argument: `name = "web"`, steps: []ID{PlanAgain}, calls: "create update"},
	{fault: "stale_read", before: `name = "db"`, argument: `name = "web"`, steps: []ID{ApplyAgain}, calls: "create update"},
	{fault: "none", before: `name = "db"`, argument: `fault = "absent"`, steps: []ID{ApplyAgain}, calls: "create update"},
	{fault: "none", before: `name = "db"`, argument: `fault = "missing_state"`, steps: []ID{ApplyAgain}, calls: "create update"},
	{fault: "still_unknown", steps: []ID{Untaint}, calls: "create"},
	{fault: "unknown_input", argument: `name = terraform_data.later.output`, beside: knownLater, steps: []ID{ApplyAgain}, calls: "create"},
	{fault: "zero_time", argument: `name = terraform_data.later.output`, beside: knownLater, steps: []ID{ApplyAgain}, calls: "create"},
	{fault: "clock", steps: []ID{StableInput}, calls: "create"},
	{fault: "hashes_file", argument: `depends_on = [terraform_data.build]` + "\n" + `source = "app.zip"`, beside: buildsFile, steps: []ID{StableInput}, calls: "create"},
	{fault: "plans_unknown_as_empty", argument: `stamp = timestamp()`, pastesConfig: true, steps: []ID{StableInput}, calls: "create"},
	{fault: "plans_default", steps: []ID{SetExplicitly}, calls: "create"},
	{fault: "plans_lower_case", argument: `name = "Web"`, steps: []ID{WriteAsReturned}, calls: "create"},
	{fault: "absent", steps: []ID{CheckAndImport}, calls: "create"},
	{fault: "missing_state", steps: []ID{CheckAndImport}, calls: "create"},
	{fault: "lost", steps: []ID{CheckAndImport}, calls: "create create"},
	{fault: "panics_in_create", steps: []ID{FindOrphans}, calls: "create"},
	{fault: "panics_in_update", before: `name = "db"`, argument: `name = "web"`, steps: []ID{PlanAgain}, calls: "create update"},
	{fault: "panics_in_read", before: `name = "db"`, argument: `name = "web"`, steps: []ID{SkipRefresh}, calls: "create update"},
	{fault: "panics_in_plan", beside: `resource "faulty_thing" "other" {}`, steps: []ID{Target}, calls: "create"},
	{fault: "unknown_into_slice", argument: `items = split(",", terraform_data.later.output)`, beside: knownLater, steps: []ID{Target}, calls: "create"},
	{fault: "null_into_string", steps: []ID{SetExplicitly}, calls: "create"},
	{fault: "wrong_model", steps: []ID{FindOrphans}, calls: "create"},
	{fault: "none", before: `name = "db"`, argument: `name = "web"`, upgrades: true, steps: []ID{Pin}, calls: "create update"},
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
			if p.upgrades {
				w.use(upgradingRelease)
			}
			if p.argument != "" {
				w.set(strings.Split(p.argument, "\n")...)
			}
			w.fails(apply...)
			if p.pastesOneError {
				w.output, _, _ = strings.Cut(w.output, "This is a bug")
			}
			says := p.says
			if p.pastesConfig {
				says += w.config()
			}
			r := w.file(says)
			w.wantSteps(r, p.steps...)
			w.follow(r)
			w.passes(slices.Concat(apply, w.flags)...)
			w.wantCalls(p.calls)
		})
	}
	for name, harm := range harms {
		t.Run(name, func(t *testing.T) { harm.show(newWorkspace(t, m, harm.fault)) })
	}
}

func ids(steps []Step) (list []ID) {
	for _, s := range steps {
		list = append(list, s.ID)
	}
	return list
}
