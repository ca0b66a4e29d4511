package report_test

import (
	"testing"

	"github.com/dejaplan/dejaplan/internal/report"
)

func TestAViolationOnlyInTheTitle(t *testing.T) {
	t.Parallel()
	for title, want := range map[string]bool{
		".listener[1].ports: length changed from 2 to 3":                true,
		"[Bug]: acme_queue `.fifo: was cty.True, but now cty.False`":    true,
		"acme_queue.jobs.delay: was null, but now cty.NumberIntVal(30)": true,
		`labels: element "tier" has vanished`:                           true,
		".login: inconsistent values for sensitive attribute":           true,
		"Block count changed from 1 to 0 on acme_queue":                 true,
		"Password length changed from 8 to 12":                          false,
		"Import: was null after the upgrade":                            false,
		"The .env file: was there, but now it is gone":                  false,
		"acme_queue: new element types":                                 false,
	} {
		r := report.Parse(report.Source{Title: title, Body: "It happens on each run."})
		if r.Mentioned != want || (r.Unshown == report.Inconsistent) != want || len(r.Findings) > 0 {
			t.Errorf("%s: mentioned %t, unshown %q, diagnostics %v", title, r.Mentioned, r.Unshown, r.Findings)
		}
	}
}

func TestATitlesViolationYieldsToTheBody(t *testing.T) {
	t.Parallel()
	r := report.Parse(report.Source{Title: ".size: was null, but now cty.True", Body: appeared})
	if r.Mentioned || len(r.Findings) != 1 {
		t.Errorf("mentioned %t, diagnostics %v", r.Mentioned, r.Findings)
	}
}
