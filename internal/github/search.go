package github

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
)

// Found is one page of a search's results.
type Found struct {
	Issues []Issue `json:"items"`
	// Total counts those on later pages too. Incomplete is set if GitHub ran out of time.
	Total      int  `json:"total_count"`
	Incomplete bool `json:"incomplete_results"`
}

// An Order is what puts an issue first among a search's results.
type Order string

// The orders.
const (
	Newest          Order = "created"
	RecentlyUpdated Order = "updated"
)

// SearchIssues returns a page of up to 100 of a repository's issues that have all of some terms. Pages count from 1.
func (c *Client) SearchIssues(ctx context.Context, repo, terms string, order Order, page int) (Found, error) {
	query := url.Values{"q": {"repo:" + repo + " is:issue " + terms}, "sort": {string(order)}, "order": {"desc"}, "per_page": {"100"}}
	if page > 1 {
		query.Set("page", strconv.Itoa(page))
	}
	return call[Found](ctx, c, http.MethodGet, "search/issues?"+query.Encode(), nil)
}
