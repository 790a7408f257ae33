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

	ffmpeg, engine = both("BECKON_SPEECH_FFMPEG=false", "BECKON_SPEECH_TRANSCRIBE_COMMAND=cat,-m,/nowhere/ggml-small.bin")
	expect(t, ffmpeg, Failed, "libopus")
	expect(t, engine, Failed, "ggml-small.bin")

	_, engine = both("BECKON_SPEECH_TRANSCRIBE_URL=http://u:" + ownersKey + "@127.0.0.1/v1")
	expect(t, engine, Passed, "not called")
}
