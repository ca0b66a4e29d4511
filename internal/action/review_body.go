package action

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/review"
)

// This file words the review issue. That must notify nobody and leave no "mentioned this" on a reporter's
// issue, so outside code it has no @name, no #number and no address of an issue. It has no title and no value
// from a report either.

const (
	reviewOpening = "Dejaplan keeps this list for maintainers. Tick **Yes** or **No** under a question, and in a minute or two " +
		"the reporters are told and the list is rebuilt. It is also rebuilt every day. To stop that, close this issue: your answers are kept.\n"
	// maxBody is in characters, and is a little under GitHub's limit.
	maxBody = 65_000
	// maxNamed is for each list of issues.
	maxNamed, maxRemarks = 40, 10
)

// faultText is the review issue while a file has a mistake.
func faultText(fault error) string {
	const most = 10_000
	problems := fault.Error()
	return "## The settings have a mistake\n\nUntil this is fixed, Dejaplan only observes, and this list is not rebuilt. Any tick counts after that.\n\n" +
		asCode(strings.ToValidUTF8(problems[:min(len(problems), most)], ""))
}

// text returns as much of the list as fits in a body beside a record.
func (l reviewList) text(record reviewRecord) string {
	room := maxBody - len(record.encode())
	for {
		text := l.wholeText(record)
		if utf8.RuneCountInString(text) <= room || len(l.items) == 0 {
			return text
		}
		l.items, l.unlisted = l.items[:len(l.items)-1], l.unlisted+1
	}
}

func (l reviewList) wholeText(record reviewRecord) string {
	var b strings.Builder
	b.WriteString(reviewOpening)
	remarks := l.remarks[:min(len(l.remarks), maxRemarks)]
	if n := len(record.Owed); n > 0 {
		remarks = append(slices.Clip(remarks), english.Plural(n, "report has", "reports have")+" yet to be updated, or must wait for a label to come off. The next run goes on with it.")
	}
	for _, remark := range remarks {
		fmt.Fprintf(&b, "\n> %s\n", remark)
	}

	b.WriteString("\n## Suggestions\n")
	for _, item := range l.items {
		l.writeItem(&b, item)
	}
	if l.unlisted > 0 {
		fmt.Fprintf(&b, "\nThere is no room for %d more. They move up as these are answered.\n", l.unlisted)
	} else if len(l.items) == 0 {
		b.WriteString("\nNone.\n")
	}
	if l.unread > 0 {
		fmt.Fprintf(&b, "\nThis run had no calls left for %s. The next one goes on from there.\n", english.Plural(l.unread, "open report", ""))
	}

	l.writeIssues(&b, "Open, but the fix has shipped", "You can probably close these.", l.shipped)
	l.writeIssues(&b, "Possible regressions", "These are on a version that should have the fix.", l.regressions)
	if len(record.Answers) > 0 {
		b.WriteString("\n## Latest answers\n\n")
	}
	for _, a := range slices.Backward(record.latest()) {
		l.writeAnswer(&b, a)
	}
	return b.String()
}

func (l reviewList) writeAnswer(b *strings.Builder, a answer) {
	undo := box{reply: review.Undo, on: a.On, id: a.Suggestion.ID(), reports: map[int]string{}}
	for number := range a.Reached {
		undo.reports[number] = ""
	}
	fmt.Fprintf(b, "- %s said **%s** to: %s\n  %s%s\n", explain.Code(a.By), a.reply(), a.Words(l.issue), unticked, undo.line())
}

func (l reviewList) writeItem(b *strings.Builder, item listItem) {
	s := item.Suggestion
	fmt.Fprintf(b, "\n### %s\n\n", item.Words(l.issue))
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(item.errors))) {
		fmt.Fprintf(b, "Issue %d shows %s.\n", number, explain.Code(item.errors[number]))
	}
	if s.Kind == learn.SuggestsDuplicate {
		var says []string
		for _, e := range item.likeness {
			says = append(says, e.Says)
		}
		fmt.Fprintf(b, "Compared: %s.\n", cmp.Or(strings.Join(says, ", "), s.Reason.Describe()))
	} else {
		fmt.Fprintf(b, "Read %s first: %s.\n", linkTo("the evidence", s.Evidence), s.Reason.Describe())
	}

	yes := box{reply: review.Yes, on: item.On, id: s.ID(), reports: map[int]string{}}
	for _, number := range item.concerned {
		yes.reports[number] = ""
	}
	if post, _ := learn.PostAt(s.Evidence); post.Issue != 0 {
		yes.reports[post.Issue] = "" // The run for a tick must read it to find the suggestion again.
	}
	no := box{reply: review.No, on: item.On, id: yes.id, reports: maps.Clone(yes.reports)}
	for _, t := range item.told {
		if t.Writes() {
			yes.reports[t.Issue] = t.Digest
		}
	}
	l.writeTold(b, item)
	fmt.Fprintf(b, "\n%s\n%s\n", unticked+yes.line(), unticked+no.line())
}

