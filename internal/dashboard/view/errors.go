package view

import (
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// An Error is a finding with the reporter's own names and values.
type Error struct {
	explain.Diagnostic

	Address string  `json:"address"`
	Change  string  `json:"change"`
	Was     *string `json:"was"`
	Now     *string `json:"now"`
	// Panic is a crash's message, and Trace the start of its frames.
	Panic string         `json:"-"`
	Trace []report.Frame `json:"-"`
	// GoType is that of a conversion error.
	GoType string `json:"-"`
}

const maxErrors, maxFrames = 10, 8

func newError(public explain.Diagnostic, f report.Finding) Error {
	text := func(v value.Value) *string {
		if v.Kind == value.Absent {
			return nil
		}
		return new(v.String())
	}
	e := Error{Diagnostic: public, Address: f.Address, Change: f.FromTo, Was: text(f.Was), Now: text(f.Now), GoType: f.GoType}
	if f.Crash != nil {
		e.Panic = f.Crash.Message
		e.Trace = f.Crash.WorthShowing(f.Crash.Frames)
		e.Trace = e.Trace[:min(len(e.Trace), maxFrames)]
	}
	return e
}
