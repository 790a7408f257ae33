package whatsapp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waHistorySync"
	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

// syncedMessages converts the listed groups of a history, oldest first. On the way it stores what the
// library would have learned from them.
func syncedMessages(ctx context.Context, client *whatsmeow.Client, past *waHistorySync.HistorySync, listed func(chat.Address) bool) ([]chat.Message, error) {
	if err := storePeople(ctx, client.Store, past); err != nil {
		return nil, fmt.Errorf("store the history's names: %w", err)
	}
	var messages []chat.Message
	for _, conversation := range past.Conversations {
		group, err := types.ParseJID(conversation.GetID())
		if err != nil || group.Server != types.GroupServer || !listed(chat.Address(group.String())) {
			continue
		}
		var said []*events.Message
		for _, entry := range slices.Backward(conversation.Messages) {
			// Notices and deleted messages are stubs, with no content.
			if event, err := client.ParseWebMessage(group, entry.GetMessage()); err == nil && event.RawMessage != nil {
				said = append(said, event)
			}
		}
		if err := storeSecrets(ctx, client.Store, said); err != nil {
			return nil, fmt.Errorf("store the history's message secrets: %w", err)
		}
		converted, err := converter{people: directoryOf(client.Store), secrets: client}.convertSynced(ctx, said)
		if err != nil {
			return nil, err
		}
		messages = append(messages, converted...)
	}
	slices.SortStableFunc(messages, func(a, b chat.Message) int { return a.Time.Compare(b.Time) })
	return messages, nil
}

// convertSynced converts one group's events, which are oldest first, into posts as they now stand.
func (c converter) convertSynced(ctx context.Context, said []*events.Message) ([]chat.Message, error) {
	type key struct{ id, sender string }
	keyOf := func(id string, sender chat.Person) key { return key{id, cmp.Or(sender.LID, sender.Phone)} }
	var posts []chat.Message
	places := map[key]int{}
	for _, event := range said {
		m, err := c.convert(ctx, event)
		if ctx.Err() != nil || isStorageFault(err) {
			return nil, cmp.Or(ctx.Err(), err)
		}
		if err != nil {
			continue
		}
		// The phone has applied the deletes that it accepted.
		if m.Action == chat.Delete || m.Action == chat.UnreadableComment || m.ID == "" {
			continue
		}
		m.Lifetime = cmp.Or(m.Lifetime, time.Duration(event.SourceWebMsg.GetEphemeralDuration())*time.Second)
		// The phone keeps an edit in place of its original, which may be nowhere else.
		if m.Action == chat.Edit {
			m.ID, m.Action, m.Target = m.Target.ID, chat.Create, chat.Ref{}
		}
		if i, known := places[keyOf(m.ID, m.Sender)]; !known {
			places[keyOf(m.ID, m.Sender)] = len(posts)
			posts = append(posts, m)
		} else if posts[i].Kind != chat.KindViewOnce {
			posts[i].Text, posts[i].Mentions = m.Text, m.Mentions
		}
	}
	return slices.DeleteFunc(posts, func(m chat.Message) bool { return m.Lifetime > 0 && time.Since(m.Time) > m.Lifetime }), nil
}

func storePeople(ctx context.Context, device *store.Device, past *waHistorySync.HistorySync) error {
	people := directoryOf(device)
	var pairs []store.LIDMapping
	for _, mapping := range past.PhoneNumberToLidMappings {
		p := chat.Person{LID: people.parse(ctx, mapping.GetLidJID()).LID, Phone: people.parse(ctx, mapping.GetPnJID()).Phone}
		if p.LID != "" && p.Phone != "" {
			pairs = append(pairs, store.LIDMapping{LID: lidJID(p), PN: phoneJID(p)})
		}
	}
	if err := device.LIDs.PutManyLIDMappings(ctx, pairs); err != nil {
		return err
	}
	for _, entry := range past.Pushnames {
		address, err := types.ParseJID(entry.GetID())
		if name := entry.GetPushname(); err != nil || address.User == "" || name == "" || name == "-" {
			continue
		}
		contact, err := device.Contacts.GetContact(ctx, address)
		// A name that is known came with a message, so it is the newer one.
		if err == nil && contact.PushName == "" {
			_, _, err = device.Contacts.PutPushName(ctx, address, entry.GetPushname())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// storeSecrets stores the keys under which later edits of these messages, and votes, are encrypted.
func storeSecrets(ctx context.Context, device *store.Device, said []*events.Message) error {
	var secrets []store.MessageSecretInsert
	for _, event := range said {
		secret := event.SourceWebMsg.GetMessageSecret()
		if len(secret) == 0 {
			secret = event.RawMessage.GetMessageContextInfo().GetMessageSecret()
		}
		if info := event.Info; len(secret) > 0 {
			secrets = append(secrets, store.MessageSecretInsert{Chat: info.Chat, Sender: info.Sender, ID: info.ID, Secret: secret})
		}
	}
	for batch := range slices.Chunk(secrets, syncBatch) {
		if err := device.MsgSecrets.PutMessageSecrets(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}
