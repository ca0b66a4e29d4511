package classify

import (
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"math/bits"
	"sync"
)

// A Model is a logistic model of whether two reports have the same bug: the log of the
// odds is the bias plus the weights of their features. Package fit makes one.
type Model struct {
	// Duplicate is the probability from which a report is linked, and Similar the one from
	// which an earlier report is worth a look.
	Duplicate float64 `json:"duplicate"`
	Similar   float64 `json:"similar"`
	Bias      float64 `json:"bias"`
	Weights   Weights `json:"weights"`
}

// Weights are in the order of [AllFeatures]. In JSON they go by name.
type Weights [len(featureInfo)]float64

// MarshalJSON implements json.Marshaler.
func (w Weights) MarshalJSON() ([]byte, error) {
	named := map[string]float64{}
	for i, f := range featureInfo {
		named[f.Name] = w[i]
	}
	return json.Marshal(named)
}

// UnmarshalJSON implements json.Unmarshaler. A feature that is missing has no weight.
func (w *Weights) UnmarshalJSON(data []byte) error {
	var named map[string]float64
	if err := json.Unmarshal(data, &named); err != nil {
		return fmt.Errorf("reading the weights: %w", err)
	}
	for i, f := range featureInfo {
		w[i] = named[f.Name]
	}
	return nil
}

//go:embed weights.json
var weightsFile []byte

// WeightsDigest tells decisions by this build's weights from those by any others.
var WeightsDigest = fmt.Sprintf("%.4x", sha256.Sum256(weightsFile))

// fitted returns the model that the bot uses.
var fitted = sync.OnceValue(func() *Model {
	var m Model
	if err := json.Unmarshal(weightsFile, &m); err != nil {
		panic("weights.json: " + err.Error())
	}
	return &m
})

// LogOdds returns the log of the odds that two reports with some features have the same bug.
func (m *Model) LogOdds(fs Features) float64 {
	sum := m.Bias
	for ; fs != 0; fs &= fs - 1 {
		sum += m.Weights[bits.TrailingZeros64(uint64(fs))]
	}
	return sum
}

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

func probability(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Evidence is one feature of two reports, as people read it.
type Evidence struct {
	Says string `json:"says"`
	// Points is the feature's weight, in tenths.
	Points int `json:"points"`
}

func (m *Model) evidence(fs Features) (list []Evidence) {
	for i, f := range featureInfo {
		switch points := int(math.Round(10 * m.Weights[i])); {
		case !fs.has(feature(i)):
		case feature(i) == withinFourMonths && fs.has(withinTwoWeeks): // That goes without saying.
			list[len(list)-1].Points += points
		default:
			list = append(list, Evidence{f.Says, points})
		}
	}
	return list
}
