package classify

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
)

// A Link is an earlier report, with the evidence that it has the same bug.
type Link struct {
	Number int
	// Features are empty if the two errors were compared by fingerprint, which gives a resemblance instead.
	Features    Features
	resemblance resemblance
	// Evidence is filled in for the links in [Decision.Related].
	Evidence []Evidence

	// original is the earlier report's original, or else that report itself.
	earlier, original *Candidate
	logOdds           float64
	// sameSignature settles it, without the model.
	sameSignature bool
	// ours and theirs are the most alike errors of this report and of the earlier one. They
	// are nil if only a signature relates the two.
	ours, theirs *Symptom
	// words are those of this report that the earlier one has too.
	words uint64
	// likely is set if the model alone would call it a duplicate.
	likely bool
	// partial is set if this report also has an error on a resource that the earlier one does
	// not explain.
	partial bool
	// keys is above zero if the errors hide a value, and both reporters name one key in it.
	keys int
}

// added reports whether the error that is alike was added to an issue that had another.
func (l Link) added() bool {
	return l.theirs != nil && l.theirs.AddedAt.After(l.earlier.Profile.AddedAt)
}

// How many earlier reports a decision lists at most.
const (
	maxRelated = 5
	maxSimilar = 3
)

// NeedsCandidates reports whether other issues can make a difference to the decision.
func (d *Decision) NeedsCandidates() bool {
	return d.HasBug() || len(d.Profile().Symptoms) > 0
}

// Link completes a decision. The others are the candidates that an index gives
// for the issue's keys, the issues in Wanted, and the originals of
// both, as far as they are known.
//
// The model only says how likely two reports are to have the same bug. The rules about
// what may be linked are here, and no weight can overrule them.
func (d *Decision) Link(others []Candidate) { d.link(fitted(), others) }

// link also returns every earlier report that is related at all.
func (d *Decision) link(m *Model, others []Candidate) []Link {
	if !d.NeedsCandidates() {
		return nil
	}
	d.others = others
	byNumber := make(map[int]*Candidate, len(others))
	for i := range others {
		byNumber[others[i].Number] = &others[i]
	}
	if n := d.MainThreadNumber(); n != 0 {
		main := cmp.Or(byNumber[n], &Candidate{Thread: Thread{Number: n}})
		d.MainThread = new(main.Thread)
		if !main.Gone && !d.IsMainThread {
			d.join(n, main)
		}
	}
	links := d.rank(m, others, byNumber)
	d.links = links
	d.joinFirstReport(links, byNumber)
	if d.Verdict == Regression {
		d.takeLaterFixes(links)
	}
	// Only a maintainer's link leads from an earlier issue to a later one. If the bot then guessed an
	// original for the later one, the two could each follow the other for ever.
	madeOriginal := d.Issue.Number != 0 && slices.ContainsFunc(links, func(l Link) bool { return l.earlier.DuplicateOf == d.Issue.Number })
	switch {
	case d.IsMainThread:
		d.because("this issue is the bug's main thread")
	case d.Issue.Correction.DuplicateOf != 0:
		d.linkAsCommanded(d.Issue.Correction.DuplicateOf, byNumber)
	case d.Verdict == None, d.Issue.Correction.Wrong && d.Match == nil:
	case (d.Verdict == New || d.Verdict == Regression) && madeOriginal:
		d.because("a maintainer has made it the original of an earlier issue")
	case d.Verdict == New && byNumber[d.Issue.Confirmed] != nil && byNumber[d.Issue.Confirmed].DuplicateOf != d.Issue.Number:
		d.linkAsCommanded(d.Issue.Confirmed, byNumber)
	case d.Verdict == New:
		d.linkToBest(m, links)
	case d.Verdict == Regression && d.Unexplained:
	case d.Verdict == Regression:
		d.linkToFirstRegression(links)
	default:
		// A signature must not take away the link that the report has without it.
		d.linkToMainThread()
		if d.DuplicateOf == nil && !madeOriginal {
			d.linkToBest(m, links)
		}
	}
	if d.DuplicateOf != nil && d.Bug.Original == d.Issue.Number {
		d.joinOriginal(links, byNumber)
	}
	d.listOthers(m, links)
	return links
}

