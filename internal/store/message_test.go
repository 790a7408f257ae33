package store_test

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func TestAMessageKeepsWhetherItWasForwarded(t *testing.T) {
	db, ctx := storetest.Open(t), t.Context()
	for _, forwarded := range []bool{true, false} {
		var id chat.MessageID
		err := db.Write(ctx, func(tx *store.Tx) error {
			group, err := tx.EnsureGroup(ctx, "Club", "")
			if err != nil {
				return err
			}
			id, err = tx.AddMessage(ctx, store.Message{
				Group: group, Time: time.Now(), Kind: chat.KindText, Text: "pool shut", Forwarded: forwarded,
			})
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		got, found, err := db.Message(ctx, id)
		if err != nil {
			t.Fatal(err)
		}
		if !found || got.Forwarded != forwarded {
			t.Errorf("stored with Forwarded %v, read back %+v", forwarded, got)
		}
	}
}
