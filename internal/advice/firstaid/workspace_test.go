package firstaid_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/needs"
)

var program = flag.String("program", "tofu", "the `program` to prove the steps on: tofu or terraform")

const (
	providerSource = "example.com/acme/faulty"
	address        = "faulty_thing.it"
	// The releases of the faulty provider. The last is faulty too, and upgrades the state.
	goodRelease, faultyRelease, upgradingRelease = "1.0.0", "1.1.0", "2.0.0"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A mirror is a folder from which the faulty provider's releases install with no network.
type mirror string

func (m mirror) folder(version string) string {
	return filepath.Join(string(m), providerSource, version, runtime.GOOS+"_"+runtime.GOARCH)
}

// initialised is a folder in which the faulty release is installed. Each workspace starts as
// a copy of it, which is quicker than an init.
func (m mirror) initialised() string { return filepath.Join(string(m), "initialised") }

func buildProvider(t *testing.T) mirror {
	t.Helper()
	needs.Program(t, *program)
	m := mirror(t.TempDir())
	binary := filepath.Join(string(m), "built")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-C", "../../../test/faultyprovider", "-ldflags=-s", "-o", binary).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, version := range []string{goodRelease, faultyRelease, upgradingRelease} {
		must(t, os.MkdirAll(m.folder(version), 0o750))
		must(t, os.Link(binary, filepath.Join(m.folder(version), "terraform-provider-faulty_v"+version)))
	}
	must(t, os.Mkdir(m.initialised(), 0o750))
	w := &workspace{T: t, dir: m.initialised()}
	w.write("cli.tfrc", fmt.Sprintf("provider_installation {\n filesystem_mirror {\n path = %q\n }\n}\n", m))
	w.use(faultyRelease)
	return m
}

// A workspace is a reporter's folder, with one faulty_thing in its configuration.
type workspace struct {
	*testing.T
	dir, version string
	// body has the thing's arguments and blocks by name, as in "size": `size = "small"`.
	body map[string]string
	// beside is the rest of the configuration.
	beside string
	// output is that of the last command.
	output string
	// logLevel is TF_LOG. flags are those that the steps so far add to an apply.
	logLevel string
	flags    []string
}

// newWorkspace has the faulty release installed, and a thing with the given fault.
func newWorkspace(t *testing.T, m mirror, fault string) *workspace {
	t.Helper()
	t.Parallel()
	w := &workspace{T: t, dir: t.TempDir(), version: faultyRelease, body: map[string]string{}}
	must(t, os.CopyFS(w.dir, os.DirFS(m.initialised())))
	w.set(fmt.Sprintf("fault = %q", fault))
	if strings.HasPrefix(fault, "panics") {
		w.logLevel = "error"
	}
	return w
}

func (w *workspace) write(name, content string) {
	must(w.T, os.WriteFile(filepath.Join(w.dir, name), []byte(content), 0o600))
}

// read returns "" for a file that does not exist.
func (w *workspace) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(w.dir, name))
	return string(content)
}

// set adds or replaces arguments and blocks.
func (w *workspace) set(arguments ...string) {
	for _, a := range arguments {
		w.body[strings.Fields(a)[0]] = a
	}
}

func (w *workspace) use(version string) {
	w.Helper()
	w.version = version
	w.passes("init", "-upgrade")
}

// config returns the configuration, less the provider's version.
func (w *workspace) config() string {
	return fmt.Sprintf("resource \"faulty_thing\" \"it\" {\n%s\n}\n%s\n", strings.Join(slices.Sorted(maps.Values(w.body)), "\n"), w.beside)
}

func (w *workspace) run(args ...string) error {
	return w.execute(exec.CommandContext(w.Context(), *program, args...))
}

// shell runs a command line as a reporter who pastes it into a shell does.
func (w *workspace) shell(line string) error {
	return w.execute(exec.CommandContext(w.Context(), "sh", "-c", line))
}

func (w *workspace) execute(cmd *exec.Cmd) error {
	required := fmt.Sprintf("terraform {\n required_providers {\n faulty = { source = %q, version = %q }\n }\n}\n", providerSource, w.version)
	w.write("main.tf", required+w.config())
	cmd.Dir = w.dir
	cmd.Env = append(os.Environ(), "TF_CLI_CONFIG_FILE=cli.tfrc", "TF_CLI_ARGS=-no-color", "CHECKPOINT_DISABLE=1", "TF_DISABLE_PLUGIN_TLS=1", "TF_LOG="+w.logLevel)
	out, err := cmd.CombinedOutput()
	w.output = string(out)
	return err
}

var apply = []string{"apply", "-auto-approve"}

func (w *workspace) passes(args ...string) {
	w.Helper()
	if err := w.run(args...); err != nil {
		w.Fatalf("%s: %v\n%s", args, err, w.output)
	}
}

func (w *workspace) fails(args ...string) {
	w.Helper()
	if w.run(args...) == nil {
		w.Fatalf("%s passed\n%s", args, w.output)
	}
}

// shown returns the first group of each match in the last output, less its line breaks.
func (w *workspace) shown(pattern string) (found []string) {
	w.Helper()
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(strings.Join(strings.Fields(w.output), " "), -1) {
		found = append(found, m[len(m)-1])
	}
	if found == nil {
		w.Fatalf("no %s in\n%s", pattern, w.output)
	}
	return found
}

// calls returns what the API has been asked to do, as in "create destroy create".
func (w *workspace) calls() string { return strings.Join(strings.Fields(w.read("api/log")), " ") }

func (w *workspace) wantCalls(want string) {
	w.Helper()
	if w.calls() != want {
		w.Fatalf("the API got %q, want %q", w.calls(), want)
	}
}

// object returns the first thing as the API holds it, in JSON, or "" if there is none.
func (w *workspace) object() string { return w.read("api/thing-1.json") }
