package github

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Owners are the accounts whose installations are served. With none, all are. Anyone can
// install a public App, and would otherwise fill the database and use the dashboard.
type Owners []string

var login = regexp.MustCompile(`^[\w-]{1,39}$`)

// ParseOwners reads logins, with commas or spaces between them.
func ParseOwners(text string) (owners Owners, _ error) {
	for name := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		name = strings.TrimPrefix(name, "@")
		if !login.MatchString(name) {
			return nil, fmt.Errorf("%q is not the name of an organisation or a person; write them as in acme,octocat", name)
		}
		owners = append(owners, name)
	}
	return owners, nil
}

// Allow reports whether an account is served.
func (o Owners) Allow(login string) bool {
	return len(o) == 0 || slices.ContainsFunc(o, func(owner string) bool { return strings.EqualFold(owner, login) })
}
