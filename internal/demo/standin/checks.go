package standin

import "net/http"

// A Check is a check run.
type Check struct {
	Name               string
	Commit             string `json:"head_sha"`
	ExternalID         string `json:"external_id"`
	Status, Conclusion string
	Output             struct {
		Title, Summary string
		Annotations    []struct {
			Path      string
			StartLine int    `json:"start_line"`
			EndLine   int    `json:"end_line"`
			Level     string `json:"annotation_level"`
			Message   string
		}
	}
}

// Checks returns the check runs on a commit.
func (r *Repo) Checks(commit string) []Check {
	return filter(r.checks, func(c Check) bool { return c.Commit == commit })
}

// json names no pull request, as GitHub does not for one from a fork.
func (c Check) json() Object {
	return Object{"name": c.Name, "external_id": c.ExternalID, "pull_requests": []Object{}}
}

func createCheck(r *http.Request, repo *Repo) Answer {
	check, ok := Decode[Check](r.Body)
	tooLarge := len(check.Output.Annotations) > 50 || len(check.Output.Summary) > 65535
	if !ok || tooLarge || check.Name == "" || check.Commit == "" || repo.Trees[check.Commit] == nil {
		return Invalid()
	}
	repo.checks = append(repo.checks, check)
	return Reply(http.StatusCreated, check.json())
}

func listChecks(r *http.Request, repo *Repo) Answer {
	return Page(repo.hub, r, repo.Checks(r.PathValue("sha")), Check.json)
}
