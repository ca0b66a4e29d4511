package demo

import (
	_ "embed"
	"strings"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

//go:embed tour.md
var tour string

const tourRepo = "example/terraform-provider-playground"

// addTour puts the tour on the stand-in's first page, with a provider that has no issues yet. Its
// queue has a bug that is still there, and its bucket a crash that 1.1.0 has quietly fixed.
func (d *Demo) addTour() {
	d.Hub.Guide = tour
	repo := d.repo(tourRepo)
	repo.Commit("Add playground_queue", standin.Tree{"queue.go": strings.ReplaceAll(queueSource, "acme", "playground")})
	repo.Commit("Add playground_bucket", bucketSource("", ""))
	repo.Publish(standin.Release{Tag: "v1.0.0"})
	repo.Commit("Allow a bucket with no owner", bucketSource("", ownerCheck))
	repo.Publish(standin.Release{Tag: "v1.1.0"})

	result := rt.Result("playground_queue", rt.Changed(".region", "EU-West", "eu-west"))
	crash := rt.Crash("playground", "1.0.0", rt.NilPointer, "internal/bucket.flattenBucket resource_bucket.go:8 +0x352", rt.InCreate)
	repo.Samples = []standin.Sample{
		{Name: "An inconsistent result", Title: "Creating a queue fails", Body: fenced(rt.Versions("1.9.5", "playground", "1.1.0") + result)},
		{Name: "A crash", Title: "The provider crashes on a new bucket", Body: fenced(crash)},
	}
	d.repo(googleRepo).Samples = []standin.Sample{
		{Name: "A known bug", Title: "Provider produced inconsistent final plan", Body: fenced(rt.Versions("0.14.3", "google", "3.50.0") + rt.RoundedID)},
	}
}

func fenced(output string) string { return "```\n" + strings.TrimSpace(output) + "\n```\n" }
