package config

import (
	"errors"
	"net/url"
	"strings"
	"time"

	"beckon/internal/lazyregexp"
)

const (
	// OpenAITranscriber is the model that takes whisper-1's place on OpenAI's own servers.
	OpenAITranscriber = "gpt-transcribe"
	// defaultTranscriber is the name that other OpenAI-compatible servers know.
	defaultTranscriber = "whisper-1"
)

var languageShape = lazyregexp.New(`^[a-z]{2}$`)

// Speech says which engines turn sound into text and text into sound.
type Speech struct {
	FFmpeg string
	// Timeout is for one transcript or one voice note, with its conversions.
	Timeout time.Duration
	// MaxDuration is the longest sound that is transcribed or spoken.
	MaxDuration       time.Duration
	Transcribe, Speak Engine
	// HebrewCommand is used in place of Speak for Hebrew, where that engine needs other arguments or has no Hebrew.
	HebrewCommand []string
	// Voice and HebrewVoice are names that Speak's server knows.
	Voice, HebrewVoice string
}

// Engine is a program or an OpenAI-compatible server, never both.
type Engine struct {
	Command []string
	URL     string
	Model   string
	// APIKey comes only from the engine's key file: the key for answers may be another provider's.
	APIKey string
}

// IsSet reports whether there is a program or a server.
func (e Engine) IsSet() bool { return len(e.Command) > 0 || e.URL != "" }

// IsOpenAI reports whether the server is OpenAI's own, in any region.
func (e Engine) IsOpenAI() bool {
	address, err := url.Parse(e.URL)
	if err != nil {
		return false
	}
	host := strings.TrimSuffix(strings.ToLower(address.Hostname()), ".")
	return host == "api.openai.com" || strings.HasSuffix(host, ".api.openai.com")
}

func defaultSpeech() Speech {
	return Speech{
		FFmpeg:      "ffmpeg",
		Timeout:     2 * time.Minute,
		MaxDuration: 5 * time.Minute,
		Transcribe:  Engine{Model: defaultTranscriber},
		Speak:       Engine{Model: "tts-1"},
		Voice:       "alloy",
	}
}

func (d *draft) speechKeys() []key {
	s := &d.Speech
	return prefixKeys("speech", []key{
		{"ffmpeg", text(&s.FFmpeg, oneLine(1, maxPathChars))},
		{"timeout", duration(&s.Timeout, "100ms", "1h")},
		{"max_duration", duration(&s.MaxDuration, "1s", "30m")},
		{"transcribe_command", list(&s.Transcribe.Command, 100, parseArgument)},
		{"transcribe_url", text(&s.Transcribe.URL, parseBaseURL)},
		{"transcribe_model", text(&s.Transcribe.Model, oneLine(1, 200))},
		{"transcribe_key_file", file(&d.transcribeKeyFile)},
		{"speak_command", list(&s.Speak.Command, 100, parseArgument)},
		{"speak_command_he", list(&s.HebrewCommand, 100, parseArgument)},
		{"speak_url", text(&s.Speak.URL, parseBaseURL)},
		{"speak_model", text(&s.Speak.Model, oneLine(1, 200))},
		{"speak_voice", text(&s.Voice, oneLine(1, 200))},
		{"speak_voice_he", text(&s.HebrewVoice, oneLine(0, 200))},
		{"speak_key_file", file(&d.speakKeyFile)},
	})
}

// speech checks the [speech] section, and reads the engines' key files.
func (l *loader) speech(d *draft) (s Speech, err error) {
	s = d.Speech
	if len(s.Transcribe.Command) > 0 && s.Transcribe.URL != "" {
		return s, errors.New("speech.transcribe_command and speech.transcribe_url are both set; empty one of them")
	}
	if len(s.Speak.Command) > 0 && s.Speak.URL != "" {
		return s, errors.New("speech.speak_command and speech.speak_url are both set; empty one of them")
	}
	// OpenAI ends whisper-1 on 2027-02-26. The name is replaced even where the file has it, because
	// "beckon init" wrote it there and the owner didn't choose it.
	if s.Transcribe.IsOpenAI() && s.Transcribe.Model == defaultTranscriber {
		s.Transcribe.Model = OpenAITranscriber
	}
	if s.Transcribe.APIKey, err = l.apiKey(d.transcribeKeyFile, BackendNone); err != nil {
		return s, err
	}
	s.Speak.APIKey, err = l.apiKey(d.speakKeyFile, BackendNone)
	return s, err
}

func parseLanguageCode(typed string) (string, error) {
	if !languageShape.MatchString(typed) {
		return "", errors.New(`must be a language's two-letter code in lower case, such as "he" or "en"`)
	}
	return typed, nil
}
