package terms_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"beckon/internal/terms"
)

// inflections are groups of a word's forms, with function words that put a text in their language.
type inflections struct{ language, functionWords, groups string }

func inflectionsOfEachLanguage() []inflections {
	return []inflections{
		{"Spanish", "pero dónde", "pagar pagamos pagó pagaron|comer comió comían|vecino vecinas|mujer mujeres|ciudad ciudades|luz luces|reservación reservaciones reservé"},
		{"Portuguese", "você também", "pagar pagou paguei|limão limões|viagem viagens|animal animais|hotel hotéis|informação informações"},
		{"French", "avec pourquoi", "payer payé payée payons payaient|maison maisons|cheval chevaux|voisin voisines|finir finissons|arriver arrivèrent"},
		{"Italian", "perché anche", "pagare pagato paghiamo|chiave chiavi|amico amiche|prenotare prenotazione|bambino bambini"},
		{"German", "warum nicht", "kaufen kaufte gekauft|Haus Häuser|Kind Kindern|Wohnung Wohnungen|Nachbar Nachbarn|Müller Mueller|Straße Strassen"},
		{"Turkish", "neden için", "kitap kitabı kitaplarımız|ev evde evler|çocuk çocuğu|araba arabayı arabası|gelmek geldi geliyor gelecek|göz gözler"},
		{"Russian", "", "ключ ключи ключей ключами|новый новая новые|купить купил купила|ёлка елки"},
		{"Arabic", "", "سيارة السيارة بالسيارة وسيارتنا سيارات بسيارتهم|مدرسة للمدرسة مدرسه|معلم المعلمون|دفع دفعت دفعوا"},
		{"Hindi", "", "किताब किताबें किताबों|लड़का लड़के लडकों|खरीदा खरीदना ख़रीदेंगे"},
	}
}

func TestAWordsFormsFindEachOther(t *testing.T) {
	for _, in := range inflectionsOfEachLanguage() {
		for group := range strings.SplitSeq(in.groups, "|") {
			for asked := range strings.FieldsSeq(group) {
				for written := range strings.FieldsSeq(group) {
					if !finds(in.functionWords+" "+asked, in.functionWords+" "+written) {
						t.Errorf("%s: %q doesn't find %q", in.language, asked, written)
					}
				}
			}
		}
	}
}

func TestFormsMeetWhereATextDoesNotShowItsLanguage(t *testing.T) {
	for _, pair := range []string{
		"pagar|ya pagamos", "¿cuándo hay que pagar?|pagaron ayer", "Wohnung|Wohnungen", "limão|limões", "pagare|pagato",
		"kitap|kitaplar", "ev|evler", "cheval|chevaux", "anahtar nerede|anahtarlar para kutusunda",
		"who has the llaves de la casa|la llave",
	} {
		if a, b, _ := strings.Cut(pair, "|"); !finds(a, b) || !finds(b, a) {
			t.Errorf("%q gives %q, and %q gives %q", a, terms.Index(a), b, terms.Index(b))
		}
	}
}

func TestAccentsAndVariantLettersChangeNoTerm(t *testing.T) {
	for _, pair := range []string{
		"¿Quién pagó la reunión?|quien pago la reunion", "Você viu os limões?|voce viu os limoes", "Où est ma sœur aînée ?|ou est ma soeur ainee",
		"Die große Tür|die grosse Tur", "IŞIK İçin kapıyı açtı|isik icin kapiyi acti", "Ещё ёлки|еще елки", "إلى مستشفى أحمد بالسيـارة|الي مستشفي احمد بالسياره",
	} {
		if a, b, _ := strings.Cut(pair, "|"); !slices.Equal(terms.Index(a), terms.Index(b)) {
			t.Errorf("%q gives %q, and %q gives %q", a, terms.Index(a), b, terms.Index(b))
		}
	}
}

