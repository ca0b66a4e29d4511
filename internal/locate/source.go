package locate

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// A Tree is a provider's repository at one version.
type Tree interface {
	// Walk calls visit for each regular file whose path want accepts, and stops
	// at the first error. Paths start at the top of the repository. The content
	// is nil if the source lists the file and does not have it.
	Walk(ctx context.Context, want func(path string) bool, visit func(path string, size int64, content io.Reader) error) error
}

// These limits bound the memory of one search. The Google provider has 60 MB
// of Go in 2,400 files.
const (
	maxFileSize = 4 << 20 // Larger files are generated API clients, and are skipped.
	maxGoSize   = 192 << 20
	maxGoFiles  = 50_000
	maxPath     = 512
)

// load reads the provider's own Go files into memory, and parses none of them.
func load(ctx context.Context, src Tree) (*program, error) {
	p := &program{folders: map[string]*folder{}, stopped: func() bool { return ctx.Err() != nil }}
	var count, total int64
	err := src.Walk(ctx, isOwnCode, func(name string, size int64, content io.Reader) error {
		count++
		if count > maxGoFiles {
			return fmt.Errorf("%w: it has more than %d Go files", ErrTooLarge, maxGoFiles)
		}
		if content == nil || size > maxFileSize {
			p.skipped = append(p.skipped, name+" (too large, or not in the clone)")
			return nil
		}
		total += size
		if total > maxGoSize {
			return fmt.Errorf("%w: it has more than %d MiB of Go", ErrTooLarge, maxGoSize>>20)
		}
		var text strings.Builder
		text.Grow(int(size))
		if _, err := io.CopyN(&text, content, size); err != nil {
			return fmt.Errorf("reading %s: %w", name, err)
		}
		p.add(name, text.String())
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !p.mentions(`"github.com/hashicorp/terraform-plugin-`) && !p.mentions(`"github.com/hashicorp/terraform/helper/schema"`) {
		return nil, ErrNotProvider
	}
	return p, nil
}

// isOwnCode leaves out tests, and copies of other people's code.
func isOwnCode(name string) bool {
	return path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") && len(name) <= maxPath &&
		!slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(dir string) bool {
			return dir == "vendor" || dir == "third_party" || dir == "testdata" || dir == ".."
		})
}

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
