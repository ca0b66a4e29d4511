package paste

import (
	"encoding/json"
	"strings"
)

// event is a line of the stream that "apply -json" prints.
type event struct {
	Message    string `json:"@message"`
	Terraform  string `json:"terraform"`
	Tofu       string `json:"tofu"`
	Diagnostic struct {
		Detail  string `json:"detail"`
		Address string `json:"address"`
	} `json:"diagnostic"`
}

// unpack returns the output that a line carries inside a JSON event or an
// escaped string.
func unpack(line string) (string, bool) {
	if !strings.Contains(line, `"@`) && !strings.Contains(line, `\`) {
		return "", false
	}
	var e event
	if i := strings.Index(line, `{"`); i >= 0 && json.Unmarshal([]byte(line[i:]), &e) == nil && e.Message != "" {
		switch {
		case e.Tofu != "":
			return "OpenTofu v" + e.Tofu, true
		case e.Terraform != "":
			return "Terraform v" + e.Terraform, true
		case e.Diagnostic.Address != "":
			return e.Message + "\nwith " + e.Diagnostic.Address + ",\n" + e.Diagnostic.Detail, true
		}
		return e.Message + "\n" + e.Diagnostic.Detail, true
	}
	for _, sign := range escapedSigns {
		if strings.Contains(line, sign) {
			return unescaper.Replace(line), true
		}
	}
	return "", false
}

// escapedSigns show that a whole message was escaped, as by a structured
// logger or Go's %q, and not just a string value inside it.
var escapedSigns = []string{
	`\nWhen `, `\nAfter `, `\nProvider `, `\nError: `, `\nThis is a bug`, `\n` + gutter, `\u2502`,
	`rovider \"registry.`, `rovider \"provider[`, `rovider \"module.`, `StringVal(\"`,
}

var unescaper = strings.NewReplacer(
	`\\`, `\`, `\"`, `"`, `\n`, "\n", `\r`, "", `\t`, " ", `\'`, "'",
	`\u2502`, gutter, `\u2577`, gutter, `\u2575`, gutter,
	`\u0022`, `"`, `\u0026`, "&", `\u0027`, "'", `\u003c`, "<", `\u003e`, ">",
)
