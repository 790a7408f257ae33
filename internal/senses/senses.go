// Package senses transcribes voice notes, fetches pictures, videos and documents, and speaks. Whatever it
// downloads stays in memory, and only for the question that needs it.
package senses

import (
	"context"
	"errors"

	"beckon/internal/chat"
	"beckon/internal/document"
	"beckon/internal/jobs"
	"beckon/internal/media"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

// Why something can't be used, besides the errors of package chat.
var (
	ErrViewOnce       = errors.New("it could be viewed only once")
	ErrNotTranscribed = errors.New("no engine could transcribe it")
	ErrNoSpeech       = errors.New("it holds no speech")
	ErrNoSound        = errors.New("it has no sound")
	ErrNoFFmpeg       = errors.New("ffmpeg is not installed")
	ErrNoRoom         = errors.New("the model's window has no room for it")
	ErrSwitchedOff    = errors.New("the group's settings don't allow it")
	ErrOptedOut       = errors.New("its sender has opted out")
)

// Source downloads attachments.
type Source interface {
	// Download wraps one of chat's media errors where trying again can't help.
	Download(ctx context.Context, pointer []byte, maxBytes int64) ([]byte, error)
}

// Engines turn speech into text and back, and take frames from videos.
type Engines interface {
	CanTranscribe() bool
	Transcribe(ctx context.Context, audio []byte, languages []string) (string, error)
	Speak(ctx context.Context, text, language string) (chat.VoiceNote, error)
	CanReadVideo() bool
	ReadVideo(ctx context.Context, data []byte, frames int) (media.Video, error)
}

// Senses gets at what isn't typed text: it downloads, transcribes and speaks. It warns the owner of a failing engine.
type Senses struct {
	*outbox.Outbox
	Source  Source
	Engines Engines
	// Questions wakes the workers that answer, where a summary may wait for a transcript.
	Questions jobs.Bell
}

// CanTranscribe reports whether there is an engine for speech to text. s is nil outside a chat.
func (s *Senses) CanTranscribe() bool {
	return s != nil && s.Engines != nil && s.Engines.CanTranscribe()
}

// IsSound reports whether a message is a voice note or other audio.
func IsSound(m store.Message) bool { return m.Kind == chat.KindVoice || m.Kind == chat.KindAudio }

// IsFile reports whether a message is a picture or a document.
func IsFile(m store.Message) bool { return m.Kind == chat.KindImage || m.Kind == chat.KindDocument }

// IsVisual reports whether a message has something to look at: a picture, a document, a sticker or a video.
func IsVisual(m store.Message) bool {
	return IsFile(m) || m.Kind == chat.KindSticker || m.Kind == chat.KindVideo
}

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

// FetchDocument returns the bytes of a file that is to be learned.
func (s *Senses) FetchDocument(ctx context.Context, m store.Message) ([]byte, error) {
	return s.download(ctx, m, document.MaxBytes)
}

// FetchPicture is Fetch for a sticker or an album's picture, which must be nothing but a picture.
func (s *Senses) FetchPicture(ctx context.Context, m store.Message) (media.File, error) {
	data, err := s.download(ctx, m, media.MaxBytes)
	if err != nil {
		return media.File{}, err
	}
	return media.ReadPicture(data)
}
