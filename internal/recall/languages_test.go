package recall_test

import "testing"

func TestEachLanguageIsFoundByOtherFormsInOneMixedChat(t *testing.T) {
	// Each question shares only function words with its decoy, and no word as it is spelled with its answer.
	cases := []struct{ question, answer, decoy string }{
		{"¿Quién tiene que pagar la reparación?", "Ya pagamos nosotros las reparaciones", "¿Quién tiene la pelota que trajo?"},
		{"Quando foi que você comprou o limão?", "Comprei uns limões ontem", "Quando foi que você chegou?"},
		{"Qui a réservé le cheval pour nous ?", "Les chevaux, je les réserve demain", "Qui a le code pour nous ?"},
		{"Chi ha prenotato il tavolo?", "Prenotiamo noi due tavoli", "Chi ha visto il gatto?"},
		{"Wer hat das Buch gekauft?", "Ich kaufte die Bücher gestern", "Wer hat das gemacht?"},
		{"Cocugun anahtari nerede?", "Anahtarlar çocuklarda", "Kedi nerede?"},
		{"У кого были ключи от подвала?", "Сосед ушёл в подвал с ключами", "У кого были билеты от Оли?"},
		{"أين كانت السيارة؟", "ركنت سيارتنا خلف البيت", "أين كانت الحفلة؟"},
		{"किताब किसके पास है?", "सारी किताबें अलमारी में रखीं", "यह किसके लिए है?"},
		{"whose son came back from the war?", "Her sons served in two wars", "who came from there?"},
	}
	r := newRoom(t)
	for _, c := range cases {
		r.says("Dana", c.answer)
		r.daysPass(1)
		r.says("Omer", c.decoy)
		r.daysPass(1)
	}
	for _, c := range cases {
		r.wantFirst(c.question, c.answer)
	}
}

func TestAWordIsFoundWhateverTheLanguageAroundIt(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "Mein son hat morgen Geburtstag, aber nicht hier")
	r.daysPass(1)
	r.says("Omer", "we ate all of the croquetas")
	r.wantFirst("what about her son?", "Mein son hat morgen Geburtstag, aber nicht hier")
	r.wantFirst("¿quién trajo las croquetas?", "we ate all of the croquetas")
}
