package modeltest

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"strings"
	"testing"

	"beckon/internal/model"
)

func suitePicture() model.Attachment {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 40, 30))) // A buffer takes every write.
	return model.Attachment{MediaType: "image/png", Data: file.Bytes()}
}

func suitePDF(padding int) model.Attachment {
	file := "%PDF-1.4\n%" + strings.Repeat("x", padding) + "\n%%EOF\n"
	return model.Attachment{MediaType: model.PDF, Data: []byte(file)}
}

func (s Suite) attachments(t *testing.T) {
	s.run(t, "attachments", passesAttachmentsOn)
	picture, pdf := suitePicture(), suitePDF(0)
	const (
		notMultimodal = "heron-7b is not a multimodal model"
		noImageInput  = "image input is not supported"
		largePicture  = "messages.0.content.0.image.source.base64: image exceeds 5 MB maximum"
		invalidPDF    = "messages.0.content.0.pdf.source.base64.data: The PDF specified was not valid."
		largeRequest  = "Request exceeds the maximum size"
		noCredit      = "Your credit balance is too low."
	)
	for name, c := range map[string]struct {
		attachment model.Attachment
		reply      Reply
		fault      model.Fault
	}{
		"text-only model":        {picture, Reply{Status: 400, Text: notMultimodal}, model.FaultAttachment},
		"text-only model, 500":   {picture, Reply{Status: 500, Text: noImageInput}, model.FaultAttachment},
		"unreadable picture":     {picture, Reply{Status: 400, Text: "Could not process image"}, model.FaultAttachment},
		"picture past a limit":   {picture, Reply{Status: 400, Text: largePicture}, model.FaultAttachment},
		"unreadable PDF":         {pdf, Reply{Status: 400, Text: invalidPDF}, model.FaultAttachment},
		"PDF past a limit":       {pdf, Reply{Status: 413, Text: largeRequest}, model.FaultAttachment},
		"PDF past the window":    {pdf, Reply{Status: 400, Text: "prompt is too long: 9 > 8"}, model.FaultAttachment},
		"picture and a bad key":  {picture, Reply{Status: 401}, model.FaultAuth},
		"picture and no credit":  {picture, Reply{Status: 400, Text: noCredit}, model.FaultLimit},
		"picture and a downtime": {picture, Reply{Status: 500}, model.FaultUnavailable},
	} {
		s.run(t, name, func(t *trial) {
			// A client that tries again without the file gets an answer, which it must not pass on.
			t.server.Default(func(sent Request) Reply {
				if len(sent.Attachments) == 0 {
					return Reply{Text: "I see nothing."}
				}
				return c.reply
			})
			_, err := t.ask(suitePrompt, c.attachment)
			WantFault(t, err, c.fault, "")
		})
	}
}

func passesAttachmentsOn(t *trial) {
	attachments := []model.Attachment{suitePicture(), suitePDF(10 << 20)}
	t.wantOK(attachments...)
	sent := t.server.Next()
	if !reflect.DeepEqual(sent.Attachments, attachments) {
		t.Errorf("%d attachments arrived, and not as they were given", len(sent.Attachments))
	}
	if !strings.Contains(sent.User, suitePrompt) || len(sent.Tools) > 0 {
		t.Errorf("they came with the prompt %q and the tools %v", sent.User, sent.Tools)
	}
}
