package view

import (
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/learn"
)

// Learned is what the tracker teaches about a bug.
type Learned struct {
	// Fix is told to reporters. Hint is only a guess, and is shown nowhere else.
	Fix  *explain.Fix `json:"fix"`
	Hint *explain.Fix `json:"hint"`
	// CatalogSays is the signature's fixed_in, if that is another version. It wins.
	CatalogSays *string     `json:"catalog_says"`
	Workaround  *Workaround `json:"workaround"`
	LastGood    *string     `json:"last_good"`
}

// A Workaround is the place where one is described.
type Workaround struct {
	Issue      int    `json:"issue"`
	URL        string `json:"url"`
	Maintainer bool   `json:"maintainer"`
	Confirmed  bool   `json:"confirmed"`
	// Text is the Markdown of a "/dejaplan workaround".
	Text string `json:"text"`
}

func newLearned(k learn.Known, from int) Learned {
	l := Learned{Fix: explain.NewFix(k.Fix, from), Hint: explain.NewFix(k.Hint, from)}
	if w := k.Workaround; w != nil {
		l.Workaround = &Workaround{w.Issue, w.URL, w.Maintainer, w.Confirmed, w.Text}
	}
	if !k.LastGood.IsZero() {
		l.LastGood = new(k.LastGood.String())
	}
	return l
}

// ByCommand reports whether a maintainer's command gave the fix or the workaround.
func (l Learned) ByCommand() bool {
	return l.Fix != nil && l.Fix.Basis == learn.Command || l.Workaround != nil && l.Workaround.Text != ""
}
