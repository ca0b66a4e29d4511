// Package fit fits the weights with which package classify judges duplicates, and
// measures how well they hold on trackers that they were not fitted to.
//
// Reports of one tracker are alike in ways that carry over to no other, so a tracker is
// always left out whole. [Fit] makes its choices in that way: how firmly to hold the
// weights, which can take a feature's to zero, and the two thresholds. [CrossValidate] then repeats all
// of Fit once for each tracker, without it, and judges that tracker alone.
//
// Every figure comes from the bot's own index and rules, by replaying the reports.
package fit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dejaplan/dejaplan/internal/classify"
)

// A wrong link is taken to cost as much as this many right ones gain. A list of similar
// reports that holds none of the same bug costs a third of what a good one gains.
const (
	wrongLinkCost    = 3
	wrongSimilarCost = 1.0 / 3
)

const folds = 5

var priors = func() (all []prior) {
	for _, direct := range []float64{1, 1.5, 2} {
		for _, circumstance := range []float64{0, 0.25, 0.5} {
			for _, strength := range []float64{0.5, 2} {
				all = append(all, prior{[...]float64{classify.Direct: direct, classify.Circumstance: circumstance}, strength})
			}
		}
	}
	return all
}()

// Fit returns the model for some histories.
func Fit(histories []History) (*classify.Model, error) {
	trackers := trackersOf(histories)
	if len(trackers) < folds {
		return nil, errors.New("fitting needs reports from at least five trackers, and one more to leave out")
	}
	var parts [folds][]History
	for _, h := range histories {
		fold := slices.Index(trackers, h.Tracker) % folds
		parts[fold] = append(parts[fold], h)
	}
	var pairs [folds][]pair
	for fold, part := range parts {
		pairs[fold] = pairsOf(part)
	}
	all := slices.Concat(pairs[:]...)
	if !slices.ContainsFunc(all, func(p pair) bool { return p.sameBug != all[0].sameBug }) {
		return nil, errors.New(`fitting needs look-alike reports with the same "bug", and some with different ones`)
	}

	// The best prior is the one that best predicts each fold from the others.
	var (
		best       prior
		bestModels [folds]*classify.Model
		bestLoss   = math.Inf(+1)
	)
	for _, p := range priors {
		var (
			models [folds]*classify.Model
			loss   float64
		)
		for fold := range folds {
			m, err := regress(slices.Concat(slices.Concat(pairs[:fold]...), slices.Concat(pairs[fold+1:]...)), p)
			if err != nil {
				return nil, err
			}
			models[fold] = m
			loss += logLoss(pairs[fold], m)
		}
		if loss < bestLoss {
			best, bestModels, bestLoss = p, models, loss
		}
	}

	m, err := regress(all, best)
	if err != nil {
		return nil, err
	}
	heldOut := func(duplicate, similar float64) (f Figures) {
		for fold, model := range bestModels {
			model.Duplicate, model.Similar = duplicate, similar
			for _, h := range parts[fold] {
				f.replay(h, model)
			}
		}
		return f
	}
	m.Duplicate = mostGainful([]float64{0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9}, func(p float64) float64 {
		return heldOut(p, 0.1).Precision.gain(wrongLinkCost)
	})
	m.Similar = mostGainful([]float64{0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4}, func(p float64) float64 {
		return heldOut(m.Duplicate, p).SimilarPrecision.gain(wrongSimilarCost)
	})
	return m, nil
}

// CrossValidate returns the figures for each tracker's being judged by a model that was fitted without it.
func CrossValidate(histories []History) (f Figures, err error) {
	for _, tracker := range trackersOf(histories) {
		m, err := Fit(slices.DeleteFunc(slices.Clone(histories), func(h History) bool { return h.Tracker == tracker }))
		if err != nil {
			return f, fmt.Errorf("fitting without %s: %w", tracker, err)
		}
		for _, h := range histories {
			if h.Tracker == tracker {
				f.replay(h, m)
			}
		}
	}
	return f, nil
}

func trackersOf(histories []History) (trackers []string) {
	for _, h := range histories {
		trackers = append(trackers, h.Tracker)
	}
	slices.Sort(trackers)
	return slices.Compact(trackers)
}

// pairsOf returns the pairs of reports to fit to. Where a report has several errors, the
// one that is compared is chosen with equal weights, and not with those of an earlier fit.
func pairsOf(histories []History) (pairs []pair) {
	equal := &classify.Model{Duplicate: math.Inf(+1)}
	for i, f := range classify.AllFeatures() {
		equal.Weights[i] = sign(f)
	}
	for _, h := range histories {
		pairs = append(pairs, new(Figures).replay(h, equal)...)
	}
	return pairs
}

// mostGainful returns the threshold with the highest gain and, of several, the lowest.
func mostGainful(thresholds []float64, gain func(float64) float64) float64 {
	gains := make([]float64, len(thresholds))
	for i, p := range thresholds {
		gains[i] = gain(p)
	}
	return thresholds[slices.Index(gains, slices.Max(gains))]
}
