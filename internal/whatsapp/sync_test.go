package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"go.mau.fi/whatsmeow/proto/waCommon"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/proto/waHistorySync"
	"go.mau.fi/whatsmeow/proto/waWeb"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

// readHistory reads the next part that is announced, with only the club listed.
func (r *rig) readHistory() (batches [][]chat.Message, err error) {
	_, err = r.link.ReadSyncPart(r.t.Context(), next(r.t, r.parts).Notice, SyncReader{
		Listed: func(address chat.Address) bool { return address == addressOf(r.club) },
		Remember: func(_ context.Context, batch []chat.Message) error {
			batches = append(batches, batch)
			return nil
		},
	})
	return batches, err
}

func (r *rig) historyFile(past *waHistorySync.HistorySync) *watest.Media {
	past.SyncType = waHistorySync.HistorySync_RECENT.Enum()
	return r.srv.NewHistoryFile(waE2E.HistorySyncType_RECENT, watest.Pack(past))
}

func TestHistoryComesInBatchesOldestFirst(t *testing.T) {
	r := newRig(t).pair()
	if r.srv.InlinesHistory() {
		t.Error("the phone was allowed to inline the history")
	}
	var past []watest.Past
	for i := range syncBatch + 1 {
		past = append(past, watest.Past{Sender: r.dana, Time: time.Unix(1e9+int64(i/2), 0), Text: fmt.Sprint(i)})
	}
	other := r.srv.NewGroup("Other", watest.Members(r.dana))
	r.srv.SyncHistoryAsMedia(watest.History(other, past[0]), watest.History(r.club, past...),
		watest.History(r.dana.Direct(), past[0]))
	batches, err := r.readHistory()
	r.must(err)
	inOrder := slices.EqualFunc(slices.Concat(batches...), past, func(m chat.Message, p watest.Past) bool { return m.Text == p.Text })
	if len(batches) != 2 || !inOrder {
		t.Errorf("got %v", batches)
	}
}

func TestHistoryIsTakenAsItNowStands(t *testing.T) {
	r := newRig(t).pair()
	omer := r.srv.NewMember("Omer", "15550100003")
	r.club.Add(omer)
	var past []watest.Past
	for _, text := range []string{"sealed", "edited", "deleted", "once", "expired", "fading"} {
		past = append(past, watest.Past{Sender: omer, Time: time.Now().Add(-time.Hour), Text: text})
	}
	conversation, web := watest.History(r.club, past...), map[string]*waWeb.WebMessageInfo{}
	for _, entry := range conversation.Messages {
		entry.Message.PushName = nil
		web[entry.Message.Message.GetConversation()] = entry.Message
	}
	secret := []byte(strings.Repeat("s", 32))
	web["sealed"].MessageSecret = secret
	web["edited"].Message = &waE2E.Message{ProtocolMessage: &waE2E.ProtocolMessage{
		Type:          waE2E.ProtocolMessage_MESSAGE_EDIT.Enum(),
		Key:           &waCommon.MessageKey{ID: new("ORIGINAL"), FromMe: new(true)},
		EditedMessage: &waE2E.Message{Conversation: new("new words")},
	}}
	web["deleted"].Message, web["deleted"].MessageStubType = nil, waWeb.WebMessageInfo_REVOKE.Enum()
	web["once"].Message = watest.ViewOnce(r.srv.NewImage([]byte("photo"), "once").Message)
	web["expired"].EphemeralDuration, web["fading"].EphemeralDuration = new(uint32(60)), new(uint32(86400))
	r.srv.SendHistory(r.historyFile(&waHistorySync.HistorySync{
		Conversations: []*waHistorySync.Conversation{conversation},
		Pushnames:     []*waHistorySync.Pushname{{ID: new(omer.PN().String()), Pushname: new("Omer")}},
		PhoneNumberToLidMappings: []*waHistorySync.PhoneNumberToLIDMapping{{PnJID: new(omer.PN().String()),
			LidJID: new(omer.LID().String())}},
	}))
	batches, err := r.readHistory()
	r.must(err)
	var got []string
	for _, m := range batches[0] {
		got = append(got, fmt.Sprintf("%s:%s:%v", m.Kind, m.Text, m.Lifetime))
		if m.Sender != personOf(omer) || m.Action != chat.Create || (m.ID == "ORIGINAL") != (m.Text == "new words") {
			t.Errorf("got %+v", m)
		}
	}
	if want := []string{"text:sealed:0s", "text:new words:0s", "view_once::0s",
		"text:fading:24h0m0s"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	omer.Edits(&watest.Envelope{
		ID: web["sealed"].Key.GetID(), Chat: r.club, Sender: omer,
		Message: &waE2E.Message{MessageContextInfo: &waE2E.MessageContextInfo{MessageSecret: secret}},
	}, "a later edit", watest.EditSecret)
	r.hears("a later edit")
}

func TestHistoryIsAcceptedOnlyFromThePhone(t *testing.T) {
	r := newRig(t).pair()
	file := r.historyFile(&waHistorySync.HistorySync{})
	r.dana.Send(r.dana.Direct(), file.Message).WaitConfirmed()
	r.dana.Send(r.club, file.Message).WaitConfirmed()
	genuine := r.srv.SendHistory(file)
	if part := next(t, r.parts); part.ID != genuine.ID || part.Inline || file.Downloads() != 0 {
		t.Errorf("got part %s, want %s; inline %t, %d downloads", part.ID, genuine.ID, part.Inline, file.Downloads())
	}
}

func TestUnreadableHistoryIsLost(t *testing.T) {
	r := newRig(t).pair()
	expired := r.historyFile(&waHistorySync.HistorySync{})
	expired.Expire()
	for cause, file := range map[string]*watest.Media{
		"expired":      expired,
		"larger than":  r.srv.NewHistoryFile(waE2E.HistorySyncType_RECENT, make([]byte, maxDownload+1)),
		"expands past": r.historyFile(&waHistorySync.HistorySync{NctSalt: make([]byte, maxSyncPartBytes)}),
		"expand it":    r.srv.NewHistoryFile(waE2E.HistorySyncType_RECENT, []byte("not compressed")),
	} {
		file.Message.ProtocolMessage.HistorySyncNotification.FileLength = new(uint64(5))
		r.srv.SendHistory(file)
		if _, err := r.readHistory(); !errors.Is(err, ErrSyncPartLost) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}
