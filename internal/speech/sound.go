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
	// silenceThreshold is 60 dB below full scale, far under a whisper.
	silenceThreshold = 33
)

// sound is mono, in signed little-endian samples.
type sound []byte

func (s sound) duration() time.Duration { return time.Duration(len(s)) * time.Second / bytesPerSecond }

// loudness is the root mean square.
func (s sound) loudness() float64 {
	samples, sum := len(s)/sampleBytes, 0.0
	for i := range samples {
		sample := float64(int16(binary.LittleEndian.Uint16(s[i*sampleBytes:])))
		sum += sample * sample
	}
	return math.Sqrt(sum / float64(max(1, samples)))
}

// isSilent goes by tenths of a second, so that one word in a long pause counts.
func (s sound) isSilent() bool {
	for part := range slices.Chunk(s, bytesPerSecond/10) {
		if part.loudness() >= silenceThreshold {
			return false
		}
	}
	return true
}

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

func (s sound) wav() []byte {
	const restOfHeader, formatBytes, uncompressed, channels = 36, 16, 1, 1
	le := binary.LittleEndian
	file := le.AppendUint32([]byte("RIFF"), uint32(restOfHeader+len(s)))
	file = le.AppendUint32(append(file, "WAVEfmt "...), formatBytes)
	file = le.AppendUint16(le.AppendUint16(file, uncompressed), channels)
	file = le.AppendUint32(le.AppendUint32(file, sampleRate), bytesPerSecond)
	file = le.AppendUint16(le.AppendUint16(file, sampleBytes), 8*sampleBytes)
	file = le.AppendUint32(append(file, "data"...), uint32(len(s)))
	return append(file, s...)
}
