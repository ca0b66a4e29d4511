package firstaid

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

var (
	// changesByItself matches the names of attributes that an API moves on with every write.
	changesByItself = regexp.MustCompile(`^(?:fingerprint|generation|serial)$|(?:^|_)(?:etag|resource_version|version_id)$|` +
		`(?:^|_)(?:updated?|modified|edited)(?:_at|_on|_time|_date|_timestamp)$|^last_(?:updated|modified)$`)
	// countsWrites matches names that may also be the reporter's to set, so that only a
	// number which rose by one tells.
	countsWrites = regexp.MustCompile(`(?:^|_)revision$|^(?:(?:config|configuration|current|latest)_)?version$`)
	// chosenTime matches the names of times that the reporter sets.
	chosenTime = regexp.MustCompile(`expir|start|stop|(?:^|_)ends?(?:_|$)|until|schedul|not_after|not_before|valid|deadline`)
	// fileDigest matches the names of attributes that hold the hash of a file.
	fileDigest = regexp.MustCompile(`hash|md5|sha\d|checksum|crc32`)
)

// forOrphans returns the warning that objects may exist which are not in the state, or none.
func forOrphans(r report.Report) remedy {
	switch {
	case r.CutOffCreates:
		return findOrphans
	case slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return failsToSave(f) && f.During == report.Create }):
		return findOrphanOrTaint
	}
	return none
}

// failsToSave reports whether an error can be that the provider could not put the API's answer in the state. An unknown
// or a null value fails on its way out of the plan, which is before the API is called.
func failsToSave(f report.Finding) bool {
	return f.Class == report.ValueConversion && f.Violation != report.UnknownValue && f.Violation != report.NullValue && !f.CutShort && !f.IsOnDataSource()
}

// forTaint returns the warning that the next apply may destroy something that this one created,
// or none. After an error in a create, Terraform keeps the object and marks it as tainted.
func forTaint(r report.Report) remedy {
	warning := none
	for _, f := range r.Findings {
		if f.Violation == report.IdentityMissing && f.During == report.Create {
			return taintedAndUnreadable
		}
		noObject := f.Vanished() || f.Class == report.InvalidResult && f.Violation != report.StillUnknown
		if !f.Class.Info().AfterApply || noObject || f.During == report.Update {
			continue
		}
		// Untainting a resource that has another error too could hide an object that was never
		// finished. A value that is still unknown is often the sign of a create that failed,
		// and the error about that does not always name the resource.
		if f.OtherError || f.Violation == report.StillUnknown && len(r.Errors) > 0 {
			return halfMade
		}
		warning = untaint
	}
	return warning
}

// remedyFor chooses the remedy for one of a report's findings. A class has none until one is proved for it.
func remedyFor(f report.Finding, r report.Report) remedy {
	switch {
	case f.Relation == value.NumberPrecision: // The rounded number is another number.
		return none
	case f.Vanished() && f.During == report.Update: // The object stays in the state, so it cannot be imported.
		return applyAfterAbsence
	case f.Vanished():
		return checkAndImport
	case f.Class == report.InconsistentFinalPlan:
		return forFinalPlan(f, r.Config)
	case f.Class == report.InvalidPlan:
		return forInvalidPlan(f, r.Config)
	case f.Class == report.InconsistentResult:
		return forResult(f, r)
	case f.Class == report.Crash:
		return forCrash[f.During]
	case f.Class == report.ValueConversion:
		return forConversion(f)
	case f.Class == report.Identity && f.During == report.Read:
		return skipRefresh
	case f.Class == report.StateUpgrade && !f.CutShort && r.LastGood[f.ProviderName()] == "":
		return goBack
	}
	return none
}

var forCrash = map[report.Operation]remedy{report.Update: planAfterCrash, report.Read: skipRefresh, report.Plan: targetOthers}

func forConversion(f report.Finding) remedy {
	switch {
	case f.IsOnDataSource(), strings.HasPrefix(f.Address, "provider["):
	case f.Violation == report.UnknownValue && f.During == "": // In an apply, it is the provider that has yet to compute the value.
		return targetDependencies
	case f.Violation == report.NullValue && f.Attribute != "":
		return setNullArgument
	case failsToSave(f) && f.During == "":
		return findOrphanOrTaint
	}
	return none
}

