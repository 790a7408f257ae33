package senses

import (
	"context"
	"errors"
	"fmt"
	"time"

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
	if m.Text != "" {
		return m.Text, nil
	}
	// With no engine nothing is downloaded, and Engines.Transcribe says what is missing.
	var sound []byte
	if s.Engines.CanTranscribe() {
		var err error
		if sound, err = s.download(ctx, m, maxSoundBytes); err != nil {
			return "", err
		}
	}
	text, err := s.Engines.Transcribe(ctx, sound, bot.Languages)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	// These are faults of the file, which the owner needn't hear of.
	if errors.Is(err, chat.ErrMediaCorrupt) || errors.Is(err, chat.ErrMediaTooLarge) {
		return "", err
	}
	if err != nil {
		s.warnOfTranscription(ctx, err)
		return "", fmt.Errorf("%w: %w", ErrNotTranscribed, err)
	}
	text = markup.Cut(text, maxTranscriptChars)
	return text, s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.ClearWarnings(ctx, transcriptionWarning, tx.Now()); err != nil {
			return err
		}
		return tx.SetTranscript(ctx, m, text)
	})
}

func (s *Senses) warnOfTranscription(ctx context.Context, failure error) {
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := s.Warn(ctx, tx, transcriptionWarning, "I couldn't transcribe a voice note: "+failure.Error())
		return err
	})
	if err != nil {
		s.Log.Warn("the owner was not told of a failed transcription", "error", err)
	}
}

// Work transcribes a voice note that no one has asked about. Each gets one attempt while the link is up.
func (s *Senses) Work(ctx context.Context) (time.Time, error) {
	m, found, err := s.DB.Unheard(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if !found {
		return time.Time{}, nil
	}
	link, err := s.DB.Link(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if !link.Up() {
		return time.Time{}, nil
	}
	group, err := s.DB.Group(ctx, m.Group)
	if err != nil {
		return time.Time{}, err
	}
	listed, isListed := s.Settings.Current().Listed(group.Address)
	if isListed && listed.Bot.Voice && listed.Bot.TranscribeAll {
		_, err := s.Transcribe(ctx, listed.Bot, m)
		if errors.Is(err, chat.ErrOffline) {
			return time.Time{}, nil
		}
		if err != nil {
			s.Log.Warn("voice note not transcribed", "message", m.ID, "error", err)
		} else {
			s.Log.Info("voice note transcribed", "message", m.ID)
		}
	}
	// An empty transcript only takes the note out of the queue.
	return s.DB.Now(), s.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetTranscript(ctx, m, "") })
}
