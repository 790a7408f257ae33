package terms

import "slices"

// language is one that is written in Latin letters, other than English. Its script doesn't tell it from the others.
type language struct {
	isFunctionWord func(word string) bool
	// looksInflected reports whether a word ends as this language's words do, and few English ones.
	looksInflected func(word string) bool
	stem           func(word string) string
}

func latinLanguages() []language {
	return []language{
		{isSpanishFunctionWord, looksSpanish, spanishStem},
		{isPortugueseFunctionWord, looksPortuguese, portugueseStem},
		{isFrenchFunctionWord, looksFrench, frenchStem},
		{isItalianFunctionWord, looksItalian, italianStem},
		{isGermanFunctionWord, looksGerman, germanStem},
		{isTurkishFunctionWord, looksTurkish, turkishStem},
	}
}

// isLatinFunctionWord reports whether a word is a function word in any of latinLanguages.
func isLatinFunctionWord(word string) bool { return isFunctionWordIn(latinLanguages(), word) }

func isFunctionWordIn(languages []language, word string) bool {
	return slices.ContainsFunc(languages, func(l language) bool { return l.isFunctionWord(word) })
}

// Function words are the evidence of a text's language.
const (
	// enoughEvidence shows that a text has some of a language. One long function word gives it, or two short ones.
	enoughEvidence = 2
	// strongEvidence is unlikely to come from words that only look like a language's, as Turkish "para" looks Spanish.
	strongEvidence = 3
)

// evidenceOf weighs a function word. A short one may as well be an abbreviation or part of a name, as in "MIT" and
// "Los Angeles".
func evidenceOf(word string) int {
	const longestShortWord = 3
	if len(word) <= longestShortWord {
		return 1
	}
	return enoughEvidence
}

// guess is what the function words of a text say about its languages. Many short texts give no sign at all.
type guess struct {
	// languages are those of latinLanguages for which there is enough evidence.
	languages []language
	// telling are the text's function words that English lacks.
	telling []string
	// evidence is that for the likeliest of latinLanguages.
	evidence, evidenceOfEnglish int
}

// guessLanguages takes words from Split.
func guessLanguages(words []string) guess {
	var guessed guess
	for _, word := range words {
		word = plainSpelling(word)
		// "Ve" is Turkish for "and". Where it is left of "we've", the other words show that the text is English.
		isEnglish := isEnglishStopWord(word) && word != "ve"
		isOther := isLatinFunctionWord(word)
		switch {
		case isEnglish && !isOther:
			guessed.evidenceOfEnglish += evidenceOf(word)
		case isOther && !isEnglish && !isAlsoEnglish(word):
			guessed.telling = append(guessed.telling, word)
		}
	}
	// Related languages share many words. So a further one counts only by the words that no likelier one explains.
	unexplained := slices.Clone(guessed.telling)
	for {
		likeliest, evidence := likeliestLanguages(unexplained)
		if evidence < enoughEvidence {
			return guessed
		}
		guessed.languages = append(guessed.languages, likeliest...)
		guessed.evidence = max(guessed.evidence, evidence)
		isExplained := func(word string) bool { return isFunctionWordIn(likeliest, word) }
		unexplained = slices.DeleteFunc(unexplained, isExplained)
	}
}

// likeliestLanguages returns the languages for which some words give the most evidence, and that evidence.
func likeliestLanguages(words []string) (likeliest []language, most int) {
	for _, l := range latinLanguages() {
		var evidence int
		for _, word := range words {
			if l.isFunctionWord(word) {
				evidence += evidenceOf(word)
			}
		}
		if evidence > most {
			likeliest, most = []language{l}, evidence
		} else if evidence == most && evidence > 0 {
			likeliest = append(likeliest, l)
		}
	}
	return likeliest, most
}

// languagesOf returns the languages other than English in which a word of the text is stemmed. In doubt, that is each
// one that it may be in, so that a message and a question meet although only one of them shows its language.
func (g guess) languagesOf(word string) []language {
	if g.isPlainlyEnglish() {
		return nil
	}
	if g.evidence >= strongEvidence {
		return g.languages
	}
	return slices.DeleteFunc(latinLanguages(), func(l language) bool {
		return !l.looksInflected(word) && !slices.ContainsFunc(g.telling, l.isFunctionWord)
	})
}

// isPlainlyEnglish is false for a text that mixes English with much of another language.
func (g guess) isPlainlyEnglish() bool {
	return g.evidenceOfEnglish >= enoughEvidence && g.evidenceOfEnglish > 2*g.evidence
}

// isFunctionWord reports whether a word from Split is a function word of a language that the text is plainly in.
func (g guess) isFunctionWord(word string) bool {
	return g.evidence > g.evidenceOfEnglish && isFunctionWordIn(g.languages, plainSpelling(word))
}
