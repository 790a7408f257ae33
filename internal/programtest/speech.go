package programtest

import (
	"os"
	"testing"
)

// FFmpeg returns the paths of ffmpeg and ffprobe.
func FFmpeg(tb testing.TB) (ffmpeg, ffprobe string) {
	tb.Helper()
	return Find(tb, "ffmpeg", "apt install ffmpeg"), Find(tb, "ffprobe", "apt install ffmpeg")
}

// Espeak returns a speak_command that runs espeak-ng.
func Espeak(tb testing.TB) []string {
	tb.Helper()
	program := Find(tb, "espeak-ng", "apt install espeak-ng")
	return []string{program, "-v", "{language}", "-s", "150", "--stdin", "-w", "{output}"}
}

// WhisperFiles returns the paths of whisper.cpp's program and of a model for it.
func WhisperFiles(tb testing.TB) (program, model string) {
	tb.Helper()
	program, model = os.Getenv("BECKON_TEST_WHISPER"), os.Getenv("BECKON_TEST_WHISPER_MODEL")
	if program == "" || model == "" {
		Missing(tb, "this test needs whisper.cpp: set BECKON_TEST_WHISPER to whisper-cli "+
			"and BECKON_TEST_WHISPER_MODEL to a model, as .ci/run does")
	}
	return program, model
}

// Whisper returns a transcribe_command that runs whisper.cpp. For speed it hears only the first 7.5 seconds,
// takes them for English, and does no beam search.
func Whisper(tb testing.TB) []string {
	tb.Helper()
	program, model := WhisperFiles(tb)
	// Its threads spin while they wait for each other, which is ruinous beside other tests.
	// Flash attention takes twice as long in a build without vector instructions.
	return []string{
		program, "-m", model, "-l", "en", "-otxt", "-of", "-", "-np",
		"--threads", "1", "--no-flash-attn", "--audio-ctx", "384", "--beam-size", "1", "-f", "{input}",
	}
}
