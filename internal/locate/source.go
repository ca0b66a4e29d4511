package locate

import (
	"context"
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
