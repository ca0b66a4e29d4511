package classify

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/report"
)

const (
	day = 24 * time.Hour
	// longAfterFix is how long it takes a fix to reach most reporters.
	longAfterFix = 60 * day
)

// A comparison compares one report with the earlier ones among its candidates.
//
// How rare an error or a word is in the tracker is judged among those candidates alone.
// They are the look-alikes that it has to be told from, and there is a fixed number of
// them however long the tracker grows.
type comparison struct {
	model      *Model
	profile    Profile
	at         time.Time
	references map[int]report.Reference

	// history has an entry for each of the report's symptoms.
	history []errorHistory
	// Bit i of commonWords is set if several earlier reports have the report's i-th word.
	commonWords uint64
	lookAlikes  int
}

// An errorHistory is what the earlier reports say about one error. Each field holds up to
// two different values, which is enough to tell "none", "only this one" and "several".
type errorHistory struct {
	reportedIn, fixedIn         few[int]
	otherResources, otherErrors few[string]
}

type few[T comparable] []T

func (f *few[T]) add(v T) {
	if len(*f) == 0 || len(*f) == 1 && (*f)[0] != v {
		*f = append(*f, v)
	}
}

func (f few[T]) several() bool    { return len(f) > 1 }
func (f few[T]) besides(v T) bool { return f.several() || len(f) == 1 && f[0] != v }

// survey reads through the earlier reports, before any of them is weighed.
func (c *comparison) survey(earlier []Link) {
	c.history = make([]errorHistory, len(c.profile.Symptoms))
	c.lookAlikes = len(earlier)
	var seenWords uint64
	for n := range earlier {
		link := &earlier[n]
		e := link.earlier
		link.words = sharedWords(c.profile.Words, e.Profile.Words)
		c.commonWords |= seenWords & link.words
		seenWords |= link.words
		for i := range c.profile.Symptoms {
			s, h := &c.profile.Symptoms[i], &c.history[i]
			for j := range e.Profile.Symptoms {
				switch t := &e.Profile.Symptoms[j]; {
				case t.hasFingerprint():
				case s.Resource == t.Resource && s.Attribute == t.Attribute && s.Violation == t.Violation:
					h.reportedIn.add(e.Number)
					if e.mayBeFixed(c.at) && e.DuplicateOf == 0 {
						h.fixedIn.add(e.Number)
					}
				case s.Resource == t.Resource:
					h.otherErrors.add(t.Attribute)
				case s.Attribute == t.Attribute && t.Resource != "":
					h.otherResources.add(t.Resource)
				}
			}
		}
	}
}

// weigh finds the features that the report has with one earlier report. The two are as
// alike as their most alike errors.
func (c *comparison) weigh(link *Link) {
	e := link.earlier
	shared := c.circumstance(link)
	link.logOdds = math.Inf(-1)
	var explained, unexplained []string
	for i := range c.profile.Symptoms {
		s, best := &c.profile.Symptoms[i], math.Inf(-1)
		for j := range e.Profile.Symptoms {
			t := &e.Profile.Symptoms[j]
			if t.AddedAt.After(c.at) || s.Family != t.Family && s.Family != "" && t.Family != "" {
				continue
			}
			var fs Features
			var r resemblance
			logOdds := math.Inf(-1)
			if s.hasFingerprint() || t.hasFingerprint() {
				r = c.resemble(s, t, link)
			} else {
				fs = shared | c.errorFeatures(s, t, c.history[i], link)
			}
			if r.grade >= doubtful {
				logOdds = r.logOdds(c.model)
			} else if fs&kinship != 0 {
				logOdds = c.model.LogOdds(fs)
			}
			best = max(best, logOdds)
			if logOdds > link.logOdds {
				link.Features, link.resemblance, link.logOdds = fs, r, logOdds
				link.ours, link.theirs = s, t
			}
		}
		switch {
		case len(c.profile.Symptoms) == 1 || s.FollowOn:
		case probability(best) >= c.model.Similar:
			explained = append(explained, s.subject())
		default:
			unexplained = append(unexplained, s.subject())
		}
	}
	link.partial = slices.ContainsFunc(unexplained, func(subject string) bool { return !slices.Contains(explained, subject) })
}

