package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
)

// idle files one issue at a time, and lets the bot finish with each.
func idle(ctx context.Context) (rows []row, err error) {
	err = withRig(ctx, func(r rig) error {
		db, err := store.Open(ctx, r.database, 1)
		if err != nil {
			return err
		}
		defer db.Close()
		commented := make(chan time.Time, 1)
		r.hub.Intercept(func(w http.ResponseWriter, req *http.Request, api http.Handler) {
			api.ServeHTTP(w, req)
			if req.Method == http.MethodPost && strings.HasSuffix(req.URL.Path, "/comments") {
				commented <- time.Now()
			}
		})
		// file returns when the delivery was sent, and the calls that it led to.
		file := func(text string) (sent time.Time, calls int, err error) {
			r.hub.Calls()
			r.repo.Open("reporter", "It fails", text)
			sent = time.Now()
			err = r.settle(ctx, db)
			return sent, len(r.hub.Calls()), err
		}

		const warming, measured = 5, 200
		var waits []time.Duration
		var firstTriage, unrelated int
		for n := range warming + measured {
			sent, calls, err := file(body(seeded(n), rt.RoundedID))
			if err != nil || len(commented) == 0 {
				return fmt.Errorf("no comment came: %w", err)
			}
			wait := (<-commented).Sub(sent)
			_, others, err := file(issueBody(1))
			if err != nil {
				return err
			}
			if n >= warming {
				waits, firstTriage, unrelated = append(waits, wait), max(firstTriage, calls), max(unrelated, others)
			}
		}
		p99 := quantile(waits, 0.99)
		rows = []row{
			{"Delivery to comment, p99", milliseconds(p99), "median " + milliseconds(quantile(waits, 0.5)), "", "under 250 ms", p99 < 250*time.Millisecond},
			{"Calls for a first triage", fmt.Sprint(firstTriage), "", "", "4 or fewer", firstTriage <= 4},
			{"Calls for an unrelated issue", fmt.Sprint(unrelated), "", "", "none", unrelated == 0},
		}
		return nil
	})
	return rows, err
}

// settle delivers webhooks until the bot has nothing left to do.
func (r rig) settle(ctx context.Context, db *store.Store) error {
	return await(ctx, func() (bool, error) {
		pending, err := db.Jobs().PendingJobs(ctx)
		if err != nil {
			return false, err
		}
		sent, err := r.hub.Flush(ctx, "http://"+r.bot.address+"/webhook")
		return pending+sent == 0, err
	})
}
