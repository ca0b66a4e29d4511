package locate

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// The largest archive that is read, in bytes. The unpacked size counts every
// file, since even those that are skipped take time to unpack.
const (
	MaxArchiveSize  = 256 << 20
	MaxUnpackedSize = 2 << 30
)

// Archive returns the source in a tar.gz stream as GitHub makes them, with
// everything in one top folder. It can be walked once, and writes nothing to disk.
// A cancelled context ends the walk at the next read, so a stream that can stall
// should be tied to the same context, as an HTTP response is.
func Archive(tarball io.Reader) Tree { return archive{tarball, MaxArchiveSize, MaxUnpackedSize} }

type archive struct {
	stream                 io.Reader
	maxPacked, maxUnpacked int64
}

func (a archive) Walk(ctx context.Context, want func(string) bool, visit func(string, int64, io.Reader) error) error {
	unpacked, err := gzip.NewReader(&meter{ctx: ctx, r: a.stream, limit: a.maxPacked, state: "compressed"})
	if err != nil {
		return fmt.Errorf("reading the archive: %w", err)
	}
	files := tar.NewReader(&meter{ctx: ctx, r: unpacked, limit: a.maxUnpacked, state: "unpacked"})
	for {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading the archive: %w", err)
		}
		if _, name, _ := strings.Cut(header.Name, "/"); header.Typeflag == tar.TypeReg && want(name) {
			// The name is part of a header that can be a megabyte long, and must not keep it alive.
			if err := visit(strings.Clone(name), header.Size, files); err != nil {
				return err
			}
		}
	}
}

// A meter is a reader that fails past a limit, or once its context is done.
type meter struct {
	ctx         context.Context
	r           io.Reader
	read, limit int64
	state       string
}

func (m *meter) Read(b []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(b)
	m.read += int64(n)
	if m.read > m.limit {
		return 0, fmt.Errorf("%w: more than %d MiB %s", ErrTooLarge, m.limit>>20, m.state)
	}
	return n, err
}
