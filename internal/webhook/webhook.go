// Package webhook receives GitHub's deliveries.
//
// It verifies each, keeps the fields that the bot needs, and answers 2xx only
// once the delivery and its job are committed. GitHub does not redeliver by
// itself, but it does list a delivery that failed, so an honest 503 is the only
// way for an event to be recovered.
package webhook

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"
	gogithub "github.com/google/go-github/v62/github"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// MaxBody is the size of the largest delivery that GitHub sends.
const MaxBody = 25 << 20

type handler struct {
	secrets []string
	owners  github.Owners
	inbox   *store.Inbox
	log     *slog.Logger
	bodies  *bodies
}

// New returns the handler of POST /webhook. It takes a delivery that is signed with
// any of the secrets, so that one can be replaced with no downtime.
func New(secrets []string, owners github.Owners, inbox *store.Inbox, log *slog.Logger, metrics prometheus.Registerer) (gin.HandlerFunc, error) {
	if len(secrets) == 0 || slices.ContainsFunc(secrets, func(s string) bool { return strings.TrimSpace(s) == "" }) {
		return nil, errors.New("the webhook secret is empty, so anyone could sign a delivery")
	}
	h := handler{secrets, owners, inbox, log, newBodies()}
	answered := promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "dejaplan_deliveries_total", Help: "Webhook deliveries, by the status they were answered with.",
	}, []string{"status"})
	return func(c *gin.Context) {
		status, message := h.receive(c)
		answered.WithLabelValues(strconv.Itoa(status)).Inc()
		if guid := c.GetHeader("X-GitHub-Delivery"); isToken(guid) {
			log.Log(c.Request.Context(), levelOf(status), "delivery", "delivery", guid, "status", status, "answer", message)
		}
		c.String(status, "%s\n", message)
	}, nil
}

func levelOf(status int) slog.Level {
	if status == http.StatusAccepted {
		return slog.LevelInfo
	}
	return slog.LevelWarn
}

// isToken reports whether a header's value is fit to be stored and logged.
func isToken(value string) bool {
	return value != "" && len(value) <= 200 && !strings.ContainsFunc(value, func(r rune) bool { return r < '!' || r > '~' })
}

var tooLarge = fmt.Sprintf("the body is over %d MiB", MaxBody>>20)

func (h handler) receive(c *gin.Context) (status int, message string) {
	if c.Request.ContentLength > MaxBody {
		return http.StatusRequestEntityTooLarge, tooLarge
	}
	body, release, err := h.bodies.read(c.Writer, c.Request)
	defer release()
	_, overLimit := errors.AsType[*http.MaxBytesError](err)
	switch {
	case overLimit:
		return http.StatusRequestEntityTooLarge, tooLarge
	case errors.Is(err, errNoRoom):
		return http.StatusServiceUnavailable, err.Error()
	case err != nil:
		return http.StatusRequestTimeout, "the body did not arrive whole"
	case !h.signed(body, c.GetHeader("X-Hub-Signature-256")):
		h.noteBadSignature(c)
		return http.StatusUnauthorized, "X-Hub-Signature-256 is missing or wrong; check GITHUB_WEBHOOK_SECRET"
	}

	delivery := store.Delivery{GUID: c.GetHeader("X-GitHub-Delivery"), Name: github.EventName(c.GetHeader("X-GitHub-Event"))}
	if !isToken(delivery.GUID) || !isToken(string(delivery.Name)) {
		return http.StatusBadRequest, "X-GitHub-Delivery or X-GitHub-Event is missing or malformed"
	}
	delivery.Event, err = github.ParseEvent(delivery.Name, payload(c.ContentType(), body))
	if err != nil {
		return http.StatusBadRequest, err.Error()
	}

	if delivery.Event != nil && !h.owners.Allow(delivery.Event.Owner()) {
		return http.StatusAccepted, "ignored, since the account is not in ALLOWED_OWNERS"
	}
	fresh, err := h.inbox.Accept(c.Request.Context(), delivery)
	switch {
	case err != nil:
		h.log.Error("delivery not stored", "delivery", delivery.GUID, "error", err)
		return http.StatusServiceUnavailable, "the database is unavailable; redeliver this later"
	case !fresh:
		return http.StatusAccepted, "already received"
	case delivery.Event == nil:
		return http.StatusAccepted, "ignored"
	}
	return http.StatusAccepted, "accepted"
}

// noteBadSignature leaves out what does not even look like GitHub's, and pings, which
// "bot doctor" sends with whatever secret it was given.
func (h handler) noteBadSignature(c *gin.Context) {
	if event := c.GetHeader("X-GitHub-Event"); event == "" || event == "ping" {
		return
	}
	if err := h.inbox.NoteBadSignature(c.Request.Context()); err != nil {
		h.log.Warn("refusal not stored", "error", err)
	}
}

func (h handler) signed(body []byte, signature string) bool {
	return slices.ContainsFunc(h.secrets, func(secret string) bool { return gogithub.ValidateSignature(signature, body, []byte(secret)) == nil })
}

// payload returns the JSON in a body, which GitHub may send as a form's field.
func payload(contentType string, body []byte) []byte {
	if contentType == gin.MIMEPOSTForm {
		if form, err := url.ParseQuery(string(body)); err == nil && form.Has("payload") {
			return []byte(form.Get("payload"))
		}
	}
	return body
}
