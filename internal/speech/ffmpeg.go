package speech

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strconv"

	"beckon/internal/chat"
	"beckon/internal/config"
)

// The statuses by which a loader or a wrapper says that a program never ran.
const (
	statusNotExecutable = 126
	statusNotFound      = 127
)

// A small file can ask for gigabytes: with cover pictures, an absurd sample rate, or compressed tags.
const (
	// maxStreams counts covers and chapter lists too.
	maxStreams         = 32
	maxAllocationBytes = 32 << 20
	// maxDataKiB leaves room for ffmpeg's own code within 300 MiB.
	maxDataKiB = 224 << 10
)

// formatOf names the one demuxer that ffmpeg may use, or gives "". Left to guess, ffmpeg would take
// a playlist and open whatever that names.
func formatOf(audio []byte) string {
	at := func(offset int, signature string) bool {
		return len(audio) >= offset+len(signature) && string(audio[offset:offset+len(signature)]) == signature
	}
	framed := len(audio) > 1 && audio[0] == 0xff
	switch {
	case at(0, "OggS"):
		return "ogg"
	case at(0, "RIFF") && at(8, "WAVE"):
		return "wav"
	case at(4, "ftyp"):
		return "mp4"
	case at(0, "#!AMR"):
		return "amr"
	case at(0, "\x1a\x45\xdf\xa3"):
		return "webm"
	case framed && audio[1]&0xf6 == 0xf0:
		return "aac"
	case framed && audio[1]&0xe0 == 0xe0, at(0, "ID3"):
		return "mp3"
	}
	return ""
}

// decode measures the length by the samples that come out, because headers and timestamps can lie.
func (j *job) decode(ctx context.Context, audio []byte) (sound, error) {
	format := formatOf(audio)
	if format == "" {
		return nil, fmt.Errorf("%w: it is in no known sound format", chat.ErrMediaCorrupt)
	}
	// Not a pipe, since an MP4's index may come last.
	input, err := j.writeFile("encoded", audio)
	if err != nil {
		return nil, err
	}
	p := j.ffmpeg([]string{
		"-max_alloc", strconv.Itoa(maxAllocationBytes),
		"-max_streams", strconv.Itoa(maxStreams),
		// ffmpeg decodes every picture while it probes, even though only the sound is mapped.
		"-max_pixels", "1",
		// Each thread's stack counts against the limit on memory.
		"-threads", "1", "-filter_threads", "1",
		"-protocol_whitelist", "file", "-f", format, "-i", "file:" + input, "-map", "0:a:0",
	}, append(rawSamples(), "-threads", "1"))
	p.limit = int(j.settings.MaxDuration.Seconds() * bytesPerSecond)
	p.launcher = memoryLimiter()
	samples, err := j.run(ctx, p)
	unreadable := fmt.Errorf("%w: ffmpeg can't read it as %s", chat.ErrMediaCorrupt, format)
	switch {
	case errors.Is(err, errOutputTooLarge):
		return nil, fmt.Errorf("%w: it is longer than speech.max_duration, %s",
			chat.ErrMediaTooLarge, j.settings.MaxDuration)
	case ffmpegGaveUp(err):
		return nil, unreadable
	case err != nil:
		return nil, err
	case len(samples) == 0:
		return nil, unreadable
	}
	return samples, nil
}

// memoryLimiter has the kernel bound the sum of ffmpeg's allocations, which no option of ffmpeg's does.
// Only Linux counts a heap against this limit.
func memoryLimiter() []string {
	if runtime.GOOS != "linux" {
		return nil
	}
	// If ulimit fails, the limit is lower already. A core file would hold a member's voice. Some builds
	// of ffmpeg load OpenBLAS, which would reserve memory for a thread on each core.
	script := fmt.Sprintf(`ulimit -d %d; ulimit -c 0; export OPENBLAS_NUM_THREADS=1; exec "$@"`, maxDataKiB)
	return []string{"/bin/sh", "-c", script, "limit"}
}

func (j *job) encode(ctx context.Context, s sound) ([]byte, error) {
	p := j.ffmpeg(append(rawSamples(), "-protocol_whitelist", "pipe", "-i", "pipe:0"),
		[]string{"-c:a", "libopus", "-b:a", "24k", "-application", "voip", "-f", "ogg"})
	p.stdin, p.limit = s, maxSpokenBytes
	ogg, err := j.run(ctx, p)
	if ffmpegGaveUp(err) {
		return nil, errors.New("ffmpeg could not encode Opus; install a build with libopus, and name it in speech.ffmpeg")
	}
	return ogg, err
}

func (j *job) ffmpeg(input, output []string) program {
	return program{setting: "speech.ffmpeg", command: slices.Concat(
		[]string{j.settings.FFmpeg, "-nostdin", "-loglevel", "quiet"}, input, output, []string{"pipe:1"})}
}

func rawSamples() []string {
	return []string{"-f", "s16le", "-ac", "1", "-ar", strconv.Itoa(sampleRate)}
}

// ffmpegGaveUp tells an ffmpeg that ran and gave up from one that is badly installed or was killed.
func ffmpegGaveUp(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.Exited() && exit.ExitCode() != statusNotExecutable && exit.ExitCode() != statusNotFound
}

// TryFFmpeg makes a short voice note and reads it back. It runs no engine.
func TryFFmpeg(ctx context.Context, settings config.Speech, environ []string) error {
	ctx, j, err := startJob(ctx, settings, environ)
	if err != nil {
		return err
	}
	defer j.finish()
	ogg, err := j.encode(ctx, make(sound, bytesPerSecond/2))
	if err != nil {
		return err
	}
	_, err = j.decode(ctx, ogg)
	if errors.Is(err, chat.ErrMediaCorrupt) {
		return errors.New("ffmpeg could not read Ogg/Opus; install a full build, and name it in speech.ffmpeg")
	}
	return err
}
