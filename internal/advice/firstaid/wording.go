package firstaid

import (
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
)

// PlanFirst ends all first aid, since no step can rule out a loss. Untainting does not stop
// a replacement that the differing argument forces, and respelling a value that is also a
// for_each key destroys the object under the old key.
const PlanFirst = "Plan first, and stop if the plan will destroy or replace something that you want to keep."

// A remedy is one wording of a step. Several can share an [ID].
type remedy int

const (
	none remedy = iota
	untaint
	respell
	reorder
	copySetElement
	setAsReturned
	setAsStored
	setToAnything
	leaveOut
	checkApplied
	planAgain
	applyAfterFinalPlan
	applyAfterUpdate
	applyAfterAbsence
	stabiliseInput
	replaceTimestamp
	checkAndImport
	findOrphans
	findOrphanOrTaint
	planAfterCrash
	skipRefresh
	targetOthers
	targetDependencies
	setNullArgument
	goBack
	pin
	halfMade
	taintedAndUnreadable
)

const (
	tainted = "If the resource was being created, it is now marked as tainted, and the next apply would **destroy and recreate it**. "
	// Without the quotes, a shell takes the double quotes out of a for_each address.
	stateShow = "`terraform state show 'ADDRESS'`"
)

// wordings has each remedy's text. The names in angle brackets are filled in from [blanks].
var wordings = map[remedy]Step{
	untaint: {Untaint, tainted +
		"If it looks right, keep it by running `terraform untaint 'ADDRESS'` with the address in the error, though its provisioners will then not run."},
	// These two are only warnings, and so have no ID.
	taintedAndUnreadable: {"", "The resource is now marked as tainted, so once the provider can read it again, the next apply would **destroy and recreate it**. " +
		"Until then, every plan that refreshes it is likely to fail."},
	halfMade: {"", tainted + "Your log shows another error too, so check whether it is only half made before you decide to keep it."},

	respell: {WriteAsReturned, "The provider spells or orders a value differently from your configuration. " +
		"If <returned> means the same to you, write it that way<escapes>."},
	reorder: {WriteAsReturned, "One position of a list came back with another value, so the provider may keep the list in another order. " +
		"If " + stateShow + " shows the same elements, and their order does not matter to you, write them in that order."},
	copySetElement: {WriteAsStored, "An element of a set came back differently, so compare it with what " + stateShow + " shows. " +
		"If only a default, an empty value or the spelling differs, write it that way in your configuration<escapes>."},

	setAsReturned: {SetExplicitly, "The provider filled in something that you had left out, and you can set it to <returned><escapes>. " +
		"Do so only if it is an argument that no other resource manages, and that value means the same to you as leaving it out."},
	setAsStored: {SetExplicitly, "The provider added something that was not in the plan, and you can write it as " + stateShow + " shows it. " +
		"Do so only if it is an argument that no other resource manages, and having it means the same to you as leaving it out."},
	setToAnything: {SetExplicitly, "The provider filled in something that you had left out, so if it is an argument that no other resource manages, set it. " +
		"Empty or not, any value will do, as long as the provider accepts it and its effect is what you want."},

	leaveOut: {LeaveOut, "The provider turned an empty value into null, so if you set that argument to `\"\"`, `[]`, `{}`, `0` or `false`, you can leave it out. " +
		"Do so only if you want its default, which can take effect in a later update without showing in any plan."},
	checkApplied: {CheckApplied, "The provider did not return something that was in the plan. " +
		"If it comes from your configuration, check in the service itself whether it took effect, and leave it out only if you do not need it."},
	planAgain: {PlanAgain, "A value that the service changes by itself, such as a time or a revision, moved on. " +
		"Your change was probably made, and a new plan will tell, but the error may come again with the next update."},

	applyAfterFinalPlan: {ApplyAgain, "Plan again, read the plan, and apply it, since part of the first apply may be done and more values are known now. " +
		"If the same error comes again, look for an input that differs on every run, such as the clock or a rebuilt file, and give it a fixed value."},
	applyAfterUpdate: {ApplyAgain, "The service may have been slow to show the update, so plan again, read the plan, and apply it. " +
		"If the same error comes again, the value is not being kept, and more tries are unlikely to help."},
	applyAfterAbsence: {ApplyAgain, "The provider may have lost sight of the object only for a moment, so plan again, read the plan, and apply it. " +
		"If the plan would create the object anew, stop and check in the service itself whether it still exists."},

	stabiliseInput: {StableInput, "Something seems to differ on every run, such as the clock or a file that is rebuilt during the apply, so applying again may not be enough. " +
		"Use a fixed value, or build the file before you plan."},
	replaceTimestamp: {StableInput, "Your configuration calls `timestamp()` or `uuid()`, whose result is not known until the apply. " +
		"If the argument in the error depends on that call, give it a fixed value instead."},

	checkAndImport: {CheckAndImport, "If the object was being created, check in the service itself whether it exists, and then try `terraform import` if it does, or apply again if not. " +
		"If the import says that the address is already managed, do not remove it from the state; if it passes, any secret that is shown only at creation will be null."},

	findOrphans: {FindOrphans, "Anything that this provider was creating when it died **may exist without being in the state**, and each retry would make another. " +
		"Before you apply again, check in the service itself for each resource that logged `Creating...` and no `Creation complete`, and try `terraform import` for those that exist."},
	findOrphanOrTaint: {FindOrphans, "If the resource was being created, **it may exist without being in the state, or be marked as tainted**, so the next apply would make another or recreate it. " +
		"Before you apply again, check in the service itself and in the plan, and try `terraform import` if it exists and would be created anew."},
	planAfterCrash: {PlanAgain, "The provider died during an update, so your change may have been made though the state does not have it. " +
		"A new plan will tell, and shows no change if it was."},
	skipRefresh: {SkipRefresh, "The provider fails when it reads a resource, so if that is in your state, `terraform plan -refresh=false` gets past it, and so does an apply with that flag. " +
		"Such a plan does not show changes that were made by hand, so use it only until there is a fix."},
	targetOthers: {Target, "The provider died while planning, which changed nothing. " +
		"You can still plan and apply a resource that does not depend on the one at fault, with `terraform apply -target='ADDRESS'`."},
	targetDependencies: {Target, "The provider cannot take a value that is not known until the apply. " +
		"If an argument of this resource comes from another that does not exist yet, create that first with `terraform apply -target='ADDRESS'`, and then apply the rest."},
	setNullArgument: {SetExplicitly, "The provider cannot take a null for the attribute after `Path:` in the error. " +
		"If that is an argument which you left out, set it to a value whose effect is what you want."},
	goBack: {Pin, "The state was not changed, so you can go back to the version of the provider that you had before. " +
		"Set that as its `version`, run `terraform init -upgrade`, and do not edit the state."},

	pin: {Pin, "You say that version <version> of the provider worked, so you can go back to it with `version = \"<version>\"` and `terraform init -upgrade`. " +
		"If the plan then says that the state is from a newer version, upgrade again, and do not edit the state."},
}

