package embedded

import (
	"runtime"
	"sync"
	"testing"
	"time"
)

// Go ends a thread whose goroutine returns while locked to it, and Linux then signals the
// commands that were started from that thread. Few commands are hit, so this runs many.
func TestCommandOutlastsThreadsThatEnd(t *testing.T) {
	t.Parallel()
	s := &Server{bin: "/bin", owner: &owner{}}
	var commands sync.WaitGroup
	for range 200 {
		commands.Go(func() {
			if err := s.run(t.Context(), "sleep", "0.5"); err != nil {
				t.Error(err)
			}
		})
	}
	go func() {
		for t.Context().Err() == nil {
			go runtime.LockOSThread()
			time.Sleep(time.Millisecond)
		}
	}()
	commands.Wait()
}
