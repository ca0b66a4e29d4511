package action

import (
	"fmt"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/review"
)

// answerAbout returns one of the largest kind, which is to a workaround.
func answerAbout(n int, yes bool) answer {
	issue := 20_000 + 7*n
	address := fmt.Sprintf("https://github.com/acme/terraform-provider-acme/issues/%d#issuecomment-%d", issue, 3_000_000_000+n*n*7919%999_999_937)
	question := review.Question{Suggestion: learn.WorkaroundAt(address, learn.Digest(address)), On: issue}
	return answer{question, yes, fmt.Sprint("maintainer", n%5), time.Unix(int64(1_800_000_000+n*40_009), 0).UTC(), nil}
}

func TestAFullRecordForgetsOnlyDismissals(t *testing.T) {
	t.Parallel()
	const promised, dismissals = 900, 3
	var r reviewRecord
	for n := range promised - 1 {
		r.Answers = append(r.Answers, answerAbout(n, n >= dismissals))
	}
	if !r.add(answerAbout(promised, true)) || len(r.Answers) != promised {
		t.Fatalf("it has room for only %d answers", len(r.Answers))
	}
	accepted := promised - dismissals
	for r.add(answerAbout(promised+accepted, true)) {
		accepted++
	}
	_, read, err := splitBody(report.ReviewMarker + "\nThe list." + r.encode())
	if err != nil || len(read.Answers) > accepted+dismissals || len(r.encode()) > maxRecord {
		t.Fatalf("read %d answers of %d characters, and %v", len(read.Answers), len(r.encode()), err)
	}
	for _, a := range read.Answers {
		if a.Yes {
			accepted--
		}
	}
	if accepted != 0 || read.Answers[0].On == answerAbout(0, false).On {
		t.Errorf("%d acceptances are lost, and the oldest answer is %+v", accepted, read.Answers[0])
	}
}

func TestLinksOnGitHubLeaveNoMention(t *testing.T) {
	t.Parallel()
	const want = "[issue 812](https://redirect.github.com/acme/widgets/issues/812)"
	if got := (linker{"https://github.com/acme/widgets"}).issue(812); got != want {
		t.Errorf("got %s", got)
	}
}
