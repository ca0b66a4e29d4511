package main

import (
	"context"

	"github.com/dejaplan/dejaplan/internal/admin"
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
