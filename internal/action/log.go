package action

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
)

// A log is the step's output. The runner obeys a line that starts with "::", and "##[" anywhere,
// so no text of an issue is written here, and all else is escaped.
type log struct {
	out    io.Writer
	said   []string
	failed bool
}

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "# #[")
	escapeProperty = strings.NewReplacer(":", "%3A", ",", "%2C")
)

// line writes a line, unless it has been written before.
func (l *log) line(prefix, message string) {
	if line := prefix + escapeMessage.Replace(message); !slices.Contains(l.said, line) {
		l.said = append(l.said, line)
		fmt.Fprintln(l.out, line)
	}
}

func (l *log) say(message string) { l.line("Dejaplan: ", message) }

func (l *log) warn(message string) { l.line("::warning title=Dejaplan::", message) }

// fail annotates the run with an error, or each line of a file with its mistake.
func (l *log) fail(err error) {
	l.failed = true
	problems, inFiles := errors.AsType[filefmt.Problems](err)
	if !inFiles {
		l.line("::error title=Dejaplan::", err.Error())
	}
	for _, p := range problems {
		l.line(fmt.Sprintf("::error title=Dejaplan,file=%s,line=%d::", escapeProperty.Replace(escapeMessage.Replace(p.Path)), p.Line), p.String())
	}
}

// failFiles is fail for the errors, some of them nil, of reading the repository's files.
func (l *log) failFiles(errs ...error) {
	for _, err := range errs {
		if github.Refused(err, http.StatusForbidden) {
			l.fail(errors.New("GitHub does not show the repository's files. Check that the workflow's permissions have `contents: read`"))
		} else if err != nil {
			l.fail(err)
		}
	}
}
