package main

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/replay"
	"github.com/dejaplan/dejaplan/internal/report"
)

// decideFlags are the flags that classify and replay share.
type decideFlags struct {
	JSON      bool   `help:"Print one line of JSON for each issue."`
	Repo      string `help:"The repository that the text was filed in." placeholder:"OWNER/NAME"`
	Catalog   string `help:"Add the known bugs in this folder to the built-in ones." placeholder:"DIR" xor:"catalog"`
	NoCatalog bool   `help:"Use no known bugs at all." xor:"catalog"`
	Settings  string `help:"Decide as a repository with this dejaplan.yml would." placeholder:"FILE"`
}

// Validate is called by kong.
func (f decideFlags) Validate() error { return checkRepo("--repo", f.Repo) }

func (f decideFlags) catalog() (*catalog.Catalog, error) {
	if f.NoCatalog {
		return &catalog.Catalog{}, nil
	}
	return loadCatalog(f.Catalog)
}

// An adviser gives the labels and the comment for a decision on someone's issue.
type adviser func(d *classify.Decision, author string) advice.Advice

func (f decideFlags) adviser(c console) (adviser, error) {
	told := map[report.Kind]bool{}
	tellOnce := func(d *classify.Decision, s settings.Settings) {
		for _, kind := range d.Report.Only(s.Kinds()).Off {
			if !told[kind] {
				fmt.Fprintf(c.err, "bot: some errors get no labels and no comment, since %s; see --settings\n", kind.IsOff())
			}
			told[kind] = true
		}
	}
	if f.Settings == "" {
		return func(d *classify.Decision, _ string) advice.Advice {
			tellOnce(d, settings.Default())
			return settings.Default().Advise(d)
		}, nil
	}
	source, err := readText(f.Settings, c, settings.MaxSize)
	if err != nil {
		return nil, err
	}
	s, problems := settings.Parse(f.Settings, source)
	if len(problems) > 0 {
		return nil, problems
	}
	return func(d *classify.Decision, author string) advice.Advice {
		tellOnce(d, s)
		return policy.ForNewIssue(d, s, policy.IssueState{Author: author})
	}, nil
}

type classifyCommand struct {
	decideFlags `embed:""`

	Title string `help:"The issue's title." placeholder:"TEXT"`
	File  string `arg:"" default:"-" help:"The issue's body or a log; - is standard input."`
}

// issueAddress stands for the address of the issue that the text is from.
const issueAddress = "ISSUE_URL"

func (cmd classifyCommand) Run(c console) error {
	signatures, err := cmd.catalog()
	if err != nil {
		return err
	}
	advise, err := cmd.adviser(c)
	if err != nil {
		return err
	}
	body, err := readLog(cmd.File, c)
	if err != nil {
		return err
	}
	r := report.Parse(report.Source{Repo: cmd.Repo, Title: cmd.Title, Body: body})
	decision := classify.Match(signatures, classify.Filing{Repo: cmd.Repo, CreatedAt: time.Now()}, r)
	decision.Link(nil)
	if decision.Verdict != classify.None {
		// All that a text can say of its own bug is a workaround, and nobody has vouched for that.
		opening := learn.Post{Repo: cmd.Repo, Markdown: body, Note: learn.Note{URL: issueAddress, Opening: true}}
		decision.Learn(learn.Of(learn.Evidence{Notes: opening.Notes()}))
	}

	if cmd.JSON {
		return jsonLines(c.out).Encode(explain.NewRecord(decision, advise(decision, "")))
	}
	return c.print(explain.Text(decision, advise(decision, "")))
}

type replayCommand struct {
	decideFlags `embed:""`

	Comments bool   `help:"Show each comment that Dejaplan would have posted."`
	Releases string `placeholder:"FILE" help:"The repository's releases, from \"gh api --paginate repos/OWNER/NAME/releases\"."`
	File     string `arg:"" help:"Issues as JSON, from \"gh issue list --json\" or the REST API; - is standard input."`
}

const maxExportSize = 2 << 30

func (cmd replayCommand) Run(c console) error {
	signatures, err := cmd.catalog()
	if err != nil {
		return err
	}
	advise, err := cmd.adviser(c)
	if err != nil {
		return err
	}
	releases, err := cmd.releases(c)
	if err != nil {
		return err
	}
	var issues []replay.ExportedIssue
	var bad []replay.BadRecord
	err = withText(cmd.File, c, maxExportSize, func(export io.Reader) (err error) {
		issues, bad, err = replay.Read(export, cmd.Repo)
		return err
	})
	if err != nil {
		return err
	}
	if len(issues)+len(bad) == 0 {
		fmt.Fprintln(c.err, "bot: the input is empty, or has no issues; did the export fail?")
	}
	for _, record := range bad {
		fmt.Fprintln(c.err, "bot: skipping", explain.Printable(record.Error()))
	}
	if len(issues) > 0 && releases.List != nil && !slices.ContainsFunc(issues, func(i replay.ExportedIssue) bool { return releases.Of(i.Repo) != nil }) {
		return fmt.Errorf("the releases are those of %s, and no issue is from there", explain.Printable(releases.Repo))
	}
	fmt.Fprintf(c.err, "Issues to replay: %d\n", len(issues))

	out := bufio.NewWriter(c.out)
	lines := jsonLines(out)
	var summary replay.Summary
	done, shown := 0, time.Now()
	for issue, decision := range replay.Run(signatures, issues, releases) {
		a := advise(decision, issue.Author)
		summary.Add(issue, decision, a)
		if cmd.JSON {
			if err := lines.Encode(explain.NewRecord(decision, a)); err != nil {
				return err
			}
		} else if cmd.Comments && a.Comment != "" {
			fmt.Fprintf(out, "%s\n%s\n", explain.Printable(fmt.Sprintf("%s#%d %s", issue.Repo, issue.Number, issue.Title)), explain.Quote(a.Comment))
		}
		done++
		if time.Since(shown) > time.Second {
			fmt.Fprintf(c.err, "%d of %d, up to %s\n", done, len(issues), issue.CreatedAt.Format(time.DateOnly))
			shown = time.Now()
		}
	}
	if !cmd.JSON {
		fmt.Fprint(out, summary.String())
	}
	if err := out.Flush(); err != nil {
		return fmt.Errorf("writing the decisions: %w", err)
	}
	if len(bad) > 0 {
		return fmt.Errorf("records that could not be read: %d", len(bad))
	}
	return nil
}

func (cmd replayCommand) releases(c console) (releases replay.Releases, err error) {
	if cmd.Releases == "" {
		return releases, nil
	}
	err = withText(cmd.Releases, c, maxExportSize, func(list io.Reader) (err error) {
		releases, err = replay.ReadReleases(list)
		if err != nil {
			return fmt.Errorf("%s: %w", cmd.Releases, err)
		}
		return nil
	})
	return releases, err
}
