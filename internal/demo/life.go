package demo

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
	"github.com/dejaplan/dejaplan/internal/explain"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const lifeRepo = "example/terraform-provider-acme"

// queueSource is the provider, for the dashboard to find the bug in.
const queueSource = `package acme

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

var resources = map[string]*schema.Resource{"acme_queue": queue()}

func queue() *schema.Resource {
	return &schema.Resource{
		Create: createQueue,
		Schema: map[string]*schema.Schema{
			"region": {Type: schema.TypeString, Required: true},
		},
	}
}

func createQueue(d *schema.ResourceData, meta any) error {
	created := meta.(*Client).CreateQueue(d.Get("region").(string))
	return d.Set("region", created.Region)
}
`

// TellLife plays the life of one bug that has no signature, from its first report to a
// regression. After each step it prints what the bot has newly written.
func (d *Demo) TellLife(ctx context.Context, out io.Writer) error {
	var repo *standin.Repo
	d.Hub.Do(func() {
		repo = d.repo(lifeRepo)
		repo.Commit("Add acme_queue", standin.Tree{"queue.go": queueSource})
		repo.Publish(standin.Release{Tag: "v3.29.1"})
	})
	var issues []*standin.HostedIssue
	report := func(author, version string) func() {
		return func() {
			body := rt.Versions("1.9.5", "acme", version) + "```\n" + rt.Result("acme_queue", rt.Changed(".region", "EU-West", "eu-west")) + "\n```"
			issues = append(issues, repo.Open(author, "The region of acme_queue is inconsistent after apply", body))
		}
	}
	fmt.Fprintf(out, "The life of one bug in %s, which has no signature:\n\n", lifeRepo)
	shown := map[paragraph]bool{}
	var workaround string
	for _, step := range []struct {
		says string
		do   func()
	}{
		{"Someone reports it on 3.29.1, and gets first aid.", report("first-reporter", "3.29.1")},
		{"Someone else reports it.", report("second-reporter", "3.29.1")},
		{"A user describes a workaround on the original. That is only suggested to maintainers.", func() {
			comment := issues[0].Comment("helper", "It goes away if I write the region in lower case.")
			workaround = issues[0].CommentURL(comment.ID)
		}},
		{"A maintainer accepts it.", func() { issues[0].Comment("maintainer", "/dejaplan workaround "+workaround) }},
		{"A pull request closes the original.", func() { issues[0].CloseByPull("maintainer", repo, "queue.go") }},
		{"3.30.0 is released.", func() { repo.Publish(standin.Release{Tag: "v3.30.0", Notes: repo.GeneratedNotes()}) }},
		{"A late reporter is still on 3.29.1.", report("late-reporter", "3.29.1")},
		{"Someone reports it on 3.30.4.", report("last-reporter", "3.30.4")},
	} {
		if err := d.play(ctx, step.do); err != nil {
			return fmt.Errorf("playing %q: %w", step.says, err)
		}
		fmt.Fprintf(out, "%s\n", step.says)
		for _, issue := range issues {
			d.Hub.Do(func() { printNews(out, issue, shown) })
		}
		fmt.Fprintln(out)
	}
	return nil
}

// A paragraph is one of a comment's.
type paragraph struct {
	commentID int64
	text      string
}

// printNews prints the paragraphs of the bot's comments that have not been shown for an issue.
func printNews(out io.Writer, issue *standin.HostedIssue, shown map[paragraph]bool) {
	for _, comment := range issue.BotComments() {
		var news []string
		for text := range strings.SplitSeq(comment.Body, "\n\n") {
			if p := (paragraph{comment.ID, text}); !shown[p] {
				shown[p] = true
				news = append(news, text)
			}
		}
		how := "is edited to say"
		if strings.Join(news, "\n\n") == comment.Body {
			how = "gets a comment"
		}
		if len(news) > 0 {
			fmt.Fprintf(out, "  #%d (%s) %s:\n%s", issue.Number, labelsOf(issue), how, explain.Quote(strings.Join(news, "\n\n")))
		}
	}
}
