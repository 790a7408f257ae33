package config

import (
	"slices"
	"strings"
)

// These return a document's text with one change. They expect it to end in a line break.

// with sets a key of a table, in its place or after the table's last.
func (d document) with(t table, name, value string) string {
	last := t.header
	for _, e := range t.entries {
		if e.name == name {
			return d.replace(e.value, value)
		}
		last = e.value
	}
	at := 0
	if last != (span{}) {
		at = d.wholeLines(last).end
	}
	return d.replace(span{at, at}, name+" = "+value+"\n")
}

// without removes a table's header and keys, and the blank line that set it apart.
func (d document) without(t table) string {
	for _, e := range slices.Backward(t.entries) {
		d.text = d.replace(d.wholeLines(e.value), "")
	}
	header := d.wholeLines(t.header)
	if strings.HasSuffix(d.text[:header.start], "\n\n") {
		header.start--
	}
	return d.replace(header, "")
}

func (d document) appended(section string) string {
	if d.text == "" || strings.HasSuffix(d.text, "\n\n") {
		return d.text + section
	}
	return d.text + "\n" + section
}
