package phone

import (
	"strings"
	"testing"
	"unicode/utf8"

	"beckon/internal/chat"
)

func TestTitles(t *testing.T) {
	settings := listing("Family", "Trip: Rome (2025)", "המשפחה ❤️", "Work", "Work: Ops", "Café", "Linked")
	settings.WhatsApp.Enabled, settings.Groups[6].Address = true, "1@g.us"
	const other, noise = string(chat.WrongGroup), string(chat.Noise)
	for title, want := range map[string]string{
		"Family: Ana":                          "Family/Ana",
		"Family (3 messages): Ana (work)":      "Family/Ana (work)",
		"Family (12 Nachrichten): Jörg":        "Family/Jörg",
		"Family (2 messages)\u00a0: Zoé":       "Family/Zoé",
		"Family (5 новых сообщений): Аня":      "Family/Аня",
		"Family (٣ رسائل): سارة":               "Family/سارة",
		"Family（3 条消息）：小明":                     "Family/小明",
		"Family (메시지 3개): 민수":                  "Family/민수",
		"Ana @ Family":                         "Family/Ana",
		"Ana @ Family (2 mensajes)":            "Family/Ana",
		"Family: \u2068~\u202fAna\u2069":       "Family/Ana",
		"Family: \u202a+1 555-0100\u202c":      "Family/+1 555-0100",
		"Trip: Rome (2025): Ana":               "Trip: Rome (2025)/Ana",
		"Trip: Rome (2025) (4 messages): Ana":  "Trip: Rome (2025)/Ana",
		"Ana @ Trip: Rome (2025)":              "Trip: Rome (2025)/Ana",
		"\u200fהמשפחה ❤ (\u200f3 הודעות): דנה": "המשפחה ❤️/דנה",
		"Cafe\u0301: Ana":                      "Café/Ana",
		"Work: Ana":                            "Work/Ana",

		"Ana": other, "Family 2: Ana": other, "My Family: Ana": other, "family: Ana": other, "Family:Kids: Ana": other,
		"Family: Kids: Ana": other, "Family (2 kids): Ana": other, "Family (2024): Ana": other,
		"Family: Kids (3 messages)": other,
		"Family: Ana @ School":      other, "School: Ana @ Family": other, "Ana @ Home @ Family": other,
		"Work: Ops: Ana": other, "Work: Ops": other, "Trip: Ana": other, "Linked: Ana": other,

		"Family": noise, "Family (3 messages)": noise, "WhatsApp": noise,
	} {
		from, refusal := notification{title: title, given: []string{"title"}}.origin(settings)
		got := from.group.Name + "/" + from.sender
		if refusal != nil {
			got = string(refusal.Reason)
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", title, got, want)
		}
	}
}

func FuzzTitle(f *testing.F) {
	for _, title := range []string{"Family: Ana", "Ana @ Family", "Family (3 הודעות): ~ דנה", "A: B (1): C", "Family: \u2068", "Family（"} {
		f.Add(title)
	}
	f.Fuzz(func(t *testing.T, title string) {
		from, refusal := notification{title: title, given: []string{"title"}}.origin(listing("Family", "A: B (1)"))
		if refusal == nil && (from.sender == "" || !strings.Contains(normalize(title), from.group.Name) ||
			strings.ContainsFunc(from.sender, isInvisibleMark) || strings.ContainsAny(from.sender, "\n\x00")) {
			t.Errorf("%q gave %q in %q", title, from.sender, from.group.Name)
		}
	})
}

// FuzzTitleOfAnotherGroup checks that no listed name claims a message from a group whose name extends it.
func FuzzTitleOfAnotherGroup(f *testing.F) {
	for _, suffix := range []string{": Kids", " (2 kids)", " 2", "：x", " @ Family", " (old): x"} {
		f.Add(suffix)
	}
	f.Fuzz(func(t *testing.T, suffix string) {
		name := normalize("Family" + suffix)
		if !utf8.ValidString(suffix) || withoutCount(name) == "Family" {
			t.Skip("this is the same name, or can't be told from it")
		}
		for _, title := range []string{name + ": Ana", name + " (3 messages): Ana"} {
			if from, refusal := (notification{title: title,
				given: []string{"title"}}).origin(listing("Family")); refusal == nil {
				t.Errorf("%q passed for %q in Family", title, from.sender)
			}
		}
	})
}
