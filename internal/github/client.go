package github

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"sync/atomic"
	"time"

	gogithub "github.com/google/go-github/v62/github"
)

// A Client calls GitHub as one installation, one person or one workflow.
type Client struct {
	// These two are go-github's. A field for its whole client would keep the linker from
	// dropping its calls of the rest of the API, which take 1.6 MB.
	newRequest func(method, path string, body any, options ...gogithub.RequestOption) (*http.Request, error)
	exchange   func(ctx context.Context, req *http.Request, answer any) (*gogithub.Response, error)

	host, graphQLURL string
	// permit, if it is set, is asked before each call.
	permit func() error
	// These two are nil unless this is an installation's client.
	app    *App
	tokens *freshTokens
	rate   atomic.Pointer[Rate]
	// onRate, if it is set, hears of each rate that GitHub states.
	onRate func(Rate)
}

// A Rate is the state of a primary rate limit. Its JSON form is public.
type Rate struct {
	Limit     int       `json:"limit"`
	Remaining int       `json:"remaining"`
	Reset     time.Time `json:"reset"`
}

// SpareWait returns how long work that can wait should do so, to leave a quarter
// of the rate limit to new issues.
func (c *Client) SpareWait() time.Duration {
	if rate := c.rate.Load(); rate != nil && rate.Remaining < rate.Limit/4 {
		return max(time.Until(rate.Reset), 0)
	}
	return 0
}

// A Page is part of a list.
type Page[T any] struct {
	Items []T
	// Next is the address of the following page, or "" on the last. It must be
	// followed as it stands: it holds a cursor, without which GitHub refuses
	// deep pages, and which go-github would drop.
	Next string
}

var nextLink = regexp.MustCompile(`<([^>]+)>; *rel="next"`)

func getPage[T any](ctx context.Context, c *Client, path string) (page Page[T], err error) {
	data, header, err := c.do(ctx, http.MethodGet, path, nil)
	if err != nil {
		return page, err
	}
	page.Next = nextPage(header)
	err = decode(data, &page.Items)
	return page, err
}

func nextPage(header http.Header) string {
	if m := nextLink.FindStringSubmatch(header.Get("Link")); m != nil {
		return m[1]
	}
	return ""
}

// getAll returns the items of every page of a list.
func getAll[T any](ctx context.Context, c *Client, path string) (all []T, err error) {
	for path != "" {
		page, err := getPage[T](ctx, c, path)
		if err != nil {
			return nil, err
		}
		all, path = append(all, page.Items...), page.Next
	}
	return all, nil
}

// call makes a call and decodes its answer.
func call[T any](ctx context.Context, c *Client, method, path string, body any) (answer T, err error) {
	data, _, err := c.do(ctx, method, path, body)
	if err == nil {
		err = decode(data, &answer)
	}
	return answer, err
}

// send makes a call whose answer is of no interest.
func (c *Client) send(ctx context.Context, method, path string, body any) error {
	_, _, err := c.do(ctx, method, path, body)
	return err
}

func (c *Client) do(ctx context.Context, method, path string, body any) (data []byte, header http.Header, err error) {
	err = c.retryWithNewToken(func() error {
		data, header, err = c.doOnce(ctx, method, path, body)
		return err
	})
	return data, header, err
}

func (c *Client) doOnce(ctx context.Context, method, path string, body any) ([]byte, http.Header, error) {
	req, err := c.newRequest(method, path, body)
	if err != nil {
		return nil, nil, err
	}
	if req.URL.Host != c.host {
		return nil, nil, fmt.Errorf("not following a link to %s with the token", req.URL.Host)
	}
	if c.permit != nil {
		if err := c.permit(); err != nil {
			return nil, nil, err
		}
	}
	var answer bytes.Buffer
	resp, err := c.exchange(ctx, req, &answer)
	if spent, ok := errors.AsType[*gogithub.RateLimitError](err); ok {
		return nil, nil, until(spent.Rate.Reset.Time) // The last answer left no calls, so none was made.
	} else if err != nil {
		return nil, nil, err
	}
	if rate := (Rate{resp.Rate.Limit, resp.Rate.Remaining, resp.Rate.Reset.Time}); rate.Limit > 0 && c.onRate != nil {
		c.rate.Store(&rate)
		c.onRate(rate)
	}
	return answer.Bytes(), resp.Header, nil
}

func unlessMissing(err error) error {
	if Missing(err) {
		return nil
	}
	return err
}
