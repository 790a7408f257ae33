package chatexport

import (
	"strings"
	"testing"

	"beckon/internal/chat"
)

const (
	android = "25/03/2024, 09:00 - "
	ios     = "[25/03/2024, 09:00:00] "
	notice  = chat.Kind("")
)

type sortCase struct {
	record string
	kind   chat.Kind
	text   string
}

// checkSorting reads each record between a chat's opening and a last message.
func checkSorting(t *testing.T, head, opening string, cases []sortCase) {
	for _, c := range cases {
		t.Run(c.record, func(t *testing.T) {
			record, marked := strings.CutPrefix(c.record, "‹")
			if record = head + record; marked {
				record = "‹" + record
			}
			_, got := read(t, write(t, head+opening+"\n"+record+"\n"+head+"Omer: bye\n"), options(""))
			if c.kind == notice {
				if len(got) != 1 {
					t.Errorf("a notice was read as %v", got[0])
				}
				return
			}
			text := strings.NewReplacer("\u200e", "‹", "\u200f", "›").Replace(got[0].Text)
			if len(got) != 2 || got[0].Kind != c.kind || text != c.text {
				t.Errorf("got %v, want %s %q", got, c.kind, c.text)
			}
		})
	}
}

func TestAndroidRecords(t *testing.T) {
	const pasted = "look\n[26/03/2024, 10:00:00] Noa: one\n3/26/24, 10:00 AM - Noa: two\n26/03/2024 at 10:00 - dinner"
	checkSorting(t, android, "Dana added you", []sortCase{
		{`Dana created group "Trip: Rome"`, notice, ""},
		{`Dana hernoemde "A" naar "Reis: Rome"`, notice, ""},
		{`Dana changed the group name to Trip: Rome`, notice, ""},
		{`עו"ד כהן: הוא אמר "כן"`, chat.KindText, `הוא אמר "כן"`},
		{`Dan "Plumber": he said "yes"`, chat.KindText, `he said "yes"`},
		{"Dana: Messages and calls are end-to-end encrypted, says WhatsApp", chat.KindText,
			"Messages and calls are end-to-end encrypted, says WhatsApp"},
		{"Dana: ‹Dana left", chat.KindText, "‹Dana left"},
		{"Dana: ›a: b\n\n  c ", chat.KindText, "›a: b\n\n  c"},
		{"Dana:\u00a0hi", chat.KindText, "hi"},
		{"Dana: " + pasted, chat.KindText, pasted},
		{"Dana: one\ntwo <This message was edited>", chat.KindText, "one\ntwo"},
		{"Dana: שלום <ההודעה נערכה>", chat.KindText, "שלום"},
		{"Dana: <sigh>", chat.KindText, "<sigh>"},
		{"Dana: use <b>", chat.KindText, "use <b>"},
		{"Dana: plan.pdf (the new one)", chat.KindText, "plan.pdf (the new one)"},
		{"Dana: image omitted", chat.KindText, "image omitted"},
		{"Dana: This message was deleted", chat.KindDeleted, ""},
		{"Dana: <המדיה לא נכללה>\nהנוף", chat.KindMedia, "הנוף"},
		{"Dana: IMG-20240325-WA0001.jpg (tiedosto liitetty)\nview", chat.KindImage, "view"},
		{"Dana: Noa.vcf (file attached)", chat.KindContact, ""},
		{"Dana: null", chat.KindViewOnce, ""},
		{"Dana:", chat.KindViewOnce, ""},
		{"Dana: <View once photo omitted>\nsecret", chat.KindViewOnce, ""},
		{"Dana: location: https://maps.google.com/?q=1.5,-2.5", chat.KindLocation, "https://maps.google.com/?q=1.5,-2.5"},
		{"Dana: POLL:\nWhen?\nOPTION: Mon (2 votes)\nOPTION: Tue (0 votes)\n", chat.KindPoll, "When?\nMon\nTue"},
		{"Dana: MENU:\nFriday\nStarter: soup (hot)\nMain: fish (cold)", chat.KindText,
			"MENU:\nFriday\nStarter: soup (hot)\nMain: fish (cold)"},
	})
}

func TestIOSRecords(t *testing.T) {
	checkSorting(t, ios, "Hikers: ‹Messages and calls are end-to-end encrypted.", []sortCase{
		{"Hikers: ‹Ryhmän kuvaus muuttui", notice, ""},
		{"Dana: ‹Omer added Dana", notice, ""},
		{"~\u202fDana: ‹~\u202fDana poistui", notice, ""},
		{"דנה: ›עומר הוסיף/ה את דנה", notice, ""},
		{"Dana: ‹Your security code with Dan changed.", notice, ""},
		{"Dana: ‹‹Turvakoodi vaihtui. ‹Lue lisää.", notice, ""},
		{"Dana: Omer added Dana", chat.KindText, "Omer added Dana"},
		{"דנה: ›היי, זאת דנה", chat.KindText, "›היי, זאת דנה"},
		{"דנה: ›מי שינה את שם הקבוצה?", chat.KindText, "›מי שינה את שם הקבוצה?"},
		{"Al: ‹Alright", chat.KindText, "‹Alright"},
		{"Dana: This message was deleted.", chat.KindText, "This message was deleted."},
		{"Dana: image omitted", chat.KindText, "image omitted"},
		{"Dana: ‹This message was deleted.", chat.KindDeleted, ""},
		{"Dana: soon ‹<This message was edited>", chat.KindText, "soon"},
		{"Dana: pian ‹<Viestiä muokattiin>", chat.KindText, "pian"},
		{"‹Dana: ‹sticker omitted", chat.KindSticker, ""},
		{"‹Dana: the\nview ‹image omitted", chat.KindImage, "the\nview"},
		{"‹Dana: ›התמונה הושמטה", chat.KindImage, ""},
		{"‹Dana: ‹kuva jätetty pois", chat.KindMedia, ""},
		{"‹Dana: plan.pdf • ‹3 pages ‹<attached: 00000007-plan.pdf>", chat.KindDocument, "plan.pdf"},
		{"‹Dana: secret ‹view once photo omitted", chat.KindViewOnce, ""},
		{"Dana: ‹POLL:\nWhen?\n‹OPTION: Mon (1 vote)\n‹OPTION: Tue (0 votes)", chat.KindPoll, "When?\nMon\nTue"},
		{"Hikers: ‹Missed voice call", chat.KindText, "Missed voice call"},
	})
}

func TestDirectChatKeepsTheContactsMarkedText(t *testing.T) {
	_, got := read(t, write(t, ios+"Dana: ›ההודעות מוצפנות מקצה לקצה.\n"+ios+"Dana: היי\n"+ios+"Dana: ›מה נשמע"), options(""))
	if len(got) != 2 {
		t.Errorf("got %v, want both messages", got)
	}
}

func TestSenders(t *testing.T) {
	for shown, want := range map[string]chat.Person{
		"\u202a+1\u00a0(202) 555\u20110100\u202c": {Phone: "12025550100"},
		"\u200f+٩٧٢ ٥٠ ٥٥٥ ٠١٠٠":                  {Phone: "972505550100"},
		"\u200e~\u202fNoa Levi":                   {Name: "Noa Levi"},
		"👩\u200d🚀":                                {Name: "👩\u200d🚀"},
		"+1":                                      {Name: "+1"},
	} {
		if got := personOf(shown); got != want {
			t.Errorf("%q: got %v, want %v", shown, got, want)
		}
	}
}
