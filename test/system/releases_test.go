package system_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestANoticeThatGotNoAnswerIsLookedFor(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]fakehub.Interceptor{
		"lost":   fakehub.Refuse(http.StatusBadGateway, "Bad Gateway"),
		"landed": fakehub.LoseAnswer(func() {}),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.configure("release_notices: true")
			report := rt.Versions("1.9.5", "google", "6.29.1") + rt.Uncatalogued
			original, reports := w.file(report), []*fakehub.Issue{w.file(report), w.file(report)}
			original.CloseByPull("maintainer", w.repo, "topic.go")
			w.settle()

			w.hub.FailTimes(3, "POST /comments", fault)
			w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes()})
			w.send(w.hub.Take()...)
			w.drain() // No delivery tells of a notice that has landed.
			for _, issue := range reports {
				comments := issue.State().BotComments()
				if len(comments) != 2 || !strings.HasPrefix(comments[1].Body, advice.NoticeMarker) {
					t.Errorf("#%d has the comments %+v", issue.Number, comments)
				}
			}
		})
	}
}

func TestMoreReleasesThanGitHubLists(t *testing.T) {
	w := newWorld(t)
	for n := range 1050 {
		w.repo.Publish(fakehub.Release{Tag: fmt.Sprintf("v1.%d.0", n), PublishedAt: time.Now().Add(time.Duration(n-2000) * time.Hour)})
	}
	w.hub.Take()
	w.installation.Announce("created")
	w.settle()
	const stored = `SELECT count(*) FROM releases JOIN repositories r ON r.id = repository_id WHERE releases_listed`
	if releases, pages := w.count(stored), w.count(`SELECT count(*) FROM river_job WHERE kind = 'releases'`); releases != 1000 || pages != 11 {
		t.Errorf("%d jobs stored %d releases", pages, releases)
	}

	w.repo.DeleteRelease("v1.500.0")
	w.settle()
	if left := w.count(stored + ` AND tag IN ('v1.500.0', 'v1.501.0')`); left != 1 {
		t.Errorf("%d of the two are left", left)
	}
}
