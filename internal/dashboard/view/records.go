package view

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/search"
)

// A Record is what some of a bug's reporters are told. Most bugs have one. There are more where
// threads add different things: those of several repositories, or those of a bug and of its return.
type Record struct {
	Learned Learned `json:"learned"`
	// Reports are those that have this record, oldest first.
	Reports []IssueName `json:"reports"`
	// Thread is the issue on which its suggestions are accepted.
	Thread IssueName `json:"-"`
}

// threadOf returns the issue from which a report's bug has what the tracker shows.
func threadOf(r search.BugReport) github.IssueRef {
	return github.IssueRef{RepositoryID: r.RepositoryID, Number: r.LearnedFrom}
}

// A recorder makes bugs' records from the same sources as their reports' decisions.
type recorder struct {
	View

	// catalogs are by repository. That of none has the signatures of all.
	catalogs map[int64]*catalog.Catalog
	known    map[github.IssueRef]learn.Known
}

// addRecords gives some bugs their records.
func (v View) addRecords(ctx context.Context, bugs []Bug) (err error) {
	r := recorder{View: v, catalogs: map[int64]*catalog.Catalog{0: v.allSignatures()}}
	for _, repo := range v.shown {
		r.catalogs[repo.ID] = repo.Catalog(v.catalog)
	}
	threads := map[github.IssueRef]bool{}
	for _, b := range bugs {
		threads[r.mainThread(b)] = true
		for _, report := range b.reports {
			threads[threadOf(report)] = true
		}
	}
	r.known, err = v.db.Known(ctx, slices.Collect(maps.Keys(threads))...)
	if err != nil {
		return fmt.Errorf("reading what the threads show: %w", err)
	}
	for i, b := range bugs {
		bugs[i].Records = r.records(b)
	}
	return nil
}

// mainThread returns that of a bug's signature, or the zero one if it is not in view.
func (r recorder) mainThread(b Bug) github.IssueRef {
	for _, repo := range r.shown {
		if s := r.catalogs[repo.ID].Signature(b.ID); s != nil && s.Canonical.In(repo.Name) {
			return github.IssueRef{RepositoryID: repo.ID, Number: s.Canonical.Number}
		}
	}
	return github.IssueRef{}
}

func (r recorder) record(b Bug, thread github.IssueRef, provider string) Record {
	repo := r.repositoryWithID(thread.RepositoryID)
	merged := bug.Of(bug.Sources{
		Host: r.host, Repo: repo.Name, Provider: provider,
		Signature: r.catalogs[repo.ID].Signature(b.ID), Tracker: r.known[thread], LearnedFrom: thread.Number,
	})
	return Record{Learned: newLearned(merged, nil), Reports: []IssueName{}, Thread: IssueName{repo.Name, thread.Number}}
}

func (r recorder) records(b Bug) (records []Record) {
	if len(b.reports) == 0 {
		return []Record{r.record(b, r.mainThread(b), "")}
	}
	// Most reports have the same sources as an earlier one, and so need no record of their own.
	type sources struct {
		thread   github.IssueRef
		provider string
	}
	places := map[sources]int{}
	for _, report := range b.reports {
		s := sources{threadOf(report), report.Provider}
		if _, shows := r.known[s.thread]; !shows {
			s.thread.Number = 0
		}
		if _, made := places[s]; !made {
			record := r.record(b, s.thread, s.provider)
			places[s] = slices.IndexFunc(records, func(other Record) bool { return reflect.DeepEqual(other.Learned, record.Learned) })
			if places[s] < 0 {
				places[s] = len(records)
				records = append(records, record)
			}
		}
		record := &records[places[s]]
		record.Reports = append(record.Reports, IssueName{r.repositoryWithID(report.RepositoryID).Name, report.Number})
	}
	slices.SortStableFunc(records, func(a, b Record) int { return len(b.Reports) - len(a.Reports) })
	return records
}
