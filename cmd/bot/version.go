package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// scripts/dist and the Dockerfile set these. The repository is the OWNER/NAME at which the build is published.
var version, repository, commit string

// A build says where this program came from. Only one for a release has a repository.
type build struct{ version, repository, commit string }

func thisBuild() build {
	b := build{version, repository, commit}
	if info, ok := debug.ReadBuildInfo(); ok {
		b.version = cmp.Or(b.version, info.Main.Version)
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				b.commit = cmp.Or(b.commit, setting.Value)
			}
		}
	}
	b.version = cmp.Or(b.version, "(devel)")
	return b
}

// uses returns how a workflow names this build of the Action, or "" if it is not published.
func (b build) uses() string {
	if b.repository == "" || b.commit == "" {
		return ""
	}
	return fmt.Sprintf("%s@%s # %s", b.repository, b.commit, b.version)
}

func (b build) origin() string {
	switch {
	case b.uses() != "":
		return fmt.Sprintf("published at %s, from commit %s", b.repository, b.commit)
	case b.commit != "":
		return "not published; built in a checkout of commit " + b.commit
	}
	return "not published; built from source"
}

type versionCommand struct{}

func (versionCommand) Run(c console) error {
	b := thisBuild()
	return c.print(fmt.Sprintf("dejaplan %s %s %s/%s\n%s\n", b.version, runtime.Version(), runtime.GOOS, runtime.GOARCH, b.origin()))
}
