package classify_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/replay"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// A filed is an issue in a test's history. Times are in days.
type filed struct {
	body          string
	day, closedOn int
	reason        classify.CloseReason
	number        int
	// comment is one by its author.
	comment   string
	commentOn int
}

// last replays a history and returns the last decision. Issues are numbered
// from 1 unless they say otherwise.
func last(c *catalog.Catalog, repo string, history ...filed) (d *classify.Decision) {
	on := func(day int) time.Time { return time.Date(2024, 1, 1+day, 0, 0, 0, 0, time.UTC) }
	var issues []replay.ExportedIssue
	for i, f := range history {
		thread := classify.Thread{Number: cmp.Or(f.number, i+1), CreatedAt: on(f.day), Reason: f.reason}
		if f.closedOn > 0 {
			thread.ClosedAt = on(f.closedOn)
		}
		source := report.Source{Repo: repo, Body: f.body}
		if f.comment != "" {
			source.FollowUps = []report.FollowUp{{Text: f.comment, At: on(f.commentOn)}}
		}
		issues = append(issues, replay.ExportedIssue{Thread: thread, Source: source})
	}
	for _, d = range replay.Run(c, issues, replay.Releases{}) { //nolint:revive // Only the last is wanted.
	}
	return d
}

func links(d *classify.Decision) string {
	var related []int
	for _, link := range d.Related {
		related = append(related, link.Number)
	}
	if d.DuplicateOf != nil {
		return fmt.Sprint("duplicate of ", d.DuplicateOf.Number)
	}
	return fmt.Sprint("related to ", related)
}

