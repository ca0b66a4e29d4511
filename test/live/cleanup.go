package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v62/github"
)

// later has something removed when the trial is over.
func (s *scratch) later(what string, remove func(context.Context) (*gogithub.Response, error)) {
	s.undos = append(s.undos, undo{what, remove})
}

func (s *scratch) deleteRefLater(ref string) {
	s.later(ref, func(ctx context.Context) (*gogithub.Response, error) {
		resp, err := s.api.Git.DeleteRef(ctx, s.owner, s.name, ref)
		// GitHub may have deleted a merged branch itself, and a draft has no tag yet.
		if resp != nil && resp.StatusCode == http.StatusUnprocessableEntity {
			return resp, nil
		}
		return resp, err
	})
}

// cleanUp removes all that the trial has added, as far as GitHub allows: commits, a pull request and the runs stay.
func (s *scratch) cleanUp(ctx context.Context) error {
	s.say("Cleaning up.")
	labels, err := s.listLabels(ctx)
	problems := []error{err}
	for _, label := range labels {
		if !slices.ContainsFunc(s.labels, func(old *gogithub.Label) bool { return old.GetName() == label.GetName() }) {
			s.later("the label "+label.GetName(), func(ctx context.Context) (*gogithub.Response, error) {
				return s.api.Issues.DeleteLabel(ctx, s.owner, s.name, label.GetName())
			})
		}
	}

	// The workflows go first, so that the rest starts no run.
	isWorkflow := func(u undo) bool { return strings.HasPrefix(u.what, ".github/workflows/") }
	workflows := slices.DeleteFunc(slices.Clone(s.undos), func(u undo) bool { return !isWorkflow(u) })
	for _, u := range slices.Backward(append(slices.DeleteFunc(s.undos, isWorkflow), workflows...)) {
		resp, err := u.do(ctx)
		if err != nil && (resp == nil || resp.StatusCode != http.StatusNotFound) {
			problems = append(problems, fmt.Errorf("%s is left in %s: %w", u.what, s.repo, err))
		}
	}
	return errors.Join(problems...)
}
