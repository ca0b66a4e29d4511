package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/filefmt"
)

// maxSize is the most instructions that one signature's patterns may compile to. It has
// room for a repeat such as {1,255}, and keeps the slowest signature to about a second
// on the longest value that an issue can hold.
const maxSize = 1000

// screen reads each file that is not in force yet, and refuses any that would be too slow
// to run. Those in force are let be, or one from before the limit would block every change.
func screen(ctx context.Context, inForce *catalog.Catalog, files []catalog.File) error {
	var problems filefmt.Problems
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if s := inForce.Signature(file.ID()); s != nil && s.File.Source == file.Source {
			continue
		}
		alone, err := catalog.New([]catalog.File{file})
		if found, malformed := errors.AsType[filefmt.Problems](err); malformed {
			problems = append(problems, found...)
		} else {
			problems = append(problems, tooLarge(alone.Signature(file.ID()))...)
		}
	}
	if len(problems) > 0 {
		return problems
	}
	return nil
}

// tooLarge marks the entry that takes a signature over the limit, if one does.
func tooLarge(s *catalog.Signature) filefmt.Problems {
	size := 0
	for _, p := range slices.Concat(s.Match, s.Exclude) {
		size += p.Size()
		if size > maxSize {
			return filefmt.Problems{{Path: s.File.Path, Line: p.Line, Message: fmt.Sprintf(
				"this signature's patterns are too large: up to here they compile to %d instructions, and the limit is %d; write + or * in place of a count such as {0,1000}, or shorten them",
				size, maxSize)}}
		}
	}
	return nil
}
