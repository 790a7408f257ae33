package recall_test

import (
	"fmt"
	"testing"
)

func TestAMistypedWordFindsWhatWasMeant(t *testing.T) {
	r := newRoom(t)
	for _, text := range []string{"the plumber is Yossi", "האינסטלטור מגיע מחר", "сантехник придёт завтра", "the dentist moved"} {
		r.says("Dana", text)
		r.daysPass(1)
	}
	for _, typo := range []string{"plumbr", "plumbber", "plumver", "plubmer", "lumber", "who was the plmbers?"} {
		r.wantOnly(typo, "the plumber is Yossi")
	}
	r.wantOnly("אינסטלתור", "האינסטלטור מגיע מחר")
	r.wantOnly("сантехнк", "сантехник придёт завтра")
	r.wantOnly("plumbr dentsit", "the dentist moved", "the plumber is Yossi")
}

func TestAWordThatTheHistoryHoldsIsNotRespelled(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "the lumber arrived")
	r.daysPass(1)
	r.says("Dana", "the plumber is Yossi")
	r.wantOnly("plumber", "the plumber is Yossi")
}

func TestNumbersAndShortWordsAreNotRespelled(t *testing.T) {
	r := newRoom(t)
	r.says("Dave", "the code is 4471, so make a cup")
	for _, other := range []string{"4417", "cake", "cap", "date"} {
		r.wantNothing(other)
	}
}

func TestAMistypedCallDoesNotVouchForItsOwnSpelling(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "the plumber is Yossi")
	r.calls("Omer", "@claude who is the plumbr?")
	r.wantOnly("who is the plumbr?", "the plumber is Yossi")
}

func TestAnotherGroupsWordsPlayNoPartInATypo(t *testing.T) {
	r := newRoom(t)
	r.another("Work").says("Dana", "the plumbr is secret")
	r.says("Dana", "the plumber is Yossi")
	r.wantOnly("plumbr", "the plumber is Yossi")
}

func TestAMistypedNameStillMeansItsSender(t *testing.T) {
	r := newRoom(t)
	r.says("Michael", "pizza with olives")
	r.daysPass(1)
	r.repeats(100, "Gil", func(i int) string { return fmt.Sprint("pizza ", i) })
	r.wantFirst("what did Micheal say about pizza?", "pizza with olives")
}

func TestAnErasedWordIsNotGuessed(t *testing.T) {
	r := newRoom(t)
	r.erases(r.says("Dana", "the xylophone is stolen"))
	r.wantNothing("xylophne")
	if known, err := r.DB.KnownTerms(t.Context(), r.group, []string{"xylophon"}); err != nil || len(known) > 0 {
		t.Errorf("the index still knows %q, %v", known, err)
	}
}
