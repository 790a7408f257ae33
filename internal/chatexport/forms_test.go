package chatexport

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// linesUnder gives each record the same head. A record that opens with ‹ has that mark before its head.
func linesUnder(head string, records ...string) string {
	var text strings.Builder
	for _, record := range records {
		record, marked := strings.CutPrefix(record, "‹")
		if marked {
			text.WriteString("‹")
		}
		text.WriteString(head + record + "\n")
	}
	return text.String()
}

func TestWholeFiles(t *testing.T) {
	const (
		encryption = "Messages and calls are end-to-end encrypted. Only people in this chat can read, listen to, " +
			"or share them."
		webRead = "Mira text hi|Mira image the code\nis here|Tom media |Tom video (forwarded) |" +
			"Tom text (forwarded) pool shut|Tom text [urgent] <sigh> well|Tom voice |Tom document plan.pdf"
	)
	web := linesUnder(ios, "- Mira created this group", "- Mira changed settings: only admins can send messages",
		"Mira: hi", "Mira: <image omitted> the code\nis here", "Tom: <album message>",
		"Tom: [Forwarded] <video omitted>",
		"Tom: [Forwarded] pool shut", "Tom: [urgent] <sigh> well", "Tom: <voice message omitted>",
		"Tom: <document omitted> plan.pdf", "- [System notification]")
	for name, c := range map[string]struct {
		text, want string
		notices    int
		doubtful   []int
	}{
		"Web":                  {web, webRead, 3, nil},
		"Web, undated opening": {"Messages and calls are end-to-end encrypted.\n" + web, webRead, 4, nil},
		"Web, unknown opening": {"Xyzzy plugh.\n" + web, webRead, 4, []int{1}},
		"Web, Portuguese": {linesUnder(ios, "- [Ligação]", "Ana: [Encaminhada] <imagem ocultada> olha",
			"Ana: <mensagem de voz omitida>", "Ana: <mensagem de xyzzy>", "Ana: oi <Mensagem editada>"),
			"Ana image (forwarded) olha|Ana voice |Ana text <mensagem de xyzzy>|Ana text oi", 1, nil},
		"Web, unknown label": {linesUnder(ios, "Ana: [Xyzzy] first", "Ana: [Xyzzy] <video omitted>", "- Ana xyz: abc"),
			"Ana text [Xyzzy] first|Ana video [Xyzzy]", 1, []int{3}},
		"Web, typed brackets": {linesUnder(ios, "Tom: [Urgent] <image omitted> door", "Mira: [Urgent] bring keys",
			"Mira: <insert photo here> lol", "Mira: <your message here>", "Mira: <name omitted> said so",
			"Mira: <insert social media>"),
			"Tom image [Urgent] door|Mira text [Urgent] bring keys|Mira text <insert photo here> lol|" +
				"Mira text <your message here>|Mira text <name omitted> said so|" +
				"Mira text <insert social media>", 0, nil},
		"no marks, created first": {linesUnder(ios, "Choir: Jo created group “Choir”", "Choir: "+encryption,
			"Jo: hello"), "Jo text hello", 2, nil},
		"no marks, created first, in Spanish": {linesUnder(ios, "Coro: Jo creó el grupo “Coro”",
			"Coro: Jo añadió a Al", "Coro: Los mensajes y las llamadas están cifrados de extremo a extremo.",
			"Jo: hola"), "Jo text hola", 3, []int{2}},
		"no marks, created first, in German": {linesUnder(ios, "Chor: Jo hat die Gruppe „Chor“ erstellt.",
			"Chor: Nachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt.", "Jo: hallo"), "Jo text hallo", 2, nil},
		"no marks, created first, in unlisted words": {linesUnder(ios, "Jo: Xyzzy “Choir”", "Choir: Plugh “Choir”",
			"Choir: "+encryption, "Jo: hello"), "Jo text hello", 3, []int{1, 2}},
		"a member's quote before a marked message": {linesUnder(ios, "Jo: read “Emma”", "Al: ‹WhatsApp is slow"),
			"Jo text read “Emma”|Al text \u200eWhatsApp is slow", 0, nil},
		"a member's words before a pasted notice": {linesUnder(ios, "Jo: we left early", "Al: "+encryption),
			"Jo text we left early|Al text " + encryption, 0, nil},
		"a label typed on Android":  {linesUnder(android, "Ana: [Forwarded] hi"), "Ana text [Forwarded] hi", 0, nil},
		"a name with a dash on iOS": {linesUnder(ios, "Club: ‹"+encryption, "- Ana -: hi"), "- Ana - text hi", 1, nil},
		"notices before the encryption line": {linesUnder(ios, "Nia: ‹Nia created this group",
			"Runners: ‹Nia added you",
			"Runners: ‹"+encryption, "Eli: hi", "Runners: ‹Nia turned on advanced chat privacy", "Nia: welcome"),
			"Eli text hi|Nia text welcome", 4, nil},
		"the same in unlisted words": {linesUnder(ios, "Nia: ‹Nia xyzzy", "Runners: ‹Nia plugh",
			"Runners: ‹Xyzzy WhatsApp plugh.", "Eli: hi", "Runners: ‹Nia frob"), "Eli text hi", 4, []int{1}},
		"no space after the sender": {linesUnder(ios, "Lin: morning", "Wei:on my way: 5 min", "Wei:10:30", "李伟:好",
			"Lin：好的", "+86 138 0000 0000:123", "Wei:?"),
			"Lin text morning|Wei text on my way: 5 min|Wei text 10:30|李伟 text 好|Lin text 好的|" +
				"8613800000000 text 123|Wei text ?", 0, nil},
		"notices with a colon": {linesUnder(ios, "Wei:hi", "Wei changed the group name to “a:b”",
			"Wei moved it to 10:30",
			"Wei hat geschrieben:nichts", "Wei added https://example.org", "Wei changed settings:only admins"),
			"Wei text hi", 5, []int{3, 4, 5}},
		"a colon in a name": {linesUnder(android, "Re:Zero: hi", "Dana :): yo"),
			"Re:Zero text hi|Dana :) text yo", 0, nil},
		"no marks": {linesUnder(ios, "Chor: "+encryption, "Jo: hallo", "Jo: "+encryption),
			"Jo text hallo|Jo text " + encryption, 1, nil},
		"no marks, in German": {linesUnder(ios, "Chor: Nia hat dich hinzugefügt",
			"Chor: Nachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt. Niemand außerhalb dieses Chats kann sie "+
				"lesen oder anhören.", "Jo: hallo", "Chor: Plugh",
			"Jo: Bild weggelassen", "Jo: 画像は含まれていません"), "Jo text hallo|Jo image |Jo image ", 3, []int{4}},
		"no marks, direct chat": {linesUnder(ios, "Jo: "+encryption, "Jo: hallo", "Me: hi"),
			"Jo text hallo|Me text hi", 1, nil},
		"a member opens with encryption": {linesUnder(ios, "Jo: WhatsApp says it is end-to-end encrypted", "Al: ok"),
			"Jo text WhatsApp says it is end-to-end encrypted|Al text ok", 0, nil},
		"a member quotes the first sentence": {linesUnder(ios, "Jo: Messages and calls are end-to-end encrypted. I checked."),
			"Jo text Messages and calls are end-to-end encrypted. I checked.", 0, nil},
		"Japanese": {linesUnder(ios, "Aoi: ‹メッセージと通話はエンドツーエンド暗号化されています。",
			"Ken: ‹このメッセージを削除しました。", "Aoi: ‹このメッセージは削除されました。", "‹Ken: ‹ビデオは含まれていません"),
			"Ken deleted |Aoi deleted |Ken video ", 1, nil},
		"Hindi": {linesUnder(ios, "Anu: ‹मैसेजेस और कॉल्स एंड-टू-एंड एन्क्रिप्टेड हैं. इस चैट में शामिल लोगों के "+
			"अलावा कोई भी इन्हें पढ़ या सुन नहीं सकता, WhatsApp भी नहीं.",
			"Raj: ‹आपने यह मैसेज डिलीट किया.", "Anu: ‹यह मैसेज डिलीट कर दिया गया है.", "‹Raj: ‹फ़ोटो हटाई गई"),
			"Raj deleted |Anu deleted |Raj image ", 1, nil},
		"unlisted words under a contact's name": {linesUnder(ios, "Anu: ‹"+encryption, "Anu: ‹Xyzzy.", "Anu: hi"),
			"Anu text hi", 2, []int{2}},
		"a line after a notice": {linesUnder(android, "Dana left\nwhere is this from?", "Al: hi"),
			"Al text hi", 1, []int{1}},
	} {
		t.Run(name, func(t *testing.T) {
			f, entries := read(t, write(t, c.text), options(""))
			var got []string
			for _, e := range entries {
				label := ""
				if e.Forwarded {
					label = "(forwarded) "
				}
				got = append(got, fmt.Sprintf("%s%s %s %s%s", e.Sender.Name, e.Sender.Phone, e.Kind, label, e.Text))
			}
			if joined := strings.Join(got, "|"); joined != c.want {
				t.Errorf("got  %q\nwant %q", joined, c.want)
			}
			if f.Notices != c.notices || !slices.Equal(f.Doubtful.Numbers, c.doubtful) {
				t.Errorf("got %d notices, doubtful %v; want %d, %v",
					f.Notices, f.Doubtful.Numbers, c.notices, c.doubtful)
			}
		})
	}
}