func TestDuplicatesWithoutACatalog(t *testing.T) {
	t.Parallel()
	v := func(version string) string { return rt.Versions("1.9.0", "acme", version) }
	const set = ": was null, but now cty.True"
	size := rt.Result("acme_db_table", ".size"+set)
	absent := func(resource string) string { return rt.Result(resource, "Root object was present, but now absent") }
	secret := rt.Result("acme_db_table", ".token: inconsistent values for sensitive attribute")
	tags := func(resource string) string {
		return rt.FinalPlan(resource, `.tags_all: new element "Name" has appeared`)
	}
	rounded := func(resource, attribute string) string {
		return strings.NewReplacer("google_compute_url_map", resource, "map_id", attribute, "google", "acme").Replace(rt.RoundedID)
	}
	unplanned := func(resource, attribute string) string {
		return rt.InvalidPlan(resource, attribute+": planned value cty.False for a non-computed attribute")
	}
	unknownID := rt.FinalPlan("acme_db_table", ".id: was known, but now unknown")
	motd := func(was, now string) string { return rt.Result("acme_host", rt.Changed(".motd", was, now)) }
	const emptyTags = ".tags: was null, but now cty.MapValEmpty(cty.String)"
	cutShort, _, _ := strings.Cut(size, "produced an")
	const prose = "Rotating the replica credentials through the nightly pipeline breaks failover.\n"

	for _, test := range []struct {
		name    string
		history []filed
		want    string
	}{
		{"the same error, years later", []filed{{body: size}, {body: size, day: 900}}, "duplicate of 1"},
		{"a duplicate's duplicate", []filed{{body: size}, {body: v("2.0.0") + size, day: 500}, {body: v("2.0.0") + size, day: 501}}, "duplicate of 1"},
		{"order is by time, not number", []filed{{body: size, number: 9}, {body: size, day: 1, number: 4}}, "duplicate of 9"},
		{"an old issue gains the error", []filed{{body: "Please add it.", comment: size, commentOn: 900}, {body: size, day: 500}}, "duplicate of 2"},
		{"…and is no original meanwhile", []filed{{body: "Please add it.", comment: size, commentOn: 900}, {body: size, day: 500}, {body: size, day: 901}}, "duplicate of 2"},
		{"an old report gains a second error", []filed{{body: secret, comment: tags("acme_queue"), commentOn: 900}, {body: tags("acme_queue"), day: 500}}, "related to []"},
		{"…and is not its original", []filed{{body: secret, comment: tags("acme_queue"), commentOn: 900}, {body: tags("acme_queue"), day: 500}, {body: tags("acme_queue"), day: 901}}, "duplicate of 2"},
		{"a clipped paste is completed", []filed{{body: strings.Split(size, set)[0], comment: size, commentOn: 9}, {body: size, day: 5}}, "duplicate of 1"},
		{"closed as fixed long before", []filed{{body: size, closedOn: 5}, {body: size, day: 300}}, "related to [1]"},
		{"…but the reporter has not upgraded", []filed{{body: v("2.0.0") + size, closedOn: 5}, {body: v("1.9.0") + size, day: 300}}, "duplicate of 1"},
		{"closed as stale", []filed{{body: size, closedOn: 5, reason: classify.NotPlanned}, {body: size, day: 300}}, "duplicate of 1"},
		{"closed only later", []filed{{body: size, closedOn: 400}, {body: size, day: 300}}, "duplicate of 1"},
		{"closed as a duplicate", []filed{{body: size, closedOn: 1, reason: classify.Duplicate}, {body: size, day: 2}}, "related to [1]"},

		{
			"another attribute, in the same words on the same day",
			[]filed{{body: prose + v("2.0.0") + size}, {body: prose + v("2.0.0") + rt.Result("acme_db_table", ".name"+set)}},
			"related to [1]",
		},
		{
			"another attribute of one block, with all else the same",
			[]filed{{body: prose + rt.Result("acme_db", rt.Changed(".settings[0].tier", "a", "b"))}, {body: prose + rt.Result("acme_db", rt.Changed(".settings[0].size", "a", "b"))}},
			"related to [1]",
		},
		{"another resource", []filed{{body: v("2.0.0") + size}, {body: v("2.0.0") + rt.Result("acme_queue", ".size"+set)}}, "related to [1]"},
		{"nothing in common", []filed{{body: v("2.0.0") + size}, {body: v("2.0.0") + rt.Result("acme_queue", ".name"+set)}}, "related to []"},
		{"another violation", []filed{{body: size}, {body: rt.Result("acme_db_table", ".size: was cty.True, but now null")}}, "related to [1]"},
		{
			"respelled against really changed",
			[]filed{{body: rt.Result("acme_pod", rt.Changed(".cpu", "1000m", "1"))}, {body: rt.Result("acme_pod", rt.Changed(".cpu", "1000m", "250m"))}},
			"related to [1]",
		},
		{
			"a block that appears against one that goes",
			[]filed{{body: rt.Result("acme_pod", ".a: block count changed from 0 to 1")}, {body: rt.Result("acme_pod", ".a: block count changed from 1 to 0")}},
			"related to [1]",
		},
		{
			"different keys of one map",
			[]filed{{body: rt.Result("acme_vm", rt.Changed(`.config["memory"]`, "2GB", "8GB"))}, {body: rt.Result("acme_vm", rt.Changed(`.config["os"]`, "a", "b"))}},
			"related to [1]",
		},
		{
			"one respelling in two services",
			[]filed{{body: rt.Result("acme_db_table", rt.Changed(".kms_key", "k-1", "arn:key/k-1"))}, {body: rt.Result("acme_queue", rt.Changed(".kms_key", "k-1", "arn:key/k-1"))}},
			"related to [1]",
		},
		{"filled against replaced", []filed{{body: motd("", "Welcome")}, {body: motd("hello", "Good day")}}, "related to [1]"},
		{"emptied against replaced", []filed{{body: motd("hello", "Good day")}, {body: motd("hello", "")}}, "related to [1]"},
		{"filled, with other values", []filed{{body: motd("", "Welcome")}, {body: motd("", "Good day")}}, "duplicate of 1"},
		{
			"the report of its own fault",
			[]filed{{body: motd("", "Welcome")}, {body: motd("hello", "Good day"), day: 1}, {body: motd("hi", "Evening"), day: 400}},
			"duplicate of 2",
		},
		{"the results of sibling resources", []filed{{body: size}, {body: rt.Result("acme_db_table_copy", ".size"+set)}}, "related to [1]"},
		{"the tags in two resources' results", []filed{{body: rt.Result("acme_queue", emptyTags)}, {body: rt.Result("acme_host", emptyTags)}}, "related to [1]"},
		{"cut short before the attribute", []filed{{body: size}, {body: cutShort}}, "related to [1]"},
		{"the reporter says it is another", []filed{{body: size}, {body: "This is not the same as #1.\n" + size}}, "related to [1]"},
		{"…or says so in a comment", []filed{{body: size}, {body: size, comment: "It isn't the same issue as #1."}}, "related to [1]"},
		{"an issue that it names is a candidate", []filed{{body: size}, {body: "See #1.\n" + rt.FinalPlan("acme_queue", ".id: was known, but now unknown")}}, "related to [1]"},
		{"a second, unrelated error", []filed{{body: size}, {body: size + absent("acme_queue")}}, "related to [1]"},

		{"vanished, and nothing more", []filed{{body: absent("acme_user")}, {body: absent("acme_user"), day: 1}}, "related to [1]"},
		{"vanished on one release", []filed{{body: v("2.0.0") + absent("acme_user")}, {body: v("2.0.0") + absent("acme_user"), day: 1}}, "related to [1]"},
		{"vanished, in the same words, again", []filed{{body: prose + absent("acme_user")}, {body: prose + absent("acme_user")}, {body: prose + absent("acme_user")}}, "related to [1 2]"},
		{"vanished, and said to be the same", []filed{{body: absent("acme_user")}, {body: "Same problem as #1.\n" + absent("acme_user"), day: 1}}, "duplicate of 1"},
		{"vanished, different resources", []filed{{body: v("2.0.0") + absent("acme_user")}, {body: v("2.0.0") + absent("acme_queue")}}, "related to []"},
		{"sensitive, and nothing more", []filed{{body: secret}, {body: secret, day: 1}}, "related to [1]"},
		{"sensitive, in the same words, again", slices.Repeat([]filed{{body: prose + secret}}, 3), "related to [1 2]"},
		{"sensitive, and said to be the same", []filed{{body: secret}, {body: "Duplicate of #1\n" + secret, day: 1}}, "duplicate of 1"},

		{"an attribute of every resource", []filed{{body: tags("acme_queue")}, {body: tags("acme_db_table"), day: 400}}, "duplicate of 1"},
		{"one telling relation", []filed{{body: rounded("acme_net_map", "map_id")}, {body: rounded("acme_net_region_map", "map_id"), day: 400}}, "duplicate of 1"},
		{"…and nothing more", []filed{{body: rounded("acme_net_map", "map_id")}, {body: rounded("acme_net_proxy_rule", "rule_id"), day: 400}}, "related to [1]"},
		{"plans break after a release", []filed{{body: v("2.0.0") + unplanned("acme_zone", ".paused")}, {body: v("2.0.1") + unplanned("acme_db_table", ".ttl"), day: 4}}, "duplicate of 1"},
		{"…or a year apart", []filed{{body: v("2.0.0") + unplanned("acme_zone", ".paused")}, {body: v("2.0.1") + unplanned("acme_db_table", ".ttl"), day: 365}}, "related to []"},
		{"only a follow-on is shared", []filed{{body: unknownID}, {body: rt.ActionChanged("acme_db_table") + unknownID, day: 200}}, "related to [1]"},
	} {
		if d := last(&catalog.Catalog{}, "x/terraform-provider-acme", test.history...); links(d) != test.want {
			t.Errorf("%s: got %s, want %s, because %q", test.name, links(d), test.want, d.Reasons)
		}
	}
}

