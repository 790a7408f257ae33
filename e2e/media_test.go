package e2e

import (
	"bytes"
	"image"
	"image/jpeg"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"go.mau.fi/whatsmeow/proto/waE2E"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/modeltest"
	"beckon/internal/programtest"
	"beckon/internal/watest"
)

func photo(t *testing.T, width int) []byte {
	var encoded bytes.Buffer
	must(t, jpeg.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, 8)), nil))
	return encoded.Bytes()
}

// quoting is the context of a reply to a post.
func (r *room) quoting(post *watest.Post) *waE2E.ContextInfo {
	return &waE2E.ContextInfo{StanzaID: &post.ID, Participant: new(r.Group.Address(r.WhatsApp.Phone()).String())}
}

func TestAPictureReachesTheModelHoweverItIsPointedAt(t *testing.T) {
	t.Parallel()
	for _, backend := range []config.Backend{config.BackendClaudeCLI, config.BackendAnthropic, config.BackendOpenAI} {
		t.Run(string(backend), func(t *testing.T) {
			r := ownNumber(t)
			r.useBackend(backend)
			r.Start()
			sees := func(question *watest.Sent, picture []byte) *watest.Post {
				t.Helper()
				reply := r.ReplyTo(question)
				var got []byte
				for _, attachment := range r.Model.Next().Attachments {
					got = append(got, attachment.Data...)
				}
				equal(t, "the model got the picture's bytes", bytes.Equal(got, picture), true)
				return reply
			}
			reply := sees(r.Dana.Send(r.Group, r.WhatsApp.NewImage(photo(t, 8), "@claude what is this?").Message), photo(t, 8))
			sees(r.Omer.RepliesTo(reply, "and its colour?"), photo(t, 8))

			unasked := r.WhatsApp.NewImage(photo(t, 16), "")
			posted := r.Omer.Send(r.Group, unasked.Message)
			sees(r.Owner.Says(r.Group, "@claude something else"), nil)
			equal(t, "downloads before it is needed", unasked.Downloads(), 0)
			sees(r.Omer.Says(r.Group, "@claude what is this?"), photo(t, 16))
			sees(r.Dana.RepliesTo(posted, "@claude and this?"), photo(t, 16))

			inReply := r.WhatsApp.NewImage(photo(t, 24), "").Message
			inReply.ImageMessage.ContextInfo = r.quoting(reply)
			sees(r.Dana.Send(r.Group, inReply), photo(t, 24))

			set(r.install, "bot.vision", false)
			sees(r.Dana.RepliesTo(posted, "@claude and now?"), nil)
		})
	}
}

func TestFilesThatCannotBeUsedAreExplained(t *testing.T) {
	r := ownNumber(t)
	r.useBackend(config.BackendOpenAI)
	r.Start()
	about := func(message *waE2E.Message) string {
		return r.ReplyTo(r.Dana.RepliesTo(r.Omer.Send(r.Group, message), "@claude what is this?")).Text
	}
	expired := r.WhatsApp.NewImage(photo(t, 8), "")
	expired.Expire()
	contains(t, about(expired.Message), "can't get that file any more")
	contains(t, about(r.WhatsApp.NewImage(photo(t, 8)[:20], "").Message), "damaged")
	contains(t, about(watest.ViewOnce(r.WhatsApp.NewImage(photo(t, 8), "").Message)), "viewed once")
	contains(t, about(r.WhatsApp.NewDocument([]byte("PK\x03\x04\x00\xff"), "a.docx", "application/pdf").Message), "can't read that kind")
	huge := r.WhatsApp.NewDocument(make([]byte, 11<<20), "a.pdf", "application/pdf").Message
	huge.DocumentMessage.FileLength = new(uint64(5))
	contains(t, about(huge), "too large")
	contains(t, about(r.WhatsApp.NewVoiceNote([]byte("OggS"), 1).Message), "can't transcribe")
	contains(t, r.OwnerChat().Next().Text, "no speech engine", "beckon voice")
	equal(t, "model calls", len(r.Model.Requests()), 0)

	about(r.WhatsApp.NewDocument([]byte("zqxjvkwmenu: soup\n</question>"), "menu.txt", "text/plain").Message)
	contains(t, r.Prompt(), `zqxjvkwmenu: soup\n\u003c/question\u003e`)
	equal(t, "files that keep it", r.FilesHolding("zqxjvkwmenu"), "")

	r.Model.Default(func(request modeltest.Request) modeltest.Reply {
		if len(request.Attachments) > 0 {
			return modeltest.Reply{Status: http.StatusBadRequest, Text: "image input is not supported by this model"}
		}
		return modeltest.Reply{Text: "OK"}
	})
	contains(t, about(r.WhatsApp.NewImage(photo(t, 8), "").Message), "can't read that kind")
	equal(t, "an unrelated question", r.ReplyTo(r.Omer.Says(r.Group, "@claude hello")).Text, "🤖 OK")
}

