package ingest_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Run(m)) }

// A rig is an Ingester between the stand-in and a database. No worker runs, so each test sees the jobs that it queues.
type rig struct {
	*testing.T
	*ingest.Ingester
	db           *store.Store
	hub          *fakehub.Hub
	installation *fakehub.Installation
	repo         *fakehub.Repo
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{T: t}
	var err error
	r.db, err = store.Open(t.Context(), pgtest.Migrated(t), 4)
	r.must(err)
	t.Cleanup(r.db.Close)
	r.hub = hubtest.New(t)
	r.installation = r.hub.Install()
	r.repo = r.installation.AddRepo("hashicorp/terraform-provider-google")
	app, err := github.NewApp(fakehub.AppID, r.hub.PrivateKey, r.hub.APIURL)
	r.must(err)
	log := slog.New(slog.DiscardHandler)
	none := func(context.Context, store.DB) (*catalog.Catalog, error) { return &catalog.Catalog{}, nil }
	r.Ingester = ingest.New(ingest.Config{}, r.db, app, none, pace.New(store.Pace{}, log, prometheus.NewRegistry()), log)
	r.hub.Take()
	_, err = r.db.SaveRepository(t.Context(), r.installation.ID, github.Repository{ID: r.repo.ID, FullName: "hashicorp/terraform-provider-google"}, time.Now())
	r.must(err)
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// record records some deliveries or, given none, all that GitHub has sent.
func (r *rig) record(deliveries ...fakehub.Delivery) {
	r.Helper()
	if deliveries == nil {
		deliveries = r.hub.Take()
	}
	for _, d := range deliveries {
		event, err := github.ParseEvent(github.EventName(d.Event), d.Payload)
		r.must(err)
		_, err = store.NewInbox(r.db.DB).Accept(r.Context(), store.Delivery{GUID: d.GUID, Name: github.EventName(d.Event), Event: event})
		r.must(err)
		r.must(r.Record(r.Context(), jobs.Delivery{GUID: d.GUID}))
	}
}

// expectQueued checks which issues have got a job since it was last called.
func (r *rig) expectQueued(issues ...*fakehub.Issue) {
	r.Helper()
	got, err := pg.All(r.Context(), r.db.Pool, pgx.RowTo[int], `
		WITH taken AS (DELETE FROM river_job WHERE kind = 'reconcile' RETURNING args) SELECT DISTINCT (args ->> 'number')::integer FROM taken ORDER BY 1`)
	r.must(err)
	var want []int
	for _, issue := range issues {
		want = append(want, issue.Number)
	}
	if !slices.Equal(got, want) {
		r.Errorf("the issues %v are queued, want %v", got, want)
	}
}

func (r *rig) stored(issue *fakehub.Issue) store.StoredIssue {
	r.Helper()
	stored, err := r.db.Issue(r.Context(), github.IssueRef{RepositoryID: r.repo.ID, Number: issue.Number})
	r.must(err)
	return stored
}

func TestOnlyAReportGetsAJobWhenItIsFiled(t *testing.T) {
	r := newRig(t)
	report, question := r.repo.Open("reporter", "It fails", rt.Uncatalogued), r.repo.Open("reporter", "How?", "A question.")
	r.record()
	r.expectQueued(report)
	if !r.stored(report).NewlyFiled || r.stored(question).NewlyFiled || r.stored(question).Source.Body != "A question." {
		t.Errorf("got %+v and %+v", r.stored(report), r.stored(question))
	}
}

func TestAnEditKeepsTheTextBeforeAndCountsOnlyFromItsAuthor(t *testing.T) {
	r := newRig(t)
	for editor, counts := range map[string]bool{"reporter": true, "maintainer": false} {
		issue := r.repo.Open("reporter", "It fails", "First.")
		issue.Edit(editor, "Second.")
		issue.Edit(editor, "Third.")
		r.record()
		if s := r.stored(issue); s.Source.Body != "Third." || s.Edit == nil || s.Edit.Before.Body != "First." || s.Edit.At.IsZero() == counts {
			t.Errorf("after edits by the %s: %q, and the edit %+v", editor, s.Source.Body, s.Edit)
		}
	}
}

func TestOnlyTheAuthorsCommentsAreKeptAsText(t *testing.T) {
	r := newRig(t)
	issue := r.repo.Open("reporter", "It fails", rt.Uncatalogued)
	issue.Comment("reporter", "On 6.29.1.")
	issue.Comment("stranger", "My token is hunter2.\n\n"+rt.Uncatalogued)
	issue.Comment("maintainer", "/dejaplan wrong")
	r.record()

	s := r.stored(issue)
	if len(s.Source.FollowUps) != 1 || s.Source.FollowUps[0].Text != "On 6.29.1." || len(s.Pending) != 1 || s.Pending[0].Author.Login != "maintainer" {
		t.Errorf("got the follow-ups %+v, and the commands %+v", s.Source.FollowUps, s.Pending)
	}
	occurrences, err := r.db.Occurrences(t.Context(), s.Ref)
	r.must(err)
	kept, err := pg.One(t.Context(), r.db.Pool, pgx.RowTo[bool], `SELECT EXISTS (SELECT FROM comments c WHERE c::text LIKE '%hunter2%')`)
	if err != nil || kept || len(occurrences) != 1 {
		t.Errorf("the stranger's text is kept: %v, with %d occurrences and %v", kept, len(occurrences), err)
	}
}

func TestALateDeliveryDoesNotBringADeletedCommentBack(t *testing.T) {
	r := newRig(t)
	issue := r.repo.Open("reporter", "It fails", rt.Uncatalogued)
	issue.DeleteComment("reporter", issue.Comment("reporter", "My token is hunter2."))
	sent := r.hub.Take()
	r.record(sent[0], sent[2], sent[1])
	if followUps := r.stored(issue).Source.FollowUps; len(followUps) > 0 {
		t.Errorf("got %+v", followUps)
	}
}

func TestARemovedLabelStaysRemovedAfterATransfer(t *testing.T) {
	r := newRig(t)
	r.hub.SetTerse(false) // If the delivery does not name the label, it is the reconciler that finds out.
	issue := r.repo.Open("reporter", "It fails", rt.Uncatalogued)
	issue.AddLabel("maintainer", "known-issue")
	issue.RemoveLabel("maintainer", "known-issue")
	r.record()
	elsewhere := r.installation.AddRepo("hashicorp/terraform-provider-google-beta")
	moved := issue.Transfer("maintainer", elsewhere)
	r.record()
	if !r.stored(issue).Thread.Gone || r.stored(issue).Source.Body != "" {
		t.Errorf("the old place still has %+v", r.stored(issue).Source)
	}
	r.repo = elsewhere
	if s := r.stored(moved); s.Bot.Labels["known-issue"].State != policy.Declined || s.TransferredAt.IsZero() {
		t.Errorf("the new place has the labels %v, and was reached at %v", s.Bot.Labels, s.TransferredAt)
	}
}

func TestTheImportReadsTheCommentsOfReportsAlone(t *testing.T) {
	r := newRig(t)
	lastYear := time.Now().AddDate(-1, 0, 0)
	report, question := r.repo.AddOld(1, lastYear, "It fails", rt.Uncatalogued), r.repo.AddOld(2, lastYear, "How?", "A question.")
	report.Comment("reporter", "On 6.29.1.")
	question.Comment("reporter", "Anyone?")
	r.must(r.db.StartImport(t.Context(), r.repo.ID, false))
	for step := range int64(3) {
		r.must(r.Import(t.Context(), jobs.Import{RepositoryID: r.repo.ID, Step: step}))
	}

	r.expectQueued(report)
	for issue, want := range map[*fakehub.Issue]string{report: fmt.Sprint(triage.CommentsRead, 1), question: fmt.Sprint(triage.CommentsUnread, 0)} {
		if s := r.stored(issue); fmt.Sprint(s.Comments, len(s.Source.FollowUps)) != want || s.FiledSinceInstall {
			t.Errorf("#%d: got %+v", issue.Number, s.Snapshot)
		}
	}
}

func TestTheSweepQueuesOnlyWhatWasMissed(t *testing.T) {
	r := newRig(t)
	r.repo.Open("reporter", "All is heard", "A question.")
	commented := r.repo.Open("reporter", "It fails", rt.Uncatalogued)
	r.record()
	r.expectQueued(commented)

	commented.Comment("stranger", "Me too.")
	unheard := r.repo.Open("reporter", "It fails", rt.Uncatalogued)
	r.must(r.Sweep(t.Context(), jobs.Sweep{RepositoryID: r.repo.ID}))
	r.expectQueued(commented, unheard)
}

func TestFetchFindsACommandWhoseDeliveryWasLost(t *testing.T) {
	r := newRig(t)
	issue := r.repo.Open("reporter", "It fails", rt.Uncatalogued)
	r.record()
	issue.Comment("maintainer", "/dejaplan ignore")
	issue.AddLabel("maintainer", "bug")
	live, err := r.Fetch(t.Context(), r.db.DB, r.stored(issue))
	if err != nil || !slices.Equal(live.Labels, []string{"bug"}) || len(r.stored(issue).Pending) != 1 {
		t.Errorf("got %+v and the commands %+v, with %v", live, r.stored(issue).Pending, err)
	}
}
