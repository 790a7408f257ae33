package store_test

import (
	"fmt"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func TestTheRecordOfAnErasedCodeDoesNotGiveItBack(t *testing.T) {
	ctx, db := t.Context(), storetest.Open(t)
	message := store.Message{Sender: store.Member{ID: 1}, Time: time.Now(), Kind: chat.KindText, Text: "4711"}
	err := db.Write(ctx, func(tx *store.Tx) (err error) {
		if message.Group, err = tx.EnsureGroup(ctx, "Book club", ""); err != nil {
			return err
		}
		return tx.MarkErased(ctx, message)
	})
	if err != nil {
		t.Fatal(err)
	}
	fitting := map[int]bool{}
	for guess := 4000; guess < 5000; guess++ {
		message.Text = fmt.Sprint(guess)
		erased, err := db.WasErased(ctx, message)
		if err != nil {
			t.Fatal(err)
		}
		if erased {
			fitting[guess] = true
		}
	}
	if !fitting[4711] || fitting[4712] || len(fitting) < 15 {
		t.Errorf("of a thousand guesses, these fit: %v", fitting)
	}
}
