package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"beckon/internal/lazyregexp"
)

var (
	fileExtension = lazyregexp.New(`^\.[a-z]`)
	// pythonName matches the commonest names that are written between double underscores.
	pythonName = lazyregexp.New(`^(?:init|main|name|file|pycache|tests|future|all|dict|class|str|repr|proto)$`)
)

// emphasised is text between marks, as the model wrote it.
type emphasised struct {
	marks string
	// before is the character that touches the marks from outside, and after is the text that follows them.
	before rune
	after  string
	// inside is the text up to any further format.
	inside string
}

// emphasis writes bold, italic or struck text. Marks that belong to a sum or a path stay as text. In the middle of a
// word WhatsApp would show the marks and no format, so there they are dropped.
func (c *converter) emphasis(s style, marks string, node ast.Node) {
	e := c.readEmphasis(marks, node)
	after, _ := utf8.DecodeRuneInString(e.after)
	switch {
	case e.isInSum() || e.isInPath():
		c.add(marks)
		c.inlines(node)
		c.add(marks)
	case unicode.In(e.before, unicode.L, unicode.N) || unicode.In(after, unicode.L, unicode.N):
		c.inlines(node)
	default:
		c.styled(s, node)
	}
}

// readEmphasis collects the text in and around an emphasis. For ***text*** it looks outside all of the marks.
func (c *converter) readEmphasis(marks string, node ast.Node) emphasised {
	e := emphasised{marks: marks}
	if text, ok := node.FirstChild().(*ast.Text); ok {
		e.inside = string(text.Value(c.source))
	}
	for node.Parent().Kind() == ast.KindEmphasis && node.Parent().ChildCount() == 1 {
		node = node.Parent()
	}
	if text, ok := node.PreviousSibling().(*ast.Text); ok && !text.SoftLineBreak() && !text.HardLineBreak() {
		e.before, _ = utf8.DecodeLastRune(text.Value(c.source))
	}
	if text, ok := node.NextSibling().(*ast.Text); ok {
		e.after = string(text.Value(c.source))
	}
	return e
}

// isInSum reports whether the marks are operators, as in 2**3 + 4**5 or 5~10 or 20~30.
func (e emphasised) isInSum() bool {
	after, _ := utf8.DecodeRuneInString(e.after)
	switch {
	case unicode.IsDigit(e.before):
		return true
	case e.marks != "**":
		return isLatinOrDigit(e.before) || unicode.IsDigit(after)
	}
	isPartOfWord := !strings.ContainsFunc(e.inside, func(r rune) bool { return !unicode.IsLetter(r) })
	followsOperand := isLatinOrDigit(e.before) || e.before == ')'
	precedesOperand := isLatinOrDigit(after) || after == '('
	return followsOperand && precedesOperand && !isPartOfWord
}

// isInPath reports whether the marks are part of a file's name or of a pattern, as in __init__.py or src/*/*.go.
func (e emphasised) isInPath() bool {
	if e.marks != "**" && fileExtension.MatchString(e.after) {
		return true
	}
	if e.marks == "*" && fileExtension.MatchString(e.inside) {
		return true
	}
	if strings.HasPrefix(e.marks, "_") {
		touchesSlash := e.before == '/' || strings.HasPrefix(e.after, "/")
		isPythonName := e.marks == "__" && pythonName.MatchString(e.inside)
		return touchesSlash || isPythonName
	}
	return e.before == '/' && (strings.HasPrefix(e.inside, "/") || strings.HasPrefix(e.inside, "."))
}
