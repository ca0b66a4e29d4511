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

	"github.com/go-json-experiment/json/jsontext"
	gogithub "github.com/google/go-github/v62/github"
)

// A Client calls GitHub as one installation, one person or one workflow.
type Client struct {
	api        *gogithub.Client
	graphQLURL string
	// gate is nil unless this is a workflow's client.
	gate Gate
	// These two are nil unless this is an installation's client.
	app    *App
	tokens *freshTokens
	// rate is the latest that GitHub has stated. It is new until [App.TakeRates] has returned it.
	rate      atomic.Pointer[Rate]
	rateIsNew atomic.Bool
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

// getPage fetches a page of a list. With a key, the page has its items under that.
func getPage[T any](ctx context.Context, c *Client, path, key string) (page Page[T], err error) {
	data, header, err := c.do(ctx, http.MethodGet, path, nil)
	if err != nil {
		return page, err
	}
	if m := nextLink.FindStringSubmatch(header.Get("Link")); m != nil {
		page.Next = m[1]
	}
	if key != "" {
		fields, err := decodeAnswer[map[string]jsontext.Value](data)
		if err != nil {
			return page, err
		}
		data = fields[key]
	}
	page.Items, err = decodeAnswer[[]T](data)
	return page, err
}

// getAll returns the items of every page of a list.
func getAll[T any](ctx context.Context, c *Client, path, key string) (all []T, err error) {
	for path != "" {
		page, err := getPage[T](ctx, c, path, key)
		if err != nil {
			return nil, err
		}
		all = append(all, page.Items...)
		path = page.Next
	}
	return all, nil
}

// call makes a call and decodes its answer.
func call[T any](ctx context.Context, c *Client, method, path string, body any) (answer T, err error) {
	data, _, err := c.do(ctx, method, path, body)
	if err != nil {
		return answer, err
	}
	return decodeAnswer[T](data)
}

func decodeAnswer[T any](data []byte) (answer T, _ error) {
	if err := decode(data, &answer); err != nil {
		return answer, fmt.Errorf("decoding GitHub's answer: %w", err)
	}
	return answer, nil
}

// send makes a call whose answer is of no interest.
func (c *Client) send(ctx context.Context, method, path string, body any) error {
	_, _, err := c.do(ctx, method, path, body)
	return err
}

// do makes a call. If GitHub refuses it or does not answer, the error has its method and address.
func (c *Client) do(ctx context.Context, method, path string, body any) (data []byte, header http.Header, err error) {
	err = c.attempt(ctx, method == http.MethodGet, func() error {
		data, header, err = c.doOnce(ctx, method, path, body)
		return err
	})
	return data, header, err
}

// attempt tries a call as often as the client's gate says, or else once more if a new token may help.
func (c *Client) attempt(ctx context.Context, isRead bool, try func() error) error {
	if c.gate != nil {
		return c.gate(ctx, isRead, try)
	}
	if err := try(); !c.dropsToken(err) {
		return err
	}
	return try()
}

func (c *Client) doOnce(ctx context.Context, method, path string, body any) ([]byte, http.Header, error) {
	req, err := c.api.NewRequest(method, path, body)
	if err != nil {
		return nil, nil, fmt.Errorf("preparing a call: %w", err)
	}
	if req.URL.Host != c.api.BaseURL.Host {
		return nil, nil, fmt.Errorf("not following a link to %s with the token", req.URL.Host)
	}
	var answer bytes.Buffer
	resp, err := c.api.Do(ctx, req, &answer)
	if spent, ok := errors.AsType[*gogithub.RateLimitError](err); ok {
		return nil, nil, until(spent.Rate.Reset.Time) // The last answer left no calls, so none was made.
	} else if err != nil {
		return nil, nil, err
	}
	if resp.Rate.Limit > 0 {
		c.rate.Store(&Rate{resp.Rate.Limit, resp.Rate.Remaining, resp.Rate.Reset.Time})
		c.rateIsNew.Store(true)
	}
	return answer.Bytes(), resp.Header, nil
}

func unlessMissing(err error) error {
	if Missing(err) {
		return nil
	}
	return err
}
