package terms

import (
	"slices"
	"strings"
)

// The functions in this file stand in for function words where a text has too few. They leave out "e" and "er", or
// "care" would be found as "car", and "corner" as "corn".

func looksSpanish(word string) bool {
	return endsInAny(word, "a", "o", "as", "os", "ar", "ir", "an", "en", "aron", "eron", "cion", "ones", "ores")
}

func looksPortuguese(word string) bool {
	return endsInAny(word, "a", "o", "as", "os", "ar", "ir", "am", "em", "ei", "ou", "eu", "iu", "oes", "ais", "eis")
}

func looksFrench(word string) bool {
	return endsInAny(word, "ez", "ir", "ais", "ait", "aient", "aux")
}

func looksItalian(word string) bool {
	// The infinitive's endings are also those of short English words such as "care" and "fire".
	const shortestInfinitive = 6
	return endsInAny(word, "a", "i", "o", "zione") ||
		len(word) >= shortestInfinitive && endsInAny(word, "are", "ere", "ire")
}

func looksGerman(word string) bool {
	isParticiple := strings.HasPrefix(word, "ge") && strings.HasSuffix(word, "t")
	return isParticiple || endsInAny(word, "en", "em", "ern", "eln", "ung")
}

func looksTurkish(word string) bool {
	return endsInAny(word, "a", "i", "u", "lar", "ler", "dan", "den", "tan", "ten", "im", "in", "um", "un", "iz", "uz",
		"yor", "mak", "mek", "cak", "cek", "lde", "mde", "nde", "rde", "vde")
}

func endsInAny(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}
