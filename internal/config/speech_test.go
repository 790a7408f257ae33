package config

import (
	"strings"
	"testing"
)

func TestSpeechRefusesWhatIsUnclear(t *testing.T) {
	for phrase, environ := range map[string][]string{
		"speak_url are both set":      {"BECKON_SPEECH_SPEAK_COMMAND=say", "BECKON_SPEECH_SPEAK_URL=http://127.0.0.1/v1"},
		"transcribe_url are both set": {"BECKON_SPEECH_TRANSCRIBE_COMMAND=hear", "BECKON_SPEECH_TRANSCRIBE_URL=http://127.0.0.1/v1"},
		"two-letter code":             {"BECKON_BOT_LANGUAGES=he,English"},
	} {
		if _, err := Load(Home(t.TempDir()), environ); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want %q", err, phrase)
		}
	}
}
