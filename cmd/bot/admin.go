package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/store"
)

type statusCommand struct {
	databaseFlags `embed:""`

	JSON bool `help:"Print JSON."`
}

func (cmd statusCommand) Run(ctx context.Context, c console) error {
	return cmd.withStore(ctx, func(db store.DB) error {
		status, err := admin.Load(ctx, db)
		if err != nil {
			return err
		}
		if cmd.JSON {
			return jsonLines(c.out).Encode(status)
		}
		return c.print(status.String())
	})
}

// chosenIssues are the arguments of preview and apply.
type chosenIssues struct {
	databaseFlags `embed:""`

	Repo    string `arg:"" help:"The repository, as OWNER/NAME."`
	Numbers []int  `arg:"" optional:"" help:"Issue numbers."`
}

func (cmd chosenIssues) with(ctx context.Context, do func(store.DB, admin.Selection) error) error {
	return cmd.withStore(ctx, func(db store.DB) error {
		repo, err := db.RepositoryNamed(ctx, cmd.Repo)
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("the App has not heard of %s; \"bot status\" lists the repositories that it has", cmd.Repo)
		} else if err != nil {
			return err
		}
		signatures, err := catalogsync.Published(ctx, db)
		if err != nil {
			return err
		}
		selection, err := admin.Select(ctx, db, signatures, repo, cmd.Numbers)
		if err != nil {
			return err
		}
		return do(db, selection)
	})
}

type previewCommand struct {
	chosenIssues `embed:""`
}

func (cmd previewCommand) Run(ctx context.Context, c console) error {
	return cmd.with(ctx, func(_ store.DB, s admin.Selection) error {
		return c.print(s.Preview())
	})
}

type applyCommand struct {
	chosenIssues `embed:""`

	All bool `help:"Apply to every issue that preview shows."`
}

// Validate is called by kong.
func (cmd applyCommand) Validate() error {
	if cmd.All == (len(cmd.Numbers) > 0) {
		return errors.New("give either issue numbers or --all")
	}
	return nil
}

func (cmd applyCommand) Run(ctx context.Context, c console) error {
	return cmd.with(ctx, func(db store.DB, s admin.Selection) error {
		if err := s.Apply(ctx, db, "bot apply"); err != nil {
			return err
		}
		_, err := fmt.Fprintf(c.out, "Issues queued: %d. The App writes to them at its usual pace.\n", len(s.Issues))
		return err
	})
}

type (
	pauseCommand struct {
		databaseFlags `embed:""`
	}
	resumeCommand struct {
		databaseFlags `embed:""`
	}
)

func (cmd pauseCommand) Run(ctx context.Context, c console) error {
	return cmd.setPaused(ctx, c, true, `Writes are stopped. Dejaplan goes on deciding; "bot resume" lets it write again.`)
}

func (cmd resumeCommand) Run(ctx context.Context, c console) error {
	return cmd.setPaused(ctx, c, false, `Writes are allowed. First comments and labels from the pause wait in "bot preview".`)
}

func (f databaseFlags) setPaused(ctx context.Context, c console, paused bool, confirmation string) error {
	return f.withStore(ctx, func(db store.DB) error {
		if err := db.SetPaused(ctx, paused); err != nil {
			return err
		}
		return c.print(confirmation + "\n")
	})
}