// writeTold says what a yes would write. A paragraph that several comments share is given once.
func (l reviewList) writeTold(b *strings.Builder, item listItem) {
	if len(item.told) == 0 {
		b.WriteString("\nAfter a yes, nothing is written now. Later reporters of this bug are told.\n")
		return
	}
	var texts strings.Builder
	given := map[string]bool{}
	b.WriteString("\nAfter a yes:\n")
	for _, g := range review.Groups(item.told) {
		var names []string
		for _, number := range g.Issues {
			names = append(names, l.issue(number))
		}
		fmt.Fprintf(b, "%s %s %s.\n", english.WordSeries(names, "and"), english.PluralWord(len(names), "gets", "get"), g.Gets())

		var paragraphs []string
		if len(g.Labels) > 0 {
			paragraphs = append(paragraphs, "Adds the labels: "+explain.Join(g.Labels))
		}
		if len(g.RemoveLabels) > 0 {
			paragraphs = append(paragraphs, "Removes the labels: "+explain.Join(g.RemoveLabels))
		}
		for paragraph := range strings.SplitSeq(explain.Visible(g.Comment), "\n\n") {
			if given[paragraph] && paragraph != "" {
				paragraph = "(as above)"
			}
			given[paragraph] = true
			paragraphs = append(paragraphs, paragraph)
		}
		if g.Writes() {
			fmt.Fprintf(&texts, "For issue %s:\n\n%s\n", strings.Trim(strings.ReplaceAll(fmt.Sprint(g.Issues), " ", ", "), "[]"), asCode(strings.Join(slices.Compact(paragraphs), "\n\n")))
		}
	}
	if item.more > 0 {
		fmt.Fprintf(b, "Of %s besides, any that has a comment from Dejaplan is brought up to date.\n", english.Plural(item.more, "older open report", ""))
	}
	if texts.Len() > 0 {
		fmt.Fprintf(b, "\n<details><summary>What is written</summary>\n\n%s</details>\n", &texts)
	}
}

func (l reviewList) writeIssues(b *strings.Builder, heading, meaning string, numbers []int) {
	if len(numbers) == 0 {
		fmt.Fprintf(b, "\n## %s\n\nNone.\n", heading)
		return
	}
	fmt.Fprintf(b, "\n## %s\n\n%s\n\n", heading, meaning)
	slices.SortFunc(numbers, func(a, b int) int { return b - a })
	for _, number := range numbers[:min(len(numbers), maxNamed)] {
		fmt.Fprintf(b, "- %s\n", l.issue(number))
	}
	if more := len(numbers) - maxNamed; more > 0 {
		fmt.Fprintf(b, "- and %d older\n", more)
	}
}

// A linker names the issues of the repository at an address.
type linker struct{ repoURL string }

// linker takes the repository's address from any of its issues.
func (t *tracker) linker() linker {
	address := t.review.URL
	for _, i := range t.issues {
		address = cmp.Or(address, i.URL)
	}
	return linker{github.RepoURL(address)}
}

func (l linker) issue(number int) string {
	words := fmt.Sprint("issue ", number)
	if !strings.HasPrefix(l.repoURL, catalog.GitHubCom+"/") {
		// A search's address names no issue, and so leaves no mention.
		return fmt.Sprintf("[%s](%s/issues?q=is%%3Aissue+%d)", words, l.repoURL, number)
	}
	return linkTo(words, fmt.Sprint(l.repoURL, "/issues/", number))
}

// linkTo links some words to an address without leaving a mention there. Only github.com has a host for that.
func linkTo(words, address string) string {
	if redirected := catalog.WithoutMention(address); redirected != address {
		return fmt.Sprintf("[%s](%s)", words, redirected)
	}
	return words + " at " + explain.Code(address)
}

// asCode sets text as a block of code. GitHub is only said to find no mention there, so a
// zero-width space breaks each one too.
func asCode(text string) string {
	broken := strings.NewReplacer("#", "#\u200b", "@", "@\u200b", "/issues/", "/issues/\u200b", "/pull/", "/pull/\u200b", "<!--", "<!\u200b--").Replace(strings.TrimSpace(text))
	return "    " + strings.ReplaceAll(broken, "\n", "\n    ") + "\n"
}
