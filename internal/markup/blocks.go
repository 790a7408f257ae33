package markup

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var itemNumber = regexp.MustCompile(`^[ \t]*([0-9]+)`)

// converter walks a Markdown tree and collects its text as runs.
type converter struct {
	source []byte
	runs   runs
	styles []style
	// indent begins each new line inside lists and quotes.
	indent string
}

func convert(markdown string) (body runs, startsWithBlock bool) {
	c := converter{source: []byte(strings.ReplaceAll(markdown, "\r\n", "\n"))}
	document := newParser().Parse(text.NewReader(c.source))
	c.blocks(document)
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
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
	)), goldmark.WithExtensions(extension.GFM)).Parser()
}

func (c *converter) add(text string) { c.runs = append(c.runs, run{text, c.styles}) }

func (c *converter) newLine() { c.runs = append(c.runs, run{text: "\n" + c.indent}) }

func (c *converter) blocks(parent ast.Node) {
	first := true
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindThematicBreak || node.Kind() == ast.KindBlockquote && !node.HasChildren() {
			continue
		}
		if !first {
			c.separate(node)
		}
		first = false
		c.block(node)
	}
}

func (c *converter) separate(node ast.Node) {
	if node.HasBlankPreviousLines() || node.Kind() == gfm.KindTable || node.PreviousSibling().Kind() == ast.KindThematicBreak {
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
			c.separate(item)
			number = c.numberOf(item, list.Start, number)
		}
		marker := "- "
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + string(list.Marker) + " "
		}
		c.nested(marker, strings.Repeat(" ", len(marker)), item)
	}
}

// numberOf keeps the number that was written, which may be a year or a countdown, unless it only
// repeats the first.
func (c *converter) numberOf(item ast.Node, first, previous int) int {
	if match := itemNumber.FindSubmatch(c.source[min(max(0, item.Pos()), len(c.source)):]); match != nil {
		if written, err := strconv.Atoi(string(match[1])); err == nil && written != first {
			return written
		}
	}
	return previous + 1
}

func (c *converter) codeBlock(node ast.Node) {
	lines := strings.Trim(string(node.Lines().Value(c.source)), "\n")
	if !hasVisible(lines) || strings.Contains(lines, string(codeBlock)) {
		c.add(lines)
		return
	}
	c.runs = append(c.runs, run{lines, []style{codeBlock}})
}

// table writes a line for each row, because aligned columns wrap into a mess on a phone.
func (c *converter) table(table *gfm.Table) {
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		if row != table.FirstChild() {
			c.newLine()
		}
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			if cell != row.FirstChild() {
				c.add(" · ")
			}
			if row.Kind() == gfm.KindTableHeader {
				c.styled(bold, cell)
			} else {
				c.inlines(cell)
			}
		}
	}
}
