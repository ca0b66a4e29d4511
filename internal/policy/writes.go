package policy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// Advice is what an issue should show.
type Advice struct {
	advice.Advice

	Key AdviceKey
	// Digest identifies the key together with the bug's fix and workaround.
	Digest string
	// Judge names the catalog, the parser, the weights and the kinds of error that made the decision.
	Judge string
	// Bug is the issue that stands for the report's bug. AwaitsFix is set if no release is known to fix it.
	Bug       int
	AwaitsFix bool
	// BugSignature is the id of that bug's signature, which the report itself need not match.
	BugSignature string
}

// An AdviceKey is what the advice comes to, whatever its wording. An approval is for a key,
// so rewording a workaround does not cancel it, and a new verdict does.
type AdviceKey struct {
	Verdict   classify.Verdict `json:"verdict"`
	Signature string           `json:"signature,omitempty"`
	// Original is the issue that a maintainer named, or else the one that the bot found.
	Original int `json:"original,omitempty"`
	// Upgrade is the version that the reporter is asked to upgrade to.
	Upgrade string `json:"upgrade,omitempty"`
	// FirstAid lists the ids of the steps that the comment has.
	FirstAid       string `json:"first_aid,omitempty"`
	AsksForText    bool   `json:"asks_for_text,omitempty"`
	WarnsOfOrphans bool   `json:"warns_of_orphans,omitempty"`
}

// AdviceFor returns the advice for a linked decision.
func AdviceFor(d *classify.Decision, s settings.Settings) Advice {
	d = d.Within(s.Kinds())
	a := Advice{Advice: s.Advise(d), Key: AdviceKey{Verdict: d.Verdict}, Judge: fmt.Sprint(d.Judge(), " ", s.Kinds()), Bug: d.Bug.Original}
	// A maintainer may name the version before its release is out, or before the bot has listed it.
	_, onlyBackported := d.FixWith(classify.Predates)
	unlisted := d.Bug.Fix.FromTracker() && a.Notice.Body != "" && a.Notice.PublishedAt.IsZero()
	a.AwaitsFix = d.Verdict.IsReport() && len(d.Fixes) == 0 || onlyBackported || unlisted
	if signature := d.Bug.Signature; signature != nil {
		a.BugSignature = signature.ID
	}
	if signature := d.Signature(); signature != nil {
		a.Key.Signature = signature.ID
	}
	for _, step := range a.FirstAid.Steps {
		a.Key.FirstAid += string(step.ID) + " "
	}
	a.Key.AsksForText, a.Key.WarnsOfOrphans = a.FirstAid.AskForText, a.FirstAid.WarnsOfOrphans
	if d.DuplicateOf != nil {
		a.Key.Original = cmp.Or(d.Issue.Correction.DuplicateOf, d.DuplicateOf.Number)
	}
	if fix, _ := d.FixWith(classify.Lacks); d.Verdict == classify.Fixed {
		a.Key.Upgrade = fix.Versions[0].String()
	}
	a.Digest = digestOf(a.Key, d.Bug, s.Mode)
	return a
}

// A WriteKind is a kind of write to GitHub. The values are public: they are in the
// action log and the metrics.
type WriteKind string

// The kinds of write.
const (
	PostComment   WriteKind = "post_comment"
	PostNotice    WriteKind = "post_notice"
	EditComment   WriteKind = "edit_comment"
	EditNotice    WriteKind = "edit_notice"
	DeleteComment WriteKind = "delete_comment"
	AddLabels     WriteKind = "add_labels"
	RemoveLabel   WriteKind = "remove_label"
	React         WriteKind = "react"
	Answer        WriteKind = "answer"

	// No plan has these, since they are not writes to an issue.
	CreateLabel  WriteKind = "create_label"
	CreateCheck  WriteKind = "create_check"
	CreateBranch WriteKind = "create_branch"
	AddFile      WriteKind = "add_file"
	OpenPull     WriteKind = "open_pull"
)

func (k WriteKind) onComment() bool { return k == PostComment || k.edits() }

func (k WriteKind) edits() bool { return k == EditComment || k == EditNotice }

func (k WriteKind) notifies() bool { return k == PostComment || k == PostNotice }

// A Write is one call that changes an issue.
type Write struct {
	Kind WriteKind
	// CommentID is the comment to edit or delete, or the command to respond to.
	CommentID int64
	Body      string
	// Withdraws is the workaround that an edit takes out of the comment, because it no longer stands.
	Withdraws string
	// Labels are under the repository's own names.
	Labels []string
	// First is set for a first write, which needs a grant.
	First bool
	// Person is whose share of the hourly cap the write uses. It is empty for bulk work.
	Person string
}

// Describe returns what some writes do to an issue's labels and to the bot's comment.
func Describe(writes []Write) (added, removed []string, comment string) {
	added, removed = []string{}, []string{}
	for _, w := range writes {
		switch {
		case w.Kind == AddLabels:
			added = append(added, w.Labels...)
		case w.Kind == RemoveLabel:
			removed = append(removed, w.Labels...)
		case w.Kind.onComment(), w.Kind == PostNotice:
			comment += w.Body
		}
	}
	return added, removed, comment
}

func (w Write) retracts() bool {
	return w.Body == advice.Retraction || w.Body == advice.NoticeRetraction
}

