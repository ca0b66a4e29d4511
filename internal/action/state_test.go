package action

import (
	"io"
	"slices"
	"testing"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/github"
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

func TestReadingTheRecord(t *testing.T) {
	t.Parallel()
	const text = advice.Marker + "\nThe same as #12 (#13). See [a comment](https://github.com/a/b/issues/14#issuecomment-99), and [c/d#15](https://github.com/c/d/issues/15)."
	for body, want := range map[string][]int{
		text: {12, 13, 14}, // as the released Action wrote it
		text + "\n<!-- dejaplan: rests on 7 812 -->": {7, 812},
		text + "\n<!-- dejaplan: rests on 7 -->\r\n": {7},
	} {
		c, got := readRecord(github.Comment{Body: body})
		if c.Body != text || !slices.Equal(got, want) {
			t.Errorf("%q: got %q and %v, want %v", body, c.Body, got, want)
		}
	}
	// A workaround that a maintainer quotes cannot pass for the record.
	quoted := text + "\n<!-- dejaplan: rests on 7 -->\nMore."
	if c, _ := readRecord(github.Comment{Body: quoted}); c.Body != quoted {
		t.Errorf("got %q", c.Body)
	}
}
