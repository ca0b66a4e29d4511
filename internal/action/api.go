package action

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// All of a repository's workflows share 1,000 calls an hour, so one report may cost 20. What the
// answer can do without stops short of that, and leaves room for the writes.
const (
	callsForReading = 15 // other issues, and the releases
	callsForColours = 17 // the default labels' colours and descriptions
)

// An api is the workflow's client. It counts the calls, waits for GitHub (patience.go), and asks no question twice.
type api struct {
	*github.Client

	log   *log
	sleep func(time.Duration)
	// waited is how long the run has waited for GitHub so far.
	waited      time.Duration
	hasSearched bool
	// calls are those for the issue at hand. None is made once they reach limit.
	calls, limit int
	// total counts those of the whole run, which fails if it needs more than most.
	total, most int
	rights      map[string]bool
	posts       map[postAsOf]github.Post
	rewritten   map[int64]bool
	// skipped counts the calls that the limit has stopped.
	skipped int
}

func newAPI(job Job, l *log) (a *api, err error) {
	a = &api{
		log: l, sleep: job.Sleep, limit: math.MaxInt, most: math.MaxInt,
		rights: map[string]bool{}, posts: map[postAsOf]github.Post{}, rewritten: map[int64]bool{},
	}
	a.Client, err = github.NewWorkflowClient(job.APIURL, job.GraphQLURL, job.Token, a.call)
	return a, err
}

// call is the client's [github.Gate]. A call counts once, however often it is tried.
func (a *api) call(ctx context.Context, isRead bool, try func() error) error {
	if a.total >= a.most {
		return fmt.Errorf("%w: it has made %d, and the next goes on from here", errRunSpent, a.most)
	}
	if a.calls >= a.limit {
		a.skipped++
		return triage.ErrOverBudget
	}
	a.calls++
	a.total++
	return a.persist(ctx, isRead, try)
}

var errRunSpent = errors.New("this run has no calls to GitHub left")

// budget returns a function that reports whether that many more calls have been made.
func (a *api) budget(calls int) (spent func() bool) {
	limit := a.total + calls
	return func() bool { return a.total >= limit }
}

// limitTo refuses calls past a number, until the function that it returns is called.
func (a *api) limitTo(calls int) (lift func()) {
	before := a.limit
	a.limit = min(calls, before)
	return func() { a.limit = before }
}

func (a *api) CanTriage(ctx context.Context, repo, login string) (bool, error) {
	if can, asked := a.rights[login]; asked {
		return can, nil
	}
	can, err := a.Client.CanTriage(ctx, repo, login)
	if err == nil {
		a.rights[login] = can
	}
	return can, err
}

func (a *api) SearchIssues(ctx context.Context, repo, terms string, order github.Order, page int) (github.Found, error) {
	if a.hasSearched {
		a.sleep(searchGap)
	}
	a.hasSearched = true
	return a.Client.SearchIssues(ctx, repo, terms, order, page)
}

func (a *api) EditedByPerson(ctx context.Context, c github.Comment) (bool, error) {
	if rewritten, asked := a.rewritten[c.ID]; asked {
		return rewritten, nil
	}
	rewritten, err := a.Client.EditedByPerson(ctx, c)
	if err == nil {
		a.rewritten[c.ID] = rewritten
	}
	return rewritten, err
}

type postAsOf struct {
	id    learn.PostID
	since time.Time
}

func (a *api) Post(ctx context.Context, issue github.IssueName, commentID int64, since time.Time) (github.Post, error) {
	key := postAsOf{learn.PostID{Issue: issue.Number, Comment: commentID}, since}
	if post, asked := a.posts[key]; asked {
		return post, nil
	}
	post, err := a.Client.Post(ctx, issue, commentID, since)
	if err == nil {
		a.posts[key] = post
	}
	a.noteRefusal(err, "a workaround that a maintainer accepted", "issues: write")
	return post, err
}

func (a *api) ClosingFiles(ctx context.Context, repo string, closing github.Closing) ([]string, error) {
	files, err := a.Client.ClosingFiles(ctx, repo, closing)
	a.noteRefusal(err, "what a pull request changed", "pull-requests: read")
	return files, err
}

func (a *api) HasLabel(ctx context.Context, repo, name string) (bool, error) {
	defer a.limitTo(callsForColours - 1)() // It takes one more call to create it.
	return a.Client.HasLabel(ctx, repo, name)
}

func (a *api) TagContains(ctx context.Context, repo, tag, commit string) (bool, error) {
	contains, err := a.Client.TagContains(ctx, repo, tag, commit)
	a.noteRefusal(err, "which release has a commit", "contents: read")
	return contains, err
}

func (a *api) Closing(ctx context.Context, issue github.IssueName, asDuplicate bool) (github.Closing, error) {
	closing, err := a.Client.Closing(ctx, issue, asDuplicate)
	a.noteRefusal(err, "what closed an issue", "pull-requests: read")
	return closing, err
}

func (a *api) ReleasePage(ctx context.Context, repo, address string) (github.Page[github.Release], error) {
	page, err := a.Client.ReleasePage(ctx, repo, address)
	a.noteRefusal(err, "the releases", "contents: read")
	return page, err
}

func (a *api) noteRefusal(err error, what, permission string) {
	if github.Withheld(err) {
		a.log.warn("GitHub does not show " + what + ", so a fix or a workaround may be missed. Check that the workflow's permissions have `" + permission + "`.")
	}
}
