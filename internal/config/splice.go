package config

import (
	"fmt"
	"slices"
	"strings"
)

// The methods in this file return a document's text with one change, and leave its comments and layout alone.
// They expect the text to end in a line break.

// withSetting sets a key, given by its full name, wherever the document has it or its section.
func (d document) withSetting(key, value string) string {
	for _, t := range d.tables {
		for _, e := range t.entries {
			if t.fullName(e) == key {
				return d.replace(e.value, value)
			}
		}
	}
	section, short := splitKey(key)
	for _, t := range d.tables {
		if t.name == section {
			return d.withEntry(t, short, value)
		}
	}
	// TOML forbids a header for a section that dotted keys, such as model.name, have already begun.
	top := d.tables[0]
	for _, e := range top.entries {
		if strings.HasPrefix(e.name, section+".") {
			return d.withEntry(top, key, value)
		}
	}
	return d.withSection(fmt.Sprintf("[%s]\n%s = %s\n", section, short, value))
}

// withEntry sets a key of a table. If the table lacks the key, it is added after the last entry.
func (d document) withEntry(t table, name, value string) string {
	last := t.header
	for _, e := range t.entries {
		if e.name == name {
			return d.replace(e.value, value)
		}
		last = e.value
	}
	// An empty top level has neither a header nor an entry, so the key goes at the start of the file.
	at := 0
	if last != (span{}) {
		at = d.wholeLines(last).end
	}
	return d.replace(span{at, at}, name+" = "+value+"\n")
}

// withoutEntry removes a key of a table, if it is there. A comment after its value stays.
func (d document) withoutEntry(t table, name string) string {
	for _, e := range t.entries {
		if e.name == name {
			lines := d.wholeLines(e.value)
			comment := strings.TrimLeft(d.text[e.value.end:lines.end], " \t\n")
			return d.replace(lines, comment)
		}
	}
	return d.text
}

// withoutTable removes a table's header and keys, and the blank line that set it apart.
func (d document) withoutTable(t table) string {
	for _, e := range slices.Backward(t.entries) {
		d.text = d.replace(d.wholeLines(e.value), "")
	}
	header := d.wholeLines(t.header)
	if strings.HasSuffix(d.text[:header.start], "\n\n") {
		header.start--
	}
	return d.replace(header, "")
}

// withSection adds a section at the end, after a blank line.
func (d document) withSection(section string) string {
	if d.text == "" || strings.HasSuffix(d.text, "\n\n") {
		return d.text + section
	}
	return d.text + "\n" + section
}
