package classify

import (
	"cmp"
	"slices"

	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/report"
)

// This file makes a report part of its bug. It can come to that by a signature, by a link or by
// being the first report, and each way ends in [Decision.join].

// join makes the report part of the bug that some issue stands for, and judges its version. What the
// tracker shows is taken from a thread: that issue, or a later report of the bug's return.
func (d *Decision) join(original int, thread *Candidate) {
	signature := cmp.Or(d.Signature(), d.Bug.Signature, d.signatureOf(thread))
	provider, _ := d.blamed(signature)
	known := thread.Known
	if provider == "" && !d.IsMainThread {
		known = known.WithoutFix() // There is no telling whose version to compare it with.
	}
	d.Bug = bug.Of(bug.Sources{
		Host: d.Issue.Host, Repo: d.Issue.Repo, Provider: provider,
		Original: original, Signature: signature, Tracker: known, LearnedFrom: thread.Number,
	})
	if provider != "" && (d.Bug.Signature != nil || d.Bug.Fix != nil) {
		d.judgeVersion()
	}
	if d.Bug.Doubt != "" {
		d.note(AboutFix, "no fix is stated, because of the doubt at %s", d.Bug.Doubt)
	}
}

// joinSignature makes a report that has just matched part of the signature's bug, before the tracker is known.
func (d *Decision) joinSignature() { d.join(d.Issue.Number, &Candidate{}) }

// signatureOf returns the signature of the bug that an issue stands for, or nil. A main thread
// need not match its own signature, and many show no error at all.
func (d *Decision) signatureOf(c *Candidate) *catalog.Signature {
	if signatures := d.catalog.WithMainThread(d.Issue.Repo, c.Number); len(signatures) == 1 {
		return signatures[0]
	}
	return d.catalog.Signature(c.Profile.Signature)
}

// joinFirstReport makes a report part of the bug of the first report that has its signature, where
// there is no main thread in this repository to stand for that.
func (d *Decision) joinFirstReport(links []Link, others map[int]*Candidate) {
	same := slices.DeleteFunc(slices.Clone(links), func(l Link) bool { return !l.sameSignature })
	if len(same) == 0 || d.Bug.Original != d.Issue.Number || d.IsMainThread || d.Issue.Correction.DuplicateOf != 0 {
		return
	}
	first := others[slices.MinFunc(same, byAge).earlier.Bug]
	if first != nil && first.canBeOriginal() && first.Number != d.Issue.Number {
		d.join(first.Number, first)
	}
}

// joinOriginal makes a report with a link part of the bug that its original belongs to. If the link is
// the bot's own guess, that bug's fix may then make the report a regression, and no duplicate.
func (d *Decision) joinOriginal(links []Link, others map[int]*Candidate) {
	original := cmp.Or(others[d.DuplicateOf.Number], &Candidate{Thread: *d.DuplicateOf})
	if root := others[original.Bug]; root != nil && root.canBeOriginal() && root.Number != d.Issue.Number {
		original = root
	}
	d.join(original.Number, original)

	guessed := d.Match == nil && d.Issue.Correction.DuplicateOf == 0 && d.Issue.Confirmed == 0
	if !guessed || d.Bug.Fix == nil {
		return
	}
	d.DuplicateOf = nil
	original = cmp.Or(d.takeLaterFixes(links), original)
	if d.Verdict == Regression {
		d.linkToFirstRegression(links)
	} else {
		d.linkTo(original.Thread, original.Number)
	}
}

// takeLaterFixes deals with a regression that has been fixed in its turn, and so on. It
// returns the last such report whose fix it took, or nil.
func (d *Decision) takeLaterFixes(links []Link) (last *Candidate) {
	for _, e := range d.regressions(links) {
		if d.Verdict == Regression && d.Bug.Fix.FromTracker() && e.Known.Fix != nil {
			last = e
			d.join(d.Bug.Original, e)
		}
	}
	return last
}

// FirstError returns the first finding that does not merely follow from another.
func (d *Decision) FirstError() (report.Finding, bool) {
	list := d.Report.Findings
	if len(list) == 0 {
		return report.Finding{}, false
	}
	cause := slices.IndexFunc(list, func(f report.Finding) bool { return !f.FollowOn })
	return list[max(cause, 0)], true
}

// Blamed returns the provider at fault, and the versions on which its error was seen. There is
// no provider for an issue that shows no error, unless it matches or a maintainer has linked it.
func (d *Decision) Blamed() (provider string, versions report.Versions) {
	return d.blamed(d.Bug.Signature)
}

func (d *Decision) blamed(s *catalog.Signature) (provider string, versions report.Versions) {
	first, shown := d.FirstError()
	linked := d.Issue.Correction.DuplicateOf != 0
	switch {
	case d.Match != nil:
		return d.Match.Provider, d.Match.Versions
	case s != nil && (shown || linked):
		return d.blamedBy(s)
	case linked && first.ProviderName() == "":
		return report.ProviderOf(d.Issue.Repo), d.Report.Versions
	}
	return first.ProviderName(), first.Versions
}

// blamedBy is Blamed for a report that belongs to a signature's bug without fitting its patterns.
func (d *Decision) blamedBy(s *catalog.Signature) (provider string, versions report.Versions) {
	for _, f := range d.Report.Findings {
		if slices.Contains(s.Providers, f.Provider) {
			return f.Provider, f.Versions
		}
	}
	return providerOf(s, "", d.Report.Versions), d.Report.Versions
}

// ReleasesApply reports whether the repository's releases are those of the provider at fault.
func (d *Decision) ReleasesApply() bool {
	provider, _ := d.Blamed()
	return bug.ReleasesApply(d.Issue.Repo, provider)
}