func TestPastedLinesAreCountedAndTheirListIsBounded(t *testing.T) {
	f, _ := read(t, write(t, oneMessage+strings.Repeat(ios+"Noa: pasted\n", 2*MaxListedLines)), options(""))
	if f.Pasted.Count != 2*MaxListedLines || len(f.Pasted.Numbers) != MaxListedLines || f.Pasted.Numbers[0] != 2 {
		t.Errorf("got %+v", f.Pasted)
	}
}

func TestTimerNotices(t *testing.T) {
	const on = "You turned on disappearing messages. New messages will disappear from this chat 90 days after."
	for notice, want := range map[string]time.Duration{
		"+33 7 24 24 24 24 updated the message timer. New messages will disappear 7 days after": 7 * oneDay,
		"Activaste los mensajes temporales. Desaparecerán de este chat después de 24 horas":     oneDay,
		"+33 7 24 24 24 24 turned off disappearing messages. Tap to change.":                    0,
		"Erika hat selbstlöschende Nachrichten deaktiviert.":                                    0,
		`Eve nannte es "disappearing messages 24 hours"`:                                        90 * oneDay,
		"You added Disappearing Messages 24":                                                    90 * oneDay,
		"You added Disappearing Messages":                                                       90 * oneDay,
		"Eve: I turned on disappearing messages for 24 hours":                                   90 * oneDay,
	} {
		_, got := read(t, write(t, linesUnder(android, "Al: before", on, notice, "Al: after")), options(""))
		first, last := got[0].Timer, got[len(got)-1].Timer
		if !first.Time.IsZero() || last.Time.IsZero() || last.Lifetime != want {
			t.Errorf("%s: got %v and then %v, want %v", notice, first, last, want)
		}
	}
}

