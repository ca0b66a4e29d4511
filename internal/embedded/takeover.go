package embedded

import (
	"context"
	"net"
	"strings"
	"time"
)

const pidFile = "data/postmaster.pid"

// takeOver starts the server, whatever an earlier one has left behind.
//
// The process id in postmaster.pid proves nothing. After a crash any process may have
// it, and in a copy of the folder it is the original's live server. But every process
// of a server is attached to shared memory that names its folder, and PostgreSQL will
// not start while there is one. So it is told to disregard the id, as pg_ctl does for
// its own parent's, and only its refusal shows that an earlier server still runs.
func (s *Server) takeOver(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		pid, port, err := s.earlierServer()
		if err != nil {
			return err
		}
		err = s.launch(ctx, "PG_GRANDPARENT_PID="+pid)
		if err == nil || !strings.Contains(err.Error(), "pre-existing shared memory block") {
			return err
		}
		// The lock is ours, so that server has outlived its owner. If it no longer
		// listens, its first process is gone or going, and the rest will follow.
		if listens(ctx, port) {
			_ = s.shutDown(ctx) // The next launch tells whether that worked.
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// earlierServer returns what postmaster.pid says, if there is one. It removes one
// that a power cut or a full disk has left empty, which PostgreSQL would refuse.
func (s *Server) earlierServer() (pid, port string, err error) {
	text, err := s.files.ReadFile(pidFile)
	if err != nil {
		return "", "", nil //nolint:nilerr // If it is there and cannot be read, the server will say so.
	}
	lines := strings.Split(string(text), "\n")
	if len(lines) < 4 {
		return "", "", s.files.Remove(pidFile)
	}
	return lines[0], lines[3], nil
}

func listens(ctx context.Context, port string) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort("127.0.0.1", port))
	return err == nil && conn.Close() == nil
}
