package action

import (
	"io"
	"testing"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/triage"
	"github.com/dejaplan/dejaplan/internal/triage/statetest"
)

func TestStateFromTheTimeline(t *testing.T) {
	t.Parallel()
	const name = "hashicorp/terraform-provider-google"
	hub := hubtest.New(t)
	repo := hub.Install().AddRepo(name)
	job := Job{Repo: name, Token: repo.WorkflowToken(map[string]string{"contents": "read", "issues": "write"}), APIURL: hub.APIURL, Catalog: &catalog.Catalog{}}
	r := &run{job: job, log: &log{out: io.Discard}}
	api, err := newAPI(job, r.log)
	if err != nil {
		t.Fatal(err)
	}
	r.tracker = newTracker(api, job)

	statetest.Run(t, func(body string) triage.State {
		i, err := r.issue(t.Context(), repo.Open("reporter", "It fails", body).Number)
		if err == nil {
			err = r.open(t.Context(), i)
		}
		if err != nil {
			t.Fatal(err)
		}
		return r.stateWithNews(i)
	})
}
