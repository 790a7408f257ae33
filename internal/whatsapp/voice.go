package whatsapp

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waE2E"

	"beckon/internal/chat"
)

// voiceType must be exactly this. Under any other, WhatsApp accepts a voice note and never delivers it.
const voiceType = "audio/ogg; codecs=opus"

// composeVoice uploads the sound, and returns the message that points at it.
func composeVoice(
	ctx context.Context, client *whatsmeow.Client, voice chat.VoiceNote, info *waE2E.ContextInfo,
) (*waE2E.Message, error) {
	// The library pads by appending, which would write into the caller's spare capacity.
	file, err := client.Upload(ctx, slices.Clip(voice.Ogg), whatsmeow.MediaAudio)
	if err != nil {
		return nil, fmt.Errorf("upload the voice note: %w", withoutAddress(err))
	}
	return &waE2E.Message{AudioMessage: &waE2E.AudioMessage{
		Mimetype:          new(voiceType),
		PTT:               new(true),
		Seconds:           new(uint32(max(1, voice.Seconds))),
		Waveform:          voice.Waveform,
		URL:               &file.URL,
		DirectPath:        &file.DirectPath,
		MediaKey:          file.MediaKey,
		MediaKeyTimestamp: new(time.Now().Unix()),
		FileSHA256:        file.FileSHA256,
		FileEncSHA256:     file.FileEncSHA256,
		FileLength:        &file.FileLength,
		ContextInfo:       info,
	}}, nil
}
