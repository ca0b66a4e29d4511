package embedded

import (
	"errors"
	"os"
	"regexp"
	"sync"
)

// A serverLog takes the server's output. It keeps the end of that in memory as well,
// because a full disk has no room for the line that says so.
type serverLog struct {
	file *os.File

	mu   sync.Mutex
	tail []byte
}

const tailSize = 4 << 10

// Write never fails, since the server would then lose its output for good.
func (l *serverLog) Write(p []byte) (int, error) {
	_, _ = l.file.Write(p)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tail = append(l.tail[max(len(l.tail)-tailSize, 0):], p...)
	return len(p), nil
}

// String returns the end of the output.
func (l *serverLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.tail)
}

// The cluster is made with the locale C, so its messages are in English.
var panicLine = regexp.MustCompile(`PANIC: .*`)

// crash returns what the server said as it crashed, if it has just done so.
func (l *serverLog) crash() error {
	if line := panicLine.FindString(l.String()); line != "" {
		return errors.New(line)
	}
	return nil
}
