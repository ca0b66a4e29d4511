package dashboard

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/search"
)

// export writes each of a query's results, and then the end.
func export(r *request, name, contentType string, write func(search.Report) error, end func() error) error {
	batches, err := r.view.Export(r.ctx(), r.Query("q"))
	if err != nil {
		return err
	}
	begin := func() {
		r.Header("Content-Type", contentType+"; charset=utf-8")
		r.Header("Content-Disposition", `attachment; filename="`+name+`"`)
	}
	for batch, err := range batches {
		if err != nil {
			return err
		}
		begin()
		for _, report := range batch {
			if err := write(report); err != nil {
				return err
			}
		}
	}
	begin()
	return end()
}

func exportJSON(r *request) error {
	separator := "["
	return export(r, "issues.json", "application/json", func(report search.Report) error {
		data, err := json.Marshal(report)
		if err == nil {
			_, err = fmt.Fprintf(r.Writer, "%s\n%s", separator, data)
		}
		separator = ","
		return err
	}, func() error {
		_, err := r.Writer.WriteString(strings.TrimPrefix(separator, ",") + "\n]\n")
		return err
	})
}

func exportCSV(r *request) error {
	table := csv.NewWriter(r.Writer)
	table.UseCRLF = true
	// The header waits in the buffer, so that a bad query can still be refused.
	if err := table.Write([]string{
		"repo", "number", "title", "created_at", "state", "verdict", "mentioned", "signature", "duplicate_of", "held", "judged",
		"provider", "version", "cli", "cli_version", "resources", "attributes", "violations", "relations", "fix", "fix_evidence", "frames",
	}); err != nil {
		return err
	}
	return export(r, "issues.csv", "text/csv", func(p search.Report) error {
		row := []string{
			p.Repo, strconv.Itoa(p.Number), p.Title, p.CreatedAt.UTC().Format(time.RFC3339), p.State, string(p.Verdict), strconv.FormatBool(p.Mentioned),
			orEmpty(p.Signature), orEmpty(p.DuplicateOf), orEmpty(p.Held), orEmpty(p.Judged),
			orEmpty(p.Provider), orEmpty(p.Version), orEmpty(p.CLI), orEmpty(p.CLIVersion),
			strings.Join(p.Resources, " "), strings.Join(p.Attributes, " "), strings.Join(p.Violations, " "), strings.Join(p.Relations, " "),
			fixWords(p.Fix), cmp.Or(p.Fix, &explain.Fix{}).Evidence, strings.Join(p.Frames, " "),
		}
		for i, cell := range row {
			row[i] = inert(cell)
		}
		return table.Write(row)
	}, func() error {
		table.Flush()
		return table.Error()
	})
}

func orEmpty[T any](v *T) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(*v)
}

// inert keeps a spreadsheet from taking a cell for a formula.
func inert(cell string) string {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }))
	if strings.ContainsRune("=+-@＝＋－＠", first) {
		return "'" + cell
	}
	return cell
}
