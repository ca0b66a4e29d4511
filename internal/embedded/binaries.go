package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// OldestMajor is the oldest PostgreSQL that the schema and River run on.
const OldestMajor = 14

// installations are where packages put PostgreSQL's programs, mostly off the PATH.
var installations = []string{
	"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/usr/libexec/postgresql*", "/usr/local/pgsql/bin",
	"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin", `C:\Program Files\PostgreSQL\*\bin`,
}

// findBinaries returns the folder of PostgreSQL's programs. Existing data needs
// the major version that wrote it; otherwise the newest is taken.
func findBinaries(ctx context.Context, major string) (string, error) {
	var dirs []string
	for _, pattern := range installations {
		found, _ := filepath.Glob(pattern) // The patterns are well formed.
		dirs = append(dirs, found...)
	}
	if onPath, err := exec.LookPath("initdb"); err == nil {
		if resolved, err := filepath.EvalSymlinks(onPath); err == nil {
			dirs = append(dirs, filepath.Dir(resolved))
		}
	}
	best, newest := "", OldestMajor-1
	for _, dir := range dirs {
		if n := majorVersion(ctx, dir); n > newest && (major == "" || major == strconv.Itoa(n)) {
			best, newest = dir, n
		}
	}
	if best != "" {
		return best, nil
	}
	dir, err := download(ctx, major)
	if err != nil {
		return "", notInstalled(major, err)
	}
	return dir, nil
}

var versionOutput = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// majorVersion is 0 if dir holds no server that runs.
func majorVersion(ctx context.Context, dir string) int {
	output, _ := exec.CommandContext(ctx, filepath.Join(dir, "postgres"), "--version").Output()
	m := versionOutput.FindSubmatch(output)
	if m == nil {
		return 0
	}
	n, _ := strconv.Atoi(string(m[1]))
	return n
}

func download(ctx context.Context, major string) (string, error) {
	version, ok := map[string]embedded.PostgresVersion{
		"": embedded.V17, "15": embedded.V15, "16": embedded.V16, "17": embedded.V17, "18": embedded.V18,
	}[major]
	if !ok {
		return "", errors.New("there is no download of that version")
	}
	var provider embedded.DownloadProvider
	if os.Geteuid() == 0 {
		provider.CacheDir = "/var/cache/dejaplan" // The server's account cannot enter root's home.
	}
	installation, err := provider.Acquire(ctx, embedded.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return "", err
	}
	if err := installation.Release(); err != nil {
		return "", fmt.Errorf("unlocking the download: %w", err)
	}
	if provider.CacheDir != "" {
		const enterable = 0o755
		for _, dir := range []string{provider.CacheDir, filepath.Dir(installation.Dir)} {
			if err := os.Chmod(dir, enterable); err != nil {
				return "", fmt.Errorf("letting PostgreSQL's account reach the download: %w", err)
			}
		}
	}
	return filepath.Join(installation.Dir, "bin"), nil
}

func notInstalled(major string, cause error) error {
	apt, brew := "postgresql", "postgresql@17"
	if major != "" {
		apt, brew = "postgresql-"+major, "postgresql@"+major
	}
	return fmt.Errorf(`PostgreSQL %s is not installed, and fetching it failed: %w
Set DATABASE_URL, or install it with one of:
  apt-get install %s
  dnf install postgresql-server
  brew install %s`, cmp.Or(major, strconv.Itoa(OldestMajor)+" or later"), cause, apt, brew)
}
