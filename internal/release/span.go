package release

import (
	"fmt"
	"strings"
)

// A Span is an unbroken run of releases. The zero Span holds them all, and so
// stands for a version that was not stated.
type Span struct{ low, high bound }

// A bound is one end of a Span; with a zero Version, that end is open.
type bound struct {
	Version

	included bool
}

// ParseSpan reads a version or a Terraform version constraint, such as
// "3.50.0", "~> 4.0" or ">= 1.2, < 2". A bare "5.74" is all of 5.74.x.
// A Span has no holes, so "!=" clauses leave it as it is.
func ParseSpan(s string) (Span, error) {
	var span Span
	for clause := range strings.SplitSeq(s, ",") {
		part, err := parseClause(strings.TrimSpace(clause))
		if err != nil {
			return Span{}, err
		}
		span = span.intersect(part)
	}
	if span.empty() {
		return Span{}, fmt.Errorf("no version satisfies %q", s)
	}
	return span, nil
}

func parseClause(clause string) (Span, error) {
	number := strings.TrimLeft(clause, "<>=!~ ")
	operator := strings.TrimSpace(strings.TrimSuffix(clause, number))
	v, err := Parse(number)
	if err != nil {
		return Span{}, err
	}
	core, _, _ := strings.Cut(number, "-")
	dots := min(strings.Count(core, "."), 2)
	from := bound{v, true}

	switch operator {
	case "", "=":
		if dots == 2 {
			return Span{from, from}, nil
		}
		return Span{from, bound{v.next(dots), false}}, nil
	case "~>":
		return Span{from, bound{v.next(max(dots-1, 0)), false}}, nil
	case ">", ">=":
		return Span{low: bound{v, operator == ">="}}, nil
	case "<", "<=":
		return Span{high: bound{v, operator == "<="}}, nil
	case "!=":
		return Span{}, nil
	}
	return Span{}, fmt.Errorf("%q is not an operator; use =, <, <=, >, >= or ~>", operator)
}

// IsZero reports whether s holds every release.
func (s Span) IsZero() bool { return s.low.IsZero() && s.high.IsZero() }

// Overlaps reports whether some release is in both spans.
func (s Span) Overlaps(t Span) bool { return !s.intersect(t).empty() }

// Within reports whether every release in s is in t.
func (s Span) Within(t Span) bool {
	return !t.low.tighter(s.low, +1) && !t.high.tighter(s.high, -1)
}

func (s Span) intersect(t Span) Span {
	if t.low.tighter(s.low, +1) {
		s.low = t.low
	}
	if t.high.tighter(s.high, -1) {
		s.high = t.high
	}
	return s
}

func (s Span) empty() bool {
	if s.low.IsZero() || s.high.IsZero() {
		return false
	}
	order := s.low.Compare(s.high.Version)
	return order > 0 || order == 0 && (!s.low.included || !s.high.included)
}

// tighter reports whether b lets in less than c. Inward is +1 for lower
// bounds and -1 for upper ones.
func (b bound) tighter(c bound, inward int) bool {
	if b.IsZero() || c.IsZero() {
		return !b.IsZero()
	}
	order := b.Compare(c.Version) * inward
	return order > 0 || order == 0 && !b.included && c.included
}
