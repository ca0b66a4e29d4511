package explain

import (
	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
)

// A Fix is the public form of a bug's fix.
type Fix struct {
	// Version is nil while the fix is merged and not released. Of several, it is the one for this reporter.
	Version  *string     `json:"version"`
	Issue    int         `json:"issue"`
	Evidence string      `json:"evidence"`
	Basis    learn.Basis `json:"basis"`
	// Only the catalog's fix can have these. Tool is set if the version is Terraform's or OpenTofu's.
	Tool        catalog.Component `json:"tool,omitempty"`
	Unconfirmed bool              `json:"unconfirmed,omitempty"`
}

// NewFix returns the public form of a fix, or nil.
func NewFix(f *bug.Fix) *Fix {
	if f == nil {
		return nil
	}
	component, versions := f.First()
	return newFix(f, classify.Fix{Component: component, Versions: versions})
}

// fixFor returns the fix of a report's bug, with the version that its reporter is told.
func fixFor(d *classify.Decision) *Fix {
	if lacking, ok := d.FixWith(classify.Lacks); ok {
		return newFix(d.Bug.Fix, lacking)
	}
	if len(d.Fixes) > 0 {
		return newFix(d.Bug.Fix, d.Fixes[0])
	}
	return NewFix(d.Bug.Fix)
}

func newFix(f *bug.Fix, in classify.Fix) *Fix {
	fix := &Fix{Issue: f.Issue, Evidence: f.Evidence, Basis: f.Basis, Unconfirmed: f.Unconfirmed}
	if len(in.Versions) > 0 {
		fix.Version = new(in.Versions[0].String())
	}
	if in.Component != catalog.Provider {
		fix.Tool = in.Component
	}
	return fix
}
