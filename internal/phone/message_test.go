package phone

import (
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
)

func fromAna(text string) notification {
	return notification{title: "Family: Ana", text: text, given: []string{"title"}}
}

func TestNoise(t *testing.T) {
	for _, text := range []string{
		"", " \u200e\n", "👍🏽", "❤️ 👨‍👩‍👧 🇮🇱 1️⃣", "3 new messages", "5 messages from 2 chats",
		"3 Nachrichten aus 2 Chats", "\u200f4 הודעות חדשות",
		"Checking for new messages…", "📷 Photo", "📷 3 photos", "🎤 Voice message (0:12)", "\u200f📷 תמונה", "%evtprm3",
		"%antext", "{not_text_big}", "[notification]",
		"This message was deleted", "🚫 This message was deleted.", "\u200fההודעה נמחקה",
		"Diese Nachricht wurde gelöscht",
		`Reacted 👍 to "see you at 5"`, "Reacted ❤️ to “two\nlines…”", "Reacted 👍🏽 to 📷 Photo",
		`Reaccionó con 😂 a "hola"`, `Reagiu com 🙏 a "bom dia"`,
	} {
		if message, refusal := fromAna(text).message(listing("Family"), time.Now()); refusal == nil ||
			refusal.Reason != chat.Noise {
			t.Errorf("%q gave %+v, %+v", text, message, refusal)
		}
	}
}

func TestTexts(t *testing.T) {
	check := func(posted string, kind chat.Kind, text string) {
		t.Helper()
		if message, refusal := fromAna(posted).message(listing("Family"), time.Now()); refusal != nil ||
			message.Kind != kind || message.Text != text {
			t.Errorf("%.40q gave %s %.40q, %+v", posted, message.Kind, message.Text, refusal)
		}
	}
	for _, text := range []string{"?", "+1", "7", "👍 yes", "Photo", "[sic]", "100%", "I sent 3 messages", "2 messages in 5 minutes", strings.Repeat("א", 512), strings.Repeat("a", 2000)} {
		check(text, chat.KindText, text)
	}
	for _, text := range []string{
		"This message was deleted by mistake", "this message was deleted?",
		`Reacted badly to "the news"`, "Reacted 👍 to your idea", `Reacted 👍 to "yes" by mistake`,
	} {
		check(text, chat.KindText, text)
	}
	for _, text := range []string{strings.Repeat("א", 1024), "ab" + strings.Repeat("😀", 511), strings.Repeat("a", 5120)} {
		check(text, chat.KindText, text+" [may be cut]")
	}
	check("📷 Photo of the\nview", chat.KindImage, "Photo of the\nview")
	check("📄 plan.pdf", chat.KindDocument, "plan.pdf")
}

func TestTimeAndID(t *testing.T) {
	now, sent := time.Unix(1_800_000_000, 0), time.Unix(1_700_000_000, 0)
	for stamp, want := range map[string]time.Time{
		"1700000000": sent, "1700000000000": sent, "1.7e9": sent, "2023-11-15T00:13:20+02:00": sent,
		"": now, "20.35": now, "-5": now, "NaN": now, "1e300": now, "1900000000": now, "soon": now,
	} {
		if got := sentAt(stamp, now); !got.Equal(want) {
			t.Errorf("%q gave %s, want %s", stamp, got, want)
		}
	}
	posted := fromAna("ok")
	posted.id, posted.time = "%evtprm4", "{not_timestamp}"
	if message, refusal := posted.message(listing("Family"), now); refusal != nil || message.ID != "" {
		t.Errorf("unexpanded variables gave the ID %q, %+v", message.ID, refusal)
	}
}
