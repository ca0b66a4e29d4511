package report

import (
	"regexp"
	"strings"
)

// A block is an error in the form in which Terraform prints any that a provider gives it:
//
//	Error: Missing Resource State After Create             summary
//	  with acme_disk.main,                                 address
//	  on main.tf line 1, in resource "acme_disk" "main":
//	The Terraform Provider unexpectedly returned …         detail
//
// The summary is a phrase of its class's reader. A paste can lack any of the rest.
type block struct {
	address, resourceType string
	// detail is all that follows the summary up to the next error, on one line.
	detail string
}

// sourceLine matches all that Terraform printed of an address before 0.15.
var sourceLine = regexp.MustCompile(`, in resource "(\w+)" "([\w-]+)"`)

func newBlock(afterSummary string) block {
	var b block
	b.detail, _, _ = strings.Cut(afterSummary, " Error: ")

	afterWith, hasWith := cutAny(b.detail, "with ", "for ")
	address, _ := cutPath(afterWith)
	// With no dot, it is prose such as "with create_before_destroy".
	if hasWith && strings.Contains(address, ".") {
		b.address, b.resourceType, _ = splitAddress(address)
	} else if m := sourceLine.FindStringSubmatch(head(b.detail, maxAddress)); m != nil {
		b.address, b.resourceType, _ = splitAddress(m[1] + "." + m[2])
	}
	return b
}
