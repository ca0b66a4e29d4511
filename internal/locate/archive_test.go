package locate

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// tarball packs files as GitHub does.
func tarball(tb testing.TB, all files) []byte {
	tb.Helper()
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	w := tar.NewWriter(zip)
	err := errors.Join(
		w.WriteHeader(&tar.Header{Typeflag: tar.TypeXGlobalHeader, PAXRecords: map[string]string{"comment": "0123abc"}}),
		w.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: "acme-0123abc/link.go", Linkname: "main.go"}))
	for _, f := range all {
		err = errors.Join(err, w.WriteHeader(&tar.Header{Name: "acme-0123abc/" + f.Name, Size: int64(len(f.Data))}))
		_, failed := w.Write(f.Data)
		err = errors.Join(err, failed)
	}
	if err := errors.Join(err, w.Close(), zip.Close()); err != nil {
		tb.Fatal(err)
	}
	return packed.Bytes()
}

func TestArchive(t *testing.T) {
	t.Parallel()
	text := rt.Result("acme_server", ".note"+erased)
	if got, want := find(t, Archive(bytes.NewReader(tarball(t, acme(t)))), text), find(t, acme(t), text); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}

	packed := tarball(t, append(acme(t), txtar.File{Name: "client.go", Data: make([]byte, maxFileSize+1)}))
	if notes := find(t, Archive(bytes.NewReader(packed)), text).Notes; !strings.Contains(notes[0], "client.go (too large") {
		t.Errorf("notes: %q", notes)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(cancelled, Archive(bytes.NewReader(packed)), parse(text)); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	for name, c := range map[string]struct {
		src  Tree
		want error
	}{
		"compressed": {archive{bytes.NewReader(packed), 1 << 10, MaxUnpackedSize}, ErrTooLarge},
		"unpacked":   {archive{bytes.NewReader(packed), MaxArchiveSize, 1 << 20}, ErrTooLarge},
		"cut off":    {Archive(bytes.NewReader(packed[:len(packed)/2])), io.ErrUnexpectedEOF},
	} {
		_, err := Find(t.Context(), c.src, parse(text))
		if _, isInput := errors.AsType[InputError](err); !errors.Is(err, c.want) || isInput != (name != "cut off") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// BenchmarkLargeProvider searches 60 MB of Go in 2,400 files, which is the size
// of the Google provider. They are all in one package, which is the worst case.
func BenchmarkLargeProvider(b *testing.B) {
	src := acme(b)
	for i := range 2400 {
		var schema, read strings.Builder
		for j := range 150 {
			fmt.Fprintf(&schema, "\t\t\"field_%d\": {Type: schema.TypeString, Optional: true, Description: \"One of the many settings that this resource has, at length.\"},\n", j)
			fmt.Fprintf(&read, "\td.Set(\"field_%d\", answer[%[1]d])\n", j)
		}
		src = append(src, txtar.File{Name: fmt.Sprintf("big/thing%d.go", i), Data: fmt.Appendf(nil, `package big

func init() { register("acme_thing%d", thing%[1]d()) }

func thing%[1]d() *schema.Resource {
	return &schema.Resource{Create: read%[1]d, Read: read%[1]d, Schema: map[string]*schema.Schema{
%s	}}
}

func read%[1]d(d *schema.ResourceData) {
%[3]s}
`, i, &schema, &read)})
	}
	packed := tarball(b, src)
	b.ReportAllocs()
	for b.Loop() {
		found := find(b, Archive(bytes.NewReader(packed)), rt.Result("acme_thing1234", ".field_99"+erased))
		if found.Places[0].File != "big/thing1234.go" {
			b.Fatal(found)
		}
	}
}

// densest returns a program of so many files of a megabyte, each with as large a syntax tree as that allows.
func densest(files int) *program {
	p := &program{folders: map[string]*folder{}}
	for n := range files {
		p.add(fmt.Sprintf("p/%d.go", n), "package p\nfunc f() {"+strings.Repeat("a;", 1<<19)+"}")
	}
	return p
}

func TestDenseFilesCountForMoreThanTheirLength(t *testing.T) {
	t.Parallel()
	p := densest(6)
	for _, f := range p.files {
		f.parse()
	}
	if len(p.skipped) != 3 {
		t.Errorf("it skipped %q", p.skipped)
	}
}

// BenchmarkLargestSource gives the memory that a search holds at worst. "bot serve" must have room for it.
func BenchmarkLargestSource(b *testing.B) {
	for b.Loop() {
		p := densest(maxGoSize>>20 - 1)
		for _, f := range p.files {
			f.parse()
		}
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		b.ReportMetric(float64(stats.HeapAlloc>>20), "MiB")
		runtime.KeepAlive(p)
	}
}
