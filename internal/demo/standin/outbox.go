package standin

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
)

// A Delivery is a signed webhook. It can be sent any number of times.
type Delivery struct {
	GUID, Event, Signature string
	Payload                []byte
}

// Sign makes a delivery with a new GUID.
func Sign(secret, event string, payload []byte) Delivery {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(payload)
	return Delivery{rand.Text(), event, "sha256=" + hex.EncodeToString(mac.Sum(nil)), payload}
}

// Sender returns the login of whoever caused the event.
func (d Delivery) Sender() string {
	var payload struct{ Sender struct{ Login string } }
	_ = json.Unmarshal(d.Payload, &payload) // What cannot be read has none.
	return payload.Sender.Login
}

// Request returns the request that delivers d.
func (d Delivery) Request(ctx context.Context, url string) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(d.Payload))
	if err != nil {
		return nil, fmt.Errorf("addressing the %s delivery: %w", d.Event, err)
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("X-GitHub-Event", d.Event)
	req.Header.Set("X-GitHub-Delivery", d.GUID)
	req.Header.Set("X-Hub-Signature-256", d.Signature)
	return req, nil
}

// Send delivers d, and fails unless the answer is 2xx.
func (d Delivery) Send(ctx context.Context, url string) error {
	_, err := d.Try(ctx, url)
	return err
}

// Try is Send that also returns the answer's status, or 0 if there was none.
func (d Delivery) Try(ctx context.Context, url string) (status int, err error) {
	req, err := d.Request(ctx, url)
	if err != nil {
		return 0, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, fmt.Errorf("sending the %s delivery: %w", d.Event, err)
	}
	defer resp.Body.Close()
	answer, _ := io.ReadAll(resp.Body) // The status says enough without it.
	if resp.StatusCode/100 != 2 {
		err = fmt.Errorf("the %s delivery was answered with %d: %s", d.Event, resp.StatusCode, bytes.TrimSpace(answer))
	}
	return resp.StatusCode, err
}

// An Outbox holds the deliveries that have not been sent. It is safe for concurrent use.
type Outbox struct {
	mu      sync.Mutex
	waiting []Delivery
	posted  chan struct{}
}

// Post puts a delivery in the outbox.
func (o *Outbox) Post(d Delivery) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting = append(o.waiting, d)
	select {
	case o.posted <- struct{}{}:
	default:
	}
}

// Posted is signalled after a delivery is put in the outbox.
func (o *Outbox) Posted() <-chan struct{} { return o.posted }

// Take empties the outbox, for the caller to send, repeat, reorder or lose.
func (o *Outbox) Take() []Delivery {
	o.mu.Lock()
	defer o.mu.Unlock()
	taken := o.waiting
	o.waiting = nil
	return taken
}

// Flush sends all that is in the outbox, in order, and returns how much that was.
func (o *Outbox) Flush(ctx context.Context, url string) (int, error) {
	deliveries := o.Take()
	for i, d := range deliveries {
		if err := d.Send(ctx, url); err != nil {
			return i, err
		}
	}
	return len(deliveries), nil
}
