package watest_test

import (
	"fmt"
	"testing"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/watest"
)

func TestGroupsAreAwkwardByDefault(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	sent := r.dana.Says(r.club, "hello")

	key, content := next[*events.Message](r.client), next[*events.Message](r.client)
	equal(t, "first event's text", text(key.Message), "")
	equal(t, "IDs", []string{key.Info.ID, content.Info.ID}, []string{sent.ID, sent.ID})
	equal(t, "text", text(content.Message), "hello")
	equal(t, "sender", content.Info.Sender.ToNonAD(), r.dana.LID())
	equal(t, "sender has a device suffix", content.Info.Sender.Device != 0, true)
	equal(t, "sender's number", content.Info.SenderAlt, types.EmptyJID)
	equal(t, "sender's name", content.Info.PushName, "Dana")
	equal(t, "expiry", sent.Context().GetExpiration(), uint32(watest.DefaultTimer.Seconds()))
	equal(t, "presence error", r.SendPresence(t.Context(), types.PresenceUnavailable), whatsmeow.ErrNoPushName)
	sent.WaitConfirmed()
}

func TestRoundTripInEveryKindOfChat(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	phone := r.srv.Phone()
	visible := r.srv.NewGroup("Visible", watest.Members(r.dana), watest.VisibleNumbers())
	old := r.srv.NewGroup("Old", watest.Members(r.omer), watest.PhoneAddressed(), watest.Timer(0))

	for _, tc := range []struct {
		name        string
		chat        watest.Chat
		from        *watest.Member
		sender, alt types.JID
	}{
		{"hidden numbers", r.club, r.dana, r.dana.LID(), types.EmptyJID},
		{"visible numbers", visible, r.dana, r.dana.LID(), r.dana.PN()},
		{"phone addressing", old, r.omer, r.omer.PN(), r.omer.LID()},
		{"owner in a group", r.club, phone, phone.LID(), types.EmptyJID},
		{"owner in an old group", old, phone, phone.PN(), phone.LID()},
		{"direct", r.omer.Direct(), r.omer, r.omer.LID(), r.omer.PN()},
		{"owner to a friend", r.dana.Direct(), phone, phone.LID(), types.EmptyJID},
		{"self chat", phone.Direct(), phone, phone.LID(), types.EmptyJID},
	} {
		sent := tc.from.Says(tc.chat, tc.name)
		event := r.nextMessage()
		equal(t, "text", text(event.Message), tc.name)
		equal(t, tc.name+": chat, sender and alternative",
			[]types.JID{event.Info.Chat, event.Info.Sender.ToNonAD(), event.Info.SenderAlt.ToNonAD()},
			[]types.JID{tc.chat.JID(), tc.sender, tc.alt})
		equal(t, tc.name+": from me", event.Info.IsFromMe, tc.from == phone)
		sent.WaitConfirmed()
		equal(t, tc.name+": retries", sent.Retries(), 0)

		check(t, r.say(event.Info.Chat, "re: "+tc.name))
		post := tc.chat.Next()
		equal(t, "reply", post.Text, "re: "+tc.name)
		equal(t, "reply sent again", tc.from.RequestsRetry(post).Text, post.Text)
	}
	equal(t, "posts in all chats", len(r.srv.Posts()), 8)
}

func TestClientWritesFirstToAPhoneNumber(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	check(t, r.say(r.dana.PN(), "are you there?"))
	equal(t, "post", r.dana.Direct().Next().Text, "are you there?")

	r.dana.Says(r.dana.Direct(), "yes", watest.WithoutNumber())
	event := r.nextMessage()
	equal(t, "answer", text(event.Message), "yes")
	equal(t, "number", event.Info.SenderAlt, types.EmptyJID)
}

func TestRepeatedIDIsOnePost(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	for range 2 {
		check(t, r.say(r.club.JID(), "once", whatsmeow.SendRequestExtra{ID: "SAME"}))
	}
	equal(t, "stanzas", len(r.club.Stanzas()), 2)
	equal(t, "posts", len(r.club.Posts()), 1)
}

