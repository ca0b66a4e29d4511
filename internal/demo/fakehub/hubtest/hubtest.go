// Package hubtest starts the GitHub stand-in for a test.
package hubtest

import (
	"net"
	"testing"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
)

// Listen returns a listener on a free loopback port.
func Listen(tb testing.TB) net.Listener {
	tb.Helper()
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	return listener
}

// New returns a stand-in that lasts as long as the test.
func New(tb testing.TB) *fakehub.Hub {
	tb.Helper()
	hub, err := fakehub.Start(Listen(tb))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := hub.Close(); err != nil {
			tb.Error(err)
		}
	})
	return hub
}
