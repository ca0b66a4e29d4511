package standin

import (
	"cmp"
	"net/http"
	"regexp"
	"strings"
	"time"
)

const defaultBranch = "main"

// A Repo is a repository that the App is, or was, installed on.
type Repo struct {
	ID           int64
	Name         string
	FormerNames  []string
	Installation *Installation
	// Removed is set if the App may no longer use it.
	Private, Archived, Removed bool

	// Filed has the issues and pull requests in the order in which they were added.
	Filed    []*HostedIssue
	ByNumber map[int]*HostedIssue
	// Labels are by lower-case name, and Roles by login.
	Labels map[string]Label
	Roles  map[string]string
	// Trees holds the files of each commit, branch and folder, and under "" those of the default branch.
	Trees map[string]Tree
	// Releases are newest first.
	Releases []*Release
	Samples  []Sample

	hub        *Hub
	lastNumber int
	checks     []Check
	// commits are oldest first.
	commits []*commit
}

// A Label is a label of a repository.
type Label struct {
	Name        string `json:"name"`
	Color       string `json:"color"`
	Description string `json:"description"`
}

// AddRepo creates the repository OWNER/NAME, in which "maintainer" and the web
// pages' visitor have the role maintain.
func (in *Installation) AddRepo(name string) *Repo {
	repo := &Repo{
		ID: in.hub.NextID(), Name: name, Installation: in, hub: in.hub,
		ByNumber: map[int]*HostedIssue{},
		Labels:   map[string]Label{},
		Roles:    map[string]string{"maintainer": "maintain", Visitor: "maintain"},
		Trees:    map[string]Tree{"": {}},
	}
	in.hub.Repositories = append(in.hub.Repositories, repo)
	return repo
}

// Open files an issue.
func (r *Repo) Open(author, title, body string) *HostedIssue {
	issue := r.Add(0, Now(), author, title, body)
	issue.Emit("issues", "opened", author, Object{})
	return issue
}

// Add adds an issue with no delivery. The number 0 is the next one, and later issues get higher numbers.
func (r *Repo) Add(number int, filed time.Time, author, title, body string) *HostedIssue {
	filed = filed.UTC().Truncate(time.Second)
	issue := &HostedIssue{
		ID: r.hub.NextID(), Number: cmp.Or(number, r.lastNumber+1), Repo: r,
		State: State{Author: author, Title: title, Body: body, CreatedAt: filed, UpdatedAt: filed},
	}
	r.Filed = append(r.Filed, issue)
	r.ByNumber[issue.Number] = issue
	r.lastNumber = max(r.lastNumber, issue.Number)
	return issue
}

// Emit sends an event in the repository.
func (r *Repo) Emit(event, action, sender string, payload Object) {
	payload["installation"] = Object{"id": r.Installation.ID}
	payload["repository"] = r.JSON()
	r.hub.emit(event, action, sender, payload)
}

func (r *Repo) url() string { return r.hub.URL + "/" + r.Name }

// BriefJSON returns the repository as the events about installations show it.
func (r *Repo) BriefJSON() Object {
	return Object{"id": r.ID, "full_name": r.Name, "private": r.Private}
}

// JSON returns the repository as the API shows it.
func (r *Repo) JSON() Object {
	return Object{"id": r.ID, "full_name": r.Name, "private": r.Private, "archived": r.Archived, "default_branch": defaultBranch}
}

func getRepo(_ *http.Request, repo *Repo) Answer { return Reply(http.StatusOK, repo.JSON()) }

// getPermission shows maintain as write, and triage and strangers as read.
func getPermission(r *http.Request, repo *Repo) Answer {
	role := cmp.Or(repo.Roles[r.PathValue("user")], "read")
	permission := cmp.Or(map[string]string{"maintain": "write", "triage": "read"}[role], role)
	return Reply(http.StatusOK, Object{"permission": permission, "role_name": role})
}

func getLabel(r *http.Request, repo *Repo) Answer {
	label, ok := repo.Labels[strings.ToLower(r.PathValue("name"))]
	if !ok {
		return NotFound()
	}
	return Reply(http.StatusOK, label)
}

var colour = regexp.MustCompile(`^[0-9a-fA-F]{6}$`)

func createLabel(r *http.Request, repo *Repo) Answer {
	label, ok := Decode[Label](r.Body)
	_, exists := repo.Labels[strings.ToLower(label.Name)]
	if !ok || exists || !colour.MatchString(label.Color) || len(label.Description) > 100 {
		return Invalid()
	}
	repo.Labels[strings.ToLower(label.Name)] = label
	return Reply(http.StatusCreated, label)
}
