package phrase

import "testing"

func TestDetect(t *testing.T) {
	for want, texts := range map[Lang][]string{
		LangEnglish: {
			"when do we meet?", "what does שלום mean in this sentence?", "who is going to Los Angeles",
			"WHAT DID I MISS",
		},
		LangHebrew: {"מה זה Kubernetes?", "תודה"},
		LangSpanish: {
			"¿Cuándo cenamos?", "recuérdame mañana a las 8 comprar pan", "quien tiene las llaves del coche",
			"¿qué me he perdido?", "donde es la fiesta de Ana",
		},
		LangPortuguese: {
			"me lembra amanhã às 8 de comprar pão", "quem ficou com a chave do carro?", "o que eu perdi?",
			"vc sabe onde e a festa",
		},
		LangFrench:  {"rappelle-moi demain à 8h d'acheter du pain", "qu'est-ce que j'ai raté ?", "on se retrouve à quelle heure"},
		LangGerman:  {"erinnere mich morgen um 8 an den Müll", "was habe ich verpasst?", "wer hat den Schlüssel"},
		LangRussian: {"напомни завтра в 8 купить хлеб", "что я пропустил?", "у кого ключи от машины", "что такое Kubernetes"},
		LangArabic:  {"ذكرني غدا الساعة 8 بشراء الخبز", "ماذا فاتني؟", "وين المفتاح يا جماعة"},
		"": {
			"", "ok", "no", "👍", "18:30", "Dana", "José García", "Наташа", "يوسف", "!status", "Rio de Janeiro",
			"remind me tomorrow: Día de los Muertos", "is La Casa de Papel any good", "visit Los Angeles Del Mar",
			"pizza or sushi", "https://example.com/de/la/que/el/los", "what does donde esta el bano mean",
			"ricordami domani alle 8 di comprare il pane", "a che ora è la cena?", "non lo so, forse la prossima settimana",
			"hoe laat is het eten vanavond", "wie heeft de sleutel van de auto", "was er nog iets",
			"нагадай завтра о 8 купити хліб", "хто має ключ", "какво ще правим утре", "где се налази кључ",
			"فردا ساعت هشت یادم بنداز", "کلید ماشین دست کیه", "کل آٹھ بجے مجھے یاد دلانا", "آپ کیسے ہیں",
			"bu akşam saat kaçta buluşuyoruz", "kto ma klucze do auta", "on és la festa de demà", "明天几点见面 好吗",
		},
	} {
		for _, text := range texts {
			if got := Detect(text); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestDetectMain(t *testing.T) {
	const spanish, english, ukrainian, russian = "¿Dónde es?", "where is it", "що це таке", "что это такое"
	for _, c := range []struct {
		messages []string
		want     Lang
	}{
		{[]string{spanish, "ok", "👍", "Dana", spanish, english}, LangSpanish},
		{[]string{spanish, "ok"}, ""},
		{[]string{spanish, spanish, english, english}, ""},
		{[]string{russian, russian, ukrainian, ukrainian, ukrainian}, ""},
	} {
		if got := DetectMain(c.messages); got != c.want {
			t.Errorf("%q: got %q, want %q", c.messages, got, c.want)
		}
	}
}
