package doctor

import (
	"testing"

	"beckon/internal/config"
	"beckon/internal/programtest"
)

func TestNoSpeechEngineIsNoFailure(t *testing.T) {
	expect(t, examine(t, "speech", "BECKON_SPEECH_FFMPEG=no-such-ffmpeg"), Skipped, "docs/voice.md")
	expect(t, examine(t, "speech", "BECKON_BOT_TRANSCRIBE_ALL=true"), Warning, "speech.transcribe_command")
}

func TestSpeechSaysWhatIsMissing(t *testing.T) {
	programtest.FFmpeg(t)
	both := func(environ ...string) (ffmpeg, engine Finding) {
		t.Helper()
		report, err := Run(t.Context(), Subject{Home: config.Home(t.TempDir()), Environ: environ}, "speech")
		if err != nil || len(report.Findings) != 2 {
			t.Fatalf("got %+v, %v", report, err)
		}
		return report.Findings[0], report.Findings[1]
	}
	ffmpeg, engine := both("BECKON_SPEECH_SPEAK_COMMAND=cat")
	expect(t, ffmpeg, Passed, "voice notes")
	expect(t, engine, Passed, "speech.speak_command runs")

	ffmpeg, engine = both("BECKON_SPEECH_FFMPEG=no-such-ffmpeg", "BECKON_SPEECH_SPEAK_COMMAND_HE=/nowhere/gtts-cli")
	expect(t, ffmpeg, Failed, "apt install ffmpeg")
	expect(t, engine, Failed, "pipx install gTTS", "speech.speak_command_he")

	ffmpeg, engine = both("BECKON_SPEECH_FFMPEG=false",
		"BECKON_SPEECH_TRANSCRIBE_COMMAND=cat,-m,/nowhere/ggml-small.bin")
	expect(t, ffmpeg, Failed, "libopus")
	expect(t, engine, Failed, "ggml-small.bin")

	_, engine = both("BECKON_SPEECH_TRANSCRIBE_URL=http://u:" + ownersKey + "@127.0.0.1/v1")
	expect(t, engine, Passed, "not called")
}

// The check calls no engine, so OpenAI's address is only read.
func TestSpeechKnowsWhichOfOpenAIsModelsEnd(t *testing.T) {
	const (
		transcribeURL = "BECKON_SPEECH_TRANSCRIBE_URL="
		model         = "BECKON_SPEECH_TRANSCRIBE_MODEL="
		openAI        = "https://api.openai.com/v1"
	)
	for _, c := range []struct {
		environ []string
		verdict Verdict
		says    string
	}{
		{[]string{transcribeURL + openAI}, Passed, "gpt-transcribe"},
		{[]string{transcribeURL + "https://EU.api.openai.com:443/v1", model + "whisper-1"}, Passed, "gpt-transcribe"},
		{[]string{transcribeURL + "http://127.0.0.1/api.openai.com/v1"}, Passed, "whisper-1"},
		{[]string{transcribeURL + openAI, model + "gpt-4o-mini-transcribe"}, Warning, "2027-02-26"},
		{[]string{"BECKON_SPEECH_SPEAK_URL=" + openAI}, Warning, "2027-01-06"},
		{[]string{"BECKON_SPEECH_SPEAK_URL=http://127.0.0.1/v1"}, Passed, "tts-1"},
	} {
		environ := append([]string{"BECKON_SPEECH_FFMPEG=no-such-ffmpeg"}, c.environ...)
		report, err := Run(t.Context(), Subject{Home: config.Home(t.TempDir()), Environ: environ}, "speech")
		if err != nil {
			t.Fatal(err)
		}
		expect(t, report.Findings[len(report.Findings)-1], c.verdict, c.says)
	}
}
