package learn

import "slices"

// ReleaseNews is how a repository's list of releases has changed.
type ReleaseNews struct {
	Added []Release
	// First is set for the first listing. Rewritten is set if a known release has been edited or deleted.
	First, Rewritten bool
}

// IsEmpty reports whether nothing has changed.
func (n ReleaseNews) IsEmpty() bool { return len(n.Added) == 0 && !n.First && !n.Rewritten }

// Concerns reports whether the news may change what is known from a thread. A new release only
// matters to a bug that has no released fix, that awaits a release which someone named, or that its
// notes may name. Any other change is rare, and concerns every bug.
func (n ReleaseNews) Concerns(t Thread, k Known) bool {
	if n.Rewritten || n.First && !t.ClosedAt.IsZero() {
		return true
	}
	released := k.Fix != nil && len(k.Fix.Versions) > 0
	awaitsRelease := !released && !t.Dismissed || !k.UnlistedSince.IsZero() || released && len(k.Fix.Older) > 0
	return slices.ContainsFunc(n.Added, func(r Release) bool {
		names := func(number int) bool { return slices.Contains(r.Named, number) }
		reverts := len(r.Reverted)+len(r.RevertedCommits) > 0
		isFix := released && k.Fix.Versions.Has(r.Version)
		return awaitsRelease || reverts || isFix || names(t.Number) || slices.ContainsFunc(t.Closer.Pulls, names)
	})
}
