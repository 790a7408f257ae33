package claudecli

import (
	"encoding/json"
	"strings"
	"unicode/utf16"

	"beckon/internal/lazyregexp"
	"beckon/internal/model"
)

const (
	// maxResultLength is in UTF-16 units. The program writes a result of more than 50,000 to disk, and with a stored
	// login that is in the owner's home, where no erasure would reach it.
	maxResultLength = 30_000
	// maxResultPictures keeps one result small, in case the program counts pictures towards its size.
	maxResultPictures = 2
	// maxPictureBytes is for all of a call's results. Each later request repeats them, and the API takes 32 MB.
	maxPictureBytes = 15 << 20
	// echoesOfResult is how many times a result's size the program may print for it. It prints each result twice,
	// and a picture that it encodes anew may grow.
	echoesOfResult = 3
)

// What the model is told in place of something that it doesn't get.
const (
	cutNote = "\n[The rest of this result was too long, and is left out.]"
	pdfNote = "\n[This PDF can't be opened this way. Tell the member that they can reply to the file with their " +
		"question, and then you can read it.]"
	pictureNote = "\n[There is no room for this picture. Tell the member that they can reply to it with their " +
		"question, and then you can see it.]"
)

// tagStart matches the start of what a model could take for a tag. Its group is all but the bracket.
var tagStart = lazyregexp.New(`<([\s\pZ\p{Cf}/]*\pL)`)

type mcpResult struct {
	Content []mcpContent `json:"content"`
	IsError bool         `json:"isError"`
}

type mcpContent struct {
	Type      string  `json:"type"`
	Text      *string `json:"text,omitempty"`
	MediaType string  `json:"mimeType,omitempty"`
	Data      []byte  `json:"data,omitempty"`
}

// resultEncoder puts one call's results into a form that the program passes on and doesn't save.
type resultEncoder struct {
	// pictureBytes is the size of the pictures so far.
	pictureBytes int
}

func (r *resultEncoder) encode(result model.ToolResult) json.RawMessage {
	text := shorten(disarmTags(result.Text))
	var pictures []mcpContent
	for _, file := range result.Files {
		switch {
		case file.MediaType == model.PDF:
			// The program would write it to disk, and give the model only the path.
			text += pdfNote
		case len(pictures) == maxResultPictures, r.pictureBytes+len(file.Data) > maxPictureBytes:
			text += pictureNote
		default:
			r.pictureBytes += len(file.Data)
			pictures = append(pictures, mcpContent{Type: "image", MediaType: file.MediaType, Data: file.Data})
		}
	}
	content := append([]mcpContent{{Type: "text", Text: &text}}, pictures...)
	encoded, _ := json.Marshal(mcpResult{Content: content, IsError: result.IsError}) // Strings and bytes always encode.
	return encoded
}

// disarmTags changes the bracket that opens a tag. The program puts its own notes to the model in tags such as
// <system-reminder>, also inside results, and passes on the same tag in a member's text unchanged.
func disarmTags(text string) string { return tagStart.ReplaceAllString(text, "‹$1") }

// shorten cuts a text to maxResultLength, and says so if it did.
func shorten(text string) string {
	var length int
	for i, r := range text {
		length += utf16.RuneLen(r)
		if length <= maxResultLength {
			continue
		}
		kept := text[:i]
		// Half a message could mislead, so the cut is at the end of a line unless that loses too much.
		if lineEnd := strings.LastIndexByte(kept, '\n'); lineEnd > len(kept)/2 {
			kept = kept[:lineEnd]
		}
		return kept + cutNote
	}
	return text
}
