// Fit fits the weights with which the bot judges duplicates to labelled reports, and prints
// how well they hold on trackers that were left out. See docs/dev/accuracy.md.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/dejaplan/dejaplan/internal/classify/fit"
	"github.com/dejaplan/dejaplan/internal/filefmt"
)

type command struct {
	Files  []string `arg:"" type:"existingfile" help:"Labelled reports, as JSON Lines."`
	Out    string   `default:"internal/classify/weights.json" help:"Where to write the weights."`
	Misses bool     `help:"Also list each wrong or missed link."`
}

func main() {
	var cmd command
	kong.Parse(&cmd, kong.Name("fit"), kong.Description("Fit the weights with which Dejaplan judges duplicates.")).FatalIfErrorf(cmd.run())
}

func (cmd command) run() error {
	var histories []fit.History
	for _, name := range cmd.Files {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		more, err := fit.Read(filefmt.Text(data))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		histories = append(histories, more...)
	}
	model, err := fit.Fit(histories)
	if err != nil {
		return fmt.Errorf("fitting to all trackers: %w", err)
	}
	figures, err := fit.CrossValidate(histories)
	if err != nil {
		return err
	}
	fmt.Printf("With each tracker left out in turn:\n%s", figures)
	if cmd.Misses {
		fmt.Println(strings.Join(figures.Misses, "\n"))
	}
	data, err := json.MarshalIndent(model, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(cmd.Out, append(data, '\n'), 0o644) //nolint:gosec // It is a source file.
}
