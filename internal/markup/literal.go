package markup

import (
	"strings"

	"beckon/internal/lazyregexp"
)

// A mark that is part of a link, a path or a sum is hidden from the Markdown parser behind one of Unicode's
// noncharacters, which are set aside for such use inside a program.
const (
	hideable     = `*_~\[]&$|<>#+-`
	firstStandIn = '\uFDD0'
	// lineBreak stands for a break that must not end a table's row or a list's item.
	lineBreak = "\uFDEF"
)

var (
	codeOrOpenFence = lazyregexp.New(codePattern + "|(?ms:^ *```.*)")

	// linkCloser matches bold or struck text that ends at a link, with no space after it.
	linkCloser = lazyregexp.New(`^(?:\*\*|~~)[^\w/*]`)
	// escapedMark matches a mark that the model has escaped although it is inside a link.
	escapedMark = lazyregexp.New(`\\([*_~&$#-])`)

	wordWithBackslash = lazyregexp.New(`[^\s\\]*\\\S*`)
	// pathSign matches a backslash that can't be one of Markdown's escapes.
	pathSign = lazyregexp.New(`(?:^|[^\\])\\\.?[\pL\pN]|(?:\b[A-Za-z]:|%\w+%|\.\.|¯)\\(?:[^\\]|$)|^\W?\\\\\w`)
	// pathGoesOn matches a later word of a path that has spaces in it.
	pathGoesOn    = lazyregexp.New(`^[\pL\pN()]+\\`)
	pathSeparator = lazyregexp.New(`\\[*_~]*`)

	// dialCode matches the codes that are dialled on a phone, such as *100*5# and *#06#.
	dialCode = lazyregexp.New(`\\?\*[*#]{0,3}\d+(?:\*{1,2}[\w+<>\[\]]+)*\*?#(?:\*#\*|\*\*)?`)
	// boldShortNumber matches a number such as *2700 at the end of bold text.
	boldShortNumber = lazyregexp.New(`( )\*(\d+\*\*(?:[^*]|$))`)
	product         = lazyregexp.New(`([A-Za-z0-9)])\*([A-Za-z0-9(])`)

	breakTag = lazyregexp.New(`(?i) *</?br(?: [^<>\n]*)?/?> *\n?`)
	blockTag = lazyregexp.New(`(?i)(?: *</?(?:p|ul|ol|li)> *)+\n?`)
)

// prepareForParser rewrites what Markdown would misread, everywhere but in code.
func prepareForParser(markdown string) string {
	var prepared strings.Builder
	done := 0
	for _, code := range codeOrOpenFence.FindAllStringIndex(markdown, -1) {
		prepared.WriteString(prepareProse(markdown[done:code[0]]))
		prepared.WriteString(markdown[code[0]:code[1]])
		done = code[1]
	}
	return prepared.String() + prepareProse(markdown[done:])
}

// prepareProse is prepareForParser for a part of the text that holds no code.
func prepareProse(text string) string {
	text = hideInLinks(text)
	text = replaceMath(text)
	text = replaceBreakTags(text)
	text = hideInPaths(text)
	text = dialCode.ReplaceAllStringFunc(text, hideInDialCode)
	text = boldShortNumber.ReplaceAllString(text, "${1}"+hide("*", "*")+"${2}")
	// Matches can't overlap, so a*b*c takes two passes.
	for range 2 {
		text = product.ReplaceAllString(text, "${1}"+hide("*", "*")+"${2}")
	}
	return text
}

// hide replaces each of marks in text by its stand-in.
func hide(text, marks string) string {
	return strings.Map(func(r rune) rune {
		if !strings.ContainsRune(marks, r) {
			return r
		}
		return firstStandIn + rune(strings.IndexRune(hideable, r))
	}, text)
}

// reveal undoes hide.
func reveal(text string) string {
	return strings.Map(func(r rune) rune {
		if index := int(r - firstStandIn); index >= 0 && index < len(hideable) {
			return rune(hideable[index])
		}
		return r
	}, text)
}

// hideInLinks hides the marks inside addresses, so that the underscores of "example.com/_a_" make no italics.
func hideInLinks(text string) string {
	var hidden strings.Builder
	for {
		start := linkStart.FindStringIndex(text)
		if start == nil {
			return hidden.String() + text
		}
		end := start[1] + linkLength(text[start[1]:])
		// Marks at the very end may close a format. The parser keeps them if they don't.
		address := strings.TrimRight(text[start[0]:end], `*_~.,:;!?'\`)
		hidden.WriteString(text[:start[0]])
		unescaped := strings.ReplaceAll(escapedMark.ReplaceAllString(address, "$1"), "&amp;", "&")
		hidden.WriteString(hide(unescaped, `*_~[]&$`))
		text = text[start[0]+len(address):]
	}
}

// linkLength measures the rest of a link, up to a space or to the Markdown around it.
func linkLength(text string) int {
	openBrackets := 0
	for i, r := range text {
		switch r {
		case ' ', '\t', '\n', '<', '>', '|', '"':
			return i
		case '(', '[':
			openBrackets++
		case ')', ']':
			if openBrackets == 0 {
				return i
			}
			openBrackets--
		case '*', '~':
			if linkCloser.MatchString(text[i:]) {
				return i
			}
		}
	}
	return len(text)
}

// hideInPaths hides the backslashes of Windows paths, such as C:\Users\_old, which Markdown would take for escapes.
func hideInPaths(text string) string {
	var hidden strings.Builder
	for line := range strings.Lines(text) {
		afterPath := false
		hidden.WriteString(wordWithBackslash.ReplaceAllStringFunc(line, func(word string) string {
			afterPath = pathSign.MatchString(word) || afterPath && pathGoesOn.MatchString(word)
			if !afterPath {
				return word
			}
			path := strings.TrimRight(word, "*_~.,:;!?")
			hideAll := func(separator string) string { return hide(separator, hideable) }
			return pathSeparator.ReplaceAllStringFunc(path, hideAll) + word[len(path):]
		}))
	}
	return hidden.String()
}

// hideInDialCode hides the stars of a code such as *100*5#, but not those that make it bold.
func hideInDialCode(code string) string {
	code = strings.TrimPrefix(code, `\`)
	code, endsBold := strings.CutSuffix(code, "**")
	switch {
	case endsBold && strings.HasPrefix(code, "**"):
		return "**" + hide(code[len("**"):], "*") + "**"
	case endsBold:
		return hide(code, "*") + "**"
	}
	return hide(code, "*")
}

// replaceBreakTags turns HTML's <br>, and its tags for paragraphs and lists, into breaks.
func replaceBreakTags(text string) string {
	replace := func(tag string) string {
		if strings.HasSuffix(tag, "\n") {
			return "\n"
		}
		return lineBreak
	}
	// Without its closing tag, <p> is more likely a blank to fill in.
	lower := strings.ToLower(text)
	if strings.Contains(lower, "</p>") || strings.Contains(lower, "</li>") {
		text = blockTag.ReplaceAllStringFunc(text, replace)
	}
	return breakTag.ReplaceAllStringFunc(text, replace)
}
