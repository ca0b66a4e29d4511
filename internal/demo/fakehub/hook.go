package fakehub

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// An attempt is one try at a delivery.
type attempt struct {
	Delivery

	id         int64
	at         time.Time
	status     int
	redelivery bool
}

// Attempt sends a delivery as GitHub does: once, with the outcome put on the list. With no
// address given, it goes to the App's. With no answer, the status is 0.
func (h *Hub) Attempt(ctx context.Context, d Delivery, url string) (status int) {
	h.Do(func() { url = cmp.Or(url, h.manifest.Hook.URL) })
	at := time.Now().UTC()
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	status, _ = d.Try(ctx, url)
	h.Do(func() {
		again := slices.ContainsFunc(h.attempts, func(a attempt) bool { return a.GUID == d.GUID })
		h.attempts = append(h.attempts, attempt{d, h.NextID(), at, status, again})
	})
	return status
}

// AgeAttempts moves the attempts so far into the past.
func (h *Hub) AgeAttempts(by time.Duration) {
	h.Do(func() {
		for i, a := range h.attempts {
			h.attempts[i].at = a.at.Add(-by)
		}
	})
}

func (h *Hub) listAttempts(r *http.Request) standin.Answer {
	newestFirst := slices.Clone(h.attempts)
	slices.Reverse(newestFirst)
	return standin.Page(h.Hub, r, newestFirst, func(a attempt) standin.Object {
		return standin.Object{"id": a.id, "guid": a.GUID, "delivered_at": a.at, "status_code": a.status, "redelivery": a.redelivery}
	})
}

// redeliver puts a delivery back in the outbox, signed with the present secret.
func (h *Hub) redeliver(r *http.Request) standin.Answer {
	i := slices.IndexFunc(h.attempts, func(a attempt) bool { return a.id == standin.PathNumber(r, "id") })
	if i < 0 {
		return standin.NotFound()
	}
	old := h.attempts[i]
	again := Sign(h.WebhookSecret, old.Event, old.Payload)
	again.GUID = old.GUID
	h.Post(again)
	return standin.Reply(http.StatusAccepted, standin.Object{})
}

func (h *Hub) getHook(*http.Request) standin.Answer {
	if h.manifest.Hook.URL == "" {
		return standin.NotFound()
	}
	return standin.Reply(http.StatusOK, standin.Object{"url": h.manifest.Hook.URL, "content_type": "json", "secret": "********"})
}

func (h *Hub) patchHook(r *http.Request) standin.Answer {
	config, ok := standin.Decode[struct{ Secret string }](r.Body)
	if !ok {
		return standin.Invalid()
	}
	h.WebhookSecret = config.Secret
	return h.getHook(r)
}
