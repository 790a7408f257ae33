package terms

// The function words in this file are articles, prepositions, conjunctions, pronouns, auxiliary verbs and question
// words. They are spelled without accents. Those that are also common names, such as Ben, Ella and Mia, are left out.

func isSpanishFunctionWord(word string) bool {
	switch word {
	case "el", "la", "los", "las", "lo", "un", "una", "unos", "unas", "al", "del", "a", "de", "en", "con", "por",
		"para", "sin", "sobre", "entre", "hasta", "desde", "hacia",
		"y", "e", "o", "u", "ni", "que", "pero", "si", "no", "como", "porque", "pues", "ya", "muy", "mas",
		"tambien",
		"yo", "tu", "ellos", "ellas", "nosotros", "usted", "ustedes", "me", "te", "se", "nos", "le", "les", "mi",
		"mis", "tus", "su", "sus", "nuestro", "nuestra",
		"este", "esta", "esto", "estos", "estas", "ese", "esa", "eso", "esos", "esas",
		"es", "son", "soy", "somos", "era", "eran", "fue", "fueron", "ser", "sido", "estan", "estoy", "estamos",
		"estaba", "ha", "han", "he", "has", "hemos", "hay", "habia", "tiene", "tienen",
		"quien", "quienes", "cual", "cuales", "cuando", "donde", "adonde", "cuanto", "cuanta", "cuantos",
		"cuantas":
		return true
	}
	return false
}

func isPortugueseFunctionWord(word string) bool {
	switch word {
	case "o", "a", "os", "as", "um", "uma", "uns", "umas", "de", "do", "da", "dos", "das", "em", "no", "na", "nos",
		"nas", "num", "numa", "ao", "aos",
		"por", "pelo", "pela", "pelos", "pelas", "para", "pra", "com", "sem", "sobre", "entre", "ate", "desde",
		"e", "ou", "nem", "que", "mas", "se", "nao", "como", "porque", "ja", "muito", "mais", "tambem",
		"eu", "tu", "ele", "eles", "elas", "voce", "voces", "me", "te", "lhe", "meu", "minha", "seu", "sua",
		"seus", "suas", "nosso", "nossa", "dele", "dela",
		"este", "esta", "isto", "esse", "essa", "isso", "esses", "essas",
		"sao", "sou", "somos", "era", "eram", "foi", "foram", "ser", "sido", "estao", "estou", "estamos", "estava",
		"ha", "tem", "tinha",
		"quem", "qual", "quais", "quando", "onde", "aonde", "quanto", "quanta", "quantos", "quantas":
		return true
	}
	return false
}

func isFrenchFunctionWord(word string) bool {
	switch word {
	case "le", "la", "les", "l", "un", "une", "des", "du", "de", "d", "au", "aux", "a", "en", "dans", "sur", "sous",
		"avec", "sans", "pour", "par", "chez", "vers", "entre", "depuis",
		"et", "ou", "ni", "que", "qu", "mais", "si", "ne", "n", "pas", "car", "donc", "comme", "parce", "tres",
		"plus", "aussi", "y",
		"je", "j", "tu", "il", "ils", "on", "nous", "vous", "elles", "me", "m", "te", "t", "se", "s", "lui",
		"leur", "leurs", "moi", "toi",
		"mon", "ma", "mes", "ton", "ta", "tes", "son", "sa", "ses", "notre", "nos", "votre", "vos", "ce", "c",
		"cet", "cette", "ces", "ca", "cela",
		"est", "sont", "suis", "es", "sommes", "etes", "etait", "etaient", "etre", "ai", "as", "avons", "avez",
		"ont", "avait", "avoir",
		"qui", "quoi", "quel", "quelle", "quels", "quelles", "quand", "comment", "combien", "pourquoi", "lequel",
		"laquelle":
		return true
	}
	return false
}

