// Package speech turns voice notes into text and text into voice notes, with ffmpeg and the owner's engines.
package speech

import (
	"context"
	"errors"

	"beckon/internal/chat"
	"beckon/internal/config"
)

// ErrNoEngine means that the settings name no engine for the job.
var ErrNoEngine = errors.New("no speech engine is set; docs/voice.md has settings for [speech]")

// Engines runs what the current settings name. It is safe for concurrent use.
type Engines struct {
	Settings *config.Live
	Environ  []string
}

// CanTranscribe reports whether an engine is set for speech to text.
func (e Engines) CanTranscribe() bool { return e.Settings.Current().Speech.Transcribe.IsSet() }

// CanSpeak reports whether an engine is set for text to speech, in any language.
func (e Engines) CanSpeak() bool {
	speech := e.Settings.Current().Speech
	return speech.Speak.IsSet() || len(speech.HebrewCommand) > 0
}

// Transcribe returns the words of a recording.
func (e Engines) Transcribe(ctx context.Context, audio []byte, languages []string) (string, error) {
	return "", ErrNoEngine
}

// Speak makes a voice note of a text.
func (e Engines) Speak(ctx context.Context, text, language string) (chat.VoiceNote, error) {
	return chat.VoiceNote{}, ErrNoEngine
}
