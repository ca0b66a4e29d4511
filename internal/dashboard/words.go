package dashboard

import (
	"cmp"
	"strings"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// Names such as post_comment are public, in the API and in queries. This file has what
// the pages say in their place.

// headings has the names that do not explain themselves: those of fields, log entries, jobs and queues.
var headings = map[string]string{
	"is": "State", "since": "Filed", "repo": "Repository", "opentofu": "OpenTofu", "version": "Provider version",
	"signature": "Known bug", "class": "Error", "frame": "Crashed in", "violation": "What went wrong", "relation": "How the values differ",

	"agreement": "Agreed with Dejaplan", "disagreement": "Overruled Dejaplan", "miss": "Found what Dejaplan missed", "command": "Told Dejaplan",
	"post_comment": "Posted the comment", "edit_comment": "Edited the comment", "delete_comment": "Deleted a second comment",
	"post_notice": "Announced the release", "edit_notice": "Edited the release notice",
	"add_labels": "Added labels", "remove_label": "Removed a label", "create_label": "Created a label",
	"react": "Reacted to a command", "answer": "Answered a command",

	"reconcile": "Update an issue", "delivery": "Read a webhook delivery", "batch": "Read webhook deliveries", "rejudge": "Apply a new catalog or new settings",
	"releases": "Read the releases", "settings": "Read the settings", "own_signatures": "Read the repository's known bugs", "catalog": "Read the catalog",
	"check": "Check a change to the settings", "catalog_check": "Check a change to the catalog", "propose": "Open a catalog pull request", "sweep": "Look for missed changes",
	"live": "New events", "bulk": "Changes to many issues", "import": "Import of old issues",
}

// heading turns a name into words.
func heading(name string) string {
	return cmp.Or(headings[name], capital(strings.ReplaceAll(name, "_", " ")))
}

// capital starts some words with a capital letter.
func capital(words string) string { return strings.TrimSuffix(sentence(words), ".") }

func verdictMeaning(v classify.Verdict) string {
	return map[classify.Verdict]string{
		classify.None:       "no error to go by",
		classify.New:        "not a known bug, and no fix is known",
		classify.Known:      "a known bug, with no fix yet or no version to judge by",
		classify.Fixed:      "fixed in a later version than the reporter's",
		classify.Regression: "reported on a version that should have the fix",
	}[v]
}

// fixWords says in a few words what a fix is, as in "fixed in Terraform 0.14.0". It is "" for none.
func fixWords(fix *explain.Fix) string {
	switch {
	case fix == nil:
		return ""
	case fix.Version == nil:
		return "fix merged"
	}
	words := "fixed in " + *fix.Version
	if fix.Tool != "" {
		words = "fixed in " + heading(string(fix.Tool)) + " " + *fix.Version
	}
	if fix.Unconfirmed {
		return "may be " + words
	}
	return words
}

func modeMeaning(mode settings.Mode) string {
	return map[settings.Mode]string{
		settings.Observe: "writes nothing", settings.Label: "labels only", settings.Approve: "waits for your yes", settings.Comment: "labels and comments",
	}[mode]
}

func facetValue(field query.Field, name string) string {
	switch field {
	case query.Repo:
		return view.ShortName(name)
	case query.Since:
		return "last " + strings.TrimSuffix(name, "d") + " days"
	case query.Class:
		return strings.ReplaceAll(name, "_", " ")
	case query.Violation:
		return report.Violation(name).Describe()
	case query.Relation:
		return value.Relation(name).Describe()
	default:
		return name
	}
}

// cause words what the log has as the cause of a write. For a webhook, that is as in
// "issues.opened", followed by the delivery's id.
func cause(logged string) string {
	event, _, _ := strings.Cut(logged, " ")
	event = strings.TrimSuffix(event, ",")
	return cmp.Or(map[string]string{
		"issues.opened": "the issue was filed", "issues.edited": "the issue was edited", "issue_comment.created": "a new comment",
		"issues.closed": "the issue was closed", "issues.reopened": "the issue was reopened", "issues.unlabeled": "a label was removed",
		"catalog": "the catalog changed",
	}[event], logged)
}
