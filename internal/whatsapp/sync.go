package whatsapp

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/proto/waHistorySync"
	"go.mau.fi/whatsmeow/types/events"
	"google.golang.org/protobuf/proto"

	"beckon/internal/chat"
)

const (
	maxSyncPartBytes = 128 << 20
	// syncBatch keeps each transaction short, since live messages wait for it.
	syncBatch = 300
)

// ErrSyncPartLost marks a sync part that no later attempt could read.
var ErrSyncPartLost = errors.New("this part of the history is lost")

// SyncPart is one part of what the phone sends after pairing. It covers all of the account's chats.
type SyncPart struct {
	// ID is the same when a part is announced again.
	ID string
	// Since orders the parts, oldest first. It is zero for the part with the names, which the others need.
	Since time.Time
	// Notice says where the part is, and holds its key.
	Notice []byte
	// Inline means that Notice holds the messages themselves, and must stay off the disk.
	Inline bool
}

// SyncReader says what to take from a SyncPart.
type SyncReader struct {
	// Listed reports whether a group's messages are wanted.
	Listed func(chat.Address) bool
	// Remember gets the messages of listed groups in batches, oldest first.
	Remember func(context.Context, []chat.Message) error
}

// announceSyncPart tells Events of a sync part, if the notice came from the account's own phone.
func (l *Link) announceSyncPart(
	ctx context.Context, event *events.Message, notice *waE2E.HistorySyncNotification,
) error {
	// Anyone can send such a message, and its file could hold forged messages from any member.
	if !fromPhone(event.Info.MessageSource) || event.SourceWebMsg != nil {
		return nil
	}
	part := SyncPart{ID: event.Info.ID, Since: event.Info.Timestamp}
	if notice.GetSyncType() == waE2E.HistorySyncType_PUSH_NAME {
		part.Since = time.Time{}
	} else if oldest := notice.GetOldestMsgInChunkTimestampSec(); oldest > 0 {
		part.Since = time.Unix(oldest, 0)
	}
	// Only known fields are copied, so that nothing else can reach the disk.
	kept := &waE2E.HistorySyncNotification{
		DirectPath: notice.DirectPath, MediaKey: notice.MediaKey, EncHandle: notice.EncHandle,
		FileSHA256: notice.FileSHA256, FileEncSHA256: notice.FileEncSHA256,
	}
	if notice.GetDirectPath() == "" {
		if len(notice.InitialHistBootstrapInlinePayload) == 0 {
			return nil
		}
		part.Inline = true
		kept.InitialHistBootstrapInlinePayload = notice.InitialHistBootstrapInlinePayload
	}
	encoded, err := proto.Marshal(kept)
	if err != nil {
		return fmt.Errorf("encode a history notice: %w", err)
	}
	part.Notice = encoded
	return l.events.SyncPart(ctx, part)
}

// ReadSyncPart gives reader the messages of the part that a SyncPart's Notice describes, and counts them.
// The link must be Online unless the part is Inline. It may be called at any time.
func (l *Link) ReadSyncPart(ctx context.Context, encoded []byte, reader SyncReader) (int, error) {
	var notice waE2E.HistorySyncNotification
	if err := proto.Unmarshal(encoded, &notice); err != nil {
		return 0, fmt.Errorf("%w: decode its notice: %w", ErrSyncPartLost, err)
	}
	client := l.client.Load()
	packed, err := l.downloadSyncPart(ctx, client, &notice)
	if err != nil {
		return 0, err
	}
	part, err := decodeSyncPart(packed)
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrSyncPartLost, err)
	}
	messages, err := syncedMessages(ctx, client, part, reader.Listed)
	if err != nil {
		return 0, err
	}
	for batch := range slices.Chunk(messages, syncBatch) {
		if err := reader.Remember(ctx, batch); err != nil {
			return 0, fmt.Errorf("store the history: %w", err)
		}
	}
	l.deleteSyncPart(ctx, client, &notice)
	return len(messages), nil
}

// deleteSyncPart asks WhatsApp's server to delete a part that has been read.
func (l *Link) deleteSyncPart(ctx context.Context, client *whatsmeow.Client, notice *waE2E.HistorySyncNotification) {
	ctx, cancel := context.WithTimeout(ctx, l.timing.query)
	defer cancel()
	path := notice.GetDirectPath()
	err := client.DeleteMedia(ctx, whatsmeow.MediaHistory, path, notice.FileEncSHA256, notice.GetEncHandle())
	if err != nil {
		// The error would quote the address, which holds a token. The file expires anyway.
		l.log.Debug("could not delete the history from WhatsApp's server")
	}
}

// downloadSyncPart returns a part's compressed content, from the notice itself or from WhatsApp's server.
func (l *Link) downloadSyncPart(
	ctx context.Context, client *whatsmeow.Client, notice *waE2E.HistorySyncNotification,
) ([]byte, error) {
	if inline := notice.InitialHistBootstrapInlinePayload; inline != nil {
		return inline, nil
	}
	ctx, cancel := context.WithTimeout(ctx, l.timing.download)
	defer cancel()
	packed, err := download(ctx, client, notice, maxDownload)
	if isAny(err, chat.ErrMediaTooLarge, chat.ErrMediaExpired) {
		return nil, fmt.Errorf("%w: %w", ErrSyncPartLost, err)
	}
	return packed, err
}

func decodeSyncPart(packed []byte) (*waHistorySync.HistorySync, error) {
	stream, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, fmt.Errorf("expand it: %w", err)
	}
	data, err := io.ReadAll(io.LimitReader(stream, maxSyncPartBytes+1))
	if err != nil {
		return nil, fmt.Errorf("expand it: %w", err)
	}
	if len(data) > maxSyncPartBytes {
		return nil, fmt.Errorf("it expands past %d MiB", maxSyncPartBytes>>20)
	}
	var part waHistorySync.HistorySync
	// If one chat lacks a required field, the other chats must still be read.
	lenient := proto.UnmarshalOptions{AllowPartial: true, DiscardUnknown: true}
	if err := lenient.Unmarshal(data, &part); err != nil {
		return nil, fmt.Errorf("decode it: %w", err)
	}
	return &part, nil
}
