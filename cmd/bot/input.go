package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/dejaplan/dejaplan/internal/filefmt"
)

// withText runs read on the text of a file, or of standard input for "-". If there
// are more bytes than the limit, that is the error.
func withText(name string, c console, limit int64, read func(io.Reader) error) error {
	in := c.in
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	if file, ok := in.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > limit {
			return tooLarge(name, limit)
		}
	}

	limited := &io.LimitedReader{R: in, N: limit + 1}
	buffered := bufio.NewReader(limited)
	if magic, _ := buffered.Peek(4); bytes.HasPrefix(magic, []byte("\x1f\x8b")) || string(magic) == "PK\x03\x04" { // Any error comes again.
		return errors.New(inputName(name) + " is compressed; unpack it first")
	}
	if err := read(filefmt.NewTextReader(buffered)); err != nil || limited.N > 0 {
		return err
	}
	return tooLarge(name, limit)
}

func inputName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}

func tooLarge(name string, limit int64) error {
	return fmt.Errorf("%s is larger than the limit of %s", inputName(name), humanize.IBytes(uint64(max(limit, 0))))
}

const maxLogSize = 256 << 20

// readLog returns an issue's body or a log.
func readLog(name string, c console) (string, error) {
	text, err := readText(name, c, maxLogSize)
	if len(text) > maxLogSize/8 {
		// Each stage of parsing leaves a copy behind. By default, the heap would have to
		// double before any of them was freed.
		debug.SetGCPercent(10)
		runtime.GC()
	}
	return text, err
}

// readText returns the text of a file, or of standard input for "-".
//
// Until the end is in sight, it keeps the text in pieces. One buffer would be copied each
// time it grew, and so take several times the limit before an endless pipe was refused.
func readText(name string, c console, limit int64) (string, error) {
	var pieces []string
	err := withText(name, c, limit, func(r io.Reader) error {
		buffer := make([]byte, 64<<10)
		// The text is counted too, since it is longer than its file where that is not UTF-8.
		for size := int64(0); size <= limit; {
			n, err := io.ReadFull(r, buffer)
			size += int64(n)
			pieces = append(pieces, string(buffer[:n]))
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
		return tooLarge(name, limit)
	})
	if err != nil {
		return "", err
	}
	return strings.Join(pieces, ""), nil
}

func checkFolder(dir string) error {
	info, err := os.Stat(dir)
	if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	return err
}

// jsonLines returns an encoder that leaves a comment's HTML readable.
func jsonLines(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
