package document

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"beckon/internal/lazyregexp"
)

const maxNameChars = 80

// Name makes a file's name fit to show: one short line with nothing invisible. It may be empty.
func Name(fileName string) string {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, norm.NFC.String(fileName))
	runes := []rune(strings.Join(strings.Fields(visible), " "))
	if len(runes) <= maxNameChars {
		return string(runes)
	}
	// The end stays, since it often tells two files apart.
	const half = maxNameChars / 2
	return string(runes[:half-1]) + "…" + string(runes[len(runes)-half:])
}

var (
	extension   = lazyregexp.New(`\.(txt|text|md|markdown|docx|pdf)$`)
	versionMark = lazyregexp.New(`(\s*\(\d{1,2}\)|[\s_.-]+(` +
		`(v|ver|version|versión|versão|rev|גרסה|версия)[\s_.-]*\d+(\.\d+)*|` +
		`final|updated|revised|copy|copia|cópia|copie|kopie|копия|עותק|סופי|מעודכן))+$`)
)

// AreVersions reports whether two names are those of versions of one document. They may differ in case, in
// punctuation, in the kind of file, and in marks such as "(1)", "v2" or "final". Any other number counts, so the
// minutes of two meetings are two documents.
func AreVersions(a, b string) bool {
	subject := func(name string) string {
		name = extension.ReplaceAllString(strings.ToLower(name), "")
		name = versionMark.ReplaceAllString(name, "")
		isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("_.,-–—()", r) }
		return strings.Join(strings.FieldsFunc(name, isSeparator), " ")
	}
	return subject(a) == subject(b)
}
