package main

import (
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const (
	chaosCatalog = "acme/catalog"
	// poisonous is the issue of the second tracker about which GitHub answers only 500.
	poisonous = 1
)

func chaosRepo(i int) string { return fmt.Sprintf("owner%d/terraform-provider-google", i) }

// A tracker is a repository with an installation of its own. The first is throttled.
type tracker struct {
	name   string
	repo   *fakehub.Repo
	issues []*fakehub.Issue
	// pairs are reports of one new bug that were filed together.
	pairs [][2]int
	// settings is its dejaplan.yml.
	settings string
	fixed    []*bugToFix
	releases int
}

func (t *tracker) file(body string) *fakehub.Issue {
	issue := t.repo.Open("reporter", "It fails", body)
	t.issues = append(t.issues, issue)
	return issue
}

func (s *storm) install() {
	for i := range 5 {
		in := s.hub.Install()
		in.SetRateLimit(1_000_000, time.Hour)
		if i == 4 {
			s.catalog = in.AddRepo(chaosCatalog)
		} else {
			s.trackers = append(s.trackers, &tracker{name: chaosRepo(i), repo: in.AddRepo(chaosRepo(i))})
		}
		if i == 2 || i == 3 {
			t := s.trackers[i]
			t.settings = helpfulSettings
			t.repo.Push(".github/dejaplan.yml", t.settings)
		}
		in.Announce("created")
	}
	s.catalogs = []map[string]string{{}}
	await(s.T, "the installations", func() bool {
		repos, err := s.db.Repositories(s.Context(), 0)
		return err == nil && len(repos) == 5
	})
	// A release that is there when the releases are first listed is no news, and gets no notice.
	await(s.T, "the imports", func() bool {
		return s.countRows(`SELECT count(*) FROM river_job WHERE finalized_at IS NULL AND kind IN ('import', 'releases', 'settings')`) == 0
	})
	time.Sleep(time.Second) // An issue of the very second of the installation counts as older.
	s.trackers[1].file(rt.FinalPlan("google_poison", ".a: was "+strings.Repeat("cty.ListVal([]cty.Value{", 2000)+"\x00\xff"))
}

// someBug returns the error of a bug that is in no catalog at first.
func someBug(n int) string {
	return rt.Result(fmt.Sprintf("google_service%d_thing%d", n%7, n), rt.Changed(fmt.Sprint(".field", n), "a", "A"))
}

func (s *storm) versions() string {
	return rt.Versions("1.9.5", "google", []string{"3.50.0", "3.51.0", "6.2.0"}[s.intN(3)])
}

func (s *storm) knownBug() string {
	return s.versions() + []string{rt.RoundedID, rt.DynamicBackend}[s.intN(2)]
}

func (s *storm) report() string {
	switch dice := s.intN(10); {
	case dice < 3:
		return "Please document the default timeouts."
	case dice < 6:
		return s.knownBug()
	}
	return s.versions() + someBug(s.intN(max(*chaosIssues/50, 3)))
}

// act files the nth issue, and sometimes changes a recent one.
func (s *storm) act(n int) {
	t := s.trackers[s.intN(len(s.trackers))]
	if n%200 < 2 {
		s.trackers[2+n%2].reportBugToFix()
	}
	s.releaseFixes()
	if n%20 == 0 {
		bug := someBug(1000 + n)
		t.pairs = append(t.pairs, [2]int{t.file(bug).Number, t.file(bug).Number})
		return
	}
	if n%20 != 1 { // That makes up for the pair.
		t.file(s.report())
	}
	if len(t.issues) < 2 {
		return
	}
	recent := t.issues[len(t.issues)-1-s.intN(min(len(t.issues)-1, 10))]
	for _, pair := range t.pairs {
		if recent.Number == pair[0] || recent.Number == pair[1] {
			return
		}
	}
	switch s.intN(20) {
	case 0, 1:
		recent.Edit("reporter", s.report())
	case 2:
		recent.Comment("reporter", "It happens here too:\n\n"+s.knownBug())
	case 3:
		recent.Close("maintainer", "completed")
	}
}

// changeCatalog gives one of those bugs a signature.
func (s *storm) changeCatalog() {
	s.mu.Lock()
	defer s.mu.Unlock()
	files := maps.Clone(s.catalogs[len(s.catalogs)-1])
	n := len(files)
	path := fmt.Sprintf("catalog/bug%d.yaml", n)
	files[path] = fmt.Sprintf("title: A bug\ncanonical: acme/upstream#%d\nproviders: google\nmatch: {resource: google_service%d_thing%d, relation: letter_case}\nfixed_in: {provider: 4.0.0}\nworkaround: Wait.\nexamples: {match: %q}\n",
		n+1, n%7, n, someBug(n))
	s.catalogs = append(s.catalogs, files)
	s.catalog.Push(path, files[path])
	s.happened["catalog change"]++
}
