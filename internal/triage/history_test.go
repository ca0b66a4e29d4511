package triage_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/triage"
)

var (
	histories = flag.Uint64("histories", 3000, "how many random histories TestHistories plays")
	firstSeed = flag.Uint64("histories.seed", 1, "the seed of the first; each of the others has the next")
)

const repo = "acme/terraform-provider-acme"

// A history is a repository, the people in it and the bot, all in memory. The policy, the
// reconciler and the deciding code are the real ones.
type history struct {
	random *rand.Rand
	now    time.Time
	lastID int64
	// log is what has happened, and failures what went wrong.
	log, failures []string

	issues  []*issue
	repo    policy.Repo
	catalog *catalog.Catalog
	// pushed are settings that are on GitHub, and that the bot has yet to read.
	pushed *settings.Settings
	// deliveries are on their way, and landing are posts that got no answer and are still to land.
	deliveries, landing []func()
	// While flaky, GitHub fails some writes. While capped, all have to wait.
	flaky, capped bool
	// deliveriesOnly hides commands from a refresh, as if their comments had been edited.
	deliveriesOnly bool
	// mistakes is set once a command has been refused.
	mistakes    bool
	knownLabels sync.Map
	// cards have been shown on the Review page, and answers given there.
	cards   []card
	answers []answer
}

// An issue is one issue on GitHub and in the bot's state. It is both the reconciler's
// GitHub and its State.
type issue struct {
	*history
	expectations

	number      int
	live        liveIssue
	labelEvents []github.LabelEvent
	stored      stored
	// queued is set while it has a job.
	queued bool
}

// TestHistories plays random histories, with deliveries that are late, repeated and out of
// order, and writes that fail. checks_test.go has what must hold.
func TestHistories(t *testing.T) {
	t.Parallel()
	count := *histories
	if testing.Short() {
		count = min(count, 300)
	}
	var (
		players sync.WaitGroup
		report  sync.Once
	)
	for player := range uint64(runtime.GOMAXPROCS(0)) { //nolint:gosec // That is positive.
		players.Go(func() {
			for n := player; n < count && !t.Failed(); n += uint64(runtime.GOMAXPROCS(0)) { //nolint:gosec // Likewise.
				if h := playAndCheck(*firstSeed + n); len(h.failures) > 0 {
					report.Do(func() {
						t.Errorf("%s\nin the history with -histories.seed %d:\n%s", h.failures[0], *firstSeed+n, strings.Join(h.log, "\n"))
					})
				}
			}
		})
	}
	players.Wait()
}

// TestHistoriesThatOnceFailed plays some from beyond the first few thousand.
func TestHistoriesThatOnceFailed(t *testing.T) {
	t.Parallel()
	for _, seed := range []uint64{12520, 14156, 114392, 647044, 948369} {
		if h := playAndCheck(seed); len(h.failures) > 0 {
			t.Errorf("%s\nin the history with -histories.seed %d", h.failures[0], seed)
		}
	}
}

func playAndCheck(seed uint64) *history {
	h := play(seed)
	if seed%4 != 0 {
		return h
	}
	// The same history goes on twice, with the same commands in two orders of arrival.
	twin := play(seed)
	inOrder, shuffled := h.endWithCommands(false), twin.endWithCommands(true)
	if inOrder != shuffled && !h.mistakes && !twin.mistakes {
		twin.fail("ORDER OF COMMANDS: in order they come to %s, and shuffled to %s", inOrder, shuffled)
	}
	twin.failures = append(twin.failures, h.failures...)
	return twin
}

func play(seed uint64) *history {
	h := &history{
		random: rand.New(rand.NewPCG(seed, 0)), //nolint:gosec // It is meant to repeat.
		now:    time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC), repo: policy.Repo{Settings: settings.Default()}, catalog: catalogs()[0],
	}
	h.file()
	for range 4 + h.random.IntN(16) {
		h.now = h.now.Add(time.Second)
		h.act()
		switch h.random.IntN(4) {
		case 0:
			h.settle()
		case 1, 2:
			h.stumble()
		}
	}
	h.capped = false
	h.settle()
	return h
}

