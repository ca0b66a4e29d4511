package fakehub

import (
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// A Repo is a repository that the App is installed on.
type Repo struct {
	ID int64

	hub  *Hub
	core *standin.Repo
}

// repo returns the handle of what get returns with the lock held, or nil.
func (h *Hub) repo(get func() *standin.Repo) *Repo {
	core := locked(h, get)
	if core == nil {
		return nil
	}
	return &Repo{core.ID, h, core}
}

// Repo returns the repository OWNER/NAME, or nil.
func (h *Hub) Repo(name string) *Repo {
	return h.repo(func() *standin.Repo { return h.Hub.Repo(name) })
}

// WorkflowToken returns a GITHUB_TOKEN, for a job whose "permissions" are as given.
func (r *Repo) WorkflowToken(permissions map[string]string) string {
	return r.token(WorkflowLogin, permissions)
}

// OwnersToken returns a token with which "maintainer" may do anything in the repository.
func (r *Repo) OwnersToken() string {
	return r.token("maintainer", map[string]string{"administration": "write", "actions": "read", "contents": "write", "issues": "write", "pull-requests": "write"})
}

// Name returns the repository's OWNER/NAME.
func (r *Repo) Name() string { return locked(r.hub, func() string { return r.core.Name }) }

func (r *Repo) token(login string, permissions map[string]string) string {
	t := standin.Token{
		Login: login, Repo: r.core, Permissions: map[string]string{"metadata": "read"}, Expires: time.Now().Add(time.Hour),
		Installation: &standin.Installation{Rate: standin.RateLimit{Calls: 1000, Window: time.Hour}},
	}
	for name, level := range permissions {
		t.Permissions[strings.ReplaceAll(name, "-", "_")] = level
	}
	secret := "ghs_" + rand.Text()
	r.hub.Do(func() { r.hub.Tokens[secret] = t })
	return secret
}

// SetRole gives someone the role read, triage, write, maintain or admin, or with "" none.
func (r *Repo) SetRole(login, role string) { r.hub.Do(func() { r.core.Roles[login] = role }) }

// Rename gives the repository another name; the old one redirects.
func (r *Repo) Rename(name string) {
	r.hub.Do(func() {
		r.core.FormerNames = append(r.core.FormerNames, r.core.Name)
		r.core.Name = name
	})
	r.Announce("renamed")
}

// Announce carries out and sends an action of the repository event.
func (r *Repo) Announce(action string) {
	r.hub.Do(func() {
		switch action {
		case "archived", "unarchived":
			r.core.Archived = action == "archived"
		case "privatized":
			r.core.Private = true
		case "deleted":
			r.core.Removed = true
		}
		r.core.Emit("repository", action, "owner", standin.Object{})
	})
}

// Select adds the repository to those that the App may use, or removes it.
func (r *Repo) Select(selected bool) {
	action := "added"
	if !selected {
		action = "removed"
	}
	r.hub.Do(func() {
		r.core.Removed = !selected
		lists := standin.Object{"repositories_added": []standin.Object{}, "repositories_removed": []standin.Object{}}
		lists["repositories_"+action] = []standin.Object{r.core.BriefJSON()}
		r.core.Installation.Emit("installation_repositories", action, lists)
	})
}

// Labels returns the repository's labels, by lower-case name.
func (r *Repo) Labels() map[string]standin.Label {
	return locked(r.hub, func() map[string]standin.Label { return maps.Clone(r.core.Labels) })
}

// RenameLabel renames a label on every issue that has it. No issue gets a delivery or an event.
func (r *Repo) RenameLabel(from, to string) {
	r.hub.Do(func() {
		label := r.core.Labels[strings.ToLower(from)]
		delete(r.core.Labels, strings.ToLower(from))
		label.Name = to
		r.core.Labels[strings.ToLower(to)] = label
		for _, issue := range r.core.Filed {
			if at := issue.LabelIndex(from); at >= 0 {
				issue.Labels[at] = to
			}
		}
	})
}

// Push commits a file to the default branch. With no content it deletes the file.
func (r *Repo) Push(path, content string) {
	r.hub.Do(func() { r.core.Push(standin.Tree{path: content}) })
}

// Commit changes some files of the provider's source, and returns the commit's hash.
func (r *Repo) Commit(subject string, files standin.Tree) string {
	return locked(r.hub, func() string { return r.core.Commit(subject, files) })
}

// Files returns the files of a commit or, for "", of the default branch.
func (r *Repo) Files(commit string) standin.Tree {
	return locked(r.hub, func() standin.Tree { return maps.Clone(r.core.Trees[commit]) })
}

// Checks returns the check runs on a commit.
func (r *Repo) Checks(commit string) []standin.Check {
	return locked(r.hub, func() []standin.Check { return r.core.Checks(commit) })
}

// Publish publishes a release: now, unless it has a time.
func (r *Repo) Publish(release Release) { r.hub.Do(func() { r.core.Publish(release) }) }

// GeneratedNotes lists the pull requests that have closed issues since the last release.
func (r *Repo) GeneratedNotes() string { return locked(r.hub, r.core.GeneratedNotes) }

// DeleteRelease deletes a release.
func (r *Repo) DeleteRelease(tag string) {
	r.hub.Do(func() {
		deleted := r.core.Release(tag)
		r.core.Releases = slices.DeleteFunc(r.core.Releases, func(release *Release) bool { return release.Tag == tag })
		r.core.Emit("release", "deleted", "maintainer", standin.Object{"release": r.core.ReleaseJSON(deleted)})
	})
}

// A Pull is a pull request.
type Pull struct {
	hub  *Hub
	core *standin.Pull
}

// Propose opens a pull request that changes some files, and returns its commit.
func (r *Repo) Propose(author string, changes standin.Tree) string {
	return locked(r.hub, func() string { return r.core.Propose(author, changes).Head })
}

// Pulls returns the pull requests, oldest first.
func (r *Repo) Pulls() (pulls []*Pull) {
	for _, core := range locked(r.hub, r.core.Pulls) {
		pulls = append(pulls, &Pull{r.hub, core})
	}
	return pulls
}

// Head returns the latest commit, and the changes up to it.
func (p *Pull) Head() (commit string, changes standin.Tree) {
	p.hub.Do(func() { commit, changes = p.core.Head, maps.Clone(p.core.Changes) })
	return commit, changes
}

// Push has the author add a commit that changes a file.
func (p *Pull) Push(path, content string) {
	p.hub.Do(func() { p.core.Push("synchronize", standin.Tree{path: content}) })
}

// Merge brings the changes to the default branch.
func (p *Pull) Merge() { p.hub.Do(p.core.Merge) }
