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
}

const maxErrors = 10

func newError(public explain.Diagnostic, f report.Finding) Error {
	text := func(v value.Value) *string {
		if v.Kind == value.Absent {
			return nil
		}
		return new(v.String())
	}
	return Error{public, f.Address, f.FromTo, text(f.Was), text(f.Now)}
}
