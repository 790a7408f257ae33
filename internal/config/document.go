package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

const groupsSection = "groups"

// document is a settings file with the place of everything in it, for errors and for edits.
type document struct {
	path, text string
	// The first table is the top level, which has no header.
	tables []table
}

// table is one section of a document.
type table struct {
	name string
	// repeated marks a header in double brackets.
	repeated bool
	header   span
	entries  []entry
}

// entry is one "key = value" of a table.
type entry struct {
	// name is as written, so it may be dotted.
	name  string
	value span
}

// span is a range of bytes in a document.
type span struct{ start, end int }

// parseDocument checks the TOML syntax and finds the tables and entries. It doesn't look at their meaning.
func parseDocument(path, text string) (document, error) {
	doc := document{path: path, text: text, tables: []table{{}}}
	// Only a full decoding finds a key or a section that is given twice.
	if err := toml.Unmarshal([]byte(text), &struct{}{}); err != nil {
		return doc, syntaxError(path, text, err)
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		node := parser.Expression()
		name, place := dottedName(node)
		if node.Kind != unstable.KeyValue {
			repeated := node.Kind == unstable.ArrayTable
			doc.tables = append(doc.tables, table{name: name, repeated: repeated, header: place})
			continue
		}
		// The value starts after the key and its "=", and ends where the whole expression does.
		fromValue := strings.TrimLeft(text[place.end:], " \t=")
		value := span{start: len(text) - len(fromValue), end: int(node.Raw.Offset + node.Raw.Length)}
		last := &doc.tables[len(doc.tables)-1]
		last.entries = append(last.entries, entry{name, value})
	}
	return doc, parser.Error()
}

// syntaxError adds the file, the line and a remedy to an error of the TOML library.
func syntaxError(path, text string, err error) error {
	located, isLocated := errors.AsType[*toml.DecodeError](err)
	if !isLocated {
		return fmt.Errorf("%s: %w; %s", path, err, generalSyntaxRemedy)
	}
	row, _ := located.Position()
	if curly := findCurlyQuote(text, row); curly != "" {
		return &curlyQuoteError{place: fmt.Sprintf("%s, line %d", path, row), quote: curly, cause: err}
	}
	return fmt.Errorf("%s, line %d: %w; %s", path, row, err, syntaxRemedy(err))
}

const generalSyntaxRemedy = `write each setting as key = value, with text in straight "quotes"`

// syntaxRemedy goes by the error's words, since the library's errors have no types.
func syntaxRemedy(err error) string {
	switch {
	case strings.Contains(err.Error(), "groups already exists"):
		return "begin each group with [[groups]], in double brackets"
	case strings.Contains(err.Error(), " already "):
		// Pasting an example gives this, since a new file has the example's section and keys.
		return "it is higher up in the file too, so keep one and put your values there"
	default:
		return generalSyntaxRemedy
	}
}

// curlyQuoteError hides the TOML library's own words, which name only a byte of the quote.
type curlyQuoteError struct {
	place, quote string
	cause        error
}

func (e *curlyQuoteError) Error() string {
	return fmt.Sprintf(`%s: the curly quote %s can't start or end a text; `+
		`use straight "quotes", and turn off smart quotes in your editor`, e.place, e.quote)
}

func (e *curlyQuoteError) Unwrap() error { return e.cause }

// dottedName returns the name of a key or a section, with its parts joined by dots, and where it is written.
func dottedName(node *unstable.Node) (name string, place span) {
	var parts []string
	for keys := node.Key(); keys.Next(); {
		part := keys.Node()
		if parts == nil {
			place.start = int(part.Raw.Offset)
		}
		place.end = int(part.Raw.Offset + part.Raw.Length)
		parts = append(parts, string(part.Data))
	}
	return strings.Join(parts, "."), place
}

func (d document) groups() []table {
	var groups []table
	for _, t := range d.tables {
		if t.name == groupsSection {
			groups = append(groups, t)
		}
	}
	return groups
}

// lineNumber is the number of the line on which a span starts.
func (d document) lineNumber(place span) int { return 1 + strings.Count(d.text[:place.start], "\n") }

// where names the file and the line of a span, for an error message.
func (d document) where(place span) string {
	return fmt.Sprintf("%s, line %d", d.path, d.lineNumber(place))
}

// input is an entry's value in the form that a key's setter takes.
func (d document) input(t table, e entry) input {
	return input{raw: d.text[e.value.start:e.value.end], origin: d.where(e.value) + ": " + t.fullName(e)}
}

// wholeLines widens a span to the lines that it touches, with the last one's line break.
func (d document) wholeLines(place span) span {
	start := strings.LastIndexByte(d.text[:place.start], '\n') + 1
	_, after, _ := strings.Cut(d.text[place.end:], "\n")
	return span{start, len(d.text) - len(after)}
}

// replace returns the document's text with other text in place of a span.
func (d document) replace(place span, text string) string {
	return d.text[:place.start] + text + d.text[place.end:]
}

// has reports whether the table sets a key.
func (t table) has(name string) bool {
	return slices.ContainsFunc(t.entries, func(e entry) bool { return e.name == name })
}

// headerText is the table's header with its brackets: "[model]" or "[[groups]]".
func (t table) headerText() string {
	if t.repeated {
		return "[[" + t.name + "]]"
	}
	return "[" + t.name + "]"
}

// fullName is an entry's name with its section's, such as "model.name".
func (t table) fullName(e entry) string {
	if t.name == "" {
		return e.name
	}
	return t.name + "." + e.name
}
