package speech

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/programtest"
)

func wantVoiceNote(t *testing.T, note chat.VoiceNote) {
	t.Helper()
	_, ffprobe := programtest.FFmpeg(t)
	path := filepath.Join(t.TempDir(), "note")
	must(t, os.WriteFile(path, note.Ogg, 0o600))
	said, err := exec.Command(ffprobe, "-v", "error", "-of", "default=nw=1:nk=1",
		"-show_entries", "stream=codec_name,channels:format=format_name,duration", path).CombinedOutput()
	length, isOpus := strings.CutPrefix(strings.TrimSpace(string(said)), "opus\n1\nogg\n")
	if seconds, _ := strconv.ParseFloat(length, 64); err != nil || !isOpus ||
		math.Abs(seconds-float64(note.Seconds)) > 0.55 {
		t.Fatalf("ffprobe says %q, %v of a note of %d s", said, err, note.Seconds)
	}
	// ffprobe says 48 kHz of all Opus.
	if _, head, _ := bytes.Cut(note.Ogg, []byte("OpusHead")); binary.LittleEndian.Uint32(head[4:]) != 16000 {
		t.Errorf("the header is %x, want 16 kHz", head[:11])
	}
	if len(note.Waveform) != 64 || slices.Max(note.Waveform) != 100 {
		t.Errorf("the waveform is %v", note.Waveform)
	}
}

func TestEveryContainerBecomesAVoiceNote(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a.wav", "a.mp3", "a.webm", "a.ogg"} {
		path, _ := record(t, "sine=d=1.5,apad=whole_dur=3", name, "-ac", "2")
		note, err := engines(t, command("speak_command", "cat", path)).Speak(t.Context(), "hello", "en")
		must(t, err)
		wantVoiceNote(t, note)
		if note.Seconds != 3 || slices.Min(note.Waveform[2:30]) < 80 || slices.Max(note.Waveform[35:]) > 2 {
			t.Errorf("%s: got %d s and %v, want a tone and then a pause", name, note.Seconds, note.Waveform)
		}
	}
}

func TestTextGoesUntouchedToItsLanguagesCommand(t *testing.T) {
	const text = `--help {output} $(id) "שלום"`
	path, _ := record(t, "sine=d=1", "a.wav")
	seen := filepath.Join(t.TempDir(), "seen")
	const note = `{ echo "$1"; cat; } >"$2"; cp "$3" "$4"`
	e := engines(t, script("speak_command", note, "usual {language}", seen, path, "{output}"),
		script("speak_command_he", note, "other {language}", seen, path, "{output}"))
	for language, want := range map[string]string{"en": "usual en\n", "he": "other he\n"} {
		_, err := e.Speak(t.Context(), text, language)
		must(t, err)
		if got, _ := os.ReadFile(seen); string(got) != want+text+"\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestBadSpeechIsTheOwnersError(t *testing.T) {
	silence, _ := record(t, "anullsrc=d=1", "a.wav")
	long, _ := record(t, "sine=d=3", "a.wav")
	for phrase, arguments := range map[string][]string{
		"no sound": {"cat"}, "only silence": {"cat", silence}, "speech.max_duration": {"cat", long},
		"wrote no file": {"true", "{output}"},
	} {
		_, err := engines(t, command("speak_command", arguments...), `max_duration = "2s"`).Speak(t.Context(),
			private, "en")
		wantOwnersError(t, err, phrase)
	}
}