func TestOnlyASureNoticeSetsATimer(t *testing.T) {
	const on = " turned on disappearing messages. New messages will disappear from this chat 7 days after they're sent."
	for record, isTimer := range map[string]bool{
		"בן: ›בן הפעיל את ההודעות הזמניות. ההודעות ייעלמו אחרי 7 ימים.": true,
		"Ben: ‹Ben" + on:  true,
		"Club: ‹You" + on: true,
		"Ben: Ben" + on:   false,
		"Ben: ‹should we use disappearing messages for 7 days?":                                  false,
		"Ben: ‹disappearing messages were 7 days in my old group":                                false,
		"Ben: ‹Al turned on disappearing messages. I think that 7 days is far too short for us.": false,
		"Ben: ‹someone must have turned off disappearing messages":                               false,
		"בן: ›בן אמר שיש הודעות זמניות ל-7 ימים":                                                 false,
		"בן: ›בן אמר שיש הודעות זמניות":                                                          false,
		"Disappearing Messages 24: hi":                                                           false,
	} {
		text := linesUnder(ios, "Club: ‹Messages and calls are end-to-end encrypted.", record, "Al: after")
		f, got := read(t, write(t, text), options(""))
		timer := got[len(got)-1].Timer
		if isTimer && (timer.Lifetime != 7*oneDay || !slices.Equal(f.Timers.Numbers, []int{2})) {
			t.Errorf("%s: got %v from lines %v", record, timer, f.Timers.Numbers)
		}
		if !isTimer && (!timer.Time.IsZero() || f.Count+f.Doubtful.Count != 2) {
			t.Errorf("%s: got %v, %d messages and %d unread", record, timer, f.Count, f.Doubtful.Count)
		}
	}
}

