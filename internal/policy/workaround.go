package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// A maintainer answers for a workaround only as it read when they gave it. A quotation may hold
// a secret that they have since deleted, and a post that they accepted can be edited into spam.
// This file withdraws such a workaround: first from the commands, and then from the comments.

// A PostVersion identifies the text of a comment or an opening post. It is stored as JSON.
type PostVersion struct {
	Digest    string    `json:"digest"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Digest returns the SHA-256 of a post's text, in hexadecimal.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// A SeenPost is a comment or an opening post, as it was last seen.
type SeenPost struct {
	PostVersion

	Gone bool
	// Workaround is the "/dejaplan workaround" that it has, if any.
	Workaround command.Command
}

// WorkaroundPosts returns the posts on which an issue's workarounds rest: the commands' own
// comments, and the posts that they accept.
func (c Commands) WorkaroundPosts(issue int) (ids []learn.PostID) {
	for _, s := range c.Given {
		if s.Verb != command.Workaround || s.Withdrawn {
			continue
		}
		if s.RequestID == 0 {
			ids = append(ids, learn.PostID{Issue: issue, Comment: s.CommentID})
		}
		if s.Post != (learn.PostID{}) {
			ids = append(ids, s.Post)
		}
	}
	return ids
}

// Revised returns an issue's commands as those posts now have them, and reports whether that is
// a change. A post that is not among those seen changes nothing.
func (c Commands) Revised(issue int, seen map[learn.PostID]SeenPost) (_ Commands, changed bool) {
	c.Given = slices.Clone(c.Given)
	for i, s := range c.Given {
		if s.Verb == command.Workaround && !s.Withdrawn {
			c.Given[i] = s.revised(issue, seen)
			changed = changed || c.Given[i] != s
		}
	}
	return c, changed
}

func (s GivenCommand) revised(issue int, seen map[learn.PostID]SeenPost) GivenCommand {
	own, ok := seen[learn.PostID{Issue: issue, Comment: s.CommentID}]
	if ok && s.RequestID == 0 && own.Workaround.Text != s.Text {
		// Nobody has checked the post that an edit names, so only a new command accepts one.
		if own.Workaround.Text == "" || own.Workaround.Post != (learn.PostID{}) {
			return s.Withdraw()
		}
		s.Command = own.Workaround
	}
	// A copy from before the acceptance may have other words, until a late delivery replaces it.
	accepted, ok := seen[s.Post]
	if ok && (accepted.Gone || accepted.Digest != s.Accepted.Digest && !accepted.UpdatedAt.Before(s.Accepted.UpdatedAt)) {
		return s.Withdraw()
	}
	return s
}

// Withdraw returns a workaround's command without its text. It still replaces any earlier one,
// or a stranger's edit could bring back what a maintainer had put an end to.
func (s GivenCommand) Withdraw() GivenCommand {
	s.Command, s.Accepted, s.Withdrawn = command.Command{Verb: command.Workaround, Suggestion: s.Suggestion}, PostVersion{}, true
	return s
}

// withdrawal returns the write that takes a workaround which no longer stands out of the comment,
// for when a rule stops the edit that would. It adds no word, so it needs nobody's yes, and is
// made on a closed or an ignored issue too.
func (f *Facts) withdrawal(stopped Write) []Write {
	if stopped.Withdraws == "" || f.Silenced() != "" {
		return nil
	}
	body := advice.Without(f.Bot.Comment.Body, stopped.Withdraws)
	return []Write{{Kind: EditComment, CommentID: stopped.CommentID, Body: body, Withdraws: stopped.Withdraws}}
}
