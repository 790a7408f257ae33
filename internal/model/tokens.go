package model

import (
	"unicode"
	"unicode/utf8"
)

// Costs are counted in parts of a token.
const (
	parts = 12
	// Vocabularies hold most English words whole, but cut other languages' every few letters.
	inWord = parts / 3
	// An English-only vocabulary spends one or two tokens on each Hebrew, Arabic or Cyrillic letter.
	commonAlphabet = parts * 3 / 2
)

// Tokens estimates a text's cost in a model's window. The model's tokenizer is unknown, so it errs on
// the high side: it follows the most wasteful ones in use. Only random letters cost more than it says.
func Tokens(text string) int {
	var total int
	var previous rune
	for _, r := range text {
		total += cost(previous, r)
		previous = r
	}
	return (total + parts - 1) / parts
}

func cost(previous, r rune) int {
	switch {
	case r >= utf8.RuneSelf && hasOwnTokens(r):
		return commonAlphabet
	case r >= utf8.RuneSelf:
		// No tokenizer does worse than a token for each byte.
		return parts * utf8.RuneLen(r)
	case previous == ' ' && unicode.IsLetter(r):
		// The space was paid for, and shares its token with the start of the word.
		return 0
	case 'a' <= r && r <= 'z' && previous < utf8.RuneSelf && unicode.IsLetter(previous):
		return inWord
	default:
		// Many tokenizers give each digit and each mark a token of its own.
		return parts
	}
}

// hasOwnTokens covers the basic letters of three alphabets, without their vowel marks.
func hasOwnTokens(r rune) bool {
	return 'א' <= r && r <= 'ת' || 'А' <= r && r <= 'я' || 'ء' <= r && r <= 'ي'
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
