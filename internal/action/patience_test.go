package action_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
)

var badGateway = fakehub.Refuse(http.StatusBadGateway, "Bad Gateway")

func TestTheFirstCommentWaitsForGitHub(t *testing.T) {
	t.Parallel()
	const secondary = "You have exceeded a secondary rate limit."
	for name, c := range map[string]struct {
		call  string
		fault fakehub.Interceptor
		waits []time.Duration
	}{
		"a limit on searches":   {"GET /search/issues", fakehub.Refuse(http.StatusForbidden, secondary), []time.Duration{time.Minute, 2 * time.Minute}},
		"a limit with its time": {"POST /comments", fakehub.Refuse(http.StatusTooManyRequests, secondary, "Retry-After", "7"), []time.Duration{7 * time.Second, 7 * time.Second}},
		"a failed read":         {"GET /timeline", badGateway, []time.Duration{2 * time.Second, 4 * time.Second}},
		"a failed post":         {"POST /comments", badGateway, []time.Duration{30 * time.Second, 30 * time.Second}},
		"a lost answer":         {"POST /comments", fakehub.LoseAnswer(func() {}), []time.Duration{30 * time.Second}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "first_aid: true")
			w.file(on("6.29.1"))
			w.hub.FailTimes(2, c.call, c.fault)
			w.expect(w.file(on("6.29.1")), duplicate, "same problem as #1")

			gap := slices.Index(w.last.slept, 3*time.Second) // That is between its two searches.
			if gap < 0 || !slices.Equal(slices.Delete(slices.Clone(w.last.slept), gap, gap+1), c.waits) {
				t.Errorf("it waited for %v", w.last.slept)
			}
			if edits := slices.ContainsFunc(w.last.calls, func(call string) bool { return strings.HasPrefix(call, "PATCH") }); edits {
				t.Errorf("the comment was first posted without its link: %q", w.last.calls)
			}
		})
	}
}

func TestARunDoesNotWaitPastItsJobsTime(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	w.hub.Intercept(fakehub.Refuse(http.StatusForbidden, "You have exceeded a secondary rate limit."))
	w.file(on("6.29.1"))
	var total time.Duration
	for _, wait := range w.last.slept {
		total += wait
	}
	if total == 0 || total > 10*time.Minute {
		t.Errorf("it waited for %v", w.last.slept)
	}
	w.expectIn(w.last.log, "::error", "rate limit")
}

// GraphQL answers 200 when its limit is spent.
func TestARunWaitsForGraphQLsRateLimit(t *testing.T) {
	w := newWorld(t, "")
	original, duplicates := w.bugWithDuplicates(1)
	w.hub.FailOnce("POST /graphql", func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) {
		_, _ = io.WriteString(rw, `{"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}`)
	})
	original.CloseByPull("maintainer", w.repo, "topic.go")
	w.settle()
	w.expect(duplicates[0], "inconsistent-plan known-issue possible-duplicate", "not in a release yet")
	w.expectIn(w.last.log, "waits for 1m0s")
}
