package policy

import (
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
)

// An edit notifies nobody, so a repository can have the bot post one more comment when a
// fix is released. Its grant comes from one change alone: the bot knew an open report as
// one of a bug with no released fix, and now the reporter can upgrade to that fix. A new
// link, catalog or setting makes no such change, and so sends no notice.

// planNotice adds the release notice to a plan, if it is due, and keeps its grant up to date.
func (f *Facts) planNotice(r *Result) {
	g, notice := &r.Grants, f.Advice.Notice
	awaited := g.AwaitsFixOf != 0 && g.AwaitsFixOf == f.Advice.Bug
	// A report can join its bug a moment before that bug's thread has been read. What was there already is no news.
	isNews := !notice.PublishedAt.Before(g.AwaitsSince) || !notice.ShownAt.Before(g.AwaitsSince)
	if awaited && isNews && notice.Body != "" {
		// A release that an import found has no time, and so has expired.
		g.Notice = Grant{Kind: Due, Until: notice.PublishedAt.Add(GrantLife), AdviceKey: f.Advice.Key}
	}
	switch {
	case !f.Advice.AwaitsFix:
		g.AwaitsFixOf, g.AwaitsSince = 0, time.Time{}
	case !awaited:
		g.AwaitsFixOf, g.AwaitsSince = f.Advice.Bug, f.Now.Truncate(time.Second) // GitHub's times go to the second.
	}

	// A first comment says the same, and a person who deleted the comment wants no other.
	needless := f.Bot.Noticed || notice.AnnouncedHere || f.Bot.Comment.Overruled || slices.ContainsFunc(r.Writes, func(w Write) bool { return w.Kind == PostComment })
	w := Write{Kind: PostNotice, Body: f.Repo.Settings.Sign(notice.Body), First: true}
	f.Grants.Notice = g.Notice
	switch {
	case !f.Repo.Settings.ReleaseNotices, needless, f.Now.After(g.Notice.Until), g.Notice.AdviceKey.Upgrade != f.Advice.Key.Upgrade, notice.Body == "", f.effectOn(w) == endsGrant:
		g.Notice = Grant{}
	case f.firstRuleAgainst(w) == nil:
		// It goes before the labels, which are how the Action tells that a report has been told.
		labels := slices.IndexFunc(r.Writes, func(w Write) bool { return !w.Kind.onComment() })
		if labels < 0 {
			labels = len(r.Writes)
		}
		r.Writes = slices.Insert(r.Writes, labels, w)
	}
}

// noticeEdit returns the write that keeps a posted notice true: it follows the fix to another
// release, and is retracted if the report turns out to have none.
func (f *Facts) noticeEdit() []Write {
	body := f.Repo.Settings.Sign(f.Advice.Notice.Body)
	if f.Advice.Notice.Baseless {
		body = advice.NoticeRetraction
	}
	posted := f.Bot.Notice
	if posted.ID == 0 || body == "" || plain(body) == plain(posted.Body) {
		return nil
	}
	return []Write{{Kind: EditNotice, CommentID: posted.ID, Body: plain(body), Person: f.personBehind(f.Grants.Comment)}}
}
