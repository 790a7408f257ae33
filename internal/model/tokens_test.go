package model

import "testing"

func TestTokensErrHighButNotByDouble(t *testing.T) {
	// The highest count among SmolLM2, GPT-2, cl100k_base, o200k_base and Claude 2's tokenizer.
	for _, c := range []struct {
		counted int
		text    string
	}{
		{0, ""},
		{20, "Shall we move the book club to Thursday evening? I haven't finished the last chapter yet."},
		{76, "אולי נעביר את המפגש ליום חמישי בערב? עוד לא סיימתי את הפרק האחרון."},
		{42, "שָׁלוֹם לְכֻלָּם, בֹּקֶר טוֹב"},
		{73, "Давайте перенесём встречу на вечер четверга, я ещё не дочитала."},
		{39, "هل يمكن تأجيل اللقاء إلى مساء الخميس؟"},
		{26, "Können wir das Lesekreistreffen auf Donnerstagabend verschieben?"},
		{35, "我们把读书会改到星期四晚上好吗？"},
		{43, "+1 555 010 0002, 18:45 on 2026-03-17, 1234.50"},
		{35, "🎉🎉👍🏽👨\u200d👩\u200d👧🇮🇱❤️"},
		{26, "https://example.test/d/1aB9xQ_k7Zp3/edit?usp=sharing"},
		{38, `{"time":"Mon 2026-03-16 18:45","from":"Dana","text":"ok \u003c3"}`},
	} {
		if got := Tokens(c.text); got < c.counted || got > 2*c.counted {
			t.Errorf("estimated %d for %q, which has %d", got, c.text, c.counted)
		}
	}
}