func TestDeliveringAgain(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	sent := r.dana.Says(r.club, "hello")
	equal(t, "first copy", r.nextMessage().RetryCount, 0)

	// The library swallows the identical copy, so the next event is the re-encrypted one.
	sent.Redeliver()
	sent.Resend()
	event := r.nextMessage()
	equal(t, "ID and text", []string{event.Info.ID, text(event.Message)}, []string{sent.ID, "hello"})
	equal(t, "retry count", event.RetryCount, 1)
	equal(t, "comes with the key", event.Message.SenderKeyDistributionMessage != nil, true)
	sent.WaitConfirmed()
}

func TestGarbledMessageIsSentAgainOnRequest(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	for _, chat := range []watest.Chat{r.club, r.omer.Direct()} {
		sent := r.omer.Says(chat, "hello", watest.Garbled())
		equal(t, "undecryptable ID", next[*events.UndecryptableMessage](r.client).Info.ID, sent.ID)
		equal(t, "text", text(r.nextMessage().Message), "hello")
		sent.WaitConfirmed()
		equal(t, "retries", sent.Retries(), 1)
	}
}

func TestUnconfirmedMessageReturnsAtTheNextLogin(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	refuse := r.AddEventHandlerWithSuccessStatus(func(event any) bool {
		message, ok := event.(*events.Message)
		return !ok || text(message.Message) != "refused"
	})
	refused := r.dana.Says(r.club, "refused")
	r.omer.Says(r.club, "taken").WaitConfirmed()
	equal(t, "confirmed", refused.Confirmed(), false)

	r.RemoveEventHandler(refuse)
	r.srv.Drop()
	next[*events.Disconnected](r.client)
	equal(t, "redelivered ID", r.nextMessage().Info.ID, refused.ID)
	refused.WaitConfirmed()
}

// More members speak than the client has prekeys.
func TestBacklogArrivesInOrder(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	var members []*watest.Member
	for i := range 60 {
		members = append(members, r.srv.NewMember(fmt.Sprint("Member ", i), fmt.Sprint(15550200000+i)))
	}
	crowd := r.srv.NewGroup("Crowd", watest.Members(members...))
	next[*events.JoinedGroup](r.client)
	r.Disconnect()
	r.srv.WaitOffline()

	const count = 120
	yesterday := time.Now().AddDate(0, 0, -1)
	for i := range count {
		members[i%len(members)].Says(crowd, fmt.Sprint(i), watest.At(yesterday))
	}
	r.connect()
	equal(t, "announced", next[*events.OfflineSyncPreview](r.client).Messages, count)
	for i := range count {
		event := r.nextMessage()
		equal(t, "text", text(event.Message), fmt.Sprint(i))
		equal(t, "time", event.Info.Timestamp.Unix(), yesterday.Unix())
	}
	next[*events.OfflineSyncCompleted](r.client)
	r.srv.WaitAllConfirmed()

	check(t, r.say(crowd.JID(), "good morning"))
	equal(t, "as the last member reads it", members[59].RequestsRetry(crowd.Next()).Text, "good morning")
}

func TestSignalsKeepTheirOrder(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	ctx, club := t.Context(), r.club.JID()
	r.Store.PushName = "Owner"
	check(t, r.SendPresence(ctx, types.PresenceAvailable))
	check(t, r.MarkRead(ctx, []types.MessageID{"A", "B"}, time.Now(), club, r.dana.LID()))
	check(t, r.SendChatPresence(ctx, club, types.ChatPresenceComposing, types.ChatPresenceMediaText))
	check(t, r.SendChatPresence(ctx, club, types.ChatPresenceComposing, types.ChatPresenceMediaAudio))
	check(t, r.say(club, "hello"))
	check(t, r.SendChatPresence(ctx, club, types.ChatPresencePaused, types.ChatPresenceMediaText))
	check(t, r.SendPresence(ctx, types.PresenceUnavailable))

	equal(t, "first signal", r.srv.NextSignal().Kind, watest.SignalAvailable)
	equal(t, "read IDs", r.srv.NextSignal().IDs, []types.MessageID{"A", "B"})
	paused := r.srv.WaitSignal(watest.SignalPaused)
	equal(t, "typing chat", paused.Chat.JID(), club)
	equal(t, "paused after the post", paused.Seq > r.club.Next().Seq, true)
	r.srv.WaitSignal(watest.SignalUnavailable)

	var kinds []watest.SignalKind
	for _, signal := range r.srv.Signals() {
		kinds = append(kinds, signal.Kind)
	}
	equal(t, "signals", kinds, []watest.SignalKind{"available", "read", "composing", "recording", "paused",
		"unavailable"})
}
