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
)

// A Delivery is a signed webhook. It can be sent any number of times.
type Delivery struct {
	GUID, Event, Signature string
	Payload                []byte
}

type event struct {
	Action       string            `json:"action,omitempty"`
	Sender       accountJSON       `json:"sender,omitzero"`
	Installation installationJSON  `json:"installation"`
	Repository   repoJSON          `json:"repository,omitzero"`
	Repositories []briefRepoJSON   `json:"repositories,omitempty"`
	Issue        *issueJSON        `json:"issue,omitempty"`
	Comment      *commentJSON      `json:"comment,omitempty"`
	Label        *labelJSON        `json:"label,omitempty"`
	Added        []briefRepoJSON   `json:"repositories_added,omitzero"`
	Removed      []briefRepoJSON   `json:"repositories_removed,omitzero"`
	Ref          string            `json:"ref,omitempty"`
	PullRequest  *pullJSON         `json:"pull_request,omitempty"`
	CheckRun     map[string]string `json:"check_run,omitempty"`
	CheckSuite   map[string]string `json:"check_suite,omitempty"`
	Release      *Release          `json:"release,omitempty"`
	Changes      *changesJSON      `json:"changes,omitempty"`
}

type pullJSON struct {
	Number int               `json:"number"`
	Head   map[string]string `json:"head"`
}

type changesJSON struct {
	Body          map[string]string `json:"body,omitempty"`
	OldIssue      *issueJSON        `json:"old_issue,omitempty"`
	OldRepository repoJSON          `json:"old_repository,omitzero"`
}

func (i *Issue) emit(action, by string) {
	i.repo.emit("issues", event{Action: action, Sender: i.repo.hub.account(by), Issue: new(i.json())})
}

func (i *Issue) emitLabel(action, by, name string) {
	i.record(action, by, name)
	i.repo.emit("issues", event{Action: action, Sender: i.repo.hub.account(by), Issue: new(i.json()), Label: &labelJSON{name}})
}

func (i *Issue) emitComment(action, by string, c Comment) {
	i.repo.emit("issue_comment", event{Action: action, Sender: i.repo.hub.account(by), Issue: new(i.json()), Comment: new(i.commentJSON(c))})
}

func (r *Repo) emit(name string, e event) {
	e.Installation.ID, e.Repository = r.installation.ID, r.json()
	r.hub.emit(name, e)
}

func (h *Hub) emit(name string, e event) {
	if h.terse {
		e = e.terse(name)
	}
	d := Sign(h.WebhookSecret, name, encode(e))
	if h.witness != nil {
		h.witness.Delivery(d)
	}
	h.post(d)
}

func (h *Hub) post(d Delivery) {
	h.outbox = append(h.outbox, d)
	select {
	case h.posted <- struct{}{}:
	default:
	}
}

// encode marshals one of this package's own types, which cannot fail.
func encode[T any](v T) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

// Sign makes a delivery with a new GUID.
func Sign(secret, event string, payload []byte) Delivery {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(payload)
	return Delivery{rand.Text(), event, "sha256=" + hex.EncodeToString(mac.Sum(nil)), payload}
}

// Take empties the outbox, for the caller to send, repeat, reorder or lose.
func (h *Hub) Take() []Delivery {
	h.mu.Lock()
	defer h.mu.Unlock()
	taken := h.outbox
	h.outbox = nil
	return taken
}

// Flush sends all that is in the outbox, in order, and returns how much that was.
func (h *Hub) Flush(ctx context.Context, url string) (int, error) {
	deliveries := h.Take()
	for i, d := range deliveries {
		if err := d.Send(ctx, url); err != nil {
			return i, err
		}
	}
	return len(deliveries), nil
}

// Posted is signalled after a delivery is put in the outbox.
func (h *Hub) Posted() <-chan struct{} { return h.posted }

// Request returns the request that delivers d.
func (d Delivery) Request(ctx context.Context, url string) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(d.Payload))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("X-GitHub-Event", d.Event)
	req.Header.Set("X-GitHub-Delivery", d.GUID)
	req.Header.Set("X-Hub-Signature-256", d.Signature)
	return req, nil
}

// Send delivers d, and fails unless the answer is 2xx.
func (d Delivery) Send(ctx context.Context, url string) error {
	_, err := d.send(ctx, url)
	return err
}

func (d Delivery) send(ctx context.Context, url string) (status int, err error) {
	req, err := d.Request(ctx, url)
	if err != nil {
		return 0, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if err == nil && resp.StatusCode/100 != 2 {
		err = fmt.Errorf("the %s delivery was answered with %d: %s", d.Event, resp.StatusCode, bytes.TrimSpace(answer))
	}
	return resp.StatusCode, err
}