// differences returns the writes that would make the issue show its advice, if no rule
// stood in the way. The comment comes first, since the reporter is waiting for it.
func (f *Facts) differences() []Write {
	if f.Issue.Gone {
		return nil
	}
	comment, labels := f.commentWrite(f.Repo.Settings.Sign(f.Advice.Comment)), f.labelWrites(f.Advice.Labels)
	if f.isUndone(f.Grants.Comment) && len(f.commentWrite("")) > 0 {
		comment = f.commentWrite("")
	}
	if f.isUndone(f.Grants.Labels) && len(f.labelWrites(nil)) > 0 {
		labels = f.labelWrites(nil)
	}
	return slices.Concat(comment, f.noticeEdit(), labels)
}

// isUndone reports whether the bot wrote only to show a correction or an answer that has been undone. It
// then takes that back, and the issue waits for a maintainer, as it did before.
func (f *Facts) isUndone(g Grant) bool {
	return f.Grants.TakeBack.By != "" && g.ForCorrection && !f.Commands.HasCorrection() && !g.permits()
}

// takeBackInstead returns the writes that withdraw what a person has corrected, for
// when the write that would replace it is stopped.
func (f *Facts) takeBackInstead(stopped Write) []Write {
	switch {
	case f.Grants.TakeBack.By == "" || stopped.retracts():
	case stopped.Kind == EditComment:
		return f.commentWrite("")
	case stopped.Kind == AddLabels && f.labelsAreFirst():
		wanted := f.Repo.Settings.LabelNames(f.Advice.Labels) // Any other label has its removal planned already.
		return slices.DeleteFunc(f.labelWrites(nil), func(w Write) bool { return !wanted.HasAny(w.Labels...) })
	}
	return nil
}

func (f *Facts) commentWrite(body string) []Write {
	c, grant := f.Bot.Comment, f.Grants.Comment
	w := Write{Kind: EditComment, CommentID: c.ID, Body: plain(body), First: grant.ForCorrection && !f.Commands.HasCorrection(), Person: f.personBehind(grant)}
	switch {
	case c.Overruled, c.ID == 0 && body == "":
		return nil
	case c.ID == 0:
		w.Kind, w.First = PostComment, true
	case body == "":
		// The comment is retracted and not deleted, so that there is never a second.
		w.Body, w.First = advice.Retraction, false
	}
	if c.ID != 0 && w.Body == plain(c.Body) {
		return nil
	}
	w.Withdraws = f.Advice.StaleWorkaroundIn(c.Body)
	return []Write{w}
}

// labelsAreFirst reports whether adding the advice's labels is a first write.
func (f *Facts) labelsAreFirst() bool {
	return !f.Bot.hasWritten() || f.Grants.Labels.ForCorrection && !f.Commands.HasCorrection()
}

func (f *Facts) labelWrites(labels []advice.Label) (writes []Write) {
	grant := f.Grants.Labels
	add := Write{Kind: AddLabels, First: f.labelsAreFirst(), Person: f.personBehind(grant)}
	wanted := f.Repo.Settings.LabelNames(labels)
	for _, name := range wanted {
		state := f.Bot.Labels[strings.ToLower(name)].State
		// The issue may have the label from someone else. With a grant, it is planned all the
		// same: that brings a refresh, which finds out if it is really there.
		absent := state == "" && (grant.permits() || !f.Issue.Labels.HasAny(name))
		if (absent || state == Adding || state == Removing) && !f.Bot.declined(f.Repo.Settings.LabelNamed(name)) {
			add.Labels = append(add.Labels, name)
		}
	}
	// First aid's needs-version goes with a question. Until that has been asked, the label is a
	// first write, or turning the setting on would put it on every old report.
	unasked := f.Advice.FirstAid.AskForVersion && f.Bot.Comment.ID == 0 && !add.First && !grant.permits()
	if at := slices.Index(add.Labels, f.Repo.Settings.LabelName(advice.NeedsVersion)); unasked && at >= 0 {
		writes = append(writes, Write{Kind: AddLabels, Labels: []string{add.Labels[at]}, First: true})
		add.Labels = slices.Delete(add.Labels, at, at+1)
	}
	if len(add.Labels) > 0 {
		writes = append(writes, add)
	}
	for _, name := range slices.Sorted(maps.Keys(f.Bot.Labels)) {
		if label := f.Bot.Labels[name]; label.State.MayBeOurs() && !label.Role.IsShared() && !wanted.HasAny(name) {
			writes = append(writes, Write{Kind: RemoveLabel, Labels: []string{name}, Person: add.Person})
		}
	}
	return writes
}

// personBehind returns who caused the writes that a grant covers, or "" if nobody on the issue did.
func (f *Facts) personBehind(g Grant) string {
	if g.Kind == Due {
		g.By = f.Issue.Author
	}
	return cmp.Or(f.Grants.TakeBack.By, g.By)
}

// housekeeping returns the writes that show no advice, and so need no grant.
func (f *Facts) housekeeping(responses []Response) (writes []Write) {
	for _, id := range f.Bot.ExtraComments {
		writes = append(writes, Write{Kind: DeleteComment, CommentID: id, Person: f.Issue.Author})
	}
	for _, r := range responses {
		if r.Answer != "" {
			writes = append(writes, Write{Kind: Answer, CommentID: r.CommentID, Body: r.Answer, Person: r.To})
		}
		if r.React {
			writes = append(writes, Write{Kind: React, CommentID: r.CommentID, Person: r.To})
		}
	}
	return writes
}

// plain returns a comment's text as it compares after a trip through GitHub.
func plain(body string) string { return strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n")) }
