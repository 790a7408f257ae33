package speech

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

func TestTranscribingOnAServer(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		file, header, err := r.FormFile("file")
		if err != nil {
			t.Error(err)
			return
		}
		audio, _ := io.ReadAll(file)
		fmt.Fprintf(w, `{"text": " %s %s %s %s %s %s"}`,
			r.URL.Path, r.Header.Get("Authorization"), r.FormValue("model"), r.FormValue("language"), header.Filename, formatOf(audio))
	})
	keyFile := filepath.Join(t.TempDir(), "key")
	must(t, os.WriteFile(keyFile, []byte("own-key\n"), 0o600))
	e := engines(t, fmt.Sprintf("transcribe_url = %q\ntranscribe_key_file = %q", url, keyFile))
	got, err := e.Transcribe(t.Context(), tone(t), []string{"he"})
	if want := "/v1/audio/transcriptions Bearer own-key whisper-1 he voice.wav wav"; err != nil || got != want {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestSpeakingOnAServerSendsNoOtherKey(t *testing.T) {
	_, mp3 := record(t, "sine=d=2", "a.mp3")
	seen := make(chan string, 1)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen <- r.URL.Path + r.Header.Get("Authorization") + string(body)
		_, _ = w.Write(mp3)
	})
	e := engines(t, fmt.Sprintf("speak_url = %q", url), `speak_voice_he = "nova"`)
	for language, voice := range map[string]string{"en": "alloy", "he": "nova"} {
		note, err := e.Speak(t.Context(), "שלום", language)
		must(t, err)
		wantVoiceNote(t, note)
		if got, want := <-seen, `/v1/audio/speech{"model":"tts-1","voice":"`+voice+`","input":"שלום"}`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestServerFailuresNameARemedy(t *testing.T) {
	t.Parallel()
	audio := tone(t)
	answer := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
	}
	for phrase, handler := range map[string]http.HandlerFunc{
		"speech.transcribe_key_file": answer(401, private),
		"speech.transcribe_model":    answer(404, private),
		"credit":                     answer(429, private),
		"try again":                  answer(503, private),
		"final address":              answer(307, private),
		"other than a transcript":    answer(200, `{"error": "`+private+`"}`),
		"more than 256 KiB":          answer(200, strings.Repeat(private, 20_000)),
		"broke off":                  func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		url := strings.Replace(serve(t, handler), "//", "//"+private+":"+private+"@", 1)
		_, err := engines(t, fmt.Sprintf("transcribe_url = %q", url)).Transcribe(t.Context(), audio, nil)
		wantOwnersError(t, err, phrase)
	}
}

func TestASilentServerMeetsTheDeadline(t *testing.T) {
	url := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	_, err := engines(t, fmt.Sprintf("speak_url = %q", url), `timeout = "100ms"`).Speak(t.Context(), private, "en")
	wantOwnersError(t, err, "speech.timeout")
}

func TestOnlyGPTTranscribeIsGivenEveryLanguage(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseMultipartForm(1 << 20); err != nil {
			t.Error(err)
		}
		fmt.Fprintf(w, `{"text": "one=%s many=%s"}`,
			strings.Join(r.Form["language"], ","), strings.Join(r.Form["languages[]"], ","))
	})
	audio := tone(t)
	for _, c := range []struct {
		model     string
		languages []string
		want      string
	}{
		{"gpt-transcribe", []string{"he", "en"}, "one= many=he,en"},
		{"gpt-transcribe", []string{"he"}, "one= many=he"},
		{"gpt-transcribe", nil, "one= many="},
		{"whisper-1", []string{"he", "en"}, "one=he many="},
	} {
		e := engines(t, fmt.Sprintf("transcribe_url = %q\ntranscribe_model = %q", url, c.model))
		got, err := e.Transcribe(t.Context(), audio, c.languages)
		must(t, err)
		if got != c.want {
			t.Errorf("%s with %v: got %q, want %q", c.model, c.languages, got, c.want)
		}
	}
}
