package value

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

func relateNumbers(was, now string) Relation {
	a, okA := rational(was)
	b, okB := rational(now)
	switch {
	case !okA || !okB:
		return Different
	case a.Cmp(b) == 0:
		return SameQuantity
	case rounded(a, b), rounded(b, a):
		return NumberPrecision
	case movedOn(was, now):
		return Counter
	}
	return Different
}

// rounded reports whether exact turns into float on its way through a
// floating-point type.
func rounded(exact, float *big.Rat) bool {
	e, fits := exact.Float64()
	f, isFloat := float.Float64()
	// A float64 is printed either to the last digit, or in at most 17 digits.
	printed := isFloat || digits(float) <= 17 && digits(float) < digits(exact)
	if math.IsInf(e, 0) || math.IsInf(f, 0) {
		return false
	}
	// A number that is rounded twice, once when it is printed and again when it
	// is read, can land on the next float over.
	if printed && (!fits || !isFloat) && math.Nextafter(e, f) == f {
		return true
	}
	// Whole numbers are not blamed on a float32: among them, a small difference
	// is far more often a real change.
	return !exact.IsInt() && float64(float32(e)) == f
}

// digits counts the significant digits of a number that was read from decimal.
func digits(r *big.Rat) int {
	places, _ := r.FloatPrec()
	return len(strings.Trim(strings.Replace(r.FloatString(places), ".", "", 1), "-0"))
}

// movedOn reports whether now is was with its final number raised by one or
// two, as when a revision is published between plan and apply.
func movedOn(was, now string) bool {
	stem := strings.TrimRight(was, "0123456789")
	after, sameStem := strings.CutPrefix(now, stem)
	if !sameStem || strings.HasSuffix(stem, ".") {
		return false // An address or a fraction is not a counter.
	}
	a, errA := strconv.ParseUint(was[len(stem):], 10, 31)
	b, errB := strconv.ParseUint(after, 10, 31)
	return errA == nil && errB == nil && (b == a+1 || b == a+2)
}

var quantity = regexp.MustCompile(`^(\d{1,30}(?:\.\d{1,30})?) ?(?:([numkKMGTPE])(i?))?[bB]?$`)

// sameQuantity compares amounts with SI or binary suffixes: 1000m is 1, and
// 1024Mi is 1Gi.
func sameQuantity(was, now string) bool {
	a, b := amount(was), amount(now)
	return a != nil && b != nil && a.Cmp(b) == 0
}

func amount(s string) *big.Rat {
	m := quantity.FindStringSubmatch(s)
	if m == nil {
		return nil
	}
	r, _ := rational(m[1])
	if m[2] == "" {
		return r
	}
	step := big.NewRat(1000, 1)
	if m[3] == "i" {
		step = big.NewRat(1024, 1)
	}
	power := strings.Index("num kMGTPE", strings.ReplaceAll(m[2], "K", "k")) - len("num")
	if power < 0 {
		step, power = step.Inv(step), -power
	}
	for range power {
		r.Mul(r, step)
	}
	return r
}
