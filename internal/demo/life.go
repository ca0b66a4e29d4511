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

// tellLife plays the life of one bug that has no signature, from its first report to a
// regression. After each step it prints what the bot has newly written.
func (d *Demo) tellLife(ctx context.Context, out io.Writer) error {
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
	var workaround string
	return d.tell(ctx, out, "The life of one bug in "+lifeRepo+", which is not a known bug", &issues, []step{
		{says: "Someone reports it on 3.29.1, and gets first aid.", do: report("first-reporter", "3.29.1")},
		{says: "Someone else reports it.", do: report("second-reporter", "3.29.1")},
		{says: "A user describes a workaround on the original. That is only suggested to maintainers.", do: func() {
			comment := issues[0].Comment("helper", "It goes away if I write the region in lower case.")
			workaround = issues[0].CommentURL(comment.ID)
		}},
		{says: "A maintainer accepts it.", do: func() { issues[0].Comment("maintainer", "/dejaplan workaround "+workaround) }},
		{says: "A pull request closes the original.", do: func() { issues[0].CloseByPull("maintainer", repo, "queue.go") }},
		{says: "3.30.0 is released.", do: func() { repo.Publish(standin.Release{Tag: "v3.30.0", Notes: repo.GeneratedNotes()}) }},
		{says: "A late reporter is still on 3.29.1.", do: report("late-reporter", "3.29.1")},
		{says: "Someone reports it on 3.30.4.", do: report("last-reporter", "3.30.4")},
	})
}

// A step is one thing that happens on the stand-in. If it has a sequel, that runs afterwards, and may print more.
type step struct {
	says   string
	do     func()
	sequel func() error
}

// tell plays some steps. After each it prints what the bot has newly written to the issues so far.
func (d *Demo) tell(ctx context.Context, out io.Writer, title string, issues *[]*standin.HostedIssue, steps []step) error {
	fmt.Fprintf(out, "%s:\n\n", title)
	shown := map[paragraph]bool{}
	for _, s := range steps {
		fmt.Fprintf(out, "%s\n", s.says)
		err := d.play(ctx, s.do)
		if err == nil && s.sequel != nil {
			err = s.sequel()
		}
		if err != nil {
			return fmt.Errorf("playing %q: %w", s.says, err)
		}
		for _, issue := range *issues {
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
