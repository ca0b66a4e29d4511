package main

import (
	"context"

	"github.com/dejaplan/dejaplan/internal/store"
)

type (
	pauseCommand struct {
		databaseFlags `embed:""`
	}
	resumeCommand struct {
		databaseFlags `embed:""`
	}
)

func (cmd pauseCommand) Run(ctx context.Context, c console) error {
	return cmd.setPaused(ctx, c, true, `Writes are stopped. The bot goes on deciding; "bot resume" lets it write again.`)
}

func (cmd resumeCommand) Run(ctx context.Context, c console) error {
	return cmd.setPaused(ctx, c, false, `Writes are allowed. First writes that were held back wait in "bot preview".`)
}

func (f databaseFlags) setPaused(ctx context.Context, c console, paused bool, confirmation string) error {
	return f.withStore(ctx, func(db store.DB) error {
		if err := db.SetPaused(ctx, paused); err != nil {
			return err
		}
		return c.print(confirmation + "\n")
	})
}