func isItalianFunctionWord(word string) bool {
	switch word {
	case "il", "lo", "la", "i", "gli", "le", "l", "un", "uno", "una", "di", "a", "da", "in", "con", "su", "per",
		"tra", "fra",
		"del", "dello", "della", "dei", "degli", "delle", "dell", "al", "allo", "alla", "ai", "agli", "alle",
		"all", "dal", "dalla", "dai", "dall",
		"nel", "nello", "nella", "nei", "negli", "nelle", "nell", "sul", "sulla", "sui", "sull",
		"e", "ed", "o", "che", "ma", "se", "non", "come", "perche", "anche", "gia", "molto", "piu",
		"io", "tu", "lui", "lei", "noi", "voi", "loro", "mi", "ti", "si", "ci", "c", "vi", "ne", "me", "te", "mio",
		"tuo", "tua", "suo", "sua", "nostro", "nostra", "questo", "questa", "quello", "quella",
		"sono", "siamo", "siete", "era", "erano", "fu", "essere", "ho", "hai", "ha", "abbiamo", "avete", "hanno",
		"aveva",
		"chi", "cosa", "qual", "quale", "quali", "quando", "dove", "dov", "quanto", "quanta", "quanti", "quante":
		return true
	}
	return false
}

func isGermanFunctionWord(word string) bool {
	switch word {
	case "der", "die", "das", "den", "dem", "des", "ein", "eine", "einen", "einem", "einer", "eines", "kein",
		"keine",
		"in", "im", "ins", "an", "am", "auf", "aus", "bei", "beim", "mit", "nach", "von", "vom", "vor", "zu",
		"zum", "zur", "fur", "uber", "unter", "um", "durch", "gegen", "ohne", "bis", "seit",
		"und", "oder", "aber", "dass", "ob", "wenn", "weil", "als", "auch", "nicht", "noch", "nur", "schon",
		"sehr", "so", "da", "denn", "doch",
		"ich", "du", "er", "sie", "es", "wir", "ihr", "man", "mich", "mir", "dich", "dir", "sich", "uns", "euch",
		"ihm", "ihn", "ihnen",
		"mein", "meine", "meinen", "dein", "deine", "sein", "seine", "seinen", "seiner", "ihre", "ihren", "ihrer",
		"unser", "unsere", "diese", "dieser", "dieses", "diesem", "diesen",
		"bin", "bist", "ist", "sind", "seid", "war", "waren", "habe", "hab", "hast", "hat", "haben", "habt",
		"hatte", "hatten", "wird", "werden", "wurde", "wurden", "worden",
		"kann", "konnen", "muss", "mussen", "soll", "sollen", "will", "gibt",
		"wer", "wen", "wem", "wessen", "was", "wann", "wo", "woher", "wohin", "wie", "warum", "wieso", "wofur",
		"womit", "wodurch",
		"welche", "welcher", "welches", "welchen", "welchem", "viel", "viele":
		return true
	}
	return false
}

// isTurkishFunctionWord includes the endings that follow an apostrophe, as in "Ali'nin", since Split cuts there.
func isTurkishFunctionWord(word string) bool {
	switch word {
	case "bir", "bu", "su", "o", "bunu", "bunun", "buna", "onu", "onun", "ona", "her", "ve", "veya", "ya", "ile",
		"ama", "fakat", "cunku", "icin", "gibi", "kadar", "gore", "ki", "de", "da",
		"mi", "mu", "midir", "mudur", "degil", "cok", "daha", "en", "hem", "ise", "olan", "olarak", "oldu",
		"oldugu", "olur", "var", "yok", "tarafindan",
		"biz", "siz", "onlar", "beni", "bana", "benim", "seni", "sana", "senin", "bize", "bizim", "size", "sizin",
		"ne", "neyi", "neye", "neyin", "nedir", "neydi", "neler", "nelerdir", "neden", "niye", "nicin", "nasil",
		"nerede", "nereye", "nereden", "neresi", "neresidir",
		"kim", "kimi", "kime", "kimin", "kimdir", "kimdi", "kimler", "hangi", "hangisi", "hangisidir", "kac",
		"kacta", "kactir",
		"in", "un", "nin", "nun", "yi", "yu", "ye", "te", "ta", "den", "dan", "ten", "tan", "deki", "daki":
		return true
	}
	return false
}

func isRussianFunctionWord(word string) bool {
	switch word {
	case "в", "во", "на", "с", "со", "к", "ко", "у", "о", "об", "от", "до", "из", "за", "по", "под", "над", "при",
		"про", "для", "без", "через", "между",
		"и", "а", "но", "или", "что", "чтобы", "если", "как", "так", "же", "ли", "бы", "не", "ни", "да", "то",
		"тоже", "также", "уже", "еще", "только", "очень", "вот",
		"я", "ты", "он", "она", "оно", "мы", "вы", "они", "меня", "мне", "тебя", "тебе", "его", "ему", "ее", "еи",
		"нас", "нам", "вас", "вам", "их", "им", "него", "нее", "них", "себя",
		"мои", "моя", "мое", "твои", "наш", "наша", "ваш", "свои", "свою", "своих", "это", "этот", "эта", "эти",
		"этого", "этои", "этом", "тот", "та", "те", "того", "все",
		"был", "была", "было", "были", "быть", "будет", "есть", "является", "которыи", "которая", "которое",
		"которые", "которых",
		"кто", "кого", "кому", "кем", "чего", "чему", "чем", "где", "куда", "откуда", "когда", "почему", "зачем",
		"сколько", "чеи",
		"какои", "какая", "какое", "какие", "какого", "каком", "какому", "каким", "какую", "каких", "какими",
		"каков", "какова", "каково", "каковы":
		return true
	}
	return false
}

