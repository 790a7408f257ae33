package ingest

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	// rememberedFor is the longest that a notification can be a duplicate of an earlier one.
	rememberedFor = 72 * time.Hour
	// repostWindow is how long an equal text counts as a duplicate, whatever was said in between.
	repostWindow = 2 * time.Minute
	// echoBytes is how much of a notification is compared with the bot's replies, since Android cuts long texts.
	echoBytes = 200
	// coincidenceBytes is the length below which a member may happen to write the same as a reply of the bot.
	coincidenceBytes = 40
)

// Notified is Receive for a phone's notification, whose ID is a chat.NotificationID. It returns chat.Accepted,
// or the reason why the notification was left out.
func (in *Inbox) Notified(ctx context.Context, message chat.Message) (chat.Reason, error) {
	a := newArrival(in, message, in.Settings.Current())
	if !a.isListed {
		return chat.WrongGroup, in.Filtered(ctx, chat.WrongGroup, 1)
	}
	var outcome chat.Reason
	err := in.DB.Write(ctx, func(tx *store.Tx) error {
		a.tx = tx
		var err error
		outcome, err = a.receiveNotification(ctx)
		if err != nil {
			return err
		}
		return tx.CountNotifications(ctx, outcome, 1, a.now)
	})
	return outcome, err
}

// NotifiedWithoutWords records that a member sent something that isn't stored, such as a photo without
// a caption. After that, a text that equals the group's last one is no longer taken for a redraw of it.
func (in *Inbox) NotifiedWithoutWords(ctx context.Context, address chat.Address) error {
	listed, isListed := in.Settings.Current().Listed(address)
	if !isListed {
		return nil
	}
	return in.DB.Write(ctx, func(tx *store.Tx) error {
		group, err := tx.EnsureGroup(ctx, listed.Name, listed.Address)
		if err != nil {
			return err
		}
		return tx.SetLastNotification(ctx, group, store.NoChecksum, in.DB.Now())
	})
}

// Filtered counts notifications that the receiver refused.
func (in *Inbox) Filtered(ctx context.Context, reason chat.Reason, count int) error {
	return in.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.CountNotifications(ctx, reason, count, tx.Now())
	})
}

// receiveNotification stores a notification as a message, unless it is a duplicate.
func (a *arrival) receiveNotification(ctx context.Context) (chat.Reason, error) {
	if err := a.identifySender(ctx); err != nil {
		return "", err
	}
	if err := a.tx.ExpireNotifications(ctx, a.now.Add(-rememberedFor)); err != nil {
		return "", err
	}
	notification := store.Notification{
		Group: a.group, Sender: a.sender.ID, IDHash: hashOf(a.ID), TextHash: hashOf(a.Text), Received: a.now,
	}
	// The checksum outlives an erased message, so it is one byte: too little to reveal the text.
	checksum := int(uint8(hashOf(fmt.Sprintf("%q %q %q", a.Sender.Name, a.ID, a.Text))))
	duplicate, err := a.isDuplicate(ctx, notification, checksum)
	if err != nil {
		return "", err
	}
	if duplicate {
		return chat.Duplicate, nil
	}

	previous, err := a.tx.LastMessageID(ctx)
	if err != nil {
		return "", err
	}
	// Android's ID may stay the same for a whole chat, so it can't be the message's.
	a.ID = ""
	if err := a.applyCreate(ctx); err != nil {
		return "", err
	}
	if err := a.tx.AddNotification(ctx, notification, previous); err != nil {
		return "", err
	}
	if err := a.tx.SetLastNotification(ctx, a.group, checksum, a.now); err != nil {
		return "", err
	}
	return chat.Accepted, nil
}

// isDuplicate tells a notification that came before from a member who says the same again. Android sends a
// chat's latest notification again whenever it redraws it, which may be hours later.
func (a *arrival) isDuplicate(ctx context.Context, notification store.Notification, checksum int) (bool, error) {
	last, err := a.tx.LastNotification(ctx, a.group)
	if err != nil {
		return false, err
	}
	replies, err := a.tx.OwnMessagesSince(ctx, a.group, a.now.Add(-rememberedFor))
	if err != nil {
		return false, err
	}
	botSpokeLast := false
	for _, reply := range replies {
		if a.isEchoOfReply(reply, last.Received) {
			return true, nil
		}
		if reply.Time.After(last.Received) {
			botSpokeLast = true
		}
	}

	looksLikeLast := !last.Received.IsZero() && last.Checksum == checksum
	earlier, found, err := a.tx.FindNotification(ctx, notification)
	if err != nil {
		return false, err
	}
	if !found {
		// Without this, a message that was erased would come back with the next redraw.
		return looksLikeLast && !last.IsStored, nil
	}
	idNamesOneMessage := chat.HasNotificationTime(a.ID) || (a.ID != "" && !earlier.SharesID)
	if idNamesOneMessage || a.now.Sub(earlier.Received) < repostWindow {
		return true, nil
	}
	isLast := looksLikeLast && earlier.Received.Equal(last.Received)
	return isLast && !botSpokeLast, nil
}

// isEchoOfReply recognises a reply that comes back as a notification. lastHeard is when a member last wrote.
func (a *arrival) isEchoOfReply(reply store.Message, lastHeard time.Time) bool {
	opening := unformattedOpening(reply.Text)
	if opening != unformattedOpening(a.Text) {
		return false
	}
	isTooLongForChance := len(opening) >= coincidenceBytes
	isRecent := a.now.Sub(reply.Time) < repostWindow
	botSpokeLast := reply.Time.After(lastHeard)
	return isTooLongForChance || isRecent || botSpokeLast
}

// unformattedOpening is the start of a text without WhatsApp's formatting marks, which a notification may lack.
func unformattedOpening(text string) string {
	gist := strings.NewReplacer("*", "", "_", "", "~", "", "`", "", ">", "").Replace(chat.Gist(chat.KindText, text))
	return gist[:min(len(gist), echoBytes)]
}

func hashOf(text string) int64 {
	sum := sha256.Sum256([]byte(text))
	return int64(binary.BigEndian.Uint64(sum[:]))
}
