package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/lazyregexp"
)

type pieceKind int

const (
	otherPiece pieceKind = iota
	fractionPiece
	rootPiece
	// wordsPiece is text inside a formula, such as a unit.
	wordsPiece
)

// formulaPiece is one item of a formula, in plain text.
type formulaPiece struct {
	text string
	kind pieceKind
}

var (
	fractionStart   = lazyregexp.New(`^(?:\{ ?|\\displaystyle ?|\\boxed|\\mathbf){0,4}\\[dtc]?frac`)
	numericFraction = lazyregexp.New(`^\d+/\d+$`)
)

// kindOfPiece judges the item that opens source.
func kindOfPiece(source string) pieceKind {
	switch {
	case fractionStart.MatchString(source):
		return fractionPiece
	case strings.HasPrefix(source, `\sqrt`):
		return rootPiece
	case strings.HasPrefix(source, `\text`), strings.HasPrefix(source, `\mathrm`), strings.HasPrefix(source, `\mbox`):
		return wordsPiece
	}
	return otherPiece
}

// joinPieces writes pieces on one line. A fraction or a root has lost the bar that showed where it ends, so it gets
// brackets where a neighbour would be read as part of it.
func joinPieces(pieces []formulaPiece) string {
	pieces = withMixedNumbers(pieces)
	var text strings.Builder
	var previous formulaPiece
	for i, piece := range pieces {
		isOpenEnded := piece.kind == fractionPiece || piece.kind == rootPiece && !strings.HasSuffix(piece.text, ")")
		runsIntoPrevious := piece.kind == fractionPiece && bindsToNext(previous)
		runsIntoNext := isOpenEnded && opensWithFactor(pieces[i+1:])
		if runsIntoPrevious || runsIntoNext {
			piece.text = "(" + piece.text + ")"
		}
		text.WriteString(piece.text)
		if strings.TrimSpace(piece.text) != "" || piece.text == lineBreak {
			previous = piece
		}
	}
	return text.String()
}

// withMixedNumbers makes one piece of a whole number and its fraction. Two and a half must not become 21/2.
func withMixedNumbers(pieces []formulaPiece) []formulaPiece {
	var joined []formulaPiece
	for _, piece := range pieces {
		if piece.kind == fractionPiece && numericFraction.MatchString(piece.text) {
			start := trailingNumberStart(joined)
			var number strings.Builder
			for _, digit := range joined[start:] {
				number.WriteString(strings.TrimSpace(digit.text))
			}
			piece.text = strings.TrimSpace(number.String() + " " + piece.text)
			joined = joined[:start]
		}
		joined = append(joined, piece)
	}
	return joined
}

// trailingNumberStart returns the index of the first digit of a number that ends the pieces, or else their length.
func trailingNumberStart(pieces []formulaPiece) int {
	start := len(pieces)
	for start > 0 && strings.Trim(pieces[start-1].text, "0123456789 ") == "" {
		start--
	}
	for start < len(pieces) && pieces[start].text == " " {
		start++
	}
	return start
}

// bindsToNext reports whether a piece would take only the top of a fraction that follows it.
func bindsToNext(piece formulaPiece) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(piece.text, " "))
	return piece.kind != wordsPiece && (unicode.In(last, unicode.L, unicode.N) || strings.ContainsRune("÷/)", last))
}

// opensWithFactor reports whether the first visible piece multiplies or raises what stands before it.
func opensWithFactor(pieces []formulaPiece) bool {
	for _, piece := range pieces {
		text := strings.TrimLeft(piece.text, " ")
		if text == "" {
			continue
		}
		first, _ := utf8.DecodeRuneInString(text)
		isFactor := unicode.In(first, unicode.L, unicode.N) || strings.ContainsRune("([√^⁻!∑∏∫", first)
		return isFactor && piece.kind != wordsPiece
	}
	return false
}
