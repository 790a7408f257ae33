package markup

import (
	"bytes"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"beckon/internal/lazyregexp"
)

// maxLabelRuns is the most parts that a label can have and still be its link's own address.
const maxLabelRuns = 8

var escapeOrEntity = lazyregexp.New(`\\[[:punct:]]|&#?\w+;`)

func (c *converter) inlines(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		c.inline(node)
	}
}

func (c *converter) inline(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		c.text(node)
	case *ast.CodeSpan:
		c.codeSpan(node)
	case *ast.Emphasis:
		marks := strings.Repeat(string(c.source[node.Pos()]), node.Level)
		if node.Level == 1 {
			c.emphasis(italic, marks, node)
		} else {
			c.emphasis(bold, marks, node)
		}
	case *gfm.Strikethrough:
		if bytes.HasPrefix(c.source[node.Pos():], []byte("~~")) {
			c.emphasis(struck, "~~", node)
		} else {
			c.emphasis(struck, "~", node)
		}
	case *ast.AutoLink:
		c.add(string(node.Label(c.source)))
	case *ast.Link:
		c.link(node, node.Destination)
	case *ast.Image:
		c.link(node, node.Destination)
	case *gfm.TaskCheckBox:
		if node.IsChecked {
			c.add("☑ ")
		} else {
			c.add("☐ ")
		}
	default:
		c.inlines(node)
	}
}

func (c *converter) text(node *ast.Text) {
	for i, line := range strings.Split(unescape(node.Value(c.source)), lineBreak) {
		c.breakPending = c.breakPending || i > 0
		c.add(line)
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		c.newLine()
	}
}

// unescape resolves Markdown's backslash escapes and HTML's entities.
func unescape(source []byte) string {
	return escapeOrEntity.ReplaceAllStringFunc(string(source), func(match string) string {
		if match[0] == '\\' {
			return match[1:]
		}
		return html.UnescapeString(match)
	})
}

func (c *converter) codeSpan(node *ast.CodeSpan) {
	var text bytes.Buffer
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if part, ok := child.(*ast.Text); ok {
			text.Write(part.Value(c.source))
		}
	}
	r := run{strings.ReplaceAll(codeText(text.Bytes()), "\n", " "), c.styles}
	if !strings.Contains(r.text, string(code)) {
		r.styles = append(slices.Clip(r.styles), code)
	}
	c.addRun(r)
}

// styled writes a node's children with one more style.
func (c *converter) styled(s style, node ast.Node) {
	outer := c.styles
	if !slices.Contains(outer, s) {
		c.styles = append(slices.Clip(outer), s)
	}
	c.inlines(node)
	c.styles = outer
}

// link writes a link as "label (address)", since WhatsApp can't hide an address behind a label.
func (c *converter) link(node ast.Node, destination []byte) {
	url := strings.ReplaceAll(reveal(unescape(destination)), " ", "%20")
	if url != "" && !strings.ContainsAny(url, ".:/#") {
		// As in list[i](x), the brackets were never a link.
		c.add("[")
		c.inlines(node)
		c.add("](" + url + ")")
		return
	}
	if c.breakPending {
		c.writeBreak()
	}
	start := len(c.runs)
	c.inlines(node)
	switch {
	case url == "":
	case addsNothingTo(url, c.runs[start:]):
		c.runs = c.runs[:start]
		c.add(strings.TrimPrefix(strings.TrimPrefix(url, "mailto:"), "tel:"))
	default:
		c.add(" (" + url + ")")
	}
}

// addsNothingTo reports whether a link's label is blank, or only repeats its address.
func addsNothingTo(url string, label runs) bool {
	if len(label) > maxLabelRuns {
		return false
	}
	text := label.plain()
	return !hasVisible(text) || bareAddress(text) == bareAddress(url)
}
