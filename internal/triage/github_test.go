package triage_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
)

// A liveIssue is an issue as GitHub has it. A delivery carries a copy.
type liveIssue struct {
	// version counts its changes, to tell a late copy from a newer one.
	version              int
	body                 string
	createdAt, updatedAt time.Time
	closedAt             time.Time
	locked               bool
	labels               []string
	comments             []github.Comment
}

var (
	author     = github.Account{ID: 1, Login: "author"}
	maintainer = github.Account{ID: 2, Login: "maintainer"}
	stranger   = github.Account{ID: 3, Login: "stranger"}
	bot        = github.Account{ID: 4, Login: "dejaplan[bot]", Type: "Bot"}
)

func isAdvice(c github.Comment) bool {
	return c.User == bot && strings.HasPrefix(c.Body, advice.Marker)
}

// change changes an issue on GitHub, and sends a delivery. Besides storing the copy, that
// does what also says, if anything.
func (i *issue) change(edit func(*liveIssue), also func()) {
	i.live.labels, i.live.comments = slices.Clone(i.live.labels), slices.Clone(i.live.comments)
	edit(&i.live)
	i.live.version, i.live.updatedAt = i.live.version+1, i.now
	sent := i.live
	i.deliveries = append(i.deliveries, func() {
		i.store(sent)
		if also != nil {
			also()
		}
		i.queued = true
	})
}

func (i *issue) addComment(by github.Account, body string) github.Comment {
	i.lastID++
	c := github.Comment{ID: i.lastID, User: by, Body: body, CreatedAt: i.now, URL: fmt.Sprint(urlOf(i.number), "#issuecomment-", i.lastID)}
	i.change(func(l *liveIssue) { l.comments = append(l.comments, c) }, func() { i.hear(c) })
	return c
}

func (i *issue) setLabel(by github.Account, name string, on bool) {
	if slices.Contains(i.live.labels, name) == on {
		return
	}
	i.labelEvents = append(i.labelEvents, github.LabelEvent{Name: name, Added: on, ByThisApp: by == bot})
	i.change(func(l *liveIssue) {
		l.labels = slices.DeleteFunc(l.labels, func(other string) bool { return other == name })
		if on {
			l.labels = append(l.labels, name)
		}
	}, func() {
		if !on && by != bot {
			i.decline(name)
		}
	})
}

var errNoAnswer = errors.New("no answer")

// call makes a write of the bot's. While GitHub is flaky, it may be refused, or get no
// answer with or without its effect.
func (i *issue) call(effect func()) error {
	dice := 100
	if i.flaky {
		dice = i.random.IntN(10)
	}
	switch {
	case dice == 0 || i.live.locked:
		return &github.Error{Status: http.StatusForbidden}
	case dice == 1:
		return errNoAnswer
	}
	effect()
	if dice == 2 {
		return errNoAnswer
	}
	return nil
}

func (i *issue) PostComment(_ context.Context, _ github.IssueName, body string) (posted github.Comment, err error) {
	if strings.HasPrefix(body, advice.Marker) {
		i.checkPost()
	}
	post := func() { posted = i.addComment(bot, body) }
	if i.flaky && i.random.IntN(10) == 0 {
		i.landing = append(i.landing, post)
		return posted, errNoAnswer
	}
	err = i.call(post)
	return posted, err
}

func (i *issue) EditComment(_ context.Context, _ github.IssueName, id int64, body string) error {
	i.checkEdit()
	at := slices.IndexFunc(i.live.comments, func(c github.Comment) bool { return c.ID == id })
	if at < 0 {
		return &github.Error{Status: http.StatusNotFound}
	}
	return i.call(func() { i.change(func(l *liveIssue) { l.comments[at].Body = body }, nil) })
}

func (i *issue) DeleteComment(context.Context, github.IssueName, int64) error {
	i.fail("SECOND COMMENT: one had to be deleted")
	return nil
}

func (i *issue) AddLabels(_ context.Context, _ github.IssueName, names []string) error {
	i.checkAdd(names)
	return i.call(func() {
		for _, name := range names {
			i.setLabel(bot, name, true)
		}
	})
}

func (i *issue) RemoveLabel(_ context.Context, _ github.IssueName, name string) error {
	i.checkRemove(name)
	return i.call(func() { i.setLabel(bot, name, false) })
}

func (i *issue) React(context.Context, github.IssueName, int64) error { return i.call(func() {}) }

func (i *issue) LabelEvents(context.Context, github.IssueName) ([]github.LabelEvent, error) {
	return i.labelEvents, nil
}

func (i *issue) EditedByPerson(context.Context, github.Comment) (bool, error) {
	return i.rewritten, nil
}

func (*issue) CanTriage(_ context.Context, _, login string) (bool, error) {
	return login == maintainer.Login, nil
}

func (*issue) HasLabel(context.Context, string, string) (bool, error)            { return true, nil }
func (*issue) CreateLabel(context.Context, string, string, string, string) error { return nil }

func (i *issue) Closing(context.Context, github.IssueName, bool) (github.Closing, error) {
	return github.Closing{}, nil
}

func (i *issue) ClosingFiles(context.Context, string, github.Closing) ([]string, error) {
	return nil, nil
}

func (i *issue) Post(_ context.Context, on github.IssueName, id int64, _ time.Time) (github.Post, error) {
	for _, c := range i.issues[on.Number-1].live.comments {
		if c.ID == id {
			return github.Post{Text: c.Body, UpdatedAt: c.CreatedAt}, nil
		}
	}
	return github.Post{}, nil
}

func (i *issue) TagContains(context.Context, string, string, string) (bool, error) { return false, nil }
