package watest

import (
	"bytes"
	"compress/zlib"
	"slices"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/proto/waHistorySync"
	"go.mau.fi/whatsmeow/proto/waWeb"
)

// Past is a text message from before the client was linked.
type Past struct {
	Sender *Member
	Time   time.Time
	Text   string
}

// History returns a chat's part of a history sync. It takes messages oldest
// first and lists them newest first, as phones do.
func History(chat Chat, messages ...Past) *waHistorySync.Conversation {
	conversation := &waHistorySync.Conversation{ID: new(chat.JID().String())}
	if g, ok := chat.(*Group); ok {
		conversation.Name = new(g.Name())
	}
	for _, past := range slices.Backward(messages) {
		e := Envelope{ID: newMessageID(), Chat: chat, Sender: past.Sender}
		key := e.keyFor(past.Sender.server.phone)
		conversation.Messages = append(conversation.Messages, &waHistorySync.HistorySyncMsg{Message: &waWeb.WebMessageInfo{
			Key:              key,
			Participant:      key.Participant,
			PushName:         new(past.Sender.name),
			MessageTimestamp: new(uint64(past.Time.Unix())),
			Message:          &waE2E.Message{Conversation: new(past.Text)},
		}})
	}
	return conversation
}

// SyncHistory has the phone send history inside the notification, as it does
// for the first chunk.
func (s *Server) SyncHistory(chats ...*waHistorySync.Conversation) *Sent {
	s.tb.Helper()
	return s.notifyHistory(&waE2E.HistorySyncNotification{
		SyncType:                          waE2E.HistorySyncType_INITIAL_BOOTSTRAP.Enum(),
		InitialHistBootstrapInlinePayload: packHistory(waHistorySync.HistorySync_INITIAL_BOOTSTRAP, chats),
	})
}

// SyncHistoryAsMedia has the phone send history as a file to download, as it
// does for later chunks.
func (s *Server) SyncHistoryAsMedia(chats ...*waHistorySync.Conversation) *Sent {
	s.tb.Helper()
	f, _ := s.upload(packHistory(waHistorySync.HistorySync_RECENT, chats), whatsmeow.MediaHistory)
	return s.notifyHistory(&waE2E.HistorySyncNotification{
		SyncType:   waE2E.HistorySyncType_RECENT.Enum(),
		DirectPath: &f.DirectPath, MediaKey: f.MediaKey,
		FileSHA256: f.FileSHA256, FileEncSHA256: f.FileEncSHA256, FileLength: &f.FileLength,
	})
}

func (s *Server) notifyHistory(notification *waE2E.HistorySyncNotification) *Sent {
	s.tb.Helper()
	return s.phone.Send(s.phone.direct, &waE2E.Message{ProtocolMessage: &waE2E.ProtocolMessage{
		Type:                    waE2E.ProtocolMessage_HISTORY_SYNC_NOTIFICATION.Enum(),
		HistorySyncNotification: notification,
	}}, func(sent *Sent) { sent.peerMessage = true })
}

func packHistory(kind waHistorySync.HistorySync_HistorySyncType, chats []*waHistorySync.Conversation) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	must(w.Write(encode(&waHistorySync.HistorySync{SyncType: &kind, Conversations: chats})))
	_ = w.Close() // Writing to memory cannot fail.
	return packed.Bytes()
}
