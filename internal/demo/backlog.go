package demo

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// backlogRepo has old reports that leave Dejaplan unsure, so that Review has suggestions of each kind.
const backlogRepo = "example/terraform-provider-nimbus"

// A backlogReport is one of them. Its comments are an author and a text in turn.
type backlogReport struct {
	daysAgo                       int
	title, version, prose, output string
	comments                      []string
}

func backlog() []backlogReport {
	tags := rt.Result("nimbus_volume", rt.Changed(".tier", "Standard", "standard"))
	rules := rt.FinalPlan("nimbus_firewall", ".rule: block count changed from 1 to 2")
	ttl := rt.Result("nimbus_dns_record", ".ttl: was null, but now cty.NumberIntVal(300)")
	password, vanished := rt.Hidden("nimbus_database", "admin_password"), rt.Result("nimbus_role", "Root object was present, but now absent")
	crash := func(place string) string {
		return rt.Crash("nimbus", "2.4.0", rt.NilPointer, "internal/bucket.flattenBucket resource_bucket.go:"+place, rt.InRead)
	}
	return []backlogReport{
		{80, "Volume tier comes back in lower case", "2.4.0", "It happens on every create.", tags, []string{
			"helper", "Same here, on two accounts. It works if I write the tier in lower case. I hope that helps someone.",
			"maintainer", "2.6.0 is out, and changes how tiers are compared.",
		}},
		{61, "Inconsistent result for nimbus_volume", "2.4.0", "", tags, nil},
		{33, "Cannot create a Standard volume", "2.5.0", "", tags, nil},
		{75, "Firewall gains a rule during apply", "2.4.0", "One rule is from a dynamic block.", rules, []string{
			"helper", "We got past this by creating the network first, with `-target`.",
			"passer-by", "Just use another provider instead.",
		}},
		{40, "Inconsistent final plan with dynamic rules", "2.5.0", "", rules, nil},
		{70, "DNS record fills in a TTL", "2.4.0", "", ttl, nil},
		{52, "ttl was null, but now 300", "2.5.0", "", ttl, nil},
		{66, "Database password is inconsistent after apply", "2.4.0", "Our password ends in a space, which the API seems to trim.", password, nil},
		{58, "Sensitive attribute error on nimbus_database", "2.4.0", "The password is read from a file, so it ends in a line break.", password, nil},
		{30, "Role is absent right after it is created", "2.5.0", "The role is there in the console a few seconds later.", vanished, nil},
		{22, "Root object was present, but now absent", "2.5.0", "It only fails in our CI, whose token cannot read roles.", vanished, nil},
		{15, "Creating a role fails now and then", "2.5.0", "A second apply imports nothing, and says that the role exists.", vanished, nil},
		{45, "Refreshing a bucket crashes the provider", "2.4.0", "The bucket's owner has left the organisation.", crash("8 +0x352"), nil},
		{12, "Plugin did not respond", "2.5.0", "This bucket has no zones.", rt.Crash("nimbus", "2.5.0", rt.OutOfRange, "internal/bucket.flattenBucket resource_bucket.go:8 +0x352", rt.InRead), nil},
	}
}

// addBacklog puts those reports on the stand-in, with the provider's source and releases. It returns the first crash.
func (d *Demo) addBacklog() (crash *standin.HostedIssue) {
	repo := d.repo(backlogRepo)
	release := func(tag string, daysAgo int, notes string) {
		repo.Publish(standin.Release{Tag: tag, Notes: notes, PublishedAt: time.Now().AddDate(0, 0, -daysAgo)})
	}
	repo.Commit("Add nimbus_bucket", bucketSource("", ""))
	release("v2.4.0", 90, "")
	release("v2.5.0", 55, "")
	repo.Commit("Allow a bucket with no owner (#31)", bucketSource("", ownerCheck))
	release("v2.6.0", 10, "* resource/nimbus_dns_record: Mark `ttl` as computed\n* resource/nimbus_volume: Add `iops`")

	for _, r := range backlog() {
		body := fmt.Sprintf("%s\n\n%s```\n%s\n```\n", r.prose, rt.Versions("1.9.5", "nimbus", r.version), r.output)
		issue := repo.Add(0, time.Now().AddDate(0, 0, -r.daysAgo), "reporter", r.title, strings.TrimSpace(body))
		for comment := range slices.Chunk(r.comments, 2) {
			issue.Comment(comment[0], comment[1])
		}
		if crash == nil && strings.Contains(r.output, "panic:") {
			crash = issue
		}
	}
	return crash
}
