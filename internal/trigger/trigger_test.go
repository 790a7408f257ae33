package trigger

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func triggers() []string {
	return []string{"@claude", "@קלוד", "@monarch", "@José", "hey bot", "רון", "@claude bot", "@Νίκος", "🤖", ""}
}

func TestFindsATrigger(t *testing.T) {
	for text, want := range map[string]string{
		"@claude":                            "",
		"@monarch, when?":                    "when?",
		"@CLAUDE: when?":                     "when?",
		"@claude :)":                         ":)",
		"hey, @claude, when?":                "hey, when?",
		"when, @claude?":                     "when?",
		"thanks, @claude":                    "thanks",
		"ask @claude. Now":                   "ask. Now",
		"one\n@claude two":                   "one\ntwo",
		"@claude's view":                     "view",
		"@claude’s view":                     "view",
		"*@claude* off":                      "off",
		"_@claude:_ off":                     "off",
		"@claude bot hi":                     "hi",
		"@claude and @claude":                "and @claude",
		"@claude你好":                          "你好",
		"@קלוד מתי?":                         "מתי?",
		"\u200f@\u200fקלוד\u200f, מתי?":      "מתי?",
		"@\u2068Claude\u2069 hi":             "hi",
		"@קְלוֹד מתי":                        "מתי",
		"ו@קלוד מה דעתך":                     "מה דעתך",
		"תכתבו ל-@קלוד עכשיו":                "תכתבו עכשיו",
		"תכתבו ל־רון":                        "תכתבו",
		"@jose\u0301 hola":                   "hola",
		"@ΝΊΚΟΣ γεια":                        "γεια",
		"Hey\u00a0 Bot what":                 "what",
		"@רון מה":                            "מה",
		"🤖\ufe0fwhat":                        "what",
		"a@claude.ai https://a.b/ @claude x": "a@claude.ai https://a.b/ x",
	} {
		if rest, found := Find(text, triggers()); !found || rest != want {
			t.Errorf("Find(%q) = %q, %v; want %q", text, rest, found, want)
		}
	}
}

func TestIgnoresWhatOnlyLooksLikeATrigger(t *testing.T) {
	for _, text := range []string{
		"", "monarchmovement.org", "the monarch flyer", "a@claude.ai", "a@claude", "a\u200f@claude", "@claude.ai",
		"@claudette", "@claude2", "@claude_bot", "@claude@example.social", "@claudé", "@jose", "@קלודיה", "שלום@קלוד", "שרון",
		"https://medium.com/@claude", "medium.com/@claude/post", "www.example.com?u=@claude", "they bother", "they bot",
	} {
		if rest, found := Find(text, triggers()); found || rest != text {
			t.Errorf("Find(%q) = %q, %v; want it unchanged and not found", text, rest, found)
		}
	}
}

func TestATriggerIsFoundBesideAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		other := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) })).Draw(t, "other")
		trigger := rapid.SampledFrom([]string{"@claude", "@קלוד"}).Draw(t, "trigger")
		for _, text := range []string{other + " " + trigger, strings.ToUpper(trigger) + ", " + other} {
			if rest, found := Find(text, []string{trigger}); !found || len(rest) >= len(text) {
				t.Fatalf("Find(%q) = %q, %v", text, rest, found)
			}
		}
	})
}

func TestIsAcknowledgement(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {
			"", " ", "thanks!!", "Thank you so much", "ok thx 🙏", "okkk", "thaaanks", "cooool, got it", "hahaha", "ahahah", "LOL", "loool",
			"👍🏽", "❤️", ":D", "חחחח", "חח תודה", "תודה רבה", "תודההה", "\u200fתּוֹדָה", "סבבה, מעולה", "אוקיי", "אוקי", "ok תודה",
			"¡Muchas gracias!", "muchísimas gracias", "valeu, obrigada kkkk", "Ótimo", "merci beaucoup", "d’accord", "ça marche", "Dankeschön",
			"vielen Dank", "Спасибо большое!", "окей", "ахаха", "شكرًا جزيلًا", "ألف شكر", "هههه",
		},
		false: {
			"thanks, and where?", "thanks and where", "?", "❓", "ok?", "why", "yes", "no", "כן", "5", "18:30", "not good", "תודה, ומתי", "למה", "谢谢你在哪",
			"sí", "sim", "oui", "ja", "да", "نعم", "não", "gracias, y dónde", "спасибо, а когда", "merci mais non",
		},
	} {
		for _, text := range texts {
			if IsAcknowledgement(text) != want {
				t.Errorf("IsAcknowledgement(%q) = %v", text, !want)
			}
		}
	}
}

func TestAnAcknowledgementMayNameTheBot(t *testing.T) {
	names := []string{"Sir Robin", "@claude", "@קלוד", "hey bot"}
	for want, texts := range map[bool][]string{
		true: {
			"thanks", "thanks claude", "Thank you, Claude!", "claude thanks", "thanks @claude 🙏", "Claude 👍",
			"claude :)", "ok claude, thanks a lot claude", "cheers sir robin",
			"תודה קלוד", "תודה רבה, @קלוד", "קלוד אלוף",
		},
		false: {
			"claude", "Claude!", "@קלוד...", "thanks claude?", "thanks claude, and where", "thanks claudette",
			"thanks dana", "yes claude", "תודה קלוד, ומתי",
		},
	} {
		for _, text := range texts {
			if IsAcknowledgementTo(text, names) != want {
				t.Errorf("IsAcknowledgementTo(%q) = %v", text, !want)
			}
		}
	}
}

func TestAMarkOnATriggersLastCharacterMakesAnotherWord(t *testing.T) {
	for text, want := range map[string]bool{"はるか、元気?": true, "はるが来た": false} {
		if _, found := Find(text, []string{"はるか"}); found != want {
			t.Errorf("%q: found is %v", text, found)
		}
	}
}
