package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/lazyregexp"
)

// maxFormulaBytes is how far the end of a formula is looked for.
const maxFormulaBytes = 2000

var (
	formulaOpener = lazyregexp.New(`\\begin\{[a-z]+\*?\}|\\[A-Za-z]+|\\.|\$\$?`)
	// latexSign matches what only a formula would hold.
	latexSign = lazyregexp.New(`\\[A-Za-z]{2}|\\[%$,]|\^|_[{\d]|\b[A-Za-z]_[A-Za-z]\b`)
	// regexpClass matches \d and its like, which make a text a regular expression.
	regexpClass = lazyregexp.New(`(?:^|[^\\])\\[dwsDWS]\b`)
	// plainFormula matches numbers, letters and operators, with at least one number or letter.
	plainFormula = lazyregexp.New(`^[-+(\[|\s]*[A-Za-z0-9][-+*/=<>()\[\]{}|.,:!%'°×÷\sA-Za-z0-9]*$`)
	longWord     = lazyregexp.New(`[A-Za-z]{3}`)
	// amountAndWords matches a price and the sentence that goes on after it.
	amountAndWords = lazyregexp.New(`^\d[^\\]* [a-z]{3,} [^\\]*$`)
	// bareArguments matches the arguments of a command that stands outside any formula.
	bareArguments = lazyregexp.New(`^(?:\{(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]*\})*\})*\})+`)
)

// replaceMath writes LaTeX as plain text, which is all that WhatsApp can show.
func replaceMath(text string) string {
	var replaced strings.Builder
	done := 0
	for {
		match := formulaOpener.FindStringIndex(text[done:])
		if match == nil {
			return replaced.String() + text[done:]
		}
		start, end := done+match[0], done+match[1]
		replaced.WriteString(text[done:start])
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		opener := text[start:end]
		formula, length, found := readFormula(before, opener, text[end:min(len(text), end+maxFormulaBytes)])
		if found {
			replaced.WriteString(hide(plainMath(formula), hideable))
		} else {
			replaced.WriteString(opener)
		}
		done = end + length
	}
}

// readFormula returns the formula that opener begins, and how many bytes of rest belong to it.
func readFormula(before rune, opener, rest string) (formula string, length int, found bool) {
	var closer string
	switch {
	case opener == "$", opener == "$$":
		closer = opener
	case opener == `\(`:
		closer = `\)`
	case opener == `\[`:
		closer = `\]`
	case strings.HasPrefix(opener, `\begin{`):
		closer = strings.Replace(opener, "begin", "end", 1)
	default:
		return readBareCommand(before, opener, rest)
	}
	// An escaped dollar sign is money, and closes nothing.
	end := strings.Index(strings.ReplaceAll(rest, `\$`, "  "), closer)
	if end < 0 {
		return "", 0, false
	}
	formula = rest[:end]
	length = end + len(closer)
	after, _ := utf8.DecodeRuneInString(rest[length:])
	isPrice := opener == "$" && isMoney(before, formula, after)
	if isPrice || !isFormula(opener, formula) {
		return "", 0, false
	}
	return formula, length, true
}

// isFormula tells formulas from escaped brackets, as in \[1\], and from other text between dollar signs.
func isFormula(opener, text string) bool {
	switch {
	case regexpClass.MatchString(text):
		return false
	case latexSign.MatchString(text), strings.HasPrefix(opener, `\begin`):
		return true
	case opener != "$" && strings.Contains(text, "="):
		return true
	case opener == "$$" && !strings.ContainsAny(text, "0123456789"):
		return false
	case opener == `\(` && strings.HasPrefix(text, " "):
		return true
	case opener == `\[`:
		return strings.ContainsAny(text, "+*/\n") || strings.HasPrefix(text, " ")
	}
	return plainFormula.MatchString(text) && !longWord.MatchString(text)
}

// isMoney reports whether the dollar signs around text are more likely those of prices or of variables.
func isMoney(before rune, text string, after rune) bool {
	if strings.HasPrefix(text, `\`) || strings.HasPrefix(text, "^") {
		return false
	}
	if amountAndWords.MatchString(text) {
		return true
	}
	if isLatinOrDigit(before) || unicode.IsDigit(after) || strings.Contains(text, "\n") {
		return true
	}
	if strings.HasPrefix(text, " ") && strings.HasSuffix(text, " ") {
		return !latexSign.MatchString(text) && !strings.Contains(text, "=")
	}
	if strings.HasSuffix(text, " ") || strings.Count(text, "(") > strings.Count(text, ")") {
		return true
	}
	return isLatinOrDigit(after) && !latexSign.MatchString(text)
}

// readBareCommand reads a command such as \times or \boxed{42} that has no delimiters, unless it is part of a path.
func readBareCommand(before rune, command, rest string) (formula string, length int, found bool) {
	name := command[1:]
	if arguments := bareArguments.FindString(rest); arguments != "" && argumentCount(name) > 0 {
		return command + arguments, len(arguments), true
	}
	beginsWord := before == utf8.RuneError || unicode.IsSpace(before)
	isSymbol := len(name) > 1 && mathSymbol(name) != ""
	if beginsWord && isSymbol && !strings.HasPrefix(rest, `\`) {
		return command, 0, true
	}
	return "", 0, false
}

func isLatinOrDigit(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
