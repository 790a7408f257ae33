package speech

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
)

// maxSpokenBytes holds half an hour of WAV as engines write it.
const maxSpokenBytes = 96 << 20

// Speak makes a voice note of a text in a language, given by its two-letter code. Any error but ErrNoEngine is
// written for the owner to read.
func (e Engines) Speak(ctx context.Context, text, language string) (chat.VoiceNote, error) {
	settings := e.Settings.Current().Speech
	p := speakProgram(settings, text, language)
	if len(p.command) == 0 && settings.Speak.URL == "" {
		return chat.VoiceNote{}, ErrNoEngine
	}
	ctx, j, err := startJob(ctx, settings, e.Environ)
	if err != nil {
		return chat.VoiceNote{}, err
	}
	defer j.finish()
	if len(p.command) == 0 {
		audio, err := speakOnServer(ctx, settings.Speak, text, serverVoice(settings, language))
		if err != nil {
			return chat.VoiceNote{}, err
		}
		return j.voiceNote(ctx, audio, "speech.speak_url")
	}
	audio, err := j.runEngine(ctx, p, placeholders{output: j.path("output.wav"), language: language})
	if err != nil {
		return chat.VoiceNote{}, err
	}
	return j.voiceNote(ctx, audio, p.setting)
}

// speakProgram returns the program that speaks text. Its command is empty if none is set for the language.
func speakProgram(settings config.Speech, text, language string) program {
	p := program{
		setting: "speech.speak_command",
		command: settings.Speak.Command,
		stdin:   []byte(text + "\n"),
		limit:   maxSpokenBytes,
	}
	if language == "he" && len(settings.HebrewCommand) > 0 {
		p.setting = "speech.speak_command_he"
		p.command = settings.HebrewCommand
	}
	return p
}

func serverVoice(settings config.Speech, language string) string {
	if language == "he" && settings.HebrewVoice != "" {
		return settings.HebrewVoice
	}
	return settings.Voice
}

// voiceNote turns an engine's audio into a voice note. setting names that engine in errors. The media errors
// of package chat are replaced, since the caller would blame them on a member's attachment.
func (j *job) voiceNote(ctx context.Context, audio []byte, setting string) (chat.VoiceNote, error) {
	spoken, err := j.decode(ctx, audio)
	if errors.Is(err, chat.ErrMediaCorrupt) {
		return chat.VoiceNote{}, fmt.Errorf("%s gave no sound that ffmpeg can read; "+
			"have it write WAV, MP3, WebM or Ogg", setting)
	}
	if errors.Is(err, chat.ErrMediaTooLarge) {
		return chat.VoiceNote{}, fmt.Errorf("the spoken reply is longer than %s; "+
			"raise speech.max_duration or lower max_reply_chars", j.settings.MaxDuration)
	}
	if err != nil {
		return chat.VoiceNote{}, err
	}
	if spoken.isSilent() {
		return chat.VoiceNote{}, fmt.Errorf("%s gave only silence; check that its voice speaks the language", setting)
	}
	ogg, err := j.encode(ctx, spoken)
	if err != nil {
		return chat.VoiceNote{}, err
	}
	seconds := int(spoken.duration().Round(time.Second) / time.Second)
	return chat.VoiceNote{Ogg: ogg, Seconds: max(1, seconds), Waveform: spoken.waveform()}, nil
}
