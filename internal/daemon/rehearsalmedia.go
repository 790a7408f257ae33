package daemon

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/media"
	"beckon/internal/senses"
	"beckon/internal/store"
)

// VoiceNote returns a voice note that will be transcribed as these words. From then on, the rehearsal acts as if
// it had an engine that transcribes.
func (r *Rehearsal) VoiceNote(ctx context.Context, words string) (chat.Message, error) {
	r.senses.Engines = writtenVoice{}
	return chat.Message{Kind: chat.KindVoice, Media: []byte(words)}, r.allowDownloads(ctx)
}

// Document returns a message with a text file and no caption.
func (r *Rehearsal) Document(ctx context.Context, name, text string) (chat.Message, error) {
	return chat.Message{Kind: chat.KindDocument, Text: name, IsCard: true, Media: []byte(text)}, r.allowDownloads(ctx)
}

// allowDownloads also marks the link as up, since files are downloaded only then.
func (r *Rehearsal) allowDownloads(ctx context.Context) error {
	r.senses.Source = inlineFiles{}
	return r.db.Write(ctx, func(tx *store.Tx) error {
		return tx.SetLinkStatus(ctx, chat.LinkStatus{State: chat.LinkConnected}, tx.Now())
	})
}

// inlineFiles stands in for WhatsApp's servers. A file's pointer is the file itself, so the pipeline still has to ask
// for it before the model can see it.
type inlineFiles struct{}

func (inlineFiles) Download(_ context.Context, pointer []byte, _ int64) ([]byte, error) {
	return pointer, nil
}

// writtenVoice stands in for a speech engine. A note's sound is just its words.
type writtenVoice struct{}

func (writtenVoice) CanTranscribe() bool { return true }

func (writtenVoice) Transcribe(_ context.Context, sound []byte, _ []string) (string, error) {
	return string(sound), nil
}

// Speak makes no sound, so the reply is posted as text, which can be judged.
func (writtenVoice) Speak(context.Context, string, string) (chat.VoiceNote, error) {
	return chat.VoiceNote{}, nil
}

// CanReadVideo is false, since no line of a rehearsal has one.
func (writtenVoice) CanReadVideo() bool { return false }

func (writtenVoice) ReadVideo(context.Context, []byte, int) (media.Video, error) {
	return media.Video{}, senses.ErrNoFFmpeg
}
