// Package hubtest starts the GitHub stand-in for a test.
package hubtest

import (
	"cmp"
	"hash/crc32"
	"net"
	"os"
	"strconv"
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

// New returns a stand-in that lasts as long as the test. The test fails if a call to it, or
// an answer or a delivery of its own, departs from the [Contract].
func New(tb testing.TB) *fakehub.Hub {
	tb.Helper()
	hub, err := fakehub.Start(Listen(tb))
	if err != nil {
		tb.Fatal(err)
	}
	hub.SetTerse(terse(tb))
	if c := Contract(tb); c != nil {
		w := new(witness)
		hub.SetWitness(w)
		tb.Cleanup(func() { w.report(tb, c) })
	}
	tb.Cleanup(func() {
		if err := hub.Close(); err != nil {
			tb.Error(err)
		}
	})
	return hub
}

// terse picks half of the tests to get a stand-in that leaves out optional fields. It goes by
// the test's name, so that a failure repeats. The next TERSE_SEED picks the other half.
func terse(tb testing.TB) bool {
	tb.Helper()
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("TERSE_SEED"), "0"), 10, 32)
	if err != nil {
		tb.Fatal("TERSE_SEED:", err)
	}
	picked := (uint64(crc32.ChecksumIEEE([]byte(tb.Name())))+seed)%2 == 1
	if picked {
		tb.Logf("With TERSE_SEED=%d, this test's stand-in leaves out optional fields.", seed)
	}
	return picked
}
