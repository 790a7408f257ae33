package speech

import (
	"encoding/binary"
	"math"
	"slices"
	"time"
)

const (
	sampleRate     = 16000
	sampleBytes    = 2
	bytesPerSecond = sampleRate * sampleBytes

	waveformLevels = 64
	loudestLevel   = 100
	// silenceThreshold is the loudness below which a sound counts as silence.
	// It is 60 dB below full scale, far under a whisper.
	silenceThreshold = 33
)

// sound is mono, in signed little-endian samples.
type sound []byte

func (s sound) duration() time.Duration { return time.Duration(len(s)) * time.Second / bytesPerSecond }

// loudness is the root mean square.
func (s sound) loudness() float64 {
	samples := len(s) / sampleBytes
	var sum float64
	for i := range samples {
		sample := float64(int16(binary.LittleEndian.Uint16(s[i*sampleBytes:])))
		sum += sample * sample
	}
	return math.Sqrt(sum / float64(max(1, samples)))
}

// isSilent reports whether every tenth of a second is silent. An average would miss one word in a long pause.
func (s sound) isSilent() bool {
	for part := range slices.Chunk(s, bytesPerSecond/10) {
		if part.loudness() >= silenceThreshold {
			return false
		}
	}
	return true
}

// waveform returns the bars that WhatsApp draws on a voice note, scaled to the loudest.
func (s sound) waveform() []byte {
	samples := len(s) / sampleBytes
	loudness := make([]float64, waveformLevels)
	for i := range loudness {
		from, to := samples*i/waveformLevels, samples*(i+1)/waveformLevels
		loudness[i] = s[from*sampleBytes : to*sampleBytes].loudness()
	}
	peak := max(1, slices.Max(loudness))
	levels := make([]byte, waveformLevels)
	for i := range levels {
		levels[i] = byte(math.Round(loudestLevel * loudness[i] / peak))
	}
	return levels
}

// wav returns the sound as a WAV file.
func (s sound) wav() []byte {
	const (
		restOfHeader = 36
		formatBytes  = 16
		uncompressed = 1
		channels     = 1
	)
	le := binary.LittleEndian
	file := []byte("RIFF")
	file = le.AppendUint32(file, uint32(restOfHeader+len(s)))
	file = append(file, "WAVEfmt "...)
	file = le.AppendUint32(file, formatBytes)
	file = le.AppendUint16(file, uncompressed)
	file = le.AppendUint16(file, channels)
	file = le.AppendUint32(file, sampleRate)
	file = le.AppendUint32(file, bytesPerSecond)
	file = le.AppendUint16(file, sampleBytes)
	file = le.AppendUint16(file, 8*sampleBytes)
	file = append(file, "data"...)
	file = le.AppendUint32(file, uint32(len(s)))
	return append(file, s...)
}
