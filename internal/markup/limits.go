package markup

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const (
	// maxReplyBytes is as much of a model's reply as is read. It holds WhatsApp's longest message in any script.
	maxReplyBytes = 256 << 10
	// maxDepth is how deep quotes and lists may nest. Deeper markers stay as text.
	maxDepth = 8
	// The parser compares marks with each other, so its work grows with the square of their number.
	maxMarks = 5000
	// The parser pads every row to a table's width, so a short text can describe a huge table.
	maxCells = 20_000
	// maxParsedBytes is far more than any reply that people would read to its end.
	maxParsedBytes = 64 << 10
	maxLines       = 5000
)

// withinReplyLimit cuts a reply to maxReplyBytes, and marks the cut.
func withinReplyLimit(text string) string {
	if len(text) <= maxReplyBytes {
		return text
	}
	end := maxReplyBytes - len(ellipsis)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + ellipsis
}

// splitAtParsingLimits returns the lines that are cheap to parse, and the rest, which is shown as it was written.
func splitAtParsingLimits(markdown string) (parsed, rest string) {
	var end, lines, marks, cells, columns int
	for line := range strings.Lines(markdown) {
		lines++
		for _, mark := range []string{"*", "_", "~", "[", "](", "`", "<", "$", `\`} {
			marks += strings.Count(line, mark)
		}
		columns = max(columns, strings.Count(line, "|"))
		if strings.Trim(line, " \t\n") == "" {
			columns = 0
		}
		cells += columns
		isTooLong := end+len(line) > maxParsedBytes || lines > maxLines
		isTooComplex := marks > maxMarks || cells > maxCells
		if isTooLong || isTooComplex {
			break
		}
		end += len(line)
	}
	return markdown[:end], markdown[end:]
}

// depthLimited is a parser of quotes or lists that opens none beyond maxDepth.
type depthLimited struct{ parser.BlockParser }

func (p depthLimited) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		if node.Kind() == ast.KindBlockquote || node.Kind() == ast.KindListItem {
			depth++
		}
	}
	if depth >= maxDepth {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}
