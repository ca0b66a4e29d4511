package action

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/explain/diagnosis"
	"github.com/dejaplan/dejaplan/internal/policy"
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
	suggestions, source := d.Suggestions(), ""
	if _, shown := d.FirstError(); shown && r.job.CheckoutDir != "" {
		source = r.whereInSource(ctx, i)
		suggestions = i.withLaterChange(suggestions)
	}
	if len(suggestions) > 0 {
		page.WriteString("### Suggestions\n\nReporters are not told of these. To accept one, comment its command on this issue.\n\n")
		for _, s := range suggestions {
			fmt.Fprintf(&page, "- %s See <%s>, and accept it with `%s`\n", explain.Suggested(s), s.Evidence, s.Command())
		}
		page.WriteString("\n")
	}
	if x, ok := d.FirstError(); ok {
		usual := diagnosis.For(x)
		fmt.Fprintf(&page, "### For maintainers\n\n**Usual cause:** %s\n\n**Usual remedy:** %s\n\n", usual.Cause, usual.Remedy)
		page.WriteString(source)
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
	case s.of.timeline.BelongsToApp():
		said = "The Action leaves this issue to the Dejaplan App, which has written to it."
	case s.knewTooLittle:
		said += " It could not read enough of the earlier issues to change what it wrote."
	case plan.Hold == policy.Queued:
		said += " GitHub did not take the rest."
	case plan.Hold == policy.History && !s.of.thread().Closed():
		said += " The issue is over a week old, and a maintainer's `/dejaplan recheck` would answer it."
	case plan.Hold != "":
		said += " It writes no more, because " + plan.Reason + "."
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
