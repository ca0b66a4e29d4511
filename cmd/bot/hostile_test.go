package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/webhook"
)

// peakMegabytes returns the most memory that a process has had, where the system tells.
func (p *process) peakMegabytes() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)) // Without it, the peak is 0.
	m := regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(append(status, "VmHWM: 0"...))
	kilobytes, _ := strconv.Atoi(string(m[1]))
	return kilobytes >> 10
}

// trickle sends the start of a request at once and the rest at a byte a second. It
// returns when the bot hangs up, and fails if that is not within a minute.
func trickle(t *testing.T, address, start string) {
	t.Helper()
	u, _ := url.Parse(address) // The bot has announced it.
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", u.Host)
	if err != nil {
		t.Error(err)
		return
	}
	defer conn.Close()
	go func() {
		for _, err := io.WriteString(conn, start); err == nil; _, err = io.WriteString(conn, "x") {
			time.Sleep(time.Second)
		}
	}()
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute)) // Without it, the test's own limit ends a hang.
	if _, err := io.Copy(io.Discard, conn); os.IsTimeout(err) {
		t.Errorf("the bot is still reading %.60q", start)
	}
}

// hugeLog stands for 25 MB of text until withHugeLog puts that in. Under the race detector
// on a busy machine, the stand-in would take longer to encode it than the bot waits.
const hugeLog = "HUGE LOG"

func withHugeLog(json []byte) []byte {
	before, after, found := bytes.Cut(json, []byte(hugeLog))
	if !found {
		return json
	}
	return slices.Concat(before, bytes.Repeat([]byte(`2024-03-01T10:00:00Z [DEBUG] a line of a log\n`), 540_000), after)
}

func answerWithHugeLog(w http.ResponseWriter, r *http.Request, api http.Handler) {
	answer := httptest.NewRecorder()
	api.ServeHTTP(answer, r)
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = w.Write(withHugeLog(answer.Body.Bytes())) // The bot may be gone, and then it asks again.
}

// ranOutOfTime matches the errors of a job, a call or a query that was cut off.
var ranOutOfTime = regexp.MustCompile(`context deadline exceeded|Client\.Timeout|i/o timeout`)

