package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/explain/diagnosis"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
)

// outputs are the step's outputs. Later steps may put them in a script, so none holds a
// reporter's text: each is a number, or one of the bot's or the catalog's words.
type outputs struct{ verdict, signature, duplicateOf, similar, fixedIn string }

func (r *run) setOutputs(o outputs) error {
	_, err := fmt.Fprintf(r.job.Outputs, "verdict=%s\nsignature=%s\nduplicate_of=%s\nsimilar=%s\nfixed_in=%s\n", o.verdict, o.signature, o.duplicateOf, o.similar, o.fixedIn)
	return err
}

func (r *run) reportNothing(reason string) error {
	r.log.say(reason)
	_, err := fmt.Fprintln(r.job.Summary, reason)
	return cmp.Or(err, r.setOutputs(outputs{verdict: string(classify.None)}))
}

// report writes the step's summary and outputs for the event's issue.
func (r *run) report(ctx context.Context, s *state) error {
	i, d := s.of, s.of.decided.Decision
	advised := i.decided.Facts.Advice
	r.log.say(fmt.Sprintf("#%d is %s", i.Number, explain.Headline(d)))

	var page strings.Builder
	fmt.Fprintf(&page, "## Issue %d: %s\n\n%s\n\n%s\n\n", i.Number, explain.Headline(d), r.outcome(s), explain.Markdown(d))
	if labels := r.settings.LabelNames(advised.Labels); len(labels) > 0 {
		fmt.Fprintf(&page, "### Labels\n\n`%s`\n\n", strings.Join(labels, "`, `"))
	}
	if advised.Comment != "" {
		fmt.Fprintf(&page, "### Comment\n\n> %s\n\n", strings.ReplaceAll(explain.Visible(r.settings.Sign(advised.Comment)), "\n", "\n> "))
	}
	if suggestions := d.Suggestions(); len(suggestions) > 0 {
		page.WriteString("### Suggestions\n\nReporters are not told of these. To accept one, comment its command on any report of the bug.\n\n")
		for _, s := range suggestions {
			fmt.Fprintf(&page, "- %s See <%s>, and accept it with `%s`\n", explain.Suggested(s), s.Evidence, s.Command())
		}
		page.WriteString("\n")
	}
	if x, ok := d.FirstError(); ok {
		usual := diagnosis.For(x)
		fmt.Fprintf(&page, "### For maintainers\n\n**Usual cause:** %s\n\n**Usual remedy:** %s\n\n", usual.Cause, usual.Remedy)
		if r.job.CheckoutDir != "" {
			page.WriteString(r.whereInSource(ctx, d.Report))
		}
	}
	_, err := io.WriteString(r.job.Summary, page.String())

	o := outputs{verdict: string(d.Verdict), signature: advised.Key.Signature, similar: strings.Trim(fmt.Sprint(d.Similar), "[]"), fixedIn: advised.Key.Upgrade}
	if d.DuplicateOf != nil {
		o.duplicateOf = fmt.Sprint(d.DuplicateOf.Number)
	}
	return cmp.Or(err, r.setOutputs(o))
}

// reportOther adds a line to the summary, for a report that the event bears on.
func (r *run) reportOther(s *state) error {
	_, err := fmt.Fprintf(r.job.Summary, "- Issue %d is %s. %s\n", s.of.Number, explain.Headline(s.of.decided.Decision), r.outcome(s))
	return err
}

// outcome says what was written to an issue, and what stopped the rest.
func (r *run) outcome(s *state) string {
	done := []string{}
	for _, w := range s.made {
		done = append(done, describe(w))
	}
	said := "Dejaplan " + cmp.Or(english.OxfordWordSeries(done, "and"), "wrote nothing") + "."
	switch plan := s.plan; {
	case s.knewTooLittle:
		said += " It could not read enough of the earlier issues to change what it wrote."
	case plan.Hold == policy.Queued:
		said += " GitHub did not take the rest."
	case plan.Hold == policy.History && !s.of.thread().Closed():
		said += " The issue is over a week old, and a maintainer's `/dejaplan recheck` would answer it."
	case plan.Hold != "":
		said += " It holds back because " + plan.Reason + "."
	case s.snapshot.Bot.Comment.Overruled && s.of.decided.Facts.Advice.Comment != "":
		said += " It posts no comment, since it seems that someone has deleted or rewritten one."
	}
	return said
}

func describe(w policy.Write) string {
	labels := " `" + strings.Join(w.Labels, "`, `") + "`"
	return map[policy.WriteKind]string{
		policy.PostComment: "commented", policy.EditComment: "edited its comment", policy.DeleteComment: "deleted a second comment of its own",
		policy.PostNotice: "posted a release notice", policy.EditNotice: "edited its release notice",
		policy.Answer: "answered a command", policy.React: "gave a command a thumbs-up",
		policy.AddLabels: "added" + labels, policy.RemoveLabel: "removed" + labels, policy.CreateLabel: "created the label" + labels,
	}[w.Kind]
}

// whereInSource returns the summary's section on the lines that may need the fix. It has them at
// the reporter's version if the checkout has that tag, and otherwise as they are now.
func (r *run) whereInSource(ctx context.Context, rep report.Report) string {
	var (
		clone locate.Clone
		err   error
		ref   string
	)
	for _, ref = range append(locate.Tags(locate.FailingVersion(rep)), "HEAD") {
		clone, err = locate.OpenClone(ctx, r.job.CheckoutDir, ref)
		if !errors.Is(err, locate.ErrNoRef) {
			break
		}
	}
	var found locate.Answer
	if err == nil {
		found, err = locate.Trace(ctx, clone, clone, rep)
	}
	if err != nil {
		return "### Where in the source\n\nNot found: " + plainText(err.Error()) + ".\n\n"
	}

	var b strings.Builder
	repoURL, _, _ := strings.Cut(r.event.Issue.URL, "/issues/")
	fmt.Fprintf(&b, "### Where in the source\n\nAt %s:\n\n", strings.Replace(ref, "HEAD", "the commit that was checked out", 1))
	for _, p := range found.Places {
		fmt.Fprintf(&b, "1. [%s:%d](<%s/blob/%s/%s#L%d>): %s\n", plainText(p.File), p.Line, repoURL, clone.Commit, (&url.URL{Path: p.File}).EscapedPath(), p.Line, p.Why)
	}
	if d := found.Diagnosis; d != nil {
		fmt.Fprintf(&b, "\n**Cause:** %s\n\n**Remedy:** %s\n", d.Cause, d.Remedy)
	}
	if len(found.Suspects) > 0 {
		fmt.Fprintf(&b, "\nCommits between %s and %s that touched these files:\n\n", found.Window.LastGood, found.Window.Failing)
	}
	for _, s := range found.Suspects {
		fmt.Fprintf(&b, "- [%.10s](%s/commit/%[1]s) %[3]s", s.Commit, repoURL, plainText(s.Subject))
		if s.Pull != 0 {
			fmt.Fprintf(&b, " ([pull request %d](%s/pull/%[1]d))", s.Pull, repoURL)
		}
		b.WriteString("\n")
	}
	for _, note := range found.Notes {
		b.WriteString("\n" + plainText(note) + "\n")
	}
	return b.String() + "\n"
}

// plainText keeps a path or a commit's subject from being read as Markdown.
var plainText = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "\n", " ").Replace
