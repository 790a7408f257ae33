// Package senses hears voice notes, fetches pictures and documents, and speaks. Whatever it
// downloads stays in memory, and only for the question that needs it.
package senses

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/markup"
	"beckon/internal/media"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

const (
	maxSoundBytes        = 16 << 20
	maxTranscriptChars   = 20000
	transcriptionWarning = "hearing"
)

// Why something can't be heard or seen, besides the errors of package chat.
var (
	ErrViewOnce       = errors.New("it could be viewed only once")
	ErrNotTranscribed = errors.New("no engine could transcribe it")
)

// Source downloads attachments.
type Source interface {
	// Download wraps one of chat's media errors where trying again can't help.
	Download(ctx context.Context, pointer []byte, maxBytes int64) ([]byte, error)
}

// Engines turn speech into text and back.
type Engines interface {
	CanTranscribe() bool
	Transcribe(ctx context.Context, audio []byte, languages []string) (string, error)
	Speak(ctx context.Context, text, language string) (chat.VoiceNote, error)
}

// Senses are the bot's ears, eyes and voice.
type Senses struct {
	*outbox.Outbox
	Source  Source
	Engines Engines
}

// IsSound reports whether a message is one that can be heard.
func IsSound(m store.Message) bool { return m.Kind == chat.KindVoice || m.Kind == chat.KindAudio }

// IsFile reports whether a message is one that can be seen.
func IsFile(m store.Message) bool { return m.Kind == chat.KindImage || m.Kind == chat.KindDocument }

func (s *Senses) download(ctx context.Context, m store.Message, maxBytes int64) ([]byte, error) {
	if m.Kind == chat.KindViewOnce {
		return nil, ErrViewOnce
	}
	pointer, err := s.DB.Attachment(ctx, m.ID)
	switch {
	case err != nil:
		return nil, err
	case pointer == nil:
		return nil, chat.ErrMediaExpired // An import or a notification only tells that there was one.
	}
	return s.Source.Download(ctx, pointer, maxBytes)
}

// Fetch returns a message's picture or document.
func (s *Senses) Fetch(ctx context.Context, m store.Message) (media.File, error) {
	data, err := s.download(ctx, m, media.MaxBytes)
	if err != nil {
		return media.File{}, err
	}
	return media.Read(data)
}

// Transcribe returns what a voice note says. It is transcribed once, and that goes into the history.
func (s *Senses) Transcribe(ctx context.Context, bot config.Bot, m store.Message) (string, error) {
	if m.Text != "" {
		return m.Text, nil
	}
	var sound []byte
	if s.Engines.CanTranscribe() {
		var err error
		if sound, err = s.download(ctx, m, maxSoundBytes); err != nil {
			return "", err
		}
	}
	text, err := s.Engines.Transcribe(ctx, sound, bot.Languages)
	if errors.Is(err, chat.ErrMediaCorrupt) || errors.Is(err, chat.ErrMediaTooLarge) || ctx.Err() != nil {
		return "", errors.Join(err, ctx.Err())
	}
	text = markup.Cut(text, maxTranscriptChars)
	writeErr := s.DB.Write(ctx, func(tx *store.Tx) error {
		if err != nil {
			_, err := s.Warn(ctx, tx, transcriptionWarning, "I couldn't transcribe a voice note: "+err.Error())
			return err
		}
		return errors.Join(tx.ClearWarnings(ctx, transcriptionWarning, s.DB.Now()), tx.SetTranscript(ctx, m, text))
	})
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNotTranscribed, err)
	}
	return text, writeErr
}

// Work transcribes a voice note that no one has asked about. Each gets one attempt while the link is up.
func (s *Senses) Work(ctx context.Context) (time.Time, error) {
	m, found, err := s.DB.Unheard(ctx)
	if err != nil || !found {
		return time.Time{}, err
	}
	link, err := s.DB.Link(ctx)
	if err != nil || !link.Up() {
		return time.Time{}, err
	}
	group, err := s.DB.Group(ctx, m.Group)
	if err != nil {
		return time.Time{}, err
	}
	if listed, ok := s.Settings.Current().Listed(group.Address); ok && listed.Bot.Voice && listed.Bot.TranscribeAll {
		_, err := s.Transcribe(ctx, listed.Bot, m)
		switch {
		case errors.Is(err, chat.ErrOffline):
			return time.Time{}, nil
		case err != nil:
			s.Log.Warn("voice note not transcribed", "message", m.ID, "error", err)
		default:
			s.Log.Info("voice note transcribed", "message", m.ID)
		}
	}
	return s.DB.Now(), s.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetTranscript(ctx, m, "") })
}