// AskForTrace asks for the stack trace of a plugin that has died. OpenTofu prints that only in its log.
func AskForTrace(r report.Report) string {
	const question = "**Could you paste the provider's stack trace here as text,** from `panic:` to its end, with any secrets taken out? "
	const unread = " I cannot read screenshots, gists or attachments."
	if r.FromOpenTofu {
		return question + "OpenTofu prints it only if `TF_LOG=error` is set when the provider dies." + unread
	}
	return question + "Terraform prints it below the errors, and OpenTofu only if `TF_LOG=error` is set." + unread
}

// blanks are what a wording takes from the report.
type blanks struct {
	program, lastGood string
	// fromPlan is set if the error is an invalid plan, which has no "but now".
	fromPlan bool
	// escape is set if the value to copy would be read as a template.
	escape bool
}

// id is "" for none.
func (r remedy) id() ID { return wordings[r].ID }

func (r remedy) step(b blanks) Step {
	returned := "the value after `but now`"
	if b.fromPlan {
		returned = "the `planned value` in the error"
	}
	escapes := ""
	if b.escape {
		escapes = ", with `$${` for each `${` and `%%{` for each `%{`"
	}
	fill := strings.NewReplacer("`terraform ", "`"+b.program+" ", "<version>", b.lastGood, "<returned>", returned, "<escapes>", escapes)
	return Step{ID: r.id(), Text: fill.Replace(wordings[r].Text)}
}

// needsEscapes reports whether an error shows a value that is not valid HCL as it is printed.
func needsEscapes(f report.Finding) bool {
	shown := f.Was.String() + f.Now.String()
	return strings.Contains(shown, "${") || strings.Contains(shown, "%{")
}
