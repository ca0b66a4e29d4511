package report_test

import (
	"maps"
	"testing"

	"github.com/dejaplan/dejaplan/internal/report"
)

func TestReferences(t *testing.T) {
	t.Parallel()
	type references = map[int]report.Reference
	for text, want := range map[string]references{
		"See #12 and (#13).": {12: report.Mentions, 13: report.Mentions},
		"Same issue as #12":  {12: report.SameAs},
		"As reported in https://github.com/Acme/w/issues/12.":  {12: report.SameAs},
		"Looks like a duplicate of acme/w#12":                  {12: report.SameAs},
		"This is not the same as #12, but the same as #13.":    {12: report.NotSameAs, 13: report.SameAs},
		"I don't think it is a duplicate of #12":               {12: report.NotSameAs},
		"Same as #12? No: different from #12.":                 {12: report.NotSameAs},
		"It does not apply and is the same as #12":             {12: report.SameAs},
		"Same as https://github.com/acme/other/issues/12":      {},
		"Same as hashicorp/terraform#12, in the colour #12ab4": {},
		"This is not a dupe of #12.":                           {12: report.NotSameAs},
		"Not identical to #12":                                 {12: report.NotSameAs},
		"It is no duplicate of #12":                            {12: report.NotSameAs},
		"Not the same as #11, #12 or #13":                      {11: report.NotSameAs, 12: report.NotSameAs, 13: report.NotSameAs},
		"I am not sure if this is the same as #12":             {12: report.Mentions},
		"The same as #12?":                                     {12: report.Mentions},
		"I searched for duplicates: #12 is another bug":        {12: report.Mentions},
		"#99999999999999999999":                                {},
	} {
		if got := report.Parse(report.Source{Repo: "acme/w", Body: text}).References; !maps.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
	quoting := report.FollowUp{Text: "> It looks like the same problem as #12.\n\nThanks."}
	if got := report.Parse(report.Source{FollowUps: []report.FollowUp{quoting}}).References; len(got) > 0 {
		t.Errorf("a quotation gave %v", got)
	}
}
