// Package diagnosis tells a provider's maintainer what usually causes an error
// and what usually cures it. These are rules of thumb for a bug that nobody has
// catalogued, so they are shown to maintainers and never posted.
package diagnosis

import (
	"regexp"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Diagnosis is the usual cause of an error in a provider, and its remedy.
type Diagnosis struct {
	Cause  string `json:"cause"`
	Remedy string `json:"remedy"`
}

// byClass has the function that diagnoses each class.
var byClass = map[report.Class]func(report.Finding) Diagnosis{
	report.InconsistentFinalPlan: forFinalPlan,
	report.InconsistentResult:    forResult,
	report.InvalidPlan:           forInvalidPlan,
	report.InvalidResult:         func(f report.Finding) Diagnosis { return byViolation[f.Violation] },
	report.MissingState:          func(report.Finding) Diagnosis { return noState },
	report.Crash:                 byFault(otherCrash),
	report.ValueConversion:       byFault(otherConversion),
	report.StateUpgrade:          byFault(otherUpgrade),
	report.Identity:              byFault(otherIdentity),
}

// For returns the most specific diagnosis that f allows. A class that byClass lacks has none.
func For(f report.Finding) Diagnosis {
	diagnose := byClass[f.Class]
	switch {
	case diagnose == nil:
		return Diagnosis{}
	case f.FollowOn:
		return followOn
	case f.CutShort && (f.Violation == report.OtherViolation || f.Kind() == report.Inconsistent):
		return cutShort
	}
	return diagnose(f)
}

// forInvalidPlan ignores the values: the fault is in planning them at all.
func forInvalidPlan(f report.Finding) Diagnosis {
	if f.Violation == report.NotComputed || f.Violation == report.OtherViolation {
		return byViolation[f.Violation]
	}
	return byViolation[report.ConfigMismatch]
}

// forFinalPlan explains two plans that differ. The resource has not been applied
// yet, so the API's answer to it cannot be the cause.
func forFinalPlan(f report.Finding) Diagnosis {
	switch {
	case f.Violation == report.ActionChanged, f.Violation == report.BecameUnknown, f.Violation == report.OtherViolation:
		return byViolation[f.Violation]
	case f.Relation == value.NumberPrecision:
		return byRelation[f.Relation]
	case f.Relation == value.NullOrEmpty:
		return emptyInOnePlan
	case f.Relation.Respelling():
		return respeltInOnePlan
	case f.Relation == value.FilledIn, f.Was.HasUnknown():
		return unknownPlannedAsKnown
	case f.Violation == report.ValueChanged, f.Violation == report.SensitiveChanged:
		return inputChanged
	}
	return unknownPlannedAsKnown
}

// forResult explains a result that differs from the plan.
func forResult(f report.Finding) Diagnosis {
	if found, ok := byRelation[f.Relation]; ok {
		return found
	}
	switch {
	case f.Vanished():
		return vanished
	case f.Violation == report.LengthChanged && f.Growth() > 0:
		return moreBlocks
	case f.Violation == report.LengthChanged && f.Growth() < 0:
		return fewerBlocks
	case f.Violation == report.ValueChanged && serverAssigned.MatchString(f.Attribute):
		return plannedFromState
	case f.Violation == report.ValueChanged && value.Completed(f.Was, f.Now):
		return completed
	}
	return byViolation[f.Violation]
}

// serverAssigned matches attributes whose values are nearly always the server's
// choice. It leaves out names like network_id, which are usually configured.
var serverAssigned = regexp.MustCompile(`(?:^|\.)(?:id|uid|uuid|guid|arn|self_link|(?:\w+_)?(?:etag|fingerprint|checksum|hash|revision))$`)

const semanticEquality = "Give the attribute a custom type with semantic equality (in SDKv2, a DiffSuppressFunc) "

var (
	followOn = Diagnosis{
		"The resource's planned action changed, and its computed attributes changed with it.",
		"Fix the change of action; this error goes with it.",
	}
	cutShort = Diagnosis{
		"The message is cut off before it says what was wrong.",
		"Ask the reporter for the whole error.",
	}
	vanished = Diagnosis{
		"The read after create or update found nothing and dropped the resource from state: the API is eventually consistent, or the read uses the wrong id.",
		"Retry the read-after-create on \"not found\", and remove a resource from state only during refresh.",
	}
	noState = Diagnosis{
		"Create or Update returned no error and no state: Create returned before it saved one, or a read that they share with Read found nothing and removed the resource.",
		"Save the state as soon as the object exists, and return an error on every path that does not. Retry a read-after-create on \"not found\", and call RemoveResource only in Read.",
	}
	plannedFromState = Diagnosis{
		"The server gave this a new value, but the plan had promised the one in the old state: the update re-creates the object, or the elements of a list moved.",
		"Remove UseStateForUnknown, or add a plan modifier that marks the attribute unknown in the updates that change it.",
	}
	completed = Diagnosis{
		"The API completes or trims the value: it adds default keys to a document, or a port, a unit or a trailing slash.",
		semanticEquality + "that ignores what the API adds, and keep the configured form in state.",
	}
	moreBlocks = Diagnosis{
		"The API returns more elements than were configured: its defaults, or ones that something else added.",
		"Save only those that were planned, or use a nested attribute that is Optional and Computed. Blocks cannot be Computed.",
	}
	fewerBlocks = Diagnosis{
		"Some of the configured elements were lost: the provider sends or reads back only part of them, or the API merges or drops some.",
		"Check that the request and the read loop over every element. If the API takes only so many, reject more in a validator.",
	}
	emptyInOnePlan = Diagnosis{
		"One plan had null and the other an empty or zero value: an unknown input was planned as empty, or a default or the prior state was used in only one of them.",
		"Leave the attribute unknown while its inputs are, and plan an unset value the same way both times. In SDKv2, check Default, DiffSuppressFunc and CustomizeDiff.",
	}
	respeltInOnePlan = Diagnosis{
		"The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.",
		"Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned.",
	}
	unknownPlannedAsKnown = Diagnosis{
		"An input was unknown at plan time, but the provider planned a known value for it: a default, an empty value or one placeholder block.",
		"In the plan modifier or CustomizeDiff, leave the attribute unknown (SetNewComputed) while any of its inputs is unknown.",
	}
	inputChanged = Diagnosis{
		"Planning ran twice and gave two answers: it reads a file, the clock or the API, or an upstream resource promised a value that it then changed.",
		"Make planning depend only on configuration and prior state. If the value comes from another resource, that resource's plan modifier must mark it unknown.",
	}
)

var byRelation = map[value.Relation]Diagnosis{
	// These values are the same, written two ways.
	value.NumberPrecision: {
		"The number passed through a floating-point type and was rounded.",
		"Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id.",
	},
	value.ReferenceForm: {
		"The API answers with another form of the same reference (name, path, URL or ARN) than it was given.",
		semanticEquality + "that compares what the forms refer to, and keep the configured form in state.",
	},
	value.LetterCase: {
		"The API changes the value's letter case.",
		semanticEquality + "that ignores case, or validate that the value is in the API's case.",
	},
	value.WhiteSpace: {
		"The API trims or reformats white space.",
		semanticEquality + "that ignores such white space.",
	},
	value.EquivalentJSON: {
		"The API reformats a JSON document or reorders its keys.",
		semanticEquality + "for JSON, such as jsontypes.Normalized.",
	},
	value.Order: {
		"The API returns the elements in another order.",
		"Use a set if order has no meaning, or put the response in the planned order before saving it.",
	},
	value.SameTime: {
		"The API spells the same time or duration differently.",
		semanticEquality + "for times, such as timetypes.RFC3339.",
	},
	value.SameQuantity: {
		"The API rewrites a quantity in its canonical spelling.",
		semanticEquality + "that compares the amounts.",
	},
	value.NullOrEmpty: {
		"The API does not tell an unset value from an empty or zero one, but Terraform does.",
		"When the response is empty, keep the planned null or empty value; or make the attribute Computed with a default.",
	},

	// These values really changed during an apply.
	value.Counter: {
		"The update raised a version or counter, but the plan had promised the old value.",
		"Remove UseStateForUnknown, or add a plan modifier that marks the attribute unknown whenever the resource is updated.",
	},
	value.TimeMoved: {
		"The server sets this time on every change, but the plan had promised the old value.",
		"Make the attribute Computed without UseStateForUnknown, so that it is unknown in every update's plan.",
	},
	value.FilledIn: byViolation[report.BecameSet],
	value.Dropped:  byViolation[report.BecameNull],
	value.Hidden: {
		"The values cannot be compared: they are sensitive or redacted, or the API masks secrets when it returns them.",
		"If the API masks or omits the value, keep the planned one in state. Otherwise reproduce it with a value that is not sensitive.",
	},
}

var byViolation = map[report.Violation]Diagnosis{
	report.ValueChanged: {
		"The API ignored or overrode the value, or was read before the change took effect. If the value was not configured, the plan promised a default or the old state's.",
		"Check that the request carries the value, and wait for the change before reading. If the server decides the value, plan it as unknown: Computed, without UseStateForUnknown.",
	},
	report.BecameNull: {
		"The value was left out of the request, or the API does not return it and the read erased it.",
		"Send the value on every update, and keep the planned value where the response has none.",
	},
	report.BecameSet: {
		"The API fills in a value for an attribute that was not configured, or still has one that was taken out of the configuration.",
		"Add the missing Computed to the attribute, or declare the API's default. If the value is an old one, clear it in the update request.",
	},
	report.BecameUnknown: {
		"Only the second plan saw a change in the inputs, and so marked a value unknown that the first had promised.",
		"In the plan modifier or CustomizeDiff, treat an unknown input as a change already in the first plan.",
	},
	report.BecameAbsent: {
		"A configured block is missing from the result: the API omits it, or the read does not set it.",
		"Keep the planned block when the response leaves it out.",
	},
	report.BecamePresent: {
		"A block that was not configured appears, filled in by the API or copied from prior state.",
		"Leave the block null unless it is configured, or make it a nested attribute that is Optional and Computed.",
	},
	report.ElementAppeared: {
		"The API adds elements of its own to a collection that is not Computed.",
		"Keep only the configured elements in this attribute, and expose the whole collection in a separate Computed one.",
	},
	report.ElementVanished: {
		"The API dropped or merged an element, or the read returned only some of them.",
		"Reject what the API would drop in a validator, and check that the read pages through all results.",
	},
	report.LengthChanged: {
		"The result has another number of elements than the plan: the API adds or drops some, or the provider keeps only part of them.",
		"Save exactly the elements that were planned, or use a nested attribute that is Optional and Computed.",
	},
	report.SetMismatch: {
		"An attribute inside a set element changed, which makes it another element.",
		"Find the attribute that is defaulted or normalised and keep its planned value, or use a list or map.",
	},
	report.SensitiveChanged: {
		"A sensitive value, or anything in a block that holds one, changed; Terraform hides how.",
		"Reproduce it with the attribute not marked sensitive to see the values. If the API masks the secret, keep the planned one in state.",
	},
	report.WrongType: {
		"A dynamically typed attribute came back with another type than was planned.",
		"Convert the response to the planned value's type, or plan the attribute as unknown.",
	},
	report.ActionChanged: {
		"Whether the resource is replaced depends on a value that was unknown at plan time.",
		"Let RequiresReplace or ForceNew treat an unknown value as a change, so that the first plan already replaces.",
	},
	report.ConfigMismatch: {
		"A plan modifier or default overrides what the configuration says.",
		"Plan the configured value (or the prior one, if it means the same), and let plan modifiers act only where the configuration is null.",
	},
	report.NotComputed: {
		"The provider plans a value for an attribute that is not configured and not Computed.",
		"Add the missing Computed to the attribute, or stop planning a value for it.",
	},
	report.StillUnknown: {
		"Create or update never sets a Computed attribute.",
		"Set every Computed attribute on every path, to null if there is no value; a read-after-create does this in one place.",
	},
	report.OtherViolation: {
		"The provider's plan or result breaks a rule of Terraform's resource lifecycle.",
		"The message names the rule. Check the resource's plan modifiers, and what it returns, against it.",
	},
}
