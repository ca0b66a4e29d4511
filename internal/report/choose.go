package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/release"
)

// This file weighs a report's claims against each other. Where they disagree, there is no version.

// maxProviders bounds the providers whose versions one part may state.
const maxProviders = 100

// cli stands for Terraform or OpenTofu among the names of providers.
const cli = ""

// evidence is what all the parts of a report claim.
type evidence struct {
	names names
	// claims are by provider.
	claims   map[string][]claim
	named    namedVersions
	readings []reading
	// rules has the rule that read each version that was chosen.
	rules map[programVersion]string
}

type programVersion struct{ program, version string }

func newEvidence(n names) *evidence {
	return &evidence{names: n, claims: map[string][]claim{}, rules: map[programVersion]string{}}
}

// add takes the readings of one part and its pins, and returns their claims by provider.
func (e *evidence) add(pins []claim, readings ...reading) map[string][]claim {
	var all []claim
	e.readings = append(e.readings, readings...)
	for _, r := range readings {
		all = append(all, r.claims...)
	}
	all = append(all, pins[:min(len(pins), maxClaims)]...)
	// What is pinned or in use may be the version that they went back to.
	all = slices.DeleteFunc(all, func(c claim) bool {
		return c.outcome == runs && c.rank <= fromPin && isExact(c.text) && !c.owner.isCLI() && slices.ContainsFunc(readings, reading.wentBack)
	})
	e.named.add(all, e.names)

	own := map[string][]claim{}
	for _, c := range all {
		c.owner = e.named.ownerOf(c, e.names)
		if e.named.mayBeSubjects(c) {
			c.owner, c.outcome = owner{provider, e.names.subject}, unread
		}
		_, err := release.ParseSpan(c.text)
		isKnown := c.owner.isCLI() || c.owner.kind == provider && c.owner.name != ""
		if err != nil || !isKnown || len(own) >= maxProviders {
			continue
		}
		own[c.owner.name] = append(own[c.owner.name], c)
		if len(e.claims[c.owner.name]) < maxClaims {
			e.claims[c.owner.name] = append(e.claims[c.owner.name], c)
		}
	}
	return own
}

// versionsIn returns the versions that one part's claims leave no doubt of.
func (e *evidence) versionsIn(own map[string][]claim) Versions {
	v := Versions{Providers: map[string]Stated{}}
	for name, claims := range own {
		slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(b.rank, a.rank) })
		exact := e.choose(claims)
		var constraint claim
		if i := slices.IndexFunc(claims, func(c claim) bool { return c.isFailing() && !isExact(c.text) }); i >= 0 {
			constraint = claims[i]
		}
		stated := Stated{Version: exact.text, Constraint: constraint.text}
		chosen := cmp.Or(exact, constraint)
		switch {
		case stated == Stated{}:
			continue
		case name == cli:
			v.Tool, v.CLI = e.names.toolOf(chosen), stated
		default:
			v.Providers[name] = stated
		}
		e.rules[programVersion{name, chosen.text}] = chosen.rule
	}
	return v
}

// choose returns the claim that gives the reporter's version of one program, or the zero
// claim. The most trusted claims come first.
func (e *evidence) choose(claims []claim) claim {
	candidates := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return !e.mayFail(c) })
	if len(candidates) == 0 {
		return claim{}
	}
	first := candidates[0]
	hasRival := slices.ContainsFunc(candidates, func(c claim) bool {
		return c.rank == first.rank && c.origin != first.origin && !strings.HasPrefix(c.text, first.text)
	})
	if first.rank >= fromOutput && (!hasRival || first.owner.isCLI()) {
		return first
	}

	if first.rank > fromState {
		candidates = slices.DeleteFunc(candidates, func(c claim) bool { return c.rank == fromState })
	}

	// Otherwise the highest counts, unless something leaves room for another.
	highest := slices.MaxFunc(candidates, func(a, b claim) int { return compareVersions(a.text, b.text) })
	isSaidToFail := slices.ContainsFunc(candidates, func(c claim) bool { return c.text == highest.text && c.outcome != runs })
	inDoubt := slices.ContainsFunc(claims, func(c claim) bool {
		order := compareVersions(c.text, highest.text)
		if c.outcome == unread {
			isAbove := order > 0 && seriesOf(c.text).nextMajor(seriesOf(highest.text))
			return isAbove || order == 0 && (c.mayWork || highest.rank == fromPin && !isSaidToFail)
		}
		return order != 0 && !isSaidToFail && c.outcome != began && c.rank != fromState && e.mayFail(c)
	})
	if inDoubt || highest.rank == fromProse && slices.ContainsFunc(e.readings, reading.ranLatest) {
		return claim{}
	}
	return highest
}

// mayFail reports whether a claim is of a version that has the problem, and none says that it works.
func (e *evidence) mayFail(c claim) bool {
	return isExact(c.text) && c.isFailing() && !slices.ContainsFunc(e.claims[c.owner.name], func(other claim) bool {
		return other.isWorking() && other.text == c.text
	})
}

// highestFailing returns, for each provider, the highest version that is said to fail, or
// that is listed in one field with another.
func (e *evidence) highestFailing() map[string]string {
	highest := map[string]string{}
	for name, claims := range e.claims {
		for i, c := range claims {
			isListed := i > 0 && c.rank == fromField && claims[i-1].rank == fromField && c.origin == claims[i-1].origin
			if (c.outcome != runs || isListed) && e.mayFail(c) && compareVersions(c.text, highest[name]) > 0 {
				highest[name] = c.text
				e.rules[programVersion{name, c.text}] = cmp.Or(e.rules[programVersion{name, c.text}], c.rule)
			}
		}
	}
	return highest
}

// lastGood returns, for each provider, the highest version that worked before the problem came.
func (e *evidence) lastGood(failing Versions) map[string]string {
	good := map[string]string{}
	for name, claims := range e.claims {
		version := failing.Providers[name].Version
		for _, c := range claims {
			if name == cli || !c.isWorking() || !isFull(c.text) || compareVersions(c.text, good[name]) <= 0 {
				continue
			}
			isOlder := version == "" && c.outcome == cured || compareVersions(c.text, version) < 0
			isDisputed := slices.ContainsFunc(claims, func(other claim) bool {
				return other.isFailing() && other.rank != fromPin && isExact(other.text) && compareVersions(other.text, c.text) <= 0
			})
			if isOlder && !isDisputed {
				good[name] = c.text
			}
		}
	}
	return good
}

// isExact reports whether text is a version, and not a constraint.
func isExact(text string) bool { return text != "" && isDigit(text[0]) && !strings.Contains(text, ",") }

// isFull reports whether text is a version with all three parts.
func isFull(text string) bool { return isExact(text) && strings.Count(text, ".") >= 2 }

// compareVersions orders two versions. What is no version comes first.
func compareVersions(a, b string) int {
	v, _ := release.Parse(a)
	w, _ := release.Parse(b)
	if v.IsZero() || w.IsZero() {
		return cmp.Compare(v.String(), w.String())
	}
	return v.Compare(w)
}

// toolOf tells OpenTofu from Terraform, which is what forms call both. OpenTofu began at 1.6.
func (n names) toolOf(c claim) Tool {
	if (c.owner.kind == openTofuCLI || n.openTofu) && (!isExact(c.text) || compareVersions(c.text, "1.6.0-alpha") >= 0) {
		return OpenTofu
	}
	return Terraform
}
