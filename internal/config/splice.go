package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// The methods in this file return a document's text with one change, and leave its comments and layout alone.
// They expect the text to end in a line break.

// withSetting sets a key, given by its full name, wherever the document has it or its section.
func (d document) withSetting(key, value string) string {
	for _, t := range d.tables {
		for _, e := range t.entries {
			if t.fullName(e) == key {
				return d.withValue(e, value)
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
			return d.withValue(e, value)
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

// withValue gives an entry another value. Comments inside the old one move to the lines above the key.
func (d document) withValue(e entry, value string) string {
	lineStart := d.wholeLines(e.value).start
	key := d.text[lineStart:e.value.start]
	return d.replace(span{lineStart, e.value.end}, d.commentsInside(e)+key+value)
}

// commentsInside returns the comments of a list that spans several lines, each on a line of its own.
func (d document) commentsInside(e entry) string {
	parser := unstable.Parser{KeepComments: true}
	parser.Reset([]byte("key = " + d.text[e.value.start:e.value.end]))
	if !parser.NextExpression() {
		return ""
	}
	return commentsUnder(parser.Expression())
}

func commentsUnder(node *unstable.Node) string {
	var lines strings.Builder
	if node.Kind == unstable.Comment {
		lines.WriteString(string(node.Data) + "\n")
	}
	for children := node.Children(); children.Next(); {
		lines.WriteString(commentsUnder(children.Node()))
	}
	return lines.String()
}

// withoutEntry removes a key of a table, if it is there. Comments inside and after its value stay.
func (d document) withoutEntry(t table, name string) string {
	for _, e := range t.entries {
		if e.name == name {
			lines := d.wholeLines(e.value)
			comment := strings.TrimLeft(d.text[e.value.end:lines.end], " \t\n")
			return d.replace(lines, d.commentsInside(e)+comment)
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
