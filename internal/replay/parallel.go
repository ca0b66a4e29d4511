package replay

import (
	"iter"
	"runtime"
)

// inParallel yields each input with the result of its work, in order. The work is
// done on every core, a little ahead of the caller.
func inParallel[In, Out any](inputs iter.Seq[In], work func(In) Out) iter.Seq2[In, Out] {
	type task struct {
		in   In
		out  Out
		done chan struct{}
	}
	return func(yield func(In, Out) bool) {
		const ahead = 256
		tasks := make(chan *task, ahead)
		defer close(tasks)
		for range runtime.GOMAXPROCS(0) {
			go func() {
				for t := range tasks {
					t.out = work(t.in)
					close(t.done)
				}
			}()
		}
		var started []*task
		finishUntil := func(left int) bool {
			for ; len(started) > left; started = started[1:] {
				<-started[0].done
				if !yield(started[0].in, started[0].out) {
					return false
				}
			}
			return true
		}
		for in := range inputs {
			t := &task{in: in, done: make(chan struct{})}
			tasks <- t
			started = append(started, t)
			if len(started) == ahead && !finishUntil(ahead/2) {
				return
			}
		}
		finishUntil(0)
	}
}
