package senses

import (
	"context"
	"errors"
	"fmt"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/markup"
	"beckon/internal/store"
)

const (
	maxSoundBytes        = 16 << 20
	maxTranscriptChars   = 20000
	transcriptionWarning = "hearing"
)

// Transcribe returns what a voice note says. It is transcribed once, and that goes into the history.
func (s *Senses) Transcribe(ctx context.Context, bot config.Bot, m store.Message) (string, error) {
	if m.HasTranscript() {
		return m.SpokenWords(), nil
	}
	// With no engine nothing is downloaded, and Engines.Transcribe says what is missing.
	var sound []byte
	if s.Engines.CanTranscribe() {
		var err error
		if sound, err = s.download(ctx, m, maxSoundBytes); err != nil {
			return "", err
		}
	}
	return s.transcribeSound(ctx, bot, m, sound)
}

// transcribeSound gives the downloaded file of a voice note or a video to the engine, and stores its words.
func (s *Senses) transcribeSound(ctx context.Context, bot config.Bot, m store.Message, file []byte) (string, error) {
	if _, err := readForTranscript(ctx, s.DB.Reader, m.ID); err != nil {
		return "", err
	}
	words, err := s.Engines.Transcribe(ctx, file, bot.Languages)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if isFaultOfFile(err) {
		return "", err
	}
	if err != nil {
		s.warnOfTranscription(ctx, err)
		return "", fmt.Errorf("%w: %w", ErrNotTranscribed, err)
	}
	words = markup.Cut(words, maxTranscriptChars)
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.ClearWarnings(ctx, transcriptionWarning, tx.Now()); err != nil {
			return err
		}
		current, err := readForTranscript(ctx, tx.Reader, m.ID)
		if err != nil {
			return err
		}
		if current.HasTranscript() {
			// Another worker was faster, and a reply may already repeat its words.
			words = current.SpokenWords()
			return nil
		}
		return tx.SetTranscript(ctx, current, words)
	})
	if err != nil {
		return "", err
	}
	return words, nil
}

// readForTranscript returns a message as it is now, unless it has been erased or its sender has opted out.
// Either may happen during a download or a transcription.
func readForTranscript(ctx context.Context, db store.Reader, id chat.MessageID) (store.Message, error) {
	m, found, err := db.Message(ctx, id)
	if err != nil {
		return store.Message{}, err
	}
	if !found {
		return store.Message{}, fmt.Errorf("%w: its message was erased", chat.ErrMediaExpired)
	}
	optedOut, err := db.IsOptedOut(ctx, m.Group, m.Sender.ID)
	if err != nil {
		return store.Message{}, err
	}
	if optedOut {
		return store.Message{}, ErrOptedOut
	}
	return m, nil
}

// isFaultOfFile reports whether no engine could do better, so that the owner needn't hear of the failure.
func isFaultOfFile(err error) bool {
	return errors.Is(err, chat.ErrMediaCorrupt) || errors.Is(err, chat.ErrMediaTooLarge)
}

func (s *Senses) warnOfTranscription(ctx context.Context, failure error) {
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := s.Warn(ctx, tx, transcriptionWarning, fmt.Sprintf(s.Warnings().NoTranscript, failure))
		return err
	})
	if err != nil {
		s.Log.Warn("the owner was not told of a failed transcription", "error", err)
	}
}
