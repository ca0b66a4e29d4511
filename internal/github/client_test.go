package github_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/github"
)

// A fixture is a client and one issue that it can reach.
type fixture struct {
	*github.Client

	hub          *fakehub.Hub
	app          *github.App
	installation *fakehub.Installation
	repo         *fakehub.Repo
	issue        *fakehub.Issue
	name         github.IssueName
}

func newApp(t *testing.T, id int64, key []byte, hub *fakehub.Hub) *github.App {
	t.Helper()
	app, err := github.NewApp(id, key, hub.APIURL)
	if err != nil {
		t.Fatal(err)
	}
	return app
}

func setUp(t *testing.T) fixture {
	t.Helper()
	t.Parallel()
	f := fixture{hub: hubtest.New(t), name: github.IssueName{Repo: "a/b", Number: 1}}
	f.app, f.installation = newApp(t, fakehub.AppID, f.hub.PrivateKey, f.hub), f.hub.Install()
	f.repo = f.installation.AddRepo("a/b")
	f.Client, f.issue = f.app.Installation(f.installation.ID), f.repo.Open("reporter", "title", "a\x00b \\u0000")
	return f
}

func status(err error) int {
	if refusal, ok := errors.AsType[*github.Error](err); ok {
		return refusal.Status
	}
	return 0
}

func TestNULsAreDropped(t *testing.T) {
	f := setUp(t)
	if issue, err := f.Issue(t.Context(), f.name); err != nil || issue.Body != `ab \u0000` {
		t.Errorf("got %q, %v", issue.Body, err)
	}
}

func TestCommentsArePagedAndAttributed(t *testing.T) {
	f := setUp(t)
	for i := range 249 {
		f.issue.Comment([]string{"person", "other[bot]"}[i%2], strconv.Itoa(i))
	}
	posted, err := f.PostComment(t.Context(), f.name, "ours")
	if err != nil {
		t.Fatal(err)
	}
	comments, err := f.Comments(t.Context(), f.name)
	err = errors.Join(err, f.app.Attribute(t.Context(), comments))
	ours := slices.DeleteFunc(slices.Clone(comments), func(c github.Comment) bool { return !c.WrittenBy(f.app.ID) })
	if err != nil || len(comments) != 250 || len(ours) != 1 || ours[0].ID != posted.ID {
		t.Errorf("got %d comments, of which ours are %v; error %v", len(comments), ours, err)
	}
}