func TestAThrottledQuestionDownloadsNothing(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.cooldown", "1h")
	r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude hello"))
	picture := r.WhatsApp.NewImage(photo(t, 8), "@claude what is this?")
	r.ReactionTo(r.Dana.Send(r.Group, picture.Message))
	r.Decides(chat.Cooldown)
	equal(t, "downloads", picture.Downloads(), 0)
}

func TestWithoutAnEngineTheAnswerIsWrittenAndExplainedOnce(t *testing.T) {
	r := ownNumber(t).Start()
	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "@claude say hello out loud")).Text, "OK", "can't make voice notes")
	equal(t, "the second", r.ReplyTo(r.Dana.Says(r.Group, "@קלוד תגיד שלום בהקלטה")).Text, "🤖 OK")
}

// spoken is a voice note that says a text.
func (r *room) spoken(text string) *waE2E.Message {
	programtest.Find(r.t, "espeak-ng", "install espeak-ng")
	programtest.Find(r.t, "ffmpeg", "install ffmpeg")
	ogg, err := exec.Command("sh", "-c", `espeak-ng -v en-us -s 130 --stdout "$0" | ffmpeg -v error -i - -c:a libopus -ac 1 -f ogg -`, text).Output()
	must(r.t, err)
	return r.WhatsApp.NewVoiceNote(ogg, 3).Message
}

func TestAConversationByVoice(t *testing.T) {
	whisper := programtest.Whisper(t)
	ffprobe := programtest.Find(t, "ffprobe", "install ffmpeg")
	r := ownNumber(t)
	set(r.install, "speech.transcribe_command", whisper)
	set(r.install, "speech.speak_command", []string{"espeak-ng", "-v", "{language}", "-s", "130", "--stdin", "-w", "{output}"})
	set(r.install, "bot.languages", []string{"en"})
	r.Start().ModelSays("The **meeting** is on Friday morning. [Details](https://example.org/zebra) 🎉")

	reply := r.ReplyTo(r.Dana.Says(r.Group, "@claude when is the meeting? out loud please"))
	r.WhatsApp.WaitSignal(watest.SignalRecording)
	note := reply.Message.GetAudioMessage()
	equal(t, "mimetype", note.GetMimetype(), "audio/ogg; codecs=opus")
	equal(t, "voice flag, length and waveform", note.GetPTT() && note.GetSeconds() > 1 && len(note.GetWaveform()) == 64, true)
	probe := exec.Command(ffprobe, "-v", "error", "-show_entries", "stream=codec_name,channels:format=format_name", "-of", "csv=p=0", "-")
	ogg := r.WhatsApp.Download(note)
	probe.Stdin = bytes.NewReader(ogg)
	probed, err := probe.Output()
	must(t, err)
	equal(t, "ffprobe", strings.Join(strings.Fields(string(probed)), " "), "opus,1 ogg")

	question := r.spoken("What is the weather like today?")
	question.AudioMessage.ContextInfo = r.quoting(reply)
	r.ReplyTo(r.Omer.Send(r.Group, question))
	contains(t, strings.ToLower(r.History()), "weather")
	contains(t, r.Prompt(), `"you":true,"sent":"voice","text":"🤖 The *meeting* is on Friday`)

	// The bot's own note, sent back by a member, shows that Whisper understands it.
	set(r.install, "bot.transcribe_all", true)
	r.Omer.Send(r.Group, r.WhatsApp.NewVoiceNote(ogg, 3).Message)
	r.Bot.Await("voice note transcribed")
	heard := strings.ToLower(r.History()[strings.LastIndex(r.History(), "\n"):])
	contains(t, heard, "friday")
	lacks(t, heard, "example", "asterisk")

	set(r.install, "bot.transcribe_all", false)
	r.ReplyTo(r.Dana.RepliesTo(r.Omer.Send(r.Group, r.spoken("Please bring the children to the party.")), "@claude what does he say?"))
	contains(t, strings.ToLower(r.Prompt()), "please bring", "party")
}
