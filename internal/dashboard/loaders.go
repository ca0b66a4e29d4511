package dashboard

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// narrowed loads an answer for the repository that the request names, or for all.
func narrowed[T any](r *request, load func(view.View) (T, error)) (answer T, err error) {
	within, err := r.view.Within(r.Query("repo"))
	if err != nil {
		return answer, err
	}
	return load(within)
}

func (r *request) number(name string, otherwise, most int) (int, error) {
	text := r.Query(name)
	if text == "" {
		return otherwise, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > most {
		return 0, badRequest("%s is %q; it must be a number from 1 to %d", name, text, most)
	}
	return n, nil
}

func (r *request) paging(perPage int) (p view.Paging, err error) {
	p.Page, err = r.number("page", 1, 1_000_000)
	if err != nil {
		return p, err
	}
	p.PerPage, err = r.number("per_page", perPage, 100)
	return p, err
}

func (r *request) issueName() (view.IssueName, error) {
	number, err := strconv.ParseInt(r.Param("number"), 10, 32)
	if err != nil {
		return view.IssueName{}, errNoRoute
	}
	return view.IssueName{Repo: r.Param("owner") + "/" + r.Param("repo"), Number: int(number)}, nil
}

func overview(r *request) (view.Overview, error) {
	return narrowed(r, func(v view.View) (view.Overview, error) { return v.Overview(r.ctx()) })
}

func searchIssues(r *request) (view.Results, error) {
	paging, err := r.paging(50)
	if err != nil {
		return view.Results{}, err
	}
	return r.view.Search(r.ctx(), r.Query("q"), paging, query.Field(r.Query("facet")))
}

func issue(r *request) (view.IssuePage, error) {
	name, err := r.issueName()
	if err != nil {
		return view.IssuePage{}, err
	}
	return r.view.Issue(r.ctx(), name)
}

func waiting(r *request) (view.Waiting, error) {
	paging, err := r.paging(25)
	if err != nil {
		return view.Waiting{}, err
	}
	return r.view.Waiting(r.ctx(), r.Query("q"), paging)
}

// bugList returns the loader of a list of bugs.
func bugList[T any](list func(view.View, context.Context, view.BugFilter, view.Paging) (T, error)) loader[T] {
	return func(r *request) (answer T, err error) {
		f := view.BugFilter{
			Query: r.Query("q"), Catalog: view.CatalogFilter(r.Query("catalog")), Growing: r.Query("growing") == "true",
			Order: cmp.Or(view.BugOrder(r.Query("sort")), view.BySize),
		}
		paging, err := r.paging(25)
		switch {
		case err != nil:
			return answer, err
		case !slices.Contains(view.BugOrders(), f.Order):
			return answer, badRequest("sort is %q; it must be size, growth or latest", f.Order)
		case f.Catalog != "" && f.Catalog != view.InCatalog && f.Catalog != view.NotInCatalog:
			return answer, badRequest("catalog is %q; it must be true or false", f.Catalog)
		}
		return narrowed(r, func(v view.View) (T, error) { return list(v, r.ctx(), f, paging) })
	}
}

var bugs, clusters = bugList(view.View.Bugs), bugList(view.View.Clusters)

func bug(r *request) (view.BugPage, error) {
	return narrowed(r, func(v view.View) (view.BugPage, error) { return v.Bug(r.ctx(), strings.Trim(r.Param("id"), "/")) })
}

func signatures(r *request) (view.Signatures, error) {
	return narrowed(r, func(v view.View) (view.Signatures, error) { return v.Signatures(r.ctx(), r.Query("q")) })
}

func signature(r *request) (view.SignatureDetail, error) {
	return narrowed(r, func(v view.View) (view.SignatureDetail, error) { return v.Signature(r.ctx(), r.Param("id")) })
}

func status(r *request) (view.Status, error) {
	return narrowed(r, func(v view.View) (view.Status, error) { return v.Status(r.ctx()) })
}

// A trialPage is the form as it was sent, and what came of it.
type trialPage struct {
	view.Trial

	Result *view.TrialResult
}

// blankTrial returns the form with no result: as it was sent, or else as its address fills it in.
func blankTrial(r *request) (trialPage, error) {
	if r.Request.Method == http.MethodPost {
		return trialPage{Trial: sentTrial(r)}, nil
	}
	t := trialPage{Trial: view.Trial{Repo: r.Query("repo"), ID: r.Query("id")}}
	if t.ID == "" {
		return t, nil
	}
	file, err := r.view.SignatureFile(t.ID)
	t.Signature = file.Source
	return t, err
}

func sentTrial(r *request) view.Trial {
	return view.Trial{Text: r.PostForm("text"), Repo: r.PostForm("repo"), Signature: r.PostForm("signature"), ID: r.PostForm("id")}
}

func (d *Dashboard) formTrial(r *request) (trialPage, error) {
	result, err := d.try(r, sentTrial(r))
	return trialPage{sentTrial(r), &result}, err
}

func (d *Dashboard) jsonTrial(r *request) (view.TrialResult, error) {
	var t view.Trial
	body := json.NewDecoder(http.MaxBytesReader(r.Writer, r.Request.Body, view.MaxText))
	body.DisallowUnknownFields()
	if err := body.Decode(&t); err != nil {
		return view.TrialResult{}, unreadable(err)
	}
	return d.try(r, t)
}

func (d *Dashboard) try(r *request, t view.Trial) (view.TrialResult, error) {
	if t.Signature != "" {
		select {
		case d.backtests <- struct{}{}:
			defer func() { <-d.backtests }()
		case <-r.ctx().Done():
			return view.TrialResult{}, view.Refusal{Reason: "too many drafts are being tried; try again in a moment"}
		}
	}
	return r.view.Try(r.ctx(), t)
}
