package speech

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/media"
)

const (
	maxVideoLength = 20 * time.Minute
	// maxVideoPixels lets a frame of 4K through.
	maxVideoPixels = 9_000_000
	// videoTimeout is for all the runs of ffmpeg that take frames from one video.
	videoTimeout = 30 * time.Second
	// maxListingBytes holds a line for each packet of the longest video, at 120 frames a second.
	maxListingBytes = 16 << 20
	maxFrameBytes   = 2 << 20
	// frameFilter shrinks a frame to at most 1,024 pixels on a side.
	frameFilter = "scale='min(1024,iw)':'min(1024,ih)':force_original_aspect_ratio=decrease"
)

var errUnreadableVideo = fmt.Errorf("%w: ffmpeg can't read it as a video", chat.ErrMediaCorrupt)

// CanReadVideo reports whether ffmpeg is installed.
func (e Engines) CanReadVideo() bool {
	_, err := fullPath(e.Settings.Current().Speech.FFmpeg)
	return err == nil
}

// ReadVideo measures a video and takes at most so many frames from it. Where the file is at fault, the error wraps
// chat.ErrMediaUnsupported, chat.ErrMediaCorrupt or chat.ErrMediaTooLarge.
func (e Engines) ReadVideo(ctx context.Context, data []byte, frames int) (media.Video, error) {
	format := formatOf(data)
	if format != "mp4" && format != "webm" {
		return media.Video{}, fmt.Errorf("%w: it is in no known video format", chat.ErrMediaUnsupported)
	}
	ctx, j, err := startJob(ctx, e.Settings.Current().Speech, e.Environ)
	if err != nil {
		return media.Video{}, err
	}
	defer j.finish()
	tooSlow := fmt.Errorf("%w: it takes over %s to read", chat.ErrMediaTooLarge, videoTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, videoTimeout, tooSlow)
	defer cancel()
	path, err := j.writeFile("encoded", data)
	if err != nil {
		return media.Video{}, err
	}
	file := memberFile{path: path, format: format}
	listed, err := j.listPackets(ctx, file)
	if err != nil {
		return media.Video{}, err
	}
	if err := listed.checkLimits(); err != nil {
		return media.Video{}, err
	}
	video := media.Video{Length: listed.length(), HasSound: listed.hasSound}
	for _, moment := range listed.spreadMoments(frames) {
		frame, err := j.takeFrame(ctx, file, moment)
		if err != nil {
			return media.Video{}, err
		}
		if len(frame) > 0 {
			video.Frames = append(video.Frames, frame)
		}
	}
	if frames > 0 && len(video.Frames) == 0 {
		return media.Video{}, errUnreadableVideo
	}
	return video, nil
}

// listPackets has ffmpeg list a video's packets, which tell its true length where a header may not. ffmpeg decodes
// only the first frames, and needs those to learn the size of some kinds of video.
func (j *job) listPackets(ctx context.Context, file memberFile) (packetList, error) {
	p := j.ffmpeg(file.inputOptions(maxVideoPixels), []string{
		"-map", "0:V:0", "-map", "0:a:0?", "-c", "copy", "-f", "framecrc",
	})
	p.limit = maxListingBytes
	listing, err := j.runOnVideo(ctx, p)
	if err != nil {
		return packetList{}, err
	}
	return parsePacketList(listing), nil
}

// takeFrame returns the frame at a moment as a JPEG, or nothing if there is none.
func (j *job) takeFrame(ctx context.Context, file memberFile, moment time.Duration) ([]byte, error) {
	seek := []string{"-ss", strconv.FormatInt(moment.Milliseconds(), 10) + "ms"}
	p := j.ffmpeg(slices.Concat(seek, file.inputOptions(maxVideoPixels)), []string{
		"-map", "0:V:0", "-frames:v", "1", "-vf", frameFilter, "-pix_fmt", "yuvj420p",
		"-threads", "1", "-c:v", "mjpeg", "-q:v", "4", "-f", "image2pipe",
	})
	p.limit = maxFrameBytes
	frame, err := j.runOnVideo(ctx, p)
	if errors.Is(err, errUnreadableVideo) {
		// The other frames may be whole.
		return nil, nil
	}
	return frame, err
}

func (j *job) runOnVideo(ctx context.Context, p program) ([]byte, error) {
	p.launcher = memoryLimiter()
	output, err := j.run(ctx, p)
	if errors.Is(err, errOutputTooLarge) {
		return nil, fmt.Errorf("%w: the video has too many frames", chat.ErrMediaTooLarge)
	}
	if ffmpegGaveUp(err) {
		return nil, errUnreadableVideo
	}
	return output, err
}

// packetList is what ffmpeg's "framecrc" listing says of a video, which is its stream 0.
type packetList struct {
	width, height int
	hasSound      bool
	// starts has the second at which each frame is first shown, in order. end is when the last one is over.
	starts []float64
	end    float64
}

func parsePacketList(listing []byte) packetList {
	var listed packetList
	var secondsPerTick float64
	for raw := range bytes.Lines(listing) {
		line := strings.TrimSpace(string(raw))
		var numerator, denominator, decoded, shown, lasts int64
		switch {
		case strings.HasPrefix(line, "#tb 0:"):
			// A line that can't be read leaves zeros, here and below, and checkLimits refuses a list of those.
			_, _ = fmt.Sscanf(line, "#tb 0: %d/%d", &numerator, &denominator)
			secondsPerTick = float64(numerator) / float64(max(1, denominator))
		case strings.HasPrefix(line, "#dimensions 0:"):
			_, _ = fmt.Sscanf(line, "#dimensions 0: %dx%d", &listed.width, &listed.height)
		case strings.HasPrefix(line, "1,"):
			listed.hasSound = true
		case strings.HasPrefix(line, "0,"):
			_, _ = fmt.Sscanf(line, "0, %d, %d, %d,", &decoded, &shown, &lasts)
			start := max(0, float64(shown)*secondsPerTick)
			listed.starts = append(listed.starts, start)
			listed.end = max(listed.end, start+max(0, float64(lasts)*secondsPerTick))
		}
	}
	slices.Sort(listed.starts)
	return listed
}

func (l packetList) checkLimits() error {
	if len(l.starts) == 0 || l.width <= 0 || l.height <= 0 {
		return errUnreadableVideo
	}
	// The product of the two could overflow.
	if l.width > maxVideoPixels/l.height {
		return fmt.Errorf("%w: the video has %d by %d pixels", chat.ErrMediaTooLarge, l.width, l.height)
	}
	if l.end > maxVideoLength.Seconds() {
		return fmt.Errorf("%w: the video is longer than %s", chat.ErrMediaTooLarge, maxVideoLength)
	}
	return nil
}

func (l packetList) length() time.Duration { return fromSeconds(l.end) }

// spreadMoments cuts the frames into equal parts, and returns the moment of each part's middle frame.
func (l packetList) spreadMoments(parts int) []time.Duration {
	var moments []time.Duration
	for part := range parts {
		middle := len(l.starts) * (2*part + 1) / (2 * parts)
		moments = append(moments, fromSeconds(l.starts[middle]))
	}
	return slices.Compact(moments)
}

func fromSeconds(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }
