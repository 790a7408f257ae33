package phrase

import "slices"

// Lang is a language that has a table, as its ISO 639-1 code. The values are part of the stored format.
type Lang string

// The languages.
const (
	LangEnglish    Lang = "en"
	LangHebrew     Lang = "he"
	LangSpanish    Lang = "es"
	LangPortuguese Lang = "pt"
	LangFrench     Lang = "fr"
	LangGerman     Lang = "de"
	LangRussian    Lang = "ru"
	LangArabic     Lang = "ar"
)

// Auto is the value of the setting "language" that fixes no language.
const Auto Lang = "auto"

func tables() map[Lang]func() Table {
	return map[Lang]func() Table{
		LangEnglish: English, LangHebrew: Hebrew, LangSpanish: Spanish, LangPortuguese: Portuguese,
		LangFrench: French, LangGerman: German, LangRussian: Russian, LangArabic: Arabic,
	}
}

// Langs returns the languages, English first.
func Langs() []Lang {
	return []Lang{LangEnglish, LangHebrew, LangSpanish, LangPortuguese, LangFrench, LangGerman, LangRussian, LangArabic}
}

// All returns every table, English first.
func All() []Table {
	var all []Table
	for _, lang := range Langs() {
		all = append(all, In(lang))
	}
	return all
}

// In returns a language's table, or the English one if it has none.
func In(lang Lang) Table {
	table, found := tables()[lang]
	if !found {
		return English()
	}
	return table()
}

// HasTable is false for Auto, for the zero value and for the code of any other language.
func (l Lang) HasTable() bool { return slices.Contains(Langs(), l) }

// Or returns l if it has a table, and else the fallback.
func (l Lang) Or(fallback Lang) Lang {
	if l.HasTable() {
		return l
	}
	return fallback
}
