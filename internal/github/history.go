package github

import (
	"context"
	"fmt"
	"time"
)

// These calls tell who changed what. The App needs them only when its own record cannot
// account for something, as after a lost delivery or a restored backup. The Action has no record.

// A LabelEvent is the adding or the removing of a label.
type LabelEvent struct {
	Name  string
	Added bool
	// By is the login of who did it. ByThisApp is set if that was the bot.
	By        string
	ByThisApp bool
	At        time.Time
}

// LabelEvents fetches the history of an issue's labels, oldest first.
func (c *Client) LabelEvents(ctx context.Context, name IssueName) ([]LabelEvent, error) {
	login, err := c.app.botLogin(ctx)
	if err != nil {
		return nil, err
	}
	events, err := c.Timeline(ctx, name)
	labelEvents := LabelEventsIn(events)
	for i, e := range labelEvents {
		labelEvents[i].ByThisApp = e.By == login
	}
	return labelEvents, err
}

// LabelEventsIn returns those in a timeline.
func LabelEventsIn(events []TimelineEvent) (labelEvents []LabelEvent) {
	for _, e := range events {
		if e.Kind == Labeled || e.Kind == Unlabeled {
			labelEvents = append(labelEvents, LabelEvent{Name: e.Label.Name, Added: e.Kind == Labeled, By: e.Actor.Login, At: e.CreatedAt})
		}
	}
	return labelEvents
}

// TransferredAt returns when an issue last came from another repository, or the zero time.
func (c *Client) TransferredAt(ctx context.Context, name IssueName) (at time.Time, err error) {
	events, err := c.Timeline(ctx, name)
	for _, e := range events {
		if e.Kind == Transferred {
			at = e.CreatedAt
		}
	}
	return at, err
}

// A TimelineEvent is something that happened to an issue.
type TimelineEvent struct {
	Kind      TimelineKind `json:"event"`
	Actor     Account      `json:"actor"`
	Label     Label        `json:"label"`
	CreatedAt time.Time    `json:"created_at"`
}

// A TimelineKind says what happened.
type TimelineKind string

// The kinds that the bot uses. CommentDeleted does not say whose comment it was; [Client.DeletedAt] does.
const (
	Labeled        TimelineKind = "labeled"
	Unlabeled      TimelineKind = "unlabeled"
	Transferred    TimelineKind = "transferred"
	Reopened       TimelineKind = "reopened"
	CommentDeleted TimelineKind = "comment_deleted"
)

// Timeline fetches what has happened to an issue, oldest first.
func (c *Client) Timeline(ctx context.Context, name IssueName) ([]TimelineEvent, error) {
	return getAll[TimelineEvent](ctx, c, name.path()+"/timeline?per_page=100", "")
}

// Attribute fills in the App of those comments that the bot wrote, where GitHub has left it out.
func (a *App) Attribute(ctx context.Context, comments []Comment) error {
	for i, c := range comments {
		if !c.User.IsBot() || c.App.ID != 0 {
			continue
		}
		login, err := a.botLogin(ctx)
		if err != nil {
			return err
		}
		if c.User.Login == login {
			comments[i].App.ID = a.ID
		}
	}
	return nil
}

// botLogin returns the login under which the App writes, such as "dejaplan[bot]".
func (a *App) botLogin(ctx context.Context) (string, error) {
	listing, err := a.Listing(ctx)
	if err != nil {
		return "", fmt.Errorf("asking for the App's name: %w", err)
	}
	return listing.Slug + "[bot]", nil
}
