// Package value reads the cty values that Terraform prints in its errors, and
// names how an old value relates to a new one.
//
// The printed form is Go syntax, but pastes cut it short, wrap it and lose its
// backslashes, so the parser keeps whatever it could read. Types and marks are
// skipped: nothing here depends on them.
package value

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A Kind is the shape of a Value.
type Kind uint8

// The kinds of value.
const (
	Absent  Kind = iota // The message shows no value here.
	Null                // null
	Unknown             // (known after apply)
	Bool
	Number
	String
	List // a list, set or tuple
	Map  // a map or object
)

// A Value is a cty value as far as a message shows it.
type Value struct {
	Kind Kind
	// Text is a Bool, Number or String. Numbers are in plain decimal.
	Text string
	// Elems are a List's or a Map's elements, and Keys a Map's keys.
	Elems []Value
	Keys  []string
	// Partial is set when the text ended or broke off inside the value.
	Partial bool
}

// Leaves yields every value inside v that is not a collection.
func (v Value) Leaves() iter.Seq[Value] {
	return func(yield func(Value) bool) { v.walk(yield) }
}

func (v Value) walk(yield func(Value) bool) bool {
	if v.Kind != List && v.Kind != Map {
		return v.Kind == Absent || yield(v)
	}
	for _, elem := range v.Elems {
		if !elem.walk(yield) {
			return false
		}
	}
	return true
}

// HasUnknown reports whether any part of v is unknown until apply.
func (v Value) HasUnknown() bool {
	return v.Kind == Unknown || slices.ContainsFunc(v.Elems, Value.HasUnknown)
}

// Holds reports whether the string s is v or is one of its leaves.
func (v Value) Holds(s string) bool {
	return v.Kind == String && v.Text == s || slices.ContainsFunc(v.Elems, func(elem Value) bool { return elem.Holds(s) })
}

// Empty reports whether v is null or its type's zero value.
func (v Value) Empty() bool {
	switch v.Kind {
	case Null:
		return true
	case Bool:
		return v.Text == "false"
	case Number:
		return v.Text == "0"
	case String:
		return v.Text == "" && !v.Partial
	case List, Map:
		return len(v.Elems) == 0 && !v.Partial
	default:
		return false
	}
}

// Blank is Empty without false and zero, which are values in their own right.
func (v Value) Blank() bool { return v.Empty() && v.Kind != Bool && v.Kind != Number }

// Equal reports whether v and w are the same value.
func (v Value) Equal(w Value) bool {
	return v.Kind == w.Kind && v.Text == w.Text && v.Partial == w.Partial &&
		slices.Equal(v.Keys, w.Keys) && slices.EqualFunc(v.Elems, w.Elems, Value.Equal)
}

// String returns v much as Terraform's language would write it.
func (v Value) String() string {
	var b strings.Builder
	v.write(&b)
	if v.Partial {
		b.WriteString("…")
	}
	return b.String()
}

func (v Value) write(b *strings.Builder) {
	switch v.Kind {
	case Absent:
	case Null:
		b.WriteString("null")
	case Unknown:
		b.WriteString("(known after apply)")
	case Bool, Number:
		b.WriteString(v.Text)
	case String:
		b.WriteString(strconv.Quote(v.Text))
	case List:
		v.writeElems(b, '[', ']')
	case Map:
		v.writeElems(b, '{', '}')
	}
}

func (v Value) writeElems(b *strings.Builder, opener, closer byte) {
	b.WriteByte(opener)
	for i, elem := range v.Elems {
		if i > 0 {
			b.WriteString(", ")
		}
		if v.Kind == Map {
			b.WriteString(strconv.Quote(v.Keys[i]) + " = ")
		}
		elem.write(b)
	}
	b.WriteByte(closer)
}
