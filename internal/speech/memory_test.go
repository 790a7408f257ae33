package speech

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/programtest"
)

const (
	soundVariable = "SPEECH_TEST_SOUND"
	answered      = "answered"
	turnedDown    = "refused"
)

func TestNoSoundFileExhaustsMemory(t *testing.T) {
	t.Parallel()
	if path := os.Getenv(soundVariable); path != "" {
		transcribeAndReport(t, path)
		return
	}
	if runtime.GOOS != "linux" {
		t.Skip("only Linux limits a process's memory")
	}
	programtest.FFmpeg(t)
	_, mp3 := record(t, "sine=d=1", "a.mp3", "-id3v2_version", "0")
	_, manyTracks := record(t, "sine=d=0.1", "a.m4a", slices.Repeat([]string{"-map", "0"}, maxStreams+1)...)
	_, surround := record(t, "sine=d=1", "a.m4a", "-ac", "6", "-ar", "96000")
	for _, c := range []struct {
		name  string
		audio []byte
		want  string
	}{
		{"a huge cover", withTag(mp3, coverFrame(t, 12_000)), answered},
		{"many covers", withTag(mp3, bytes.Repeat(coverFrame(t, 3000), 20)), answered},
		{"a tag that unpacks to 600 MiB", withTag(mp3, bytes.Repeat(packedFrame(t, 20), 30)), ""},
		{"a rate of 1 Hz", wavOf(1, 1), turnedDown},
		{"a rate of 2 Hz", wavOf(2, 1), turnedDown},
		{"a rate of 2 GHz", wavOf(2_000_000_011, 1), ""},
		{"30,000 channels", wavOf(8000, 30_000), turnedDown},
		{"too many tracks", manyTracks, turnedDown},
		{"six channels at 96 kHz", surround, answered},
	} {
		path := filepath.Join(t.TempDir(), "sound")
		must(t, os.WriteFile(path, c.audio, 0o600))
		// A process is told only the peak of all its children so far, so each file gets a new one.
		run := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		run.Env = []string{soundVariable + "=" + path, "PATH=" + os.Getenv("PATH")}
		report, _ := run.CombinedOutput() // A failed run gives no report to scan.
		var outcome string
		var mebibytes int
		if _, err := fmt.Sscanf(string(report), "%s in %d MiB", &outcome, &mebibytes); err != nil {
			t.Errorf("%s: %s", c.name, report)
			continue
		}
		t.Logf("%s: %s in %d MiB", c.name, outcome, mebibytes)
		if mebibytes > 300 {
			t.Errorf("%s took %d MiB", c.name, mebibytes)
		}
		if c.want != "" && outcome != c.want {
			t.Errorf("%s was %s, want %s", c.name, outcome, c.want)
		}
	}
}

func transcribeAndReport(t *testing.T, path string) {
	audio, err := os.ReadFile(path)
	must(t, err)
	outcome := answered
	_, err = engines(t, command("transcribe_command", "echo", "heard")).Transcribe(t.Context(), audio, nil)
	if errors.Is(err, chat.ErrMediaCorrupt) || errors.Is(err, chat.ErrMediaTooLarge) {
		outcome = turnedDown
	} else {
		must(t, err)
	}
	var children syscall.Rusage
	must(t, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children))
	fmt.Printf("%s in %d MiB\n", outcome, children.Maxrss>>10)
}

// wavOf is 100 KB of noise under a header that claims this rate and this many channels.
func wavOf(rate uint32, channels uint16) []byte {
	file := sound(bytes.Repeat([]byte{0x10, 0x70, 0x90, 0x20}, 25_000)).wav()
	binary.LittleEndian.PutUint16(file[22:], channels)
	binary.LittleEndian.PutUint32(file[24:], rate)
	return file
}

// withTag puts frames before an MP3, in an ID3v2.4 tag.
func withTag(mp3, frames []byte) []byte {
	return slices.Concat([]byte("ID3\x04\x00\x00"), tagSize(frames), frames, mp3)
}

func tagSize(content []byte) []byte {
	n := len(content)
	return []byte{byte(n >> 21 & 127), byte(n >> 14 & 127), byte(n >> 7 & 127), byte(n & 127)}
}

// coverFrame holds a blank square PNG.
func coverFrame(t *testing.T, side int) []byte {
	chunk := func(name string, data []byte) []byte {
		named := append([]byte(name), data...)
		return slices.Concat(bigEndian(len(data)), named, binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(named)))
	}
	const eightBitColour = "\x08\x02\x00\x00\x00"
	content := slices.Concat([]byte("\x00image/png\x00\x03\x00\x89PNG\r\n\x1a\n"),
		chunk("IHDR", slices.Concat(bigEndian(side), bigEndian(side), []byte(eightBitColour))),
		chunk("IDAT", packedZeros(t, side, 1+3*side)), chunk("IEND", nil))
	return slices.Concat([]byte("APIC"), tagSize(content), []byte{0, 0}, content)
}

// packedFrame holds a compressed attachment of that many MiB.
func packedFrame(t *testing.T, mebibytes int) []byte {
	const compressedWithLength = 0x09
	content := append(bigEndian(mebibytes<<20), packedZeros(t, mebibytes, 1<<20)...)
	return slices.Concat([]byte("GEOB"), tagSize(content), []byte{0, compressedWithLength}, content)
}

func bigEndian(n int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }

func packedZeros(t *testing.T, rows, rowBytes int) []byte {
	var packed bytes.Buffer
	packer, err := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	must(t, err)
	row := make([]byte, rowBytes)
	for range rows {
		_, err := packer.Write(row)
		must(t, err)
	}
	must(t, packer.Close())
	return packed.Bytes()
}
