package replay

import (
	"iter"
	"runtime"
)

// inParallel yields work(i) for each i below n, in order. The work is done on every
// core, a little ahead of the caller.
func inParallel[T any](n int, work func(i int) T) iter.Seq2[int, T] {
	const batchSize = 64
	return func(yield func(int, T) bool) {
		var ahead []chan []T
		for next, done := 0, 0; done < n; ahead = ahead[1:] {
			for ; next < n && len(ahead) < 2*runtime.GOMAXPROCS(0); next += batchSize {
				batch := make(chan []T, 1)
				ahead = append(ahead, batch)
				go func(first int) {
					results := make([]T, min(batchSize, n-first))
					for i := range results {
						results[i] = work(first + i)
					}
					batch <- results
				}(next)
			}
			for _, result := range <-ahead[0] {
				if !yield(done, result) {
					return
				}
				done++
			}
		}
	}
}
