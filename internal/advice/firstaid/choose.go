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

// remedyFor chooses the remedy for one of a report's errors.
func remedyFor(d report.Finding, r report.Report) remedy {
	switch {
	case d.Relation == value.NumberPrecision: // The rounded number is another number.
		return none
	case d.Class == report.InconsistentFinalPlan:
		return forFinalPlan(d, r.Config)
	case d.Class == report.InvalidPlan:
		return forInvalidPlan(d, r.Config)
	case d.Class == report.InconsistentResult:
		return forResult(d, r)
	}
	return none
}

func forFinalPlan(d report.Finding, config report.Config) remedy {
	planned, isTime := d.Was.Instant()
	rebuilt := d.Relation == value.Different && fileDigest.MatchString(lastName(d))
	switch {
	case isTime && (planned.IsZero() || planned.Unix() == 0):
		// No clock gave this time. The provider made it of an input that was not known yet.
		return applyAfterFinalPlan
	case clockMoved(d), rebuilt, differsOnEveryRun(config):
		return stabiliseInput
	}
	return applyAfterFinalPlan
}

func forInvalidPlan(d report.Finding, config report.Config) remedy {
	_, isTime := d.Was.Instant()
	switch {
	case d.Violation == report.NotComputed:
		return forFilledIn(d)
	case d.Violation != report.ConfigMismatch:
		return none
	case differsOnEveryRun(config) && (d.Was.HasUnknown() || isTime):
		return replaceTimestamp
	case respelled(d):
		return respell
	}
	return none
}

func forResult(d report.Finding, r report.Report) remedy {
	switch {
	case Vanished(d) && d.Updating: // The object stays in the state, so it cannot be imported.
		return applyAfterAbsence
	case Vanished(d):
		return checkAndImport
	case d.Attribute == "id" || d.Attribute == "arn": // No configuration sets these.
		return none
	case !movesByItself(d):
		return forArgument(d)
	case d.Violation == report.ValueChanged && changeSeemsMade(d, r):
		return planAgain
	}
	return none
}

// forArgument is for an argument that came back from the apply other than it was planned.
func forArgument(d report.Finding) remedy {
	switch {
	case d.Violation == report.ValueChanged && respelled(d):
		return respell
	case d.Violation == report.SetMismatch:
		return copySetElement
	case d.Violation == report.BecameNull && d.Relation == value.NullOrEmpty:
		return leaveOut
	case d.Violation == report.BecameSet, d.Violation == report.BecamePresent, d.Growth() > 0:
		return forFilledIn(d)
	case d.Violation == report.BecameNull, d.Violation == report.BecameAbsent, d.Relation == value.Dropped, d.Growth() < 0:
		return checkApplied
	case d.Violation != report.ValueChanged, d.Relation == "", d.Relation == value.Hidden:
		return none
	// From here on the value is really different. That includes an empty value that got
	// filled: unlike null, it was not left out.
	case d.InList && d.Was.Kind != value.Bool && d.Relation != value.FilledIn:
		return reorder
	case d.Updating:
		return applyAfterUpdate
	}
	return none
}

// forFilledIn is for something that the provider added to the configuration.
func forFilledIn(d report.Finding) remedy {
	shown := d.Now.Kind != value.Absent && !d.Now.HasUnknown()
	switch {
	case d.Now.Blank(), !shown && d.Class == report.InvalidPlan:
		return setToAnything
	case !shown:
		return setAsStored
	}
	return setAsReturned
}

// movesByItself reports whether an error seems to be on something that the service changes
// with every write.
func movesByItself(d report.Finding) bool {
	name := lastName(d)
	return changesByItself.MatchString(name) ||
		clockMoved(d) && !chosenTime.MatchString(name) ||
		d.Relation == value.Counter && countsWrites.MatchString(name)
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

func respelled(d report.Finding) bool {
	return d.Relation.Respelling() || value.Completed(d.Was, d.Now)
}

// clockMoved leaves out durations such as P30D, which are the reporter's to choose.
func clockMoved(d report.Finding) bool {
	return d.Relation == value.TimeMoved && !strings.HasPrefix(d.Was.Text, "P")
}

// lastName returns the last name in the attribute's path, or the end of one that is too
// long to be a provider's.
func lastName(d report.Finding) string {
	const longest = 80
	name := d.Attribute[strings.LastIndexByte(d.Attribute, '.')+1:]
	return name[max(len(name)-longest, 0):]
}
