package dashboard

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/review"
)

// A reviewPage is the list, with its first question open.
type reviewPage struct {
	view.Review

	First    view.Card
	Answered []view.Question
}

func reviewList(r *request) (view.Review, error) {
	paging, err := r.paging(25)
	if err != nil {
		return view.Review{}, err
	}
	return r.view.Review(r.ctx(), r.Query("q"), r.Query("links") == "true", paging)
}

func reviewWithCard(r *request) (page reviewPage, err error) {
	page.Review, err = reviewList(r)
	if err != nil {
		return page, err
	}
	if len(page.Questions) > 0 {
		page.First, err = r.view.Card(r.ctx(), page.Questions[0].CardName)
	}
	if err != nil && !errors.Is(err, view.ErrNotFound) { // Its issue may just have been deleted.
		return page, err
	}
	page.Answered, err = r.view.Answered(r.ctx())
	return page, err
}

func (r *request) cardName() (view.CardName, error) {
	issue, err := r.issueName()
	return view.CardName{IssueName: issue, ID: learn.SuggestionID(r.Param("id"))}, err
}

func card(r *request) (view.Card, error) {
	name, err := r.cardName()
	if err != nil {
		return view.Card{}, err
	}
	return r.view.Card(r.ctx(), name)
}

// reply ends at the card's own page, which says what came of it.
func reply(r *request) error {
	name, err := r.cardName()
	if err != nil {
		return err
	}
	if err := r.view.Reply(r.ctx(), name, review.Reply(r.PostForm("reply")), r.PostForm("digest")); err != nil {
		return err
	}
	r.Redirect(http.StatusSeeOther, cardURL(name.Repo, name.Number, name.ID))
	return nil
}

func cardURL(repo string, number int, id learn.SuggestionID) string {
	return fmt.Sprintf("/review/%s/%d/%s", repo, number, url.PathEscape(string(id)))
}
