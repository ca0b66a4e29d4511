// Package demo runs the real service against the GitHub stand-in, with sample
// issues that cover every verdict.
package demo

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/demo/standin"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/store"
)

//go:embed samples.txtar
var samples []byte

const (
	settingsPath = ".github/dejaplan.yml"
	allKinds     = "errors: [inconsistent, crash, framework]\n"
)

// Config says where a demo runs.
type Config struct {
	// DatabaseURL is that of an empty database.
	DatabaseURL string
	// Once it has started, the demo takes both listeners over.
	Service, Hub net.Listener
	Catalog      *catalog.Catalog
	// History is set if [Demo.FileHistory] is going to be called.
	History bool
	Log     *slog.Logger
}

// A Demo is a running service and stand-in.
type Demo struct {
	Hub        *standin.Hub
	ServiceURL string

	catalog      *catalog.Catalog
	store        *store.Store
	installation *standin.Installation
	stop         func() error
	// site is nil if the caller serves the stand-in.
	site *http.Server
}

// Start starts a demo with no issues yet.
func Start(ctx context.Context, config Config) (*Demo, error) {
	hub, err := standin.New(config.Hub.Addr().String())
	if err != nil {
		return nil, fmt.Errorf("making the stand-in: %w", err)
	}
	site := &http.Server{Handler: hub.Handler(hub.API()), ReadHeaderTimeout: 5 * time.Second}
	go func() { _ = site.Serve(config.Hub) }() // It ends when it is closed.
	d, err := StartOn(ctx, hub, config)
	if err != nil {
		return nil, errors.Join(err, site.Close())
	}
	d.site = site
	return d, nil
}

// StartOn is Start on a stand-in that the caller serves, in place of [Config.Hub].
func StartOn(ctx context.Context, hub *standin.Hub, config Config) (*Demo, error) {
	d := &Demo{Hub: hub, ServiceURL: "http://" + config.Service.Addr().String(), catalog: config.Catalog}
	hub.Do(func() {
		d.installation = hub.Install()
		d.installation.Grant("contents", standin.Write)
		d.installation.Grant("pull_requests", standin.Write)
		hub.Dashboard = d.ServiceURL
		hub.App.CallbackURLs = []string{d.ServiceURL + dashboard.CallbackPath}
	})

	bot, err := d.newService(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("starting Dejaplan: %w", err)
	}
	d.store = bot.Store

	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() { stopped <- bot.Run(ctx, config.Service) }()
	d.stop = func() error {
		cancel()
		return <-stopped
	}
	return d, nil
}

func (d *Demo) newService(ctx context.Context, config Config) (*service.Service, error) {
	app, err := github.NewApp(standin.AppID, d.Hub.PrivateKey, d.Hub.APIURL)
	if err != nil {
		return nil, fmt.Errorf("reading the App's key: %w", err)
	}
	catalogRepo := ""
	if config.History {
		catalogRepo = googleRepo
	}
	return service.New(ctx, service.Config{
		DatabaseURL: config.DatabaseURL, App: app, WebhookSecrets: []string{d.Hub.WebhookSecret}, Catalog: config.Catalog, Log: config.Log,
		// The stand-in has no rate limit to respect.
		Pace: store.Pace{HourlyCap: 10_000}, Settle: time.Second, CatalogRepo: catalogRepo, CatalogPoll: time.Hour,
		Dashboard: dashboard.Config{
			ClientID: standin.ClientID, ClientSecret: d.Hub.ClientSecret, PublicURL: d.ServiceURL, GitHubURL: d.Hub.URL, RightsTTL: time.Minute,
			Notice: "Sample data. These issues are made up, and were filed on an imitation of GitHub on this machine. [Back to the tour](" + d.Hub.URL + ")",
		},
	})
}

// Stop stops the service and the stand-in.
func (d *Demo) Stop() error {
	if d.site != nil {
		defer d.site.Close()
	}
	return d.stop()
}

// Tell files the samples, plays the life of a bug and of a crash, and prints what the bot did.
func (d *Demo) Tell(ctx context.Context, out io.Writer) error {
	if err := d.fileSamples(ctx, out); err != nil {
		return err
	}
	if err := d.tellLife(ctx, out); err != nil {
		return err
	}
	return d.tellCrash(ctx, out)
}

