package firstaid_test

import (
	"fmt"
	"strings"

	. "github.com/dejaplan/dejaplan/internal/advice/firstaid" //nolint:revive // The tables read better with bare step IDs.
	"github.com/dejaplan/dejaplan/internal/report"
)

// harms are the reasons for the cautions in the steps, and for the steps that are not given.
var harms = map[string]struct {
	fault string
	show  func(*workspace)
}{
	"without untaint, the next apply destroys the object": {"lower_case", func(w *workspace) {
		w.set(`name = "Web"`)
		w.fails(apply...)
		if warning := fmt.Sprint(Warnings(w.file(""))); !strings.Contains(warning, "destroy and recreate") {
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
	"each retry of a create that panics makes another orphan": {"panics_in_create", func(w *workspace) {
		w.fails(apply...)
		w.fails(apply...)
		w.wantCalls("create create")
		w.fails("state", "show", address)
	}},
	"a panic orphans the objects that others were creating": {"panics_beside_a_create", func(w *workspace) {
		w.beside = `resource "faulty_thing" "bystander" { fault = "slow" }`
		w.fails(apply...)
		w.wantSteps(w.file(""), FindOrphans)
		w.shown(`faulty_thing.bystander: Creating\.\.\.`)
		w.wantCalls("create")
		w.fails("state", "show", "faulty_thing.bystander")
	}},
	"OpenTofu prints a trace only in its log, and leaves an orphan all the same": {"panics_in_create", func(w *workspace) {
		w.logLevel = ""
		w.fails(apply...)
		r := w.file("")
		if lacksTrace := r.Unshown == report.Crashed; lacksTrace != (*program == "tofu") || !MayHaveOrphans(r) {
			w.Errorf("the bot read %v in\n%s", r.Findings, w.output)
		}
	}},
	"a plan that skips the refresh hides a change made by hand": {"panics_in_read", func(w *workspace) {
		w.set(`name = "web"`)
		w.passes(apply...)
		w.write("api/thing-1.json", strings.Replace(w.object(), "web", "changed", 1))
		w.passes("plan", "-refresh=false", "-detailed-exitcode")
	}},
	"a conversion error after the state was saved leaves a taint": {"wrong_model_later", func(w *workspace) {
		w.fails(apply...)
		w.wantWords(w.file(""), FindOrphans, "tainted")
		w.passes("plan")
		w.shown("is tainted, so (?:it )?must be replaced")
	}},
	"a missing identity leaves a taint, and a resource that only -refresh=false gets past": {"none", func(w *workspace) {
		w.beside = `resource "faulty_account" "it" { depends_on = [faulty_thing.it] }`
		w.fails(apply...)
		r := w.file("")
		w.wantSteps(r)
		if warning := fmt.Sprint(Warnings(r)); !strings.Contains(warning, "destroy and recreate") {
			w.Errorf("the warning is %q", warning)
		}
		w.fails("plan")
		w.wantSteps(w.file(""), SkipRefresh)
		w.passes("plan", "-refresh=false")
		w.shown("is tainted, so (?:it )?must be replaced")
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
		if warning := fmt.Sprint(Warnings(r)); !strings.Contains(warning, "half made") {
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
	"an object that stays absent after an update cannot be imported, and would be created again": {"none", func(w *workspace) {
		w.passes(apply...)
		w.set(`fault = "unfindable"`)
		w.fails(apply...)
		r := w.file("")
		w.wantSteps(r, ApplyAgain)
		w.fails("import", address, "thing-1")
		w.shown("already managed")
		w.passes("plan")
		w.shown("will be created")
		w.wantWords(r, ApplyAgain, "If the plan would create the object anew, stop")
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
	"after a create, a really different value has no step but untaint": {"other_value", func(w *workspace) {
		w.set(`name = "web"`)
		w.fails(apply...)
		w.wantSteps(w.file(""), Untaint)
	}},
	"a hidden value has no step but untaint": {"other_secret", func(w *workspace) {
		w.set(`secret = "hunter"`)
		w.fails(apply...)
		w.wantSteps(w.file(""), Untaint)
	}},
	"a for_each address needs quotes, and respelling its key destroys the object": {"lower_case", func(w *workspace) {
		w.set(`for_each = toset(["Web"])`, `name = each.key`)
		w.fails(apply...)
		r := w.file("")
		w.wantSteps(r, Untaint, WriteAsReturned)
		untaint, instance := For(r)[0], ByUrgency(r)[0].Address
		unquoted := strings.ReplaceAll(commandIn(untaint, instance), "'", "")
		if w.shell(unquoted) == nil {
			w.Errorf("%s passed", unquoted)
		}
		w.paste(untaint, instance)

		w.set(`for_each = toset(["web"])`)
		w.passes(apply...)
		w.shown(`\["Web"\] will be destroyed`)
		if strings.Contains(w.output, "replace") || !strings.Contains(PlanFirst, "stop if the plan will destroy") {
			w.Errorf("the caution is %q, for\n%s", PlanFirst, w.output)
		}
	}},
	"under create_before_destroy, making room for the import orphans the old object": {"none", func(w *workspace) {
		w.set(`zone = "eu"`, `lifecycle { create_before_destroy = true }`)
		w.passes(apply...)
		w.set(`zone = "us"`, `fault = "absent"`)
		w.fails(apply...)
		w.wantWords(w.file(""), CheckAndImport, "already managed, do not remove it from the state")
		w.fails("import", address, "thing-2")
		w.shown("already managed")

		w.passes("state", "rm", address)
		w.passes("import", address, "thing-2")
		if w.object() == "" || strings.Contains(w.read("terraform.tfstate"), "thing-1") {
			w.Error("the old object is gone, or is still in the state")
		}
	}},
	"a key that is shown only at creation is null after an import": {"absent", func(w *workspace) {
		w.beside = `resource "terraform_data" "login" {
			provisioner "local-exec" { command = "echo ${jsonencode(faulty_thing.it.key)} > password" }
		}`
		w.fails(apply...)
		r := w.file("")
		w.wantWords(r, CheckAndImport, "shown only at creation will be null")
		w.follow(r)
		w.passes(apply...)
		if password := w.read("password"); password != "null\n" || !strings.Contains(w.object(), "first key") {
			w.Errorf("the dependent got %q, of %s", password, w.object())
		}
	}},
	"the default of an argument that is left out takes effect later, unseen": {"empty_to_null", func(w *workspace) {
		const open = `"OpenToAll":true`
		w.set(`items = []`)
		w.fails(apply...)
		r := w.file("")
		w.wantSteps(r, Untaint, LeaveOut)
		w.wantWords(r, LeaveOut, "can take effect in a later update without showing in any plan")
		w.follow(r)
		w.passes(apply...)
		w.wantCalls("create")
		if strings.Contains(w.object(), open) {
			w.Fatal("the object is open already")
		}

		w.set(`name = "web"`)
		w.passes(apply...)
		if !strings.Contains(w.object(), open) || strings.Contains(w.output, "items") {
			w.Errorf("the object is %s, after\n%s", w.object(), w.output)
		}
	}},
	"a revision moves although the change was not made": {"counter_and_stuck_name", func(w *workspace) {
		w.set(`name = "db"`)
		w.passes(apply...)
		w.set(`name = "web"`)
		w.fails(apply...)
		w.shown(`\.revision: was`)
		r := w.file("")
		w.wantSteps(r, ApplyAgain)
		w.fails(apply...)
		w.shown(`\.name: was cty.StringVal\("web"\), but now cty.StringVal\("db"\)`)
		w.wantWords(r, ApplyAgain, "If the same error comes again")
	}},
	"a revision that the configuration sets does not settle": {"counter", func(w *workspace) {
		w.set(`revision = "1"`)
		w.passes(apply...)
		w.set(`name = "web"`)
		w.fails(apply...)
		w.wantSteps(w.file(w.config()))
		w.passes("plan")
		w.shown(`revision = "2" -> "1"`)
	}},
	"a template sign in a returned value is not valid as it is printed": {"lower_case", func(w *workspace) {
		const mine = `name = "Hello $${User} %%{Name}"`
		w.set(mine)
		w.fails(apply...)
		r, failure := w.file(""), w.output
		w.set("name = " + w.shown(`but now cty.StringVal\((".*?")\)`)[0])
		w.fails("validate")

		w.set(mine)
		w.output = failure
		w.follow(r)
		w.passes(apply...)
		w.wantCalls("create")
	}},
	"a provider refuses the empty value that it returned, and any other will do": {"empty_text", func(w *workspace) {
		w.fails(apply...)
		r := w.file("")
		w.wantWords(r, SetExplicitly, "any value will do")
		w.follow(r)
		w.fails("plan")
		w.shown("must not be empty")
		w.set(`size = "anything"`)
		w.passes(apply...)
		w.wantCalls("create update")
	}},
}
