package speech

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"beckon/internal/chat"
)

func TestWithoutEngines(t *testing.T) {
	e := engines(t)
	_, heardErr := e.Transcribe(t.Context(), tone(t), nil)
	_, spokenErr := e.Speak(t.Context(), "hello", "en")
	if e.CanTranscribe() || !errors.Is(heardErr, ErrNoEngine) || !errors.Is(spokenErr, ErrNoEngine) {
		t.Errorf("got %v and %v", heardErr, spokenErr)
	}
}

func TestEveryFormatReachesTheEngineAsWAV(t *testing.T) {
	t.Parallel()
	e := engines(t, command("transcribe_command", "ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
		"stream=codec_name,sample_rate,channels", "{input}"))
	// ffmpeg reads AMR but can't write it.
	amrFrame := append([]byte{0x3c}, bytes.Repeat([]byte{0x5a}, 31)...)
	recordings := map[string][]byte{"amr": append([]byte("#!AMR\n"), bytes.Repeat(amrFrame, 50)...)}
	for _, name := range []string{"a.opus", "a.mp3", "a.m4a", "a.aac", "a.wav", "a.webm"} {
		_, recordings[name] = record(t, "sine=d=1", name, "-ac", "2")
	}
	_, recordings["untagged mp3"] = record(t, "sine=d=1", "a.mp3", "-id3v2_version", "0")
	for name, audio := range recordings {
		if got, err := e.Transcribe(t.Context(), audio, nil); err != nil || got != "pcm_s16le,16000,1" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestWhatIsNotSoundIsCorrupt(t *testing.T) {
	t.Parallel()
	e := engines(t, command("transcribe_command", "echo", "heard"))
	other, _ := record(t, "sine=d=1", "other.mp3")
	playlist := "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + other + "\n#EXT-X-ENDLIST\n"
	_, film := record(t, "color=d=0.2:s=16x16", "film.mp4")
	_, flac := record(t, "sine=d=1", "a.flac")
	const emptyTag = "ID3\x04\x00\x00\x00\x00\x00\x00"
	for name, audio := range map[string][]byte{
		"nothing": nil, "a cut header": tone(t)[:40], "a film without sound": film, "no samples": sound{}.wav(),
		"a playlist": []byte(playlist), "a playlist behind a tag": []byte(emptyTag + playlist),
		"another format behind a tag": append([]byte(emptyTag), flac...),
	} {
		if got, err := e.Transcribe(t.Context(), audio, nil); !errors.Is(err, chat.ErrMediaCorrupt) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDurationIsMeasured(t *testing.T) {
	e := engines(t, command("transcribe_command", "echo", "heard"), `max_duration = "2s"`)
	_, exact := record(t, "sine=d=2", "a.wav")
	if got, err := e.Transcribe(t.Context(), exact, nil); err != nil || got != "heard" {
		t.Errorf("at the limit: got %q, %v", got, err)
	}
	_, declaredShort := record(t, "sine=d=6", "a.webm", "-bsf:a", "setts=ts=TS/10")
	if _, err := e.Transcribe(t.Context(), declaredShort, nil); !errors.Is(err, chat.ErrMediaTooLarge) {
		t.Errorf("past the limit: got %v", err)
	}
}

func TestSilenceHasNoWords(t *testing.T) {
	_, silence := record(t, "anullsrc=d=2", "a.opus")
	if got, err := engines(t, command("transcribe_command", "echo", "Thank you.")).Transcribe(t.Context(), silence,
		nil); err != nil || got != "" {
		t.Errorf("silence: got %q, %v", got, err)
	}
	if got, err := engines(t, command("transcribe_command", "echo", " [BLANK_AUDIO]")).Transcribe(t.Context(),
		tone(t), nil); err != nil || got != "" {
		t.Errorf("a label: got %q, %v", got, err)
	}
}

func TestPipesAndFilesBothServe(t *testing.T) {
	e := engines(t, script("transcribe_command", `echo noise; { head -c 4; printf '\n %s\n' "$2"; } >"$1"`,
		"{output}", "{language}"))
	for want, hints := range map[string][]string{"RIFF auto": nil, "RIFF he": {"he"}} {
		if got, err := e.Transcribe(t.Context(), tone(t), hints); err != nil || got != want {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
	}
}

func TestLanguageFor(t *testing.T) {
	for _, c := range []struct {
		hints  []string
		length time.Duration
		want   string
	}{
		{nil, time.Second, ""},
		{[]string{"en"}, time.Minute, "en"},
		{[]string{"he", "en"}, shortClip, "he"},
		{[]string{"he", "en"}, time.Minute, ""},
		{[]string{"en", "he"}, time.Second, ""},
	} {
		if got := languageFor(c.hints, c.length); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
