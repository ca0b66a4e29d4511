package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"
)

// A healthCommand is for an image that has no other HTTP client.
type healthCommand struct {
	listenFlag `embed:""`
}

func (cmd healthCommand) Run(ctx context.Context) error {
	host, port, err := net.SplitHostPort(cmd.ListenAddr)
	if err != nil {
		return usageError{fmt.Errorf("LISTEN_ADDR: %w", err)}
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return err
	}
	resp, err := (&http.Client{Timeout: 3 * time.Second}).Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", req.URL, resp.Status)
	}
	return nil
}
