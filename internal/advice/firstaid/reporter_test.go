package firstaid_test

import (
	"regexp"
	"slices"
	"strings"

	. "github.com/dejaplan/dejaplan/internal/advice/firstaid" //nolint:revive // The tables read better with bare step IDs.
	"github.com/dejaplan/dejaplan/internal/report"
)

// This file plays the reporter, who files an error and follows the steps.

// file pastes the last output into an issue, after what the reporter says.
func (w *workspace) file(says string) report.Report {
	return report.Parse(report.Source{Title: "Apply fails", Body: says + "\n\n```\n" + w.output + "\n```\n"})
}

func (w *workspace) wantSteps(r report.Report, want ...ID) {
	w.Helper()
	if len(ByUrgency(r)) == 0 {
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
	failure, d := w.output, ByUrgency(r)[0]
	name := d.TopAttribute()
	for _, step := range For(r) {
		w.output = failure
		says := func(words string) bool { return strings.Contains(step.Text, words) }
		switch step.ID {
		case Untaint:
			w.paste(step, d.Address)
		case WriteAsReturned:
			if says("state show") {
				w.copyFromState(step, d)
				continue
			}
			mine, theirs := `was cty.StringVal\((".*?")\)`, `but now cty.StringVal\((".*?")\)`
			if says("`planned value`") {
				mine, theirs = `config value cty.StringVal\((".*?")\)`, `planned value cty.StringVal\((".*?")\)`
			}
			var pairs []string
			for i, returned := range w.shown(theirs) {
				if says("`$${`") {
					returned = escapes.Replace(returned)
				}
				pairs = append(pairs, escapes.Replace(w.shown(mine)[i]), returned)
			}
			w.set(strings.NewReplacer(pairs...).Replace(w.body[name]))
		case SetExplicitly, WriteAsStored:
			if says("state show") {
				w.copyFromState(step, d)
				continue
			}
			if says("`Path:`") {
				w.set(w.shown(`Path: (\w+)`)[0] + ` = "any"`)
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
		case CheckAndImport, FindOrphans:
			if w.object() != "" {
				w.passes("import", address, "thing-1")
			}
		case SkipRefresh:
			w.flags = append(w.flags, regexp.MustCompile("-refresh=[^`]*").FindString(step.Text))
		case Target:
			other := regexp.MustCompile(`resource "(\w+)" "(\w+)"`).FindStringSubmatch(w.beside)
			if err := w.shell(commandIn(step, other[1]+"."+other[2]) + " -auto-approve"); err != nil {
				w.Fatalf("%v\n%s", err, w.output)
			}
			if !says("then apply the rest") {
				w.flags = append(w.flags, "-target="+other[1]+"."+other[2])
			}
		case Pin:
			if says("that you had before") {
				w.use(faultyRelease)
				continue
			}
			w.use(regexp.MustCompile(`version = "(.*?)"`).FindStringSubmatch(step.Text)[1])
		}
	}
}

// escapes turn a string as an error prints it into one for a configuration.
var escapes = strings.NewReplacer("${", "$${", "%{", "%%{")

// commandIn returns the command line that a step gives for an address.
func commandIn(step Step, address string) string {
	arguments := regexp.MustCompile("`(?:terraform|tofu)( [^`]*ADDRESS[^`]*)`").FindStringSubmatch(step.Text)[1]
	return *program + strings.Replace(arguments, "ADDRESS", address, 1)
}

// paste runs a step's command in a shell.
func (w *workspace) paste(step Step, address string) {
	w.Helper()
	line := commandIn(step, address)
	if err := w.shell(line); err != nil {
		w.Fatalf("%s: %v\n%s", line, err, w.output)
	}
}

// copyFromState writes a collection as the step's command shows it.
func (w *workspace) copyFromState(step Step, d report.Finding) {
	w.Helper()
	w.paste(step, d.Address)
	w.set(regexp.MustCompile(`(?ms)^    ` + d.TopAttribute() + ` .*?^    [\]}]`).FindString(w.output))
}

// wantWords checks that a report gets a step, and that the step has some words.
func (w *workspace) wantWords(r report.Report, id ID, words string) {
	w.Helper()
	if !slices.ContainsFunc(For(r), func(s Step) bool { return s.ID == id && strings.Contains(s.Text, words) }) {
		w.Errorf("no step %s says %q: %v", id, words, For(r))
	}
}
