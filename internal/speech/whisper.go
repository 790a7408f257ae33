package speech

import (
	"path/filepath"
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
)

var (
	// noiseLabel is what whisper.cpp writes for a stretch without words, such as [BLANK_AUDIO].
	noiseLabel = lazyregexp.New(`\[[A-Za-z_ ]{1,30}\]`)
	// timeRange starts each line that whisper.cpp prints, unless it is told to write a text file.
	timeRange = lazyregexp.New(`\[\d\d:\d\d:\d\d\.\d{3} --> \d\d:\d\d:\d\d\.\d{3}\]`)
)

// withTimestamps takes -nt out of a command that runs whisper.cpp. That option does more than hide the
// times: each window then advances a full 30 seconds wherever its text stopped, so speech is lost unnoticed.
func withTimestamps(command []string) []string {
	if !slices.ContainsFunc(command, namesWhisper) {
		return command
	}
	return slices.DeleteFunc(slices.Clone(command), func(argument string) bool {
		return argument == "-nt" || argument == "--no-timestamps"
	})
}

// namesWhisper recognises whisper.cpp's program, or one of its models if the program has another name.
func namesWhisper(argument string) bool {
	name := filepath.Base(argument)
	return slices.Contains(WhisperCPP.programNames(), name) || strings.HasPrefix(name, "ggml-")
}

// spokenWords returns an engine's transcript on one line, without the engine's own marks.
func spokenWords(transcript string) string {
	text := strings.ToValidUTF8(transcript, "")
	text = timeRange.ReplaceAllString(text, " ")
	text = noiseLabel.ReplaceAllString(text, " ")
	return strings.Join(strings.Fields(text), " ")
}
