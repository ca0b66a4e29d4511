package demo

import (
	"context"
	"fmt"
	"io"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const (
	crashRepo = "example/terraform-provider-orbit"
	crashFile = "internal/bucket/resource_bucket.go"
	// ownerCheck is the fix.
	ownerCheck = "\tif bucket.Owner == nil {\n\t\treturn\n\t}\n"
)

// bucketSource returns the provider's file, with some lines before those that save the bucket's size and its owner.
func bucketSource(beforeSize, beforeOwner string) standin.Tree {
	return standin.Tree{crashFile: `package bucket

func flattenBucket(d *schema.ResourceData, bucket *api.Bucket) {
` + beforeSize + `	d.Set("size", bucket.Size)
	d.Set("tier", bucket.Tier)
	d.Set("zone", bucket.Zone)
	d.Set("link", bucket.Link)
` + beforeOwner + `	d.Set("owner", bucket.Owner.Name)
}
`}
}

// tellCrash plays the life of one crash, whose fix nobody mentions on its issue.
func (d *Demo) tellCrash(ctx context.Context, out io.Writer) error {
	const setsRegion = "\td.Set(\"region\", bucket.Region)\n"
	var repo *standin.Repo
	d.Hub.Do(func() {
		repo = d.repo(crashRepo)
		repo.Commit("Add orbit_bucket", bucketSource("", ""))
		repo.Publish(standin.Release{Tag: "v1.4.0"})
		repo.Commit("Save the region (#21)", bucketSource(setsRegion, ""))
		repo.Publish(standin.Release{Tag: "v1.5.0"})
	})
	var issues []*standin.HostedIssue
	report := func(author, title, version, place, during string) func() {
		return func() {
			trace := rt.Crash("orbit", version, rt.NilPointer, "internal/bucket.flattenBucket resource_bucket.go:"+place, during)
			issues = append(issues, repo.Open(author, title, "```\n"+trace+"```"))
		}
	}

	return d.tell(ctx, out, "The life of one crash in "+crashRepo, &issues, []step{
		{says: "It crashes in a create on 1.4.0, and its reporter is warned.", do: report("first-reporter", "Creating an orbit_bucket crashes", "1.4.0", "8 +0x352", rt.InCreate)},
		{says: "It crashes in a refresh on 1.5.0, where the line has moved.", do: report("second-reporter", "Plugin did not respond", "1.5.0", "9 +0x3a1", rt.InRead)},
		{says: "A commit that names no issue adds a check, and 1.6.0 is released.", do: func() {
			repo.Commit("Allow a bucket with no owner (#24)", bucketSource(setsRegion, ownerCheck))
			repo.Publish(standin.Release{Tag: "v1.6.0"})
		}},
		{
			says: `A maintainer presses "Search the source" on the dashboard. Reporters are not told what that finds.`, do: func() {},
			sequel: func() error { return d.searchSource(ctx, out, issues[0]) },
		},
		{says: "The maintainer accepts it.", do: func() { issues[0].Comment("maintainer", "/dejaplan fixed 1.6.0") }},
		{says: "A late reporter is still on 1.4.0.", do: report("late-reporter", "Crash during import", "1.4.0", "8 +0x352", rt.InRead)},
	})
}

// searchSource does what the dashboard's button does, and prints the suggestions that come of it.
func (d *Demo) searchSource(ctx context.Context, out io.Writer, issue *standin.HostedIssue) error {
	ref := github.IssueRef{RepositoryID: issue.Repo.ID, Number: issue.Number}
	if err := d.store.AskForLocation(ctx, jobs.Locate{IssueRef: ref}, "maintainer"); err != nil {
		return fmt.Errorf("asking for the search: %w", err)
	}
	if err := d.play(ctx, func() {}); err != nil {
		return err
	}
	known, err := d.store.Known(ctx, ref)
	if err != nil {
		return fmt.Errorf("reading the suggestions: %w", err)
	}
	for _, line := range explain.SuggestionLines(known[ref].Suggestions) {
		fmt.Fprintf(out, "  %s\n", line)
	}
	return nil
}