func TestDuplicatesOfCataloguedBugs(t *testing.T) {
	t.Parallel()
	old := rt.Versions("0.14.3", "google", "3.50.0") + rt.RoundedID
	back := rt.Versions("1.9.0", "google", "6.0.0") + rt.RoundedID
	c := builtIn(t)
	for _, test := range []struct {
		name, repo string
		history    []filed
		want       string
	}{
		{"the main thread", googleRepo, []filed{{body: old, number: 9000}, {body: old, number: 9001}}, "duplicate of 7945"},
		{"in any letter case", "HashiCorp/Terraform-Provider-Google", []filed{{body: old, number: 9000}}, "duplicate of 7945"},
		{"never itself", googleRepo, []filed{{body: old, number: 7944}, {body: old, number: 7945}}, "related to [7944]"},
		{"even if it does not match", googleRepo, []filed{{body: rt.Uncatalogued}, {body: rt.Uncatalogued, number: 7945}}, "related to [1]"},
		{"never a later thread", googleRepo, []filed{{body: old, number: 7944}}, "related to []"},
		{"in another repository, the link that it has anyway", "x/module", []filed{{body: old, number: 9000}, {body: old, number: 9001}}, "duplicate of 9000"},
		{"closed with a fix", googleRepo, []filed{{number: 7945, closedOn: 1}, {body: old, number: 9000, day: 500}}, "duplicate of 7945"},
		{"closed without one", googleRepo, []filed{{number: 3937, closedOn: 1}, {body: rt.DynamicBackend, number: 9000, day: 2}}, "related to []"},
		{"with another error too", googleRepo, []filed{{body: old + rt.Uncatalogued, number: 9000}}, "related to []"},
		{"a regression is no duplicate of the bug", googleRepo, []filed{{body: old, number: 7945}, {body: back, number: 9000}}, "related to [7945]"},
		{"but of its own first report", googleRepo, []filed{{body: back, number: 9000}, {body: back, number: 9001}, {body: back, number: 9002}}, "duplicate of 9000"},
		{
			"what the catalog rules out stays apart", googleRepo,
			[]filed{{body: old, number: 9000}, {body: rt.Versions("0.13.0", "google", "3.50.0") + rt.RoundedID, number: 9001}},
			"related to [9000]",
		},
	} {
		if d := last(c, test.repo, test.history...); links(d) != test.want {
			t.Errorf("%s: got %s, want %s, because %q", test.name, links(d), test.want, d.Reasons)
		}
	}
}

