package chat

import "errors"

// Why an attachment can't be used. Each is told to the member who asked.
var (
	ErrMediaExpired     = errors.New("the attachment is no longer on WhatsApp's servers")
	ErrMediaTooLarge    = errors.New("the attachment is past a limit")
	ErrMediaCorrupt     = errors.New("the attachment is damaged")
	ErrMediaUnsupported = errors.New("the attachment is of a kind that can't be read")
)

// VoiceNote is speech as WhatsApp plays it.
type VoiceNote struct {
	// Ogg is mono Opus.
	Ogg     []byte
	Seconds int
	// Waveform is 64 levels from 0 to 100.
	Waveform []byte
}