func (d *Demo) fileSamples(ctx context.Context, out io.Writer) error {
	for _, sample := range txtar.Parse(samples).Files {
		name, _, _ := strings.Cut(sample.Name, " ")
		title, body, _ := strings.Cut(string(sample.Data), "\n")
		var issue *standin.HostedIssue
		if err := d.play(ctx, func() { issue = d.repo(name).Open("reporter", title, body) }); err != nil {
			return fmt.Errorf("filing the sample %s: %w", sample.Name, err)
		}
		record, err := d.decision(ctx, issue)
		if err != nil {
			return err
		}
		var text string
		d.Hub.Do(func() { text = describe(issue, record) })
		if _, err := io.WriteString(out, text); err != nil {
			return fmt.Errorf("printing the sample %s: %w", sample.Name, err)
		}
	}
	return nil
}

func (d *Demo) decision(ctx context.Context, issue *standin.HostedIssue) (explain.Record, error) {
	record, err := d.store.Decision(ctx, github.IssueRef{RepositoryID: issue.Repo.ID, Number: issue.Number})
	if errors.Is(err, store.ErrNotFound) {
		record.Verdict = classify.None // An issue about something else has no decision stored.
	} else if err != nil {
		return record, fmt.Errorf("reading the decision on #%d: %w", issue.Number, err)
	}
	return record, nil
}

// repo returns a repository, and needs the stand-in's lock. A new one has every kind of error, first aid and release
// notices on, and gets its main threads, to give the bot's links somewhere to lead.
func (d *Demo) repo(name string) *standin.Repo {
	if repo := d.Hub.Repo(name); repo != nil {
		return repo
	}
	repo := d.installation.AddRepo(name)
	repo.Push(standin.Tree{settingsPath: allKinds + "first_aid: true\nrelease_notices: true\n"})
	for _, s := range d.catalog.Signatures() {
		if s.Canonical.In(name) {
			body := fmt.Sprintf("This stands in for https://github.com/%s/issues/%d.", name, s.Canonical.Number)
			repo.Add(s.Canonical.Number, time.Now().AddDate(-1, 0, 0), "reporter", s.Title, body)
		}
	}
	return repo
}

// describe shows the labels and the comment as the stand-in has them.
func describe(issue *standin.HostedIssue, record explain.Record) string {
	verdict := string(record.Verdict)
	if record.Signature != nil {
		verdict += " (" + *record.Signature + ")"
	}
	text := fmt.Sprintf("%s#%d: %s\n  verdict: %s\n  labels:  %s\n", issue.Repo.Name, issue.Number, issue.Title, verdict, cmp.Or(labelsOf(issue), "none"))
	var quoted []string
	for _, comment := range issue.BotComments() {
		quoted = append(quoted, explain.Quote(comment.Body))
	}
	return text + cmp.Or(strings.Join(quoted, "\n"), "  no comment\n") + "\n"
}

func labelsOf(issue *standin.HostedIssue) string {
	return explain.Join(slices.Sorted(slices.Values(issue.Labels)))
}

// play makes a change on the stand-in, and delivers webhooks until the bot has nothing left to do.
// On a busy machine that can take minutes, so it gives up only if the bot gets no further.
func (d *Demo) play(ctx context.Context, change func()) error {
	d.Hub.Do(change)
	before, movedAt := 0, time.Now()
	for time.Since(movedAt) < time.Minute {
		pending, err := d.store.Jobs().PendingJobs(ctx)
		if err != nil {
			return fmt.Errorf("counting Dejaplan's jobs: %w", err)
		}
		sent, err := d.Hub.Flush(ctx, d.ServiceURL+"/webhook")
		if err != nil || pending+sent == 0 {
			return err
		}
		if pending != before {
			before, movedAt = pending, time.Now()
		}
		time.Sleep(25 * time.Millisecond)
	}
	return errors.New("the App's jobs got no further for a minute")
}

// ImportRest has the repositories imported that the samples have added, as an installed App's next sweep would.
func (d *Demo) ImportRest(ctx context.Context) error {
	return d.play(ctx, func() { d.installation.Announce("created") })
}

// Relay delivers the stand-in's webhooks until ctx is done.
func (d *Demo) Relay(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-d.Hub.Posted():
		}
		if _, err := d.Hub.Flush(ctx, d.ServiceURL+"/webhook"); err != nil && ctx.Err() == nil {
			return err
		}
	}
}
