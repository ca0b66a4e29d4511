package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/dejaplan/dejaplan/internal/filefmt"
)

// Credentials are the settings that the setup finds, by the names of their
// variables. They are stored as a file each, which is the form that secrets have
// in Kubernetes, Docker and systemd too.
type Credentials map[string]string

// Load returns the credentials in a folder, or none if it does not exist.
func Load(dir string) (Credentials, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("listing the App's credentials: %w", err)
	}
	c := Credentials{}
	for _, entry := range entries {
		name := entry.Name()
		if name != strings.ToUpper(name) || strings.Contains(name, ".") {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, fmt.Errorf("reading the App's credentials: %w", err)
		}
		c[name] = strings.TrimSpace(filefmt.Text(data))
	}
	return c, nil
}

// prepare makes the folder in which credentials are put together. Finding out only
// after the registration that they cannot be stored would lose them.
func prepare(dir string) (draft string, err error) {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 { // A folder that is missing is as it should be.
		return "", fmt.Errorf("%s has files but no GITHUB_APP_ID; restore that, or move the folder away to register a new App", dir)
	}
	draft = dir + ".new"
	if err := os.RemoveAll(draft); err != nil {
		return "", fmt.Errorf("removing an unfinished copy: %w", err)
	}
	return draft, os.MkdirAll(draft, 0o700)
}

// save stores all of the credentials or none, for their owner alone to read.
func (c Credentials) save(dir string) error {
	draft, err := prepare(dir)
	if err != nil {
		return err
	}
	for name, value := range c {
		file, err := os.OpenFile(filepath.Join(draft, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_SYNC, 0o600)
		if err != nil {
			return fmt.Errorf("creating %s: %w", name, err)
		}
		_, err = file.WriteString(value)
		if err := errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("writing %s: %w", name, err)
		}
	}
	_ = os.Remove(dir) // It is empty, if it is there at all.
	return os.Rename(draft, dir)
}