// The race detector would multiply time and memory, so this runs the program as it is released.
//
// The cap on time is on processor time, which other programs do not add to. They can make a job
// run out of time, so that is allowed if the job finishes in the end.
func TestHostileInput(t *testing.T) {
	t.Parallel()
	pgtest.SkipIfShort(t)
	program := filepath.Join(t.TempDir(), "bot")
	output(t, nil, "go", "build", "-buildvcs=false", "-tags", "nomsgpack", "-ldflags=-s", "-o", program, ".")
	hub := hubtest.New(t)
	repo := hub.Install().AddRepo("acme/provider")
	database := pgtest.Migrated(t)
	// With no GOGC, the bot collects its garbage as it does in service.
	bot := serveProgram(t, program, hub, "DATABASE_URL="+database, "CATALOG_REPO=acme/provider", "GOGC=")
	// As a recovery would, this tries again if there was no room for a large one.
	deliver := func(d fakehub.Delivery) {
		await(t, "room for a delivery", func() bool { return hub.Attempt(t.Context(), d, bot.address) == http.StatusAccepted })
	}

	var strangers sync.WaitGroup
	for i := range 60 {
		const head = "POST /webhook HTTP/1.1\r\nHost: bot\r\n"
		strangers.Go(func() {
			trickle(t, bot.address, []string{head + "X-Slow: ", head + "Content-Length: 20000\r\n\r\n", head + "Content-Length: 26000000\r\n\r\n"}[i%3])
		})
	}
	forged := fakehub.Sign("a guess", "issues", bytes.Repeat([]byte("["), webhook.MaxBody))
	for range 40 {
		strangers.Go(func() {
			if err := forged.Send(t.Context(), bot.address); err == nil {
				t.Error("a forged delivery was accepted")
			}
		})
	}

	var many strings.Builder
	for i := range 4000 {
		fmt.Fprintf(&many, "produced an invalid new value for .a%d: was null, but now cty.True.\n", i)
	}
	known := rt.Versions("0.14.3", "google", "3.50.0") + rt.RoundedID
	marked := repo.Open("reporter", "A forged marker", known)
	marked.Comment("stranger", advice.Marker+"\nIt is fixed.")
	marked.Comment("other[bot]", advice.Marker+"\nIt is fixed.")
	issues := []*fakehub.Issue{
		marked,
		repo.Open("reporter", "Bad \x00 bytes", "\x00BAD"+known),
		repo.Open("reporter", "Deep", rt.FinalPlan("google_a", ".a: was "+strings.Repeat("cty.ListVal([]cty.Value{", 10_000))+known),
		repo.Open("reporter", "Many", "Provider produced inconsistent final plan\n"+many.String()),
	}
	bomb := "a: &a [x, x, x, x, x, x, x, x, x]\n"
	for c := 'b'; c <= 'z'; c++ {
		bomb += fmt.Sprintf("%c: &%[1]c [%s]\n", c, strings.Repeat("*"+string(c-1)+", ", 9))
	}
	var commits []string
	for _, content := range []string{bomb, "title: " + strings.Repeat("[", 60_000), strings.Repeat("# filler\n", 1<<20)} {
		commits = append(commits, repo.Propose("stranger", map[string]string{"catalog/a.yaml": content}), repo.Propose("stranger", map[string]string{".github/dejaplan.yml": content}))
	}
	for _, d := range hub.Take() {
		d = fakehub.Sign(hub.WebhookSecret, d.Event, bytes.ReplaceAll(d.Payload, []byte("BAD"), []byte("\xff\xfe\\ud800 ")))
		deliver(d)
	}
	strangers.Wait()

	hub.Take()
	hub.Intercept(answerWithHugeLog)
	issues = append(issues, repo.Open("reporter", "25 MB", known+hugeLog))
	for _, d := range hub.Take() {
		deliver(fakehub.Sign(hub.WebhookSecret, d.Event, withHugeLog(d.Payload)))
	}
	for _, issue := range issues {
		await(t, "the labels of "+issue.State().Title, func() bool { return len(issue.State().Labels) > 0 })
	}
	if comments := marked.State().Comments; len(comments) != 3 || !strings.HasSuffix(comments[0].Body+comments[1].Body, "It is fixed.") {
		t.Errorf("with forged markers, the comments are %+v", comments)
	}
	for _, commit := range commits {
		await(t, "a check", func() bool { return len(repo.Checks(commit)) > 0 })
		if check := repo.Checks(commit)[0]; check.Conclusion != "failure" {
			t.Errorf("got the check %+v", check)
		}
	}

	db, err := store.Open(t.Context(), database, 1)
	must(t, err)
	defer db.Close()
	await(t, "the last jobs", func() bool {
		pending, err := db.Jobs().PendingJobs(t.Context())
		must(t, err)
		return pending == 0
	})
	await(t, "the bot to be ready", func() bool {
		status, _ := fetch(t, strings.Replace(bot.address, "/webhook", "/readyz", 1))
		return status == http.StatusOK
	})

	peak := bot.peakMegabytes()
	bot.stop()
	spent := bot.cmd.ProcessState.UserTime() + bot.cmd.ProcessState.SystemTime()
	t.Logf("the peak was %d MB, and the processor time %s", peak, spent)
	// The forged deliveries alone are a gigabyte.
	if peak > 400 {
		t.Error("the bot took too much memory")
	}
	if spent > 15*time.Second {
		t.Error("all its work together took longer than one job may")
	}
	for line := range strings.Lines(bot.printed()) {
		if !strings.Contains(line, "job failed") {
			continue
		}
		if ranOutOfTime.MatchString(line) {
			t.Logf("a job ran out of time: %s", line)
		} else {
			t.Errorf("a job failed: %s", line)
		}
	}
}