func TestAQueryLosesOnlyItsOwnLanguagesFunctionWords(t *testing.T) {
	for query, want := range map[string]string{
		"¿Dónde son las clases?": "clases", "Onde estão as chaves?": "chaves", "Où est son vélo et pourquoi ?": "velo",
		"Dove sono le chiavi?": "chiavi", "Wo war die Party und wann?": "party", "Ali'nin anahtarı nerede?": "ali anahtarı",
		"Где были ключи?": "ключи", "أين كان علي؟": "علي", "चाबी कहाँ है?": "चाबी",
		"when did his son die in the war": "son die war", "son car hat": "son car hat", "MIT application": "mit application",
		"who flew to Los Angeles or Las Vegas with her": "flew los angeles las vegas", "sobre": "sobre",
	} {
		var got []string
		for _, word := range terms.Query(query) {
			got = append(got, word.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q has the words %q, want %q", query, got, want)
		}
	}
}

func TestEnglishGetsNoOtherLanguagesStems(t *testing.T) {
	for _, pair := range []string{"car|take care", "corn|corner shop", "past|they made the pasta", "who made the pasta|half past"} {
		if query, text, _ := strings.Cut(pair, "|"); finds(query, text) {
			t.Errorf("%q finds %q", query, text)
		}
	}
}

func TestAQueryHasTheTermsOfAnIndexOfVersion1(t *testing.T) {
	for query, term := range map[string]string{
		"pero dónde pagamos": "pagamo", "Straße": "straße", "kapıyı": "kapıyı", "ключами": "ключами", "السيارة": "السيارة", "किताबें": "किताबें",
	} {
		if words := terms.Query(query); len(words) != 1 || !slices.Contains(words[0].Forms, term) {
			t.Errorf("%q gives %q, want %q among them", query, words, term)
		}
	}
}

func TestStrictTermsKeepApartWordsThatShareOnlyALooseStem(t *testing.T) {
	house, wedding := "pero dónde casa", "porque ellos casaron"
	if !finds(house, wedding) {
		t.Fatal("the words share no stem")
	}
	if slices.ContainsFunc(terms.Strict(house), func(term string) bool { return slices.Contains(terms.Strict(wedding), term) }) {
		t.Errorf("%q and %q share a term", terms.Strict(house), terms.Strict(wedding))
	}
}

func TestANameKeepsWordsThatAreFunctionWordsElsewhere(t *testing.T) {
	for name, want := range map[string]string{
		"Ben": "ben", "Eva": "eva", "Al": "al", "Dan": "dan", "Sara": "sara", "Ali": "ali", "Ella": "ella", "على": "على",
		"Uma Das": "uma das", "Ana de la Cruz": "ana cruz",
	} {
		if got := strings.Join(terms.Name(name), " "); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func TestFirstPersonAndReportingWords(t *testing.T) {
	for _, word := range terms.Split("dije falei je mio ich yazdım мой أنا मैंने") {
		if !terms.IsFirstPerson(word) {
			t.Errorf("%q is not first person", word)
		}
	}
	for _, word := range terms.Split("mencionó falou écrit detto erzählt yazdı сказала قالت बताया") {
		if !terms.IsReporting(word) {
			t.Errorf("%q is not reporting", word)
		}
	}
	for _, word := range terms.Split("yo EU io Mon Ben dice") {
		if terms.IsFirstPerson(word) || terms.IsReporting(word) {
			t.Errorf("%q has a role, but means something else in English", word)
		}
	}
}

func TestTheVersionRisesWhenTheTermsChange(t *testing.T) {
	sample := []string{
		"The children bought 1,500 painted eggs 🥚", "וכשהילדים הגיעו למסיבות", "東京タワー ΟΔΟΣ", "pizza garden corner",
		"Los vecinos pagaron las reparaciones", "Os vizinhos não pagaram as viagens", "Nous avons acheté des gâteaux",
		"Abbiamo prenotato gli alberghi", "Wir haben die großen Häuser gekauft", "Çocuklar için kitapları aldım",
		"Мы купили новые ёлки", "ذهبنا إلى المدرسة بسيارتهم", "बच्चों ने किताबें ख़रीदीं", "who has the llaves de la casa",
		"pagamos Wohnungen limões chevaux prenotare kitaplar",
	}
	hash := sha256.New()
	for _, text := range sample {
		fmt.Fprintln(hash, terms.Index(text))
	}
	const recorded = "version 2 gives f2765b60b7f34cde"
	if got := fmt.Sprintf("version %d gives %.8x", terms.Version, hash.Sum(nil)); got != recorded {
		t.Errorf("%s, but %s. If the terms changed, raise terms.Version. Then record both here.", got, recorded)
	}
}
