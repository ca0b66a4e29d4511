package webhook_test

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/webhook"
)

func TestMain(m *testing.M) {
	gin.SetMode(gin.TestMode)
	os.Exit(pgtest.Run(m))
}

const (
	secret = "It's a Secret to Everybody" // From GitHub's published test vector.
	opened = `{"action":"opened","installation":{"id":1},"repository":{"id":2,"full_name":"a/b"},"issue":{"number":3,"body":"a\u0000b"}}`
)

type receiver struct {
	*testing.T

	store *store.Store
	url   string
}

func newReceiver(t *testing.T) receiver {
	t.Helper()
	t.Parallel()
	s, err := store.Open(t.Context(), pgtest.Migrated(t), 4)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	handler, err := webhook.New([]string{"the new one", secret}, nil, store.NewInbox(s.DB), slog.New(slog.DiscardHandler), prometheus.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	router := gin.New()
	router.POST("/", handler)
	server := httptest.NewServer(router)
	t.Cleanup(server.Close)
	return receiver{t, s, server.URL}
}

// send returns the status of a delivery, which change may alter first.
func (r receiver) send(d fakehub.Delivery, change func(*http.Request)) int {
	req, err := d.Request(r.Context(), r.url)
	if err != nil {
		r.Fatal(err)
	}
	if change != nil {
		change(req)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		r.Fatal(err)
	}
	defer resp.Body.Close()
	return resp.StatusCode
}

func (r receiver) expectStored(deliveries, jobs int) {
	r.Helper()
	var gotDeliveries, gotJobs int
	err := r.store.Pool.QueryRow(r.Context(), `SELECT (SELECT count(*) FROM deliveries), (SELECT count(*) FROM river_job)`).Scan(&gotDeliveries, &gotJobs)
	if err != nil || gotDeliveries != deliveries || gotJobs != jobs {
		r.Errorf("stored %d deliveries and %d jobs, want %d and %d; error %v", gotDeliveries, gotJobs, deliveries, jobs, err)
	}
}

func sign(event, payload string) fakehub.Delivery {
	return fakehub.Sign(secret, event, []byte(payload))
}

func header(name, value string) func(*http.Request) {
	return func(req *http.Request) { req.Header.Set(name, value) }
}

func TestRefusalsStoreNothing(t *testing.T) {
	r := newReceiver(t)
	huge := sign("issues", strings.Repeat(" ", webhook.MaxBody)+opened)
	published := fakehub.Delivery{
		GUID: "1", Event: "issues", Payload: []byte("Hello, World!"),
		Signature: "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17",
	}
	for _, test := range []struct {
		name     string
		delivery fakehub.Delivery
		change   func(*http.Request)
		want     int
	}{
		{"no signature", sign("issues", opened), header("X-Hub-Signature-256", ""), http.StatusUnauthorized},
		{"wrong secret", fakehub.Sign("other", "issues", []byte(opened)), nil, http.StatusUnauthorized},
		{"another body's signature", sign("issues", opened), header("X-Hub-Signature-256", published.Signature), http.StatusUnauthorized},
		{"signed, but not JSON", published, nil, http.StatusBadRequest},
		{"an unknown event that is not JSON", sign("star", "{"), nil, http.StatusBadRequest},
		{"wrong types", sign("issues", `{"issue": 3}`), nil, http.StatusBadRequest},
		{"no installation", sign("issues", strings.Replace(opened, "installation", "x", 1)), nil, http.StatusBadRequest},
		{"no delivery id", sign("issues", opened), header("X-GitHub-Delivery", ""), http.StatusBadRequest},
		{"oversized", huge, header("Expect", "100-continue"), http.StatusRequestEntityTooLarge},
		{
			"oversized, of unstated length", huge,
			func(req *http.Request) { req.ContentLength, req.Body = -1, io.NopCloser(bytes.NewReader(huge.Payload)) },
			http.StatusRequestEntityTooLarge,
		},
	} {
		if got := r.send(test.delivery, test.change); got != test.want {
			t.Errorf("%s: got %d, want %d", test.name, got, test.want)
		}
	}
	r.expectStored(0, 0)
}

func TestAccepted(t *testing.T) {
	r := newReceiver(t)
	twice := sign("issues", opened)
	for _, test := range []struct {
		name             string
		delivery         fakehub.Delivery
		change           func(*http.Request)
		deliveries, jobs int
	}{
		{"an issue", twice, nil, 1, 1},
		{"its redelivery", twice, nil, 1, 1},
		{"as a form", sign("issues", "payload="+url.QueryEscape(opened)), header("Content-Type", "application/x-www-form-urlencoded"), 2, 2},
		{"an unknown event", sign("sponsorship", `{"issue": 3}`), nil, 3, 2},
		{"a pull request", sign("issue_comment", strings.Replace(opened, `"number"`, `"pull_request":{},"number"`, 1)), nil, 4, 2},
	} {
		if got := r.send(test.delivery, test.change); got != http.StatusAccepted {
			t.Errorf("%s: got %d", test.name, got)
		}
		r.expectStored(test.deliveries, test.jobs)
	}
}

func TestDeliveryIsNotKeptWithoutItsJob(t *testing.T) {
	r := newReceiver(t)
	if _, err := r.store.Pool.Exec(t.Context(), `ALTER TABLE river_job ADD CHECK (false)`); err != nil {
		t.Fatal(err)
	}
	if got := r.send(sign("issues", opened), nil); got != http.StatusServiceUnavailable {
		t.Errorf("got %d", got)
	}
	r.expectStored(0, 0)
}

func TestEmptySecretIsRefused(t *testing.T) {
	t.Parallel()
	if _, err := webhook.New([]string{"fine", " \n"}, nil, nil, nil, nil); err == nil {
		t.Error("got no error")
	}
}
