package speech

import (
	"os"
	"strings"
	"testing"

	"beckon/internal/programtest"
)

// documented returns the settings under a heading of the owner's page.
func documented(t *testing.T, heading string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/voice.md")
	must(t, err)
	_, section, _ := strings.Cut(string(page), "### "+heading+"\n")
	_, block, found := strings.Cut(section, "```toml\n")
	if !found {
		t.Fatalf("docs/voice.md has no settings for %s", heading)
	}
	block, _, _ = strings.Cut(block, "```")
	return block
}

func TestWhisperUnderstandsEspeakAsDocumented(t *testing.T) {
	programtest.Espeak(t)
	program, model := programtest.WhisperFiles(t)
	whisper := strings.NewReplacer("whisper-cli", program, "/opt/models/ggml-small.bin", model).Replace(documented(t, "whisper.cpp"))
	e := engines(t, documented(t, "espeak-ng"), whisper, `timeout = "8m"`)
	note, err := e.Speak(t.Context(), "We are meeting at the train station tomorrow morning.", "en")
	must(t, err)
	wantVoiceNote(t, note)
	got, err := e.Transcribe(t.Context(), note.Ogg, []string{"en"})
	if err != nil || !strings.Contains(strings.ToLower(got), "train station tomorrow morning") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEspeakSpeaksHebrewAsDocumented(t *testing.T) {
	programtest.Espeak(t)
	note, err := engines(t, documented(t, "espeak-ng")).Speak(t.Context(), "אנחנו נפגשים מחר בבוקר", "he")
	must(t, err)
	wantVoiceNote(t, note)
}

func TestTheOtherDocumentedCommandsLoad(t *testing.T) {
	for _, heading := range []string{"Piper", "gTTS"} {
		if speech := engines(t, documented(t, heading)).Settings.Current().Speech; len(speech.Speak.Command)+len(speech.HebrewCommand)+len(speech.Speak.URL) == 0 {
			t.Errorf("the settings for %s name no engine", heading)
		}
	}
}
