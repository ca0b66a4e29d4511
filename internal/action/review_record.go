package action

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/triage"
)

const reviewTitle = "Dejaplan: suggestions to review"

// A reviewIssue has no Number if the repository has none.
type reviewIssue struct {
	github.Issue

	// revisions are those of its body, oldest first. ours is the last that the Action wrote,
	// and record is from that, so no edit by anyone else can change it.
	revisions []github.Revision
	ours      string
	record    reviewRecord
}

// isReviewIssue goes by the marker or the title, since a person can change either.
func isReviewIssue(i github.Issue) bool {
	return i.User.Login == github.WorkflowLogin && i.PullRequest == nil && (strings.HasPrefix(i.Body, report.ReviewMarker) || i.Title == reviewTitle)
}

// findReviewIssue looks for the review issue, open or closed, once in a run. It does so even if the setting
// is off, since what maintainers have answered there still holds.
func (t *tracker) findReviewIssue(ctx context.Context) (err error) {
	if t.review == nil {
		t.review, err = t.fetchReviewIssue(ctx)
	}
	return err
}

func (t *tracker) fetchReviewIssue(ctx context.Context) (*reviewIssue, error) {
	// The list is up to date, and a search is not. But a search reaches past a workflow's last 100 issues.
	latest, err := t.api.LatestBy(ctx, t.repo, github.WorkflowLogin)
	found := latest.Items
	if err == nil && latest.Next != "" && !slices.ContainsFunc(found, isReviewIssue) {
		var older github.Found
		older, err = t.search(ctx, "author:app/github-actions dejaplan review", github.Newest)
		found = older.Issues
	}
	if err != nil {
		return nil, fmt.Errorf("looking for the review issue: %w", err)
	}
	page := &reviewIssue{}
	for _, i := range found {
		if isReviewIssue(i) {
			page.Issue = i // If two runs have each opened one, the older counts.
		}
	}
	if page.Number != 0 {
		if err := t.readRecord(ctx, page); err != nil {
			return nil, fmt.Errorf("reading the review issue, #%d: %w", page.Number, err)
		}
	}
	return page, nil
}

func (t *tracker) readRecord(ctx context.Context, page *reviewIssue) (err error) {
	page.revisions, err = t.api.Revisions(ctx, t.name(page.Number))
	if err != nil {
		return fmt.Errorf("fetching its history: %w", err)
	}
	page.ours = page.Body
	for _, revision := range page.revisions {
		page.Body = revision.Body
		if revision.By.Login == github.WorkflowLogin && strings.Contains(revision.Body, recordStart) {
			page.ours = revision.Body
		}
	}
	_, page.record, err = splitBody(page.ours)
	return err
}

// A reviewRecord is what the Action keeps in the review issue. It is stored as compressed JSON.
type reviewRecord struct {
	// Answers are oldest first.
	Answers []answer `json:"answers,omitempty"`
	// LastEdit is the id of the last edit whose ticks have all been dealt with. Done names any later ticks that have.
	LastEdit string   `json:"last_edit,omitempty"`
	Done     []string `json:"done,omitempty"`
	// Owed are the reports that have yet to be brought in line with the answers.
	Owed []owed `json:"owed,omitempty"`
	// ResumeAt is the open report at which the last run's calls ran out.
	ResumeAt int `json:"resume_at,omitempty"`
}

// An answer is a maintainer's tick.
type answer struct {
	review.Question

	Yes bool      `json:"yes,omitempty"`
	By  string    `json:"by"`
	At  time.Time `json:"at"`
	// Reached is kept only for the latest answers, which can be undone.
	Reached review.Reached `json:"reached,omitempty"`
}

func (a answer) reply() review.Reply {
	if a.Yes {
		return review.Yes
	}
	return review.No
}

// An owed is a report to reconcile. Its approval has a digest only if it was shown with the suggestion.
type owed struct {
	Issue    int             `json:"issue"`
	Approval policy.Approval `json:"approval"`
}

// commandsOn returns the commands that the answers give on an issue.
func (r reviewRecord) commandsOn(issue int) (commands []triage.PendingCommand) {
	for n, a := range r.Answers {
		if a.On == issue {
			by := github.Account{Login: a.By}
			commands = append(commands, triage.PendingCommand{RequestID: int64(n) + 1, Author: by, SaidAt: a.At, Commands: []command.Command{a.Command(a.reply())}})
		}
	}
	return commands
}

// latest returns the answers that are shown, and can be undone.
func (r reviewRecord) latest() []answer { return r.Answers[max(len(r.Answers)-maxItems, 0):] }

func (r reviewRecord) reached() (all []review.Reached) {
	for _, a := range r.latest() {
		all = append(all, a.Reached)
	}
	return all
}

// maxRecord is the most characters of the body that the record may take.
const maxRecord = 42_000

// add adds an answer, and reports whether there is room. It makes room by forgetting the oldest
// dismissals, since asking again does less harm than taking back what reporters were told.
func (r *reviewRecord) add(a answer) bool {
	more := *r
	more.Answers = append(slices.Clone(r.Answers), a)
	if old := len(more.Answers) - len(more.latest()) - 1; old >= 0 {
		more.Answers[old].Reached = nil
	}
	for len(more.encode()) > maxRecord {
		oldest := slices.IndexFunc(more.Answers[:len(more.Answers)-1], func(a answer) bool { return !a.Yes })
		if oldest < 0 {
			return false
		}
		more.Answers = slices.Delete(more.Answers, oldest, oldest+1)
	}
	*r = more
	return true
}

const recordStart, recordEnd = "\n" + timeline.AnyMarker + ": record ", " -->"

// encode returns the record as the end of a body.
func (r reviewRecord) encode() string {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	// Neither can fail: the record is plain data, and it is written to memory.
	_ = json.NewEncoder(zipper).Encode(r)
	_ = zipper.Close()
	return recordStart + base64.StdEncoding.EncodeToString(packed.Bytes()) + recordEnd
}

// splitBody returns the text that people see of a body, and its record.
func splitBody(body string) (text string, r reviewRecord, err error) {
	text = strings.TrimPrefix(body, report.ReviewMarker+"\n")
	at := strings.LastIndex(text, recordStart)
	if at < 0 {
		return text, r, nil
	}
	encoded, _, _ := strings.Cut(text[at+len(recordStart):], recordEnd)
	unzipper, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err == nil {
		err = json.NewDecoder(unzipper).Decode(&r)
	}
	return text[:at], r, step.Wrap("its hidden record is damaged", err)
}
