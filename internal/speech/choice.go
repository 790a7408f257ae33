package speech

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"beckon/internal/config"
)

// TrialSentence is what a trial speaks.
const TrialSentence = "We meet at the train station tomorrow morning."

// Choice is the engines that the owner wants. A direction that is nil stays as it is.
type Choice struct {
	FFmpeg               string
	Transcriber, Speaker *Offer
}

// Trial is how a choice did when it was tried.
type Trial struct {
	// Working is the choice without the engines that failed.
	Working Choice
	// Heard is what the transcriber made of TrialSentence. It is empty if there was no engine to speak that.
	Heard string
	// Failures are written for the owner.
	Failures []error
}

// IsEmpty reports whether no engine is chosen.
func (c Choice) IsEmpty() bool { return c.Transcriber == nil && c.Speaker == nil }

func (c Choice) programs() config.SpeechPrograms {
	programs := config.SpeechPrograms{FFmpeg: c.FFmpeg}
	if c.Transcriber != nil {
		programs.Transcribe = c.Transcriber.Command()
	}
	if c.Speaker != nil {
		programs.Speak = c.Speaker.Command()
	}
	return programs
}

// Save writes the choice into the settings file, and keeps the file's comments.
func (c Choice) Save(home config.Home, environ []string) error {
	return config.SetSpeechPrograms(home, environ, c.programs())
}

// Try has the chosen speaker say TrialSentence, and the chosen transcriber hear it, in the way that the bot would
// run them. If no speaker is chosen or it fails, one that was found says the sentence. It runs no engine of the
// settings, since that may be an outside service.
func (e Engines) Try(ctx context.Context, choice Choice, found Found) Trial {
	trial := Trial{Working: choice}
	var sentence []byte
	if choice.Speaker != nil {
		note, err := e.with(choice).Speak(ctx, TrialSentence, "en")
		if err != nil {
			trial.Working.Speaker = nil
			trial.Failures = append(trial.Failures, fmt.Errorf("%s didn't speak: %w", choice.Speaker.Recipe, err))
		}
		sentence = note.Ogg
	}
	if choice.Transcriber != nil {
		if sentence == nil {
			sentence = e.sayWithAny(ctx, found)
		}
		heard, err := e.with(choice).tryHearing(ctx, sentence)
		if err != nil {
			trial.Working.Transcriber = nil
			trial.Failures = append(trial.Failures, fmt.Errorf("%s didn't hear: %w", choice.Transcriber.Recipe, err))
		}
		trial.Heard = heard
	}
	return trial
}

// TryTranscriber has the settings' own transcriber hear TrialSentence, which a program that was found speaks.
// It returns what was heard, which is empty if no program could speak.
func (e Engines) TryTranscriber(ctx context.Context, found Found) (string, error) {
	return e.tryHearing(ctx, e.sayWithAny(ctx, found))
}

// with returns engines that run the choice, and nothing else.
func (e Engines) with(choice Choice) Engines {
	programs := choice.programs()
	e.Settings = e.Settings.View(func(settings config.Settings) config.Settings {
		settings.Speech.FFmpeg = programs.FFmpeg
		settings.Speech.Transcribe = config.Engine{Command: programs.Transcribe}
		settings.Speech.Speak = config.Engine{Command: programs.Speak}
		return settings
	})
	return e
}

// sayWithAny returns TrialSentence from the first speaker that works, or nil.
func (e Engines) sayWithAny(ctx context.Context, found Found) []byte {
	for _, speaker := range found.Speakers {
		note, err := e.with(Choice{FFmpeg: found.FFmpeg, Speaker: &speaker}).Speak(ctx, TrialSentence, "en")
		if err == nil {
			return note.Ogg
		}
	}
	return nil
}

// tryHearing transcribes a spoken sentence. Without one it uses a tone, which shows at least that the program
// starts and can load its model.
func (e Engines) tryHearing(ctx context.Context, sentence []byte) (string, error) {
	if len(sentence) == 0 {
		_, err := e.Transcribe(ctx, trialTone().wav(), []string{"en"})
		return "", err
	}
	heard, err := e.Transcribe(ctx, sentence, []string{"en"})
	if err != nil {
		return "", err
	}
	if heard == "" {
		return "", errors.New("it found no words in a spoken sentence; choose another model")
	}
	return heard, nil
}

// trialTone returns two seconds of one note. Silence would not do, because it is never given to an engine.
func trialTone() sound {
	const hertz, loudness = 440, 8000
	var samples []byte
	for i := range 2 * sampleRate {
		sample := int16(loudness * math.Sin(2*math.Pi*hertz*float64(i)/sampleRate))
		samples = binary.LittleEndian.AppendUint16(samples, uint16(sample))
	}
	return samples
}
