package dashboard

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/locate"
)

func withParam(path, name, value string) string {
	switch {
	case value == "":
		return path
	case strings.Contains(path, "?"):
		path += "&"
	default:
		path += "?"
	}
	return path + name + "=" + url.QueryEscape(value)
}

func issuesURL(text string) string { return withParam("/issues", "q", text) }

func issueURL(repo string, number int) string { return fmt.Sprintf("/issues/%s/%d", repo, number) }

// links makes addresses on GitHub.
type links struct{ base string }

func (l links) issue(repo string, number int) string {
	return fmt.Sprintf("%s/%s/issues/%d", l.base, repo, number)
}

// thread links to OWNER/NAME#NUMBER. In a repository that the App does not have, a signature's
// main thread may be on another GitHub.
func (l links) thread(v view.View, name string) string {
	if s := v.SignatureElsewhere(name); s != nil {
		return s.ThreadURL(l.base)
	}
	return l.here(name)
}

// here links to OWNER/NAME#NUMBER on the App's own GitHub.
func (l links) here(name string) string {
	return l.base + "/" + strings.Replace(name, "#", "/issues/", 1)
}

// place links to a line of the source, at the commit that was searched.
func (l links) place(s view.SourceSearch, p locate.Place) string {
	return fmt.Sprint(l.base, (&url.URL{Path: "/" + s.Repo + "/blob/" + s.Found.Commit + "/" + p.File}).EscapedPath(), "#L", p.Line)
}

// inRepo links to a page of a repository, such as a commit.
func (l links) inRepo(repo, kind, id string) string {
	return l.base + "/" + repo + "/" + kind + "/" + id
}

// file links to a file on a repository's default branch.
func (l links) file(repo, path string) string {
	return l.base + (&url.URL{Path: "/" + repo + "/blob/HEAD/" + path}).EscapedPath()
}

// maxAddress is well under what GitHub takes.
const maxAddress = 7000

// edit returns where a signature's file is changed, or "" if there is no such
// place. A built-in one is changed by adding a file with its id.
func (l links) edit(file view.File) string {
	path := func(parts ...string) string {
		return l.base + (&url.URL{Path: "/" + file.Repo + "/" + strings.Join(parts, "/")}).EscapedPath()
	}
	switch {
	case file.Repo == "":
		return ""
	case file.Own && file.Branch == "":
		return path("blob", "HEAD", file.Path)
	case file.Own:
		return path("edit", file.Branch, file.Path)
	case file.Branch == "":
		return path()
	}
	address := withParam(path("new", file.Branch), "filename", "catalog/"+file.Path)
	if filled := withParam(address, "value", file.Source); len(filled) <= maxAddress {
		return filled
	}
	return address
}
