package watest_test

import (
	"errors"
	"testing"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/proto/waHistorySync"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/watest"
)

func TestMembersMediaDownloadsUntilItExpires(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	data := []byte("the file's content")
	for _, media := range []*watest.Media{
		r.srv.NewImage(data, "look"), r.srv.NewVoiceNote(data, 3), r.srv.NewDocument(data, "notes.txt", "text/plain"),
	} {
		r.dana.Send(r.club, media.Message)
		file := attachment(r.nextMessage().Message)
		got, err := r.Download(t.Context(), file)
		check(t, err)
		equal(t, "content", got, data)
		equal(t, "downloads", media.Downloads(), 1)

		media.Expire()
		_, err = r.Download(t.Context(), file)
		equal(t, "expired with 410", errors.Is(err, whatsmeow.ErrMediaDownloadFailedWith410), true)
	}
}

func attachment(m *waE2E.Message) whatsmeow.DownloadableMessage {
	switch {
	case m.ImageMessage != nil:
		return m.ImageMessage
	case m.AudioMessage != nil:
		return m.AudioMessage
	}
	return m.DocumentMessage
}

func TestClientsUploadIsReadable(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	f, err := r.Upload(t.Context(), []byte("opus"), whatsmeow.MediaAudio)
	check(t, err)
	_, err = r.SendMessage(t.Context(), r.club.JID(), &waE2E.Message{AudioMessage: &waE2E.AudioMessage{
		DirectPath: &f.DirectPath, MediaKey: f.MediaKey, FileSHA256: f.FileSHA256, FileEncSHA256: f.FileEncSHA256,
	}})
	check(t, err)
	equal(t, "content", r.srv.Download(r.club.Next().Message.GetAudioMessage()), []byte("opus"))
}

func TestHistorySync(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	lastYear := time.Now().AddDate(-1, 0, 0)
	history := watest.History(r.club,
		watest.Past{Sender: r.dana, Time: lastYear, Text: "older"},
		watest.Past{Sender: r.srv.Phone(), Time: lastYear.Add(time.Hour), Text: "newer"},
	)
	for _, sync := range []func(...*waHistorySync.Conversation) *watest.Sent{r.srv.SyncHistory, r.srv.SyncHistoryAsMedia} {
		sync(history).WaitConfirmed()
		messages := next[*events.HistorySync](r.client).Data.GetConversations()[0].GetMessages()
		newer, err := r.ParseWebMessage(r.club.JID(), messages[0].GetMessage())
		check(t, err)
		older, err := r.ParseWebMessage(r.club.JID(), messages[1].GetMessage())
		check(t, err)
		equal(t, "texts", []string{text(older.Message), text(newer.Message)}, []string{"older", "newer"})
		equal(t, "older sender", older.Info.Sender, r.dana.LID())
		equal(t, "older time", older.Info.Timestamp.Unix(), lastYear.Unix())
		equal(t, "newer is from me", newer.Info.IsFromMe, true)
	}
}
