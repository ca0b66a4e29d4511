package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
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

	// The provider computes these. The API shows Key only in its answer to a create.
	Key      *string `tfsdk:"key"`
	Revision *string `tfsdk:"revision"`
	Stamp    *string `tfsdk:"stamp"`
	Hash     *string `tfsdk:"source_hash"`
	Link     *string `tfsdk:"link"`

	// OpenToAll is known only to the API. It is what Items mean when they are left out.
	OpenToAll bool `tfsdk:"-"`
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

const apiDir = "api"

// calls lists the API calls so far.
func calls() []string {
	log, _ := os.ReadFile(filepath.Join(apiDir, "log")) // Before the first call there is none.
	return strings.Fields(string(log))
}

// newID numbers a thing by the call that creates it: "thing-1" for the first call.
func newID() string { return fmt.Sprint("thing-", len(calls())+1) }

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

func objectPath(id string) string { return filepath.Join(apiDir, id+".json") }

func put(call string, o object) error {
	data, err := json.Marshal(o) //nolint:gosec // The secret is made up, and the API is meant to hold it.
	return errors.Join(err, logCall(call), os.WriteFile(objectPath(*o.ID), data, 0o600))
}

// get returns nil if the thing does not exist.
func get(id string) (o *object, err error) {
	data, err := os.ReadFile(objectPath(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &o)
	return o, err
}

func remove(id string) error { return errors.Join(logCall("destroy"), os.Remove(objectPath(id))) }
