package report

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report/trace"
)

// A Frame is one call in a crash's trace, with nothing of the machine that built the provider.
type Frame struct {
	// Function has the last element of its package's path, as in "queue.(*queueResource).Read".
	Function string
	Owner    CodeOwner
	// File is the path in the repository for the provider's own code, and otherwise the file's name.
	// File and Line are empty if the paste ends before them.
	File string
	// Offset is how far the call is into the function's machine code, or 0.
	Line, Offset int
	// Package and Version are a library's import path and, if the trace shows it, its version.
	Package, Version string
	// NilReceiver is set for a method that was called on a nil pointer.
	NilReceiver bool
}

// Location is as in "internal/queue/resource.go:129", or empty.
func (f Frame) Location() string {
	if f.File == "" {
		return ""
	}
	return f.File + ":" + strconv.Itoa(f.Line)
}

// Names returns the frame's package, and the names in its function: "queue" and [queueResource Read].
func (f Frame) Names() (pkg string, names []string) {
	all := strings.FieldsFunc(f.Function, func(r rune) bool { return strings.ContainsRune(".(*)[]", r) })
	return all[0], all[1:]
}

// A CodeOwner is whose code a frame is in.
type CodeOwner uint8

// The owners.
const (
	// Plumbing is Go's, and that of the plugin SDK and framework. It panics when its caller misuses it.
	Plumbing CodeOwner = iota
	// Library is any other dependency, such as an API client.
	Library
	OwnCode
)

// OwnFrame returns the first frame in the provider's own code.
func (p *Panic) OwnFrame() (Frame, bool) {
	own := p.OwnFrames()
	if len(own) == 0 {
		return Frame{}, false
	}
	return own[0], true
}

// OwnFrames returns the frames in the provider's own code, innermost first.
func (p *Panic) OwnFrames() []Frame {
	return slices.DeleteFunc(slices.Clone(p.Frames), func(f Frame) bool { return f.Owner != OwnCode })
}

// Site returns the frame that is at fault: the first that is not [Plumbing] or, if they all are, the
// first that is not the runtime's.
func (p *Panic) Site() Frame {
	i := slices.IndexFunc(p.Frames, func(f Frame) bool { return f.Owner != Plumbing })
	if i < 0 {
		i = slices.IndexFunc(p.Frames, func(f Frame) bool { return hasHost(f.Package) })
	}
	return p.Frames[max(i, 0)]
}

// Top returns the frames down to the first in the provider's own code, or all if there is none.
func (p *Panic) Top() []Frame {
	i := slices.IndexFunc(p.Frames, func(f Frame) bool { return f.Owner == OwnCode })
	if i < 0 {
		return p.Frames
	}
	return p.Frames[:i+1]
}

// WorthShowing returns some of the crash's frames less the [Plumbing], unless that is its site.
func (p *Panic) WorthShowing(frames []Frame) []Frame {
	site := p.Site()
	return slices.DeleteFunc(slices.Clone(frames), func(f Frame) bool { return f.Owner == Plumbing && f != site })
}

// A module is the provider's own, as its frames show it.
type module struct {
	// path is empty if no frame is in it, but for those of package main.
	path string
	// name is the provider's, if the path has that.
	name string
	// hasMain is set if package main is the provider's, and not some other program's.
	hasMain bool
}

var (
	// providerModule matches the start of an import path. Its owner need not be the tracker's.
	providerModule = regexp.MustCompile(`^(?:.*?/)?` + binaryPrefix + `([A-Za-z\d-]{1,60})(?:/v\d+)?(?:/|$)`)
	anyModule      = regexp.MustCompile(`^(?:[^/]*\.[^/]*/[^/]+/)?[^/]+(?:/v\d+)?(?:/|$)`)
	pluginSDK      = regexp.MustCompile(`^github\.com/hashicorp/terraform(?:-plugin-|/helper/)`)
	plumbing       = regexp.MustCompile(`^(?:github\.com/(?:hashicorp/(?:terraform(?:-plugin-|/)|go-plugin|hcl)|[^/]+/go-cty)|golang\.org/x/|google\.golang\.org/(?:grpc|protobuf))`)
	// providerFolder matches all before a file's path in the repository, where the build's folder is named after that.
	providerFolder = regexp.MustCompile(`^(?:.*/)?` + binaryPrefix + `[^/]+/(?:v\d+/)?`)
	libraryVersion = regexp.MustCompile(`@(v\d[\w.+-]{0,80})`)
	safePath       = regexp.MustCompile(`^[\w+-][\w.+-]*(?:/[\w+-][\w.+-]*)*$`)
)

func hasHost(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return strings.Contains(first, ".")
}

// ownModule finds the provider's module. A library can be named like a provider too, so that is
// the one with the plugin's name, or else the outermost. Under any other name, it is the one that the SDK calls.
func ownModule(frames []trace.Frame, plugin string) module {
	var named, called module
	for i, f := range frames {
		m := providerModule.FindStringSubmatch(f.Package)
		calledBySDK := i+1 < len(frames) && pluginSDK.MatchString(frames[i+1].Package)
		switch {
		case f.Vendored:
		case m != nil && (named.name != plugin || plugin == ""):
			named = module{path: m[0], name: strings.ToLower(m[1])}
		case calledBySDK && !plumbing.MatchString(f.Package) && (hasHost(f.Package) || f.Package == "main" || strings.Contains(f.Package, "provider")):
			called = module{path: anyModule.FindString(f.Package)}
		}
	}
	if named.path == "" {
		named = called
	}
	named.path = strings.TrimSuffix(named.path, "/")
	named.hasMain = plugin != "" || named.path != ""
	return named
}

func (m module) frame(f trace.Frame) Frame {
	frame := Frame{Function: path.Base(f.Package) + "." + f.Function, Line: f.Line, Offset: f.Offset, NilReceiver: f.NilReceiver}
	file, isOwn := m.file(f)
	switch {
	case isOwn:
		frame.Owner = OwnCode
	case hasHost(f.Package) && !plumbing.MatchString(f.Package):
		frame.Owner = Library
	}
	if !isOwn {
		frame.Package = f.Package
		if version := libraryVersion.FindStringSubmatch(f.Path); version != nil {
			frame.Version = version[1]
		}
	}
	if f.Path != "" && safePath.MatchString(file) {
		frame.File = file
	} else {
		frame.Line, frame.Offset = 0, 0
	}
	return frame
}

// file returns the path in the repository of a frame's file. If that is not in the module, it returns the file's name.
func (m module) file(f trace.Frame) (file string, isOwn bool) {
	name := path.Base(f.Path)
	folder, inModule := strings.CutPrefix(f.Package+"/", m.path+"/")
	isMain := f.Package == "main" && m.hasMain
	switch {
	case f.Vendored, !isMain && (!inModule || m.path == ""):
		return name, false
	case f.Path == "", !isMain && folder != "" && strings.HasSuffix(f.Path, "/"+folder+name):
		return folder + name, true
	case providerFolder.MatchString(f.Path):
		return providerFolder.ReplaceAllString(f.Path, ""), true
	}
	// A library's closure that was inlined has the name of its caller.
	return name, isMain || folder == "" || !libraryVersion.MatchString(f.Path)
}

// isOf reports whether a crash is of the provider whose tracker a repository is. Any is at home in a module's.
func (f Finding) isOf(repo string) bool {
	own := ProviderOf(repo)
	return own == "" || f.Provider == "" || Family(own) == Family(f.Provider) || Family(own) == Family(f.module.name)
}