func (h *history) note(format string, args ...any) {
	h.log = append(h.log, fmt.Sprintf(format, args...))
}

func pick[T any](h *history, among ...T) T { return among[h.random.IntN(len(among))] }

// stumble gets some of the work done, in any order, while GitHub is flaky.
func (h *history) stumble() {
	h.flaky = true
	for range 1 + h.random.IntN(4) {
		if len(h.deliveries) > 0 {
			at := h.random.IntN(len(h.deliveries))
			h.deliveries[at]()
			if h.random.IntN(5) > 0 { // Otherwise it will come again.
				h.deliveries = slices.Delete(h.deliveries, at, at+1)
			}
		}
		if i := pick(h, h.issues...); i.queued {
			i.reconcile(false)
		}
	}
	h.flaky = false
}

const settleTime = time.Hour

// settle delivers everything, and runs jobs until none can do any more.
func (h *history) settle() {
	h.note("the bot catches up")
	for _, land := range h.landing {
		land()
	}
	h.landing, h.now = nil, h.now.Add(2*settleTime)
	h.catchUp()
}

// catchUp is settle with no time passing.
func (h *history) catchUp() {
	for round := 0; ; round++ {
		for len(h.deliveries) > 0 {
			deliver := h.deliveries[0]
			h.deliveries = h.deliveries[1:]
			deliver()
		}
		h.readSettings()
		for _, i := range h.issues {
			if i.queued {
				i.reconcile(false)
			}
		}
		busy := len(h.deliveries) > 0 || slices.ContainsFunc(h.issues, func(i *issue) bool { return i.queued })
		switch {
		case !busy && !h.capped:
			h.checkAtRest()
			return
		case h.capped && round == 2:
			return
		case round == 20:
			h.fail("NO REST: the jobs go on for ever")
			return
		}
	}
}

func (h *history) readSettings() {
	if h.pushed != nil {
		h.repo.Settings, h.pushed = *h.pushed, nil
		h.queueAll()
	}
}

func (h *history) queueAll() {
	for _, i := range h.issues {
		i.queued = i.stored.version > 0
	}
}

// reconcile runs the issue's job, which stays queued if it fails or has to wait.
func (i *issue) reconcile(refresh bool) {
	i.queued = false
	wait, err := triage.Reconcile(context.Background(), triage.Run{
		State: i, GitHub: i, Catalog: i.catalog, Clock: func() time.Time { return i.now }, Settle: settleTime, KnownLabels: &i.knownLabels,
		CanDraft: func(context.Context, *classify.Decision, string) error { return nil }, Reread: refresh,
	})
	i.queued = i.queued || err != nil || wait > 0
	if !i.queued {
		i.checkNothingIsLeft()
	}
}

// preview decides the issue as its page and "bot preview" do.
func (i *issue) preview() triage.Decided {
	loaded, _ := i.Load(context.Background())
	decided, _ := triage.Decider{Catalog: i.catalog, Tracker: i, Now: i.now}.Preview(context.Background(), loaded) // Nothing in memory fails.
	return decided
}

// endWithCommands gives a few commands on one issue, delivers them one by one, and
// returns what they come to.
func (h *history) endWithCommands(shuffle bool) string {
	i := pick(h, h.issues...)
	h.deliveriesOnly, h.mistakes = true, false
	for range 2 + h.random.IntN(3) {
		h.now = h.now.Add(time.Duration(h.random.IntN(2)) * time.Second)
		i.command()
	}
	sent := h.deliveries
	h.deliveries = nil
	if shuffle {
		h.random.Shuffle(len(sent), func(a, b int) { sent[a], sent[b] = sent[b], sent[a] })
	}
	for _, deliver := range sent {
		deliver()
		i.reconcile(false)
	}
	h.settle()
	told := i.stored.Commands.Fold()
	return fmt.Sprintf("%+v, ignored: %v, approved by: %v", told.Correction, told.Ignored, told.Approved)
}
