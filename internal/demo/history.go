package demo

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
	"github.com/dejaplan/dejaplan/internal/explain"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const (
	googleRepo = "hashicorp/terraform-provider-google"
	awsRepo    = "hashicorp/terraform-provider-aws"
	moduleRepo = "example/terraform-google-load-balancer"

	day = 24 * time.Hour
	// historyDays is how far back the history goes.
	historyDays = 180
)

// A pastIssue is one report of a story.
type pastIssue struct {
	repo, title, body string
	filed             time.Time
	issue             *standin.HostedIssue
}

// FileHistory gives the dashboard something to show. It makes up half a year of
// issues, lets the bot import them, and has a maintainer react to some.
func (d *Demo) FileHistory(ctx context.Context) error {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // The history is meant to repeat.
	var past []pastIssue
	for _, s := range stories {
		for i := range s.reports {
			daysAgo := float64(s.until) + float64(s.since-s.until)*(float64(i)+random.Float64())/float64(s.reports)
			past = append(past, d.makeReport(s, daysAgo, random))
		}
	}
	slices.SortFunc(past, func(a, b pastIssue) int { return a.filed.Compare(b.filed) })
	var crash *standin.HostedIssue
	err := d.play(ctx, func() {
		d.addTour()
		d.addPast(past, random)
		crash = d.addBacklog()
		d.install()
	})
	if err != nil {
		return fmt.Errorf("importing the history: %w", err)
	}
	if err := d.searchSource(ctx, io.Discard, crash); err != nil {
		return err
	}
	d.Hub.Do(func() {
		for _, s := range stories {
			if s.repo == awsRepo && s.until == 0 && s.signature != "" {
				p := d.makeReport(s, 0, random)
				d.repo(awsRepo).Open("reporter", p.title, p.body)
			}
		}
	})
	for _, p := range past {
		record, err := d.decision(ctx, p.issue)
		if err != nil {
			return err
		}
		d.Hub.Do(func() { judge(p.issue, record, random.IntN(100)) })
	}
	return d.play(ctx, func() {})
}

// addPast puts the past issues on the stand-in.
func (d *Demo) addPast(past []pastIssue, random *rand.Rand) {
	for i, p := range past {
		past[i].issue = d.repo(p.repo).Add(0, p.filed, "reporter", p.title, p.body)
		if time.Since(p.filed) > time.Duration(10+random.IntN(80))*day {
			past[i].issue.Close("maintainer", "completed")
		}
	}
}

func (d *Demo) install() {
	d.Hub.Take() // All that was before the App was installed.
	d.repo(awsRepo).Push(standin.Tree{settingsPath: allKinds + "mode: approve\nfirst_aid: true\n"})
	d.installation.Announce("created")
}

// makeReport makes up one report of a story.
func (d *Demo) makeReport(s story, daysAgo float64, random *rand.Rand) pastIssue {
	p := pastIssue{repo: s.repo, title: s.titles[random.IntN(len(s.titles))], filed: time.Now().Add(-time.Duration(daysAgo * float64(day)))}
	// Each provider makes a release a week, and reporters lag behind by up to three.
	provider, lag := "google", random.IntN(4)
	if s.repo == awsRepo {
		provider = "aws"
	}
	if s.since-s.until <= 14 {
		lag = 0
	}
	version := fmt.Sprintf("6.%d.0", 10+(historyDays-int(daysAgo))/7-lag)
	if len(s.versions) > 0 {
		version = s.versions[random.IntN(len(s.versions))]
	}
	output := s.output
	if signature := d.catalog.Signature(s.signature); signature != nil {
		output = signature.FirstMatch()
	}
	terraform := fmt.Sprintf("1.%d.%d", 8+random.IntN(4), random.IntN(4))
	p.body = fmt.Sprintf("%s```\n%s\n```\n\nThis is a sample, made up for the demo.\n", rt.Versions(terraform, provider, version), output)
	return p
}

// judge has a maintainer agree with some of the bot's links, and overrule a few that rest on likeness alone. The dice are from 0 to 99.
func judge(issue *standin.HostedIssue, decided explain.Record, dice int) {
	switch {
	case decided.DuplicateOf == nil || issue.ClosedAt.IsZero():
	case dice < 8 && decided.Signature == nil:
		issue.Comment("maintainer", "/dejaplan wrong")
	case dice < 50:
		issue.CloseAsDuplicate("maintainer", issue.Repo.ByNumber[*decided.DuplicateOf])
	}
}
