// Package step names the step that an error comes from, so that a failed job says what it was doing.
package step

import "fmt"

// Wrap is fmt.Errorf("doing: %w", err) for an error that may be nil, which it leaves nil.
func Wrap(doing string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", doing, err)
}
