package policy

import (
	"slices"
	"time"
)

// GrantLife is how long after its event a grant lasts. A write that GitHub refused
// for longer than that waits for a maintainer, since the reporter has moved on.
const GrantLife = 7 * 24 * time.Hour

// Grants are an issue's permissions for first writes. The zero value permits none.
// They are stored as JSON, so the field names are part of the database's format.
type Grants struct {
	// Labels and the comment have a grant each, since label mode or a hold label
	// stops one and not the other.
	Labels  Grant `json:"labels,omitzero"`
	Comment Grant `json:"comment,omitzero"`
	// Notice is for the release notice. AwaitsFixOf is the issue's bug, for as long as that
	// has no released fix, and AwaitsSince is when the bot first saw it so.
	Notice      Grant     `json:"notice,omitzero"`
	AwaitsFixOf int       `json:"awaits_fix_of,omitempty"`
	AwaitsSince time.Time `json:"awaits_since,omitzero"`
	// TakeBack is set from a person's "wrong", "Duplicate of #N" or Undo, until the bot
	// has withdrawn what it said. It permits no first write.
	TakeBack Speaker `json:"take_back,omitzero"`
	// Awaited is the approval from an answer to a suggestion, until the advice is the one that it is for.
	Awaited Approval `json:"awaited,omitzero"`
	// AdviceChangedAt is when the issue's author last changed the advice.
	AdviceChangedAt time.Time `json:"advice_changed_at,omitzero"`
}

// A GrantKind says where a grant came from.
type GrantKind string

// The kinds of grant, besides "" for none.
const (
	Due       GrantKind = "due"       // the issue was filed, or its author changed the advice
	Shown     GrantKind = "shown"     // it was Due and is used; it is Due again if an original turns up in time
	Applied   GrantKind = "applied"   // a maintainer approved it from a list of issues, or with a suggestion
	Commanded GrantKind = "commanded" // a maintainer gave a command on the issue
)

// A Grant is a permission for a first write.
type Grant struct {
	Kind  GrantKind `json:"kind,omitempty"`
	Until time.Time `json:"until,omitzero"`
	// AdviceKey is the advice that was approved, or shown. Judge is set for Shown, and By,
	// the maintainer's login, for Commanded.
	AdviceKey AdviceKey `json:"gist,omitzero"`
	Judge     string    `json:"judge,omitempty"`
	By        string    `json:"by,omitempty"`
	// Digest is set if it was approved with a suggestion, and is as in [Advice].
	Digest string `json:"digest,omitempty"`
	// DeferredBy is a hold or ignore label that the grant waits for. Until that label
	// comes off, the grant is not used and does not expire.
	DeferredBy string `json:"deferred_by,omitempty"`
	// ForCorrection outlasts the grant. It is set if the bot first wrote only to show a
	// maintainer's match, link or answer. If that is undone, the bot's own advice was never
	// approved, so showing it is a first write again.
	ForCorrection bool `json:"for_correction,omitempty"`
}

func (g Grant) approves() bool { return g.Kind == Applied || g.Kind == Commanded }
func (g Grant) permits() bool  { return g.Kind == Due || g.approves() }

func (g *Grant) become(next Grant) {
	next.ForCorrection = g.ForCorrection
	*g = next
}

func (g *Grants) covering(kind WriteKind) *Grant {
	switch {
	case kind == PostNotice:
		return &g.Notice
	case kind.onComment():
		return &g.Comment
	}
	return &g.Labels
}

// Events are what has happened to an issue that no plan has counted yet. Reopening,
// unlocking, a transfer and the bot's first sight of an issue are not among them.
type Events struct {
	// Filed and AuthorChangedAdvice are GitHub's times for these events, or zero.
	Filed, AuthorChangedAdvice time.Time
	// CommandsBefore is set after a command. It is what [Facts.Commands] was without it.
	CommandsBefore *CommandState
	Applied        Approval
}

