package speech

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
)

// maxSpokenBytes holds half an hour of WAV as engines write it.
const maxSpokenBytes = 96 << 20

// Speak makes a voice note of a text in "en" or "he". The error is ErrNoEngine, or is for the owner.
func (e Engines) Speak(ctx context.Context, text, language string) (chat.VoiceNote, error) {
	settings := e.Settings.Current().Speech
	p := program{setting: "speech.speak_command", command: settings.Speak.Command, stdin: []byte(text + "\n"), limit: maxSpokenBytes}
	voice := settings.Voice
	if language == "he" && len(settings.HebrewCommand) > 0 {
		p.setting, p.command = "speech.speak_command_he", settings.HebrewCommand
	}
	if language == "he" && settings.HebrewVoice != "" {
		voice = settings.HebrewVoice
	}
	if len(p.command) == 0 && settings.Speak.URL == "" {
		return chat.VoiceNote{}, ErrNoEngine
	}
	ctx, j, err := startJob(ctx, settings, e.Environ)
	if err != nil {
		return chat.VoiceNote{}, err
	}
	defer j.finish()
	var audio []byte
	key := p.setting
	if len(p.command) > 0 {
		audio, err = j.runEngine(ctx, p, placeholders{output: j.path("output.wav"), language: language})
	} else {
		key = "speech.speak_url"
		audio, err = speakOnServer(ctx, settings.Speak, text, voice)
	}
	if err != nil {
		return chat.VoiceNote{}, err
	}
	return j.voiceNote(ctx, audio, key)
}

// voiceNote doesn't pass chat's errors on, since they would blame a member's attachment.
func (j *job) voiceNote(ctx context.Context, audio []byte, key string) (chat.VoiceNote, error) {
	spoken, err := j.decode(ctx, audio)
	switch {
	case errors.Is(err, chat.ErrMediaCorrupt):
		return chat.VoiceNote{}, fmt.Errorf("%s gave no sound that ffmpeg can read; have it write WAV, MP3, WebM or Ogg", key)
	case errors.Is(err, chat.ErrMediaTooLarge):
		return chat.VoiceNote{}, fmt.Errorf("the spoken reply is longer than %s; raise speech.max_duration or lower max_reply_chars", j.settings.MaxDuration)
	case err != nil:
		return chat.VoiceNote{}, err
	case spoken.isSilent():
		return chat.VoiceNote{}, fmt.Errorf("%s gave only silence; check that its voice speaks the language", key)
	}
	ogg, err := j.encode(ctx, spoken)
	if err != nil {
		return chat.VoiceNote{}, err
	}
	seconds := int(spoken.duration().Round(time.Second) / time.Second)
	return chat.VoiceNote{Ogg: ogg, Seconds: max(1, seconds), Waveform: spoken.waveform()}, nil
}
