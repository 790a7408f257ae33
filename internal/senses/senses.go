// Package senses transcribes voice notes, fetches pictures and documents, and speaks. Whatever it
// downloads stays in memory, and only for the question that needs it.
package senses

import (
	"context"
	"errors"

	"beckon/internal/chat"
	"beckon/internal/media"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

// Why something can't be used, besides the errors of package chat.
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

// Senses gets at what isn't typed text: it downloads, transcribes and speaks. It warns the owner of a failing engine.
type Senses struct {
	*outbox.Outbox
	Source  Source
	Engines Engines
}

// IsSound reports whether a message is a voice note or other audio.
func IsSound(m store.Message) bool { return m.Kind == chat.KindVoice || m.Kind == chat.KindAudio }

// IsFile reports whether a message is a picture or a document.
func IsFile(m store.Message) bool { return m.Kind == chat.KindImage || m.Kind == chat.KindDocument }

func (s *Senses) download(ctx context.Context, m store.Message, maxBytes int64) ([]byte, error) {
	if m.Kind == chat.KindViewOnce {
		return nil, ErrViewOnce
	}
	pointer, err := s.DB.Attachment(ctx, m.ID)
	if err != nil {
		return nil, err
	}
	if pointer == nil {
		// An import or a notification only tells that there was a file.
		return nil, chat.ErrMediaExpired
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
