package whatsapp

import (
	"context"

	"go.mau.fi/util/dbutil"
)

// unsyncedOptions are added to keyFileOptions for a connection that doesn't wait for the disk at a commit.
const unsyncedOptions = "&_pragma=synchronous(NORMAL)"

// writeBeforeNextSync runs write in a transaction that reaches the disk with the key file's next ordinary commit,
// since both go to the same log. On PostgreSQL it only calls write.
//
// It is only for the writes after which the library commits again before it tells WhatsApp anything. The library
// clears an incoming message from its buffer before it acknowledges it, and advances the keys before it sends. If
// the power is cut in between, an incoming message is delivered again, and decrypted with the keys as they were.
func (k *keyFile) writeBeforeNextSync(ctx context.Context, write func(context.Context) error) error {
	if k.unsynced == nil {
		return write(ctx)
	}
	// The library's stores find the transaction in the context, and use it.
	return k.library.DoTxn(ctx, &dbutil.TxnOptions{Conn: &k.unsynced.LoggingDB}, write)
}
