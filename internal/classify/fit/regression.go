package fit

import (
	"fmt"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/optimize"

	"github.com/dejaplan/dejaplan/internal/classify"
)

// A pair is two reports that were compared.
type pair struct {
	features classify.Features
	sameBug  bool
}

// A prior is what is assumed before any data: that all features of one kind tell the same amount,
// for or against. Many features occur only a few times in a few hundred reports, and would
// otherwise get a weight by chance, or none.
type prior struct {
	// weight is that amount for each kind of feature, and strength how firmly a weight is held to it.
	weight   [2]float64
	strength float64
}

func sign(f classify.FeatureInfo) float64 {
	if f.Against {
		return -1
	}
	return 1
}

// regress fits a logistic regression. It solves for the square roots of the weights, which
// keeps each on its own side of zero.
func regress(pairs []pair, p prior) (*classify.Model, error) {
	features := classify.AllFeatures()
	bias := len(features) // its place in x
	model := func(x []float64) *classify.Model {
		m := &classify.Model{Bias: x[bias]}
		for i, f := range features {
			m.Weights[i] = sign(f) * x[i] * x[i]
		}
		return m
	}
	problem := optimize.Problem{
		Func: func(x []float64) float64 {
			loss := logLoss(pairs, model(x))
			for i, f := range features {
				off := x[i]*x[i] - p.weight[f.Kind]
				loss += p.strength * off * off / 2
			}
			return loss
		},
		Grad: func(grad, x []float64) {
			clear(grad)
			m := model(x)
			for _, pair := range pairs {
				residual := 1 / (1 + math.Exp(-m.LogOdds(pair.features)))
				if pair.sameBug {
					residual--
				}
				grad[bias] += residual
				for fs := uint64(pair.features); fs != 0; fs &= fs - 1 {
					grad[bits.TrailingZeros64(fs)] += residual
				}
			}
			for i, f := range features {
				grad[i] = 2 * x[i] * (sign(f)*grad[i] + p.strength*(x[i]*x[i]-p.weight[f.Kind]))
			}
		},
	}
	start := make([]float64, bias+1)
	for i := range features {
		start[i] = 1
	}
	result, err := optimize.Minimize(problem, start, &optimize.Settings{GradientThreshold: 1e-4}, &optimize.LBFGS{})
	if err != nil {
		return nil, fmt.Errorf("fitting %d pairs: %w", len(pairs), err)
	}
	m := model(result.X)
	round := func(v float64) float64 { return math.Round(100*v) / 100 }
	m.Bias = round(m.Bias)
	for i, w := range m.Weights {
		m.Weights[i] = round(w)
	}
	return m, nil
}

func logLoss(pairs []pair, m *classify.Model) (loss float64) {
	for _, pair := range pairs {
		logOdds := m.LogOdds(pair.features)
		if pair.sameBug {
			logOdds = -logOdds
		}
		loss += max(logOdds, 0) + math.Log1p(math.Exp(-math.Abs(logOdds)))
	}
	return loss
}
