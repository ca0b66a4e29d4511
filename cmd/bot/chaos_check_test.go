package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// replay returns what "bot replay" makes of a tracker's final texts, by number.
func (s *storm) replay(t *tracker, catalog map[string]string) map[int]explain.Record {
	dir := s.TempDir()
	for path, source := range catalog {
		must(s.T, os.WriteFile(filepath.Join(dir, filepath.Base(path)), []byte(source), 0o600))
	}
	type object = map[string]any
	var export []object
	for _, issue := range t.issues {
		state, comments := issue.State(), []object{}
		for _, c := range state.Comments {
			comments = append(comments, object{"author": object{"login": c.Author}, "body": c.Body})
		}
		record := object{
			"number": issue.Number, "title": state.Title, "body": strings.ReplaceAll(state.Body, "\x00", ""), "createdAt": state.CreatedAt,
			"author": object{"login": state.Author}, "comments": comments,
			"url": fmt.Sprintf("%s/%s/issues/%d", s.hub.URL, t.name, issue.Number),
		}
		if !state.ClosedAt.IsZero() {
			record["state"], record["closedAt"], record["stateReason"] = "CLOSED", state.ClosedAt, state.CloseReason
		}
		export = append(export, record)
	}
	data, err := json.Marshal(export)
	must(s.T, errors.Join(err, os.WriteFile(filepath.Join(dir, "export.json"), data, 0o600)))

	args := []string{"replay", "--json", "--repo", t.name, filepath.Join(dir, "export.json")}
	if t.settings != "" {
		settings := filepath.Join(s.TempDir(), "dejaplan.yml")
		must(s.T, os.WriteFile(settings, []byte(t.settings), 0o600))
		args = append(args, "--settings", settings)
	}
	if len(catalog) > 0 {
		args = append(args, "--catalog", dir)
	}
	records := map[int]explain.Record{}
	for line := range strings.Lines(output(s.T, nil, "bot", args...)) {
		var record explain.Record
		must(s.T, json.Unmarshal([]byte(line), &record))
		records[*record.Number] = record
	}
	return records
}

// decideAfresh returns what the bot would now make of an issue, among the others as they are stored.
func (s *storm) decideAfresh(ref github.IssueRef, signatures *catalog.Catalog) explain.Record {
	issue, err := s.db.Issue(s.Context(), ref)
	must(s.T, err)
	d, err := triage.Decider{Catalog: signatures, Tracker: s.db.Tracker(ref.RepositoryID)}.Preview(s.Context(), issue.Snapshot)
	must(s.T, err)
	return explain.NewRecord(d.Decision, d.Facts.Advice.Advice)
}

// check compares the database with a replay, and the stand-in with both. A replay knows
// neither when an edit added an error nor of a later closing, so the links are checked in
// another way: none may change when its issue is decided again.
func (s *storm) check(trackers []*tracker) {
	signatures, err := catalogsync.Published(s.Context(), s.db.DB)
	must(s.T, err)
	links := cmp.Options{
		cmpopts.IgnoreFields(explain.Record{}, "DuplicateOf", "Related", "Similar", "Labels", "Comment", "Reasons"),
		// These are the reports in Similar again.
		cmpopts.IgnoreSliceElements(func(s explain.Suggestion) bool { return s.Kind == learn.SuggestsDuplicate }),
	}
	for _, t := range trackers {
		replayed, atFirst, originals := s.replay(t, s.catalogs[len(s.catalogs)-1]), s.replay(t, nil), map[int]*int{}
		for _, issue := range t.issues {
			ref, record := github.IssueRef{RepositoryID: t.repo.ID, Number: issue.Number}, replayed[issue.Number]
			stored, err := s.db.Decision(s.Context(), ref)
			if errors.Is(err, store.ErrNotFound) && record.Verdict == classify.None {
				stored = record
			} else if diff := cmp.Diff(record, stored, links); err != nil || diff != "" {
				s.Errorf("UNLIKE THE REPLAY: %s#%d: %v (-replay +stored):\n%s", t.name, issue.Number, err, diff)
			} else if diff := cmp.Diff(s.decideAfresh(ref, signatures), stored); diff != "" {
				s.Errorf("OUT OF DATE: %s#%d (-afresh +stored):\n%s", t.name, issue.Number, diff)
			}
			originals[issue.Number] = stored.DuplicateOf
			if t != s.trackers[1] || issue.Number != poisonous {
				s.checkShown(t, issue.Number, issue.State(), stored, !cmp.Equal(atFirst[issue.Number].Advice(), record.Advice(), cmp.AllowUnexported(advice.Advice{})))
			}
		}
		s.checkReleases(t, signatures)
		for _, pair := range t.pairs {
			if original := originals[pair[1]]; original == nil || *original != pair[0] {
				s.Errorf("NOT LINKED: %s#%d and #%d", t.name, pair[0], pair[1])
			}
		}
	}
}

// checkShown allows only what the bot's rules do. A closed issue need not get a first
// write, or the changes of a later catalog. No issue gets a first write for such a change,
// nor for a link that comes at the same moment and so may be due to it.
func (s *storm) checkShown(t *tracker, number int, state fakehub.State, record explain.Record, catalogChangedIt bool) {
	comments, want := slices.DeleteFunc(state.BotComments(), isNotice), record.Advice()
	if len(comments) > 1 {
		s.Errorf("DOUBLED: %s#%d has %d comments", t.name, number, len(comments))
	}
	if !state.ClosedAt.IsZero() {
		return
	}
	var shown string
	if len(comments) > 0 && comments[0].Body != advice.Retraction {
		shown = comments[0].Body
	}
	labels := explain.Join(slices.Sorted(slices.Values(state.Labels)))
	ref := github.IssueRef{RepositoryID: t.repo.ID, Number: number}
	stored, err := s.db.Issue(s.Context(), ref)
	must(s.T, err)
	hold := stored.Hold
	commentRight := shown == want.Comment || catalogChangedIt && len(comments) == 0
	if !commentRight && len(comments) == 0 && record.Signature == nil && hold == policy.Backlog {
		commentRight = true
		s.leftWaiting[ref] = true
	}
	labelsRight := labels == explain.Join(slices.Sorted(slices.Values(want.Labels))) || catalogChangedIt && len(comments)+len(state.Labels) == 0
	if !commentRight || !labelsRight {
		actions, _ := s.db.Actions(s.Context(), ref)
		s.Errorf("LOST: %s#%d shows %q and %q, want %q and %q; it is held as %q, after %+v", t.name, number, labels, shown, want.Labels, want.Comment, hold, actions)
	}
}

// checkDeliveries checks that each one that was accepted has been applied, and that
// no comment was ever posted twice, even for a moment.
func (s *storm) checkDeliveries() {
	s.mu.Lock()
	accepted := slices.Collect(maps.Keys(s.accepted))
	s.mu.Unlock()
	await(s.T, "the last deliveries to be applied", func() bool {
		return s.countRows(`SELECT count(*) FROM deliveries WHERE guid = ANY ($1) AND payload IS NOT NULL`, accepted) == 0
	})
	var stored, deleted int
	must(s.T, s.db.Pool.QueryRow(s.Context(), `
		SELECT (SELECT count(*) FROM deliveries WHERE guid = ANY ($1)), (SELECT count(*) FROM actions WHERE kind = 'delete_comment')`, accepted).Scan(&stored, &deleted))
	if stored != len(accepted) {
		s.Errorf("LOST: %d deliveries were accepted, and %d are stored", len(accepted), stored)
	}
	if deleted > 0 {
		s.Errorf("DOUBLED: %d second comments had to be deleted", deleted)
	}
}
