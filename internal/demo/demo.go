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

// Config says where a demo runs.
type Config struct {
	// DatabaseURL is that of an empty database.
	DatabaseURL string
	// The demo takes both listeners over.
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

	catalog *catalog.Catalog
	store   *store.Store
	stop    func() error

	installation *standin.Installation
	repos        map[string]*standin.Repo
}

// Start starts a demo with no issues yet.
func Start(ctx context.Context, config Config) (*Demo, error) {
	hub, err := standin.Start(config.Hub)
	if err != nil {
		return nil, errors.Join(err, config.Service.Close())
	}
	address := "http://" + config.Service.Addr().String()
	hub.AddCallback(address + dashboard.CallbackPath)
	catalogRepo := ""
	if config.History {
		catalogRepo = googleRepo
	}
	var bot *service.Service
	app, err := github.NewApp(standin.AppID, hub.PrivateKey, hub.APIURL)
	if err == nil {
		bot, err = service.New(ctx, service.Config{
			DatabaseURL: config.DatabaseURL, App: app, WebhookSecrets: []string{hub.WebhookSecret}, Catalog: config.Catalog, Log: config.Log,
			// The stand-in has no rate limit to respect.
			Pace: store.Pace{HourlyCap: 10_000}, Settle: time.Second, CatalogRepo: catalogRepo, CatalogPoll: time.Hour,
			Dashboard: dashboard.Config{
				ClientID: standin.ClientID, ClientSecret: hub.ClientSecret, PublicURL: address, GitHubURL: hub.URL, RightsTTL: time.Minute,
				Notice: "Sample data. These issues are made up, and were filed on a stand-in for GitHub on this machine.",
			},
		})
	}
	if err != nil {
		return nil, errors.Join(err, hub.Close(), config.Service.Close())
	}

	installation := hub.Install()
	installation.Grant("contents", standin.Write)
	installation.Grant("pull_requests", standin.Write)

	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() { stopped <- bot.Run(ctx, config.Service) }()
	return &Demo{
		Hub: hub, ServiceURL: address, catalog: config.Catalog, store: bot.Store,
		installation: installation, repos: map[string]*standin.Repo{},
		stop: func() error {
			cancel()
			return errors.Join(<-stopped, hub.Close())
		},
	}, nil
}

// Stop stops the service and the stand-in.
func (d *Demo) Stop() error { return d.stop() }

// FileSamples files each sample, and prints what the bot did to it.
func (d *Demo) FileSamples(ctx context.Context, out io.Writer) error {
	for _, sample := range txtar.Parse(samples).Files {
		name, _, _ := strings.Cut(sample.Name, " ")
		title, body, _ := strings.Cut(string(sample.Data), "\n")
		issue := d.repo(name).Open("reporter", title, body)
		if err := d.settle(ctx); err != nil {
			return err
		}
		record, err := d.store.Decision(ctx, github.IssueRef{RepositoryID: d.repo(name).ID, Number: issue.Number})
		if errors.Is(err, store.ErrNotFound) {
			record.Verdict = classify.None // An issue about something else has no decision stored.
		} else if err != nil {
			return err
		}
		if _, err := io.WriteString(out, describe(name, issue, record)); err != nil {
			return err
		}
	}
	return nil
}

// repo returns a repository. A new one has first aid and release notices on, and gets its main threads, to
// give the bot's links somewhere to lead.
func (d *Demo) repo(name string) *standin.Repo {
	if d.repos[name] != nil {
		return d.repos[name]
	}
	repo := d.installation.AddRepo(name)
	d.repos[name] = repo
	repo.Push(".github/dejaplan.yml", "first_aid: true\nrelease_notices: true\n")
	for _, s := range d.catalog.Signatures() {
		if s.Canonical.In(name) {
			repo.AddOld(s.Canonical.Number, time.Now().AddDate(-1, 0, 0), s.Title,
				fmt.Sprintf("This stands in for https://github.com/%s/issues/%d.", name, s.Canonical.Number))
		}
	}
	return repo
}

// describe shows the labels and the comment as the stand-in has them.
func describe(repo string, issue *standin.Issue, record explain.Record) string {
	state := issue.State()
	verdict := string(record.Verdict)
	if record.Signature != nil {
		verdict += " (" + *record.Signature + ")"
	}
	text := fmt.Sprintf("%s#%d: %s\n  verdict: %s\n  labels:  %s\n", repo, issue.Number, state.Title, verdict,
		cmp.Or(explain.Join(slices.Sorted(slices.Values(state.Labels))), "none"))
	var quoted []string
	for _, comment := range state.BotComments() {
		quoted = append(quoted, explain.Quote(comment.Body))
	}
	return text + cmp.Or(strings.Join(quoted, "\n"), "  no comment\n") + "\n"
}

// settle delivers webhooks until the bot has nothing left to do. On a busy machine that
// can take minutes, so it gives up only if the bot gets no further.
func (d *Demo) settle(ctx context.Context) error {
	for before, movedAt := 0, time.Now(); time.Since(movedAt) < time.Minute; time.Sleep(25 * time.Millisecond) {
		pending, err := d.store.Jobs().PendingJobs(ctx)
		if err != nil {
			return err
		}
		if sent, err := d.Hub.Flush(ctx, d.ServiceURL+"/webhook"); err != nil || pending == 0 && sent == 0 {
			return err
		}
		if pending != before {
			before, movedAt = pending, time.Now()
		}
	}
	return errors.New("the bot's jobs got no further for a minute")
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