// An Approval is a maintainer's Apply. It covers what they were shown: if that was
// labels only, as in label mode, it does not cover the comment.
type Approval struct {
	At        time.Time `json:"at"`
	AdviceKey AdviceKey `json:"gist"`
	Labels    bool      `json:"labels"`
	Comment   bool      `json:"comment"`
	// Digest is set in place of the key if the approval came with an answer to a suggestion. UndoneBy is the
	// maintainer who undid that answer. The bot then takes back whatever the approval does not cover.
	Digest   string `json:"digest,omitempty"`
	UndoneBy string `json:"undone_by,omitempty"`
}

// Approve returns the approval of some writes that show an advice.
func Approve(key AdviceKey, writes []Write, now time.Time) Approval {
	labels := slices.ContainsFunc(writes, func(w Write) bool { return !w.Kind.onComment() })
	comment := slices.ContainsFunc(writes, func(w Write) bool { return w.Kind.onComment() })
	return Approval{At: now, AdviceKey: key, Labels: labels, Comment: comment}
}

// countEvents returns the grants as the events and the passing of time leave them.
func (f *Facts) countEvents() Grants {
	g := f.Grants
	if at := f.Events.AuthorChangedAdvice; at.After(g.AdviceChangedAt) {
		g.AdviceChangedAt = at
	}
	// An import or an upgrade finds closings from years ago, which are no reason to write.
	tookBack := f.Commands.TookBack
	oldClosing := tookBack.Closing && f.Now.Sub(tookBack.At) > GrantLife
	if before := f.Events.CommandsBefore; before != nil && before.TookBack != tookBack && tookBack.By != "" && !oldClosing {
		g.TakeBack = tookBack.Speaker
	}
	count := func(grant *Grant, applied bool) {
		f.lapse(grant)
		f.countIssueEvents(grant)
		if a := f.Events.Applied; applied && a.AdviceKey == f.Advice.Key && grant.Kind != Commanded {
			grant.become(Grant{Kind: Applied, Until: a.At.Add(GrantLife), AdviceKey: a.AdviceKey})
		}
		f.countCommand(grant, g.AdviceChangedAt)
		f.lapse(grant) // An event that was delivered very late gives nothing.
	}
	count(&g.Labels, f.Events.Applied.Labels)
	count(&g.Comment, f.Events.Applied.Comment)
	f.countAnswer(&g)
	return g
}

// lapse ends a grant whose time has passed, or whose reason no longer holds.
func (f *Facts) lapse(g *Grant) {
	switch {
	case g.DeferredBy == "":
	case !f.Issue.Labels.HasAny(g.DeferredBy):
		g.DeferredBy, g.Until = "", f.Issue.UpdatedAt.Add(GrantLife)
	case f.Repo.Suspended:
		// A suspended App is not told when the label comes off, so the days start to run.
		g.DeferredBy, g.Until = "", f.Now.Add(GrantLife)
	}
	expired := g.DeferredBy == "" && f.Now.After(g.Until)
	forOtherAdvice := g.approves() && g.AdviceKey != f.Advice.Key || g.Digest != "" && g.Digest != f.Advice.Digest
	// From then on, a link that arrives may be due to the new catalog or parser.
	judgeChanged := g.Kind == Shown && g.Judge != f.Advice.Judge
	fromOldRepository := !g.approves() && !f.Issue.TransferredAt.IsZero() && !g.Until.After(f.Issue.TransferredAt.Add(GrantLife))
	if expired || forOtherAdvice || judgeChanged || fromOldRepository {
		g.become(Grant{})
	}
}