func TestOtherChat(t *testing.T) {
	titled := func(title string) string {
		return linesUnder(ios, title+": ‹Messages and calls are end-to-end encrypted.", "Al: hi")
	}
	for _, c := range []struct{ path, text, want string }{
		{"chat.txt", oneMessage, ""},
		{"whatsapp-chat-export.txt", oneMessage, ""},
		{"WhatsApp Chat.txt", oneMessage, ""},
		{"whatsapp_chat.txt", oneMessage, ""},
		{"WhatsApp Chat (1).txt", oneMessage, ""},
		{"Copy of my whatsapp_chat_backup2_2024-03-25.txt", oneMessage, ""},
		{"whatsapp_chat_Book_club_export_2024.txt", oneMessage, ""},
		{"WhatsApp Chat-Book club.txt", oneMessage, ""},
		{"WhatsApp Chat-Dr Levi.txt", oneMessage, `"Dr Levi"`},
		{"whatsapp_chat_Dr_Levi.txt", oneMessage, `"Dr Levi"`},
		{"WhatsAppChat.Dr.Levi.txt", oneMessage, `"Dr Levi"`},
		{"Dr Levi WhatsApp chat.txt", oneMessage, `"Dr Levi"`},
		{"whatsapp_chat_+15550100002.txt", oneMessage, `"+15550100002"`},
		{"WhatsApp Chat with book club (1).txt", oneMessage, ""},
		{"WhatsApp_Chat_with_Book_club.txt", oneMessage, ""},
		{"Book club ile WhatsApp Sohbeti (2).txt", oneMessage, ""},
		{"Чат WhatsApp с контактом Book club.txt", oneMessage, ""},
		{"WhatsApp Chat with Books_ 📚.txt", oneMessage, ""},
		{"WhatsApp Chat - Book club (1).zip", zipOf(t, "_chat.txt", oneMessage), ""},
		{"WhatsApp Chat with Dr Levi.txt", oneMessage, `"Dr Levi"`},
		{"WhatsApp Chat with Book club 2.txt", oneMessage, `"Book club 2"`},
		{"Copy of WhatsApp-Chat mit Dr Levi (1).txt", oneMessage, `"Dr Levi"`},
		{"\u200fצ׳אט WhatsApp עם אמא.txt", oneMessage, `"אמא"`},
		{"LeviとのWhatsAppチャット.txt", oneMessage, `"Levi"`},
		{"WhatsApp Sohbeti - Dr Levi.zip", zipOf(t, "_chat.txt", oneMessage), `"Dr Levi"`},
		{"export.zip", zipOf(t, "Chat de WhatsApp con Dr Levi.txt", oneMessage), `"Dr Levi"`},
		{"WhatsApp Chat - Dr Levi/_chat.txt", oneMessage, `"Dr Levi"`},
		{"_chat.txt", titled("Dr Levi"), `line 1 shows that it is the chat "Dr Levi"`},
		{"chat.txt", linesUnder(android, `Al created group "Work"`, "Al: hi"), `"Work"`},
		{"chat.txt",
			linesUnder(android, `Al created group "Work"`, `Al changed the subject to "Book club"`, "Al: hi"), ""},
		{"chat.txt", linesUnder(android, "Dr Levi is a contact", "Al: hi"), "one person"},
	} {
		path := filepath.Join(t.TempDir(), c.path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		text := c.text
		if !strings.HasSuffix(path, ".zip") {
			text = strings.ReplaceAll(text, "‹", leftToRight)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		f, _ := read(t, path, options(""))
		got := f.OtherChat("Book club", "Books: 📚")
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", c.path, got, c.want)
		}
	}
}

func TestSendersDoNotKeepTheirMessagesInMemory(t *testing.T) {
	const senders, size = 40, 500_000
	var text strings.Builder
	for i := range senders {
		fmt.Fprintf(&text, "%sMember %d: %s\n", android, i, strings.Repeat("x", size))
	}
	path := write(t, text.String())
	text.Reset()
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	f, err := Open(t.Context(), path, options(""))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	runtime.GC()
	runtime.ReadMemStats(&after)
	if after.HeapAlloc > before.HeapAlloc+senders*size/4 {
		t.Errorf("the open file holds %d bytes", after.HeapAlloc-before.HeapAlloc)
	}
}

func TestAZipWithAnEndlessListIsRefused(t *testing.T) {
	members := []string{"_chat.txt", oneMessage}
	const nameLength = 60_000
	for i := range MaxZipIndex/nameLength + 1 {
		members = append(members, fmt.Sprint(strings.Repeat("a", nameLength), i), "")
	}
	wantRefusal(t, writeZip(t, zipOf(t, members...)), options(""), "too many files")
}

func TestWordListsAreFolded(t *testing.T) {
	for _, list := range []wordList{deletions, encryptionOpenings, liveLocations, awaitedMessages, attachedWords} {
		for phrase := range strings.SplitSeq(string(list), "|") {
			if fold(phrase) != phrase {
				t.Errorf("%q can never match, since it folds to %q", phrase, fold(phrase))
			}
		}
	}
}
