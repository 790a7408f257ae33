package markup

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
)

var (
	escapeOrEntity = regexp.MustCompile(`\\[[:punct:]]|&#?\w+;`)
	linkDressing   = regexp.MustCompile(`^(?:https?://|mailto:|tel:)?(?:www\.)?|/$`)
)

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
		if node.Level == 1 {
			c.emphasis(italic, "*", node)
		} else {
			c.emphasis(bold, "**", node)
		}
	case *gfm.Strikethrough:
		c.emphasis(struck, "~", node)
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
	c.add(unescape(node.Value(c.source)))
	if node.SoftLineBreak() || node.HardLineBreak() {
		c.newLine()
	}
}

func unescape(source []byte) string {
	return escapeOrEntity.ReplaceAllStringFunc(string(source), func(match string) string {
		if match[0] == '\\' {
			return match[1:]
		}
		return html.UnescapeString(match)
	})
}

func (c *converter) codeSpan(node *ast.CodeSpan) {
	var text strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if part, ok := child.(*ast.Text); ok {
			text.Write(part.Value(c.source))
		}
	}
	r := run{strings.ReplaceAll(text.String(), "\n", " "), c.styles}
	if !strings.Contains(r.text, string(code)) {
		r.styles = append(slices.Clip(r.styles), code)
	}
	c.runs = append(c.runs, r)
}

func (c *converter) styled(s style, node ast.Node) {
	outer := c.styles
	if !slices.Contains(outer, s) {
		c.styles = append(slices.Clip(outer), s)
	}
	c.inlines(node)
	c.styles = outer
}

// emphasis allows for WhatsApp showing the marks, and no format, in the middle of a word.
func (c *converter) emphasis(s style, written string, node ast.Node) {
	before, after := c.neighbours(node)
	inWord := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }
	switch {
	case !inWord(before) && !inWord(after):
		c.styled(s, node)
	case unicode.IsDigit(before) || s != bold && inWord(before) && before < utf8.RuneSelf:
		// As in 2*3*4 or x*y*z, the marks were never formatting.
		c.add(written)
		c.inlines(node)
		c.add(written)
	default:
		c.inlines(node)
	}
}

// neighbours are the characters that touch a node's marks from outside.
func (c *converter) neighbours(node ast.Node) (before, after rune) {
	if parent := node.Parent(); parent.Kind() == ast.KindEmphasis && parent.ChildCount() == 1 {
		return c.neighbours(parent)
	}
	if text, ok := node.PreviousSibling().(*ast.Text); ok && !text.SoftLineBreak() && !text.HardLineBreak() {
		before, _ = utf8.DecodeLastRune(text.Value(c.source))
	}
	if text, ok := node.NextSibling().(*ast.Text); ok {
		after, _ = utf8.DecodeRune(text.Value(c.source))
	}
	return before, after
}

func (c *converter) link(node ast.Node, destination []byte) {
	url := strings.ReplaceAll(unescape(destination), " ", "%20")
	start := len(c.runs)
	c.inlines(node)
	label := c.runs[start:].plain()
	switch {
	case url == "":
	case !hasVisible(label) || linkDressing.ReplaceAllString(label, "") == linkDressing.ReplaceAllString(url, ""):
		c.runs = c.runs[:start]
		c.add(strings.TrimPrefix(strings.TrimPrefix(url, "mailto:"), "tel:"))
	default:
		c.add(" (" + url + ")")
	}
}
