// Package locate takes a maintainer from an error to the lines of the provider
// that most likely need the fix.
//
// It only parses the source, so nothing in a repository is ever built or run.
// A crash has its lines in its trace: crash.go checks them, and later.go looks for their fix in the history.
// For any other error it goes by names, since it has no type checker, in four steps:
//
//   - resource.go finds where the error's resource type is registered;
//   - schema.go follows the attribute's path down that resource's schema;
//   - apply.go, plan.go and framework.go search the code that the resource refers to;
//   - rank.go puts first what the error and the schema point at.
//
// Since only code that the resource refers to is searched, an attribute of the
// same name in a data source or another resource is not mistaken for it.
package locate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/explain/diagnosis"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Result says where to look. It holds names from the provider's source, and
// none of the reporter's names or values.
type Result struct {
	// Provider is the short name under which the report gives its versions.
	Provider string `json:"provider"`
	Resource string `json:"resource"`
	// Places are best first, and there is at least one.
	Places []Place `json:"places"`
	// Diagnosis is nil if the source adds nothing to the rule of thumb.
	Diagnosis *diagnosis.Diagnosis `json:"diagnosis"`
	// Notes say what could not be read or found.
	Notes []string `json:"notes"`
}

// A Place is a line that may need the fix.
type Place struct {
	// File is the path from the top of the repository.
	File string `json:"file"`
	Line int    `json:"line"`
	Why  string `json:"why"`
	// Generated is set if the fix belongs in a generator. Why says so too.
	Generated bool `json:"generated"`
}

// in returns the place, marked as generated if the comments at the top of its file say so.
func (p Place) in(header string) Place {
	if generatedMark.MatchString(header) {
		p.Generated = true
		p.Why += " This file is generated, so the fix belongs in its generator."
	}
	return p
}

// An InputError says that this report and this source have no answer, so that
// trying again is of no use. Its message is fit to show to a maintainer.
type InputError string

func (e InputError) Error() string { return string(e) }

// The input errors. They may be wrapped with particulars.
const (
	ErrNoResource   InputError = "the text has no error that names a resource, and no crash in the provider's own code"
	ErrPartialClone InputError = "the clone lacks files that the search needs; make it without --filter or, in a workflow, without sparse-checkout"
	ErrNotProvider  InputError = "the source is not a Terraform provider: no Go file imports the plugin framework or the SDK"
	ErrNotFound     InputError = "the resource was not found; it may be another provider's or another version's, or its name may be computed"
	ErrNoFrame      InputError = "the function that crashed was not found; it may be another provider's or another version's"
	ErrTooLarge     InputError = "the source is too large"
	ErrNoGit        InputError = "git is not installed, or is not on the PATH"
	ErrNoClone      InputError = "not a git checkout or clone"
	ErrNoRef        InputError = "no such ref"
	ErrTooOld       InputError = "the file has changed too often since then; run \"bot locate\" in a checkout"
	ErrNoHistory    InputError = "the history between the two versions is missing"
)

const (
	maxPlaces = 6
	// A log can hold hundreds of errors, and each one that is looked up is a search.
	maxResources, maxAttributes = 5, 5
)

// Find returns the places for the first resource in r that src defines. It
// walks src at most once.
func Find(ctx context.Context, src Tree, r report.Report) (Result, error) {
	groups := byResource(r)
	if len(groups) == 0 {
		return Result{}, ErrNoResource
	}
	p, err := load(ctx, src)
	if err != nil {
		return Result{}, err
	}
	for _, findings := range groups {
		if res, ok := p.resource(findings[0]); ok {
			found := res.examine(findings)
			return found, ctx.Err() // If the search was cut short, its answer means nothing.
		}
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
	}
	particulars := append([]string{groups[0][0].ResourceType}, p.notes()...)
	return Result{}, fmt.Errorf("%w: %s", ErrNotFound, strings.Join(particulars, "\n"))
}

// providerOf returns the provider whose version counts for an error. Reporters redact the provider's
// address more often than they do the resource type.
func providerOf(f report.Finding) string {
	if family := report.Family(f.ResourceType); family != report.Family(f.Provider) && f.Versions.Providers[f.Provider].Version == "" {
		return family
	}
	return f.ProviderName()
}

// byResource groups the errors by resource type, in order of appearance.
func byResource(r report.Report) [][]report.Finding {
	var groups [][]report.Finding
	for _, f := range r.Findings {
		i := slices.IndexFunc(groups, func(g []report.Finding) bool {
			return g[0].ResourceType == f.ResourceType && g[0].IsOnDataSource() == f.IsOnDataSource()
		})
		switch {
		case f.ResourceType == "" || f.FollowOn || f.Crash != nil:
		case i < 0 && len(groups) < maxResources:
			groups = append(groups, []report.Finding{f})
		case i >= 0 && len(groups[i]) < maxAttributes:
			groups[i] = append(groups[i], f)
		}
	}
	return groups
}
