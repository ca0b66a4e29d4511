package main

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// An endless pipe gives one byte for ever.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

// Memory is counted for the whole process, so this test runs alone.
func TestEndlessPipeTakesNoMoreThanTheLimit(t *testing.T) {
	const limit = 8 << 20
	for _, pipe := range []endless{'\n', 0xFF} { // The second is no UTF-8, and triples when it is replaced.
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readText("-", console{in: pipe}, limit)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > limit*3/2 || !strings.Contains(fmt.Sprint(err), "larger than the limit of 8.0 MiB") {
			t.Errorf("%#x: took %d MiB, and gave %v", pipe, taken>>20, err)
		}
	}
}

func TestTextAtTheLimitIsReadWhole(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("é│0123456789\n", 20_000)
	if got, err := readText("-", console{in: strings.NewReader(text)}, int64(len(text))); got != text || err != nil {
		t.Errorf("got %d of %d bytes, and %v", len(got), len(text), err)
	}
}
