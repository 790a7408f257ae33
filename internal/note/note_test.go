package note

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beckon/internal/store"
)

// saved numbers some texts from 1, and gives them the titles that "!remember" would.
func saved(texts ...string) []store.Lesson {
	var notes []store.Lesson
	for i, text := range texts {
		notes = append(notes, store.Lesson{ID: int64(i + 1), Title: FreeTitle(notes, TitleFor(text)), Text: text})
	}
	return notes
}

func ids(notes []store.Lesson) string {
	var numbers []string
	for _, n := range notes {
		numbers = append(numbers, fmt.Sprint(n.ID))
	}
	return strings.Join(numbers, " ")
}

func TestReadRemember(t *testing.T) {
	for text, want := range map[string]string{
		"remember: the run is on Thursday now":    "the run is on Thursday now",
		"Remember:fees: 50 a year":                "fees: 50 a year",
		"remember this: when it rains, the gym":   "when it rains, the gym",
		"please remember that we meet at 19:30":   "we meet at 19:30",
		"can you remember that the code is 4821?": "the code is 4821",
		"remember the bike lock is 7754":          "the bike lock is 7754",
		"note: see https://a.example/x?y=1":       "see https://a.example/x?y=1",
		"remember this":                           "",
		"\u200fתזכור שהריצה ביום חמישי":           "הריצה ביום חמישי",
		"recuerda que la cuota es 50":             "la cuota es 50",
		"anote: a chave fica com a Ana":           "a chave fica com a Ana",
		"retiens que le code est 12":              "le code est 12",
		"merk dir, dass wir um 7 starten":         "wir um 7 starten",
		"запомни, что пробежка в четверг":         "пробежка в четверг",
		"تذكر أن الرسوم خمسون":                    "الرسوم خمسون",
	} {
		if got, isRequest := ReadRemember(text); !isRequest || got != want {
			t.Errorf("%q is read as %q, %v", text, got, isRequest)
		}
	}
	for _, text := range []string{
		"remember when we went to Rome?", "remember when the run was on Friday", "remember to buy milk tomorrow",
		"remember: to buy milk tomorrow?", "remember that time Omer was late", "remember the trip", "remember me",
		"do you remember what the code is", "can you remember what the code is?", "I remember: it was Friday",
		"remember that the run is on Friday?", "תזכור מתי הריצה", "recuerda comprar leche mañana", "", ":",
	} {
		if got, isRequest := ReadRemember(text); isRequest {
			t.Errorf("%q is read as the note %q", text, got)
		}
	}
}

func TestReadForget(t *testing.T) {
	for text, want := range map[string]string{
		"forget the old gate code":   "the old gate code",
		"please delete the fee note": "the fee note",
		"forget note 3":              "note 3",
		"תשכח את הקוד של השער":       "את הקוד של השער",
		"forget me":                  "",
		"forget about me":            "",
		"forget it":                  "",
		"forget everything I wrote":  "",
		"forget the code?":           "",
		"remove milk from the list":  "",
		"I always forget the code":   "",
	} {
		if got, isRequest := ReadForget(text); got != want || isRequest != (want != "") {
			t.Errorf("%q is read as %q, %v", text, got, isRequest)
		}
	}
}

func TestATitleEndsAtAColonThatIsNoPartOfATimeOrALink(t *testing.T) {
	for fact, want := range map[string]string{
		"gate code: 4821": "gate code", "we meet at 19:30": "", "see https://a.example": "",
		"there are many more than six words here: yes": "",
	} {
		if got, _ := CutTitle(fact); got != want {
			t.Errorf("%q has the title %q", fact, got)
		}
	}
}

func TestAnOlderNoteOnTheSameSubjectIsNoticed(t *testing.T) {
	older := saved("the run is on Tuesday at 7", "the gate code is 4821", "הריצה ביום שלישי ב-7",
		"пробежка во вторник в 7", "membership costs 50 a year")
	for text, want := range map[string]string{
		"the run is on Thursday now": "1", "this week's run moves to the park": "1", "new gate code 9000": "2",
		"הריצה עברה ליום חמישי": "3", "пробежка теперь в четверг": "4",
		"the wifi code is 4821": "", "choir is on Tuesday at 7": "",
	} {
		if got := ids(OnSameSubject(older, saved(text)[0])); got != want {
			t.Errorf("%q is on the subject of %q, want %q", text, got, want)
		}
	}
}

