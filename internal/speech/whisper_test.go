package speech

import "testing"

func TestWhisperIsNeverRunWithoutTimestamps(t *testing.T) {
	audio := tone(t)
	for want, arguments := range map[string][]string{
		"-m /m/ggml-small.bin -np":       {"-m", "/m/ggml-small.bin", "-nt", "-np"},
		"A=b /usr/bin/whisper-cli -l en": {"A=b", "/usr/bin/whisper-cli", "--no-timestamps", "-l", "en"},
		"another-engine -nt 4":           {"another-engine", "-nt", "4"},
	} {
		e := engines(t, script("transcribe_command", `printf '%s ' "$@"`, arguments...))
		got, err := e.Transcribe(t.Context(), audio, nil)
		must(t, err)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhispersTimestampsAreNotWords(t *testing.T) {
	e := engines(t, script("transcribe_command", `echo; echo "$1"; echo "$2"`,
		"[00:00:00.000 --> 00:00:29.120]   We meet at 10:30", "[00:00:29.120 --> 00:01:02.000]   tomorrow."))
	got, err := e.Transcribe(t.Context(), tone(t), nil)
	must(t, err)
	if got != "We meet at 10:30 tomorrow." {
		t.Errorf("got %q", got)
	}
}