// rank weighs the earlier reports, and returns those that are related, best first.
func (d *Decision) rank(m *Model, others []Candidate, byNumber map[int]*Candidate) []Link {
	links := make([]Link, 0, len(others))
	for i := range others {
		if e := &others[i]; e.Profile.IsReport() && !e.Gone && d.follows(e.Number, e.reportedAt()) {
			links = append(links, Link{Number: e.Number, earlier: e, original: cmp.Or(byNumber[e.DuplicateOf], e)})
		}
	}
	c := comparison{model: m, profile: d.Profile(), at: d.ReportedAt(), references: d.Report.References}
	c.survey(links)
	for i := range links {
		l := &links[i]
		c.weigh(l)
		l.keys = c.keysInCommon(l)
		l.likely = probability(l.logOdds) >= m.Duplicate
		l.sameSignature = c.profile.Signature != "" && c.profile.Signature == l.earlier.Profile.Signature
		if l.sameSignature {
			l.logOdds = math.Inf(+1)
		}
	}
	links = slices.DeleteFunc(links, func(l Link) bool { return math.IsInf(l.logOdds, -1) })
	slices.SortFunc(links, func(a, b Link) int {
		if a.logOdds != b.logOdds {
			return cmp.Compare(b.logOdds, a.logOdds)
		}
		return byAge(a, b)
	})
	return links
}

func byAge(a, b Link) int { return a.earlier.Compare(b.earlier) }

// disowns reports whether the reporter says that this is not the same as any of some issues.
func (d *Decision) disowns(numbers ...int) bool {
	return slices.ContainsFunc(numbers, func(n int) bool { return d.Report.References[n] == report.NotSameAs })
}

// linkTo makes an issue the original, unless a maintainer or the reporter has ruled out that issue, or
// the reporter the one through which it was found.
func (d *Decision) linkTo(original Thread, through int, reasons ...string) {
	for _, n := range []int{original.Number, through} {
		if d.disowns(n) {
			d.because("the reporter says that it is not the same as #%d", n)
			return
		}
	}
	if d.dismisses(original.Number) {
		d.because("a maintainer says that it is not the same as #%d", original.Number)
		return
	}
	d.DuplicateOf = &original
	for _, reason := range reasons {
		d.because("%s", reason)
	}
}

func (d *Decision) linkToMainThread() {
	switch main := d.MainThread; {
	case d.Unexplained:
		d.because("it shows more than the known bug")
	case main == nil:
		d.because("the main thread is in another repository, so this is a known upstream bug")
	case main.Gone:
		d.because("the main thread was deleted or transferred")
	case !d.follows(main.Number, main.CreatedAt):
		d.because("it is older than the main thread")
	case main.asOf(d.ReportedAt()).Closed() && d.Bug.Fix == nil:
		d.because("the main thread was closed without a fix")
	default:
		d.linkTo(*main, main.Number)
	}
}

// regressions returns the earlier reports, oldest first, that began a regression of this bug.
func (d *Decision) regressions(links []Link) (firsts []*Candidate) {
	for _, l := range slices.SortedFunc(slices.Values(links), byAge) {
		e := l.earlier
		sameBug := l.sameSignature || d.Match == nil && e.Bug == d.Bug.Original
		if sameBug && e.Profile.Verdict == Regression && e.Number != d.MainThreadNumber() && e.canBeOriginal() {
			firsts = append(firsts, e)
		}
	}
	return firsts
}

func (d *Decision) linkToFirstRegression(links []Link) {
	for _, e := range d.regressions(links) {
		if e.Known.Fix == nil && !e.fixedBefore(d.ReportedAt().Add(-longAfterFix)) {
			d.linkTo(e.Thread, e.Number, fmt.Sprintf("#%d is the first report of this regression", e.Number))
			return
		}
	}
}

func (c *Candidate) canBeOriginal() bool {
	return c.DuplicateOf == 0 && c.Reason != Duplicate && !c.Gone
}

