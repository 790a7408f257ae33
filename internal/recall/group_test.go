package recall_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beckon/internal/store"
)

// chatter has eight other members write, so that what is before and after it are no neighbours.
func (r *room) chatter(messages int) {
	for i := range messages {
		r.says(fmt.Sprint("Member", string(rune('a'+i%8))), fmt.Sprint("chatter ", i))
	}
}

func TestAQuietSenderIsAClueByThemselves(t *testing.T) {
	r := newRoom(t)
	r.says("Ruth", "try turning the valve a quarter")
	r.daysPass(1)
	r.repeats(60, "Gil", func(i int) string { return fmt.Sprint("some advice ", i) })
	r.wantFirst("what advice did Ruth give?", "try turning the valve a quarter")
}

func TestANamedSenderStaysWithinAFilter(t *testing.T) {
	r := newRoom(t)
	r.says("Ruth", "good morning")
	gil := r.says("Gil", "the valve leaks")
	q := r.query("what did Ruth say about the valve?")
	q.Senders = append(q.Senders, gil.Sender.ID)
	if got := r.run(q); !slices.Equal(got, []string{gil.Text}) {
		t.Errorf("found %q", got)
	}
}

func TestANameIsFoundAcrossScriptsAndByFirstName(t *testing.T) {
	r := newRoom(t)
	said := map[string]string{"Dana Levi": "pizza with olives", "יוסי כהן": "pizza with corn", "Наташа": "pizza with figs"}
	for name, text := range said {
		r.says(name, text)
		r.daysPass(1)
	}
	r.repeats(100, "Gil", func(i int) string { return fmt.Sprint("pizza ", i) })
	r.wantFirst("מה דנה אמרה על pizza?", said["Dana Levi"])
	r.wantFirst("ה-pizza שדנה רצתה", said["Dana Levi"])
	r.wantFirst("что Дана сказала про pizza?", said["Dana Levi"])
	r.wantFirst("what did Yossi say about pizza?", said["יוסי כהן"])
	r.wantFirst("what did Natasha say about pizza?", said["Наташа"])

	senders, err := r.SendersNamed(t.Context(), r.group, "דנה", 0)
	if err != nil || len(senders) != 1 || senders[0].Name != "Dana Levi" {
		t.Errorf("the filter means %v, %v", senders, err)
	}
}

func TestANameInAnotherScriptFindsWhatOthersWroteOfThem(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "good morning")
	r.daysPass(1)
	r.says("Omer", "we owe Dana 50")
	r.daysPass(1)
	r.says("Omer", "we owe the bakery 50")
	r.wantFirst("owe דנה", "we owe Dana 50")
}

func TestAFunctionWordIsNoNameInAnotherScript(t *testing.T) {
	r := newRoom(t)
	r.says("Annie", "good morning")
	r.says("Ana", "good evening")
	r.wantNothing("אני רעב")
	r.wantNothing("انا جائع")
}

func TestAMessageThatNamesAMemberAnswersTheirLastOne(t *testing.T) {
	for _, answer := range []string{"Dana, try Avi", "dana: try Avi", "try Avi @Dana Levi", "דנה תנסי את אבי"} {
		r := newRoom(t)
		r.says("Dana Levi", "who knows a locksmith?")
		r.chatter(30)
		r.says("Omer", answer)
		if got := r.search("locksmith"); len(got) < 2 || !slices.Contains(got[:2], answer) {
			t.Errorf("found %q, want %q among the first two", got, answer)
		}
	}
}

func TestAMessageThatNamesSomeoneElseIsAnotherThread(t *testing.T) {
	r := newRoom(t)
	r.says("Ruth", "is anyone awake")
	asked := r.says("Dana", "who knows a locksmith?")
	r.says("Gil", "try Avi")
	r.says("Omer", "Ruth, go to sleep")
	if got := r.search("locksmith"); len(got) < 2 || got[0] != asked.Text || got[1] != "try Avi" {
		t.Errorf("found %q", got)
	}
}

func TestWordsThatStandTogetherCountForMore(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "the house key is under the mat")
	r.daysPass(1)
	r.says("Dana", "a key part of buying a house")
	r.wantFirst("house key", "the house key is under the mat")
}

func TestAQuietMembersMessagesDoNotHideWhatIsSaidOfThem(t *testing.T) {
	r := newRoom(t)
	r.repeats(12, "Dana", func(i int) string { return fmt.Sprint("good morning ", i) })
	r.daysPass(1)
	r.says("Omer", "the birthday of Dana is in August")
	r.daysPass(1)
	r.repeats(500, "Gil", func(i int) string { return []string{"happy birthday", "ask Dana", "fine"}[i%3] })
	r.wantFirst("when is Dana's birthday?", "the birthday of Dana is in August")
}

func TestOnlyTheFirstTagsOfAMessageAreRead(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "who knows a locksmith?")
	r.chatter(30)
	toEveryone := r.says("Omer", "good night @Ruth @Gil @Noa @Dana")
	if got := r.search("locksmith"); slices.Contains(got[:2], toEveryone.Text) {
		t.Errorf("found %q", got)
	}
}

// A name's sound takes memory to work out, so the allocations show whether that is done for every word again.
func TestALongQuestionInAnotherScriptCostsLittleMoreThanAShortOne(t *testing.T) {
	r := newRoom(t)
	r.write(func(tx *store.Tx) error {
		for i := range 1000 {
			r.add(tx, r.compose(tx, fmt.Sprint("Philip Lee ", i), "good morning"))
		}
		return nil
	})
	var words []string
	for _, first := range "бвгдзклмнп" {
		for _, second := range "бвгдзклмнп" {
			words = append(words, string([]rune{first, 'о', second}))
		}
	}
	short := testing.AllocsPerRun(1, func() { r.wantNothing(words[0]) })
	long := testing.AllocsPerRun(1, func() { r.wantNothing(strings.Join(words, " ")) })
	if long > 3*short {
		t.Errorf("a question of %d words allocates %.0f times, and one of a word %.0f times", len(words), long, short)
	}
}