// countIssueEvents gives the grants that need no maintainer.
func (f *Facts) countIssueEvents(g *Grant) {
	until := slices.MaxFunc([]time.Time{f.Events.Filed, f.Events.AuthorChangedAdvice}, time.Time.Compare).Add(GrantLife)
	// Two reports of a new bug can be decided in the wrong order, so the later one may
	// get its link a moment after its labels.
	key := f.Advice.Key
	linkArrived := g.Kind == Shown && key.Original != 0 && key.Original != g.AdviceKey.Original && key.Signature == g.AdviceKey.Signature && !f.Issue.Closed
	switch {
	case f.Issue.FiledSinceInstall && until.After(f.Now) && !g.approves():
		g.become(Grant{Kind: Due, Until: until})
	case linkArrived:
		g.become(Grant{Kind: Due, Until: g.Until})
	}
}

// countCommand gives or ends a grant after a command.
func (f *Facts) countCommand(g *Grant, adviceChangedAt time.Time) {
	before, state := f.Events.CommandsBefore, f.Commands
	if before == nil || *before == state {
		return
	}
	approved := state.Approved.By != ""
	// An earlier command that arrives late changes what a later one approves.
	newlyApproved := approved && (state.Approved != before.Approved || state.Correction != before.Correction)
	authorChangedSince := adviceChangedAt.After(state.Approved.At)
	newlyRevoked := state.Revoked.By != "" && state.Revoked != before.Revoked
	switch {
	case newlyApproved && !authorChangedSince:
		g.become(Grant{Kind: Commanded, Until: state.Approved.At.Add(GrantLife), AdviceKey: f.Advice.Key, By: state.Approved.By})
	case g.Kind == Commanded && !approved, g.Kind != Commanded && newlyRevoked:
		g.become(Grant{})
	}
}

// grantsLeft returns the grants to keep, given the writes that would make the issue
// show its advice. Busy is set if some write is about to be made.
func (f *Facts) grantsLeft(differences []Write, busy bool) Grants {
	g := f.Grants
	for _, w := range differences {
		f.applyRules(g.covering(w.Kind), w)
	}
	if busy {
		return g // The advice may yet change before its turn, and need the other grant too.
	}
	for _, grant := range []*Grant{&g.Labels, &g.Comment} {
		if !slices.ContainsFunc(differences, func(w Write) bool { return g.covering(w.Kind) == grant }) {
			f.spend(grant, len(differences) == 0)
		}
	}
	// What is to be withdrawn stays on record while nothing can be written, as in a pause.
	if len(differences) == 0 || f.Silenced() == "" {
		g.TakeBack = Speaker{}
	}
	return g
}

// applyRules ends or defers the grant of a write, if a rule that stops the write says so.
func (f *Facts) applyRules(g *Grant, w Write) {
	switch effect := f.effectOn(w); {
	case effect == endsGrant:
		g.become(Grant{})
	case effect == defersGrant && g.permits() && !f.Repo.Suspended:
		g.DeferredBy = f.deferringLabel()
	case w.First && (g.Kind == Commanded || g.Digest != "") && f.Commands.HasCorrection():
		g.ForCorrection = true
	}
}

// spend ends a grant that has nothing left to cover.
func (f *Facts) spend(g *Grant, adviceShown bool) {
	// Only a grant for the bot's own advice makes later writes corrections again.
	if g.permits() && !f.Commands.HasCorrection() {
		g.ForCorrection = false
	}
	switch {
	case g.DeferredBy != "": // The write may be needed again by the time the label comes off.
	case g.Kind == Due && adviceShown:
		g.become(Grant{Kind: Shown, Until: g.Until, AdviceKey: f.Advice.Key, Judge: f.Advice.Judge})
	case g.Kind != Shown:
		g.become(Grant{})
	}
}

// deferringLabel returns the first ignore label that the issue has, or else the first hold label.
func (f *Facts) deferringLabel() string {
	labels := slices.Concat(f.Repo.Settings.IgnoreLabels, f.Repo.Settings.HoldLabels)
	return labels[slices.IndexFunc(labels, func(name string) bool { return f.Issue.Labels.HasAny(name) })]
}
