package diagnosis

import (
	"cmp"

	"github.com/dejaplan/dejaplan/internal/report"
)

// This file has the diagnoses of crashes, and of the plugin framework's errors.

// byFault diagnoses a class by its violation, and has one diagnosis for the rest.
func byFault(other Diagnosis) func(report.Finding) Diagnosis {
	return func(f report.Finding) Diagnosis { return cmp.Or(faults[f.Violation], other) }
}

var (
	otherCrash = Diagnosis{
		"The provider, or a library that it calls, panicked on a value that it did not expect.",
		"Check the value before the call in the provider's first frame, and return an error for it.",
	}
	otherConversion = Diagnosis{
		"A Go value does not fit the schema: a field lacks its tfsdk tag, a collection its element type, or a custom type refuses the value.",
		"The end of the message names the value. Build it with the constructor for its type, also where it is null or empty.",
	}
	otherUpgrade = Diagnosis{
		"The state upgrader for this version returned no state, or one that does not fit the schema.",
		"Set the whole state in the upgrader on every path, and test it with a state that the earlier release saved.",
	}
	otherIdentity = Diagnosis{
		"The identity that the provider returned, or the one that an earlier release saved, does not fit the identity's schema.",
		"Set every attribute of the identity to a known value. If its schema changed, raise its version and add an upgrader.",
	}
)

var faults = map[report.Violation]Diagnosis{
	report.NilPointer: {
		"An optional field of the API's answer, or an answer that came with an error, is used without a check.",
		"Check the error and each pointer on that line first. In Create, save the id as soon as the object exists.",
	},
	report.OutOfRange: {
		"A list is indexed that can be shorter than the code expects: an empty block or answer, or an id with fewer parts.",
		"Check the length before that line, and return an error for an id of another form.",
	},
	report.TypeAssertion: {
		"A value is asserted to have one type and has another. In SDKv2 an empty block is nil, and an API can leave a field out or change its type.",
		"Use the form of the assertion with two results, and handle nil and the other type.",
	},
	report.NilMap: {
		"A map is written to that was never made, often because the block or the answer that it comes from is absent.",
		"Make the map if it is nil.",
	},
	report.ConcurrentMap: {
		"Terraform works on several resources at once, and they share a map, often in the provider's client.",
		"Guard the map with a mutex, or give each call a copy.",
	},

	report.UnknownValue: {
		"The model holds the attribute in a Go slice, map, struct or pointer, which cannot be unknown. A variable or another resource makes it so during validation and planning.",
		"Use types.List, types.Set, types.Map or types.Object for the field, and convert it only once it is known.",
	},
	report.NullValue: {
		"The model holds an optional attribute in a Go type that cannot be null.",
		"Use the matching type of the package types for the field, or a pointer.",
	},
	report.TypeMismatch: {
		"A list, set, map or object was left as Go's zero value, or was built with other types than the schema's.",
		"Set it on every path, with ListNull, SetNull, MapNull or ObjectNull and the schema's types where there is no value.",
	},
	report.StructMismatch: {
		"The model's tfsdk tags and the schema's attributes are not the same, often because two schemas share one model.",
		"Add the fields that the message names to the model or to the schema, and to any map of attribute types.",
	},
	report.NoUpgrader: {
		"The schema's version was raised, and there is no upgrader for the version that the state has.",
		"Add that version to UpgradeState. Each upgrader must lead to the current version in one step.",
	},
	report.UnreadableState: {
		"An attribute's type changed with no new schema version, or the upgrader's prior schema is not what that release saved.",
		"Raise the schema's version, and add an upgrader whose PriorSchema is the one that was released.",
	},
	report.IdentityChanged: {
		"The identity has an attribute that can change, or that the API spells in two ways, or an earlier run saved it as null.",
		"Build the identity only from what never changes, and set it before any return. If it can change, set MutableIdentity.",
	},
	report.IdentityMissing: {
		"Some path through Create, Read or Update returns without setting the identity, such as the one for an object that is gone.",
		"Set the identity as soon as the id is known, before any early return.",
	},
}