func forFinalPlan(f report.Finding, config report.Config) remedy {
	planned, isTime := f.Was.Instant()
	rebuilt := f.Relation == value.Different && fileDigest.MatchString(lastName(f))
	switch {
	case isTime && (planned.IsZero() || planned.Unix() == 0):
		// No clock gave this time. The provider made it of an input that was not known yet.
		return applyAfterFinalPlan
	case clockMoved(f), rebuilt, differsOnEveryRun(config):
		return stabiliseInput
	}
	return applyAfterFinalPlan
}

func forInvalidPlan(f report.Finding, config report.Config) remedy {
	_, isTime := f.Was.Instant()
	switch {
	case f.Violation == report.NotComputed:
		return forFilledIn(f)
	case f.Violation != report.ConfigMismatch:
		return none
	case differsOnEveryRun(config) && (f.Was.HasUnknown() || isTime):
		return replaceTimestamp
	case respelled(f):
		return respell
	}
	return none
}

func forResult(f report.Finding, r report.Report) remedy {
	switch {
	case f.Attribute == "id" || f.Attribute == "arn": // No configuration sets these.
		return none
	case !movesByItself(f):
		return forArgument(f)
	case f.Violation == report.ValueChanged && changeSeemsMade(f, r):
		return planAgain
	}
	return none
}

// forArgument is for an argument that came back from the apply other than it was planned.
func forArgument(f report.Finding) remedy {
	switch {
	case f.Violation == report.ValueChanged && respelled(f):
		return respell
	case f.Violation == report.SetMismatch:
		return copySetElement
	case f.Violation == report.BecameNull && f.Relation == value.NullOrEmpty:
		return leaveOut
	case f.Violation == report.BecameSet, f.Violation == report.BecamePresent, f.Growth() > 0:
		return forFilledIn(f)
	case f.Violation == report.BecameNull, f.Violation == report.BecameAbsent, f.Relation == value.Dropped, f.Growth() < 0:
		return checkApplied
	case f.Violation != report.ValueChanged, f.Relation == "", f.Relation == value.Hidden:
		return none
	// From here on the value is really different. That includes an empty value that got
	// filled: unlike null, it was not left out.
	case f.InList && f.Was.Kind != value.Bool && f.Relation != value.FilledIn:
		return reorder
	case f.During == report.Update:
		return applyAfterUpdate
	}
	return none
}

// forFilledIn is for something that the provider added to the configuration.
func forFilledIn(f report.Finding) remedy {
	shown := f.Now.Kind != value.Absent && !f.Now.HasUnknown()
	switch {
	case f.Now.Blank(), !shown && f.Class.Info().AgainstConfig:
		return setToAnything
	case !shown:
		return setAsStored
	}
	return setAsReturned
}

// movesByItself reports whether an error seems to be on something that the service changes
// with every write.
func movesByItself(f report.Finding) bool {
	name := lastName(f)
	return changesByItself.MatchString(name) ||
		clockMoved(f) && !chosenTime.MatchString(name) ||
		f.Relation == value.Counter && countsWrites.MatchString(name)
}

// changeSeemsMade reports whether the value that moved is all that went wrong with its
// resource, and is not one that the reporter sets.
func changeSeemsMade(moved report.Finding, r report.Report) bool {
	if moved.OtherError || r.Config.Has("argument."+lastName(moved)) {
		return false
	}
	return !slices.ContainsFunc(r.Findings, func(other report.Finding) bool {
		return moved.SharesResource(other) && !movesByItself(other)
	})
}

func differsOnEveryRun(config report.Config) bool {
	return config.Has("function.timestamp") || config.Has("function.uuid")
}

func respelled(f report.Finding) bool {
	return f.Relation.Respelling() || value.Completed(f.Was, f.Now)
}

// clockMoved leaves out durations such as P30D, which are the reporter's to choose.
func clockMoved(f report.Finding) bool {
	return f.Relation == value.TimeMoved && !strings.HasPrefix(f.Was.Text, "P")
}

// lastName returns the last name in the attribute's path, or the end of one that is too
// long to be a provider's.
func lastName(f report.Finding) string {
	const longest = 80
	name := f.Attribute[strings.LastIndexByte(f.Attribute, '.')+1:]
	return name[max(len(name)-longest, 0):]
}
