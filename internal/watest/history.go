package watest

import (
	"bytes"
	"compress/zlib"
	"slices"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waCompanionReg"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/proto/waHistorySync"
	"go.mau.fi/whatsmeow/proto/waWeb"
	"google.golang.org/protobuf/proto"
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
		info := &waWeb.WebMessageInfo{
			Key:              key,
			Participant:      key.Participant,
			PushName:         new(past.Sender.name),
			MessageTimestamp: new(uint64(past.Time.Unix())),
			Message:          &waE2E.Message{Conversation: new(past.Text)},
		}
		conversation.Messages = append(conversation.Messages, &waHistorySync.HistorySyncMsg{Message: info})
	}
	return conversation
}

// SyncHistory has the phone send history inside the notification, as it does
// for the first chunk unless the client asked it not to.
func (s *Server) SyncHistory(chats ...*waHistorySync.Conversation) *Sent {
	s.tb.Helper()
	return s.SendHistory(&Media{Message: historyNotice(&waE2E.HistorySyncNotification{
		SyncType: waE2E.HistorySyncType_INITIAL_BOOTSTRAP.Enum(),
		InitialHistBootstrapInlinePayload: Pack(&waHistorySync.HistorySync{
			SyncType: waHistorySync.HistorySync_INITIAL_BOOTSTRAP.Enum(), Conversations: chats,
		}),
	})})
}

// SyncHistoryAsMedia has the phone send history as a file to download, as it
// does for later chunks.
func (s *Server) SyncHistoryAsMedia(chats ...*waHistorySync.Conversation) *Sent {
	s.tb.Helper()
	packed := Pack(&waHistorySync.HistorySync{SyncType: waHistorySync.HistorySync_RECENT.Enum(), Conversations: chats})
	return s.SendHistory(s.NewHistoryFile(waE2E.HistorySyncType_RECENT, packed))
}

// NewHistoryFile uploads what Pack returned, or any other bytes, as a chunk of history.
func (s *Server) NewHistoryFile(kind waE2E.HistorySyncType, packed []byte) *Media {
	f, b := s.upload(packed, whatsmeow.MediaHistory)
	return &Media{server: s, blob: b, Message: historyNotice(&waE2E.HistorySyncNotification{
		SyncType:   &kind,
		DirectPath: &f.DirectPath, MediaKey: f.MediaKey,
		FileSHA256: f.FileSHA256, FileEncSHA256: f.FileEncSHA256, FileLength: &f.FileLength,
	})}
}

// SendHistory has the phone announce a chunk of history.
func (s *Server) SendHistory(file *Media) *Sent {
	s.tb.Helper()
	return s.phone.Send(s.phone.direct, file.Message, func(sent *Sent) { sent.peerMessage = true })
}

// InlinesHistory reports whether the linked client, when it paired, let the
// phone send history inside the notification.
func (s *Server) InlinesHistory() bool {
	s.tb.Helper()
	var props waCompanionReg.DeviceProps
	encoded := locked(s, func() []byte { return s.link.registration.GetDeviceProps() })
	if err := proto.Unmarshal(encoded, &props); err != nil {
		s.tb.Fatalf("watest: decode the device's properties: %v", err)
	}
	return props.GetHistorySyncConfig().GetInlineInitialPayloadInE2EeMsg()
}

func historyNotice(notification *waE2E.HistorySyncNotification) *waE2E.Message {
	return &waE2E.Message{ProtocolMessage: &waE2E.ProtocolMessage{
		Type:                    waE2E.ProtocolMessage_HISTORY_SYNC_NOTIFICATION.Enum(),
		HistorySyncNotification: notification,
	}}
}

// Pack compresses a chunk of history as the phone does.
func Pack(history *waHistorySync.HistorySync) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	must(w.Write(encode(history)))
	_ = w.Close() // Writing to memory cannot fail.
	return packed.Bytes()
}
