package speech

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	maxTranscriptBytes = 256 << 10
	// In a clip this short Whisper's guess at the language is poor, and leans to English.
	shortClip = 8 * time.Second
)

// noiseLabel is what whisper.cpp writes for a stretch without words, such as [BLANK_AUDIO].
var noiseLabel = regexp.MustCompile(`\[[A-Za-z_ ]{1,30}\]`)

// Transcribe returns the words of a recording on one line, or "" for silence. languages are the
// codes of what it may be in, the likeliest first.
//
// The error is ErrNoEngine, wraps chat.ErrMediaCorrupt or chat.ErrMediaTooLarge, or is for the owner.
func (e Engines) Transcribe(ctx context.Context, audio []byte, languages []string) (string, error) {
	settings := e.Settings.Current().Speech
	if !settings.Transcribe.IsSet() {
		return "", ErrNoEngine
	}
	ctx, j, err := startJob(ctx, settings, e.Environ)
	if err != nil {
		return "", err
	}
	defer j.finish()
	heard, err := j.decode(ctx, audio)
	// Given silence, Whisper makes words up.
	if err != nil || heard.silent() {
		return "", err
	}
	var words string
	if language := languageFor(languages, heard.duration()); settings.Transcribe.URL != "" {
		words, err = transcribeOnServer(ctx, settings.Transcribe, heard.wav(), language)
	} else {
		words, err = j.transcribe(ctx, heard.wav(), language)
	}
	return strings.Join(strings.Fields(noiseLabel.ReplaceAllString(strings.ToValidUTF8(words, ""), " ")), " "), err
}

// languageFor gives the one language that engines take, or "" to have it detected.
func languageFor(hints []string, length time.Duration) string {
	switch {
	case len(hints) == 1:
		return hints[0]
	case len(hints) == 0, length > shortClip, hints[0] == "en":
		return ""
	}
	return hints[0]
}

func (j *job) transcribe(ctx context.Context, wav []byte, language string) (string, error) {
	input, err := j.write("input.wav", wav)
	if err != nil {
		return "", err
	}
	p := program{key: "speech.transcribe_command", command: j.settings.Transcribe.Command, limit: maxTranscriptBytes}
	if !slices.ContainsFunc(p.command, holds(inputPlaceholder)) {
		p.stdin = wav
	}
	words, err := j.runEngine(ctx, p, placeholders{input: input, output: j.path("output.txt"), language: cmp.Or(language, "auto")})
	return string(words), err
}
