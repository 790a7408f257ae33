package speech

import (
	"cmp"
	"context"
	"time"
)

const (
	maxTranscriptBytes = 256 << 10
	// shortClip is the length up to which Whisper's guess at the language is poor, and leans to English.
	shortClip = 8 * time.Second
)

// Transcribe returns the words of a recording on one line, or "" for silence. languages are the
// codes of what it may be in, the likeliest first.
//
// The error is ErrNoEngine, wraps chat.ErrMediaCorrupt or chat.ErrMediaTooLarge, or is written for the owner.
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
	if err != nil {
		return "", err
	}
	// Given silence, Whisper makes words up.
	if heard.isSilent() {
		return "", nil
	}
	var transcript string
	if settings.Transcribe.URL != "" {
		transcript, err = transcribeOnServer(ctx, settings.Transcribe, heard, languages)
	} else {
		transcript, err = j.transcribe(ctx, heard.wav(), languageFor(languages, heard.duration()))
	}
	if err != nil {
		return "", err
	}
	return spokenWords(transcript), nil
}

// languageFor picks the one language to tell an engine, or "" to have the engine detect it. Among several
// hints, the first is used only for a short clip that would otherwise be taken for English.
func languageFor(hints []string, length time.Duration) string {
	switch {
	case len(hints) == 1:
		return hints[0]
	case len(hints) == 0, length > shortClip, hints[0] == "en":
		return ""
	}
	return hints[0]
}

// transcribe runs speech.transcribe_command, with the sound as {input} or else on standard input.
func (j *job) transcribe(ctx context.Context, wav []byte, language string) (string, error) {
	input, err := j.writeFile("input.wav", wav)
	if err != nil {
		return "", err
	}
	command := withTimestamps(j.settings.Transcribe.Command)
	p := program{setting: "speech.transcribe_command", command: command, limit: maxTranscriptBytes}
	if !hasPlaceholder(p.command, inputPlaceholder) {
		p.stdin = wav
	}
	values := placeholders{input: input, output: j.path("output.txt"), language: cmp.Or(language, "auto")}
	words, err := j.runEngine(ctx, p, values)
	return string(words), err
}
