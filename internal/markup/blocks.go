package markup

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"beckon/internal/lazyregexp"
)

const cellSeparator = " · "

var itemNumber = lazyregexp.New(`^[ \t]*([0-9]+)`)

// converter walks a Markdown tree and collects its text as runs.
type converter struct {
	source []byte
	runs   runs
	styles []style
	// indent begins each new line inside lists and quotes.
	indent  string
	inTable bool
	// breakPending is set between a lineBreak and the text that it parts from the line before.
	breakPending bool
}

// convert parses Markdown into runs. startsWithBlock means that it opens with a list, a quote or a table.
func convert(markdown string) (body runs, startsWithBlock bool) {
	markdown = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(markdown)
	parsed, rest := splitAtParsingLimits(markdown)
	c := converter{source: []byte(prepareForParser(parsed))}
	document := newParser().Parse(text.NewReader(c.source))
	c.blocks(document)
	if rest != "" {
		c.add("\n" + rest)
	}
	switch document.FirstChild().(type) {
	case *ast.List, *ast.Blockquote, *gfm.Table:
		startsWithBlock = true
	}
	return c.runs.merged(), startsWithBlock
}

// newParser reads GFM without HTML and link definitions, which would swallow "<name>" and "[Dana]: yes".
func newParser() parser.Parser {
	return goldmark.New(goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(depthLimited{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(depthLimited{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
	)), goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList)).Parser()
}

// add appends text in the current styles. It drops any lineBreak that is left, as in a link's address, where it can
// break no line.
func (c *converter) add(text string) {
	c.addRun(run{strings.ReplaceAll(reveal(text), lineBreak, ""), c.styles})
}

// addRun appends a run, after any break that is pending.
func (c *converter) addRun(r run) {
	if r.text == "" {
		return
	}
	if c.breakPending {
		c.writeBreak()
	}
	c.runs = append(c.runs, r)
}

// writeBreak writes the pending break. In a table it writes a comma or a space, because a row must stay on one line
// to show which words belong to it.
func (c *converter) writeBreak() {
	c.breakPending = false
	if len(c.runs) == 0 {
		return
	}
	previous := c.runs[len(c.runs)-1].text
	last, _ := utf8.DecodeLastRuneInString(previous)
	switch {
	case previous == cellSeparator, previous == "\n"+c.indent:
		// A cell or a line has only just begun.
	case !c.inTable:
		c.newLine()
	case strings.ContainsRune(".,:;!?", last):
		c.runs = append(c.runs, run{text: " "})
	default:
		c.runs = append(c.runs, run{text: ", "})
	}
}

func (c *converter) newLine() {
	c.breakPending = false
	c.runs = append(c.runs, run{text: "\n" + c.indent})
}

// blocks writes a node's child blocks. Horizontal rules and empty quotes are left out.
func (c *converter) blocks(parent ast.Node) {
	first := true
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		isEmptyQuote := node.Kind() == ast.KindBlockquote && !node.HasChildren()
		if node.Kind() == ast.KindThematicBreak || isEmptyQuote {
			continue
		}
		if !first {
			c.separateBlock(node)
		}
		first = false
		c.block(node)
	}
}

// separateBlock starts a new line for a block, after a blank line where the Markdown set the block apart.
func (c *converter) separateBlock(node ast.Node) {
	c.breakPending = false
	afterRule := node.PreviousSibling().Kind() == ast.KindThematicBreak
	if node.HasBlankPreviousLines() || node.Kind() == gfm.KindTable || afterRule {
		c.add("\n" + strings.TrimRight(c.indent, " "))
	}
	c.newLine()
}

func (c *converter) block(node ast.Node) {
	switch node := node.(type) {
	case *ast.Heading:
		c.styled(bold, node)
	case *ast.Blockquote:
		c.nested("> ", "> ", node)
	case *ast.List:
		c.list(node)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		c.codeBlock(node)
	case *gfm.Table:
		c.table(node)
	default:
		c.inlines(node)
	}
}

// nested writes a quote or a list's item, with a marker before its first line and an indent before the others.
func (c *converter) nested(marker, indent string, node ast.Node) {
	outer := c.indent
	c.add(marker)
	c.indent += indent
	c.blocks(node)
	c.indent = outer
}

func (c *converter) list(list *ast.List) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if item != list.FirstChild() {
			c.separateBlock(item)
			number = c.numberOf(item, list.Start, number)
		}
		marker := "- "
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + string(list.Marker) + " "
		}
		c.nested(marker, strings.Repeat(" ", len(marker)), item)
	}
}

// numberOf returns the number for an item of an ordered list. It keeps the number that was written, which may be a
// year or a countdown, unless that only repeats the first.
func (c *converter) numberOf(item ast.Node, first, previous int) int {
	start := min(max(0, item.Pos()), len(c.source))
	match := itemNumber.FindSubmatch(c.source[start:])
	if match == nil {
		return previous + 1
	}
	written, err := strconv.Atoi(string(match[1]))
	if err != nil {
		return previous + 1
	}
	if written == first {
		return previous + 1
	}
	return written
}

// codeBlock writes a block of code. Code that holds the mark of a block would end it early, so it stays plain text.
func (c *converter) codeBlock(node ast.Node) {
	lines := strings.Trim(codeText(node.Lines().Value(c.source)), "\n")
	if !hasVisible(lines) || strings.Contains(lines, string(codeBlock)) {
		c.add(lines)
		return
	}
	c.runs = append(c.runs, run{lines, []style{codeBlock}})
}

// codeText returns code as it was written. It undoes prepareForParser, which takes indented code for prose.
func codeText(source []byte) string {
	return strings.ReplaceAll(reveal(string(source)), lineBreak, "\n")
}

// table writes a line for each row, because aligned columns wrap into a mess on a phone.
func (c *converter) table(table *gfm.Table) {
	c.inTable = true
	defer func() { c.inTable = false }()
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		if row != table.FirstChild() {
			c.newLine()
		}
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			if cell != row.FirstChild() {
				c.breakPending = false
				c.add(cellSeparator)
			}
			if row.Kind() == gfm.KindTableHeader {
				c.styled(bold, cell)
			} else {
				c.inlines(cell)
			}
		}
	}
}
