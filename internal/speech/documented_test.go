package speech

import (
	"os"
	"slices"
	"strconv"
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

// Whisper hears 30 seconds at a time, and speech is most easily lost where one window meets the next.
// The tiny model still drops a sentence of this note, as docs/voice.md says, so not every word is asked for.
func TestWhisperHearsAcrossTheWindowsOfALongNote(t *testing.T) {
	t.Parallel()
	programtest.Espeak(t)
	program, model := programtest.WhisperFiles(t)
	// One thread, no beam search and no flash attention make it cheaper, and leave the windows as they are.
	whisper := strings.NewReplacer(
		`"whisper-cli"`, strconv.Quote(program)+`, "--threads", "1", "--beam-size", "1", "--no-flash-attn"`,
		"/opt/models/ggml-small.bin", model,
	).Replace(documented(t, "whisper.cpp"))
	e := engines(t, documented(t, "espeak-ng"), whisper, `timeout = "9m"`)
	text, err := os.ReadFile("testdata/outing.txt")
	must(t, err)
	note, err := e.Speak(t.Context(), strings.Join(strings.Fields(string(text)), " "), "en")
	must(t, err)
	if note.Seconds <= 60 {
		t.Fatalf("the note lasts only %d seconds", note.Seconds)
	}
	got, err := e.Transcribe(t.Context(), note.Ogg, []string{"en"})
	must(t, err)
	t.Log(got)
	for when, words := range map[string]string{
		"at the start": "train station tomorrow morning",
		"before 30 s":  "in the evening",
		"across 30 s":  "should be late",
		"after 30 s":   "feeling much better",
		"before 60 s":  "thank you all for your help",
		"across 60 s":  "wonderful weekend",
	} {
		if !strings.Contains(strings.ToLower(got), words) {
			t.Errorf("%q, said %s, was lost", words, when)
		}
	}
}

func TestTheDocumentedCommandsAreTheRecipes(t *testing.T) {
	for _, offer := range []Offer{
		{WhisperCPP, "whisper-cli", "/opt/models/ggml-small.bin"},
		{Piper, "piper", "/opt/models/en_US-ljspeech-medium.onnx"},
		{Say, "say", ""},
		{Espeak, "espeak-ng", ""},
	} {
		speech := engines(t, documented(t, string(offer.Recipe))).Settings.Current().Speech
		if got := slices.Concat(speech.Transcribe.Command, speech.Speak.Command); !slices.Equal(got, offer.Command()) {
			t.Errorf("the page has %q, and the recipe %q", got, offer.Command())
		}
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
