// Package feedback describes what people made of the bot's claims, from which the
// dashboard works out its precision.
//
// The bot's claim about an issue is the signature and the original that it named. A
// person then agrees, disagrees, or names a bug that the bot missed: by a command, by
// removing a label or the comment, or by closing the issue as a duplicate.
package feedback

import (
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
)

// A Claim is what the bot said an issue is, by its own judgement.
type Claim struct {
	Verdict     classify.Verdict
	Signature   string
	DuplicateOf int
}

// ClaimOf returns the claim that a decision makes.
func ClaimOf(d *classify.Decision) Claim {
	claim := Claim{Verdict: d.Verdict, DuplicateOf: d.LinkedTo()}
	if s := d.Signature(); s != nil {
		claim.Signature = s.ID
	}
	return claim
}

// Made reports whether the bot named a bug or an original at all.
func (c Claim) Made() bool { return c.Signature != "" || c.DuplicateOf != 0 }

// A Judgement is what a person's action says about a claim.
type Judgement string

// The judgements.
const (
	Agreement    Judgement = "agreement"
	Disagreement Judgement = "disagreement"
	Miss         Judgement = "miss" // the bot claimed nothing, and should have
)

// A Kind is the way in which a person judged a claim.
type Kind string

// The kinds.
const (
	Command Kind = "command"
	Closing Kind = "closing" // they closed the issue as a duplicate
	Removal Kind = "removal" // they removed a label, or deleted the comment
)

// An Entry is one person's judgement of a claim.
type Entry struct {
	Claim
	Judgement Judgement
	// Missed is, for a miss, the signature that should have matched.
	Missed string
	// Source is what the person did, in words.
	Kind   Kind
	Source string
	Author string
	// Explicit is set if a maintainer said it in so many words.
	Explicit bool
	SaidAt   time.Time
}

// JudgeMatch compares the claim with the signature that a maintainer named.
func (c Claim) JudgeMatch(signature string) Judgement {
	switch c.Signature {
	case signature:
		return Agreement
	case "":
		return Miss
	}
	return Disagreement
}

// JudgeLink compares the claim with the issue that a maintainer named, about which the
// bot has a claim too. mainThread is that of the claimed bug, or 0 if it has none in
// this repository.
func (c Claim) JudgeLink(mainThread, named int, about Claim) Judgement {
	claimed, regression := c.DuplicateOf, c.Verdict == classify.Regression
	if claimed == 0 && !regression {
		claimed = mainThread
	}
	sameBug := c.Signature != "" && c.Signature == about.Signature && !regression && about.Verdict != classify.Regression
	switch {
	case sameBug:
		return Agreement
	case claimed == 0:
		return Miss
	case claimed == named || claimed == about.DuplicateOf:
		return Agreement
	}
	return Disagreement
}

// Decisive returns the one entry by which an issue is counted, given all of them: the latest
// that is explicit or, with none, the latest. It is zero if there are none at all.
func Decisive(entries []Entry) (decisive Entry) {
	for _, e := range entries {
		outranks := e.Explicit && !decisive.Explicit
		follows := e.Explicit == decisive.Explicit && !e.SaidAt.Before(decisive.SaidAt)
		if outranks || follows {
			decisive = e
		}
	}
	return decisive
}

// CountsFor returns the signature whose score the entry is part of, given the one that the issue has now.
func (e Entry) CountsFor(matched string) string {
	switch e.Judgement {
	case "":
		return matched
	case Miss:
		return e.Missed
	default:
		return e.Signature
	}
}
