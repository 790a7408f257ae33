package senses

import "testing"

func TestARequestForAVoiceNoteIsRecognised(t *testing.T) {
	for _, text := range []string{
		"when is the meeting? out loud please", "when is the meeting out loud", "out loud: when do we meet?",
		"Out loud what's the plan", "say hello out loud", "tell me out loud when we meet", "what did I miss, aloud 🙏",
		"can you read it aloud for us", "answer in a voice note: who drives?", "who drives? in voice",
		"what did Dana say? out loud", "who laughed out loud at dinner? answer by voice", "the plan (as a voice note)",
		"what do you think out loud", "what does the sign say out loud", "tell me what Dana said out loud",
		"who laughed out loud at dinner out loud", "what's the plan *out loud*", "what's the plan 🙏out loud",
		"what's the plan out loud thank you", "hey out loud what's the plan", "would you say out loud when we meet",
		"summarise out loud what I missed", "read the last message out loud to us",
		"מה דנה אמרה בקול רם", "בקול רם, מה נאמר בהקלטה של דנה?", "תסכם בהקלטה את היום", "תקליטי לי מה התוכנית",
		"תגיד שלום בהקלטה", "תענה בהקלטה מתי נפגשים", "בהקלטה: מה התוכנית?", "תקליט לי את התשובה", "מה דנה אמרה? בהקלטה בבקשה",
	} {
		if !WantsVoice(text) {
			t.Errorf("%q asks for a voice note", text)
		}
	}
}

func TestTheSameWordsInsideAQuestionAskForNothing(t *testing.T) {
	for _, text := range []string{
		"Is it sold as an audio book?", "who laughed out loud at dinner?", "who laughed out loud?",
		"is it available in audio?", "is reading aloud good for children?", "does it come in audio?",
		"can I control it via voice?", "מי קנה תקליט?",
		"what did Dana say in a voice note?", "in audio books, who narrates best?", "for crying out loud, when do we meet?",
		"מה דנה אמרה בהקלטה?", "בהקלטה של עומר, מה הכתובת?", "מי צחק בקול רם בארוחה?", "איפה קונים תקליט של כוורת?", "",
	} {
		if WantsVoice(text) {
			t.Errorf("%q asks for no voice note", text)
		}
	}
}