func TestLargeClusterKeepsItsOriginal(t *testing.T) {
	t.Parallel()
	history := make([]filed, 5*classify.CandidatesPerKey)
	for i := range history {
		history[i] = filed{body: rt.Uncatalogued, day: i}
	}
	if got := links(last(&catalog.Catalog{}, googleRepo, history...)); got != "duplicate of 1" {
		t.Errorf("got %s", got)
	}
}

func TestSimilar(t *testing.T) {
	t.Parallel()
	absent := rt.Result("acme_user", "Root object was present, but now absent")
	size := rt.Result("acme_db_table", ".size: was null, but now cty.True")
	hidden := func(key string) string {
		return "It fails on acme_site once `login_options` has `" + key + "`.\n\n```\n" +
			rt.Result("acme_site", ".login_options: inconsistent values for sensitive attribute") + "```\n"
	}
	for _, test := range []struct {
		name    string
		history []filed
		want    []int
	}{
		{"three at most", slices.Repeat([]filed{{body: absent}}, 6), []int{1, 2, 3}},
		{"not the original of its link", []filed{{body: size}, {body: size}, {body: size}}, nil},
		{"an original, not its duplicates", []filed{{body: size}, {body: size}, {body: size + absent}}, []int{1}},
		{"not one that the reporter rules out", []filed{{body: absent}, {body: absent}, {body: "Unlike #1:\n" + absent}}, []int{2}},
		{
			"first the one that names the same hidden key",
			[]filed{{body: hidden("ldap_token")}, {body: hidden("mail_host"), day: 500}, {body: hidden("ldap_token"), day: 501}},
			[]int{1, 2},
		},
		{
			"otherwise the likeliest",
			[]filed{{body: hidden("ldap_token")}, {body: hidden("mail_host"), day: 500}, {body: hidden("saml_cert"), day: 501}},
			[]int{2, 1},
		},
		{"the same hidden key, though it was fixed", []filed{{body: hidden("ldap_token"), closedOn: 5}, {body: hidden("ldap_token"), day: 300}}, []int{1}},
		{"not a mere relation", []filed{{body: size}, {body: rt.Result("acme_db_table", ".name: was cty.True, but now null"), day: 400}}, nil},
		{"for a report that only names the error", []filed{{body: absent}, {body: "I get Provider produced inconsistent result after apply for acme_user."}}, []int{1}},
	} {
		if d := last(&catalog.Catalog{}, "x/terraform-provider-acme", test.history...); !slices.Equal(d.Similar, test.want) {
			t.Errorf("%s: got %v, want %v, because %q", test.name, d.Similar, test.want, d.Reasons)
		}
	}
}

func TestReplayKnowsOnlyWhatWasKnownThen(t *testing.T) {
	t.Parallel()
	for day, closed := range map[int]bool{2: false, 4: true} {
		d := last(&catalog.Catalog{}, googleRepo, filed{body: rt.Uncatalogued, closedOn: 3, reason: classify.NotPlanned}, filed{body: rt.Uncatalogued, day: day})
		if d.DuplicateOf == nil || d.DuplicateOf.Closed() != closed {
			t.Errorf("on day %d the original is %+v", day, d.DuplicateOf)
		}
	}
}
