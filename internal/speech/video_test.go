package speech

import (
	"bytes"
	"errors"
	"image/jpeg"
	"testing"
	"time"

	"beckon/internal/chat"
)

func TestFramesAreSpreadOverAVideo(t *testing.T) {
	t.Parallel()
	// The picture gets brighter all the time.
	const fading = "color=white:s=1280x720:r=10:d=4,fade=in:d=4"
	for name, options := range map[string][]string{
		"with sound.mp4": {"-f", "lavfi", "-i", "sine=d=4", "-preset", "ultrafast"},
		"mute.mp4":       {"-preset", "veryfast"},
		"older.mp4":      {"-c:v", "mpeg4"},
		"mute.webm":      {"-c:v", "libvpx", "-deadline", "realtime"},
	} {
		_, file := record(t, fading, name, options...)
		video, err := engines(t).ReadVideo(t.Context(), file, 4)
		must(t, err)
		if video.HasSound != (name == "with sound.mp4") || video.Length.Round(time.Second) != 4*time.Second || len(video.Frames) != 4 {
			t.Fatalf("%s: sound %v, length %s, %d frames", name, video.HasSound, video.Length, len(video.Frames))
		}
		var previous uint32
		for i, frame := range video.Frames {
			picture, err := jpeg.Decode(bytes.NewReader(frame))
			must(t, err)
			brightness, _, _, _ := picture.At(0, 0).RGBA()
			if brightness < previous+0x1000 || picture.Bounds().Dx() != 1024 {
				t.Errorf("%s: frame %d is %v, with a brightness of %d after %d", name, i, picture.Bounds(), brightness, previous)
			}
			previous = brightness
		}
	}
}

func TestAVideoOfOneLargeFrameGivesOne(t *testing.T) {
	_, file := record(t, "color=s=3840x2160", "still.mp4", "-frames:v", "1", "-preset", "ultrafast")
	video, err := engines(t).ReadVideo(t.Context(), file, 4)
	must(t, err)
	if len(video.Frames) != 1 {
		t.Errorf("got %d frames", len(video.Frames))
	}
}

func TestVideosBeyondTheLimitsAreRefused(t *testing.T) {
	t.Parallel()
	path, whole := record(t, "color=s=64x64:d=1", "whole.mp4")
	_, wide := record(t, "color=s=4000x3000", "wide.mp4", "-frames:v", "1", "-preset", "ultrafast")
	_, long := record(t, "color=s=16x16:r=1/60:d=1300", "long.mp4")
	_, sound := record(t, "sine=d=1", "sound.m4a")
	_, other := record(t, "color=s=64x64:d=1", "other.avi")
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"too many pixels": {wide, chat.ErrMediaTooLarge},
		"too long":        {long, chat.ErrMediaTooLarge},
		"only sound":      {sound, chat.ErrMediaCorrupt},
		"cut short":       {whole[:60], chat.ErrMediaCorrupt},
		"another format":  {other, chat.ErrMediaUnsupported},
		"a playlist":      {[]byte("ffconcat version 1.0\nfile '" + path + "'\n"), chat.ErrMediaUnsupported},
	} {
		if _, err := engines(t).ReadVideo(t.Context(), c.file, 4); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWithoutFFmpegNoVideoIsRead(t *testing.T) {
	if engines(t, `ffmpeg = "no-such-program"`).CanReadVideo() {
		t.Error("it claims to read videos")
	}
}
