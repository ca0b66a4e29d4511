package standin

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// An attempt is one try at a delivery, as the App's list shows it.
type attempt struct {
	ID         int64     `json:"id"`
	GUID       string    `json:"guid"`
	At         time.Time `json:"delivered_at"`
	Status     int       `json:"status_code"`
	Redelivery bool      `json:"redelivery"`

	delivery Delivery
}

// Attempt sends a delivery as GitHub does: once, with the outcome put on the list.
// With no address given, it goes to the App's.
func (h *Hub) Attempt(ctx context.Context, d Delivery, url string) (status int) {
	if url == "" {
		h.EditApp(func(m *Manifest) { url = m.Hook.URL })
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	at := time.Now().UTC()
	status, _ = d.send(ctx, url) // With no answer, it is 0.
	h.mu.Lock()
	defer h.mu.Unlock()
	again := slices.ContainsFunc(h.attempts, func(a attempt) bool { return a.GUID == d.GUID })
	h.attempts = append(h.attempts, attempt{h.nextID(), d.GUID, at, status, again, d})
	return status
}

// AgeAttempts moves the attempts so far into the past.
func (h *Hub) AgeAttempts(by time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for i := range h.attempts {
		h.attempts[i].At = h.attempts[i].At.Add(-by)
	}
}

func (h *Hub) listAttempts(r *http.Request) answer {
	newestFirst := slices.Clone(h.attempts)
	slices.Reverse(newestFirst)
	return page(h, r, newestFirst, func(a attempt) attempt { return a })
}

// redeliver puts a delivery back in the outbox, signed with the present secret.
func (h *Hub) redeliver(r *http.Request) answer {
	i := slices.IndexFunc(h.attempts, func(a attempt) bool { return strconv.FormatInt(a.ID, 10) == r.PathValue("id") })
	if i < 0 {
		return notFound()
	}
	old := h.attempts[i].delivery
	again := Sign(h.WebhookSecret, old.Event, old.Payload)
	again.GUID = old.GUID
	h.post(again)
	return reply(http.StatusAccepted, struct{}{})
}

func (h *Hub) getHook(*http.Request) answer {
	if h.app.Hook.URL == "" {
		return notFound()
	}
	return reply(http.StatusOK, map[string]string{"url": h.app.Hook.URL, "content_type": "json", "secret": "********"})
}

func (h *Hub) patchHook(r *http.Request) answer {
	config, ok := decode[struct {
		Secret string `json:"secret"`
	}](r)
	if !ok {
		return invalid()
	}
	h.WebhookSecret = config.Secret
	return h.getHook(r)
}