// isArabicFunctionWord has "على" but not "علي", which is how some spell it, since that is also the name Ali.
func isArabicFunctionWord(word string) bool {
	switch word {
	case "في", "من", "الى", "الي", "على", "عن", "مع", "حتى", "حتي", "عند", "بين", "منذ", "خلال", "و", "ب", "ل",
		"او", "ثم", "لكن", "بل", "ان", "انه", "انها", "اذا", "لان", "كما", "قد", "لقد", "لا", "لم", "لن", "ليس",
		"مش",
		"انا", "انت", "هو", "هي", "نحن", "هم", "له", "لها", "لهم", "لي", "لنا", "به", "بها", "فيه", "فيها", "منه",
		"منها", "عليه", "عليها",
		"هذا", "هذه", "ذلك", "تلك", "هولاء", "الذي", "التي", "الذين", "اللي", "كل", "كان", "كانت", "كانوا", "يكون",
		"تكون", "تم", "يتم",
		"ما", "ماذا", "بماذا", "لماذا", "متى", "متي", "اين", "كيف", "كم", "هل", "اي", "وين", "فين", "شو", "ليش",
		"ليه",
		"وفي", "ومن", "وعلى", "وهو", "وهي", "وقد", "ولا", "وما", "وكان", "وكانت", "والتي", "والذي":
		return true
	}
	return false
}

func isHindiFunctionWord(word string) bool {
	switch word {
	case "का", "के", "की", "को", "में", "से", "पर", "ने", "तक", "लिए", "लिये", "द्वारा", "साथ", "बारे", "और", "या",
		"लेकिन", "कि", "तो", "भी", "ही", "नहीं", "न", "ना", "एक",
		"मैं", "मैंने", "मुझे", "मेरा", "मेरी", "मेरे", "हम", "हमें", "हमने", "तुम", "आप", "यह", "ये", "वह", "वो",
		"वे", "इस", "उस", "इन", "उन", "इसे", "उसे", "उसने", "उन्हें", "उन्होंने",
		"इसका", "इसकी", "इसके", "उसका", "उसकी", "उसके", "उनका", "उनकी", "उनके", "अपना", "अपनी", "अपने", "जो",
		"जिस", "जिसे", "जब", "कोई", "कुछ", "किसी",
		"है", "हैं", "हूँ", "हूं", "हो", "था", "थी", "थे", "थीं", "हुआ", "हुई", "हुए", "होता", "होती", "होते",
		"गया", "गई", "गए", "गयी", "रहा", "रही", "रहे",
		"कर", "करता", "करती", "करते", "करना", "करने", "किया", "किए", "जाता", "जाती", "जाते", "सकता", "सकती",
		"सकते",
		"क्या", "कौन", "कौनसा", "सा", "सी", "किस", "किसे", "किसने", "किसका", "किसकी", "किसके", "किसको", "किन",
		"कब", "कहाँ", "कहां", "क्यों", "कैसे", "कैसा", "कितना", "कितनी", "कितने":
		return true
	}
	return false
}

// isAlsoEnglish reports whether another language's function word is usual in English too, as a word, a name or a
// short form. Such a word says nothing about the language of a text.
func isAlsoEnglish(word string) bool {
	switch word {
	case "ai", "al", "als", "ate", "bin", "car", "come", "comment", "con", "da", "dan", "den", "die", "dove", "em",
		"er", "es", "est", "hat", "hay", "im", "ins", "ma", "man", "mon", "non", "os",
		"par", "per", "plus", "pour", "sans", "sin", "son", "soy", "ta", "tan", "ten", "ton", "um", "var", "war",
		"ya", "ye", "yo",
		"c", "e", "j", "l", "n", "o", "u", "y":
		return true
	}
	return false
}