// keysInCommon says how well two reports agree on the key at fault, where one error on one
// attribute hides it. It counts the names such as smtp_port that both have in their prose and
// not in the error. One that no other look-alike has counts twice.
func (c *comparison) keysInCommon(link *Link) (count int) {
	const hiddenAlike = 1<<hiddenValues | 1<<sameResource | 1<<sameAttribute
	if link.Features&hiddenAlike != hiddenAlike {
		return 0
	}
	for i, word := range c.profile.Words {
		// The words have lost their endings, so they are looked for as parts.
		inError := strings.Contains(link.ours.Resource+" "+link.ours.Attribute, word)
		if link.words&(1<<i) == 0 || !strings.Contains(word, "_") || inError {
			continue
		}
		count++
		if c.commonWords&(1<<i) == 0 {
			count++
		}
	}
	return count
}

// circumstance returns the features that do not depend on which errors are compared.
func (c *comparison) circumstance(link *Link) (fs Features) {
	e, p := link.earlier, c.profile
	fs.addIf(cosine(sharedWords(p.TitleWords, e.Profile.TitleWords), p.TitleWords, e.Profile.TitleWords) >= 0.5, similarTitles)
	fs.addIf(cosine(link.words, p.Words, e.Profile.Words) >= 0.2 && bits.OnesCount64(link.words) > 1, similarWords)
	fs.addIf(c.lookAlikes > 2 && bits.OnesCount64(link.words&^c.commonWords) > 1, rareWords)
	fs.addIf(c.references[e.Number] != 0, mentioned)
	fs.addIf(c.references[e.Number] == report.SameAs, saidToBeSame)
	return fs
}

// errorFeatures returns the features of one of the report's errors with one of an earlier report's.
func (c *comparison) errorFeatures(s, t *Symptom, h errorHistory, link *Link) Features {
	fs, gap := likeness(s, t), c.at.Sub(cmp.Or(t.AddedAt, link.earlier.CreatedAt))
	fs.addIf(gap <= 14*day, withinTwoWeeks)
	fs.addIf(gap <= 120*day, withinFourMonths)
	fs.addIf(gap > 365*day, overAYear)
	if s.Resource == t.Resource && s.Attribute == t.Attribute && fs.has(sameViolation) {
		fs.addIf(h.reportedIn.several(), recurring)
		fs.addIf(h.fixedIn.besides(link.original.Number), fixedOnce)
	}
	fs.addIf(fs.has(sameAttribute) && !fs.has(sharedTags) && h.otherResources.besides(t.Resource), commonAttribute)
	fs.addIf(fs.has(sameResource) && !fs.has(sameError) && h.otherErrors.several(), troubledResource)
	fs.addIf(sameLine(s.Version, t.Version), sameReleaseLine)
	fs.addIf(s.LastGood != "" && s.LastGood == t.LastGood, sameLastGood)
	fs.addIf(s.Address != "" && s.Address == t.Address, sameAddress)
	// A fix tells nothing against a reporter whose version cannot have it.
	if link.original.mayBeFixed(c.at) && !notNewer(s.Version, t.Version) {
		fs.addIf(true, closedAsFixed)
		fs.addIf(link.original.mayBeFixed(c.at.Add(-longAfterFix)), closedLongBefore)
	}
	// A plan is checked before any API is called. When plans of different
	// resources go wrong together, the cause is in what they share.
	if s.Class == report.InvalidPlan && t.Class == s.Class && fs.has(differentResources) && gap < 45*day {
		fs = fs&^(1<<differentResources) | 1<<plansBrokeTogether
	}
	return fs
}

// sameLine reports whether two versions share their first two numbers.
func sameLine(a, b string) bool {
	majorA, restA, _ := strings.Cut(a, ".")
	majorB, restB, _ := strings.Cut(b, ".")
	return a != "" && majorA == majorB && top(restA) == top(restB)
}

// notNewer reports whether version a is known to be no newer than b.
func notNewer(a, b string) bool {
	v, errV := release.Parse(a)
	w, errW := release.Parse(b)
	return errV == nil && errW == nil && v.Compare(w) <= 0
}

// sharedWords compares two sorted lists. Bit i of the result is set if b has a[i].
func sharedWords(a, b []string) (shared uint64) {
	const _ = uint64(1) << (report.MaxWords - 1) // Each word must have a bit.
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch strings.Compare(a[i], b[j]) {
		case -1:
			i++
		case +1:
			j++
		default:
			shared |= 1 << i
			i, j = i+1, j+1
		}
	}
	return shared
}

func cosine(shared uint64, a, b []string) float64 {
	return float64(bits.OnesCount64(shared)) / math.Sqrt(float64(max(len(a)*len(b), 1)))
}
