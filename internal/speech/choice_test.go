package speech

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"beckon/internal/programtest"
)

func TestATrialKeepsOnlyWhatWorks(t *testing.T) {
	ffmpeg, _ := programtest.FFmpeg(t)
	m := machine{t, t.TempDir()}
	sound, _ := record(t, "sine=d=1", "tone.wav")
	// Like macOS's program, this stand-in reads the text on standard input, and writes the file that -o names.
	say := Offer{Recipe: Say, Program: m.program("say", `grep -q station && [ "$3" = -o ] && cp '`+sound+`' "$4"`)}
	broken := Offer{Recipe: Piper, Program: m.program("broken", "exit 1")}
	hears := Offer{Recipe: WhisperCPP, Program: m.program("hears", "echo '[00:00:00.000 --> 00:00:02.000]  Words.'")}
	deaf := Offer{Recipe: WhisperCPP, Program: m.program("deaf", "echo '[BLANK_AUDIO]'")}
	crashes := Offer{Recipe: WhisperCPP, Program: broken.Program}
	mark := filepath.Join(m.root, "ran")
	e := engines(t, command("speak_command", "touch", mark), command("transcribe_command", "touch", mark))

	for name, c := range map[string]struct {
		chosen, working Choice
		others          []Offer
		heard           string
		failures        int
	}{
		"both work":          {chosen: Choice{ffmpeg, &hears, &say}, working: Choice{ffmpeg, &hears, &say}, heard: "Words."},
		"no words":           {chosen: Choice{ffmpeg, &deaf, &say}, working: Choice{ffmpeg, nil, &say}, failures: 1},
		"both fail":          {chosen: Choice{ffmpeg, &crashes, &broken}, working: Choice{FFmpeg: ffmpeg}, failures: 2},
		"nothing speaks":     {chosen: Choice{ffmpeg, &deaf, nil}, working: Choice{ffmpeg, &deaf, nil}},
		"another one speaks": {chosen: Choice{ffmpeg, &hears, nil}, working: Choice{ffmpeg, &hears, nil}, others: []Offer{broken, say}, heard: "Words."},
	} {
		trial := e.Try(t.Context(), c.chosen, Found{FFmpeg: ffmpeg, Speakers: c.others})
		if trial.Working != c.working || trial.Heard != c.heard || len(trial.Failures) != c.failures {
			t.Errorf("%s: got %+v", name, trial)
		}
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("an engine of the settings was run")
	}
}

func TestTheWhisperRecipeHearsTheEspeakRecipe(t *testing.T) {
	ffmpeg, _ := programtest.FFmpeg(t)
	program, model := programtest.WhisperFiles(t)
	// Its threads spin while they wait for each other, which is ruinous beside other tests.
	const cheaply = "--threads 1 --no-flash-attn --audio-ctx 384 --beam-size 1"
	frugal := machine{t, t.TempDir()}.program("whisper-cli", `exec '`+program+`' `+cheaply+` "$@"`)
	whisper, err := Offer{Recipe: WhisperCPP, Program: frugal}.WithModel(model, nil)
	must(t, err)
	espeak := Offer{Recipe: Espeak, Program: programtest.Espeak(t)[0]}
	trial := engines(t, `timeout = "9m"`).Try(t.Context(), Choice{ffmpeg, &whisper, &espeak}, Found{})
	if !strings.Contains(trial.Heard, "tomorrow morning") || strings.Contains(trial.Heard, "-->") {
		t.Errorf("got %+v", trial)
	}
}
