package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// An object is what the API holds of a thing. A field that is nil is not set.
type object struct {
	ID     *string           `tfsdk:"id"`
	Fault  *string           `tfsdk:"fault"`
	Name   *string           `tfsdk:"name"`
	Zone   *string           `tfsdk:"zone"`
	Size   *string           `tfsdk:"size"`
	Secret *string           `tfsdk:"secret"`
	Source *string           `tfsdk:"source"`
	Items  []string          `tfsdk:"items"`
	Rules  []rule            `tfsdk:"rules"`
	Tags   map[string]string `tfsdk:"tags"`
	Limits []limit           `tfsdk:"limit"`

	// The provider computes these.
	Revision *string `tfsdk:"revision"`
	Stamp    *string `tfsdk:"stamp"`
	Hash     *string `tfsdk:"source_hash"`
	Link     *string `tfsdk:"link"`
}

type (
	rule struct {
		Port     *string `tfsdk:"port"`
		Protocol *string `tfsdk:"protocol"`
	}
	limit struct {
		Max *string `tfsdk:"max"`
	}
)

const (
	apiDir = "api"
	// onlyID is the id of every thing, since each test has one.
	onlyID = "thing-1"
)

// logCall adds a line to api/log, from which the test learns what was created and destroyed.
func logCall(call string) error {
	if err := os.MkdirAll(apiDir, 0o750); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(apiDir, "log"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, call)
	return errors.Join(err, file.Close())
}

func objectPath() string { return filepath.Join(apiDir, onlyID+".json") }

func put(call string, o object) error {
	data, err := json.Marshal(o) //nolint:gosec // The secret is made up, and the API is meant to hold it.
	return errors.Join(err, logCall(call), os.WriteFile(objectPath(), data, 0o600))
}

// get returns nil if the thing does not exist.
func get() (o *object, err error) {
	data, err := os.ReadFile(objectPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &o)
	return o, err
}

func remove() error { return errors.Join(logCall("destroy"), os.Remove(objectPath())) }