func TestLabelNamesAreEscaped(t *testing.T) {
	f := setUp(t)
	err := f.AddLabels(t.Context(), f.name, []string{"c", "c#", "area/s3", "needs info?"})
	for _, label := range []string{"c#", "area/s3", "needs info?", "never there"} {
		err = errors.Join(err, f.RemoveLabel(t.Context(), f.name, label))
	}
	if got := f.issue.State().Labels; err != nil || !slices.Equal(got, []string{"c"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	f := setUp(t)
	f.repo.Rename("a/c")
	_, errRead := f.Issue(t.Context(), f.name)
	_, errWrite := f.PostComment(t.Context(), f.name, "text")
	if status(errRead) != http.StatusMovedPermanently || status(errWrite) != http.StatusTemporaryRedirect || len(f.issue.State().Comments) > 0 {
		t.Errorf("got %v and %v", errRead, errWrite)
	}
}

func TestTokenStaysWithItsHost(t *testing.T) {
	f := setUp(t)
	other := hubtest.New(t)
	f.hub.FailOnce("GET /comments", func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		w.Header().Set("Link", "<"+other.APIURL+`/more>; rel="next"`)
		api.ServeHTTP(w, r)
	})
	if _, err := f.Comments(t.Context(), f.name); err == nil || len(other.Calls()) > 0 {
		t.Errorf("the link was followed; error %v", err)
	}
}

func TestExpiredTokenIsReplaced(t *testing.T) {
	f := setUp(t)
	_, errBefore := f.Issue(t.Context(), f.name)
	f.hub.ExpireTokens()
	_, errAfter := f.PostComment(t.Context(), f.name, "text")
	if got := f.issue.State().Comments; errors.Join(errBefore, errAfter) != nil || len(got) != 1 || got[0].Body != "text" {
		t.Errorf("got comments %v, errors %v and %v", got, errBefore, errAfter)
	}
}

func TestInstallationsRefreshTogether(t *testing.T) {
	f := setUp(t)
	var wg sync.WaitGroup
	for i := range 8 {
		installation, name := f.hub.Install(), fmt.Sprint("owner/", i)
		installation.AddRepo(name).Open("reporter", name, "")
		wg.Go(func() {
			if issue, err := f.app.Installation(installation.ID).Issue(t.Context(), github.IssueName{Repo: name, Number: 1}); issue.Title != name {
				t.Errorf("got %q, %v", issue.Title, err)
			}
		})
	}
	wg.Wait()
}

func TestRateLimits(t *testing.T) {
	f := setUp(t)
	reset := strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)
	spent := []string{"X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset}
	left := []string{"X-RateLimit-Remaining", "4000", "X-RateLimit-Reset", reset}
	for _, code := range []int{http.StatusForbidden, http.StatusTooManyRequests} {
		for want, fault := range map[time.Duration]fakehub.Interceptor{
			time.Hour:        fakehub.Refuse(code, "API rate limit exceeded", spent...),
			20 * time.Minute: fakehub.Refuse(code, "You have exceeded a secondary rate limit", append(spent, "Retry-After", "1200")...),
			0:                fakehub.Refuse(code, "You have exceeded a secondary rate limit", left...),
		} {
			f.hub.FailOnce("GET /1", fault)
			_, err := f.Issue(t.Context(), f.name)
			if limit, ok := errors.AsType[*github.RateLimitError](err); !ok || limit.Wait.Round(10*time.Minute) != want {
				t.Errorf("%d: got %#v, want a wait of %v", code, err, want)
			}
			if _, err := f.Issue(t.Context(), f.name); err != nil {
				t.Errorf("%d: the next call was refused locally: %v", code, err)
			}
		}
	}
}

func TestOnlyARefusalIsSureToHaveHadNoEffect(t *testing.T) {
	f := setUp(t)
	for _, test := range []struct {
		fault fakehub.Interceptor
		want  int
	}{
		{fakehub.Refuse(http.StatusForbidden, "Repository was archived so is read-only."), http.StatusForbidden},
		{fakehub.Refuse(http.StatusBadGateway, "Bad Gateway"), 0},
		{fakehub.LoseAnswer(func() {}), 0},
	} {
		f.hub.FailOnce("POST /comments", test.fault)
		if _, err := f.PostComment(t.Context(), f.name, "text"); err == nil || status(err) != test.want {
			t.Errorf("got %v, want status %d", err, test.want)
		}
	}
	if got := len(f.issue.State().Comments); got != 1 {
		t.Errorf("got %d comments; the post that lost its answer must not be repeated", got)
	}
}

// The other tests mean something only if the stand-in checks credentials.
func TestCredentialsAreChecked(t *testing.T) {
	f := setUp(t)
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	wrongKey := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	stranger, suspended := f.hub.Install(), f.hub.Install()
	stranger.AddRepo("c/d")
	suspended.AddRepo("e/f")
	suspended.Announce("suspend")
	f.installation.Grant("issues", fakehub.Read)

	for name, test := range map[string]struct {
		client *github.Client
		want   int
	}{
		"wrong key":            {newApp(t, fakehub.AppID, wrongKey, f.hub).Installation(f.installation.ID), http.StatusUnauthorized},
		"wrong App":            {newApp(t, 1, f.hub.PrivateKey, f.hub).Installation(f.installation.ID), http.StatusUnauthorized},
		"another installation": {f.app.Installation(stranger.ID), http.StatusNotFound},
		"suspended":            {f.app.Installation(suspended.ID), http.StatusForbidden},
		"read-only":            {f.Client, http.StatusForbidden},
	} {
		if _, err := test.client.PostComment(t.Context(), f.name, "text"); status(err) != test.want {
			t.Errorf("%s: got %v, want %d", name, err, test.want)
		}
	}
}

func TestNewPermissionsGetANewToken(t *testing.T) {
	f := setUp(t)
	f.issue.CloseByPull("maintainer", f.repo, "main.go")
	for permission, call := range map[string]func() error{
		"issues":        func() error { return f.AddLabels(t.Context(), f.name, []string{"a"}) },
		"pull_requests": func() error { _, err := f.Closing(t.Context(), f.name, false); return err },
	} {
		f.installation.Grant(permission, fakehub.NoAccess)
		f.hub.ExpireTokens()
		if err := call(); !github.Withheld(err) {
			t.Errorf("without %s, got %v", permission, err)
		}
		f.installation.Grant(permission, fakehub.Write)
		if err := call(); err != nil {
			t.Errorf("with %s, got %v", permission, err)
		}
	}
}

func TestClockMayBeMinutesOff(t *testing.T) {
	f := setUp(t)
	for off, works := range map[time.Duration]bool{4 * time.Minute: true, -4 * time.Minute: true, 6 * time.Minute: false, -6 * time.Minute: false} {
		f.hub.Do(func() { f.hub.ClockError = off })
		f.hub.ExpireTokens()
		if _, err := f.Issue(t.Context(), f.name); (err == nil) != works {
			t.Errorf("with a clock that is %v off, got %v", off, err)
		}
	}
}

func TestGraphQLsRateLimitIsKeptApart(t *testing.T) {
	f := setUp(t)
	if _, err := f.Issue(t.Context(), f.name); err != nil {
		t.Fatal(err)
	}
	spent := []string{"X-Ratelimit-Limit", "700", "X-Ratelimit-Remaining", "0", "X-Ratelimit-Reset", fmt.Sprint(time.Now().Add(time.Hour).Unix())}
	answer := func(body string) fakehub.Interceptor {
		return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			for header := range slices.Chunk(spent, 2) {
				w.Header().Set(header[0], header[1])
			}
			fmt.Fprint(w, body)
		}
	}
	for name, fault := range map[string]fakehub.Interceptor{
		"the last call": answer(`{"data": {}}`),
		"an error":      answer(`{"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}`),
		"a refusal":     fakehub.Refuse(http.StatusForbidden, "API rate limit exceeded", spent...),
	} {
		f.hub.FailOnce("POST /graphql", fault)
		_, err := f.Closing(t.Context(), f.name, false)
		if limit, limited := errors.AsType[*github.RateLimitError](err); limited == (name == "the last call") || limited && !limit.OfGraphQL {
			t.Errorf("%s: got %#v", name, err)
		}
		if rate := f.app.TakeRates()[f.installation.ID]; rate.Limit == 700 || f.SpareWait() > 0 {
			t.Errorf("%s: REST's rate became %+v", name, rate)
		}
		if _, err := f.Issue(t.Context(), f.name); err != nil {
			t.Errorf("%s: the next call of REST: %v", name, err)
		}
	}
}