func TestWordsNameANote(t *testing.T) {
	notes := saved("the gate code is 4821", "the wifi code is tulip", "the run is on Tuesday")
	for name, want := range map[string]string{
		"the old gate code": "1 true", "code": "2 1 false", "Tuesday": "3 false", "pizza for the run party": " false",
	} {
		named, isSure := Named(notes, name)
		if got := fmt.Sprint(ids(named), " ", isSure); got != want {
			t.Errorf("%q names %q, want %q", name, got, want)
		}
	}
}

func TestAnOrganisersNoteComesBeforeOneThatRepeatsTheQuestion(t *testing.T) {
	notes := saved("the run is on Thursday", "the weekly run is on Friday", "fees are 50")
	notes[0].ByOrganiser = true
	if got := ids(ByUsefulness(notes, "when is the weekly run?")); got != "1 2 3" {
		t.Errorf("the order is %s", got)
	}
}

func TestAQuestionStatesNothing(t *testing.T) {
	for _, text := range []string{
		"what is the gate code?", "whats the gate code", "is the run on friday", "the run is on Friday?",
		"tell me the gate code", "i always forget, what is the gate code", "do you remember the gate code",
		"can you remember the gate code?", "remember when the run was on friday", "מה הקוד של השער",
		"¿la carrera es el viernes", "delete the gate code?",
	} {
		if intent := ReadIntent(text); intent != (Intent{}) {
			t.Errorf("%q is read as %+v", text, intent)
		}
	}
}

func TestReadIntent(t *testing.T) {
	for text, want := range map[string]Intent{
		"the run is on Thursday now":           {Stated: "the run is on Thursday now"},
		"can you save this?":                   {Stated: "can you save this?", Keeps: true},
		"correct this":                         {Stated: "correct this"},
		"remember: when it rains, the gym":     {Stated: "remember: when it rains, the gym", Keeps: true},
		"remember the code is 5. Who has it?":  {Stated: "remember the code is 5.", Keeps: true},
		"we moved house, delete the gate note": {Stated: "we moved house, delete the gate note", Removes: true},
		"forget it, what is the gate code?":    {Stated: "forget it,", Removes: true},
	} {
		if got := ReadIntent(text); got != want {
			t.Errorf("%q is read as %+v", text, got)
		}
	}
}

func TestUnsaid(t *testing.T) {
	const said = "membership costs 12.50, pay at club.example/fees before Thursday"
	for _, c := range []struct {
		title, text string
		want        []string
	}{
		{"Yearly price", "Membership costs 12.50; pay before Thursday at club.example/fees.", nil},
		{"fees", "membership costs 50.12", []string{"50.12"}},
		{"fees", "pay at fees.example/club", []string{"fees.example/club"}},
		{"fees", "pay before Friday", []string{"friday"}},
		{"fees", "pay after Thursday", []string{"after"}},
		{"fees", "do not pay", []string{"not"}},
		{"fees 99", "pay", []string{"99"}},
		{"give Omer cash", "pay", []string{"cash", "give", "omer"}},
	} {
		if got := Unsaid(c.title, c.text, said); !slices.Equal(got, c.want) {
			t.Errorf("%q, %q: got %q, want %q", c.title, c.text, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("please remember that the run: is on Thursday?")
	f.Add("forget ، note #٣ .")
	f.Fuzz(func(t *testing.T, text string) {
		ReadRemember(text)
		ReadForget(text)
		CutTitleInReply(text)
		Named(saved(text), text)
		ReadIntent(text)
		if unsaid := Unsaid("", text, text); len(unsaid) > 0 {
			t.Errorf("%q lacks its own words %q", text, unsaid)
		}
	})
}

func TestEverydaySentencesAreNotAboutNotes(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"remember that guy who was late", "запиши меня на салат", "תרשום לך תזכורת למחר", "זכור שבת",
		"vergiss es", "olvida eso", "esquece isso", "remember that restaurant we went to",
		"write down a poem about the club", "anota a Juan para el sábado",
	} {
		_, remembers := ReadRemember(text)
		_, forgets := ReadForget(text)
		if remembers || forgets {
			t.Errorf("%q was read as a request about a note", text)
		}
	}
}
