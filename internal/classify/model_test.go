package classify

import (
	"encoding/json"
	"testing"
)

// After a feature is added, renamed or turned round, the weights must be fitted again.
func TestWeightsAreThoseOfTheFeatures(t *testing.T) {
	t.Parallel()
	var file struct{ Weights map[string]float64 }
	if err := json.Unmarshal(weightsFile, &file); err != nil || len(file.Weights) != len(featureInfo) {
		t.Fatalf("got %d weights for %d features: %v", len(file.Weights), len(featureInfo), err)
	}
	for _, f := range featureInfo {
		if weight, ok := file.Weights[f.Name]; !ok || f.Says == "" || weight != 0 && weight < 0 != f.Against {
			t.Errorf("%+v has the weight %v", f, weight)
		}
	}
}
