package bug

import (
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
)

// A Fix is a bug's fix, with the evidence for it.
type Fix struct {
	// In has the first fixed releases of each component. Only the catalog can name another than
	// the provider. It has none while the fix is merged and not released.
	In map[catalog.Component]release.Fixes
	// Unconfirmed is set if the catalog says that the fix is only likely.
	Unconfirmed bool

	Basis learn.Basis
	// Issue is the thread that tells of the fix, and Evidence the address at which to check it.
	Issue    int
	Evidence string

	// These are as in a [learn.Fix]. The catalog has no dates, so its fix takes the last three from the tracker.
	Older     release.Fixes
	Published map[string]time.Time
	SaidOn    int
	ShownAt   time.Time
}

// FromTracker reports whether there is a fix, and it is a command's or the tracker's.
func (f *Fix) FromTracker() bool { return f != nil && f.Basis != learn.Signature }

// First returns the first component with a fixed release, and those releases. There are none if
// there is no fix, or if it is not released.
func (f *Fix) First() (catalog.Component, release.Fixes) {
	for _, component := range catalog.Components() {
		if f != nil && len(f.In[component]) > 0 {
			return component, f.In[component]
		}
	}
	return catalog.Provider, nil
}

// rankFixes returns the fix in force, and any that it contradicts.
func (s Sources) rankFixes() (inForce, outranked *Fix) {
	tracked, listed := s.trackersFix(), s.catalogsFix()
	switch {
	case s.catalogSettlesFix():
		inForce, outranked = listed, tracked
	case s.Tracker.FixCommanded, tracked != nil:
		inForce, outranked = tracked, listed
	default:
		return listed, nil
	}
	_, winning := inForce.First()
	_, losing := outranked.First()
	if len(losing) == 0 || losing.String() == winning.String() {
		return inForce, nil
	}
	return inForce, outranked
}

// catalogSettlesFix reports whether the signature's fix is in force whatever the tracker shows. A
// draft's is not, since it is only a copy of what the tracker showed at the time.
func (s Sources) catalogSettlesFix() bool {
	return s.Signature != nil && len(s.Signature.FixedIn) > 0 && !s.Signature.Fallback && !s.Tracker.FixCommanded
}

func (s Sources) trackersFix() *Fix {
	f := s.Tracker.Fix
	if f == nil {
		return nil
	}
	return &Fix{
		In:    map[catalog.Component]release.Fixes{catalog.Provider: f.Versions},
		Basis: f.Basis, Issue: s.LearnedFrom, Evidence: f.Evidence,
		Older: f.Older, Published: f.Published, SaidOn: f.SaidOn, ShownAt: f.ShownAt,
	}
}

func (s Sources) catalogsFix() *Fix {
	signature := s.Signature
	if signature == nil || len(signature.FixedIn) == 0 {
		return nil
	}
	fix := &Fix{
		In: signature.FixedIn, Unconfirmed: signature.FixUnconfirmed,
		Basis: learn.Signature, Issue: signature.Canonical.Number, Evidence: signature.ThreadURL(s.Host),
	}
	if f := s.Tracker.Fix; f != nil {
		fix.Published, fix.SaidOn, fix.ShownAt = f.Published, f.SaidOn, f.ShownAt
	}
	return fix
}
