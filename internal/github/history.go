package github

import (
	"context"
	"time"
)

// These calls tell who changed what. The bot needs them only when its own record cannot
// account for something, as after a lost delivery or a restored backup.

// A LabelEvent is the adding or the removing of a label.
type LabelEvent struct {
	Name  string
	Added bool
	// ByThisApp is set if the bot did it.
	ByThisApp bool
}

// LabelEvents fetches the history of an issue's labels, oldest first.
func (c *Client) LabelEvents(ctx context.Context, name IssueName) (labelEvents []LabelEvent, err error) {
	login, err := c.app.botLogin(ctx)
	if err != nil {
		return nil, err
	}
	events, err := c.events(ctx, name)
	for _, e := range events {
		if e.Event == "labeled" || e.Event == "unlabeled" {
			labelEvents = append(labelEvents, LabelEvent{e.Label.Name, e.Event == "labeled", e.Actor.Login == login})
		}
	}
	return labelEvents, err
}

// TransferredAt returns when an issue last came from another repository, or the zero time.
func (c *Client) TransferredAt(ctx context.Context, name IssueName) (at time.Time, err error) {
	events, err := c.events(ctx, name)
	for _, e := range events {
		if e.Event == "transferred" {
			at = e.CreatedAt
		}
	}
	return at, err
}

type issueEvent struct {
	Event     string    `json:"event"`
	Actor     Account   `json:"actor"`
	Label     Label     `json:"label"`
	CreatedAt time.Time `json:"created_at"`
}

func (c *Client) events(ctx context.Context, name IssueName) ([]issueEvent, error) {
	return getAll[issueEvent](ctx, c, name.path()+"/events?per_page=100")
}

// botLogin returns the login under which the App writes, such as "dejaplan[bot]".
func (a *App) botLogin(ctx context.Context) (string, error) {
	if a.slug.Load() == nil {
		registration, err := a.Self.Registration(ctx)
		if err != nil {
			return "", err
		}
		a.slug.Store(&registration.Slug)
	}
	return *a.slug.Load() + "[bot]", nil
}