// linkToBest links a report to the original of the earlier report
// that is most like it.
func (d *Decision) linkToBest(m *Model, links []Link) {
	// An error that was added to an old report must not draw its bug away from the first report of it.
	own := slices.DeleteFunc(slices.Clone(links), Link.added)
	for _, l := range append(own, links...) {
		// A signature that someone has confirmed tells its own bug from look-alikes.
		theirs := l.original.Profile
		toldApart := theirs.Signature != "" && theirs.Signature != d.Profile().Signature && !theirs.Unconfirmed
		if !l.likely || l.objection() != "" || toldApart || !l.original.canBeOriginal() || l.original.Number == d.Issue.Number {
			continue
		}
		reasons := []string{fmt.Sprintf("like #%d: %s", l.Number, l.summary(m))}
		if l.original != l.earlier {
			reasons = append(reasons, fmt.Sprintf("#%d is a duplicate of #%d", l.Number, l.original.Number))
		}
		d.linkTo(l.original.Thread, l.Number, reasons...)
		return
	}
	if len(links) > 0 {
		d.because("not enough to call it a duplicate of #%d: %s%s", links[0].Number, links[0].summary(m), links[0].objection())
	}
}

// objection says why a link is no duplicate however likely it is, or returns "".
func (l Link) objection() string {
	switch {
	case l.partial:
		return ", but this report has other errors too"
	case l.ours == nil, l.resemblance.grade != notCompared, l.Features.has(saidToBeSame):
	case l.ours.vague() || l.theirs.vague():
		return ", but an error that names no attribute has many causes"
	case l.Features.has(hiddenValues):
		return ", but an error that hides its values has many causes"
	case differentFaults(l.ours, l.theirs):
		return ", but filling a value, emptying it and replacing it are different faults"
	case separateResults(l.ours, l.theirs) && !l.Features.has(tellingRelation):
		return ", but each resource reads its own result"
	case l.Features.has(differentAttributes) && !l.Features.has(tellingRelation) && !l.Features.has(plansBrokeTogether):
		return ", but nothing in the errors points to one cause"
	}
	return ""
}

// listOthers fills in Related and Similar.
func (d *Decision) listOthers(m *Model, links []Link) {
	linked, signature := d.LinkedTo(), d.Profile().Signature
	// A key that both reporters name is only their prose, so it can suggest an issue and never link one.
	byKeys := slices.SortedStableFunc(slices.Values(links), func(a, b Link) int { return b.keys - a.keys })
	for _, l := range byKeys {
		if len(d.Related) < maxRelated && l.Number != linked {
			l.Evidence = l.evidence(m)
			d.Related = append(d.Related, l)
		}
		// People are sent to a bug's original, and to none that the comment names already.
		n, theirs := l.original.Number, l.earlier.Profile.Signature
		named := n == linked || n == d.Bug.Original || n == d.Bug.LearnedFrom || n == d.Issue.Number || slices.Contains(d.Similar, n)
		// Between two known bugs the catalog has decided, and a main thread is all that its reporters need.
		catalogued := signature != "" && (theirs != "" && theirs != signature || linked != 0 && linked == d.MainThreadNumber())
		ruledOut := d.Issue.Correction.Wrong || d.disowns(l.Number, n) || catalogued
		worthALook := probability(l.logOdds) >= m.Similar || l.keys > 0
		if len(d.Similar) < maxSimilar && worthALook && !named && !ruledOut && !l.original.Gone && !d.dismisses(n) {
			d.Similar = append(d.Similar, n)
		}
	}
}

func (l Link) evidence(m *Model) []Evidence {
	var list []Evidence
	if l.sameSignature {
		list = append(list, Evidence{Says: "same known bug"})
	}
	if l.resemblance.says != "" {
		list = append(list, Evidence{Says: l.resemblance.says})
	}
	list = append(list, m.evidence(l.Features)...)
	if l.keys > 0 {
		list = append(list, Evidence{Says: "both reporters name the same key"})
	}
	return list
}

// summary lists the evidence in one line.
func (l Link) summary(m *Model) string {
	var parts []string
	for _, e := range l.evidence(m) {
		parts = append(parts, e.Says)
	}
	return strings.Join(parts, ", ")
}
