package terms

import "github.com/kljensen/snowball/english"

// isEnglishStopWord adds to Snowball's list the modal verbs and what Split leaves of contractions.
func isEnglishStopWord(word string) bool {
	switch word {
	case "would", "could", "might", "shall", "must", "d", "ll", "m", "re", "ve",
		"didn", "doesn", "isn", "wasn", "aren", "weren", "hasn", "haven", "hadn", "wouldn", "couldn", "shouldn":
		return true
	}
	return english.IsStopWord(word)
}

// baseForm undoes the irregular inflections, which a stemmer can't. The question "when did she
// buy it" must find a message that says "bought". Forms that are common words themselves, such as "left",
// are not listed.
func baseForm(word string) string {
	switch word {
	case "became":
		return "become"
	case "began", "begun":
		return "begin"
	case "bitten":
		return "bite"
	case "blew", "blown":
		return "blow"
	case "broke", "broken":
		return "break"
	case "brought":
		return "bring"
	case "built":
		return "build"
	case "bought":
		return "buy"
	case "caught":
		return "catch"
	case "children":
		return "child"
	case "chose", "chosen":
		return "choose"
	case "came":
		return "come"
	case "dealt":
		return "deal"
	case "dug":
		return "dig"
	case "drew", "drawn":
		return "draw"
	case "drank", "drunk":
		return "drink"
	case "drove", "driven":
		return "drive"
	case "ate", "eaten":
		return "eat"
	case "fell", "fallen":
		return "fall"
	case "fed":
		return "feed"
	case "felt":
		return "feel"
	case "fought":
		return "fight"
	case "found":
		return "find"
	case "flew", "flown":
		return "fly"
	case "feet":
		return "foot"
	case "forgot", "forgotten":
		return "forget"
	case "froze", "frozen":
		return "freeze"
	case "got", "gotten":
		return "get"
	case "gave", "given":
		return "give"
	case "went", "gone", "goes":
		return "go"
	case "grew", "grown":
		return "grow"
	case "hung":
		return "hang"
	case "heard":
		return "hear"
	case "hid", "hidden":
		return "hide"
	case "held":
		return "hold"
	case "kept":
		return "keep"
	case "knew", "known":
		return "know"
	case "led":
		return "lead"
	case "learnt":
		return "learn"
	case "lent":
		return "lend"
	case "lost":
		return "lose"
	case "made":
		return "make"
	case "men":
		return "man"
	case "meant":
		return "mean"
	case "met":
		return "meet"
	case "mice":
		return "mouse"
	case "paid":
		return "pay"
	case "rode", "ridden":
		return "ride"
	case "ran":
		return "run"
	case "said":
		return "say"
	case "saw", "seen":
		return "see"
	case "sold":
		return "sell"
	case "sent":
		return "send"
	case "shot":
		return "shoot"
	case "sang", "sung":
		return "sing"
	case "sat":
		return "sit"
	case "slept":
		return "sleep"
	case "spoke", "spoken":
		return "speak"
	case "spent":
		return "spend"
	case "stood":
		return "stand"
	case "stole", "stolen":
		return "steal"
	case "swam", "swum":
		return "swim"
	case "took", "taken":
		return "take"
	case "taught":
		return "teach"
	case "told":
		return "tell"
	case "thought":
		return "think"
	case "threw", "thrown":
		return "throw"
	case "teeth":
		return "tooth"
	case "understood":
		return "understand"
	case "woke", "woken":
		return "wake"
	case "wore", "worn":
		return "wear"
	case "won":
		return "win"
	case "women":
		return "woman"
	case "wrote", "written":
		return "write"
	}
	return word
}
