package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by a build that has no git history to take it from.
var version string

type versionCommand struct{}

func (versionCommand) Run(c console) error {
	return c.print(fmt.Sprintf("dejaplan %s %s %s/%s\n", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
}

func buildVersion() string {
	recorded := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		recorded = cmp.Or(info.Main.Version, recorded)
	}
	return cmp.Or(version, recorded)
}
