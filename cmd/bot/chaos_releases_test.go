package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/github"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// helpfulSettings are those of the trackers whose bugs get fixed.
const helpfulSettings = "first_aid: true\nrelease_notices: true\n"

// A bugToFix is reported several times, and then gets a fix and a release. Its reports are not
// among the tracker's issues, since a replay would not know of the fix when they were filed.
type bugToFix struct {
	original   *fakehub.Issue
	duplicates []*fakehub.Issue
	released   bool
}

// reportBugToFix files a new bug's original and its duplicates.
func (t *tracker) reportBugToFix() {
	n := len(t.fixed)
	body := rt.Versions("1.9.5", "google", "6.2.0") + rt.Result(fmt.Sprintf("google_mended%d_part", n), rt.Changed(fmt.Sprint(".mended", n), "b", "B"))
	bug := &bugToFix{original: t.repo.Open("reporter", "It breaks", body)}
	for range 4 {
		bug.duplicates = append(bug.duplicates, t.repo.Open("reporter", "It breaks", body))
	}
	t.fixed = append(t.fixed, bug)
}

func unanswered(issue *fakehub.Issue) bool {
	state := issue.State()
	return len(state.BotComments()) == 0 || !slices.Contains(state.Labels, string(advice.PossibleDuplicate))
}

// reportUnanswered names each duplicate that keeps its bug from being fixed.
func (s *storm) reportUnanswered() {
	for _, t := range s.trackers {
		for _, bug := range t.fixed {
			for _, issue := range bug.duplicates {
				if !bug.released && unanswered(issue) {
					ref := github.IssueRef{RepositoryID: t.repo.ID, Number: issue.Number}
					stored, err := s.db.Issue(s.Context(), ref)
					actions, _ := s.db.Actions(s.Context(), ref)
					s.Errorf("UNANSWERED: %s#%d shows %q; it is held as %q (%v), after %+v", t.name, issue.Number, issue.State().Labels, stored.Hold, err, actions)
				}
			}
		}
	}
}

// releaseFixes fixes each bug whose duplicates have all been answered, since only those
// are due a notice. It reports whether every bug now has its release.
func (s *storm) releaseFixes() (done bool) {
	done = true
	for _, t := range s.trackers {
		for _, bug := range t.fixed {
			if !bug.released && !slices.ContainsFunc(bug.duplicates, unanswered) {
				bug.original.CloseByPull("maintainer", t.repo, "part.go")
				t.releases++
				t.repo.Publish(fakehub.Release{Tag: fmt.Sprintf("v7.%d.0", t.releases), Notes: t.repo.GeneratedNotes()})
				bug.released = true
				s.count("release")
			}
			done = done && bug.released
		}
	}
	return done
}

func isNotice(c fakehub.Comment) bool { return strings.HasPrefix(c.Body, advice.NoticeMarker) }

func countNotices(issue *fakehub.Issue) int {
	return len(slices.DeleteFunc(issue.State().BotComments(), func(c fakehub.Comment) bool { return !isNotice(c) }))
}

// checkReleases checks that each duplicate of a fixed bug is told to upgrade, and that no issue
// has more notices than it may. A notice is not tried twice, so a fault can cost an issue its own.
func (s *storm) checkReleases(t *tracker, signatures *catalog.Catalog) {
	notices := 0
	for _, bug := range t.fixed {
		for _, issue := range bug.duplicates {
			record := s.decideAfresh(github.IssueRef{RepositoryID: t.repo.ID, Number: issue.Number}, signatures)
			if record.Verdict != classify.Fixed {
				s.Errorf("FIX NOT LEARNED: %s#%d is %s", t.name, issue.Number, record.Verdict)
			}
			s.checkShown(t, issue.Number, issue.State(), record, false)
			n := countNotices(issue)
			notices += n
			if n > 1 {
				s.Errorf("NOTICED TWICE: %s#%d has %d notices", t.name, issue.Number, n)
			}
		}
	}
	if len(t.fixed) > 0 && notices == 0 {
		s.Errorf("NO NOTICE: %s has had %d releases", t.name, t.releases)
	}
	for _, issue := range t.issues {
		if countNotices(issue) > 0 {
			s.Errorf("NEEDLESS NOTICE: no release fixes %s#%d", t.name, issue.Number)
		}
	}
}
