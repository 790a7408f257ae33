package model

import (
	"unicode"
	"unicode/utf8"
)

// The cost of a character is counted in twelfths of a token, so that the sums stay whole numbers.
const (
	partsPerToken = 12
	// Vocabularies hold most English words whole, but cut other languages' words every few letters.
	letterInWordCost = partsPerToken / 3
	// An English-only vocabulary spends one or two tokens on each Hebrew, Arabic or Cyrillic letter.
	commonAlphabetCost = partsPerToken * 3 / 2
)

// Tokens estimates a text's cost in a model's window. The model's tokenizer is unknown, so it errs on
// the high side: it follows the most wasteful ones in use. Only random letters cost more than it says.
func Tokens(text string) int {
	var total int
	var previous rune
	for _, r := range text {
		total += characterCost(previous, r)
		previous = r
	}
	return (total + partsPerToken - 1) / partsPerToken
}

// characterCost is what one character adds, in twelfths of a token, given the character before it.
func characterCost(previous, r rune) int {
	followsASCIILetter := previous < utf8.RuneSelf && unicode.IsLetter(previous)
	continuesWord := followsASCIILetter && 'a' <= r && r <= 'z'
	switch {
	case r >= utf8.RuneSelf && isInCommonAlphabet(r):
		return commonAlphabetCost
	case r >= utf8.RuneSelf:
		// No tokenizer does worse than a token for each byte.
		return partsPerToken * utf8.RuneLen(r)
	case previous == ' ' && unicode.IsLetter(r):
		// The space was paid for, and shares its token with the start of the word.
		return 0
	case continuesWord:
		return letterInWordCost
	default:
		// Many tokenizers give each digit and each mark a token of its own.
		return partsPerToken
	}
}

// isInCommonAlphabet reports whether r is a basic Hebrew, Cyrillic or Arabic letter. Vowel marks don't count.
func isInCommonAlphabet(r rune) bool {
	isHebrew := 'א' <= r && r <= 'ת'
	isCyrillic := 'А' <= r && r <= 'я'
	isArabic := 'ء' <= r && r <= 'ي'
	return isHebrew || isCyrillic || isArabic
}

// pdfPageTokens is about what one page costs, which a model reads both as text and as a picture.
const pdfPageTokens = 2500

// PDFTokens estimates what the pages of a PDF cost in a model's window. It is zero for a picture.
func (a Attachment) PDFTokens() int { return a.Pages * pdfPageTokens }

// PDFTokens estimates what all of a request's PDFs cost.
func (r Request) PDFTokens() int {
	var total int
	for _, attachment := range r.Attachments {
		total += attachment.PDFTokens()
	}
	return total
}
