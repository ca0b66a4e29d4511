package setup

import "github.com/dejaplan/dejaplan/internal/github"

// A Need is a permission that the App must have.
type Need struct {
	// Name is the API's, and Title that on GitHub's pages.
	Name, Title, Level string
	Why                string
}

// Needs returns the least permissions, with or without drafting pull requests.
func Needs(drafting bool) []Need {
	contents := Need{"contents", "Contents", "read", "To read .github/dejaplan.yml, your known bugs and the releases"}
	pulls := Need{"pull_requests", "Pull requests", "read", "To see whether one changes the settings or a known bug, and which one fixed an issue"}
	if drafting {
		contents.Level, pulls.Level = "write", "write"
		contents.Why += ", and to commit the draft of a known bug"
		pulls.Why += ", and to open one for a draft"
	}
	return []Need{
		{"issues", "Issues", "write", "To read reports, label them and comment"},
		{"metadata", "Metadata", "read", "To check a maintainer's rights"},
		contents, pulls,
		{"checks", "Checks", "write", "To report mistakes in the settings and the known bugs' files"},
	}
}

// Events lists those to subscribe to. GitHub always sends the ones about
// installations, and rejects a manifest that names them.
func Events() []github.EventName {
	return []github.EventName{github.IssuesEvent, github.CommentEvent, github.PushEvent, github.PullRequestEvent, github.RepositoryEvent, github.ReleaseEvent}
}
